package loss

import (
	"slices"
	"sync"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// version is the old file or the new one.
type version struct {
	*match.File
	names    [][]string // by group
	crawlers map[string]*crawler
}

// crawler is what a file says to one name.
type crawler struct {
	*match.Matcher
	records func() map[string]bool // by recordKey
}

func newVersion(text []byte) *version {
	v := &version{File: match.Parse(text), crawlers: map[string]*crawler{}}
	v.names = make([][]string, len(v.Groups))
	for i := range v.Lines {
		if line := &v.Lines[i]; line.Kind == syntax.UserAgent {
			if name := match.NamedBy(v.Value(line)).Token; name != "" {
				v.names[line.Group] = append(v.names[line.Group], name)
			}
		}
	}
	return v
}

func (v *version) crawler(name string) *crawler {
	if v.crawlers[name] == nil {
		matcher := v.For(name)
		v.crawlers[name] = &crawler{matcher, sync.OnceValue(func() map[string]bool {
			keys := map[string]bool{}
			for _, record := range matcher.Agent().Records(v.File.File) {
				keys[recordKey(record)] = true
			}
			if seconds, _ := matcher.Agent().CrawlDelay(v.File.File); seconds == 0 { // which needs no line
				keys[recordKey(syntax.Record{Kind: syntax.CrawlDelay, Key: syntax.CrawlDelay.Key(), Value: "0"})] = true
			}
			return keys
		})}
	}
	return v.crawlers[name]
}

// has reports whether a rule is still there, though a stronger one may now decide.
func (c *crawler) has(allow bool, pattern string) bool {
	pattern = c.Agent().Dialect.Pattern(pattern)
	return slices.ContainsFunc(c.Rules(), func(r match.Rule) bool { return r.Allow == allow && r.Pattern == pattern })
}
