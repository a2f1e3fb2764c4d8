package syntax

import (
	"slices"
	"strings"
)

// Content is what a file turns out to be.
type Content uint8

// The kinds of content.
const (
	RobotsTxt Content = iota // also a file that is empty, or all comments
	WebPage
	UTF16
	OtherContent // it has text, but no line that a crawler knows
)

// Content tells a robots.txt from what servers and editors put in its place.
func (f *File) Content() Content {
	if isUTF16(f.Source) {
		return UTF16
	}
	start := strings.TrimLeft(strings.TrimPrefix(f.Source, BOM), " \t\r\n")
	markup := strings.HasPrefix(start, "<")
	if markup {
		start = strings.ToLower(start[:min(len(start), 2048)])
		if slices.ContainsFunc([]string{"<!doctype html", "<html", "<head", "<body"}, func(tag string) bool { return strings.Contains(start, tag) }) {
			return WebPage
		}
	}
	unreadable := false
	for i := range f.Lines {
		kind := f.Lines[i].Kind
		if kind > Unknown && !f.Lines[i].Has(Accidental) {
			return RobotsTxt
		}
		unreadable = unreadable || kind >= Invalid
	}
	switch {
	case !unreadable:
		return RobotsTxt
	case markup && !strings.HasPrefix(start, "<?xml"):
		return WebPage
	}
	return OtherContent
}

// isUTF16 goes by a byte order mark, or by the zero bytes of the first two characters.
func isUTF16(src string) bool {
	if strings.HasPrefix(src, "\xFF\xFE") || strings.HasPrefix(src, "\xFE\xFF") {
		return true
	}
	return len(src) >= 4 && (src[0] != 0 && src[1] == 0 && src[2] != 0 && src[3] == 0 || src[0] == 0 && src[1] != 0 && src[2] == 0 && src[3] != 0)
}
