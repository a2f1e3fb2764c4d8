package diff

import (
	"slices"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// A crawler that is named in several groups reads them all, so a file can have
// far more to read than it has lines. Real files stay far below this.
const maxBytesRead = 16 * syntax.MaxFileBytes

// version is one of the two files.
type version struct {
	*match.File
	fileWide  records
	readings  map[*match.Directives]*reading
	ruleSets  map[string]*ruleSet // by dialect and rule lines
	key       []byte              // room for making a ruleSet's key
	bytesRead int
}

// reading is what a file tells the crawlers that have the same directives.
type reading struct {
	rules   *ruleSet
	records records
	grouped bool
}

func newVersion(robots []byte) *version {
	f := match.Parse(robots)
	return &version{
		File: f, fileWide: fileRecords(f.File),
		readings: map[*match.Directives]*reading{}, ruleSets: map[string]*ruleSet{},
	}
}

// readingOf returns nil once the file has taken too much reading.
func (v *version) readingOf(agent match.Agent) *reading {
	directives, _ := v.Directives(agent)
	if known := v.readings[directives]; known != nil || v.bytesRead > maxBytesRead {
		return known
	}
	r := &reading{grouped: len(directives.Groups) > 0}
	const usualLineBytes = 48
	v.key = append(slices.Grow(v.key[:0], usualLineBytes*directives.Size()), byte(directives.Dialect))
	v.bytesRead += directives.Size() // a byte for each line that Lines skips, too
	for line := range directives.Lines() {
		v.bytesRead += line.Span.End - line.Span.Start
		if line.Kind.IsRule() {
			v.key = append(append(v.key, v.Source[line.Key.Start:line.Value.End]...), '\n')
		} else if line.Kind != syntax.Unknown {
			r.records.add(line.Kind, v.Value(line))
		}
	}
	r.records.sort()
	if r.rules = v.ruleSets[string(v.key)]; r.rules == nil {
		r.rules = &ruleSet{key: string(v.key), file: v.File, token: agent.Token}
		v.ruleSets[r.rules.key] = r.rules
	}
	v.readings[directives] = r
	return r
}
