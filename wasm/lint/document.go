package lint

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// document is a file, with the facts about it that several checks need.
type document struct {
	*match.File
	name     string
	content  syntax.Content
	lineEnd  string
	unfolded bool // see Options
	groups   []group
	headings []syntax.Heading
	// foreign means that this is, or may be, another kind of file. No fix is safe in it.
	foreign bool
	// unfinished means that some check has run out of its allowance.
	unfinished bool
	// unusual lists the lines that are neither empty nor a well-spelt key with a
	// plain value. Checks of spelling and characters need read only these.
	unusual []*syntax.Line

	// These are worked out when a check first asks.
	views        map[string]*view
	meantKeys    map[string]string
	redundancies []redundancy
}

// group is a syntax.Group, split at its first rule.
type group struct {
	heading, body []syntax.Line
	names         int              // how many User-agent lines it has
	audience      *message.Message // kept, as each of its rules may have a finding
	// splitsDelays means that a delay applies to only some of its names. Removing
	// a line of its heading could give the delay to others.
	splitsDelays bool
}

func newDocument(src []byte, name string) *document {
	d := &document{File: match.Parse(src), name: name, lineEnd: "\n", views: map[string]*view{}, meantKeys: map[string]string{}}
	d.content = d.Content()
	d.foreign = d.content != syntax.RobotsTxt || quotesRobots(d.File.File) || hasForeignExtension(name)
	if end := strings.IndexAny(d.Source, "\r\n"); end >= 0 && strings.HasPrefix(d.Source[end:], "\r\n") {
		d.lineEnd = "\r\n"
	}
	d.groups = make([]group, len(d.Groups))
	for i, g := range d.Groups {
		first, names := 0, 0
		for ; first < len(g.Lines) && !g.Lines[first].Kind.IsRule(); first++ {
			if g.Lines[first].Kind == syntax.UserAgent {
				names++
			}
		}
		d.groups[i] = group{heading: g.Lines[:first], body: g.Lines[first:], names: names}
	}
	d.headings = d.Headings()
	for i, heading := range d.headings {
		if index := heading.Names[0].Group; i > 0 && d.headings[i-1].Names[0].Group == index && len(heading.Delays)+len(d.headings[i-1].Delays) > 0 {
			d.groups[index].splitsDelays = true
		}
	}
	for i := range d.Lines {
		if line := &d.Lines[i]; !line.Has(syntax.Plain) {
			d.unusual = append(d.unusual, line)
		}
	}
	return d
}

func (d *document) line(number int) *syntax.Line { return &d.Lines[number-1] }

// each visits the lines of a kind.
func (d *document) each(kind syntax.Kind, visit func(line *syntax.Line, value string)) {
	for i := range d.Lines {
		if line := &d.Lines[i]; line.Kind == kind {
			visit(line, d.Value(line))
		}
	}
}

// eachRule visits the Allow and Disallow lines that lie in a group.
func (d *document) eachRule(visit func(line *syntax.Line, value string)) {
	for i := range d.Lines {
		if line := &d.Lines[i]; line.Kind.IsRule() && line.Group >= 0 {
			visit(line, d.Value(line))
		}
	}
}

// has reports whether some of the lines is of a kind and has a value that passes a test.
func (d *document) has(lines []syntax.Line, kind syntax.Kind, test func(value string) bool) bool {
	for i := range lines {
		if lines[i].Kind == kind && test(d.Value(&lines[i])) {
			return true
		}
	}
	return false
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

// code is the span of a line without its comment and outer white space.
func (d *document) code(line *syntax.Line) Span {
	const space = " \t\v\f"
	text, _, _ := strings.Cut(line.Span.In(d.Source), "#")
	text = strings.TrimRight(text, space)
	end := line.Span.Start + len(text)
	return Span{Start: end - len(strings.TrimLeft(text, space)), End: end}
}

// nameOn returns the shortName of a User-agent line, and "" for any other.
func (d *document) nameOn(line *syntax.Line) string {
	if line.Kind != syntax.UserAgent {
		return ""
	}
	return shortName(d.Value(line))
}

// shortName is the same for User-agent values that address the same crawler.
func shortName(userAgentValue string) string {
	_, short := match.RFC.Names(userAgentValue)
	return strings.ToLower(short)
}
