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
	filling   *Batch
	queue     chan *Batch // in input order, answered or not
	stopped   chan struct{}
}

// Batch is a run of URLs with their verdicts.
type Batch struct {
	URLs []string

	verdicts []Verdict
	bytes    int
	answered sync.WaitGroup
}

var spareBatches = sync.Pool{New: func() any { return new(Batch) }}

// Verdicts returns those on the URL at an index, one for each reading.
func (b *Batch) Verdicts(index int) []Verdict {
	readings := len(b.verdicts) / len(b.URLs)
	return b.verdicts[index*readings:][:readings]
}

// NewStream returns a stream for one Run. For someone who watches, no URL waits
// for a batch to fill.
func NewStream(panel *Panel, watched bool) *Stream {
	batchURLs := batchVerdicts / len(panel.readings)
	if watched {
		batchURLs = 1
	}
	queue := make(chan *Batch, min(2*runtime.GOMAXPROCS(0), mostQueued))
	return &Stream{panel: panel, batchURLs: batchURLs, filling: new(Batch), queue: queue, stopped: make(chan struct{})}
}

// Run calls read, which is to Add the URLs, in another goroutine. It passes each
// batch to show, in order, which must not keep it. It returns the error of either.
func (s *Stream) Run(read func() error, show func(*Batch) error) error {
	defer close(s.stopped)
	var readErr error
	go func() {
		defer close(s.queue)
		readErr = read()
		_ = s.Send() // it fails only once Run has
	}()
	for batch := range s.queue {
		batch.answered.Wait()
		if err := show(batch); err != nil {
			return err
		}
		clear(batch.URLs)
		batch.URLs, batch.verdicts, batch.bytes = batch.URLs[:0], batch.verdicts[:0], 0
		spareBatches.Put(batch)
	}
	return readErr
}

// Add takes a URL. It fails if no more are wanted.
func (s *Stream) Add(url string) error {
	b := s.filling
	if b.URLs, b.bytes = append(b.URLs, url), b.bytes+len(url); b.bytes < batchBytes && len(b.URLs) < s.batchURLs {
		return nil
	}
	return s.Send()
}

// Send passes on the URLs so far, without waiting for a full batch. It fails if no more are wanted.
func (s *Stream) Send() error {
	batch := s.filling
	if len(batch.URLs) == 0 {
		return nil
	}
	s.filling = spareBatches.Get().(*Batch)
	batch.answered.Go(func() {
		for _, url := range batch.URLs {
			batch.verdicts = s.panel.ask(batch.verdicts, url)
		}
	})
	select {
	case s.queue <- batch:
		return nil
	case <-s.stopped:
		return context.Canceled
	}
}
