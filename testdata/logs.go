package testdata

import (
	"bufio"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

// LogRobots is the robots.txt of the site whose log Log writes, and LogProposed a change to it.
const (
	LogRobots = `User-agent: GPTBot
User-agent: Bytespider
Disallow: /

User-agent: *
Crawl-delay: 2
Disallow: /cart/
Disallow: /account/
Disallow: /wp-admin/
Allow: /wp-admin/admin-ajax.php
Disallow: /*.pdf$
Disallow: /*?sessionid=
`
	LogProposed = `User-agent: ClaudeBot
User-agent: Bytespider
User-agent: AhrefsBot
Disallow: /

User-agent: *
Disallow: /cart/
Disallow: /account/
Disallow: /wp-admin/
Disallow: /search/
Disallow: /*.pdf$
Disallow: /*?sort=
Disallow: /*&sort=
`
)

// Log describes a made-up access log of thirty days, in which two requests in five are from crawlers.
type Log struct {
	Lines int
	Seed  uint64
	Caddy bool // Caddy's JSON, in place of the combined format
	// Browsers is how many headers they have, and Pages how many paths each folder has.
	Browsers, Pages int
	// AllDifferent gives each line a header, folder and parameter of its own.
	AllDifferent bool
}

var (
	logCrawlers = []string{
		"Googlebot/2.1; +http://www.google.com/bot.html", "Googlebot/2.1; +http://www.google.com/bot.html",
		"bingbot/2.0; +http://www.bing.com/bingbot.htm", "GPTBot/1.2; +https://openai.com/gptbot",
		"ClaudeBot/1.0; +claudebot@anthropic.com", "ClaudeBot/1.0; +claudebot@anthropic.com",
		"AhrefsBot/7.0; +http://ahrefs.com/robot/", "Bytespider; spider-feedback@bytedance.com",
		"ChatGPT-User/1.0; +https://openai.com/bot", "PerplexityBot/1.0; +https://perplexity.ai/perplexitybot",
		"Amazonbot/0.1; +https://developer.amazon.com/support/amazonbot", "Applebot/0.1; +http://www.apple.com/go/applebot",
		"SemrushBot/7~bl; +http://www.semrush.com/bot.html", "OAI-SearchBot/1.0; +https://openai.com/searchbot",
		"YandexBot/3.0; +http://yandex.com/bots", "ExampleCrawler/0.3; +https://crawler.example/about",
	}
	logFolders  = []string{"blog", "blog", "blog", "products", "products", "products", "docs", "docs", "images", "news", "tags", "search", "cart", "account", "wp-admin"}
	logStatuses = []string{"200", "200", "200", "200", "200", "200", "200", "200", "200", "200", "200", "304", "304", "301", "404", "503"}
)

// Write writes the log. The same Log gives the same bytes.
func (l Log) Write(w io.Writer) error {
	out, random := bufio.NewWriterSize(w, 1<<20), rand.New(rand.NewPCG(l.Seed, 1))
	details := rand.New(rand.NewPCG(l.Seed, 2)) // that only Caddy writes, so both formats have the same requests
	start := time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)
	for i := range l.Lines {
		at := start.Add(time.Duration(i*30*86400/l.Lines) * time.Second)
		address := "203.0." + strconv.Itoa(random.IntN(256)) + "." + strconv.Itoa(random.IntN(256))
		header, target := l.header(random, i), l.target(random, i)
		status, size := logStatuses[random.IntN(len(logStatuses))], strconv.Itoa(300+random.IntN(60_000))
		parts := []string{
			address, " - - [", at.Format("02/Jan/2006:15:04:05 -0700"), `] "GET `, target, ` HTTP/1.1" `, status, " ", size,
			` "https://example.com/" "`, header, "\"\n",
		}
		if l.Caddy {
			// Caddy writes headers in no fixed order.
			headers := []string{`"User-Agent":["` + header + `"]`, `"Accept":["*/*"]`, `"Accept-Encoding":["gzip, br"]`}
			details.Shuffle(len(headers), func(i, j int) { headers[i], headers[j] = headers[j], headers[i] })
			parts = []string{
				`{"level":"info","ts":`, strconv.FormatInt(at.Unix(), 10), ".", strconv.Itoa(details.IntN(1e7)),
				`,"logger":"http.log.access.log0","msg":"handled request","request":{"remote_ip":"`, address,
				`","remote_port":"`, strconv.Itoa(1024 + details.IntN(60_000)), `","proto":"`, []string{"HTTP/1.1", "HTTP/2.0"}[details.IntN(2)],
				`","method":"GET","host":"example.com","uri":"`, target, `","headers":{`, strings.Join(headers, ","),
				`}},"user_id":"","duration":0.000`, strconv.Itoa(details.IntN(1e6)), `,"size":`, size, `,"status":`, status,
				`,"resp_headers":{"Server":["Caddy"],"Content-Type":["`, []string{"text/html; charset=utf-8", "image/png"}[details.IntN(2)], "\"]}}\n",
			}
		}
		for _, part := range parts {
			if _, err := out.WriteString(part); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

func (l Log) header(random *rand.Rand, line int) string {
	build := line
	if !l.AllDifferent {
		build = random.IntN(l.Browsers)
	}
	if random.IntN(5) >= 2 {
		return "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0." + strconv.Itoa(build) + ".0 Safari/537.36"
	}
	product := logCrawlers[random.IntN(len(logCrawlers))]
	if !l.AllDifferent {
		build %= 20
	} else if line%4 == 0 {
		product = "Example" + strconv.Itoa(line) + "Bot/1.0"
	}
	return "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; " + product + ") Chrome/131.0." + strconv.Itoa(build) + ".0"
}

func (l Log) target(random *rand.Rand, line int) string {
	if l.AllDifferent {
		n := strconv.Itoa(line)
		return "/folder-" + n + "/page-" + n + "?name" + n + "=1&sort=" + n
	}
	path := "/" + logFolders[random.IntN(len(logFolders))] + "/an-item-about-" + strconv.Itoa(random.IntN(l.Pages))
	switch kind := random.IntN(200); {
	case kind == 0:
		return "/robots.txt"
	case kind < 6:
		return path + ".pdf"
	case kind < 36:
		return path + "?color=" + strconv.Itoa(random.IntN(12)) + "&sort=price"
	case kind < 50:
		return path + "?page=" + strconv.Itoa(random.IntN(40))
	}
	return path
}
