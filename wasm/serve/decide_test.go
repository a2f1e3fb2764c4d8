package serve_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"

	"github.com/crawlrules/crawlrules/testdata"
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/serve"
)

const (
	browser   = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
	googlebot = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"
	gptbot    = "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2; +https://openai.com/gptbot)"

	enforcing = `{"site": "https://example.com", "enforce": true, "block": "ai-training",
		"disallow": ["/admin/", "/entwürfe/", "//twice", "/a|b"], "noindex": ["/thanks/", "/*.pdf$", "/grüße", "/*?print="],
		"staging": {"hosts": "*.test"}}`
)

var pass, refuse, noindex = serve.Decision{}, serve.Decision{Refuse: true}, serve.Decision{Noindex: true}

func TestDecide(t *testing.T) {
	site := newSite(t, enforcing, serve.Options{})
	for _, c := range []struct {
		host, userAgent, target string
		want                    serve.Decision
	}{
		{"example.com", googlebot, "/news/", pass},
		{"example.com", googlebot, "/admin/users", refuse},
		{"example.com", googlebot, "/entw%c3%bcrfe/1", refuse},
		{"example.com", googlebot, "//twice", refuse},
		{"example.com", googlebot, "//news/admin/", pass},
		{"example.com", gptbot, "/news/", refuse},
		{"example.com", gptbot, "/robots.txt", pass},
		{"example.com", gptbot, "/robots.txt?x=1", pass},
		{"example.com", gptbot, "/robots.txt.bak", refuse},
		{"example.com", browser, "/admin/", pass},
		{"example.com", "", "/admin/", pass},
		{"example.com", "UnknownBot/1.0", "/admin/", pass},
		{"example.com", "Google-Extended", "/admin/", pass},
		{"example.com", browser, "/thanks/", noindex},
		{"example.com", browser, "/%74hanks/", noindex},
		{"example.com", browser, "/thanks", pass},
		{"example.com", browser, "/a/b.pdf", noindex},
		{"example.com", browser, "/a/b.pdf?page=2", pass},
		{"example.com", browser, "/gr%c3%bc%C3%9Fe", noindex},
		{"example.com", googlebot, "/news/?print=1", noindex},
		{"pr.test", browser, "/news/", noindex},
		{"pr.test", googlebot, "/news/", serve.Decision{Refuse: true, Noindex: true}},
		{"pr.test", googlebot, "/robots.txt", pass},
	} {
		if got := site.For(c.host).Decide(c.userAgent, c.target); got != c.want {
			t.Errorf("%s%s for %q: %+v, want %+v", c.host, c.target, c.userAgent, got, c.want)
		}
	}
}

func TestOnlyCrawlingIsRefused(t *testing.T) {
	const (
		slack   = "Slackbot 1.0 (+https://api.slack.com/robots)"
		monitor = "Mozilla/5.0+(compatible; UptimeRobot/2.0; http://www.uptimerobot.com/)"
		feeds   = "Feedly/1.0 (+http://www.feedly.com/fetcher.html)"
		preview = "Twitterbot/1.0"
		shared  = `"disallow": "/api/"`
	)
	for _, c := range []struct {
		policy, environment, method, userAgent, target string
		refused                                        bool
	}{
		{shared, "", "GET", gptbot, "/api/a", true},
		{shared, "", "HEAD", gptbot, "/api/a", true},
		{shared, "", "POST", gptbot, "/api/a", false},
		{`"block": "GPTBot"`, "", "OPTIONS", gptbot, "/", false},
		{`"block": "social"`, "", "POST", slack, "/api/events", false},

		{shared, "", "GET", slack, "/api/a", false},
		{shared, "", "GET", monitor, "/api/health", false},
		{shared, "", "GET", feeds, "/api/feed", false},
		{`"presets": "block-all"`, "", "GET", preview, "/", false},
		{`"presets": "wordpress"`, "", "GET", monitor, "/wp-admin/", false},
		{`"groups": [{"agents": "*", "disallow": "/api/"}]`, "", "GET", monitor, "/api/health", false},
		{shared + `, "groups": [{"agents": "Twitterbot", "disallow": "/own/"}]`, "", "GET", preview, "/api/a", false},
		{shared, "staging", "GET", monitor, "/", false},

		{`"block": "Scrapy"`, "", "GET", "MyBot/1.0 (Scrapy/2.11)", "/", true},
		{`"block": "Scrapy", "groups": [{"agents": "MyBot", "disallow": "/own/"}]`, "", "GET", "MyBot/1.0 (Scrapy/2.11)", "/", false},

		{`"block": "social"`, "", "GET", preview, "/", true},
		{`"block": "social"`, "staging", "GET", preview, "/", true},
		{`"block": "social", "except": "Twitterbot", ` + shared, "", "GET", preview, "/api/a", false},
		{`"presets": "block-all", "block": "UptimeRobot"`, "", "GET", monitor, "/", true},
		{shared + `, "groups": [{"agents": "Twitterbot", "disallow": "/api/"}]`, "", "GET", preview, "/api/a", true},
		{`"groups": [{"agents": "social", "disallow": "/own/", "allow": "/own/card"}]`, "", "GET", preview, "/own/a", true},
		{`"groups": [{"agents": "social", "disallow": "/own/", "allow": "/own/card"}]`, "", "GET", preview, "/own/card", false},
	} {
		site := newSite(t, `{"enforce": true, `+c.policy+`}`, serve.Options{Environment: c.environment})
		if got := site.For("").DecideRequest(c.method, c.userAgent, c.target).Refuse; got != c.refused {
			t.Errorf("%+v: refused is %t", c, got)
		}
	}
}

func TestUsual(t *testing.T) {
	for _, c := range []struct {
		policy, environment string
		want                serve.Decision
		varies              bool
	}{
		{`{"disallow": "/a"}`, "", pass, false},
		{`{"enforce": true}`, "", pass, false},
		{`{"enforce": true, "disallow": "/a"}`, "", pass, true},
		{`{"noindex": "/a"}`, "", pass, true},
		{`{"noindex": "/a"}`, "staging", noindex, false},
		{`{"enforce": true}`, "staging", noindex, true},
		{`{"enforce": true, "staging": {"mode": "noindex"}}`, "staging", noindex, false},
	} {
		site := newSite(t, c.policy, serve.Options{Environment: c.environment})
		got, varies := site.For("").Decide(browser, "/"), site.Varies()
		if got != c.want || varies != c.varies {
			t.Errorf("%s in %q: %+v, varies %t", c.policy, c.environment, got, varies)
		}
	}
}

// Crawlers share matchers, so each is compared with one of its own.
func TestRefusesJustWhatTheServedFileDenies(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	refusals := 0
	for range 60 {
		source := testdata.RandomPolicy(rng)
		source["enforce"] = true
		p, err := policy.Decode(source)
		if err != nil {
			continue
		}
		site, err := serve.New(p, serve.Options{})
		if err != nil {
			continue
		}
		for _, edition := range site.Editions() {
			file := []byte(edition.Robots(http.MethodGet, "").Body)
			for _, bot := range bots.All() {
				if len(bot.Headers) == 0 || bot.IsService() {
					continue
				}
				header := bot.Headers[0] + "/1.0"
				rules := match.Compile(file, header)
				for _, path := range testdata.Paths {
					refused := edition.Decide(header, path).Refuse
					if refused == rules.Allowed(path) {
						t.Fatalf("%s on %s: refused is %t under\n%s", header, path, refused, file)
					}
					if refused {
						refusals++
					}
				}
			}
		}
	}
	if refusals == 0 {
		t.Error("nothing was refused")
	}
}

func TestMoreNoindexPatternsThanOneFileHolds(t *testing.T) {
	var p policy.Policy
	for i := range model.MaxEntries {
		p.Noindex = append(p.Noindex, fmt.Sprintf("/archive/page-%d$", i))
	}
	site, err := serve.New(&p, serve.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i := range model.MaxEntries + 1 {
		if got := site.For("").Decide(browser, fmt.Sprintf("/archive/page-%d", i)).Noindex; got != (i < model.MaxEntries) {
			t.Fatalf("page %d: noindex is %t", i, got)
		}
	}
}
