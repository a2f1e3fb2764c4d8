package accesslog

import "bytes"

// MaxLine is the size of the longest line that is read.
const MaxLine = 256 << 10

// A log's first bytes tell whether it has a request on each line.
const openingSize = 64

// Splitter turns the pieces of one file into blocks of whole lines. Its zero value is ready.
type Splitter struct {
	unfinished []byte

	opened bool
	// The rest is for JSON in an array or spread over lines, which is given a line for each object.
	spread            bool
	depth             int
	inString, escaped bool
	previous          byte
	scratch           []byte
}

// Start returns block with the unfinished line as its content, for the caller to append a piece to.
func (s *Splitter) Start(block []byte) []byte { return append(block[:0], s.unfinished...) }

// Lines takes what Start returned, with a piece added, and returns its whole lines. It may change block.
func (s *Splitter) Lines(block []byte, last bool) []byte {
	fresh := len(s.unfinished)
	if !s.opened {
		if len(block) < openingSize && !last {
			s.unfinished = append(s.unfinished[:0], block...)
			return block[:0]
		}
		s.opened, s.spread, fresh = true, isSpread(block[:min(len(block), openingSize)]), 0
		block = block[:copy(block, bytes.TrimPrefix(block, []byte("\uFEFF")))]
	}
	if s.spread {
		block = append(block[:fresh], s.gather(block[fresh:])...)
	}
	end := len(block)
	if !last {
		if end = bytes.LastIndexByte(block[fresh:], '\n') + 1; end > 0 {
			end += fresh
		}
	}
	// Of a line that is too long, it is enough to keep what shows that.
	s.unfinished = append(s.unfinished[:0], block[end:min(len(block), end+MaxLine+1)]...)
	return block[:end]
}

func isSpread(opening []byte) bool {
	text := trimStart(string(opening))
	if len(text) < 2 {
		return false
	}
	return text[0] == '[' && trimStart(text[1:] + ".")[0] == '{' || text[0] == '{' && (text[1] == '\n' || text[1] == '\r')
}

// gather puts each outermost object on a line, and drops the array around them.
func (s *Splitter) gather(piece []byte) []byte {
	out := s.scratch[:0]
	for _, c := range piece {
		// No string holds a line end, and no object an array that starts a line: there, an object was cut short.
		if s.inString && c == '\n' || s.depth > 0 && c == '[' && s.previous == '\n' {
			out, s.depth, s.inString, s.escaped = append(out, '\n'), 0, false, false
		}
		s.previous = c
		switch {
		case s.inString:
			s.inString, s.escaped = s.escaped || c != '"', !s.escaped && c == '\\'
		case c <= ' ' && (s.depth > 0 || c != '\n'), s.depth == 0 && (c == '[' || c == ']' || c == ','):
			continue
		case c == '"':
			s.inString = true
		case c == '{':
			s.depth++
		case c == '}' && s.depth > 0:
			if s.depth--; s.depth == 0 {
				out, c = append(out, c), '\n'
			}
		}
		out = append(out, c)
	}
	s.scratch = out
	return out
}
