// Package terminal prints for people: colour, progress, and text that cannot
// take over the screen.
package terminal

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe spells out, as Go escapes, what a terminal would act on or hide: control
// characters (line ends and tabs too), bidi and other format characters, and
// invalid UTF-8. It also breaks up what a CI service would take for a command.
// All text from a file, a site or an argument goes through it.
func Safe(text string) string {
	if at, _ := nextUnsafe(text, 0); at == len(text) {
		return text
	}
	return string(appendSpelt(nil, text, func(out []byte, char string) []byte {
		if char == ":" || char == "[" {
			return fmt.Appendf(out, `\x%x`, char)
		}
		return append(out, strings.Trim(strconv.QuoteToASCII(char), `"`)...)
	}))
}

// appendSpelt appends a text, and leaves its unsafe characters to spell.
func appendSpelt(out []byte, text string, spell func(out []byte, char string) []byte) []byte {
	for from := 0; from < len(text); {
		at, size := nextUnsafe(text, from)
		if out = append(out, text[from:at]...); size > 0 {
			out = spell(out, text[at:at+size])
		}
		from = at + size
	}
	return out
}

// nextUnsafe returns the place and size of the next character that must be
// spelt out, or the text's end and 0.
func nextUnsafe(text string, from int) (at, size int) {
	// GitHub takes "::" at the start of a line for a command.
	if from == 0 {
		if rest, found := strings.CutPrefix(strings.TrimLeftFunc(text, isSpace), "::"); found {
			return len(text) - len(rest) - 1, 1
		}
	}
	for at = from; ; at += size {
		for at < len(text) && alwaysSafe[text[at]] {
			at++
		}
		if at == len(text) {
			return at, 0
		}
		var r rune
		r, size = utf8.DecodeRuneInString(text[at:])
		if !strconv.IsGraphic(r) || r == utf8.RuneError && size == 1 {
			return at, size
		}
		// GitHub, Azure and TeamCity take "##[", "##vso[" and "##teamcity[" anywhere.
		if r == '[' && strings.HasSuffix(strings.TrimRightFunc(text[:at], unicode.IsLetter), "##") {
			return at, size
		}
	}
}

func isSpace(r rune) bool { return r == ' ' || r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) }

var alwaysSafe = func() (safe [256]bool) {
	for c := ' '; c <= '~'; c++ {
		safe[c] = c != '['
	}
	return safe
}()
