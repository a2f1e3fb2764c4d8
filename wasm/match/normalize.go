package match

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/word"
)

// Path returns the form in which a URL or bare path is compared with patterns:
// the path and query as a crawler requests them, without the fragment.
func (d Dialect) Path(url string) string {
	path := url[pathStart(url):]
	if d.isPlainPath(path) {
		return path
	}
	return rewritten(path, d.appendPath(make([]byte, 0, usualLength), path))
}

// isPlainPath is a quick test for most of the paths that need no change.
func (d Dialect) isPlainPath(path string) bool {
	return path != "" && path[0] == '/' && !word.HasSpecial(path) &&
		(d == Google || strings.IndexByte(path, '*') < 0)
}

func (d Dialect) appendPath(out []byte, path string) []byte {
	path, _, _ = strings.Cut(path, "#")
	if !strings.HasPrefix(path, "/") {
		out = append(out, '/')
	}
	if d == Google {
		return recode(out, path, escapeSpace)
	}
	return recode(out, path, escapeSpace|decodeUnreserved|escapeDollar|escapeStar)
}

// Pattern returns the form in which a rule's value is compared with paths. Its
// length is the rule's precedence.
func (d Dialect) Pattern(value string) string {
	if d.isPlainPattern(value) {
		return value
	}
	return rewritten(value, d.appendPattern(make([]byte, 0, usualLength), value))
}

// isPlainPattern is a quick test for most of the values that need no change.
func (d Dialect) isPlainPattern(value string) bool {
	return !word.HasSpecial(strings.TrimSuffix(value, "$")) && (d == Google || !hasQueryDelimiter(value))
}

func (d Dialect) appendPattern(out []byte, value string) []byte {
	if d == Google {
		return recode(out, value, 0)
	}
	const changes = escapeSpace | decodeUnreserved | escapeDollar
	body := strings.TrimSuffix(value, "$")
	path, _, _ := strings.Cut(body, "?")
	out = recode(recode(out, path, changes), body[len(path):], changes|escapeDelimiters)
	return append(out, value[len(body):]...)
}

// Escape percent-encodes the spaces, controls and non-ASCII bytes of a URL or
// pattern, and upper-cases the escapes that it has. Doing it twice adds nothing.
func Escape(text string) string {
	return rewritten(text, recode(make([]byte, 0, usualLength), text, escapeSpace))
}

// usualLength is what normalising can write on the stack.
const usualLength = 192

// rewritten allocates only if something has changed.
func rewritten(before string, after []byte) string {
	if string(after) == before {
		return before
	}
	return string(after)
}

// httpsWord is "https://" as word.Load sees it.
const httpsWord = 'h' | 't'<<8 | 't'<<16 | 'p'<<24 | 's'<<32 | ':'<<40 | '/'<<48 | '/'<<56

// pathStart skips the scheme and host, if any.
func pathStart(url string) int {
	i := 0
	switch {
	case len(url) >= 8 && word.Load(url) == httpsWord:
		return hostEnd(url, len("https://"))
	case strings.HasPrefix(url, "//"):
		i = len("//")
	case strings.HasPrefix(url, "/"):
		return 0
	}
	if i = hostEnd(url, i); i > 0 && strings.HasPrefix(url[i-1:], "://") {
		return hostEnd(url, i+len("//"))
	}
	return i
}

func hostEnd(url string, i int) int {
	for ; i+8 <= len(url); i += 8 {
		if mask := afterHost(word.Load(url[i : i+8])); mask != 0 {
			return i + word.First(mask)
		}
	}
	return min(i+word.First(afterHost(word.At(url, i))), len(url))
}

// afterHost marks / # ? and ; of which the last two differ in one bit.
func afterHost(w uint64) uint64 {
	return word.Equal(w, '/') | word.Equal(w, '#') | word.Equal(w|0x0404040404040404, '?')
}

// hasQueryDelimiter reports whether a query holds a colon or slash, which the
// example in RFC 9309 section 2.2.2 escapes.
func hasQueryDelimiter(text string) bool {
	query := strings.IndexByte(text, '?')
	return query >= 0 && (strings.IndexByte(text[query:], '/') >= 0 || strings.IndexByte(text[query:], ':') >= 0)
}

// appendEncodedQuery appends a normalised path with those delimiters escaped.
func appendEncodedQuery(out []byte, path string) []byte {
	before, _, _ := strings.Cut(path, "?")
	out = append(out, before...)
	for _, c := range []byte(path[len(before):]) {
		if escapeDelimiters.escapes(c) {
			out = appendEscape(out, c)
		} else {
			out = append(out, c)
		}
	}
	return out
}

// recoding is a set of changes beyond the two that recode always makes:
// escaping non-ASCII bytes and upper-casing escapes.
type recoding uint8

const (
	escapeSpace recoding = 1 << iota // and controls
	escapeDollar
	escapeStar
	escapeDelimiters
	decodeUnreserved
)

func (r recoding) escapes(c byte) bool {
	switch c {
	case '$':
		return r&escapeDollar != 0
	case '*':
		return r&escapeStar != 0
	case ':', '/':
		return r&escapeDelimiters != 0
	}
	return c >= 0x80 || (c <= ' ' || c == 0x7F) && r&escapeSpace != 0
}

func appendEscape(out []byte, c byte) []byte {
	const digits = "0123456789ABCDEF"
	return append(out, '%', digits[c>>4], digits[c&15])
}

// recode appends text with the changes made.
func recode(out []byte, text string, r recoding) []byte {
	copied := 0
	for i := 0; i < len(text); {
		if r&(escapeStar|escapeDelimiters) == 0 && text[i] > '%' && text[i] < 0x7F {
			i = word.IndexSpecial(text, i)
			continue
		}
		c, width, escape := text[i], 1, true
		if c == '%' && i+2 < len(text) && unhex(text[i+1]) < 16 && unhex(text[i+2]) < 16 {
			c, width = unhex(text[i+1])<<4|unhex(text[i+2]), 3
			escape = r&decodeUnreserved == 0 || !isUnreserved(c)
			if escape && text[i+1] < 'a' && text[i+2] < 'a' {
				i += 3
				continue
			}
		} else if !r.escapes(c) {
			i++
			continue
		}
		if copied < i {
			out = append(out, text[copied:i]...)
		}
		if escape {
			out = appendEscape(out, c)
		} else {
			out = append(out, c)
		}
		i += width
		copied = i
	}
	return append(out, text[copied:]...)
}

// unhex returns the value of a hex digit, or 16.
func unhex(c byte) byte {
	switch {
	case '0' <= c && c <= '9':
		return c - '0'
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return c | 0x20 - 'a' + 10
	}
	return 16
}

func isUnreserved(c byte) bool {
	return isLetter(c) || '0' <= c && c <= '9' || c == '-' || c == '.' || c == '_' || c == '~'
}

// isOrdinary reports that c stands for itself in a pattern, and that no dialect
// changes it outside a query.
func isOrdinary(c byte) bool { return '*' < c && c < 0x7F }
