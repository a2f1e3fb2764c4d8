package diff

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
)

// Work is counted in steps, so that a result does not depend on the machine.
const (
	totalWork    = 16_000_000
	leastWork    = 1000 // for each case, when the total has run out
	leastAskCost = 8
)

// search finds the URLs on which two rule sets disagree, or proves that there
// are none, by asking the matcher about a few well-chosen paths.
//
// Where verdicts differ, the two files' deciding rules are of opposite kinds,
// or one file has none. The stronger of the two is missing from the other file,
// or it would decide there too. So it is enough to take each rule that only one
// file has, alone and together with each weaker, opposite rule of the other.
//
// What such a pair both match is a union of shapes. Filling a shape's stars
// with a byte that no pattern has gives a path that matches only the rules that
// match the whole shape. If the pair decides any path of the shape, then, it
// decides that one.
type search struct {
	before, after *ruleSet
	open, closed  *ruleSet // the same two: the one that allows the URLs sought, and the one that blocks them
	work          int      // steps left
	unused        string   // the byte that no pattern has
	unsure        bool
}

func (s *search) run(most int) *ruleCase {
	rc := &ruleCase{before: s.before, after: s.after}
	if s.before.key == s.after.key {
		return rc
	}
	s.before.prepare()
	s.after.prepare()
	s.unsure = s.before.unspellable || s.after.unspellable
	rc.change.More = s.unsure
	s.chooseUnusedByte()

	// Losses matter more, and get the first half of the work.
	reserve := s.work / 2
	s.work -= reserve
	for _, gain := range [...]bool{false, true} {
		if s.open, s.closed = s.before, s.after; gain {
			s.open, s.closed = s.after, s.before
		}
		urls := s.examples(most + 1)
		if len(urls) > most || s.work < 0 {
			urls, rc.change.More = urls[:min(most, len(urls))], true
		}
		for _, url := range urls {
			rc.change.Examples = append(rc.change.Examples, explain(s.before, s.after, url))
		}
		s.unsure = s.unsure || s.work < 0
		if !gain {
			rc.lossesUnsure = s.unsure
		}
		s.work, reserve = max(s.work, 0)+reserve, 0
	}
	rc.unsure = s.unsure
	return rc
}

func (s *search) chooseUnusedByte() {
	// None is a hex digit, which could complete an escape, or means anything in a URL.
	const candidates = "xzqwyjkvXZQWYJKV~!@_,+()'^|`{}[]<>\"\\ghilmnoprstuGHILMNOPRSTU"
	for i, c := range []byte(candidates) {
		if !s.before.uses[c] && !s.after.uses[c] {
			s.unused = candidates[i : i+1]
			return
		}
	}
	s.unused, s.unsure = "~", true
}

func (s *search) spend(steps int) bool {
	s.work -= steps
	return s.work >= 0
}

// examples returns at most one URL for each rule that only one file has.
func (s *search) examples(most int) []string {
	var urls []string
	seen := map[string]bool{"": true}
	disallows, allows := s.closed.disallow.list, s.open.allow.list
	for len(disallows)+len(allows) > 0 && len(urls) < most && s.spend(1) {
		allow := len(disallows) == 0 || len(allows) > 0 && len(allows[0]) < len(disallows[0])
		list, other := &disallows, s.open
		if allow {
			list, other = &allows, s.closed
		}
		pattern := (*list)[0]
		if *list = (*list)[1:]; other.kind(allow).has[pattern] || !allow && s.closed.allow.has[pattern] {
			continue // it is in both files, or loses every tie in its own
		}
		if url := s.exampleOf(pattern, allow, other); !seen[url] {
			seen[url] = true
			urls = append(urls, url)
		}
	}
	return urls
}

// exampleOf returns a URL that a rule matches and that changes, or "". The other
// rule set is the one that lacks the rule.
func (s *search) exampleOf(pattern string, allow bool, other *ruleSet) (url string) {
	searching := func(shape string) bool {
		if s.changes(strings.ReplaceAll(shape, "*", s.unused)) {
			url = s.naturalURL(shape)
		}
		return url == "" && s.work >= 0
	}
	own := shapesOf(pattern)
	for _, shape := range own {
		if !searching(shape) {
			return url
		}
	}
	rivals := other.kind(!allow)
	if len(rivals.list) == 0 {
		return ""
	}
	// A rule of the other set that covers this one leaves no say to shorter rivals.
	shortest := len(pattern)
	for _, shape := range own {
		s.spend(other.askCost)
		shortest = min(shortest, other.decidingLength(urlOf(strings.ReplaceAll(shape, "*", s.unused))))
	}
	if rivals.index == nil {
		rivals.index = glob.NewIndex(rivals.list)
	}
	rivals.index.Near(pattern, func(rival string) bool {
		if weaker := len(rival) < len(pattern) || allow && len(rival) == len(pattern); !weaker || len(rival) < shortest {
			return s.spend(1)
		}
		if !s.spend(2+len(pattern)/16) || glob.Covers(rival, pattern) {
			return s.work >= 0
		}
		for _, a := range own {
			for _, b := range shapesOf(rival) {
				if glob.Overlaps(pattern, rival) && !s.intersect(a, b, nil, searching) || !s.intersectInQuery(a, b, searching) {
					return false
				}
			}
		}
		return true
	})
	return url
}

// changes asks the matchers whether a path is one of those sought.
func (s *search) changes(path string) bool {
	s.spend((s.before.askCost + s.after.askCost) * (1 + len(path)/64))
	url := urlOf(path)
	return s.open.matcher.Allowed(url) && !s.closed.matcher.Allowed(url)
}

func explain(before, after *ruleSet, url string) Example {
	was, is := before.matcher.Explain(url), after.matcher.Explain(url)
	return Example{URL: url, Before: was.Allowed, After: is.Allowed, BeforeRule: was.Rule, AfterRule: is.Rule}
}
