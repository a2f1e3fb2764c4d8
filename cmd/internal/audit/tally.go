package audit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
)

// subject is what one finding on any number of URLs is about.
type subject struct {
	check Check
	// id is of a message that takes the detail, some URLs, the crawlers, and the number of URLs.
	id, detail string
	line       int // of the rule that blocks the URLs, or 0
}

// tally counts a subject's URLs and keeps the first few, so that memory does not grow with their number.
type tally struct {
	first, crawlers []string
	count           int
}

type tallies map[subject]*tally

func (all tallies) add(s subject, url string) *tally {
	t := all[s]
	if t == nil {
		t = new(tally)
		all[s] = t
	}
	if url = shortened(url); !slices.Contains(t.first, url) {
		if t.count++; len(t.first) < mostNamed {
			t.first = append(t.first, url)
		}
	}
	return t
}

// addBlocked counts a URL under each rule that keeps one of the crawlers from it, and reports whether one does.
func (all tallies) addBlocked(s subject, crawlers []*match.Matcher, url string) bool {
	var t *tally
	for _, crawler := range crawlers {
		v := crawler.Explain(url)
		if v.Allowed {
			continue
		}
		if v.Line != s.line {
			s.line, s.detail = v.Line, v.Rule
			t = all.add(s, url)
		}
		if name := crawler.Agent().Token; !slices.Contains(t.crawlers, name) {
			t.crawlers = append(t.crawlers, name)
		}
	}
	return t != nil
}

// sorted returns the subjects in the order of Checks, and then of the file.
func (all tallies) sorted() []subject {
	return slices.SortedFunc(maps.Keys(all), func(a, b subject) int {
		rank := func(s subject) int { return slices.IndexFunc(Checks, func(c Check) bool { return c.ID == s.check.ID }) }
		return cmp.Or(rank(a)-rank(b), a.line-b.line, strings.Compare(a.id, b.id), strings.Compare(a.detail, b.detail))
	})
}

// examples returns the URLs that are kept for a subject, whatever rule blocks them.
func (all tallies) examples(of subject) (urls []string) {
	for _, s := range all.sorted() {
		if s.id == of.id {
			urls = append(urls, all[s].first...)
		}
	}
	return urls
}

// tally adds a URL to a finding that reportTallies will make.
func (a *auditor) tally(check Check, id, detail, url string) {
	a.found.add(subject{check, id, detail, 0}, url)
}

func (a *auditor) reportTallies() {
	for _, s := range a.found.sorted() {
		t := a.found[s]
		f := s.check.finding(message.New(s.id, escaped(s.detail), firstFew(t.first, t.count), message.List(t.crawlers, len(t.crawlers)), terminal.Number(t.count)))
		if s.line > 0 {
			f.Line, f.Column, f.Span = s.line, 1, a.file.Lines[s.line-1].Span
		}
		a.add(f)
	}
}
