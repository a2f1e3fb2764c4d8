// Package word examines text eight bytes at a time. WebAssembly gets no vector
// code from the standard library, and lines are too short to repay its set-up.
//
// A mask has the top bit set in each byte that passes a test. Only its lowest
// set bit is exact, because a borrow can spill into the bytes above.
package word

import "math/bits"

const (
	ones = 0x0101010101010101
	tops = 0x8080808080808080
)

// Load returns the first eight bytes of s, the first of them lowest.
func Load(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// At returns the eight bytes of s from offset i, with zeros past the end.
func At(s string, i int) uint64 {
	if i+8 <= len(s) {
		return Load(s[i : i+8])
	}
	return tail(s, i)
}

func tail(s string, i int) uint64 {
	if len(s) >= 8 {
		return Load(s[len(s)-8:]) >> (8 * uint(i+8-len(s)))
	}
	var w uint64
	for j := len(s) - 1; j >= i; j-- {
		w = w<<8 | uint64(s[j])
	}
	return w
}

// Equal marks the bytes equal to c.
func Equal(w uint64, c byte) uint64 {
	return Below(w^(ones*uint64(c)), 1)
}

// Below marks the bytes less than c, which must be ASCII.
func Below(w uint64, c byte) uint64 {
	return (w - ones*uint64(c)) &^ w & tops
}

// Special marks the bytes that a plain path lacks: controls, space, the signs
// ! " # $ %, and everything from DEL up.
func Special(w uint64) uint64 {
	return ((w - ones*'&') | (w + ones) | w) & tops
}

// First returns the position of the first byte marked in a mask.
func First(mask uint64) int {
	return bits.TrailingZeros64(mask) >> 3
}

// IndexSpecial returns the offset of the first Special byte of s at or after
// i, or len(s).
func IndexSpecial(s string, i int) int {
	for ; i+8 <= len(s); i += 8 {
		if mask := Special(Load(s[i : i+8])); mask != 0 {
			return i + First(mask)
		}
	}
	return i + First(Special(tail(s, i)))
}

// HasSpecial reports whether s has a Special byte. It reads 32 bytes a step, some
// of them twice, since the end of a loop is mispredicted the more often the
// shorter its steps are.
func HasSpecial(s string) bool {
	if len(s) < 8 {
		return IndexSpecial(s, 0) < len(s)
	}
	var found uint64
	for ; len(s) > 40; s = s[32:] {
		found |= Special(Load(s)) | Special(Load(s[8:])) | Special(Load(s[16:])) | Special(Load(s[24:]))
	}
	last := len(s) - 8
	at := func(i int) uint64 { i = min(i, last); return Special(Load(s[i : i+8])) }
	return found|Special(Load(s))|at(8)|at(16)|at(24)|Special(Load(s[last:])) != 0
}

// Bits has bit n set just where byte n of w equals c.
func Bits(w uint64, c byte) uint64 {
	w ^= ones * uint64(c)
	return ^((w&^tops + ^uint64(tops)) | w) & tops * 0x0002040810204081 >> 56
}

// Hash is the same on every run and every system.
func Hash(s string) (sum uint64) {
	for i := 0; i < len(s); i += 8 {
		sum = (sum>>29 ^ sum ^ At(s, i)) * 0x9E3779B97F4A7C15
	}
	return sum
}
