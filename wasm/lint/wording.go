package lint

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// onLine cites a line by its number. It becomes a nested message, which a
// caller can replace with the place in a policy that wrote the line.
type onLine int

// wording builds a message. Beside what message.New takes, an argument may be an
// onLine, a line to quote, or a function for one that is costly to work out.
func (d *document) wording(id string, args ...any) message.Message {
	m := message.Message{ID: id, Args: make([]message.Message, len(args))}
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			m.Args[i].Value = shown(arg)
		case int:
			m.Args[i].Value = strconv.Itoa(arg)
		case *syntax.Line:
			m.Args[i].Value = shown(directive(arg).In(d.Source))
		case onLine:
			m.Args[i] = message.New("lint.on-line", int(arg))
		case func() message.Message:
			m.Args[i] = arg()
		default:
			m.Args[i] = arg.(message.Message)
		}
	}
	return m
}

// shown shortens the file's own text for a message, and spells out invisible characters.
func shown(text string) string {
	if end := 60; len(text) > end {
		for end > 0 && !utf8.RuneStart(text[end]) {
			end--
		}
		text = text[:end] + "…"
	}
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}

// withBackslashes shows text whose backslashes are the point, without doubling them.
func withBackslashes(text string) message.Message {
	return message.Message{Value: strings.ReplaceAll(shown(text), `\\`, `\`)}
}

const mostListed = 4

func list(names []string) message.Message { return message.List(names, mostListed) }

func quotedList(texts []string) message.Message {
	quoted := make([]message.Message, len(texts))
	for i, text := range texts {
		quoted[i] = message.New("lint.quoted", shown(text))
	}
	return message.List(quoted, mostListed)
}

// crawlers names those whom some User-agent lines address.
func (d *document) crawlers(lines []*syntax.Line) message.Message {
	if d.has(lines, namesStar) {
		if len(d.byKind[syntax.UserAgent]) == 1 {
			return message.New("lint.crawlers.all")
		}
		return message.New("lint.crawlers.unnamed")
	}
	names := make([]message.Message, len(lines))
	for i, line := range lines[:min(len(lines), mostListed)] { // the rest are only counted
		if names[i].Value = shown(d.Value(line)); names[i].Value == "" || strings.Contains(names[i].Value, " ") {
			names[i] = message.New("lint.quoted", names[i])
		}
	}
	return message.List(names, mostListed)
}

// audience names the crawlers that obey a line in a group.
func (d *document) audience(line *syntax.Line) message.Message {
	g := &d.groups[line.Group]
	if g.audience == nil {
		g.audience = new(d.crawlers(g.names))
	}
	return *g.audience
}
