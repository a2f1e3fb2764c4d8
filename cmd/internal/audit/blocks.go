package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/match"
)

// shutOut reports whether an engine may fetch nothing at all.
func shutOut(engine *match.Matcher) bool {
	rules := engine.Rules()
	return !slices.ContainsFunc(rules, func(r match.Rule) bool { return r.Allow && r.Pattern != "/robots.txt" }) &&
		slices.ContainsFunc(rules, func(r match.Rule) bool { return match.CoversSite(r.Pattern) })
}

// block is the URLs that one line keeps from search engines.
type block struct {
	line     int
	rule     string
	engines  []string
	examples []string
	count    int
}

func (b *block) who() string   { return strings.Join(b.engines, " and ") }
func (b *block) which() string { return firstFew(b.examples, b.count) }

// longestExample is the longest URL that a sitemap may hold.
const longestExample = 2048

// blocks folds blocked URLs by line, so that memory does not grow with their number.
type blocks map[int]*block

// add records a URL under each line that blocks it, and reports whether one does.
func (bs blocks) add(engines []*match.Matcher, url string) bool {
	var last *block
	example := url
	if len(url) > longestExample {
		example = url[:longestExample] + "…"
	}
	for _, engine := range engines {
		v := engine.Explain(url)
		if v.Allowed {
			continue
		}
		b := bs[v.Line]
		if b == nil {
			b = &block{line: v.Line, rule: v.Rule}
			bs[v.Line] = b
		}
		if name := engine.Agent().Token; !slices.Contains(b.engines, name) {
			b.engines = append(b.engines, name)
		}
		if b != last && !slices.Contains(b.examples, example) {
			if b.count++; len(b.examples) < mostNamed {
				b.examples = append(b.examples, example)
			}
		}
		last = b
	}
	return last != nil
}

func (bs blocks) inOrder() []*block {
	return slices.SortedFunc(maps.Values(bs), func(a, b *block) int { return a.line - b.line })
}
