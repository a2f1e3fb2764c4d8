package audit

import (
	"maps"
	"slices"

	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
)

// admitted returns the rules of those crawlers that are not shut out. For one that
// is, the linter's one finding says all, so there is none for each URL.
func (a *auditor) admitted(names []string) (crawlers []*match.Matcher) {
	for _, name := range names {
		if crawler := a.file.For(name); !crawler.ShutOut() {
			crawlers = append(crawlers, crawler)
		}
	}
	return crawlers
}

// blocks gathers blocked URLs by line, so that memory does not grow with their number.
type blocks struct {
	check Check
	// id is of a message that takes the rule, the crawlers, some URLs, and how many there are.
	id     string
	byLine map[int]*block
}

// block is the URLs that one line keeps from crawlers.
type block struct {
	examples
	rule     string
	crawlers []string
}

// add records a URL under each line that blocks it, and reports whether one does.
func (bs *blocks) add(crawlers []*match.Matcher, url string) bool {
	if bs.byLine == nil {
		bs.byLine = map[int]*block{}
	}
	var last *block
	for _, crawler := range crawlers {
		v := crawler.Explain(url)
		if v.Allowed {
			continue
		}
		b := bs.byLine[v.Line]
		if b == nil {
			b = &block{rule: v.Rule}
			bs.byLine[v.Line] = b
		}
		if name := crawler.Agent().Token; !slices.Contains(b.crawlers, name) {
			b.crawlers = append(b.crawlers, name)
		}
		if b != last {
			b.add(url)
		}
		last = b
	}
	return last != nil
}

// examples returns some URLs of each line, in the order of the lines.
func (bs *blocks) examples() (urls []string) {
	for _, line := range slices.Sorted(maps.Keys(bs.byLine)) {
		urls = append(urls, bs.byLine[line].first...)
	}
	return urls
}

// reportBlocks adds a finding for each line.
func (a *auditor) reportBlocks(bs blocks) {
	for _, line := range slices.Sorted(maps.Keys(bs.byLine)) {
		if b := bs.byLine[line]; a.enabled(bs.check) {
			f := bs.check.finding(message.New(bs.id, escaped(b.rule), message.List(b.crawlers, len(b.crawlers)), b.list(), terminal.Number(b.count)))
			f.Line, f.Column, f.Span = line, 1, a.file.Lines[line-1].Span
			a.Findings = append(a.Findings, f)
		}
	}
}
