package match

import (
	"cmp"
	"math/bits"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/internal/word"
)

// index narrows the rules to those that could match a path. It is only a
// filter: each candidate is matched in full, so a hash collision costs time and
// never changes a verdict. Building it is linear, with no sorting.
//
// A rule is filed in one chain: under the hash of its literal start, or else
// under its rarest three bytes, or else in the chain that every path tries.
type index struct {
	// Starts are hashed in steps of eight bytes. For the steps so far and the
	// next two bytes, bit n-1 says that some start ends n bytes on, and bit 0,
	// which that leaves free, that some start goes further.
	ends   []uint8
	starts []link
	shift  uint8 // turns a hash into a slot of ends or starts

	few     []floatingRule // those that lack a literal start, unless they are many
	always  link
	triples *tripleTable // nil if they are few

	next  []link // by link
	plain []bool // by link: the value is already a pattern
}

// floatingRule can match anywhere in a path that has the bytes that it needs.
type floatingRule struct {
	needs byteSet
	link  link
}

// link is a rule's position plus one; zero ends a chain. A rule takes eight
// bytes of the file or more, so there are at most 64,000.
type link uint16

const (
	multiplier   = 0x9E3779B97F4A7C15
	goesFurther  = 1
	crowdedChain = 4  // more wildcard rules than this are told apart by triples
	fewFloating  = 12 // this many rules without a literal start are quicker tried than looked up
	slotsPerRule = 4
)

func mix(hash, w uint64) uint64 { return (bits.RotateLeft64(hash, 29) ^ w) * multiplier }

func firstBytes(w uint64, n int) uint64 { return w << ((64 - 8*n) & 63) >> ((64 - 8*n) & 63) }

// tableOrder returns the logarithm of a table's size: the first power of two
// above the slots wanted, or else the last that there is room for.
func tableOrder(wanted, room int) int {
	return min(bits.Len(uint(wanted)), bits.Len(uint(room))-1)
}

func newIndex(s *ruleSet) *index {
	// A matcher may take three times its file, of which the allocator may waste a
	// fifth. The text takes one, a rule eleven bytes, and the tables the rest.
	room := max(len(s.text)*7/5-11*len(s.rules), 0) + 384
	order := tableOrder(slotsPerRule*len(s.rules)+1, room/4)
	links := make([]link, 1<<order+len(s.rules)+1)
	x := &index{
		ends: make([]uint8, 1<<order), starts: links[:1<<order], shift: uint8(64 - order),
		next: links[1<<order:], plain: make([]bool, len(s.rules)+1),
	}

	b := borrow()
	defer b.release()
	floating := make([]link, 0, 64)
	for i, r := range s.rules {
		l, value := link(i+1), s.value(r)
		pattern := s.pattern(value, b)
		if !glob.CanMatch(pattern) {
			continue
		}
		x.plain[l] = pattern == value
		pattern = s.filedPart(r, pattern)
		start, wild := glob.LiteralStart(pattern)
		if len(start) < 2 {
			floating = append(floating, l)
		} else if chain := x.chainOf(start); wild && x.crowded(*chain) && hasTriple(pattern[len(start):]) {
			floating = append(floating, l)
		} else {
			x.push(chain, l)
		}
	}
	filed := func(l link) string {
		r := s.rules[l-1]
		return s.filedPart(r, s.pattern(s.value(r), b))
	}
	if len(floating) > fewFloating {
		x.fileByTriple(floating, room-3<<order, filed)
		return x
	}
	x.few = make([]floatingRule, len(floating))
	for i, l := range floating {
		x.few[i] = floatingRule{bytesIn(strings.TrimSuffix(filed(l), "$")) &^ bytesIn("*"), l}
	}
	return x
}

// filedPart returns as much of a pattern as it shares with any that it implies.
func (s *ruleSet) filedPart(r packed, pattern string) string {
	if r.Allow() {
		return cmp.Or(s.dialect.impliedFolder(pattern), pattern)
	}
	return pattern
}

func (x *index) push(chain *link, l link) { x.next[l], *chain = *chain, l }

func (x *index) crowded(chain link) bool {
	for range crowdedChain {
		chain = x.next[chain]
	}
	return chain != 0
}

// chainOf marks the way to a literal start of two bytes or more, and returns
// its chain. A last step of one byte is left off.
func (x *index) chainOf(start string) *link {
	var hash uint64
	for i := 0; ; i += 8 {
		w := word.At(start, i)
		ends := &x.ends[mix(hash, w&0xFFFF)>>(x.shift&63)]
		if left := len(start) - i; left <= 9 {
			n := min(left, 8)
			*ends |= 1 << (n - 1)
			return &x.starts[mix(hash, firstBytes(w, n))>>(x.shift&63)]
		}
		*ends |= goesFurther
		hash = mix(hash, w)
	}
}

// rulesOut reports that no rule matches a path, where its first two bytes are
// enough to tell. The path need not be normalised.
func (x *index) rulesOut(path string) bool {
	return len(x.few) == 0 && x.triples == nil && len(path) > 1 && path[0] == '/' && isOrdinary(path[1]) &&
		x.ends[mix(0, uint64(path[1])<<8|'/')>>(x.shift&63)] == 0
}

// tryLikely tries the rules that could match, and reports whether it finished.
// A path may lead to the same chains again and again, so it gives up once trying
// all the rules would have been quicker.
func (x *index) tryLikely(s *search) bool {
	path, effort := s.Path, 2*len(s.text)
	var hash uint64
	for i := 0; i < len(path); i += 8 {
		w := word.At(path, i)
		ends := x.ends[mix(hash, w&0xFFFF)>>(x.shift&63)]
		for lengths := ends &^ goesFurther; lengths != 0; lengths &= lengths - 1 {
			n := bits.TrailingZeros8(lengths) + 1
			if chain := x.starts[mix(hash, firstBytes(w, n))>>(x.shift&63)]; chain != 0 {
				if effort -= x.tryChain(chain, s); effort < 0 {
					return false
				}
			}
		}
		if ends&goesFurther == 0 {
			break
		}
		hash = mix(hash, w)
	}
	if len(x.few) > 0 {
		has := bytesIn(path)
		for _, rule := range x.few {
			if rule.needs&^has == 0 {
				x.tryChain(rule.link, s)
			}
		}
	}
	if x.triples == nil {
		return true
	}
	x.tryChain(x.always, s)
	for chain, i := x.triples.next(path, 0); chain != 0; chain, i = x.triples.next(path, i+1) {
		if effort -= x.tryChain(chain, s); effort < 0 {
			return false
		}
	}
	return true
}

// tryChain returns how many bytes of rules it tried.
func (x *index) tryChain(l link, s *search) (tried int) {
	for ; l != 0; l = x.next[l] {
		position := int(l - 1)
		r := s.rules[position]
		if x.plain[l] {
			s.tryPattern(s.value(r), r, position)
		} else {
			s.tryNormalised(s.value(r), r, position)
		}
		tried += r.Length()
	}
	return tried
}
