package lint

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var bomCheck = Check{
	ID: "bom", Severity: Note, Title: "The file starts with a byte order mark",
	Explanation: "Google skips it, but some parsers lose the first line.",
	Repairs:     true,
	run: func(p *pass) {
		rest, found := strings.CutPrefix(p.Source, syntax.BOM)
		if !found {
			return
		}
		d := p.reportFile("lint.bom")
		d.Span.End = len(syntax.BOM)
		// Crawlers would go on to skip a second mark, and read a line that it now hides.
		d.repair(!strings.HasPrefix(rest, syntax.BOM[:1]), replace(d.Span, ""), "lint.fix.remove-bom")
	},
}

var garbledBOMCheck = Check{
	ID: "garbled-bom", Severity: Warning, Title: "A byte order mark has turned into text",
	Explanation: "Crawlers lose the line that `ï»¿` starts.",
	anyContent:  true,
	run: onUnusualLines(func(p *pass, line *syntax.Line, _ string) {
		if mark := p.garbledBOM(line); mark != "" && p.isPlainText() {
			span := part(line.Span, 0, len(mark))
			p.report(line, span, "lint.garbled-bom", mark).suggest(replace(span, ""), "lint.fix.remove-bytes")
		}
	}),
}

// garbledBOMs are the mark as Latin-1 (once and twice over), Windows-1250, Latin-2, Windows-1251, Mac Roman,
// code pages 437 and 850 and HTML show it, and what is left where it could not be converted.
var garbledBOMs = []string{"ï»¿", "Ã¯Â»Â¿", "ď»ż", "ďťż", "п»ї", "Ôªø", "∩╗┐", "´╗┐", "&#65279;", "\ufffd\ufffd\ufffd", "\ufffd"}

// garbledBOM returns the one that a line starts with, or "".
func (d *document) garbledBOM(line *syntax.Line) string {
	for _, mark := range garbledBOMs {
		if line.Kind <= syntax.Unknown && strings.HasPrefix(line.Span.In(d.Source), mark) && (line.Number == 1 || !strings.HasPrefix(mark, "\ufffd")) {
			return mark
		}
	}
	return ""
}
