package lint

import (
	"cmp"
	"slices"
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
	byKind  [syntax.Noindex + 1][]*syntax.Line // the records
	rules   []*syntax.Line                     // the Allow and Disallow lines that lie in a group
	unusual []*syntax.Line                     // see isUsual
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

// group has what checks ask about a syntax.Group.
type group struct {
	names, rules []*syntax.Line
	last         *syntax.Line     // its last name, rule, delay or signal
	siteRule     *syntax.Line     // the strongest of its rules for the whole site, or nil
	star         bool             // one of its names is *
	restricts    bool             // it has a Disallow that can match
	closed       bool             // it has a Disallow for the whole site
	audience     *message.Message // kept, as each of its rules may have a finding
	delayed      bool             // it has a delay
	interrupted  bool             // another record stands among its names
}

func newDocument(file *match.File, options Options) *document {
	d := &document{File: file, Options: options, lineEnd: "\n", views: map[string]*view{}, meantKeys: map[string]string{}}
	d.content = d.Content()
	d.foreign = d.content != syntax.RobotsTxt || d.quotesRobots() || hasForeignExtension(d.Name)
	if len(d.Lines) > 0 && strings.HasPrefix(d.Source[d.Lines[0].Span.End:], "\r\n") {
		d.lineEnd = "\r\n"
	}
	d.diagnoses, d.groups = make([]diagnosis, len(d.Lines)+1), make([]group, len(d.Groups))
	d.rules, d.byKind[syntax.Disallow] = make([]*syntax.Line, 0, len(d.Lines)), make([]*syntax.Line, 0, len(d.Lines))
	var previous syntax.Kind // of the last record
	for i := range d.Lines {
		line := &d.Lines[i]
		if !d.isUsual(line) {
			d.unusual = append(d.unusual, line)
		}
		if !line.Kind.IsRecord() {
			continue
		}
		if d.byKind[line.Kind] = append(d.byKind[line.Kind], line); line.Group >= 0 {
			d.addToGroup(line, previous)
		}
		previous = line.Kind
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

// isGarbled reports whether a line is several in one, or has an invisible character. That
// has a finding of its own, and its value is judged only once it is mended.
func (d *document) isGarbled(line *syntax.Line) bool {
	value := d.Value(line)
	return !d.isUsual(line) && (laterKeys(value) != nil || laterValues(line.Kind, value) != nil || d.escapedEnds(line) != nil || d.invisibles(line) != nil)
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

// addToGroup takes each record in turn. A group's lists are slices of the document's, which spares allocating them.
func (d *document) addToGroup(line *syntax.Line, previous syntax.Kind) {
	g, value := &d.groups[line.Group], d.Value(line)
	switch {
	case line.Kind == syntax.UserAgent:
		g.star, g.interrupted = g.star || namesStar(value), g.interrupted || g.names != nil && previous != syntax.UserAgent
		g.names = tail(d.byKind[syntax.UserAgent], len(g.names)+1)
	case line.Kind.IsRule():
		d.rules = append(d.rules, line)
		g.rules, g.restricts = tail(d.rules, len(g.rules)+1), g.restricts || line.Kind == syntax.Disallow && glob.CanMatch(value)
		if glob.CoversSite(value) {
			g.siteRule, g.closed = stronger(g.siteRule, line), g.closed || line.Kind == syntax.Disallow
		}
	case !line.Kind.InGroup():
		return
	}
	g.last, g.delayed = line, g.delayed || line.Kind.IsDelay()
}

func tail(lines []*syntax.Line, count int) []*syntax.Line { return lines[len(lines)-count:] }

// stronger returns which of two rules for the whole site decides: the longer, or else the Allow. Either may be nil.
func stronger(a, b *syntax.Line) *syntax.Line {
	if a == nil || b != nil && cmp.Or(b.Value.End-b.Value.Start-(a.Value.End-a.Value.Start), int(a.Kind)-int(b.Kind)) > 0 {
		return b
	}
	return a
}

func (d *document) line(number int) *syntax.Line { return &d.Lines[number-1] }

// rulesIn returns the rules of some groups, which the caller must not change.
func (d *document) rulesIn(groups []int) (rules []*syntax.Line) {
	if len(groups) == 1 {
		return d.groups[groups[0]].rules
	}
	for _, index := range groups {
		rules = append(rules, d.groups[index].rules...)
	}
	return rules
}

// isObeyed reports whether a line is a rule in a group.
func isObeyed(line *syntax.Line) bool { return line.Kind.IsRule() && line.Group >= 0 }

// has reports whether the value of one of the lines passes a test.
func (d *document) has(lines []*syntax.Line, test func(value string) bool) bool {
	return slices.ContainsFunc(lines, func(line *syntax.Line) bool { return test(d.Value(line)) })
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

// nameSet has the shortName of each User-agent line.
func (d *document) nameSet(names []*syntax.Line) map[string]bool {
	set := map[string]bool{}
	for _, line := range names {
		set[shortName(d.Value(line))] = true
	}
	return set
}

// namesAmong returns the User-agent lines that are in a nameSet, or those that are not.
func (d *document) namesAmong(names []*syntax.Line, set map[string]bool, in bool) []*syntax.Line {
	return slices.DeleteFunc(slices.Clone(names), func(line *syntax.Line) bool { return set[shortName(d.Value(line))] != in })
}
