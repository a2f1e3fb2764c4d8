package accesslog

import (
	"encoding/binary"
	"math/bits"

	"github.com/crawlrules/crawlrules/wasm/internal/scan"
	"github.com/crawlrules/crawlrules/wasm/internal/word"
)

// marked is a line with a bit for each quote that no backslash escapes. Its
// fields are many and short, so one pass over it is quicker than a search for each.
type marked struct {
	line      string
	backslash bool // false if the line has none
	marks
}

// marks have a bit for each byte of a line. Another bit of quotes stands at its end, and stops every search.
type marks struct{ quotes, backslashes [MaxLine/8 + 16]byte }

// take marks the first line of text, less white space at its end, and returns
// the line's whole length. It reads no further than shows a line to be too long.
func (m *marked) take(text string) (length int) {
	text, length = text[:min(len(text), MaxLine+1)], -1
	if scan.HasAVX2 {
		length, m.backslash = markAVX2(&m.marks, text)
	}
	if length < 0 {
		length, m.backslash = markPortably(&m.marks, text)
	}
	end := uint(length)
	for end > 0 && isBlank(text[end-1]) {
		end--
	}
	if m.line = text[:end]; m.backslash {
		m.dropEscaped()
	}
	m.quotes[end/8] |= 1 << (end % 8)
	return length
}

func (m *marked) dropEscaped() {
	var carried uint64
	for at := 0; 8*at < len(m.line); at += 8 {
		escaping := binary.LittleEndian.Uint64(m.backslashes[at:]) &^ carried
		// Of two backslashes in a row, the second escapes nothing.
		for second := escaping & (escaping << 1); second != 0; second = escaping & (escaping << 1) {
			escaping &^= second & -second
		}
		binary.LittleEndian.PutUint64(m.quotes[at:], binary.LittleEndian.Uint64(m.quotes[at:])&^(escaping<<1|carried))
		carried = escaping >> 63
	}
}

// markPortably marks the text up to the first line feed, and returns where
// that is. Quotes and backslashes a little after it may count too.
func markPortably(m *marks, text string) (length int, backslash bool) {
	for ; length < len(text); length += 8 {
		w := word.At(text, length)
		m.quotes[length/8], m.backslashes[length/8] = byte(word.Bits(w, '"')), 0
		if word.Equal(w, '\\') != 0 {
			m.backslashes[length/8], backslash = byte(word.Bits(w, '\\')), true
		}
		if ends := word.Equal(w, '\n'); ends != 0 {
			return length + word.First(ends), backslash
		}
	}
	return len(text), backslash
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
