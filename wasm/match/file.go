package match

import (
	"encoding/binary"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// File is a robots.txt that many crawlers are asked about. It is safe for
// concurrent use, and its memory does not grow with the agents that it is given.
type File struct {
	*syntax.File

	names   map[string]*name // by the name in lower case
	lengths uint64           // a bit for the length of each, which spares most look-ups
	unnamed name             // for the crawlers that obey no group

	mutex      sync.Mutex
	readings   map[string]*Reading // by dialect and groups
	directives *directiveIndex
}

// Reading is some groups of a file as one dialect reads them. Crawlers that have
// the same *Reading get the same verdicts.
type Reading struct {
	Dialect Dialect
	Groups  []int // indexes in File.Groups; read-only

	compile sync.Once
	rules   *indexedRules
}

// name has, for each dialect, the groups that bear one name.
type name struct{ google, rfc namedGroups }

type namedGroups struct {
	first  *syntax.Line // nil if there are none
	groups []int
	room   [1]int // for groups, as most names have only one

	// These are set when they are first asked for.
	reading    *Reading
	directives *Directives
}

func (n *name) in(d Dialect) *namedGroups {
	if d == Google {
		return &n.google
	}
	return &n.rfc
}

// Parse reads a file once for any number of crawlers. It keeps no reference to robots.
func Parse(robots []byte) *File { return NewFile(syntax.Parse(robots)) }

// NewFile is Parse for lines that are parsed already. They must stay as they are while it is in use.
func NewFile(parsed *syntax.File) *File {
	f := &File{File: parsed, readings: map[string]*Reading{}}
	var lines []*syntax.Line
	for i := range f.Lines {
		if f.Lines[i].Kind == syntax.UserAgent {
			lines = append(lines, &f.Lines[i])
		}
	}
	f.names = make(map[string]*name, len(lines))
	for _, line := range lines {
		for _, named := range f.namesOn(line) {
			if named.first == nil {
				named.first, named.groups = line, named.room[:0]
			}
			named.groups = appendNew(named.groups, line.Group)
		}
	}
	return f
}

// namesOn returns the names that a User-agent line gives, some of them twice. It adds any that are new.
func (f *File) namesOn(line *syntax.Line) [3]*namedGroups {
	whole, short := RFC.Names(f.Value(line))
	cut, _ := Google.Names(f.Value(line))
	n := f.add(whole)
	names := [...]*namedGroups{&n.rfc, &n.rfc, &n.google}
	if short != whole {
		names[1] = &f.add(short).rfc
	}
	if cut != whole {
		names[2] = &f.add(cut).google
	}
	return names
}

func (f *File) add(token string) *name {
	key := appendLower(make([]byte, 0, 64), token)
	n := f.names[string(key)]
	if n == nil {
		n = new(name)
		f.names[string(key)], f.lengths = n, f.lengths|1<<(len(token)%64)
	}
	return n
}

// named returns the groups that bear a name, or nil.
func (f *File) named(token string, d Dialect) *namedGroups {
	if f.lengths&(1<<(len(token)%64)) == 0 {
		return nil
	}
	if n := f.names[string(appendLower(make([]byte, 0, 64), token))]; n != nil && n.in(d).first != nil {
		return n.in(d)
	}
	return nil
}

// appendLower spares a look-up the allocation of strings.ToLower.
func appendLower(out []byte, text string) []byte {
	for i, c := range []byte(text) {
		if c >= utf8.RuneSelf {
			return append(out, strings.ToLower(text[i:])...)
		}
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		out = append(out, c)
	}
	return out
}

// appendNew adds a number, unless the list ends with it.
func appendNew(list []int, n int) []int {
	if len(list) > 0 && list[len(list)-1] == n {
		return list
	}
	return append(list, n)
}

// For answers as Compile does. Crawlers that obey the same groups share their
// rules, so a further matcher costs little time or memory.
func (f *File) For(agent string, options ...Option) *Matcher {
	a := f.identify(Resolve(agent, options...))
	r, group := f.Reading(a)
	r.compile.Do(func() { r.rules = rulesIn(f.File, r.Groups, r.Dialect) })
	return &Matcher{indexedRules: r.rules, agent: a, group: group}
}

func (f *File) identify(a Agent) Agent {
	return a.among(func(product string) bool { return f.named(product, RFC) != nil })
}

// Reading returns the groups that an agent obeys, and why it obeys them.
func (f *File) Reading(a Agent) (*Reading, Group) {
	obeyed, group := f.choose(a)
	return obeyed.reading, group
}

// choose shows the chooser only the first line of each name that the agent looks for, best first.
func (f *File) choose(a Agent) (*namedGroups, Group) {
	a = f.identify(a)
	tokens := append(make([]string, 0, 8), a.Token)
	if a.Bot != nil {
		tokens = append(tokens, a.Bot.Fallbacks...)
	}
	c, obeyed := newChooser(&a), f.unnamed.in(a.Dialect)
	for _, token := range append(tokens, "*") {
		if named := f.named(token, a.Dialect); named != nil && c.see(&a, f.Source, pack(named.first), 0) {
			obeyed = named
			break
		}
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if obeyed.reading == nil {
		key := appendNumbers(append(make([]byte, 0, 32), byte(a.Dialect)), obeyed.groups)
		if obeyed.reading = f.readings[string(key)]; obeyed.reading == nil {
			obeyed.reading = &Reading{Dialect: a.Dialect, Groups: obeyed.groups}
			f.readings[string(key)] = obeyed.reading
		}
	}
	return obeyed, c.describe(&a)
}

// appendNumbers writes a list as a key for a map.
func appendNumbers(key []byte, numbers []int) []byte {
	for _, n := range numbers {
		key = binary.AppendUvarint(key, uint64(n))
	}
	return key
}
