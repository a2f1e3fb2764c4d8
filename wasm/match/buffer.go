package match

import (
	"sync"
	"unsafe"
)

// buffer is borrowed memory for normalised text, so that verdicts allocate nothing.
type buffer struct{ bytes []byte }

var buffers = sync.Pool{New: func() any { return &buffer{make([]byte, 0, 1024)} }}

func borrow() *buffer { return buffers.Get().(*buffer) }

func (b *buffer) release() { buffers.Put(b) }

// hold takes what was appended to empty, and returns it as text that lasts
// until the buffer is next used.
func (b *buffer) hold(bytes []byte) string {
	b.bytes = bytes
	return view(bytes)
}

func (b *buffer) empty() []byte { return b.bytes[:0] }

// view saves a copy of bytes that do not change while the text is in use.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
