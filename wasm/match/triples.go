package match

import "strings"

// tripleTable finds the chains of rules by three bytes that a path must have
// somewhere. Each slot has 64 bits that go by more of the hash, so a triple that
// no rule is filed under seldom leads to a chain.
type tripleTable struct {
	chains []link
	used   []uint64
	shift  uint8 // turns a hash into the number of a bit
}

const bytesPerSlot = 2 + 8

func (t *tripleTable) bit(triple uint32) uint32 { return tripleBit(triple, t.shift) }

// tripleBit takes no notice of a fourth, highest byte.
func tripleBit(triple uint32, shift uint8) uint32 { return triple * 0x3779B100 >> (shift & 31) }

// next returns the first chain that a triple of the path leads to from an offset
// on, with the offset of that triple; or 0.
func (t *tripleTable) next(path string, from int) (link, int) {
	if from+2 >= len(path) {
		return 0, 0
	}
	triple, used, shift := uint32(path[from])<<8|uint32(path[from+1]), t.used, t.shift
	for i := from + 2; i < len(path); i++ {
		triple = triple<<8 | uint32(path[i])
		if bit := tripleBit(triple, shift); used[bit/64]>>(bit%64)&1 != 0 {
			return t.chains[bit/64], i - 2
		}
	}
	return 0, 0
}

// eachTriple visits every three literal bytes in a row. The last is lowest.
func eachTriple(pattern string, visit func(triple uint32)) {
	var triple uint32
	run := 0
	for _, c := range []byte(strings.TrimSuffix(pattern, "$")) {
		triple = triple<<8 | uint32(c)
		if run++; c == '*' {
			run = 0
		} else if run >= 3 {
			visit(triple)
		}
	}
}

func hasTriple(pattern string) (found bool) {
	eachTriple(pattern, func(uint32) { found = true })
	return found
}

// fileByTriple files each rule under the triple that fewest of the others have.
func (x *index) fileByTriple(floating []link, room int, pattern func(link) string) {
	order := tableOrder(4*len(floating), room/bytesPerSlot)
	t := &tripleTable{chains: make([]link, 1<<order), used: make([]uint64, 1<<order), shift: uint8(32 - 6 - order)}
	x.triples = t

	counts := make([]uint8, 8<<order)
	for _, l := range floating {
		eachTriple(pattern(l), func(triple uint32) {
			if count := &counts[t.bit(triple)/8]; *count < 255 {
				*count++
			}
		})
	}
	for _, l := range floating {
		rarest, fewest := uint32(0), 256
		eachTriple(pattern(l), func(triple uint32) {
			if bit := t.bit(triple); int(counts[bit/8]) < fewest {
				rarest, fewest = bit, int(counts[bit/8])
			}
		})
		if fewest == 256 {
			x.push(&x.always, l)
		} else {
			t.used[rarest/64] |= 1 << (rarest % 64)
			x.push(&t.chains[rarest/64], l)
		}
	}
}
