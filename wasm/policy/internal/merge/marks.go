package merge

import (
	"bytes"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/scan"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Undo returns the base of a merged file, and any other file as it is. Lines
// below a BeginMark that has lost its EndMark are kept.
func Undo(robots []byte) []byte {
	if !bytes.Contains(robots, []byte("crawlrules")) {
		return robots
	}
	text := string(robots)
	start, begin := scan.AfterBOM(text), -1
	base := append(make([]byte, 0, len(text)), text[:start]...)
	for start < len(text) {
		end := scan.LineEnd(text, start)
		next := min(scan.AfterLineEnd(text, end), len(text))
		switch line := text[start:end]; {
		case line == boilerplate.BeginMark:
			begin = len(base)
		case line == boilerplate.EndMark:
			if begin >= 0 {
				base, begin = base[:begin], -1
			}
		case strings.HasPrefix(line, boilerplate.OffMark) && !strings.HasPrefix(line[len(boilerplate.OffMark):], "#"):
			base = append(base, text[start+len(boilerplate.OffMark):next]...)
		default:
			base = append(base, text[start:next]...)
		}
		start = next
	}
	return base
}

// edits are changes to a base, by the index of a line.
type edits struct {
	base   *syntax.File
	off    []bool
	before map[int]string // lines to add, each with its LF
}

func index(line *syntax.Line) int { return line.Number - 1 }

func (e *edits) isOff(line *syntax.Line) bool { return e.off[index(line)] }

func (e *edits) apply() []byte {
	src, lines, newline := e.base.Source, e.base.Lines, "\n"
	if strings.Contains(src, "\r\n") {
		newline = "\r\n"
	}
	merged, copied := make([]byte, 0, len(src)+4096), 0
	for i := range len(lines) + 1 {
		start, off := len(src), false
		if i < len(lines) {
			start, off = lines[i].Span.Start, e.off[i]
		}
		if added := e.before[i]; added != "" {
			merged, copied = append(merged, src[copied:start]...), start
			if i > 0 && lines[i-1].Span.End == start { // the last line has no end
				merged = append(merged, newline...)
			}
			merged = append(merged, strings.ReplaceAll(boilerplate.BeginMark+"\n"+added+boilerplate.EndMark+"\n", "\n", newline)...)
		}
		if off {
			merged, copied = append(append(merged, src[copied:start]...), boilerplate.OffMark...), start
		}
	}
	return append(merged, src[copied:]...)
}

// tighten drops the white space in and around records, and if asked all that is no record.
func tighten(base *syntax.File, recordsOnly bool) (tight []byte) {
	for i := range base.Lines {
		line := &base.Lines[i]
		text := line.Span.In(base.Source)
		if line.Kind.IsRecord() && !line.Has(syntax.TooLong|syntax.NoColon) {
			text = line.Key.In(base.Source) + ":" + base.Value(line)
			if !recordsOnly {
				text += base.Source[line.Value.End:line.Span.End]
			}
		}
		if line.Kind.IsRecord() || !recordsOnly {
			tight = append(append(tight, text...), '\n')
		}
	}
	return tight
}
