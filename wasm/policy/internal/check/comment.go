package check

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// WithLF turns into LF all that some parser ends a line at.
func WithLF(text string) string {
	for _, lineEnd := range [...]string{"\r\n", "\r", "\v", "\f", "\x1c", "\x1d", "\x1e", "\u0085", "\u2028", "\u2029"} {
		text = strings.ReplaceAll(text, lineEnd, "\n")
	}
	return text
}

// commentText returns a comment as short lines with LF between them, without
// blank lines around it or spaces at the ends of its lines.
func commentText(value string) (string, *Fault) {
	if value == "" {
		return "", nil
	}
	if !utf8.ValidString(value) {
		return refuse("policy.not-utf-8")
	}
	var lines []string
	for line := range strings.SplitSeq(WithLF(value), "\n") {
		if strings.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }) {
			return refuse("policy.control")
		}
		for more := true; more; more = line != "" {
			var first string
			first, line = cutCommentLine(strings.TrimRight(line, " \t"))
			lines = append(lines, strings.TrimRight(first, " \t"))
		}
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n"), nil
}

// cutCommentLine cuts an overlong line after the last space that fits, or else
// where it is full.
func cutCommentLine(line string) (first, rest string) {
	characters := 0
	for end := range line {
		if characters++; characters > model.MaxCommentLine {
			if space := strings.LastIndexByte(line[:end], ' '); space >= 0 {
				end = space + 1
			}
			return line[:end], line[end:]
		}
	}
	return line, ""
}
