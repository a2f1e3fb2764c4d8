package terminal

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	progressDelay    = 500 * time.Millisecond // short work shows none
	progressInterval = 100 * time.Millisecond
)

// ClearLine goes before a message that may interrupt a Progress.
const ClearLine = "\r\x1b[K"

// Progress counts work done, on a line of a terminal.
type Progress struct {
	done atomic.Int64
	// Stop clears the line. It may be called more than once.
	Stop func()
}

// StartProgress shows "N what" on w until Stop, if w is a terminal.
func StartProgress(w io.Writer, what string) *Progress {
	p := &Progress{Stop: func() {}}
	if !IsScreen(w) {
		return p
	}
	stop := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { p.draw(w, what, stop) })
	p.Stop = sync.OnceFunc(func() {
		close(stop)
		drawing.Wait()
	})
	return p
}

// Add counts pieces of work.
func (p *Progress) Add(pieces int) { p.done.Add(int64(pieces)) }

func (p *Progress) draw(w io.Writer, what string, stop <-chan struct{}) {
	began, cleanup := time.Now(), ""
	for wait := progressDelay; ; wait = progressInterval {
		select {
		case <-stop:
			fmt.Fprint(w, cleanup)
			return
		case <-time.After(wait):
			fmt.Fprintf(w, "%s%s %s in %.0f s", ClearLine, Number(int(p.done.Load())), what, time.Since(began).Seconds())
			cleanup = ClearLine
		}
	}
}
