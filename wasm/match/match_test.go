package match_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/crawlrules/crawlrules/testdata"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func TestSharedCases(t *testing.T) {
	for _, c := range testdata.Matching() {
		t.Run(c.Name, func(t *testing.T) {
			for _, v := range c.Verdicts {
				dialect, err := match.ParseDialect(v.Dialect)
				if err != nil {
					t.Fatal(err)
				}
				m := match.Compile([]byte(c.Robots), v.Agent, dialect)
				v.Each(func(url string, allowed bool) {
					if got := m.Explain(url); got.Allowed != allowed || m.Allowed(url) != allowed {
						t.Errorf("%s %q: %s", v.Agent, url, got.Reason())
					}
				})
			}
		})
	}
}

func TestExplain(t *testing.T) {
	const robots = "User-agent: *\ndisallow:/ü # why\n\nUser-agent: Googlebot\n \tDisallow: / \r\nAllow: /a/index.html\n"
	for _, c := range [][3]string{
		{"GPTBot", "/ü/1", `Blocked by line 2, "disallow:/ü": it is not named, so it obeys the * group (line 1).`},
		{"GPTBot", "/a", `Allowed: it is not named, so it obeys the * group (line 1), where no rule matches.`},
		{"googlebot", "/a/", `Allowed by line 6, "Allow: /a/index.html": it has its own group (line 4).`},
		{"Applebot", "/a/", `Blocked by line 5, "Disallow: /": it is not named, so it follows the Googlebot group (line 4).`},
		{"Applebot", "/robots.txt", `Allowed: /robots.txt itself is always allowed.`},
		{"AdsBot-Google", "/ü", `Allowed: it is not named, and it ignores the * group.`},
	} {
		if got := match.Compile([]byte(robots), c[0]).Explain(c[1]).Reason(); got != c[2] {
			t.Errorf("%s %s:\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

func TestRecords(t *testing.T) {
	f := syntax.Parse([]byte(`License: https://a/all
User-agent: bingbot
Crawl-delay: soon
Crawl-delay: 2.5
License: https://a/bing
Disallow: /a
Clean-param: ref
User-agent: *
Content-Signal: ai-train=no
Content-Usage: train-ai=n
Foo: bar
Allow: /
Sitemap: https://a/s`))
	for agent, want := range map[string]string{"bingbot": "3 4 5 7 13 delay 2.5 true", "GPTBot": "1 7 9 10 11 13 delay 0 false"} {
		got := ""
		for _, record := range match.Resolve(agent).Records(f) {
			got += fmt.Sprint(record.Line, " ")
		}
		seconds, found := match.Resolve(agent).CrawlDelay(f)
		if got += fmt.Sprint("delay ", seconds, found); got != want {
			t.Errorf("%s: got %s, want %s", agent, got, want)
		}
	}
}

func TestTheCallerMayReuseItsBuffer(t *testing.T) {
	robots := []byte("User-agent: *\nDisallow: /a\n")
	m := match.Compile(robots, "ExampleBot")
	clear(robots)
	if got := m.Explain("/a"); got.Allowed || got.Rule != "Disallow: /a" {
		t.Errorf("got %+v", got)
	}
}

func TestRulesPastTheSizeLimitAreLost(t *testing.T) {
	m := match.Compile([]byte("User-agent: *\nDisallow: /a"+strings.Repeat("\n", syntax.MaxFileBytes)+"Disallow: /b"), "Googlebot")
	if m.Allowed("/a") || !m.Allowed("/b") {
		t.Error("only /a should be blocked")
	}
}

func TestConcurrentUse(t *testing.T) {
	robots := "User-agent: *\n"
	for i := range 50 {
		robots += fmt.Sprintf("Disallow: /even/%d$\nDisallow: /*?id=%d$\n", 2*i, 2*i)
	}
	m := match.Compile([]byte(robots), "ExampleBot")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for i := range 100 {
				if odd := i%2 == 1; m.Allowed(fmt.Sprint("/even/", i)) != odd || m.Allowed(fmt.Sprint("/a?id=", i)) != odd {
					t.Errorf("wrong verdict for %d", i)
				}
			}
		})
	}
	group.Wait()
}

// A matcher that backtracked would never finish this.
func TestManyStarsAgainstALongPath(t *testing.T) {
	m := match.Compile([]byte("User-agent: *\n"+strings.Repeat("Disallow: /"+strings.Repeat("*aaa", 200)+"b\n", 20)), "Googlebot")
	path := "/" + strings.Repeat("a", 20_000)
	for range 8 {
		if !m.Allowed(path) || m.Allowed(path+"b") {
			t.Fatal("wrong verdict")
		}
	}
}
