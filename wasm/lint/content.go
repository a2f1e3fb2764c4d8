package lint

import (
	"strings"
	"unicode/utf16"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var htmlCheck = Check{
	ID: "html", Severity: Error, Title: "The file is a web page",
	Explanation: "Serve plain text, or answer 404.",
	anyContent:  true,
	run: func(p *pass) {
		switch {
		case p.content != syntax.WebPage:
		case len(p.groups) == 0:
			p.reportFile("lint.html")
		default:
			p.reportFile("lint.html.with-rules", p.groups[0].names[0].Number)
		}
	},
}

var utf16Check = Check{
	ID: "utf-16", Severity: Error, Title: "The file is saved as UTF-16",
	Explanation: "Crawlers read only UTF-8.",
	anyContent:  true,
	run: func(p *pass) {
		if p.content != syntax.UTF16 {
			return
		}
		src := p.Source + p.Unread
		low := 0 // which byte of a pair is the low one
		if src[0] == 0 || strings.HasPrefix(src, "\xFE\xFF") {
			low = 1
		}
		units := make([]uint16, 0, len(src)/2)
		for i := 0; i+1 < len(src); i += 2 {
			units = append(units, uint16(src[i+low])|uint16(src[i+1-low])<<8)
		}
		text := strings.TrimPrefix(string(utf16.Decode(units)), syntax.BOM)
		p.reportFile("lint.utf-16").suggest(replace(Span{End: len(src)}, text), "lint.fix.convert")
	},
}

var notRobotsCheck = Check{
	ID: "not-robots", Severity: Error, Title: "No line is understood",
	Explanation: "The file may be an error message, compressed data or a document.",
	anyContent:  true,
	run: func(p *pass) {
		if p.content == syntax.OtherContent && len(p.run(&escapedLineEndCheck))+len(p.run(&garbledBOMCheck)) == 0 {
			p.reportFile("lint.not-robots")
		}
	},
}

func (d *document) isPlainText() bool {
	return d.content != syntax.WebPage && d.content != syntax.UTF16
}
