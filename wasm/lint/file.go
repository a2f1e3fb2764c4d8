package lint

import (
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func checkTooLarge(p *pass) {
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

func checkLongLine(p *pass, line *syntax.Line, _ string) {
	if line.Has(syntax.TooLong) && line.Kind > syntax.Unknown && p.code(line).End > line.Span.Start+syntax.MaxLineBytes {
		p.report(line, directive(line), "lint.long-line", syntax.MaxLineBytes)
	}
}

func checkUnfinished(p *pass) {
	if p.unfinished {
		p.reportFile("lint.partly-checked")
	}
}

func checkFileName(p *pass) {
	name := p.Name[strings.LastIndexAny(p.Name, `/\`)+1:]
	if name != "robots.txt" &&
		oneOf(name, "robots.txt", "robot.txt", "robots.txt.txt", "robots.text", "robots.tx", "robots.rtf", "robots.txt.rtf", "robotstxt", "robtos.txt") {
		p.reportFile("lint.file-name", name)
	}
}

func checkHTML(p *pass) {
	switch {
	case p.content != syntax.WebPage:
	case len(p.groups) == 0:
		p.reportFile("lint.html")
	default:
		p.reportFile("lint.html.with-rules", p.groups[0].names[0].Number)
	}
}

func checkUTF16(p *pass) {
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
}

func checkNotRobots(p *pass) {
	explained := func(line *syntax.Line) bool { return p.escapedEnds(line) != nil || p.garbledBOM(line) != "" }
	if p.content == syntax.OtherContent && !slices.ContainsFunc(p.unusual, explained) {
		p.reportFile("lint.not-robots")
	}
}

func (d *document) isPlainText() bool {
	return d.content != syntax.WebPage && d.content != syntax.UTF16
}

// Foreign reports whether src is, or may be, something other than a robots.txt,
// such as notes that quote one. FixAll leaves such a file as it is.
func Foreign(src []byte, options Options) bool { return newDocument(match.Parse(src), options).foreign }

// hasForeignExtension goes by a list, since working copies have names such as robots.txt.prod.
func hasForeignExtension(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	return dot >= 0 && oneOf(name[dot+1:], foreignExtensions...)
}

var foreignExtensions = strings.Fields("md mdx markdown rst adoc org rtf html htm xml json jsonl toml yaml yml ini conf csv tsv log " +
	"diff patch txtar js mjs cjs jsx ts tsx vue astro go py rb php java kt cs rs c h cpp pl lua sh ps1 sql tf")

// quotesRobots reports whether a file with some robots.txt lines may be another kind
// of file that quotes them: notes, a template, a program or a configuration.
func (d *document) quotesRobots() bool {
	known, foreign, rules := 0, 0, 0
	for i := range d.Lines {
		line := &d.Lines[i]
		if line.Kind < syntax.Invalid {
			continue
		}
		if line.Kind > syntax.Unknown && !line.Has(syntax.Accidental) {
			if known++; line.Kind.IsRule() {
				rules++
			}
			continue
		}
		if foreign++; isCode(line.Span.In(d.Source)) {
			return true
		}
	}
	return foreign > 0 && 2*foreign >= known || rules > 0 && len(d.Groups) == 0
}

// isCode takes a line that crawlers skip.
func isCode(line string) bool {
	line, _, _ = strings.Cut(line, "#")
	if containsAny(line, "`", "~~~", `"""`, "'''", "{{", "{%", "<?", "<%", "<<", "</") {
		return true
	}
	// A YAML block starts with "text: |".
	line = strings.TrimRight(line, " \t-+")
	return strings.HasSuffix(line, ": |") || strings.HasSuffix(line, "{") || strings.HasSuffix(line, "(")
}
