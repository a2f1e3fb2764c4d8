// Package glob compares the patterns of rules with paths, and with each other.
// In a pattern, * is any text and a final $ is the end.
package glob

import "strings"

// Matches reports whether a normalised pattern matches a normalised path.
func Matches(pattern, path string) bool {
	return (&Haystack{Path: path}).Matches(pattern)
}

// Matches reports whether a normalised pattern matches the path.
func (h *Haystack) Matches(pattern string) bool {
	path := h.Path
	for i := range len(pattern) {
		switch c := pattern[i]; {
		case c == '*':
			return h.matchesAfterStar(pattern[i+1:], i)
		case c == '$' && i == len(pattern)-1:
			return i == len(path)
		case i >= len(path) || c != path[i]:
			return false
		}
	}
	return true
}

// matchesAfterStar takes each literal piece at its leftmost place, which leaves
// the most room for the others, so it never backtracks.
func (h *Haystack) matchesAfterStar(pattern string, from int) bool {
	end := len(h.Path)
	if body, anchored := strings.CutSuffix(pattern, "$"); anchored {
		i := len(body)
		for ; i > 0 && body[i-1] != '*'; i, end = i-1, end-1 {
			if end == from || body[i-1] != h.Path[end-1] {
				return false
			}
		}
		pattern = body[:i]
	}
	for pattern != "" {
		piece := pattern
		if star := strings.IndexByte(pattern, '*'); star >= 0 {
			piece, pattern = pattern[:star], pattern[star+1:]
		} else {
			pattern = ""
		}
		if piece != "" {
			at := h.next(piece, from)
			if from = at + len(piece); at < 0 || from > end {
				return false
			}
		}
	}
	return true
}

// CanMatch reports whether a rule's value starts as a path does. Any other
// value, the empty one included, decides nothing.
func CanMatch(value string) bool {
	return value != "" && (value[0] == '/' || value[0] == '*')
}

// Covers reports whether outer matches every path that inner matches. Both are
// normalised patterns.
func Covers(outer, inner string) bool {
	// A star in inner stands for text that only a star in outer can match, and
	// as a character of a path that is just what it is.
	sample, anchored := strings.CutSuffix(inner, "$")
	if !anchored && strings.HasSuffix(outer, "$") { // only then does it matter that the path may go on
		sample += "*"
	}
	rest := strings.TrimLeft(sample, "*")
	if rest == sample {
		return Matches(outer, sample)
	}
	// Leading stars match either the path's first slash and more, or nothing.
	return Matches(outer, "/"+sample) && (!strings.HasPrefix(rest, "/") || Matches(outer, rest))
}

// CoversSite reports whether a rule's value matches every path.
func CoversSite(value string) bool {
	for i := range len(value) {
		if c := value[i]; c != '/' && c != '*' && c != '$' {
			return false
		}
	}
	return value != "" && Covers(value, "/")
}

// LiteralStart returns the text that every path matching a pattern starts with,
// and whether a star follows it.
func LiteralStart(pattern string) (start string, wild bool) {
	start, _, wild = strings.Cut(strings.TrimSuffix(pattern, "$"), "*")
	return start, wild
}

// Overlaps reports whether some path matches both normalised patterns.
func Overlaps(a, b string) bool {
	headA, tailA, exactA := ends(a)
	headB, tailB, exactB := ends(b)
	switch {
	case exactA:
		return Matches(b, headA)
	case exactB:
		return Matches(a, headB)
	}
	return (strings.HasPrefix(headA, headB) || strings.HasPrefix(headB, headA)) &&
		(strings.HasSuffix(tailA, tailB) || strings.HasSuffix(tailB, tailA))
}

// ends returns the text that a matching path starts with and ends with, and
// whether the path can hold nothing more.
func ends(pattern string) (head, tail string, exact bool) {
	body, anchored := strings.CutSuffix(pattern, "$")
	head, wild := LiteralStart(pattern)
	if anchored {
		tail = body[strings.LastIndexByte(body, '*')+1:]
	}
	return head, tail, anchored && !wild
}
