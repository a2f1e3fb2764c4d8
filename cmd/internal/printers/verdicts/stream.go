package verdicts

import (
	"context"
	"runtime"
	"sync"
)

// These bound a Stream's memory, whatever the number and length of its URLs.
const (
	batchVerdicts = 4096
	batchBytes    = 128 << 10
	mostQueued    = 6
)

// Stream asks a panel about many URLs. Reading them, asking on several cores and
// printing all go on at the same time.
type Stream struct {
	panel     *Panel
	batchURLs int
	filling   *batch
	queue     chan *batch // in input order, answered or not
	stopped   chan struct{}
}

// batch is a run of URLs with their verdicts.
type batch struct {
	urls     []string
	verdicts []Verdict // for each URL, one for each reading
	bytes    int
	before   []func()
	answered sync.WaitGroup
}

var spareBatches = sync.Pool{New: func() any { return new(batch) }}

// NewStream returns a stream for one Run. For someone who watches, no URL waits
// for a batch to fill.
func NewStream(panel *Panel, watched bool) *Stream {
	batchURLs := batchVerdicts / len(panel.readings)
	if watched {
		batchURLs = 1
	}
	queue := make(chan *batch, min(2*runtime.GOMAXPROCS(0), mostQueued))
	return &Stream{panel: panel, batchURLs: batchURLs, filling: new(batch), queue: queue, stopped: make(chan struct{})}
}

// Run calls read, which is to Add the URLs, in another goroutine. It passes each URL
// to row, in order, and calls flush after each batch. It ends at the first error.
func (s *Stream) Run(read func() error, row func(url string, verdicts []Verdict), flush func(rows int) error) error {
	defer close(s.stopped)
	var readErr error
	go func() {
		defer close(s.queue)
		readErr = read()
		_ = s.Send() // it fails only once Run has
	}()
	readings := len(s.panel.readings)
	for b := range s.queue {
		b.answered.Wait()
		for _, action := range b.before {
			action()
		}
		for i, url := range b.urls {
			row(url, b.verdicts[i*readings:][:readings])
		}
		if err := flush(len(b.urls)); err != nil {
			return err
		}
		clear(b.urls)
		b.urls, b.verdicts, b.bytes, b.before = b.urls[:0], b.verdicts[:0], 0, nil
		spareBatches.Put(b)
	}
	return readErr
}

// BeforeNext has Run call an action before the row of the next URL to be added. It is
// how read may print, as the output belongs to the goroutine of Run.
func (s *Stream) BeforeNext(action func()) { s.filling.before = append(s.filling.before, action) }

// Add takes a URL. It fails if no more are wanted.
func (s *Stream) Add(url string) error {
	b := s.filling
	if b.urls, b.bytes = append(b.urls, url), b.bytes+len(url); b.bytes < batchBytes && len(b.urls) < s.batchURLs {
		return nil
	}
	return s.Send()
}

// Send passes on the URLs so far, without waiting for a full batch. It fails if no more are wanted.
func (s *Stream) Send() error {
	b := s.filling
	if len(b.urls) == 0 {
		return nil
	}
	s.filling = spareBatches.Get().(*batch)
	b.answered.Go(func() {
		for _, url := range b.urls {
			b.verdicts = s.panel.ask(b.verdicts, url)
		}
	})
	select {
	case s.queue <- b:
		return nil
	case <-s.stopped:
		return context.Canceled
	}
}
