package lint

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var emptyDisallowCheck = Check{
	ID: "empty-disallow", Severity: Warning, Title: "An empty Disallow allows everything",
	Explanation: "It is reported where a comment or the crawlers' names suggest that `Disallow: /` was meant.",
	run: func(p *pass) {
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
	},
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

var outsideGroupCheck = Check{
	ID: "outside-group", Severity: Error, Title: "A rule comes before any User-agent line",
	Explanation: "Every crawler skips it.",
	run: func(p *pass) {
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
	},
}

var blankInGroupCheck = Check{
	ID: "blank-line-in-group", Severity: Note, Title: "A blank line inside a group",
	Explanation: "Old parsers end the group there.",
	run: func(p *pass) {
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
	},
}

var starFirstCheck = Check{
	ID: "star-first", Severity: Note, Title: "The group for everyone comes before named groups",
	Explanation: "Some old parsers obey the first group that fits them.",
	run: func(p *pass) {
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
	},
}
