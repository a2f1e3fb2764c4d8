package importer

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// addRules gives the policy its shared rules and its groups theirs.
func (d *draft) addRules() {
	shared := d.star.Rules
	shared.Lines = slices.DeleteFunc(slices.Clone(shared.Lines), func(line string) bool { return !resolve.InGroup(line) })
	if !d.closed {
		shared = d.bestShared(shared)
	}
	d.addShared(shared, d.src.commentedPatterns())

	var groups []model.Group
	for i, b := range d.bodyOf {
		if len(d.Groups[i].Agents) == 0 {
			continue
		}
		own, inherits := b.Rules, false
		if !d.closed {
			own, inherits = ownRules(shared, b.Rules)
		}
		g := newGroup(d.Groups[i].Agents, b.comment, own)
		if !inherits && shared.Entries() > 0 {
			g.Inherit = new(false)
		}
		if !inherits && len(g.Disallow)+len(g.Allow) == 0 && (g.Inherit != nil || own.Entries() == 0) {
			g.Allow = []string{"/"} // says what the group is for
		}
		groups = append(groups, g)
	}
	if rest := d.star.Minus(shared); rest.Entries() > 0 || d.starComment != "" {
		groups = append(groups, newGroup([]string{"*"}, d.starComment, rest))
	}
	d.Groups = groups
}

func newGroup(agents []string, comment string, r resolve.Rules) model.Group {
	return model.Group{Agents: agents, Comment: comment, Disallow: r.Disallow, Allow: r.Allow, CrawlDelay: r.Delay, Extra: r.Lines}
}

// bestShared returns all the rules of the * group, or else the part of them that
// similar groups have too, whichever makes the shorter policy.
func (d *draft) bestShared(all resolve.Rules) resolve.Rules {
	common := all
	for _, b := range d.bodyOf {
		if b.Entries()*2 < all.Entries() {
			continue
		}
		if lacks := all.Minus(b.Rules); (len(lacks.Disallow)+len(lacks.Allow))*2 < all.Entries() {
			common = common.Minus(lacks)
			if common.Delay = nil; all.Seconds() == b.Seconds() {
				common.Delay = all.Delay
			}
		}
	}
	if common.Entries() < all.Entries() && len(common.Disallow)+len(common.Allow) > 0 && d.cost(common) < d.cost(all) {
		return common
	}
	return all
}

// cost is how many entries the policy has if these are its shared rules.
func (d *draft) cost(shared resolve.Rules) int {
	const groupOverhead = 2
	rest, inherits := ownRules(shared, d.star.Rules)
	if !inherits || rest.Entries() != d.star.Minus(shared).Entries() {
		return 1 << 30
	}
	cost := shared.Entries() + rest.Entries()
	if rest.Entries() > 0 {
		cost += groupOverhead
	}
	for _, b := range d.bodyOf {
		own, _ := ownRules(shared, b.Rules)
		cost += own.Entries()
	}
	return cost
}

// ownRules returns what a group must state to end up with the wanted rules: by
// inheriting the shared rules if that comes out exactly right, or else in full.
func ownRules(shared, wanted resolve.Rules) (own resolve.Rules, inherits bool) {
	const mostPairs = 1 << 15 // keeps all the groups that fit in a file within MaxCopySteps
	if shared.Entries() == 0 || wanted.Entries()*2 < shared.Entries() {
		return wanted, false
	}
	own = wanted.Minus(shared)
	if own.Entries() == 0 && wanted.Entries() == shared.Entries() {
		return own, true
	}
	if own.Entries() >= wanted.Entries() || resolve.StarredPairs(shared, own) > mostPairs {
		return wanted, false
	}
	gives := func(own resolve.Rules) bool {
		got, _ := resolve.Inherit(shared, own)
		got.Disallow = lists.Distinct(got.Disallow)
		return fingerprintOf(got) == fingerprintOf(wanted)
	}
	unpadded := own
	if unpadded.Disallow = withoutPadding(own.Disallow); unpadded.Entries() < own.Entries() && gives(unpadded) {
		return unpadded, true
	}
	if gives(own) {
		return own, true
	}
	return wanted, false
}

// withoutPadding leaves out the patterns that only repeat another with more
// stars, as the generator adds them.
func withoutPadding(patterns []string) []string {
	set := lists.Set(patterns)
	return slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool {
		head, rest, starred := strings.Cut(pattern, "*")
		tail := strings.TrimLeft(rest, "*")
		return starred && (tail == "" && set[head] || tail != rest && set[head+"*"+tail])
	})
}

// addShared writes the top-level keys, with a preset where one says the same
// and would not part a rule from its comment.
func (d *draft) addShared(shared resolve.Rules, commented map[string]bool) {
	d.Disallow, d.Allow, d.CrawlDelay = shared.Disallow, shared.Allow, shared.Seconds()
	if d.closed {
		d.Disallow = d.lifted.Disallow
	}
	for _, preset := range model.Presets() {
		if d.closed || len(preset.Disallow) == 0 || !slices.Contains(d.Disallow, preset.Disallow[0]) ||
			slices.ContainsFunc(slices.Concat(preset.Disallow, preset.Allow), func(p string) bool { return commented[p] }) {
			continue
		}
		rest := lists.Without(d.Disallow, preset.Disallow)
		if len(d.Disallow)-len(rest) != len(preset.Disallow) ||
			len(lists.Without(preset.Allow, d.Allow)) > 0 || slices.ContainsFunc(preset.Allow, func(a string) bool { return resolve.CoveredBy(rest, a) }) {
			continue
		}
		d.Presets, d.Disallow, d.Allow = append(d.Presets, preset.Name), rest, lists.Without(d.Allow, preset.Allow)
	}
	for _, line := range shared.Lines {
		value, isSignal := strings.CutPrefix(line, syntax.ContentSignal.Key()+":")
		if signals, plain := parseSignals(value); isSignal && plain && d.Signals == (model.Signals{}) {
			d.Signals = signals
		} else {
			d.Extra = append(d.Extra, line)
		}
	}
}
