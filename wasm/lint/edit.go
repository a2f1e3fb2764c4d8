package lint

import (
	"strings"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// part takes offsets from the start of a span.
func part(span Span, from, to int) Span { return Span{Start: span.Start + from, End: span.Start + to} }

func replace(span Span, text string) Edit { return Edit{span, text} }

func insert(at int, text string) Edit { return Edit{Span{Start: at, End: at}, text} }

// insertAfter adds lines below a line.
func (d *document) insertAfter(line *syntax.Line, lines ...string) Edit {
	return insert(line.Span.End, d.lineEnd+strings.Join(lines, d.lineEnd))
}

// insertBefore adds lines above a line.
func (d *document) insertBefore(line *syntax.Line, lines ...string) Edit {
	return insert(line.Span.Start, strings.Join(lines, d.lineEnd)+d.lineEnd)
}

// remove deletes a line, but keeps any comment on it.
func (d *document) remove(line *syntax.Line) Edit {
	if comment := strings.IndexByte(line.Span.In(d.Source), '#'); comment >= 0 {
		return replace(Span{Start: line.Key.Start, End: line.Span.Start + comment}, "")
	}
	end := len(d.Source)
	if line.Number < len(d.Lines) {
		end = d.line(line.Number + 1).Span.Start
	}
	return replace(Span{Start: line.Span.Start, End: end}, "")
}

// commentOut suggests taking a line out of force.
func (d *draft) commentOut(line *syntax.Line, id string) {
	if !line.Kind.IsRecord() || !d.document.holdsDelayInPlace(line) {
		d.suggest(insert(d.document.code(line).Start, "# "), id)
	}
}

// holdsDelayInPlace reports whether removing a record could give a delay to other names of its group.
func (d *document) holdsDelayInPlace(line *syntax.Line) bool {
	if line.Group < 0 {
		return false
	}
	g := &d.groups[line.Group]
	return g.delayed && g.interrupted && (g.rules == nil || line.Number < g.rules[0].Number)
}

// lift takes a Disallow out of force. A group's first rule is emptied rather
// than deleted, since a group left without rules would fuse with the next.
func (d *document) lift(line *syntax.Line) Edit {
	if line == d.groups[line.Group].rules[0] {
		return replace(directive(line), "Disallow:")
	}
	return d.remove(line)
}

// directive is the span of a record's key and value.
func directive(line *syntax.Line) Span {
	return Span{Start: line.Key.Start, End: line.Value.End}
}

// copies gives the text of rules for another group. Edits hold only valid UTF-8.
func (d *document) copies(rules []*syntax.Line) []string {
	lines := make([]string, len(rules))
	for i, rule := range rules {
		text, value := directive(rule).In(d.Source), d.Value(rule)
		if !utf8.ValidString(value) {
			text = rule.Kind.Key() + ": " + match.Escape(value)
		} else if strings.TrimSuffix(text, value) != rule.Kind.Key()+": " {
			text = rule.Kind.Key() + ": " + value
		}
		lines[i] = strings.TrimSpace(text)
	}
	return lines
}
