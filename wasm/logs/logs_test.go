package logs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/crawlrules/crawlrules/testdata"
	"github.com/crawlrules/crawlrules/wasm/bots"
)

const browser = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"

// line is a request of 100 bytes, some seconds into December 2026.
func line(seconds int, header, request string, status int) string {
	at := time.Date(2026, 12, 1, 0, 0, seconds, 0, time.UTC).Format("02/Jan/2006:15:04:05 -0700")
	return fmt.Sprintf("192.0.2.1 - - [%s] \"%s HTTP/1.1\" %d 100 \"-\" \"%s\"\n", at, request, status, header)
}

func get(header, target string) string { return line(0, header, "GET "+target, 200) }

func analysed(t testing.TB, options Options, files ...string) *Analysis {
	t.Helper()
	a, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		_, _ = a.Write([]byte(file))
		a.EndFile("log")
	}
	return a
}

func made(log testdata.Log) string {
	var text strings.Builder
	_ = log.Write(&text)
	return text.String()
}

func (r Report) of(agent string) Crawler {
	return r.Crawlers[slices.IndexFunc(r.Crawlers, func(c Crawler) bool { return c.Agent == agent })]
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func want[T any](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("%s:\n got %.1500s\nwant %.1500s", what, asJSON(got), asJSON(wanted))
	}
}

var bothFiles = Options{Robots: []byte(testdata.LogRobots), Proposed: []byte(testdata.LogProposed), Changed: "2026-12-10"}

func TestCountsOfOneCrawler(t *testing.T) {
	options := Options{Robots: []byte("User-agent: *\nDisallow: /a/\nDisallow: /robots"), Proposed: []byte("User-agent: *\nDisallow: /b")}
	r := analysed(t, options, get(browser, "/a/1")+get("Googlebot/2.1", "/a/22?x=1&x=2&y")+line(1, "Googlebot", "HEAD /a/1", 404)+
		line(2, "Googlebot", "POST /a/1", 200)+line(3, "Googlebot", "GET /robots.txt?1", 200)+
		line(4, "Googlebot", "GET /b", 200)+line(5, "Googlebot", "GET /b/gone", 404)+line(6, "Googlebot", "\\x16\\x03", 400)).Report()
	c := r.of("Googlebot")
	want(t, "totals", []any{r.Traffic, c.Traffic, c.Share, c.Known}, []any{Traffic{8, 800}, Traffic{7, 700}, 0.875, true})
	want(t, "statuses", c.Statuses, []Status{{200, 4}, {400, 1}, {404, 2}})
	want(t, "folders", c.Folders, []Count{{"/a/", Traffic{3, 300}, false}, {"/", Traffic{2, 200}, false}, {"/b/", Traffic{1, 100}, false}})
	want(t, "parameters", c.Parameters, []Count{{"x", Traffic{1, 100}, false}})
	want(t, "rules", c.Rules, []Rule{{"Disallow: /a/", 2, Traffic{2, 200}, []string{"/a/1", "/a/22?x=1&x=2&y"}, false}})
	want(t, "robots.txt", []any{c.RobotsStatuses, c.RobotsRead}, []any{[]Status{{200, 1}}, "2026-12-01T00:00:03Z"})
	want(t, "change", c.Change, Change{
		NewlyBlocked: 2, NewlyBlockedBytes: 200, NewlyAllowed: 2, NewlyAllowedBytes: 200,
		BlockedBy: []Rule{{"Disallow: /b", 2, Traffic{2, 200}, []string{"/b", "/b/gone"}, false}}, LostPages: []Count{{"/b", Traffic{1, 100}, false}},
	})
}

func TestJudgementIsFair(t *testing.T) {
	const day = 86400
	var log strings.Builder
	for _, header := range []string{"GPTBot", "ChatGPT-User", "ClaudeBot"} {
		log.WriteString(line(0, header, "GET /", 200) + line(3*day-1, header, "GET /", 200) + line(3*day, header, "GET /", 200))
	}
	log.WriteString(line(0, "ClaudeBot", "GET /robots.txt", 403) + strings.Replace(line(4*day, "GPTBot", "GET /", 200), "192.0.2.1", "192.0.2.66", 1))
	options := Options{Robots: []byte("User-agent: *\nDisallow: /"), Changed: "2026-12-02"}
	r := analysed(t, options, log.String()).Report()
	want(t, "GPTBot", r.of("GPTBot").Judgement, Judgement{BeforeChange: 2, Disobeyed: 2})
	want(t, "ChatGPT-User", r.of("ChatGPT-User").Judgement, Judgement{BeforeChange: 2, ForPerson: 1})
	want(t, "ClaudeBot", r.of("ClaudeBot").Judgement, Judgement{BeforeChange: 2, FileRefused: 1})
	want(t, "their purpose", r.Purposes[0].Judgement, Judgement{BeforeChange: 4, FileRefused: 1, Disobeyed: 2})

	options.Changed = "2026-12-03T00:59:59+01:00"
	want(t, "with a time", analysed(t, options, log.String()).Report().of("GPTBot").Judgement, Judgement{BeforeChange: 2, Disobeyed: 2})

	proofs := map[string]Proof{"192.0.2.1": Unlisted, "192.0.2.66": Unlisted}
	options.Changed, options.Verify = "", func(_ *bots.Bot, address string) (Proof, bool) { return proofs[address], true }
	a := analysed(t, options, log.String())
	proofs["192.0.2.1"] = Verified
	a.Settle()
	c := a.Report().of("GPTBot")
	want(t, "with no date, once settled", []any{c.Judgement, c.Verified, c.Unlisted}, []any{Judgement{Unlisted: 1, Undated: 3}, 3, 1})
}

func TestTheOwnersAuditDisobeysNothing(t *testing.T) {
	log := get("crawlrules/0.3.0", "/a") + get("examplecrawler/1.0", "/a")
	report := analysed(t, Options{Robots: []byte("User-agent: *\nDisallow: /a")}, log).Report()
	want(t, "the audit", report.of("crawlrules").Requests, 1)
	want(t, "its forbidden requests", len(report.of("crawlrules").Rules), 0)
	want(t, "another's", len(report.of("examplecrawler").Rules), 1)
}

func TestPace(t *testing.T) {
	var log strings.Builder
	for _, second := range []int{0, 10, 19, 20, 20, 120, 30} {
		log.WriteString(line(second, "bingbot", "GET /", 200))
	}
	c := analysed(t, Options{Robots: []byte("User-agent: bingbot\nCrawl-delay: 10")}, log.String()).Report().of("bingbot")
	want(t, "delay, too soon and peak", []any{c.CrawlDelay, c.TooSoon, c.PeakPerMinute}, []any{10.0, 3, 6})
}

func TestTimelineSuitsTheSpan(t *testing.T) {
	for hours, step := range map[int]int{48: 3600, 24 * 30: 86400, 24 * 500: 7 * 86400} {
		var log strings.Builder
		for hour := range hours {
			log.WriteString(strings.Repeat(line(hour*3600, "GPTBot", "GET /", 200), 1+2*hour/hours))
		}
		r := analysed(t, Options{}, log.String()).Report()
		c, sum := r.of("GPTBot"), 0
		for _, p := range c.Timeline {
			sum += p.Requests
		}
		if r.Step != step || sum != c.Requests || c.Trend.Later < c.Trend.Earlier*19/10 {
			t.Errorf("%d hours: step %d, %d of %d requests, trend %v", hours, r.Step, sum, c.Requests, c.Trend)
		}
	}
}

func TestDatesAndHostsLeaveRequestsOut(t *testing.T) {
	log := "shop.example.com:443 " + get("GPTBot", "/a") + "WWW.Example.com:80 " + get("GPTBot", "/a") + "example.com " + line(86400, "GPTBot", "GET /a", 200)
	robots := []byte("User-agent: *\nDisallow: /a")
	want(t, "no rules", analysed(t, Options{}, log).Report().of("GPTBot").Requests, 3)
	want(t, "whose rules", analysed(t, Options{Robots: robots}, log).Report().Problem, SeveralSites)
	want(t, "another host", analysed(t, Options{Host: "example.org"}, log).Report().Problem, NoSuchHost)
	r := analysed(t, Options{Robots: robots, Host: "https://example.com/", Since: "2026-12-01", Until: "2026-12-01"}, log).Report()
	want(t, "one host and day", []int{r.of("GPTBot").Disallowed, r.OtherHosts, r.OtherTimes}, []int{1, 1, 1})

	log = ""
	for _, second := range []int{9, 10, 5, 19, 20, 15, 21, 20} {
		log += line(second, "GPTBot", "GET /a", 200)
	}
	r = analysed(t, Options{Since: "2026-12-01T00:00:10Z", Until: "2026-12-01T00:00:20Z"}, log).Report()
	want(t, "part of an hour, out of order", []any{r.Requests, r.OtherTimes, r.First, r.Last}, []any{5, 3, "2026-12-01T00:00:10Z", "2026-12-01T00:00:20Z"})

	for _, options := range []Options{{Since: "yesterday"}, {Until: "2026-02-30"}, {Changed: "01/02/2026"}, {Changed: "2026"}, {Since: "2026-12-02", Until: "2026-12-01"}} {
		if _, err := New(options); err == nil {
			t.Errorf("%+v is accepted", options)
		}
	}
}

func TestEveryLineIsAccountedFor(t *testing.T) {
	good, vercel := get("GPTBot", "/"), `{"requestId":"1","proxy":{"path":"/","statusCode":200,"userAgent":["GPTBot"]}}`+"\n"
	log := good + "\n\x00\xff\n" + good[:70] + "\n" + get("GPTBot", "/"+strings.Repeat("a", 3*MaxLine)) + vercel + vercel + get("-", "/") + strings.TrimSpace(good)
	want(t, "file", analysed(t, Options{}, log).Report().Files, []File{{
		Name: "log", Formats: []string{"combined", "vercel"}, Lines: 9, Requests: 4, WithoutHeader: 1, WithoutTime: 2, Repeats: 1, Junk: 2, Cut: 1, FirstUnread: []int{3, 4, 5},
	}})
	for problem, files := range map[Problem][]string{
		Empty: {"", "\n"}, UnknownFormat: {"hello", ""}, NoUserAgent: {"hello", strings.Split(good, ` "-"`)[0], "hello"}, "": {"hello", good, get("-", "/")},
	} {
		want(t, "problem", analysed(t, Options{}, files...).Report().Problem, problem)
	}
}

const spreadJSON = "\uFEFF[\n  {\n    \"httpRequest\": {\n \"requestUrl\": \"https://example.com/a}\\\"\",\n \"status\": 200, \"userAgent\": \"GPTBot\"}, \"a\": [1, {}]\n  },\n" +
	`{"url":"/b","status":200,"ua":"GPTBot"}][{"url":"/c","status":200,"ua":"GPTBot"},{"url":"/cut` + "\n" + `[{"url":"/d","status":200,"ua":"GPTBot"}]`

func TestJSONArrays(t *testing.T) {
	r := analysed(t, Options{}, spreadJSON).Report()
	want(t, "requests and cut ones", []int{r.of("GPTBot").Requests, r.Files[0].Cut, r.Files[0].Junk}, []int{4, 1, 0})
}

func TestUnknownCrawlersAreNamed(t *testing.T) {
	for header, name := range map[string]string{
		browser: "",
		"Mozilla/5.0 (Linux; Android 9; CUBOT_X19) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/90.0 Mobile Safari/537.36": "",
		"Mozilla/5.0 (compatible; ExampleBot/1.0; +https://example.org/bot)":                                                "ExampleBot",
		"Mozilla/5.0 (compatible; Examiner/1.0; +https://example.org/bot)":                                                  "Examiner",
		"Small News Reader/1.1 (https://example.org/)":                                                                      "Small News Reader",
		"WordPress/6.7; https://example.com":                                                                                "",
		"Example web spider/4.0":                                                                                            "Example web spider",
		"Reader/2 (like Googlebot; mail@example.org)":                                                                       "Reader",
		browser + " (+https://example.org/about)":                                                                           "example.org",
		"MyTool/1.0 (Scrapy/2.11)":                                                                                          "MyTool", // which the file names
	} {
		got := ""
		for _, c := range analysed(t, Options{Robots: []byte("User-agent: mytool\nDisallow: /")}, get(header, "/")).Report().Crawlers {
			if got = c.Agent; c.Known || c.Purpose != Unknown || (c.Disallowed == 1) != (name == "MyTool") {
				t.Errorf("%s: %+v", header, c)
			}
		}
		want(t, header, got, name)
	}
}

func TestNoAddressIsShown(t *testing.T) {
	var log strings.Builder
	for _, address := range []string{"198.51.100.23", "2001:db8::7", "2001%3adb8%3a%3a7", "2001:db8:0:0:0:0:0:7", "::ffff:198.51.100.23"} {
		log.WriteString(get("Googlebot", "/"+address+"/?"+address+"=1") + get("Googlebot", "/"+strings.Repeat("x", maxKey-13)+"/"+address) +
			get("a (http://"+address+"/)", "http://"+address+"/") + get("(http://"+address+"/)", "/"))
	}
	closed := []byte("User-agent: *\nDisallow: /")
	for _, options := range []Options{{Robots: closed, Host: "x.example"}, {Robots: closed}, {Proposed: closed}} {
		if text := asJSON(analysed(t, options, log.String()).Report()); strings.Contains(text, "51.100") || strings.Contains(text, "db8") || strings.Contains(text, "192.0.2") {
			t.Error(text)
		}
	}
	const plain = "/wiki/std::vector/v1.2.3/12:30:45"
	want(t, "no address", shown(plain), plain)
}

// inPieces reads the log as Write, in random pieces, and as ReadFile do. Both must give what one piece gives.
func inPieces(t *testing.T, log string, random *rand.Rand, largest int) {
	t.Helper()
	whole := analysed(t, bothFiles, log).Report()
	cut, parallel := analysed(t, bothFiles), analysed(t, bothFiles)
	for rest := []byte(log); len(rest) > 0; {
		size := min(1+random.IntN(largest), len(rest))
		_, _ = cut.Write(rest[:size])
		rest = rest[size:]
	}
	cut.EndFile("log")
	if err := parallel.ReadFile("log", iotest.HalfReader(strings.NewReader(log))); err != nil {
		t.Fatal(err)
	}
	want(t, "in pieces", cut.Report(), whole)
	want(t, "on all cores", parallel.Report(), whole)
}

func TestConcurrentOrInPiecesGivesOneReport(t *testing.T) {
	iis := func(fields, row string) string {
		return "#Fields: " + fields + "\n" + strings.Repeat(row+"\n", 3*blockSize/len(row))
	}
	for _, log := range []string{
		made(testdata.Log{Lines: 20_000, Browsers: 1000, Pages: 1000}),
		made(testdata.Log{Lines: 60_000, AllDifferent: true}),
		iis("cs-uri-stem cs(User-Agent) sc-status", "/cart/1 bingbot/2.0 200") + iis("sc-status cs-uri-stem cs(User-Agent)", "404 /a GPTBot/1.0"),
		strings.Repeat("x", MaxLine) + "\n" + strings.Repeat("x", 2*MaxLine) + get("GPTBot", "/") + get("GPTBot", "/"),
		strings.Repeat(spreadJSON, 2*blockSize/len(spreadJSON)),
	} {
		inPieces(t, log, rand.New(rand.NewPCG(1, 2)), 9000)
	}
}

func FuzzAnalysis(f *testing.F) {
	f.Add([]byte(spreadJSON), uint64(1))
	f.Add([]byte(made(testdata.Log{Lines: 6, Browsers: 2, Pages: 2})+get("A-bot (http://1.2.3.4) a@b.c", "/::1?a=1")), uint64(2))
	f.Fuzz(func(t *testing.T, log []byte, seed uint64) {
		inPieces(t, string(log), rand.New(rand.NewPCG(seed, 0)), 40)
		r := analysed(t, bothFiles, string(log)).Report()
		for _, c := range r.Crawlers {
			if r.Requests -= c.Requests; r.Requests < 0 || c.Disallowed > c.Requests || !bytes.Contains([]byte(asJSON(c)), []byte(`"agent"`)) {
				t.Errorf("%+v", c)
			}
		}
	})
}
