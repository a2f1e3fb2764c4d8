package lint

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var tooLargeCheck = Check{
	ID: "too-large", Severity: Error, Title: "The file is over 500 KiB",
	Explanation: "Crawlers read no further, and a rule that is cut in two blocks more than it says. No fix is safe in such a " +
		"file.",
	run: checkSize,
}

func checkSize(p *pass) {
	if p.Unread == "" {
		return
	}
	// The last line that is read may be read only in part.
	last := &p.Lines[len(p.Lines)-1]
	rest := p.Source[last.Span.Start:] + p.Unread
	var first syntax.Line
	records, rules := 0, 0
	for s := syntax.NewScanner(rest); s.Scan(); {
		if !s.Kind.IsRecord() || last.Span.Start+s.Value.End <= syntax.MaxFileBytes {
			continue
		}
		if records++; records == 1 {
			first = s.Line
		}
		if s.Kind.IsRule() {
			rules++
		}
	}
	d := p.reportAs(Warning, "", last, last.Span, "lint.too-large", len(p.Unread))
	if records > 0 {
		d.Severity = Error
		d.addSentence("lint.too-large.lost", records, rules, directive(&first).In(rest), onLine(last.Number+first.Number-1))
	}
	if first.Number == 1 && last.Kind.IsRule() {
		d.addSentence("lint.too-large.cut", last)
	}
}

var longLineCheck = Check{
	ID: "long-line", Severity: Warning, Title: "A line is too long to be read whole",
	Explanation: "Google reads its first 16,663 bytes.",
	run: onUnusualLines(func(p *pass, line *syntax.Line, _ string) {
		if line.Has(syntax.TooLong) && line.Kind > syntax.Unknown && p.code(line).End > line.Span.Start+syntax.MaxLineBytes {
			p.report(line, directive(line), "lint.long-line", syntax.MaxLineBytes)
		}
	}),
}

var unfinishedCheck = Check{
	ID: "partly-checked", Severity: Note, Title: "The file is too intricate to compare in full",
	Explanation: "Checks that compare rules or groups have a fixed allowance of work. Checks of single lines, verdicts and " +
		"`diff` are not affected.",
	run: func(p *pass) {
		if p.unfinished {
			p.reportFile("lint.partly-checked")
		}
	},
}

var fileNameCheck = Check{
	ID: "file-name", Severity: Error, Title: "The file's name is nearly robots.txt",
	Explanation: "No crawler asks for `robot.txt` or `Robots.txt`.",
	anyContent:  true,
	run: func(p *pass) {
		name := p.Name[strings.LastIndexAny(p.Name, `/\`)+1:]
		if name != "robots.txt" &&
			oneOf(name, "robots.txt", "robot.txt", "robots.txt.txt", "robots.text", "robots.tx", "robots.rtf", "robots.txt.rtf", "robotstxt", "robtos.txt") {
			p.reportFile("lint.file-name", name)
		}
	},
}
