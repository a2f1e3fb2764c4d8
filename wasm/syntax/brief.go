package syntax

// Brief is a line in eight bytes: where its value lies, its number, and whether
// it is an Allow. It holds no pointer, so the garbage collector never scans a
// list of them. The value may still have white space and a comment around it,
// which TrimValue removes.
type Brief uint64

// A file of MaxFileBytes needs 19 bits for an offset or a line number.
const (
	numberShift = 20
	allowBit    = 1 << 47
	lengthShift = 48
)

func brief(value Span, number int) Brief {
	return Brief(value.Start) | Brief(number)<<numberShift | Brief(value.End-value.Start)<<lengthShift
}

// Brief returns the brief form of a record within the first MaxFileBytes.
func (l *Line) Brief() Brief {
	if l.Kind == Allow {
		return brief(l.Value, l.Number) | allowBit
	}
	return brief(l.Value, l.Number)
}

// Start returns the offset of the value.
func (b Brief) Start() int { return int(b & (1<<numberShift - 1)) }

// Length returns the length of the value.
func (b Brief) Length() int { return int(b >> lengthShift) }

// Number returns the line's number.
func (b Brief) Number() int { return int(b >> numberShift & (1<<numberShift - 1)) }

// Allow reports whether the line is an Allow.
func (b Brief) Allow() bool { return b&allowBit != 0 }

// TrimValue returns a Brief's value without its comment and outer white space.
func TrimValue(value string) string {
	return trim(value, Span{0, contentEnd(value, 0)}).In(value)
}
