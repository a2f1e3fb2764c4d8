package lint

import (
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var fusedGroupsCheck = Check{
	ID: "fused-groups", Severity: Error, Title: "Two groups are read as one",
	Explanation: "Only an `Allow` or `Disallow` ends a list of `User-agent` lines, so a group with neither gets the next " +
		"group's rules.",
	run: func(p *pass) {
		for i := range p.groups {
			if final := p.finalPart(&p.groups[i]); final > 0 {
				checkFusion(p, i, p.groups[i].heading[final:])
			}
		}
	},
}

// eachIntendedEnd visits the places in a heading where its author ended a group,
// but crawlers do not. It gives the last line of one part, and the index of the next.
func (d *document) eachIntendedEnd(g *group, visit func(last *syntax.Line, next int)) {
	var last *syntax.Line
	for i := range g.heading {
		switch line := &g.heading[i]; {
		case line.Kind == syntax.UserAgent && last != nil:
			visit(last, i)
			last = nil
		case line.Kind > syntax.UserAgent, d.diagnose(line).meant > syntax.UserAgent:
			last = line
		}
	}
}

// finalPart returns where the last part of a heading starts, which is 0 unless groups are fused.
func (d *document) finalPart(g *group) (final int) {
	d.eachIntendedEnd(g, func(_ *syntax.Line, next int) { final = next })
	return final
}

// checkFusion reports each part of a heading but the final one, which the rules were written for.
func checkFusion(p *pass, index int, final []syntax.Line) {
	g := &p.groups[index]
	meant := map[string]bool{}
	for i := range final {
		meant[p.nameOn(&final[i])] = true
	}
	severity, id, owners := Error, "lint.fused-groups", p.crawlers(final)
	switch {
	case !g.restricts:
		severity, id = Note, "lint.fused-groups.harmless"
	case g.closed:
		id = "lint.fused-groups.closed"
	case meant["*"]:
		severity, id = Warning, "lint.fused-groups.star"
	}
	start := 0
	p.eachIntendedEnd(g, func(last *syntax.Line, next int) {
		heading := g.heading[start:next]
		start = next
		if !p.has(heading, syntax.UserAgent, func(value string) bool { return !meant[shortName(value)] }) {
			return
		}
		affected := func() message.Message {
			if p.has(heading, syntax.UserAgent, namesStar) && p.view("Googlebot").Group().Choice == match.Star {
				return message.New("lint.crawlers.with-googlebot", p.crawlers(heading))
			}
			return p.crawlers(heading)
		}
		d := p.reportAs(severity, "", &heading[0], directive(&heading[0]), id, onLine(g.heading[next].Number), affected, owners)
		switch {
		case severity != Warning:
			d.suggest(p.insertAfter(last, "Disallow:"), "lint.fix.end-group")
		case p.spend(g.body[len(g.body)-1].Span.End - g.body[0].Span.Start):
			d.suggest(p.insertAfter(last, p.copyRules(index)...), "lint.fix.end-group-with-copy")
		}
	})
}
