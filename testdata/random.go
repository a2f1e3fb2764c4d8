package testdata

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// Few and overlapping, so that rules and crawlers often meet.
var (
	patterns = []any{
		"/", "/*", "/$", "/a", "/a/", "/a/b", "/a/b/c.css", "/a$", "/b/", "/b/index.html", "/*.css", "/*.css$", "/*?",
		"/*?page=", "*/print", "/a/*/c", "/wp-admin/", "/cart/", "/entwürfe/", "/caf%c3%a9/", "/two words", "/a?u=b/c", "/~x+y&z",
	}
	selectors = []any{
		"ai", "ai-training", "AI-Search", "ai-user", "seo", "social", "search", "ads", "archive", "GPTBot", "ccbot", "Googlebot",
		"Googlebot-Image", "Applebot", "Applebot-Extended", "bingbot", "msnbot", "Yandex", "YandexImages", "AdsBot-Google",
		"Twitterbot", "MJ12bot", "Screaming Frog SEO Spider",
	}
	otherAgents = []any{"*", "ExampleBot", "examplebot", "Web3Bot", "Example Fetcher"}
	presets     = []any{"allow-all", "block-all", "block-ai", "block-ai-training", "allow-social", "WordPress", "shop", "forum", "crawl-traps"}
	extraLines  = []any{"Clean-param: ref /a/", "Content-Usage: train-ai=n", "License: https://example.com/license.xml", "X-Note:größe"}
	delays      = []any{0.0, 1.0, 2.5, 10.0, 0.25, 86400.0}
	faults      = []map[string]any{
		{"dissalow": "/"}, {"disallow": "admin"}, {"disallow": "/#/a"}, {"allow": []any{"/a", 7.0}}, {"allow": "/a\nDisallow: /"},
		{"disallow": "https://example.com/a"}, {"disallow": ""}, {"block": "GTPBot"}, {"except": "nobody-at-all"}, {"presets": "joomla"},
		{"crawlDelay": -1.0}, {"crawlDelay": "5"}, {"enforce": "yes"}, {"site": "example.com"}, {"sitemaps": "sitemap.xml"},
		{"signals": map[string]any{"train": false}}, {"signals": true}, {"staging": map[string]any{"mode": "open"}},
		{"staging": map[string]any{"disallow": "/"}}, {"groups": []any{map[string]any{"disallow": "/"}}}, {"extra": "Allow: /"},
		{"groups": []any{map[string]any{"agents": "a, b"}}}, {"groups": []any{map[string]any{"agents": "Googlebot2", "disallow": "/z"}}},
	}
)

// Paths are URLs that the patterns of random policies tell apart.
var Paths = []string{
	"/", "/a", "/a/", "/ab", "/a/b", "/a/b/c.css", "/a/x/c", "/a/x.css", "/a/b/print", "/a?page=2", "/a/b?x", "/b/", "/b/x.css?v=1",
	"/b/index.html", "/x.css", "/x?page=1", "/print", "/wp-admin/", "/wp-admin/admin-ajax.php", "/wp-admin/admin-ajax.php?a",
	"/cart/1", "/search?q", "/entwürfe/1", "/café/", "/two words", "/~x+y&z", "/news/",
}

type random struct{ *rand.Rand }

// RandomPolicy returns a policy as a JSON decoder would give it. About two in
// five are invalid, some by a planted fault and some by contradiction.
func RandomPolicy(rng *rand.Rand) map[string]any {
	r := random{rng}
	p := r.table(map[string]any{"site": "https://example.com"},
		entry{"presets", 40, r.some(presets, 2)}, entry{"disallow", 70, r.some(patterns, 4)}, entry{"allow", 35, r.some(patterns, 2)},
		entry{"block", 35, r.some(selectors, 2)}, entry{"except", 25, r.some(selectors, 2)}, entry{"crawlDelay", 25, r.one(delays)},
		entry{"sitemaps", 40, r.some([]any{"/sitemap.xml", "/übersicht.xml", "https://cdn.example.net/map.xml?a=1&b"}, 2)},
		entry{"noindex", 10, r.some([]any{"/thanks/", "/a/b", "/*.pdf$"}, 1)}, entry{"enforce", 10, true}, entry{"extra", 10, r.some(extraLines, 2)},
		entry{"signals", 25, r.table(map[string]any{}, entry{"search", 50, true}, entry{"aiInput", 50, r.chance(50)}, entry{"aiTrain", 70, false})},
		entry{"expect", 8, []any{r.table(map[string]any{}, entry{"agents", 70, r.some(selectors, 1)}, entry{"allowed", 80, "/news/"}, entry{"blocked", 30, "/a/b"})}},
	)
	var groups []any
	for range r.IntN(4) {
		groups = append(groups, r.table(map[string]any{"agents": r.some(slices.Concat(selectors, otherAgents), 2)},
			entry{"disallow", 70, r.some(patterns, 2)}, entry{"allow", 35, r.some(patterns, 2)}, entry{"inherit", 25, r.chance(30)},
			entry{"crawlDelay", 20, r.one(delays)}, entry{"comment", 15, r.one([]any{"Für Partner", "See #1 <b> & co"})}, entry{"extra", 8, r.some(extraLines, 1)},
		))
	}
	if groups != nil {
		p["groups"] = groups
	}
	if r.chance(20) {
		for key, value := range faults[r.IntN(len(faults))] {
			p[key] = value
		}
	}
	return p
}

// RandomPatterns returns up to so many patterns, of pieces on which the dialects differ.
func RandomPatterns(rng *rand.Rand, most int) []string {
	pieces := strings.Fields("/ / a a b * * ** $ ? : %61 %2F %24 %2A % F é /index.html")
	list := make([]string, rng.IntN(most+1))
	for i := range list {
		list[i] = []string{"/", "/", "/*", "*"}[rng.IntN(4)]
		for range rng.IntN(5) {
			list[i] += pieces[rng.IntN(len(pieces))]
		}
		if rng.IntN(5) == 0 {
			list[i] += "$"
		}
	}
	return list
}

type entry struct {
	key     string
	percent int
	value   any
}

func (r random) table(table map[string]any, entries ...entry) map[string]any {
	for _, e := range entries {
		if r.chance(e.percent) {
			table[e.key] = e.value
		}
	}
	return table
}

func (r random) chance(percent int) bool { return r.IntN(100) < percent }

func (r random) one(values []any) any { return values[r.IntN(len(values))] }

// some returns a list, or at times a single string in place of a list of one.
func (r random) some(values []any, most int) any {
	list := make([]any, 1+r.IntN(most))
	for i := range list {
		list[i] = r.one(values)
	}
	if len(list) == 1 && r.chance(50) {
		return list[0]
	}
	return list
}
