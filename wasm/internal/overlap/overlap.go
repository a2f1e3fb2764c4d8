// Package overlap finds the patterns that may share a path, without comparing
// every pair of two long lists.
package overlap

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/match"
)

// Index files normalised patterns by their head: the text before any star.
type Index struct {
	sorted      []string
	byHead      map[string][]string
	headLengths []int
}

// NewIndex keeps no reference to the list.
func NewIndex(patterns []string) *Index {
	x := &Index{sorted: slices.Clone(patterns), byHead: make(map[string][]string, len(patterns))}
	slices.Sort(x.sorted)
	for _, pattern := range patterns {
		head, _ := match.LiteralStart(pattern)
		x.byHead[head] = append(x.byHead[head], pattern)
		if at, known := slices.BinarySearch(x.headLengths, len(head)); !known {
			x.headLengths = slices.Insert(x.headLengths, at, len(head))
		}
	}
	return x
}

// Near visits the patterns that could share a path with this one, until visit
// returns false. Those are the ones whose head begins its head, or begins with it.
func (x *Index) Near(pattern string, visit func(other string) bool) {
	head, _ := match.LiteralStart(pattern)
	for _, length := range x.headLengths {
		if length >= len(head) {
			break
		}
		for _, other := range x.byHead[head[:length]] {
			if !visit(other) {
				return
			}
		}
	}
	first, _ := slices.BinarySearch(x.sorted, head)
	for _, other := range x.sorted[first:] {
		if !strings.HasPrefix(other, head) || !visit(other) {
			return
		}
	}
}

// MayMatchEscape reports whether a pattern's text can lie on a %2F or %3A. The RFC
// dialect tries a query both with those and with the slashes and colons that they
// stand for, so two patterns can meet in different forms.
func MayMatchEscape(pattern string) bool {
	parts := []string{"%2F", "%3A", "%*", "%2*", "%3*", "*2*", "*3*", "*2F", "*3A", "*F", "*A"}
	return strings.ContainsAny(pattern, "%23FA") && slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(pattern, part) })
}

// InQuery reports whether one pattern may match a query as it is, while the other
// matches it escaped. It errs towards true.
func InQuery(raw, escaped string) bool {
	if !MayMatchEscape(escaped) {
		return false
	}
	head, rest, starred := strings.Cut(raw, "*")
	return starred && match.Overlaps(head+"*"+strings.ReplaceAll(strings.ReplaceAll(rest, "/", "*"), ":", "*"), escaped)
}
