package lint

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func checkEmptyDisallow(p *pass) {
	var restricted map[string]bool // the names that some group gives a Disallow
	for i := range p.groups {
		g := &p.groups[i]
		if !p.blockWasMeant(g) {
			continue
		}
		if restricted == nil {
			restricted = p.nameSet(slices.DeleteFunc(slices.Clone(p.byKind[syntax.UserAgent]), func(name *syntax.Line) bool {
				return !p.groups[name.Group].restricts
			}))
		}
		free := p.namesAmong(g.names, restricted, false)
		if len(free) == 0 {
			continue
		}
		line, id := g.last, "lint.empty-disallow"
		edit := replace(directive(line), "Disallow: /")
		if g.rules == nil {
			id, edit = "lint.empty-disallow.no-rule", p.insertAfter(line, "Disallow: /")
		}
		p.report(line, directive(line), id, p.crawlers(free)).suggest(edit, "lint.fix.block-site")
	}
}

// blockWasMeant reports whether a group looks like a block, but has at most an empty Disallow.
func (d *document) blockWasMeant(g *group) bool {
	if len(g.rules) > 1 || g.rules != nil && (g.rules[0].Kind != syntax.Disallow || d.Value(g.rules[0]) != "") || d.view("*").siteBlock != nil {
		return false
	}
	for _, line := range d.Groups[g.last.Group].Lines {
		// A misspelt rule has a finding of its own.
		if !line.Kind.IsRule() && (line.Kind.InGroup() || d.diagnose(&line).meant.IsRule()) {
			return false
		}
	}
	if first := g.names[0].Number; first > 1 && d.line(first-1).Kind == syntax.Comment {
		comment := strings.ToLower(strings.TrimLeft(d.line(first-1).Span.In(d.Source), "# \t"))
		verb, rest, _ := strings.Cut(comment, " ")
		switch verb {
		case "block", "ban", "deny", "disallow":
			return !containsAny(rest, "nothing", "none", "no ")
		case "allow":
			return false
		}
	}
	return !d.has(g.names, func(name string) bool { return !usuallyBlocked(name) })
}

func usuallyBlocked(name string) bool {
	if bot := botNamed(name); bot != nil {
		return bot.Has(bots.AITraining)
	}
	return containsAny(strings.ToLower(name), "bad", "evil", "spam", "scraper")
}

func checkOutsideGroup(p *pass) {
	above := p.Lines
	if len(p.groups) > 0 {
		above = above[:p.groups[0].names[0].Number-1]
	}
	severity := Warning
	if slices.ContainsFunc(above, func(line syntax.Line) bool { return line.Kind == syntax.Disallow && glob.CanMatch(p.Value(&line)) }) {
		severity = Error
	}
	hidden := false // whether a line that crawlers skip may name the crawler that was meant
	for i := range above {
		line := &above[i]
		if p.diagnose(line).meant == syntax.UserAgent {
			return // what follows has a heading, and another check says why it is not read
		}
		hidden = hidden || p.diagnose(line).fault == garbledStart
		if !line.Kind.IsRule() && line.Kind != syntax.CrawlDelay {
			continue
		}
		d := p.reportAs(severity, "", line, directive(line), "lint.outside-group", line)
		// A heading over no rule would fuse with the next group.
		if d.Fix == nil && severity == Error && !hidden {
			d.suggest(p.insertBefore(line, "User-agent: *"), "lint.fix.add-star")
		}
	}
}

func checkBlankInGroup(p *pass) {
	for _, g := range p.groups {
		// Where groups fuse, the blank line is right and a rule is missing.
		first := g.names[0]
		if parts := p.fusedParts(&g); parts != nil {
			first = parts[len(parts)-1].names[0]
		}
		for number := first.Number; g.rules != nil && number < g.rules[len(g.rules)-1].Number; number++ {
			if line := p.line(number); line.Kind == syntax.Blank {
				p.report(line, line.Span, "lint.blank-line-in-group").suggest(p.remove(line), "lint.fix.remove-blank")
			}
		}
	}
}

func checkStarFirst(p *pass) {
	star := p.view("*")
	if star.Groups == nil {
		return
	}
	for _, g := range p.groups[star.Groups[0]+1:] {
		if !g.star {
			line := p.line(star.Group().Line)
			p.report(line, directive(line), "lint.star-first", onLine(g.names[0].Number))
			return
		}
	}
}

func checkFusedGroups(p *pass) {
	for i := range p.groups {
		if parts := p.fusedParts(&p.groups[i]); parts != nil {
			checkFusion(p, &p.groups[i], parts)
		}
	}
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
