package lint

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/lint/vocabulary"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// invisibles returns the characters outside a comment that an editor does not show.
func (d *document) invisibles(line *syntax.Line) (spans []Span) {
	code := d.code(line)
	for i, c := range code.In(d.Source) {
		if ' ' <= c && c <= '~' || !vocabulary.Invisible(c) {
			continue
		}
		span := part(code, i, i+utf8.RuneLen(c))
		// Persian, Indic and Japanese paths have these between their letters.
		spelling := (c == 0x200C || c == 0x200D || c == 0x3000) && span.Start > line.Value.Start && span.End < line.Value.End
		if !spelling {
			spans = append(spans, span)
		}
	}
	return spans
}

func checkInvisible(p *pass, line *syntax.Line, value string) {
	spans := p.invisibles(line)
	if spans == nil {
		checkEncodedInvisibles(p, line, value)
		return
	}
	severity, outcome := Warning, message.New("lint.invisible-character.in-value")
	if found := p.diagnose(line); asShown(p.code(line).In(p.Source)) == "" {
		severity, outcome = Note, message.New("lint.invisible-character.harmless")
	} else if found.fault == hiddenKey && !line.Has(syntax.Misspelt) {
		severity, outcome = p.effectOfSkipping(line, found.meant)
	}
	for _, span := range spans {
		p.reportAs(severity, "", line, span, "lint.invisible-character", codePoint(span.In(p.Source)), outcome).
			suggest(replace(span, strings.Map(vocabulary.Visible, span.In(p.Source))), "lint.fix.remove-invisible")
	}
}

// asShown is a line as its author sees it.
func asShown(text string) string { return strings.TrimSpace(strings.Map(vocabulary.Visible, text)) }

// codePoint names the first character of a text.
func codePoint(text string) string {
	c, _ := utf8.DecodeRuneInString(text)
	return "U+" + strings.ToUpper(strconv.FormatInt(int64(c)+0x10000, 16))[1:]
}

// checkEncodedInvisibles finds the marks that come along with a pasted path, and that a tool then encoded.
func checkEncodedInvisibles(p *pass, line *syntax.Line, value string) {
	if !line.Kind.IsRule() && line.Kind != syntax.Sitemap || !strings.Contains(value, "%") {
		return
	}
	for at := 0; at < len(value); at++ {
		c, length := encodedInvisible(value[at:])
		end := at
		for ; length > 0; _, length = encodedInvisible(value[end:]) {
			end += length
		}
		if end == at {
			continue
		}
		// "/*%E2%80%8B" is about the URLs that have the mark, and inside a word it may be spelling.
		before, after := value[:at], value[end:]
		atEdge := strings.HasSuffix(before, "/") || after == "" || strings.IndexAny(after, "/*$") == 0
		if span := part(line.Value, at, end); atEdge && !strings.HasSuffix(before, "*") {
			meant := before + after
			d := p.reportAs(Warning, p.variantPerValue(value), line, span, "lint.invisible-character.guess", span.In(p.Source), codePoint(string(c)), meant)
			if !glob.CoversSite(meant) {
				d.suggest(replace(span, ""), "lint.fix.remove-invisible")
			}
		}
		at = end - 1
	}
}

// encodedInvisible returns the percent-encoded invisible character, outside ASCII, that text
// starts with, and the length of its escapes. That is 0 if there is none.
func encodedInvisible(text string) (c rune, length int) {
	var encoded [utf8.UTFMax]byte
	n := 0
	for ; n < len(encoded) && len(text) >= 3 && text[0] == '%'; n, text = n+1, text[3:] {
		b, err := strconv.ParseUint(text[1:3], 16, 8)
		if err != nil {
			break
		}
		encoded[n] = byte(b)
	}
	if c, size := utf8.DecodeRune(encoded[:n]); size > 1 && vocabulary.Invisible(c) {
		return c, 3 * size
	}
	return 0, 0
}

func checkInvalidUTF8(p *pass, line *syntax.Line, _ string) {
	text, at := line.Span.In(p.Source), line.Span.Start
	if utf8.ValidString(text) || line.Span.End == syntax.MaxFileBytes {
		return
	}
	for c, size := utf8.DecodeRuneInString(text); c != utf8.RuneError || size > 1; c, size = utf8.DecodeRuneInString(text) {
		at, text = at+size, text[size:]
	}
	severity, id := Warning, "lint.invalid-utf-8"
	if at >= p.code(line).End {
		severity, id = Note, "lint.invalid-utf-8.comment"
	}
	p.reportAs(severity, "", line, Span{Start: at, End: at + 1}, id)
}

func checkBOM(p *pass) {
	rest, found := strings.CutPrefix(p.Source, syntax.BOM)
	if !found {
		return
	}
	d := p.reportFile("lint.bom")
	d.Span.End = len(syntax.BOM)
	// Crawlers would go on to skip a second mark, and read a line that it now hides.
	d.repair(!strings.HasPrefix(rest, syntax.BOM[:1]), replace(d.Span, ""), "lint.fix.remove-bom")
}

func checkGarbledBOM(p *pass, line *syntax.Line, _ string) {
	if mark := p.garbledBOM(line); mark != "" && p.isPlainText() {
		span := part(line.Span, 0, len(mark))
		p.report(line, span, "lint.garbled-bom", mark).suggest(replace(span, ""), "lint.fix.remove-bytes")
	}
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
