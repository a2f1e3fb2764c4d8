package suffix

import "math/bits"

// wavelet holds a list of numbers as a row for each of their bits. A row has
// the numbers in the order that the row above leaves them in: those with a zero
// there, then those with a one. So a range in one row is two ranges in the next.
type wavelet struct {
	blocks       []block
	length       int
	depth, width int // in rows and in blocks
}

type block struct {
	bits       uint64
	onesBefore int
}

// build takes numbers that are less than their count, and overwrites both slices.
func (w *wavelet) build(numbers, spare []int32) {
	w.length, w.depth, w.width = len(numbers), bits.Len(uint(len(numbers))), len(numbers)/64+1
	if len(w.blocks) < w.depth*w.width {
		w.blocks = make([]block, w.depth*w.width)
	}
	for bit := w.depth - 1; bit >= 0; bit-- {
		row := w.blocks[bit*w.width:][:w.width]
		clear(row)
		zeros, ones := numbers[:0], spare[:0]
		for i, number := range numbers {
			if number>>bit&1 == 0 {
				zeros = append(zeros, number)
			} else {
				ones = append(ones, number)
				row[i/64].bits |= 1 << (i % 64)
			}
		}
		copy(numbers[len(zeros):], ones)
		for i := 1; i < len(row); i++ {
			row[i].onesBefore = row[i-1].onesBefore + bits.OnesCount64(row[i-1].bits)
		}
	}
}

func (w *wavelet) onesBefore(bit, i int) int {
	b := &w.blocks[bit*w.width+i/64]
	return b.onesBefore + bits.OnesCount64(b.bits&(1<<(i%64)-1))
}

// next returns the least number in a range of a bit's row that is not less than
// least, or -1. The bits above that one are disregarded.
func (w *wavelet) next(bit, low, high, least int) int {
	switch {
	case low == high:
		return -1
	case bit < 0:
		return 0
	}
	lowOnes, highOnes := w.onesBefore(bit, low), w.onesBefore(bit, high)
	if least>>bit&1 == 0 {
		if found := w.next(bit-1, low-lowOnes, high-highOnes, least); found >= 0 {
			return found
		}
		least = 0
	}
	zeros := w.length - w.onesBefore(bit, w.length)
	if found := w.next(bit-1, zeros+lowOnes, zeros+highOnes, least); found >= 0 {
		return found | 1<<bit
	}
	return -1
}
