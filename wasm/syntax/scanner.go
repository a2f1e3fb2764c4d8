package syntax

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/scan"
)

// BOM is the UTF-8 byte order mark. Crawlers skip it, or any start of it.
const BOM = scan.BOM

// Scanner reads a file line by line without allocating.
type Scanner struct {
	Line // the line that Scan last read

	src       string
	next      int
	inHeading bool // no rule has followed the last User-agent line
}

// NewScanner returns a scanner over all of src. To read only what crawlers
// read, cut src at MaxFileBytes first.
func NewScanner(src string) *Scanner {
	return &Scanner{Line: Line{Group: -1}, src: src, next: scan.AfterBOM(src)}
}

// Scan reads the next line, and reports whether there was one.
func (s *Scanner) Scan() bool {
	src, start := s.src, s.next
	if start >= len(src) {
		return false
	}
	stop := scan.ContentEnd(src, start)
	end := scan.LineEnd(src, stop)
	s.Number++
	s.Span, s.next = Span{start, end}, scan.AfterLineEnd(src, end)

	s.Kind, s.Traits, s.Key, s.Value = Blank, 0, Span{start, start}, Span{start, start}
	if end-start > MaxLineBytes {
		s.Traits, stop = TooLong, min(stop, start+MaxLineBytes)
	}
	if content := trim(src, Span{start, stop}); content.Start < content.End {
		s.splitRecord(content)
	} else if stop < end && src[stop] == '#' {
		s.Kind = Comment
	}
	if s.Kind.IsRule() {
		s.inHeading = false
	} else if s.Kind == UserAgent && !s.inHeading {
		s.inHeading = true
		s.Group++
	}
	return true
}

func (s *Scanner) splitRecord(content Span) {
	text := content.In(s.src)
	s.Kind = Invalid
	var traits Traits
	separator := strings.IndexByte(text, ':')
	if separator < 0 {
		// White space stands in for the colon in a line of exactly two words.
		separator = strings.IndexAny(text, " \t")
		if separator < 0 || strings.ContainsAny(strings.TrimLeft(text[separator:], " \t"), " \t") {
			return
		}
		traits = NoColon
	}
	if separator == 0 {
		return
	}
	s.Key = trim(s.src, Span{content.Start, content.Start + separator})
	s.Value = trim(s.src, Span{content.Start + separator + 1, content.End})
	key := s.Key.In(s.src)
	s.Kind = KindOf(key)
	if standard := s.Kind.Key(); standard != "" && key != standard && !strings.EqualFold(key, standard) {
		traits |= Misspelt
	}
	if traits != 0 && !suits(s.Kind, s.Value.In(s.src)) {
		traits |= Accidental
	}
	s.Traits |= traits
}

// suits reports whether a value could be meant for a kind of record.
func suits(kind Kind, value string) bool {
	switch kind {
	case UserAgent:
		return true
	case Allow, Disallow:
		return value == "" || value[0] == '/' || value[0] == '*'
	case Sitemap, License:
		return strings.Contains(value, "/")
	default:
		return strings.ContainsAny(value, "./=0123456789")
	}
}

func trim(src string, span Span) Span {
	for span.Start < span.End && scan.IsSpace(src[span.Start]) {
		span.Start++
	}
	for span.Start < span.End && scan.IsSpace(src[span.End-1]) {
		span.End--
	}
	return span
}
