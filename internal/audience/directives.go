package audience

import (
	"encoding/binary"
	"iter"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Index finds each crawler's Directives without reading the whole file again.
type Index struct {
	file     *match.File
	bodies   [][]syntax.Line  // by group: its lines from the first that isShared
	delays   [][]*syntax.Line // the distinct lists that headings have
	delaysOf map[name][]int   // indexes in delays
	known    map[directivesKey]*Directives
}

type name struct {
	dialect match.Dialect
	lower   string
}

type directivesKey struct {
	reading *match.Reading
	delays  string
}

// NewIndex reads a file's groups and delays.
func NewIndex(f *match.File) *Index {
	x := &Index{file: f, delaysOf: map[name][]int{}, known: map[directivesKey]*Directives{}}
	for _, g := range f.Groups {
		lines := g.Lines
		for len(lines) > 0 && !isShared(&lines[0]) {
			lines = lines[1:]
		}
		x.bodies = append(x.bodies, lines)
	}
	positions := map[string]int{}
	for _, heading := range f.Headings() {
		if heading.Delays == nil {
			continue
		}
		var text []byte
		for _, line := range heading.Delays {
			text = append(append(append(text, byte(line.Kind)), f.Value(line)...), '\n')
		}
		n, known := positions[string(text)]
		if !known {
			n, positions[string(text)] = len(x.delays), len(x.delays)
			x.delays = append(x.delays, heading.Delays)
		}
		for _, line := range heading.Names {
			whole, short := match.RFC.Names(f.Value(line))
			cut, _ := match.Google.Names(f.Value(line))
			x.addDelays(match.RFC, whole, n)
			x.addDelays(match.RFC, short, n)
			x.addDelays(match.Google, cut, n)
		}
	}
	return x
}

func (x *Index) addDelays(dialect match.Dialect, token string, n int) {
	key := name{dialect, strings.ToLower(token)}
	if list := x.delaysOf[key]; token != "" && (list == nil || list[len(list)-1] != n) {
		x.delaysOf[key] = append(list, n)
	}
}

// isShared reports whether a line of a group is a record for all its names.
func isShared(line *syntax.Line) bool {
	return line.Kind.IsRecord() && line.Kind != syntax.UserAgent && !line.ForWholeFile() && !line.Kind.IsDelay()
}

// Directives are the lines that a file addresses to some crawlers: those of the
// groups that they obey, and the delays below their name. Crawlers that have the
// same *Reading and equal delays share one *Directives.
type Directives struct {
	*match.Reading
	index  *Index
	delays []int
}

// Directives returns the lines that are addressed to an agent, and why they are.
func (x *Index) Directives(a match.Agent) (*Directives, match.Group) {
	reading, group := x.file.Reading(a)
	var delays []int
	if len(x.delays) > 0 {
		delays = x.delaysOf[name{reading.Dialect, strings.ToLower(group.Name)}]
	}
	var text []byte
	for _, n := range delays {
		text = binary.AppendUvarint(text, uint64(n))
	}
	key := directivesKey{reading, string(text)}
	if x.known[key] == nil {
		x.known[key] = &Directives{reading, x, delays}
	}
	return x.known[key], group
}

// Lines returns the rules and other records in file order, with the delays last.
func (d *Directives) Lines() iter.Seq[*syntax.Line] {
	return func(yield func(*syntax.Line) bool) {
		for _, group := range d.Groups {
			body := d.index.bodies[group]
			for i := range body {
				if isShared(&body[i]) && !yield(&body[i]) {
					return
				}
			}
		}
		for _, n := range d.delays {
			for _, line := range d.index.delays[n] {
				if !yield(line) {
					return
				}
			}
		}
	}
}

// Size returns how many lines of the file Lines has to read.
func (d *Directives) Size() (lines int) {
	for _, group := range d.Groups {
		lines += len(d.index.bodies[group])
	}
	for _, n := range d.delays {
		lines += len(d.index.delays[n])
	}
	return lines
}
