package glob

import (
	"slices"
	"sort"
	"strings"
)

// Index finds the patterns that may share a path, without comparing every pair of
// two long lists. It files normalised patterns by their head: the text before any star.
type Index struct {
	sorted    []string
	byHead    map[string][]string
	hasLength []bool // whether some head has it
}

// NewIndex takes a list that stays as it is.
func NewIndex(patterns []string) *Index {
	x := &Index{sorted: slices.Clone(patterns), byHead: make(map[string][]string, len(patterns))}
	slices.Sort(x.sorted)
	for i, pattern := range patterns {
		head, _ := LiteralStart(pattern)
		if others := x.byHead[head]; others != nil {
			x.byHead[head] = append(others, pattern)
		} else {
			x.byHead[head] = patterns[i : i+1 : i+1]
		}
		x.hasLength = append(x.hasLength, make([]bool, max(len(head)+1-len(x.hasLength), 0))...)
		x.hasLength[len(head)] = true
	}
	return x
}

// Near visits the patterns that could share a path with this one, until visit
// returns false. Those are the ones whose head begins its head, or begins with it.
func (x *Index) Near(pattern string, visit func(other string) bool) {
	head, _ := LiteralStart(pattern)
	for length := range min(len(head), len(x.hasLength)) {
		if !x.hasLength[length] {
			continue
		}
		for _, other := range x.byHead[head[:length]] {
			if !visit(other) {
				return
			}
		}
	}
	first, _ := slices.BinarySearch(x.sorted, head)
	rest := x.sorted[first:]
	for _, other := range rest[:sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(rest[i], head) })] {
		if !visit(other) {
			return
		}
	}
}
