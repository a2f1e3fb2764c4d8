package loss

import (
	"slices"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/policy"
)

// owners returns the lost lines that crawlrules did not write.
func owners(old, robots string, policyTexts ...string) (texts []string) {
	for _, line := range Between([]byte(old), []byte(robots), policyTexts...) {
		if !line.Generated {
			texts = append(texts, line.Text)
		}
	}
	return texts
}

func TestWhatAHandWrittenFileLoses(t *testing.T) {
	const star = "User-agent: *\n"
	for _, c := range []struct{ old, robots, policy, want string }{
		{old: star + "Disallow: /a/", robots: star + "Allow: /", want: "Disallow: /a/"},
		{old: star + "Disallow: /a/", robots: star + "Disallow: /a/$", want: "Disallow: /a/"},
		{old: star + "Disallow: /a/", robots: "User-agent: bingbot\nDisallow: /a/", want: "Disallow: /a/"},
		{old: star + "Disallow: /a/", policy: "# Disallow: /a/", want: "Disallow: /a/"},
		{old: star + "Disallow: /a/\nAllow: /a/b", robots: star + "Disallow: /a/", want: "Allow: /a/b"},
		{old: "User-agent: GPTBot\nDisallow:", robots: "User-agent: GPTBot\nDisallow: /", want: "Disallow:"},
		{old: "User-agent: bingbot\nCrawl-delay: 5", robots: "User-agent: Yandex\nCrawl-delay: 5", want: "Crawl-delay: 5"},
		{old: "Sitemap: https://a.example/s.xml\nHost: a.example", robots: "Host: a.example", want: "Sitemap: https://a.example/s.xml"},
		{old: "# admin\n" + star + "Disallow: /admin", robots: star + "Disallow: /admin", policy: `disallow = "/admin"`, want: "# admin"},
		{old: star + "Disallow: /a # legal", robots: star + "Disallow: /a", want: "Disallow: /a # legal"},
		{old: star + "Disallow: admin/", want: "Disallow: admin/"},
		{old: "Sitemap: /s.xml", policy: "# Sitemap: /s.xml", want: "Sitemap: /s.xml"},
		{old: "Sitemap: /s.xml\nSitemap: é.xml\nSitemap: ws.xml", robots: "Sitemap: https://a.example/s.xml\nSitemap: https://a.example/%C3%A9.xml\nSitemap: https://a.example/news.xml", want: "Sitemap: ws.xml"},
		{old: star + "Crawl-delay: 0", robots: star + "Crawl-delay: 5", want: "Crawl-delay: 0"},
		{old: "<h1>Shop</h1>\n", want: "<h1>Shop</h1>"},
		{old: strings.Repeat("\n", 600_000) + "Disallow: /late", want: "Disallow: /late"},

		{old: "\uFEFFuser-agent:*\r\ndisallow:/é\r\ncrawl-delay: 5.0\r\n####\r\n", robots: star + "Crawl-delay: 5\nDisallow: /%C3%A9"},
		{old: star + "Disallow: /a/b", robots: star + "Disallow: /a"},
		{old: star + "Disallow: /a*", robots: star + "Disallow: /a*\nAllow: /a%01"},
		{old: "User-agent: Y!J\nDisallow: /a", policy: "# User-agent: Y!J\n# Disallow: /a"},
		{old: "User-agent: Mediapartners-Google*\nDisallow: /", robots: "User-agent: Mediapartners-Google\nDisallow: /"},
		{old: star + "Crawl-delay: 0\nSitemap:", robots: star + "Allow: /"},
		{old: star + "Allow: /", robots: star + "Disallow: /"},
		{old: "User-agent: CCBot\nCrawl-delay: 9", robots: "User-agent: CCBot\nDisallow: /"},
		{old: star + "#  why\nDisallow: /a #b\nDisallow: c/", robots: star + "Disallow: /a", policy: "# why\n'/a', # b\n# Disallow: c/"},
	} {
		if got := strings.Join(owners(c.old, c.robots, c.policy), "\n"); got != c.want {
			t.Errorf("%.80q replaced by %q loses %q, want %q", c.old, c.robots, got, c.want)
		}
	}
}

func TestLinesAddedToAGeneratedFile(t *testing.T) {
	compiled, err := policy.Compile(&policy.Policy{
		Comment: "Notice\n\n## More", Disallow: []string{"/cart/", "/a/"}, Allow: []string{"/cart/help", "/b/"}, Block: []string{"ai"}, CrawlDelay: 2,
		Sitemaps: []string{"https://a.example/s.xml"}, Extra: []string{"Host: a.example"}, Staging: policy.Staging{Mode: policy.Noindex},
		Groups: []policy.Group{{Agents: []string{"bingbot"}, Comment: "Two\nlines", Disallow: []string{"/x"}}},
	}, "")
	if err != nil {
		t.Fatal(err)
	}
	text := compiled.For(policy.Target{}).Text
	for _, untouched := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), policy.Header, policy.ClosedFile(), compiled.For(policy.Target{Environment: "staging"}).Text} {
		if got := owners(untouched, ""); got != nil {
			t.Errorf("%q is taken for the owner's in\n%s", got, untouched)
		}
	}
	for _, c := range []struct{ after, added, want string }{
		{"s.xml\n", "Disallow: /z\n", "Disallow: /z"},
		{"s.xml\n", "\n# Mine\nUser-agent: MyBot\nDisallow: /\n", "# Mine"},
		{"s.xml\n", "\n# Mine\n", "# Mine"},
		{policy.Header, "# Mine\n", "# Mine"},
		{"Host: a.example\n", "\nUser-agent: MyBot\nDisallow: /z\n", "Disallow: /z"},
		{"Disallow: /a/\n", "Disallow: /private/\n", "Disallow: /private/"},
		{"Disallow: /a/\n", "disallow: /z\n", "disallow: /z"},
		{"Disallow: /a/\n", "Disallow: /z # mine\n", "Disallow: /z # mine"},
		{"Disallow: /a/\n", "# Mine\nDisallow: /z\n", "Disallow: /z"},
		{"Disallow: /a/\n", "Visit-time: 0100-0200\n", "Visit-time: 0100-0200"},
	} {
		edited := strings.Replace(text, c.after, c.after+c.added, 1)
		if got := owners(edited, text); !slices.Contains(got, c.want) {
			t.Errorf("%q after %q: got %q", c.added, c.after, got)
		}
	}
}
