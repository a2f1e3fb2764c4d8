package lint

import (
	"slices"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// starRules are the rules for everyone, which each named group is compared with.
type starRules struct {
	lines    []*syntax.Line
	examples []string         // by position in lines, once they have been needed
	obeyedBy map[string]*view // the latest crawler that has a rule with this value
}

func checkDroppedRules(p *pass) {
	star := p.view("*")
	// On a closed site, naming a crawler is the way to let it in.
	if star.siteBlock != nil || len(p.groups) < 2 {
		return
	}
	lines := slices.DeleteFunc(slices.Clone(p.rulesIn(star.Groups)), func(line *syntax.Line) bool { return !glob.CanMatch(p.Value(line)) })
	shared, seen := starRules{lines, make([]string, len(lines)), map[string]*view{}}, map[*match.Reading]bool{}
	for i := 0; i < len(p.groups) && len(lines) > 0; i++ {
		line := p.nameToCheck(&p.groups[i])
		if line == nil || p.escapedEnds(line) != nil {
			continue
		}
		name, _ := match.RFC.Names(p.Value(line))
		if bot := botNamed(name); bot != nil {
			name = bot.Token
		}
		// However many groups come first, those of the search engines are judged.
		isSearch := slices.Contains(bots.SearchEngines, name)
		if !isSearch && !p.spend(2*len(lines)) {
			continue
		}
		v := p.view(name)
		if seen[v.Reading] {
			continue
		}
		seen[v.Reading] = true
		if p.steps -= 4 * v.size; isSearch {
			p.steps = max(p.steps, stepsPerCheck/2)
		}
		if v.Group().Choice == match.Named && v.siteBlock == nil {
			compareWithStar(p, v, line, shared)
		}
	}
}

// nameToCheck returns the User-agent line by which to judge a group, preferring
// a search engine's. It is nil for a group that cannot be at fault.
func (d *document) nameToCheck(g *group) *syntax.Line {
	if g.closed || g.star {
		return nil
	}
	var first *syntax.Line
	for _, line := range g.names {
		bot := botNamed(d.Value(line))
		if bot != nil && bot.Has(bots.Search) {
			return line
		}
		if first == nil && (bot == nil || !bot.IgnoresStar) {
			first = line
		}
	}
	// A group that does nothing but allow the whole site is meant to.
	for _, line := range d.Lines[g.names[0].Number:g.last.Number] {
		if value := d.Value(&line); line.Kind == syntax.Allow && !glob.CoversSite(value) || line.Kind == syntax.CrawlDelay && value != "" {
			return first
		}
	}
	if g.rules == nil || g.restricts {
		return first
	}
	return nil
}

func compareWithStar(p *pass, v *view, name *syntax.Line, shared starRules) {
	for _, line := range p.rulesIn(v.Groups) {
		shared.obeyedBy[p.Value(line)] = v
	}
	var first *syntax.Line
	var missing []*syntax.Line
	star, dropped, complete := p.view("*"), 0, true
	for i, line := range shared.lines {
		if shared.obeyedBy[p.Value(line)] == v {
			continue
		}
		if shared.examples[i] == "" {
			shared.examples[i] = example(p.Value(line))
		}
		path := shared.examples[i]
		if complete = p.spend(v.cost(path)); !complete {
			break
		}
		if !p.worthCopying(v, line, path) {
			continue
		}
		if missing = append(missing, line); line.Kind == syntax.Disallow {
			if dropped++; first == nil && p.spend(star.cost(path)) && !star.Allowed(path) {
				first = line
			}
		}
	}
	if first == nil {
		return
	}
	id := "lint.dropped-star-rules"
	if !complete {
		id = "lint.dropped-star-rules.uncounted"
	} else if dropped > 1 {
		id = "lint.dropped-star-rules.several"
	}
	d := p.report(name, directive(name), id, p.crawlers([]*syntax.Line{name}), example(p.Value(first)), onLine(first.Number), dropped-1)
	if g := &p.groups[name.Group]; complete && p.fusedParts(g) == nil {
		d.suggest(p.insertAfter(g.last, p.copies(missing)...), "lint.fix.copy-star-rules")
	}
}

// worthCopying reports whether the crawler may fetch the path of a * rule. For a
// Disallow, it is false if the crawler's own group allows that path on purpose.
func (d *document) worthCopying(v *view, rule *syntax.Line, path string) bool {
	verdict := v.Explain(path)
	if rule.Kind == syntax.Allow {
		return verdict.Allowed && !glob.CoversSite(d.Value(rule))
	}
	return verdict.Allowed && (verdict.Line == 0 || glob.CoversSite(d.Value(d.line(verdict.Line))))
}
