package accesslog

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/scan"
	"github.com/crawlrules/crawlrules/wasm/internal/word"
)

// marked is a line with a bit for each quote that no backslash escapes. Its
// fields are many and short, so one pass over it is quicker than a search for each.
type marked struct {
	line      string
	backslash bool // false if the line has none
	// Another bit stands at the end of the line, and stops every search.
	quotes [MaxLine/8 + 16]byte
}

// take marks the first line of text, less white space at its end, and returns
// the line's whole length. It reads no further than shows a line to be too long.
func (m *marked) take(text string) (length int) {
	text, length = text[:min(len(text), MaxLine+1)], -1
	if scan.HasAVX2 {
		length, m.backslash = markAVX2(m.quotes[:], text)
	}
	if length < 0 {
		length, m.backslash = markPortably(m.quotes[:], text)
	}
	end := uint(length)
	for end > 0 && isBlank(text[end-1]) {
		end--
	}
	m.line = text[:end]
	m.quotes[end/8] |= 1 << (end % 8)
	for rest := m.line; m.backslash; rest = rest[1:] {
		if _, rest, _ = strings.Cut(rest, `\`); rest == "" {
			break
		}
		escaped := end - uint(len(rest))
		m.quotes[escaped/8] &^= 1 << (escaped % 8)
	}
	return length
}

// markPortably sets a bit for each quote up to the first line feed, and returns
// where that is. Quotes and backslashes a little after it may count too.
func markPortably(quotes []byte, text string) (length int, backslash bool) {
	var backslashes uint64
	for ; length < len(text); length += 8 {
		w := word.At(text, length)
		quotes[length/8], backslashes = byte(word.Bits(w, '"')), backslashes|word.Equal(w, '\\')
		if ends := word.Equal(w, '\n'); ends != 0 {
			return length + word.First(ends), backslashes != 0
		}
	}
	return len(text), backslashes != 0
}

// quote returns the position of the first quote from line[i] on, or the length of the line, which i must not pass.
func (m *marked) quote(i int) int {
	for ; ; i += 56 {
		at := uint(i) / 8
		if w := binary.LittleEndian.Uint64(m.quotes[at:at+8:at+8]) >> (uint(i) % 8); w != 0 {
			return i + bits.TrailingZeros64(w)
		}
	}
}

// quoted returns the first quoted field from line[i] on, and the position after it. That is past the line if there is none.
func (m *marked) quoted(i int) (field string, after int) {
	start := min(m.quote(min(i, len(m.line)))+1, len(m.line))
	end := m.quote(start)
	return m.line[start:end], end + 1
}
