// Package suffix finds the next place where a piece occurs in a text, in time
// that grows with the piece and only with the logarithm of the text.
//
// The standard index/suffixarray lists every place rather than the next, and
// links regexp, for which the WebAssembly binary has no room.
package suffix

import "sort"

// Index is a suffix array, with a wavelet matrix over it. The zero value is ready for Build.
type Index struct {
	text   []byte
	sorted []int32 // where each suffix starts, in their order
	starts wavelet
	spare  []int32
}

// Build indexes a copy of a text in O(n log n), reusing the memory of the last one.
func (x *Index) Build(text string) {
	x.text = append(x.text[:0], text...)
	n := len(text)
	buckets := max(n, 256) + 2
	if len(x.spare) < 3*n+buckets {
		x.spare = make([]int32, 3*n+buckets)
	}
	x.sorted = x.spare[:n]
	rank, other, counts := x.spare[n:2*n], x.spare[2*n:3*n], x.spare[3*n:3*n+buckets]
	x.sort(rank, other, counts)
	copy(rank, x.sorted)
	x.starts.build(rank, other)
}

// sort ranks the suffixes by their first 1, 2, 4... bytes, until no two tie.
func (x *Index) sort(rank, other, counts []int32) {
	n, sorted := len(x.text), x.sorted
	for i := range n {
		rank[i], other[i] = int32(x.text[i])+1, int32(i)
	}
	countingSort(sorted, other, rank, counts)
	for half := 1; half < n; half *= 2 {
		// First by the second half, which the last few suffixes lack.
		bySecond := other[:0]
		for i := n - half; i < n; i++ {
			bySecond = append(bySecond, int32(i))
		}
		for _, i := range sorted {
			if int(i) >= half {
				bySecond = append(bySecond, i-int32(half))
			}
		}
		countingSort(sorted, bySecond, rank, counts)

		var distinct, lastFirst, lastSecond int32
		for _, i := range sorted {
			first, second := rank[i], int32(0)
			if int(i)+half < n {
				second = rank[int(i)+half]
			}
			if first != lastFirst || second != lastSecond {
				distinct, lastFirst, lastSecond = distinct+1, first, second
			}
			other[i] = distinct
		}
		if int(distinct) == n {
			return
		}
		rank, other = other, rank
	}
}

// countingSort puts from into to, in order of rank and otherwise as they were.
func countingSort(to, from, rank, counts []int32) {
	clear(counts)
	for _, r := range rank {
		counts[r+1]++
	}
	for r := 1; r < len(counts); r++ {
		counts[r] += counts[r-1]
	}
	for _, i := range from {
		to[counts[rank[i]]] = i
		counts[rank[i]]++
	}
}

// Next returns the first offset, from a given one on, at which the text has a
// piece that is not empty, or -1.
func (x *Index) Next(piece string, from int) int {
	if from >= len(x.text) {
		return -1
	}
	head := func(i int) []byte {
		suffix := x.text[x.sorted[i]:]
		return suffix[:min(len(suffix), len(piece))]
	}
	low := sort.Search(len(x.sorted), func(i int) bool { return string(head(i)) >= piece })
	if low == len(x.sorted) || string(head(low)) != piece {
		return -1
	}
	count := sort.Search(len(x.sorted)-low, func(i int) bool { return string(head(low+i)) != piece })
	return x.starts.next(x.starts.depth-1, low, low+count, from)
}
