package policy

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// Tags returns what noindex and indexing say in a mode, in the order to send it:
// noindex, the other tags for every crawler, and last those for one. So a proxy
// that joins the lines puts no directive under a name that it did not have.
// Staging says noindex everywhere and no more, as indexifembedded would undo that.
// The result is read-only.
func (c *Compiled) Tags(mode Mode) []model.Tag {
	if mode != Production {
		return []model.Tag{{Directives: "noindex", Paths: []string{"/"}}}
	}
	return c.tags
}

// TagsOf returns the tags that a URL or path gets in production.
func (c *Compiled) TagsOf(url string) (tags []model.Tag) {
	path := match.Google.Path(url)
	for _, tag := range c.tags {
		if slices.ContainsFunc(tag.Paths, func(pattern string) bool { return glob.Matches(pattern, path) }) {
			tags = append(tags, tag)
		}
	}
	return tags
}

func tagsOf(p *Policy) (tags []model.Tag) {
	positions := map[[2]string]int{}
	add := func(agent string, directives, paths []string) {
		if len(directives) == 0 || len(paths) == 0 {
			return
		}
		header := [2]string{agent, strings.Join(lists.Distinct(directives), ", ")}
		if _, known := positions[header]; !known {
			positions[header], tags = len(tags), append(tags, model.Tag{Agent: agent, Directives: header[1]})
		}
		tag := &tags[positions[header]]
		tag.Paths = append(tag.Paths, paths...)
	}
	noindex := []string{"noindex"}
	add("", noindex, p.Noindex)
	for _, entry := range p.Indexing {
		if len(entry.Agents) == 0 && (slices.Contains(entry.Directives, "noindex") || slices.Contains(entry.Directives, "none")) {
			add("", noindex, entry.Paths)
		}
	}
	for _, entry := range p.Indexing {
		if len(entry.Agents) == 0 {
			add("", lists.Without(entry.Directives, noindex), entry.Paths)
		}
	}
	for _, entry := range p.Indexing {
		for _, agent := range entry.Agents {
			add(agent, entry.Directives, entry.Paths)
		}
	}
	return tags
}

// verifyIndexing refuses a directive on a path that its crawler may not fetch.
func verifyIndexing(p *Policy, file func() *match.File, r *report.Report) {
	if len(p.Noindex) == 0 && len(p.Indexing) == 0 {
		return
	}
	everyone := distinctMatchers(file(), append([]string{"*"}, bots.SearchEngines...))
	verifyFetchable(r, "noindex", "policy.noindex-disallowed", p.Noindex, everyone)
	for i, entry := range p.Indexing {
		key := report.Item("indexing", i) + ".paths"
		if len(entry.Agents) == 0 {
			verifyFetchable(r, key, "policy.indexing.disallowed", entry.Paths, everyone)
		}
		for _, agent := range entry.Agents {
			verifyFetchable(r, key, "policy.indexing.disallowed-for", entry.Paths, []*match.Matcher{file().For(agent)}, agent)
		}
	}
}

// verifyFetchable lets the whole site be closed to some of the crawlers, as long as one gets in.
func verifyFetchable(r *report.Report, key, id string, patterns []string, crawlers []*match.Matcher, moreArgs ...any) {
	for i, pattern := range patterns {
		url, shutOut := "https://example.com/"+strings.TrimPrefix(strings.TrimSuffix(pattern, "$"), "/"), 0
		for _, m := range crawlers {
			if m.Allowed(url) {
				continue
			}
			rule := m.Explain(url).Rule
			if shutOut++; shutOut == len(crawlers) || !glob.CoversSite(strings.TrimPrefix(rule, "Disallow: ")) {
				r.Fail(report.Item(key, i), id, append([]any{report.Quote(pattern), report.Quote(rule)}, moreArgs...)...)
			}
		}
	}
}
