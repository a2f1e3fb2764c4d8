package match

import (
	"encoding/binary"
	"strings"
	"sync"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// File is a robots.txt that many crawlers are asked about. It is safe for
// concurrent use, and its memory does not grow with the agents that it is given.
type File struct {
	*syntax.File

	mutex    sync.Mutex
	names    map[dialectName]*namedGroups
	noGroups [RFC + 1]namedGroups // by dialect, for the crawlers that obey none
	readings map[string]*Reading  // by dialect and groups
}

// Reading is some groups of a file as one dialect reads them. Crawlers that have
// the same *Reading get the same verdicts.
type Reading struct {
	Dialect Dialect
	Groups  []int // indexes in File.Groups; read-only

	rules func() *indexedRules
}

type dialectName struct {
	dialect Dialect
	lower   string
}

// namedGroups are the groups that have one name.
type namedGroups struct {
	first   *syntax.Line
	groups  []int
	reading *Reading
}

// Parse reads a file once for any number of crawlers. It keeps no reference to robots.
func Parse(robots []byte) *File {
	f := &File{File: syntax.Parse(robots), names: map[dialectName]*namedGroups{}, readings: map[string]*Reading{}}
	for i := range f.Lines {
		if line := &f.Lines[i]; line.Kind == syntax.UserAgent {
			whole, short := RFC.Names(f.Value(line))
			cut, _ := Google.Names(f.Value(line))
			f.addName(RFC, whole, line)
			f.addName(Google, cut, line)
			if short != whole {
				f.addName(RFC, short, line)
			}
		}
	}
	return f
}

func (f *File) addName(dialect Dialect, name string, line *syntax.Line) {
	key := dialectName{dialect, strings.ToLower(name)}
	if named := f.names[key]; named == nil {
		f.names[key] = &namedGroups{first: line, groups: []int{line.Group}}
	} else if named.groups[len(named.groups)-1] != line.Group {
		named.groups = append(named.groups, line.Group)
	}
}

// For answers as Compile does. Crawlers that obey the same groups share their
// rules, so a further matcher costs little time or memory.
func (f *File) For(agent string, options ...Option) *Matcher {
	a := f.identify(Resolve(agent, options...))
	reading, group := f.Reading(a)
	return &Matcher{indexedRules: reading.rules(), agent: a, group: group}
}

func (f *File) identify(a Agent) Agent {
	return a.among(func(product string) bool { return f.names[dialectName{RFC, strings.ToLower(product)}] != nil })
}

// Reading returns the groups that an agent obeys, and why it obeys them.
func (f *File) Reading(a Agent) (*Reading, Group) {
	a = f.identify(a)
	names := []string{a.Token, "*"}
	if a.Bot != nil {
		names = append(names, a.Bot.Fallbacks...)
	}
	c, obeyed := newChooser(&a), &f.noGroups[a.Dialect]
	for _, name := range names {
		if named := f.names[dialectName{a.Dialect, strings.ToLower(name)}]; named != nil && c.see(&a, f.Source, pack(named.first), 0) {
			obeyed = named
		}
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if obeyed.reading == nil {
		obeyed.reading = f.reading(a.Dialect, obeyed.groups)
	}
	return obeyed.reading, c.describe(&a)
}

func (f *File) reading(dialect Dialect, groups []int) *Reading {
	key := append(make([]byte, 0, 32), byte(dialect))
	for _, group := range groups {
		key = binary.AppendUvarint(key, uint64(group))
	}
	r := f.readings[string(key)]
	if r == nil {
		r = &Reading{dialect, groups, sync.OnceValue(func() *indexedRules { return rulesIn(f.File, groups, dialect) })}
		f.readings[string(key)] = r
	}
	return r
}
