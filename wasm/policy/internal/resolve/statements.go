package resolve

import (
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Positions that a Statement may have.
const (
	TopLevel = -1 // in place of a group's position
	NoIndex  = -1 // in place of a position, for a key that is no list
)

// Statement is a value of a policy that becomes a line of the file.
type Statement struct {
	Group int
	List  string // the name of its key
	Index int
	Kind  syntax.Kind // Unknown where Value is the whole line, as in extra
	Value string
}

// TopStatement makes one of the top level.
func TopStatement(list string, index int, kind syntax.Kind, value string) Statement {
	return Statement{TopLevel, list, index, kind, value}
}

// Key returns where the policy has the value, such as "groups[0].disallow[2]".
func (s Statement) Key() string {
	key := s.List
	if s.Index != NoIndex {
		key = report.Item(key, s.Index)
	}
	if s.Group != TopLevel {
		key = report.Item("groups", s.Group) + "." + key
	}
	return key
}

// Line returns the line that the file has.
func (s Statement) Line() string {
	if s.Kind == syntax.Unknown {
		return s.Value
	}
	return s.Kind.Key() + ": " + s.Value
}

// EachStatement visits the values of one group, or of the TopLevel without its presets.
func EachStatement(p *model.Policy, group int, visit func(Statement)) {
	each := func(list string, kind syntax.Kind, values []string) {
		for i, value := range values {
			visit(Statement{group, list, i, kind, value})
		}
	}
	g := &model.Group{Disallow: p.Disallow, Allow: p.Allow, Extra: p.Extra}
	if group != TopLevel {
		g = &p.Groups[group]
	} else if p.CrawlDelay != 0 {
		g.CrawlDelay = &p.CrawlDelay
	}
	each("disallow", syntax.Disallow, g.Disallow)
	each("allow", syntax.Allow, g.Allow)
	each("extra", syntax.Unknown, g.Extra)
	each("agents", syntax.UserAgent, g.Agents)
	if g.CrawlDelay != nil {
		visit(Statement{group, "crawlDelay", NoIndex, syntax.CrawlDelay, FormatSeconds(*g.CrawlDelay)})
	}
	if group == TopLevel {
		visit(Statement{group, "signals", NoIndex, syntax.Unknown, SignalLine(p.Signals)})
		each("sitemaps", syntax.Sitemap, p.Sitemaps)
	}
}
