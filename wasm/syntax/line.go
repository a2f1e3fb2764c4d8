// Package syntax splits a robots.txt into lines, as crawlers do. Any bytes
// parse: what cannot be understood becomes an Invalid or Unknown line.
package syntax

const (
	// MaxFileBytes is how much of a file crawlers read.
	MaxFileBytes = 512_000
	// MaxLineBytes is how much of a line Google's parser reads.
	MaxLineBytes = 16_663
)

// Span is a range of byte offsets into the file; End is exclusive.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// In returns the text of src that the span covers.
func (s Span) In(src string) string { return src[s.Start:s.End] }

// Line is one line of a file.
type Line struct {
	Number int // from 1
	Group  int // index of the group that the line lies in; -1 above the first
	Kind   Kind
	Traits Traits
	Span   Span // without the line end or a leading BOM
	Key    Span // trimmed; empty unless the line is a record
	Value  Span // trimmed, without a comment
}

// Traits are facts about how a line is written.
type Traits uint8

const (
	// Misspelt marks a key that is understood but not spelt the standard way.
	Misspelt Traits = 1 << iota
	// NoColon marks a record whose key and value only white space separates.
	NoColon
	// TooLong marks a line that is read only up to MaxLineBytes.
	TooLong
	// Accidental marks a line that is a record only because Google's parser forgives
	// its spelling, while its value does not suit the field: "allow me".
	Accidental
)

// ForWholeFile reports whether a record holds for every crawler. A License or an
// unknown record does so only above the first group.
func (l *Line) ForWholeFile() bool {
	scopedByPlace := l.Kind == License || l.Kind == Unknown
	return !l.Kind.InGroup() && (!scopedByPlace || l.Group < 0)
}

// Has reports whether the line has any of the traits.
func (l *Line) Has(traits Traits) bool { return l.Traits&traits != 0 }
