package logs

import (
	"io"
	"runtime"
	"slices"
	"sync"
)

const (
	blockSize   = 1 << 20 // the tables move to another core's cache for each block
	maxScanners = 8       // reading and merging take turns, so more would only wait
)

// ReadFile counts a whole file, as Write and EndFile would, on all cores. If
// reading fails, it returns the error with all before that counted.
//
// Goroutines scan blocks side by side, and merge them in the order of the log.
func (a *Analysis) ReadFile(name string, r io.Reader) error {
	var (
		reading  sync.Mutex
		err      error
		previous = make(chan struct{}) // closed when the block before the next one has been merged
		scanning sync.WaitGroup
	)
	close(previous)
	next := func(s *scanner) (turn, done chan struct{}) {
		reading.Lock()
		defer reading.Unlock()
		if err != nil {
			return nil, nil
		}
		block := slices.Grow(a.splitter.Start(s.block), blockSize)
		for end := len(block) + blockSize; len(block) < end && err == nil; {
			var n int
			n, err = r.Read(block[len(block):end])
			block = block[:len(block)+n]
		}
		s.block = a.splitter.Lines(block, err != nil)
		turn, previous = previous, make(chan struct{})
		return turn, previous
	}
	for i := range min(runtime.GOMAXPROCS(0), maxScanners) {
		s := a.scanner(i)
		scanning.Go(func() {
			for turn, done := next(s); turn != nil; turn, done = next(s) {
				assumed := *a.fields.Load()
				s.scan(assumed)
				<-turn
				if actual := *a.fields.Load(); actual != assumed {
					s.scan(actual)
				}
				a.merge(s)
				close(done)
			}
		})
	}
	scanning.Wait()
	a.closeFile(name)
	if err == io.EOF {
		return nil
	}
	return err
}
