package lint

import (
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/lint/vocabulary"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var noindexCheck = Check{
	ID: "noindex", Severity: Warning, Title: "Noindex does nothing in robots.txt",
	Explanation: "Leave the page crawlable, and give it a meta tag or an `X-Robots-Tag` header.",
	run: onLines(syntax.Noindex, func(p *pass, line *syntax.Line, _ string) {
		p.report(line, directive(line), "lint.noindex").commentOut(line, "lint.fix.comment-noindex")
	}),
}

var pageDirectiveCheck = Check{
	ID: "page-directive", Severity: Warning, Title: "A header or meta tag does nothing in robots.txt",
	Explanation: "`X-Robots-Tag`, `Noarchive` and the like must come with the page.",
	run: onUnusualLines(func(p *pass, line *syntax.Line, _ string) {
		if p.diagnose(line).fault == pageDirective {
			code := p.code(line)
			p.report(line, code, "lint.page-directive", code.In(p.Source)).commentOut(line, "lint.fix.comment")
		}
	}),
}

// isPageDirective takes a line that crawlers skip, and its key or else all of it.
func isPageDirective(key, code string) bool {
	word, _, _ := strings.Cut(key, ",")
	word, _, _ = strings.Cut(word, "=")
	return oneOf(word, vocabulary.PageDirectives...) || hasPrefixFold(code, "<meta") && strings.Contains(strings.ToLower(code), "robots")
}

var ignoredDelayCheck = Check{
	ID: "ignored-crawl-delay", Severity: Warning, Title: "Crawl-delay for a crawler that ignores it",
	Explanation: "Google, Apple, Amazon and Yandex do not honour it.",
	run: func(p *pass) {
		if p.byKind[syntax.CrawlDelay] == nil {
			return
		}
		starDelay, found := p.view("*").Agent().CrawlDelay(p.File.File)
		for _, heading := range p.Headings() {
			if p.has(heading.Names, mayHonourDelay) {
				continue
			}
			for _, line := range heading.Delays {
				if seconds, _ := match.ParseDelay(p.Value(line)); line.Kind == syntax.CrawlDelay && (!found || seconds != starDelay) {
					names := func() message.Message { return p.crawlers(heading.Names) }
					p.report(line, directive(line), "lint.ignored-crawl-delay", names)
				}
			}
		}
	},
}

func mayHonourDelay(name string) bool {
	bot := botNamed(name)
	return bot == nil || bot.CrawlDelay != bots.No
}

var invalidDelayCheck = Check{
	ID: "invalid-crawl-delay", Severity: Warning, Title: "Crawl-delay is not a number",
	Explanation: "Write seconds with no unit, and a point for any fraction.",
	run: onLines(syntax.CrawlDelay, func(p *pass, line *syntax.Line, value string) {
		if _, valid := match.ParseDelay(value); valid || p.isGarbled(line) {
			return
		}
		d := p.report(line, directive(line), "lint.invalid-crawl-delay", value)
		number := strings.Replace(strings.TrimRight(value, "secondSECOND;. "), ",", ".", 1)
		if _, valid := match.ParseDelay(number); valid {
			d.suggest(replace(line.Value, number), "lint.fix.number")
		}
	}),
}

var noSitemapCheck = Check{
	ID: "no-sitemap", Severity: Note, Title: "No Sitemap line",
	Explanation: "It tells every search engine where to find the site's pages.",
	run: func(p *pass) {
		if p.Unread == "" && p.Sitemaps() == nil && p.view("Googlebot").siteBlock == nil {
			p.reportFile("lint.no-sitemap")
		}
	},
}

var relativeSitemapCheck = Check{
	ID: "relative-sitemap", Severity: Warning, Title: "A Sitemap is not a full URL",
	Explanation: "It needs the scheme and host.",
	run: onLines(syntax.Sitemap, func(p *pass, line *syntax.Line, value string) {
		if value != "" && !hasScheme(value) && p.diagnose(line).fault == noFault && !p.isGarbled(line) {
			suggestScheme(p.report(line, line.Value, "lint.relative-sitemap", value), line, value)
		}
	}),
}

func suggestScheme(d *draft, line *syntax.Line, value string) {
	if strings.HasPrefix(value, "//") {
		d.suggest(insert(line.Value.Start, "https:"), "lint.fix.scheme")
	} else if isURL(value) {
		d.suggest(insert(line.Value.Start, "https://"), "lint.fix.scheme")
	}
}

var relativeLicenseCheck = Check{
	ID: "relative-license", Severity: Warning, Title: "A License is not a full URL",
	Explanation: "It must be the address of an RSL document.",
	run: onLines(syntax.License, func(p *pass, line *syntax.Line, value string) {
		if !hasScheme(value) && !p.isGarbled(line) {
			suggestScheme(p.report(line, directive(line), "lint.relative-license", value), line, value)
		}
	}),
}

var sitemapBlockedCheck = Check{
	ID: "sitemap-blocked", Severity: Warning, Title: "The file blocks its own sitemap",
	Explanation: "Search engines obey robots.txt when they fetch a sitemap too.",
	run: func(p *pass) {
		hosts := p.sitemapHosts()
		p.each(p.byKind[syntax.Sitemap], func(p *pass, line *syntax.Line, value string) {
			if len(hosts) != 1 || !hasScheme(value) {
				return
			}
			path := pathOf(value)
			for _, name := range bots.SearchEngines {
				v := p.view(name)
				if v.siteBlock != nil || !p.spend(v.cost(path)) {
					continue
				}
				if rule := p.blockingLine(v, path); rule != nil {
					p.report(line, line.Value, "lint.sitemap-blocked", name, path, rule)
					return
				}
			}
		})
	},
}

var localSitemapCheck = Check{
	ID: "local-sitemap", Severity: Warning, Title: "A Sitemap is on a host that crawlers cannot reach",
	Explanation: "Usually a build was not told the site's address.",
	run: onLines(syntax.Sitemap, func(p *pass, line *syntax.Line, value string) {
		if hasScheme(value) && isLocal(hostOf(value)) {
			p.report(line, line.Value, "lint.local-sitemap", value)
		}
	}),
}

// isLocal takes a host in lower case, with any port.
func isLocal(host string) bool {
	if strings.HasPrefix(host, "[") {
		return strings.HasPrefix(host, "[::1]") || strings.HasPrefix(host, "[::]")
	}
	host, _, _ = strings.Cut(host, ":")
	labels := strings.Split(strings.TrimSuffix(host, "."), ".")
	if len(labels) == 1 || oneOf(labels[len(labels)-1], "localhost", "local", "internal", "test") {
		return true
	}
	if strings.Trim(host, "0123456789.") != "" {
		return false
	}
	second, _ := strconv.Atoi(labels[1])
	return oneOf(labels[0], "0", "10", "127") || labels[0] == "192" && second == 168 || labels[0] == "172" && 16 <= second && second < 32
}
