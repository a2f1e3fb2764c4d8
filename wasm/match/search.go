package match

import "github.com/crawlrules/crawlrules/wasm/internal/glob"

// search looks for the rule that decides one path.
type search struct {
	*ruleSet
	glob.Haystack
	best best
}

// best is the winning rule so far, as a number that grows with precedence: the
// longer pattern, then Allow, then the earlier line. Zero is no rule.
type best uint64

const allowBit best = 1 << 32

func precedence(length int, r packed, position int) best {
	b := best(length)<<33 | best(^uint32(position))
	if r.Allow() {
		return b | allowBit
	}
	return b
}

func (b best) position() int { return int(^uint32(b)) }
func (b best) allowed() bool { return b == 0 || b&allowBit != 0 }

// tryAll needs no index. Two quick tests spare most rules from being normalised.
func (s *search) tryAll() {
	second := secondByte(s.Path)
	position := s.nextLikely(0, second)
	if position == len(s.rules) {
		return
	}
	inPath := bytesIn(s.Path) | bytesIn("*:") // a star needs no byte, and a colon may yet be escaped
	for ; position < len(s.rules); position = s.nextLikely(position+1, second) {
		if r := s.rules[position]; s.mayBeImplied(r) || !inPath.lacksAny(s.value(r)) {
			s.try(position)
		}
	}
}

func secondByte(path string) byte {
	if len(path) > 1 {
		return path[1]
	}
	return 'i' // an Allow of "/index.html" may stand for "/"
}

// needsOtherByte reports whether a value that starts with two bytes cannot match
// a path that has this second one.
func needsOtherByte(first, next, second byte) bool {
	return next != second && isOrdinary(next) && first == '/'
}

// nextLikely skips the rules that need another byte after a path's first slash.
func (s *ruleSet) nextLikely(position int, second byte) int {
	text, offset := s.text, s.offset
	for i, r := range s.rules[position:] {
		start := r.Start() - offset
		if r.Length() < 2 || !needsOtherByte(text[start], text[start+1], second) {
			return position + i
		}
	}
	return len(s.rules)
}

// byteSet has a bit for each letter, digit and usual sign. Other bytes share those bits.
type byteSet uint64

var byteBits = func() (bits [256]byteSet) {
	for c := range bits {
		bits[c] = 1 << (c&31 | c&64>>1)
	}
	return bits
}()

func bytesIn(text string) (set byteSet) {
	for ; len(text) > 4; text = text[4:] {
		set |= byteBits[text[0]] | byteBits[text[1]] | byteBits[text[2]] | byteBits[text[3]]
	}
	for _, c := range []byte(text) {
		set |= byteBits[c]
	}
	return set
}

// lacksAny reports whether a value needs a byte that is not in the set. It looks
// no further than the first escape, comment or space.
func (set byteSet) lacksAny(value string) bool {
	for _, c := range []byte(value) {
		if set&byteBits[c] == 0 || c <= '%' {
			return isOrdinary(c)
		}
	}
	return false
}

// mayBeImplied reports whether the path could match a pattern that the rule implies.
func (s *search) mayBeImplied(r packed) bool { return r.Allow() && s.Path[len(s.Path)-1] == '/' }

// try tries the rule at a position, however it is written.
func (s *search) try(position int) {
	r := s.rules[position]
	if value := s.value(r); s.dialect.isPlainPattern(value) {
		s.tryPattern(value, r, position)
	} else {
		s.tryNormalised(value, r, position)
	}
}

func (s *search) tryNormalised(value string, r packed, position int) {
	b := borrow()
	s.tryPattern(s.normalise(value, b), r, position)
	b.release()
}

func (s *search) tryPattern(pattern string, r packed, position int) {
	p := precedence(len(pattern), r, position)
	if p <= s.best || !glob.CanMatch(pattern) {
		return
	}
	if s.Matches(pattern) {
		s.best = p
	} else if s.mayBeImplied(r) {
		if folder := s.dialect.impliedFolder(pattern); folder != "" {
			b := borrow()
			s.tryPattern(b.hold(append(append(b.empty(), folder...), '$')), r, position)
			b.release()
		}
	}
}
