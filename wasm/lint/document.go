package lint

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/internal/word"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// document is a file, with the facts about it that several checks need.
type document struct {
	*match.File
	Options
	content syntax.Content
	lineEnd string
	groups  []group
	hasKind [syntax.Noindex + 1]bool
	unusual []*syntax.Line // see isUsual
	// foreign means that this is, or may be, another kind of file. No fix is safe in it.
	foreign bool
	// unfinished means that some check has run out of its allowance.
	unfinished bool

	// These are worked out when a check first asks.
	views        map[string]*view
	meantKeys    map[string]string
	diagnoses    []diagnosis  // by line number
	redundancies []redundancy // by line number
}

// group is a syntax.Group, split at its first rule.
type group struct {
	heading, body []syntax.Line
	names         int              // how many User-agent lines it has
	star          bool             // one of them is for *
	restricts     bool             // it has a Disallow that can match
	closed        bool             // it has a Disallow for the whole site
	audience      *message.Message // kept, as each of its rules may have a finding
	// splitsDelays means that a delay applies to only some of its names. Removing
	// a line of its heading could give the delay to others.
	splitsDelays bool
}

func newDocument(src []byte, options Options) *document {
	d := &document{File: match.Parse(src), Options: options, lineEnd: "\n", views: map[string]*view{}, meantKeys: map[string]string{}}
	d.content = d.Content()
	d.foreign = d.content != syntax.RobotsTxt || d.quotesRobots() || hasForeignExtension(d.Name)
	if len(d.Lines) > 0 && strings.HasPrefix(d.Source[d.Lines[0].Span.End:], "\r\n") {
		d.lineEnd = "\r\n"
	}
	for i := range d.Lines {
		line := &d.Lines[i]
		if d.hasKind[line.Kind] = true; !d.isUsual(line) {
			d.unusual = append(d.unusual, line)
		}
	}
	d.diagnoses, d.groups = make([]diagnosis, len(d.Lines)+1), make([]group, len(d.Groups))
	for i, g := range d.Groups {
		d.groups[i] = d.newGroup(g.Lines)
	}
	return d
}

// isUsual is a quick test for a line in which no check of spelling or syntax can find fault.
func (d *document) isUsual(line *syntax.Line) bool {
	if line.Kind <= syntax.Unknown {
		return line.Span.Start == line.Span.End
	}
	value := d.Value(line)
	return directive(line) == line.Span && !line.Has(syntax.Misspelt|syntax.NoColon) &&
		(!line.Kind.IsRule() || glob.CanMatch(value)) && !word.HasSpecial(strings.TrimSuffix(value, "$")) && !hasSigns(value)
}

// hasSigns reports whether a value may hold a list, an escape or another language's pattern.
func hasSigns(value string) bool {
	var previous byte
	for _, c := range []byte(value) {
		if isSign[c] || previous == '$' || c == '*' && (previous == '.' || previous == '*') {
			return true
		}
		previous = c
	}
	return false
}

var isSign = [256]bool{'\\': true, '`': true, '<': true, '[': true, '{': true, '(': true, ':': true, ',': true, ';': true, '|': true, '+': true}

func (d *document) newGroup(lines []syntax.Line) (g group) {
	firstRule, interrupted, delays := len(lines), false, false
	for i := range lines {
		line, value := &lines[i], d.Value(&lines[i])
		switch {
		case line.Kind == syntax.UserAgent:
			g.names++
			g.star, g.splitsDelays = g.star || namesStar(value), interrupted
		case line.Kind.IsRule():
			if firstRule = min(firstRule, i); line.Kind == syntax.Disallow {
				g.restricts, g.closed = g.restricts || glob.CanMatch(value), g.closed || glob.CoversSite(value)
			}
		case line.Kind.IsRecord():
			interrupted, delays = true, delays || line.Kind.IsDelay()
		}
	}
	g.heading, g.body, g.splitsDelays = lines[:firstRule], lines[firstRule:], g.splitsDelays && delays
	return g
}

func (d *document) line(number int) *syntax.Line { return &d.Lines[number-1] }

// each visits the lines of a kind.
func (d *document) each(kind syntax.Kind, visit func(line *syntax.Line, value string)) {
	for i := 0; d.hasKind[kind] && i < len(d.Lines); i++ {
		if line := &d.Lines[i]; line.Kind == kind {
			visit(line, d.Value(line))
		}
	}
}

// eachRule visits the Allow and Disallow lines that lie in a group.
func (d *document) eachRule(visit func(line *syntax.Line, value string)) {
	for i := range d.Lines {
		if line := &d.Lines[i]; isObeyed(line) {
			visit(line, d.Value(line))
		}
	}
}

// isObeyed reports whether a line is a rule in a group.
func isObeyed(line *syntax.Line) bool { return line.Kind.IsRule() && line.Group >= 0 }

// has reports whether some of the lines is of a kind and has a value that passes a test.
func (d *document) has(lines []syntax.Line, kind syntax.Kind, test func(value string) bool) bool {
	for i := range lines {
		if lines[i].Kind == kind && test(d.Value(&lines[i])) {
			return true
		}
	}
	return false
}

// code is the span of a line without its comment and outer white space.
func (d *document) code(line *syntax.Line) Span {
	const space = " \t\v\f"
	text, _, _ := strings.Cut(line.Span.In(d.Source), "#")
	text = strings.TrimRight(text, space)
	return part(line.Span, len(text)-len(strings.TrimLeft(text, space)), len(text))
}

func namesStar(userAgentValue string) bool {
	name, _ := match.Google.Names(userAgentValue)
	return name == "*"
}

// botNamed returns the catalogue entry that a User-agent value addresses, or nil.
func botNamed(userAgentValue string) *bots.Bot {
	whole, short := match.RFC.Names(userAgentValue)
	if bot := bots.Lookup(whole); bot != nil || short == whole {
		return bot
	}
	return bots.Lookup(short)
}

// shortName is the same for User-agent values that address the same crawler.
func shortName(userAgentValue string) string {
	_, short := match.RFC.Names(userAgentValue)
	return strings.ToLower(short)
}

// nameOn returns the shortName of a User-agent line, and "" for any other.
func (d *document) nameOn(line *syntax.Line) string {
	if line.Kind != syntax.UserAgent {
		return ""
	}
	return shortName(d.Value(line))
}
