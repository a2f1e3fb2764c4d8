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
			if parts := p.fusedParts(&p.groups[i]); parts != nil {
				checkFusion(p, &p.groups[i], parts)
			}
		}
	},
}

// fusedPart is some names of a group, which their author meant for a group of their own.
type fusedPart struct {
	names []*syntax.Line
	last  *syntax.Line // where it was meant to end
}

// fusedParts splits a group's names at each record, such as a delay, that stands
// among them. It returns nil if there is none. The rules were written for the final part.
func (d *document) fusedParts(g *group) (parts []fusedPart) {
	start := 0
	for i := 1; i < len(g.names); i++ {
		for number := g.names[i].Number - 1; number > g.names[i-1].Number; number-- {
			if line := d.line(number); line.Kind > syntax.UserAgent || d.diagnose(line).meant > syntax.UserAgent {
				parts, start = append(parts, fusedPart{g.names[start:i], line}), i
				break
			}
		}
	}
	if parts == nil {
		return nil
	}
	return append(parts, fusedPart{g.names[start:], g.last})
}

func checkFusion(p *pass, g *group, parts []fusedPart) {
	final := parts[len(parts)-1].names
	meant, owners := p.nameSet(final), p.crawlers(final)
	severity, id := Error, "lint.fused-groups"
	switch {
	case !g.restricts:
		severity, id = Note, "lint.fused-groups.harmless"
	case g.closed:
		id = "lint.fused-groups.closed"
	case meant["*"]:
		severity, id = Warning, "lint.fused-groups.star"
	}
	for i, part := range parts[:len(parts)-1] {
		if !p.has(part.names, func(value string) bool { return value != "" && !meant[shortName(value)] }) {
			continue
		}
		affected := func() message.Message {
			if p.has(part.names, namesStar) && p.view("Googlebot").Group().Choice == match.Star {
				return message.New("lint.crawlers.with-googlebot", p.crawlers(part.names))
			}
			return p.crawlers(part.names)
		}
		d := p.reportAs(severity, "", part.names[0], directive(part.names[0]), id, onLine(parts[i+1].names[0].Number), affected, owners)
		switch {
		case severity != Warning:
			d.suggest(p.insertAfter(part.last, "Disallow:"), "lint.fix.end-group")
		case p.spend(g.last.Span.End - g.rules[0].Span.Start):
			d.suggest(p.insertAfter(part.last, p.copies(g.rules)...), "lint.fix.end-group-with-copy")
		}
	}
}
