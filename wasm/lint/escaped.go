package lint

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var escapedLineEndCheck = Check{
	ID: "escaped-line-end", Severity: Error, Title: "A line end is written as text",
	Explanation: "`\\n` or `<br>` leaves one long line, whose rules no crawler reads.",
	anyContent:  true,
	run: func(p *pass) {
		if !p.isPlainText() {
			return
		}
		id := "lint.escaped-line-end.site-open"
		if slices.ContainsFunc(p.rules, func(line *syntax.Line) bool {
			return line.Kind == syntax.Disallow && glob.CanMatch(p.Value(line)) && p.escapedEnds(line) == nil
		}) {
			id = "lint.escaped-line-end"
		}
		for _, line := range p.unusual {
			for _, span := range p.escapedEnds(line) {
				p.report(line, span, id, withBackslashes(span.In(p.Source))).suggest(replace(span, p.lineEnd), "lint.fix.line-ends")
			}
		}
	},
}

// writtenLineEnds are how strings, PowerShell and HTML spell one, the longer first.
var writtenLineEnds = []string{`\\r\\n`, `\\n`, `\r\n`, `\n`, `\r`, "`r`n", "`n", "<br>", "<br/>", "<br />"}

func writtenLineEnd(text string) (length int) {
	for _, end := range writtenLineEnds {
		if strings.HasPrefix(text, end) {
			return len(end)
		}
	}
	return 0
}

// escapedEnds returns the line ends that are spelt out on a line, if a field
// follows one of them or a record ends in one.
func (d *document) escapedEnds(line *syntax.Line) (spans []Span) {
	// In a file that works, a comment may quote anything.
	whole := line.Span.In(d.Source)
	text := whole
	if len(d.groups) > 0 {
		text, _, _ = strings.Cut(whole, "#")
	}
	if !containsAny(text, `\`, "`", "<") {
		return nil
	}
	sure := false
	for at := 0; at < len(whole); at++ {
		if length := writtenLineEnd(whole[at:]); length > 0 {
			spans = append(spans, part(line.Span, at, at+length))
			after := strings.TrimLeft(whole[at+length:], " \t")
			sure = sure || at < len(text) && (leadingKey(after) != syntax.Blank || line.Kind > syntax.Unknown && (after == "" || after[0] == '#'))
			at += length - 1
		}
	}
	if !sure {
		return nil
	}
	return spans
}
