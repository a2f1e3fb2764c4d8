package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// redundancy is why a rule never decides a verdict. Each field is a line number, or 0.
type redundancy struct {
	original int32 // an earlier line of its group that says the same
	winner   int32 // a rule of the other kind that matches all that it does, and outranks it
	wider    int32 // for a Disallow, a shorter one of its group that matches all that it does
}

// rule is an Allow or Disallow, with the rules that match all that it does.
type rule struct {
	*syntax.Line
	pattern string
	stem    string // the pattern without final stars, which match nothing more
	pairs   uint64 // see pairsOf
	// The longest of each kind that cover it, itself included, and the longest
	// Disallow that covers more.
	allow, disallow, wider *rule
}

// comparison finds which rules cover which. Sorting finds, in any number of
// rules, those that start with another; a rule with a star inside is tried
// against all the others, while the allowance lasts.
type comparison struct {
	pass
	rules  []rule
	sorted []*rule
}

// redundancyOf compares each group's rules, the first time that it is asked.
func (d *document) redundancyOf(line *syntax.Line) redundancy {
	if d.redundancies == nil {
		d.redundancies = make([]redundancy, len(d.Lines)+1)
		c := comparison{pass: pass{document: d, steps: stepsPerCheck}}
		for i := range d.groups {
			c.compare(d.groups[i].rules, false)
		}
		c.compareMerged()
	}
	return d.redundancies[line.Number]
}

// compareMerged looks for rules that lose to those of another group with the
// same name, as when a CDN puts its own * group in front.
func (c *comparison) compareMerged() {
	c.steps = stepsPerCheck
	var done []int
	for _, name := range slices.Concat([]string{"*"}, bots.SearchEngines, aiTrainingTokens) {
		v := c.view(name)
		if len(v.Groups) < 2 || v.Group().Choice == match.Star && name != "*" || slices.Equal(v.Groups, done) {
			continue
		}
		if done = v.Groups; c.spend(10 * v.size) {
			c.compare(c.rulesIn(v.Groups), true)
		}
	}
}

func (c *comparison) compare(lines []*syntax.Line, merged bool) {
	if len(lines) < 2 {
		return
	}
	c.rules, c.sorted = slices.Grow(c.rules[:0], len(lines)), slices.Grow(c.sorted[:0], len(lines))
	for _, line := range lines {
		if value := c.Value(line); glob.CanMatch(value) && !line.Has(syntax.TooLong) {
			pattern := match.Google.Pattern(value)
			c.rules = append(c.rules, rule{Line: line, pattern: pattern, stem: strings.TrimRight(pattern, "*")})
			c.sorted = append(c.sorted, &c.rules[len(c.rules)-1])
		}
	}
	slices.SortFunc(c.sorted, compareRules)
	coverByPrefix(c.sorted)
	c.coverByWildcard()
	for i, r := range c.sorted {
		found := &c.redundancies[r.Number]
		if winner := r.winner(); winner != nil {
			found.winner = int32(winner.Number)
		}
		if merged {
			continue
		}
		if i > 0 && c.sorted[i-1].Kind == r.Kind && c.sorted[i-1].pattern == r.pattern {
			found.original = int32(c.sorted[i-1].Number)
		}
		if r.Kind == syntax.Disallow && r.wider != nil && len(r.wider.pattern) < len(r.pattern) {
			found.wider = int32(r.wider.Number)
		}
	}
}

func compareRules(a, b *rule) int {
	if order := strings.Compare(a.stem, b.stem); order != 0 {
		return order
	}
	return cmp.Or(len(a.pattern)-len(b.pattern), int(a.Kind)-int(b.Kind), a.Number-b.Number)
}

// coverByPrefix walks the sorted rules with a stack of those whose stem begins the current one.
func coverByPrefix(rest []*rule) {
	stack := make([]*rule, 0, 16)
	for len(rest) > 0 {
		first, alike := rest[0], 1
		for alike < len(rest) && rest[alike].stem == first.stem {
			alike++
		}
		for len(stack) > 0 && !strings.HasPrefix(first.stem, stack[len(stack)-1].stem) {
			stack = stack[:len(stack)-1]
		}
		if len(stack) > 0 {
			parent := stack[len(stack)-1]
			first.allow, first.disallow, first.wider = parent.allow, parent.disallow, parent.disallow
		}
		for _, r := range rest[:alike] {
			first.coveredBy(r)
		}
		for _, r := range rest[1:alike] {
			r.allow, r.disallow, r.wider = first.allow, first.disallow, first.wider
		}
		if !strings.HasSuffix(first.stem, "$") {
			stack = append(stack, first)
		}
		rest = rest[alike:]
	}
}

func (c *comparison) coverByWildcard() {
	var wild []*rule
	bytes := 0
	for _, r := range c.sorted {
		if bytes += len(r.pattern); strings.Contains(r.stem, "*") {
			wild = append(wild, r)
		}
	}
	if wild == nil || !c.spendEach(len(wild), len(c.rules)+bytes/16) {
		return
	}
	for _, r := range c.sorted {
		r.pairs = pairsOf(r.pattern)
	}
	for _, outer := range wild {
		// A rule that lacks some of the wildcard's text is not covered, which is quick to see.
		piece := strings.TrimSuffix(outer.stem[strings.LastIndexByte(outer.stem, '*')+1:], "$")
		for _, r := range c.sorted {
			if outer.pairs&^r.pairs != 0 || !strings.Contains(r.pattern, piece) || !glob.Covers(outer.pattern, r.pattern) {
				continue
			}
			r.coveredBy(outer)
			if outer.Kind == syntax.Disallow && r.wider == nil && !glob.Covers(r.pattern, outer.pattern) {
				r.wider = outer
			}
		}
	}
}

// pairsOf has a bit for each two neighbouring bytes of a pattern's text. Some pairs share one.
func pairsOf(pattern string) (set uint64) {
	for i := 1; i < len(pattern); i++ {
		if a, b := pattern[i-1], pattern[i]; a != '*' && b != '*' && b != '$' {
			set |= 1 << ((a*11 + b) % 64)
		}
	}
	return set
}

func (r *rule) coveredBy(outer *rule) {
	longest := &r.disallow
	if outer.Kind == syntax.Allow {
		longest = &r.allow
	}
	if *longest == nil || len(outer.pattern) > len((*longest).pattern) {
		*longest = outer
	}
}

// winner returns the rule of the other kind that decides every path that r matches, or nil.
func (r *rule) winner() *rule {
	if r.allow == nil || r.disallow == nil {
		return nil
	}
	winner := r.disallow
	if len(r.allow.pattern) >= len(r.disallow.pattern) {
		winner = r.allow
	}
	if winner.Kind == r.Kind || !glob.Covers(winner.pattern, r.pattern) {
		return nil
	}
	return winner
}
