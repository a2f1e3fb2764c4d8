package match

import (
	"iter"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Directives are the lines that a file addresses to some crawlers: those of the
// groups that they obey, and the delays below their name. Crawlers that have the
// same *Reading and equal delays share one *Directives.
type Directives struct {
	*Reading
	index  *directiveIndex
	delays []int // indexes in index.delays
}

// directiveIndex is made when a file is first asked for Directives.
type directiveIndex struct {
	bodies   [][]syntax.Line        // by group: its lines from the first that isShared
	delays   [][]*syntax.Line       // the distinct lists that headings have
	delaysOf map[*namedGroups][]int // indexes in delays
	known    map[directivesKey]*Directives
}

type directivesKey struct {
	reading *Reading
	delays  string
}

// Directives returns the lines that are addressed to an agent, and why they are.
func (f *File) Directives(a Agent) (*Directives, Group) {
	named, group := f.choose(a)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.directives == nil {
		f.directives = f.indexDirectives()
	}
	if x := f.directives; named.directives == nil {
		key := directivesKey{named.reading, string(appendNumbers(nil, x.delaysOf[named]))}
		if x.known[key] == nil {
			x.known[key] = &Directives{named.reading, x, x.delaysOf[named]}
		}
		named.directives = x.known[key]
	}
	return named.directives, group
}

func (f *File) indexDirectives() *directiveIndex {
	x := &directiveIndex{delaysOf: map[*namedGroups][]int{}, known: map[directivesKey]*Directives{}}
	for _, g := range f.Groups {
		lines := g.Lines
		for len(lines) > 0 && !isShared(&lines[0]) {
			lines = lines[1:]
		}
		x.bodies = append(x.bodies, lines)
	}
	positions, text := map[string]int{}, []byte{}
	for _, heading := range f.Headings() {
		if heading.Delays == nil {
			continue
		}
		text = text[:0]
		for _, line := range heading.Delays {
			text = append(append(append(text, byte(line.Kind)), f.Value(line)...), '\n')
		}
		n, known := positions[string(text)]
		if !known {
			n, positions[string(text)] = len(x.delays), len(x.delays)
			x.delays = append(x.delays, heading.Delays)
		}
		for _, line := range heading.Names {
			for _, named := range f.namesOn(line) {
				x.delaysOf[named] = appendNew(x.delaysOf[named], n)
			}
		}
	}
	return x
}

// isShared reports whether a line of a group is a record for all its names.
func isShared(line *syntax.Line) bool {
	return line.Kind.IsRecord() && line.Kind != syntax.UserAgent && !line.ForWholeFile() && !line.Kind.IsDelay()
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
