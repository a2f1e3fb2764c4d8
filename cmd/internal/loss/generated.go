package loss

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// generatedLines tells of each line whether it stands where and as the generator
// puts one. After the header, the generator writes paragraphs in this order: the
// policy's comment, records for the whole site, groups with * last, sitemaps.
func generatedLines(f *syntax.File) []bool {
	generated := make([]bool, len(f.Lines))
	if !boilerplate.IsGenerated([]byte(f.Source)) {
		return generated
	}
	generated[0] = true
	generated[min(1, len(f.Lines)-1)] = len(f.Lines) == 1 || strings.HasPrefix(f.Lines[1].Span.In(f.Source), "# Staging: ")
	pastStar := false
	for number, rest := 0, f.Lines; len(rest) > 0; number++ {
		end := slices.IndexFunc(rest, func(line syntax.Line) bool { return line.Kind == syntax.Blank })
		if end < 0 {
			end = len(rest)
		}
		p := paragraph{f, rest[:end], generated}
		rest = rest[min(end+1, len(rest)):]
		title := p.take(is(syntax.Comment), number > 0 && len(p.lines) > 0 && (number == 1 || p.lines[end-1].Kind != syntax.Comment))
		switch {
		case number == 0 || title == nil:
		case title[0].Span.In(f.Source) == "# "+boilerplate.Sitemaps:
			p.take(is(syntax.Sitemap), true)
		case pastStar:
			p.disown(title)
		case title[0].Span.In(f.Source) == "# "+boilerplate.WholeSite:
			p.take(isExtra, true)
		default:
			names := p.take(is(syntax.UserAgent), true)
			pastStar = slices.ContainsFunc(names, func(line syntax.Line) bool { return f.Value(&line) == "*" })
			p.take(isExtra, names != nil)
			// The generator blocks only crawlers of the catalogue.
			isUnknown := func(line syntax.Line) bool { return bots.Lookup(f.Value(&line)) == nil }
			if rules := p.takeRules(); isBlockedTitle(title[0].Span.In(f.Source)) && slices.ContainsFunc(names, isUnknown) {
				p.disown(rules)
			}
		}
	}
	return generated
}

func isBlockedTitle(comment string) bool {
	title := strings.TrimPrefix(comment, "# ")
	return title == boilerplate.ByName || strings.HasPrefix(title, boilerplate.Blocked) && boilerplate.IsTitle(title)
}

// paragraph is what is left to read of a run of lines without a blank one.
type paragraph struct {
	*syntax.File
	lines     []syntax.Line
	generated []bool
}

func is(kind syntax.Kind) func(syntax.Kind) bool {
	return func(k syntax.Kind) bool { return k == kind }
}

func isExtra(kind syntax.Kind) bool { return kind.IsSideRecord() && kind != syntax.Sitemap }

// take reads the leading lines of some kinds, and returns nil if there are none.
func (p *paragraph) take(wanted func(syntax.Kind) bool, inPlace bool) (taken []syntax.Line) {
	for len(p.lines) > 0 && wanted(p.lines[0].Kind) {
		line := p.lines[0]
		p.generated[line.Number-1] = p.generated[line.Number-1] || inPlace && p.isTidy(&line)
		taken, p.lines = append(taken, line), p.lines[1:]
	}
	return taken
}

func (p *paragraph) isTidy(line *syntax.Line) bool {
	text := line.Span.In(p.Source)
	switch {
	case line.Kind == syntax.Comment:
		return true
	case isExtra(line.Kind):
		return !strings.Contains(text, "#")
	}
	return text == line.Kind.Key()+": "+p.Value(line)
}

func (p *paragraph) disown(lines []syntax.Line) {
	for _, line := range lines {
		p.generated[line.Number-1] = false
	}
}

// takeRules reads up to the first line that is no rule. The generator sorts rules:
// the longest first, then Allow, then by text. Of two that are out of order,
// either may have been added.
func (p *paragraph) takeRules() []syntax.Line {
	rules := p.take(syntax.Kind.IsRule, true)
	for i := 1; i < len(rules); i++ {
		above, below := p.Value(&rules[i-1]), p.Value(&rules[i])
		if cmp.Or(len(below)-len(above), cmp.Compare(rules[i-1].Kind, rules[i].Kind), strings.Compare(above, below)) > 0 {
			p.disown(rules[i-1 : i+1])
		}
	}
	return rules
}
