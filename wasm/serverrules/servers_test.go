//go:build servers

package serverrules_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/testdata/corpus"
	"github.com/crawlrules/crawlrules/testdata/servers"
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/serve"
)

const (
	gptbot  = "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2; +https://openai.com/gptbot)"
	browser = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
)

func onEachServer(t *testing.T, test func(t *testing.T, name string)) {
	for _, name := range servers.Names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, name)
		})
	}
}

// worker decides as the Worker does with enforce.
func worker(t *testing.T, p *policy.Policy) *serve.Edition {
	t.Helper()
	enforced := *p
	enforced.Enforce = true
	site, err := serve.New(&enforced, serve.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return site.For("example.com")
}

// madeHeaders put each name of the catalogue where it counts, and where it does not.
func madeHeaders() (headers []string) {
	for _, bot := range bots.All() {
		for _, name := range bot.Headers {
			for _, form := range []string{
				"%s", "Mozilla/5.0 (compatible; %s/1.0; +https://example.com/bot)", "Reader/2 (like %s)", "%s-Checker",
				"My%s/1.0", "Reader/2 (+https://example.com/%s)", "%s/3.1 Device/Phone", `Reader/2 ["+%s-1.19"]`,
			} {
				headers = append(headers, fmt.Sprintf(form, name))
			}
			headers = append(headers, strings.ToUpper(name))
		}
	}
	return append(headers, browser, gptbot, "", "TelegramBot (like TwitterBot)", "Daumoa/4.0 (Following Mediapartners-Google)")
}

func corpusHeaders(t *testing.T) (crawlers, browsers []string) {
	for _, list := range []string{"bots-ai.txt", "bots-isbot.txt.gz", "bots-monperrus.txt.gz", "browsers-uap.txt.gz"} {
		headers, err := corpus.Headers(list)
		if errors.Is(err, fs.ErrNotExist) {
			t.Log("There is no corpus, so only headers made from the catalogue are sent.")
			return nil, nil
		} else if err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(list, "browsers") {
			browsers = headers
		} else {
			crawlers = append(crawlers, headers...)
		}
	}
	return crawlers, browsers
}

func TestServersRefuseAsTheWorkerDoes(t *testing.T) {
	crawlers, browsers := corpusHeaders(t)
	made := madeHeaders()
	policies := map[string]*policy.Policy{"ai": {Block: []string{"ai"}}, "everyone": {}}
	for _, purpose := range bots.Purposes() {
		policies[string(purpose.Name)] = &policy.Policy{Block: []string{string(purpose.Name)}}
		policies["everyone"].Block = append(policies["everyone"].Block, string(purpose.Name))
	}
	for purpose, p := range policies {
		t.Run(purpose, func(t *testing.T) {
			edition, headers := worker(t, p), slices.Concat(made, crawlers)
			if purpose == "ai-training" || purpose == "everyone" { // the second has the names of all the others
				headers = append(headers, browsers...)
			}
			onEachServer(t, func(t *testing.T, name string) {
				refused, statuses := 0, statusesOf(t, servers.Start(t, name, snippet(t, p, name)), headers)
				for i, header := range headers {
					got, want := statuses[i] == http.StatusForbidden, edition.Decide(header, "/page").Refuse
					if got {
						refused++
					}
					if got != want || !got && statuses[i] != http.StatusOK {
						t.Errorf("status %d, but the Worker refuses: %t: %s", statuses[i], want, header)
					}
				}
				t.Logf("%d of %d headers are refused", refused, len(headers))
				if refused == 0 {
					t.Error("want some")
				}
			})
		})
	}
}

// statusesOf keeps its connection, as one for each header would use up the ports.
func statusesOf(t *testing.T, s *servers.Server, headers []string) []int {
	transport := &http.Transport{}
	defer transport.CloseIdleConnections()
	statuses := make([]int, len(headers))
	for i, header := range headers {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodHead, "http://"+s.Address+"/page", nil)
		if err != nil {
			t.Fatal(err)
		}
		request.Header.Set("User-Agent", header)
		response, err := transport.RoundTrip(request)
		if err != nil {
			t.Fatalf("%q: %v", header, err)
		}
		response.Body.Close()
		statuses[i] = response.StatusCode
	}
	return statuses
}

func TestServersRefuseOnlyCrawling(t *testing.T) {
	p := parse(t, `{"block": ["GPTBot", "Scrapy", "Googlebot"], "except": "Googlebot-Image", "groups": [{"agents": "MyBot", "disallow": "/x"}]}`)
	edition := worker(t, p)
	onEachServer(t, func(t *testing.T, name string) {
		s := servers.Start(t, name, snippet(t, p, name))
		for _, method := range []string{"GET", "HEAD", "POST", "OPTIONS"} {
			for _, target := range []string{"/", "/robots.txt", "/robots.txt?a=1", "/robots.txt.bak", "/a/robots.txt", "/?/robots.txt", "/robotsxtxt"} {
				for _, header := range []string{gptbot, browser, "Scrapy/2.11", "MyBot/1.0 (Scrapy/2.11)", "Googlebot/2.1 Googlebot-Image/1.0", "a not like GPTBot"} {
					status, sent := s.Ask(method, target, header)
					if want := edition.DecideRequest(method, header, target).Refuse; (status == http.StatusForbidden) != want || sent.Get("Vary") != "" {
						t.Errorf("%s %s by %s: %d with Vary %q, but the Worker refuses: %t", method, target, header, status, sent.Get("Vary"), want)
					}
				}
			}
		}
	})
}

func compareTags(t *testing.T, name string, p *policy.Policy, targets []string) {
	t.Helper()
	edition, s := worker(t, p), servers.Start(t, name, snippet(t, p, name))
	for _, target := range targets {
		want := http.Header{}
		edition.Decide(browser, target).Tag(want)
		status, got := s.Ask("GET", target, browser)
		if status != http.StatusOK || !slices.Equal(got["X-Robots-Tag"], want["X-Robots-Tag"]) {
			t.Errorf("%.100s: %d with %q, want %q", target, status, got["X-Robots-Tag"], want["X-Robots-Tag"])
		}
	}
}

func TestServersTagAsTheMiddlewareDoes(t *testing.T) {
	p := parse(t, `{"noindex": ["/thanks/", "/*.pdf$", "/grüße", "/a b", "/~me/", "/*?print=1", "/price$list", "/a%2Fb", "/r*", "/$"],
		"indexing": [
			{"paths": ["/news/", "/go?to=https://a/", "/*/x/*/y$", "/c++/(a)", "/a|b"], "agents": ["bingbot", "Sogou web spider"], "directives": ["noarchive", "max-snippet:120"]},
			{"paths": ["/news/old", "/*a*a*a*a*a*a*a*a*b$"], "directives": ["nosnippet", "unavailable_after: 2030-12-31T18:00:00+01:00"]}]}`)
	targets := []string{
		"/", "/?a", "/thanks", "/thanks/", "/Thanks/", "//thanks/", "/x/../thanks/", "/thanks/../x", "/thanks%2F", "/x.pdf", "/x.pdf?y", "/x?y.pdf", "/xxpdf",
		"/gr%C3%BC%C3%9Fe", "/gr%c3%bc%c3%9fe", "/GR%C3%BC%C3%9FE", "/a%20b", "/a+b", "/~me/", "/%7Eme/", "/%7eme/", "/x?print=1", "/x%3Fprint=1",
		"/price$list", "/price%24list", "/price", "/a%2Fb", "/a%2fb", "/a/b", "/robots.txt", "/robots.txt?a.pdf", "/robots.txt2", "/news/", "/news/old.pdf",
		"/go?to=https://a/", "/go?to=https%3A%2F%2Fa%2F", "/1/x/2/y", "/1/x/y", "/1/x/2/y/3/y", "/1/x/2/y/", "/c++/(a)", "/cc/a", "/a|b", "/a",
		"/x?" + strings.Repeat("a", 3000), "/x?" + strings.Repeat("a", 3000) + "b",
	}
	onEachServer(t, func(t *testing.T, name string) { compareTags(t, name, p, targets) })
}

// A server that starts has checked its configuration, and one that tags just these paths has read them as text.
func TestServersReadNoValueAsSyntax(t *testing.T) {
	pieces := []string{
		`"`, `'`, "`", `\`, `\\`, `\n`, `;`, `{`, `}`, `$`, `${HOME}`, `{$HOME}`, `{env.HOME}`, `%{HTTP_HOST}`, `%[src]`, `$host`, `(`, `)`, `(?`, `[`, `]`, `|`, `^`,
		`+`, `*`, `.`, `<`, `>`, `</If>`, `<<END`, `&&`, `!`, `,`, `@`, `=`, `%25`, `%0A`, `%23`, " ", "é", `") { return 500; } if ("`, `\Q`, `(*F)`, "a", "/",
	}
	random := rand.New(rand.NewPCG(1, 5))
	p := &policy.Policy{Comment: "}\nreturn 500;", Block: []string{"GPTBot"}, Groups: []policy.Group{{Agents: []string{"A b.c-d"}, Disallow: []string{"/x"}}}}
	var targets []string
	for i := range 1500 {
		text := pieces[i%len(pieces)]
		for range random.IntN(5) {
			text += pieces[random.IntN(len(pieces))]
		}
		if i%100 == 0 {
			p.Indexing = append(p.Indexing, policy.Indexing{Agents: []string{fmt.Sprint("A b.c-", i)}, Directives: []string{"noarchive"}})
		}
		entry, start := &p.Indexing[i/100], fmt.Sprintf("/%d?", i)
		entry.Paths = append(entry.Paths, start+text+"z")
		if !strings.Contains(text, "{") || !strings.Contains(text, "}") { // Caddy reads a placeholder in the request
			targets = append(targets, start+strings.NewReplacer(" ", "%20", "é", "%C3%A9").Replace(text)+"z", start+"z")
		}
	}
	p.Noindex = slices.Concat(p.Indexing[0].Paths, p.Indexing[1].Paths, p.Indexing[2].Paths) // several expressions
	onEachServer(t, func(t *testing.T, name string) { compareTags(t, name, p, targets) })
}

// Each site rewrites every page to one that an application answers, and has a header and an error page of its own.
func TestServersKeepTheSitesOwnWays(t *testing.T) {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Robots-Tag", "notranslate")
	}))
	t.Cleanup(app.Close)
	address := app.Listener.Addr().String()
	sites := map[string]string{
		"nginx": `add_header X-Own 1 always; error_page 403 404 /app;
			location /news/ { try_files $uri /app; } location = /robots.txt { try_files $uri /app; }
			location /news/gone { return 404; } location = /app { proxy_pass http://` + address + `; }`,
		"apache": `Header always set X-Own 1
			ErrorDocument 404 /app
			RewriteEngine On
			RewriteRule ^/news/gone - [R=404]
			RewriteRule ^/(news/|robots.txt) /app [PT]
			Header add X-Robots-Tag notranslate`,
		"caddy": `header X-Own 1
			rewrite /robots.txt /news/app
			handle /news/gone {
				error 404
			}
			handle /news/* {
				reverse_proxy ` + address + `
			}`,
		"haproxy": `http-after-response set-header X-Own 1
			http-request return status 404 if { path /news/gone }
			http-request set-path /app`,
	}
	p := parse(t, `{"block": "GPTBot", "noindex": "/news/", "indexing": [{"paths": "/news/", "agents": "bingbot", "directives": "noarchive"}]}`)
	onEachServer(t, func(t *testing.T, name string) {
		s := servers.Start(t, name, snippet(t, p, name)+sites[name])
		for _, c := range []struct {
			method, target, userAgent string
			status                    int
		}{
			{"GET", "/news/a", browser, 200}, {"GET", "/news/gone", browser, 404}, {"POST", "/news/gone", gptbot, 404},
			{"GET", "/news/a", gptbot, 403}, {"GET", "/robots.txt", gptbot, 200},
		} {
			status, header := s.Ask(c.method, c.target, c.userAgent)
			lines := header["X-Robots-Tag"]
			if ownTag := slices.Contains(lines, "notranslate"); !ownTag && status == 200 && name != "haproxy" {
				t.Errorf("%v: the site's own tag is not among %q", c, lines)
			}
			want := []string{"noindex", "bingbot: noarchive"}
			if c.target == "/robots.txt" {
				want = nil
			}
			lines = slices.DeleteFunc(lines, func(line string) bool { return line == "notranslate" })
			if status != c.status || header.Get("X-Own") != "1" || !slices.Equal(lines, want) {
				t.Errorf("%v: %d with %q", c, status, header)
			}
		}
	})
}

// Any add_header in a server block hides those of the http block, so only a policy that needs one may write it.
func TestServersKeepNginxsInheritedHeadersWithoutTags(t *testing.T) {
	// This leaves the test's server block for the http block, and starts another to match the last brace.
	const inherited = `location / { return 200; } } add_header X-Inherited 1 always; server { listen unix:$DIR/unused;`
	for _, text := range []string{`{}`, `{"block": "ai", "enforce": true}`, `{"presets": "block-all"}`, `{"disallow": "/a", "staging": {"hosts": "*.test"}}`} {
		s := servers.Start(t, "nginx", snippet(t, parse(t, text), "nginx")+inherited)
		for _, userAgent := range []string{browser, gptbot} {
			if status, header := s.Ask("GET", "/a", userAgent); header.Get("X-Inherited") != "1" {
				t.Errorf("%s: %d with %q", text, status, header)
			}
		}
	}
}

// docs/host-server.md says which lines to copy where.
func TestServersKeepEveryNginxHeaderOnceTheLinesAreCopied(t *testing.T) {
	const ofHTTP = "add_header Strict-Transport-Security max-age=60 always; add_header X-Frame-Options DENY always;\n"
	rules := snippet(t, parse(t, `{"noindex": ["/thanks", "/embed/thanks"]}`), "nginx")
	ofRules := strings.Join(regexp.MustCompile(`(?m)^add_header .*`).FindAllString(rules, -1), "")
	s := servers.Start(t, "nginx", rules+ofHTTP+`location / { return 200; }
		location /embed/ { add_header X-Frame-Options SAMEORIGIN always; `+ofRules+` return 200; }
		} `+ofHTTP+`server { listen unix:$DIR/unused;`)
	for target, want := range map[string]string{
		"/":             "[max-age=60] [DENY] []",
		"/thanks":       "[max-age=60] [DENY] [noindex]",
		"/embed/":       "[] [SAMEORIGIN] []",
		"/embed/thanks": "[] [SAMEORIGIN] [noindex]",
	} {
		_, header := s.Ask("GET", target, browser)
		if got := fmt.Sprint(header["Strict-Transport-Security"], header["X-Frame-Options"], header["X-Robots-Tag"]); got != want {
			t.Errorf("%s: %s, want %s", target, got, want)
		}
	}
}
