package lint

import (
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func checkCancelledBlock(p *pass) {
	p.eachLoser(syntax.Disallow, func(line, winner *syntax.Line, who func() message.Message) {
		id := "lint.cancelled-block"
		if len(p.Value(winner)) == len(p.Value(line)) {
			id = "lint.cancelled-block.tie"
		}
		d := p.report(line, directive(line), id, line, who, winner, onLine(winner.Number))
		p.outrank(d, line, len(p.Value(winner))+1, "lint.fix.lengthen-disallow")
	})
}

func checkOverruledAllow(p *pass) {
	p.eachLoser(syntax.Allow, func(line, winner *syntax.Line, who func() message.Message) {
		if line.Group != winner.Group && glob.CoversSite(p.Value(line)) {
			return // "Disallow: /*" is how a site stays closed behind a CDN's "Allow: /"
		}
		d := p.report(line, directive(line), "lint.overruled-allow", line, who, winner, onLine(winner.Number))
		p.outrank(d, line, len(p.Value(winner)), "lint.fix.lengthen-allow")
	})
}

// eachLoser visits the rules of a kind that another always outranks, with the crawlers that obey both.
func (d *document) eachLoser(kind syntax.Kind, visit func(line, winner *syntax.Line, who func() message.Message)) {
	for _, line := range d.byKind[kind] {
		if number := d.redundancyOf(line).winner; number != 0 {
			winner := d.line(int(number))
			visit(line, winner, func() message.Message { return d.audienceOfBoth(line, winner) })
		}
	}
}

// audienceOfBoth names the crawlers that obey two lines.
func (d *document) audienceOfBoth(a, b *syntax.Line) message.Message {
	if a.Group == b.Group {
		return d.audience(a)
	}
	both := d.namesAmong(d.groups[a.Group].names, d.nameSet(d.groups[b.Group].names), true)
	if len(both) == 0 {
		return message.New("lint.crawlers.both-groups")
	}
	return d.crawlers(both)
}

// outrank suggests stars that bring a rule to a length and match nothing more.
func (d *document) outrank(found *draft, line *syntax.Line, length int, id string) {
	const mostStars = 16
	value := d.Value(line)
	at, stars := strings.LastIndexByte(value, '*'), length-len(value)
	if !strings.HasSuffix(value, "$") {
		at = len(value)
	}
	if at >= 0 && stars > 0 && stars <= mostStars {
		found.suggest(insert(line.Value.Start+at, strings.Repeat("*", stars)), id)
	}
}

func checkDuplicateRules(p *pass) {
	start, read := 0, 0 // the last line that may start a group, of those read so far
	for _, line := range p.rules {
		original := int(p.redundancyOf(line).original)
		if original == 0 {
			continue
		}
		for ; read < line.Number; read++ {
			if p.mayStartGroup(&p.Lines[read]) {
				start = read + 1
			}
		}
		// It is safe to remove if it already stands in a form that every parser reads.
		exact := false
		for number := original; number > start && !exact && p.spend(1); number = int(p.redundancies[number].original) {
			exact = p.Value(p.line(number)) == p.Value(line) && !p.line(number).Has(syntax.Misspelt|syntax.NoColon)
		}
		p.reportAs(Note, strconv.FormatBool(exact), line, directive(line), "lint.duplicate-rule", line, original).
			repair(exact, p.remove(line), "lint.fix.remove-repeats")
	}
}

// mayStartGroup also counts a User-agent line that is broken or commented out:
// once that is mended, the rules below it are no repeats.
func (d *document) mayStartGroup(line *syntax.Line) bool {
	if line.Kind == syntax.UserAgent || line.Kind == syntax.Invalid || line.Kind == syntax.Unknown {
		return true
	}
	return !d.isUsual(line) && containsAny(strings.ToLower(line.Span.In(d.Source)), syntax.UserAgent.Prefixes()...)
}

func checkShadowedRules(p *pass) {
	var shadowed []*syntax.Line
	for _, line := range p.byKind[syntax.Disallow] {
		r := p.redundancyOf(line)
		if r.wider == 0 || r.original != 0 || r.winner != 0 {
			continue
		}
		// A parser without wildcards needs a plain rule that only a wildcard covers.
		if wider := p.Value(p.line(int(r.wider))); !glob.CoversSite(wider) && (!strings.Contains(wider, "*") || strings.ContainsAny(p.Value(line), "*$")) {
			shadowed = append(shadowed, line)
		}
	}
	if shadowed == nil {
		return
	}
	// Some crawler may obey any other group as well, so every Allow counts.
	var allows []ruleBounds
	seen := map[string]bool{}
	for _, line := range p.byKind[syntax.Allow] {
		if value := p.Value(line); glob.CanMatch(value) && !seen[value] {
			seen[value], allows = true, append(allows, boundsOf(value))
		}
	}
	if !p.spendEach(len(allows)/4, len(shadowed)) {
		return
	}
	for _, line := range shadowed {
		wider := p.line(int(p.redundancyOf(line).wider))
		if needless(p.Value(line), p.Value(wider), allows) {
			p.report(line, directive(line), "lint.shadowed-rule", line, wider, onLine(wider.Number)).
				suggest(p.remove(line), "lint.fix.remove-covered")
		}
	}
}

// ruleBounds hold for a rule in both dialects.
type ruleBounds struct {
	head              string // every path that it matches starts so
	shortest, longest int    // its length, which is its precedence
}

func boundsOf(value string) ruleBounds {
	google, rfc := match.Google.Pattern(value), match.RFC.Pattern(value)
	r := ruleBounds{head: google, shortest: min(len(google), len(rfc)), longest: max(len(google), len(rfc))}
	if implied := match.Google.ImpliedAllow(google); implied != "" {
		r.head, r.shortest = implied, min(r.shortest, len(implied))
	}
	if end := strings.IndexFunc(r.head, func(c rune) bool { return c <= '%' || c == '*' || c == '?' || c >= 0x7F }); end >= 0 {
		r.head = r.head[:end]
	}
	return r
}

// needless reports whether the inner Disallow can go. The outer must cover it in
// both dialects, and must beat every Allow that the inner beats.
func needless(inner, outer string, allows []ruleBounds) bool {
	for _, dialect := range []match.Dialect{match.Google, match.RFC} {
		if !glob.Covers(dialect.Pattern(outer), dialect.Pattern(inner)) {
			return false
		}
	}
	in, out := boundsOf(inner), boundsOf(outer)
	for _, allow := range allows {
		if allow.longest >= out.shortest && allow.shortest < in.longest &&
			(strings.HasPrefix(allow.head, in.head) || strings.HasPrefix(in.head, allow.head)) {
			return false
		}
	}
	return true
}
