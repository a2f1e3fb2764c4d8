package diff

import (
	"slices"
	"sort"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// ruleSet is the rules of some crawlers, with what a search needs to know of them.
type ruleSet struct {
	key   string // the dialect and the rule lines
	file  *match.File
	token string // of one of the crawlers

	// The rest is set by prepare, which most unchanged groups never need.
	matcher         *match.Matcher
	preparations    int
	rules           []match.Rule
	allow, disallow patterns
	uses            [256]bool // the bytes that its patterns have
	wild            int       // how many of them have a star
	askCost         int       // the work of one verdict
	unspellable     bool      // a pattern, such as that of %%611, changes when it is read again as a URL
}

// patterns is the distinct, normalised patterns of one kind of rule.
type patterns struct {
	list  []string // shortest first, since those reach furthest
	has   map[string]bool
	index *glob.Index // made when it is first needed
}

func (r *ruleSet) kind(allow bool) *patterns {
	if allow {
		return &r.allow
	}
	return &r.disallow
}

func (r *ruleSet) prepare() {
	if r.rules != nil {
		return
	}
	r.preparations++
	r.matcher = r.file.For(r.token)
	r.rules = r.matcher.Rules()
	// Numbers sort fastest. Each is a length and a position, within 31 bits.
	const positions, longest = 1 << 17, 1<<14 - 1
	order, allows := make([]int, len(r.rules)), 0
	for i, rule := range r.rules {
		if order[i] = min(len(rule.Pattern), longest)*positions + i; rule.Allow {
			allows++
		}
	}
	slices.Sort(order)
	r.allow, r.disallow, r.wild, r.askCost = newPatterns(allows), newPatterns(len(order)-allows), 0, leastAskCost
	for _, key := range order {
		r.add(r.rules[key%positions])
	}
	r.askCost += r.wild / 1024
}

func newPatterns(room int) patterns {
	return patterns{list: make([]string, 0, room), has: make(map[string]bool, room)}
}

func (r *ruleSet) add(rule match.Rule) {
	p := r.kind(rule.Allow)
	if p.has[rule.Pattern] = true; len(p.has) == len(p.list) {
		return
	}
	p.list = append(p.list, rule.Pattern)
	r.unspellable = r.unspellable || r.matcher.Agent().Dialect.Pattern(rule.Pattern) != rule.Pattern
	run, longestRun := 0, 0 // without a star
	for _, c := range []byte(rule.Pattern) {
		if r.uses[c], run = true, run+1; c == '*' {
			run = 0
		}
		longestRun = max(longestRun, run)
	}
	if longestRun < len(rule.Pattern) {
		if r.wild++; longestRun <= 3 { // too little text for the matcher's index
			r.askCost++
		}
	}
}

// forget frees what only a search needs. A set that has had to be prepared again
// is shared by several cases, and keeps it.
func (r *ruleSet) forget() {
	if r.preparations == 1 {
		r.rules, r.allow, r.disallow = nil, patterns{}, patterns{}
	}
}

// decidingLength returns at most the length of the pattern that decides a URL.
func (r *ruleSet) decidingLength(url string) int {
	line := r.matcher.Explain(url).Line
	if line == 0 {
		return 0
	}
	// Of a line's rules, the last is the shortest: the one that the first implies.
	next := sort.Search(len(r.rules), func(i int) bool { return r.rules[i].Line > line })
	return len(r.rules[next-1].Pattern)
}
