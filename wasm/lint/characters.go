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

// invisibles visits the characters outside a comment that an editor does not show.
func (d *document) invisibles(line *syntax.Line, visit func(c rune, span Span)) {
	if line.Has(syntax.Plain) {
		return
	}
	code := d.code(line)
	for i, c := range code.In(d.Source) {
		if !vocabulary.Invisible(c) {
			continue
		}
		span := part(code, i, i+utf8.RuneLen(c))
		// Persian, Indic and Japanese paths have these between their letters.
		spelling := (c == 0x200C || c == 0x200D || c == 0x3000) && span.Start > line.Value.Start && span.End < line.Value.End
		if !spelling {
			visit(c, span)
		}
	}
}

func (d *document) hasInvisible(line *syntax.Line) (found bool) {
	d.invisibles(line, func(rune, Span) { found = true })
	return found
}

var invisibleCheck = Check{
	ID: "invisible-character", Severity: Error, Title: "A line holds an invisible character",
	Explanation: "Crawlers take a no-break or zero-width space for part of the field or path.",
	run: func(p *pass) {
		for _, line := range p.unusual {
			if !p.hasInvisible(line) {
				checkEncodedInvisibles(p, line)
				continue
			}
			severity, outcome := Warning, message.New("lint.invisible-character.in-value")
			if found := p.diagnose(line); strings.TrimSpace(strings.Map(vocabulary.Visible, p.code(line).In(p.Source))) == "" {
				severity, outcome = Note, message.New("lint.invisible-character.harmless")
			} else if found.fault == hiddenKey && !line.Has(syntax.Misspelt) {
				severity, outcome = p.effectOfSkipping(line, found.meant)
			}
			p.invisibles(line, func(c rune, span Span) {
				p.reportAs(severity, "", line, span, "lint.invisible-character", codePoint(c), outcome).
					suggest(replace(span, strings.Map(vocabulary.Visible, span.In(p.Source))), "lint.fix.remove-invisible")
			})
		}
	},
}

func codePoint(c rune) string {
	return "U+" + strings.ToUpper(strconv.FormatInt(int64(c)+0x10000, 16))[1:]
}

// checkEncodedInvisibles finds the marks that come along with a pasted path, and that a tool then encoded.
func checkEncodedInvisibles(p *pass, line *syntax.Line) {
	if !line.Kind.IsRule() && line.Kind != syntax.Sitemap {
		return
	}
	value := p.Value(line)
	for at := 0; at < len(value); at++ {
		if value[at] != '%' {
			continue
		}
		c, length := encodedRune(value[at:])
		if c < utf8.RuneSelf || !vocabulary.Invisible(c) {
			continue
		}
		end := at + length
		for next, more := encodedRune(value[end:]); next >= utf8.RuneSelf && vocabulary.Invisible(next); next, more = encodedRune(value[end:]) {
			end += more
		}
		// "/*%E2%80%8B" is about the URLs that have the mark, and inside a word it may be spelling.
		before, after := value[:at], value[end:]
		atEdge := strings.HasSuffix(before, "/") || after == "" || strings.IndexAny(after, "/*$") == 0
		if span := part(line.Value, at, end); atEdge && !strings.HasSuffix(before, "*") {
			meant := before + after
			d := p.reportAs(Warning, p.variantPerValue(value), line, span, "lint.invisible-character.guess", span.In(p.Source), codePoint(c), meant)
			if !glob.CoversSite(meant) {
				d.suggest(replace(span, ""), "lint.fix.remove-invisible")
			}
		}
		at = end - 1
	}
}

// encodedRune returns the percent-encoded character that text starts with, and the length of its escapes.
func encodedRune(text string) (c rune, length int) {
	var encoded [utf8.UTFMax]byte
	n := 0
	for ; n < len(encoded) && len(text) >= 3 && text[0] == '%'; n, text = n+1, text[3:] {
		b, err := strconv.ParseUint(text[1:3], 16, 8)
		if err != nil {
			break
		}
		encoded[n] = byte(b)
	}
	c, size := utf8.DecodeRune(encoded[:n])
	return c, 3 * size
}

var invalidUTF8Check = Check{
	ID: "invalid-utf-8", Severity: Warning, Title: "The file is not valid UTF-8",
	Explanation: "A path in Latin-1 does not match the URL that crawlers request.",
	run: func(p *pass) {
		for _, line := range p.unusual {
			text := line.Span.In(p.Source)
			if utf8.ValidString(text) || line.Span.End == syntax.MaxFileBytes {
				continue
			}
			at := line.Span.Start
			for c, size := utf8.DecodeRuneInString(text); c != utf8.RuneError || size > 1; c, size = utf8.DecodeRuneInString(text) {
				at, text = at+size, text[size:]
			}
			severity, id := Warning, "lint.invalid-utf-8"
			if at >= p.code(line).End {
				severity, id = Note, "lint.invalid-utf-8.comment"
			}
			p.reportAs(severity, "", line, Span{Start: at, End: at + 1}, id)
		}
	},
}
