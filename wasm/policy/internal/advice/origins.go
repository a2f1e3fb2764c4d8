package advice

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// lineIndex files statements under their lines, without stars, since inheriting may add some.
type lineIndex map[string][]resolve.Statement

func starless(line string) string { return strings.ReplaceAll(line, "*", "") }

func (x lineIndex) add(s resolve.Statement) {
	line := starless(s.Line())
	x[line] = append(x[line], s)
}

// origins tells which statements put a line into a generated file.
type origins struct {
	*syntax.File
	layout *resolve.Layout
	shared lineIndex
	groups map[int]*groupOrigins // by group of the file, or -1 above the first; filled on demand
}

// groupOrigins is what went into a group of the file.
type groupOrigins struct {
	own      lineIndex
	inherits bool
}

func newOrigins(l *resolve.Layout, file *syntax.File) *origins {
	o := &origins{File: file, layout: l, shared: lineIndex{}, groups: map[int]*groupOrigins{-1: {inherits: true}}}
	resolve.EachStatement(l.Policy, resolve.TopLevel, o.shared.add)
	for i, name := range l.Presets {
		preset := model.FindPreset(name)
		resolve.EachStatement(&model.Policy{Disallow: preset.Disallow, Allow: preset.Allow}, resolve.TopLevel, func(s resolve.Statement) {
			s.List, s.Index = "presets", i
			o.shared.add(s)
		})
	}
	return o
}

// of returns at least one statement, which has no key if the line is the generator's own.
func (o *origins) of(number int) []resolve.Statement {
	line := &o.Lines[number-1]
	text, g := line.Span.In(o.Source), o.group(line.Group)
	candidates := slices.Clone(g.own[starless(text)])
	if g.inherits || !line.Kind.InGroup() {
		candidates = append(candidates, o.shared[starless(text)]...)
	}
	if len(candidates) == 0 {
		return []resolve.Statement{resolve.TopStatement("", resolve.NoIndex, syntax.Unknown, text)}
	}
	if slices.ContainsFunc(candidates, func(s resolve.Statement) bool { return s.Line() == text }) {
		return slices.DeleteFunc(candidates, func(s resolve.Statement) bool { return s.Line() != text })
	}
	return candidates
}

func (o *origins) group(index int) *groupOrigins {
	if known := o.groups[index]; known != nil {
		return known
	}
	l, g, added := o.layout, &groupOrigins{own: lineIndex{}}, map[int]bool{}
	o.groups[index] = g
	for _, line := range o.Groups[index].Lines {
		if line.Kind != syntax.UserAgent {
			continue
		}
		c := resolve.CrawlerNamed(o.Value(&line))
		if l.Blocked(c.Bot) {
			// Only the loss of a search engine is a finding in a group of blocked crawlers.
			if slices.Contains(bots.SearchEngines, c.Name) {
				i := slices.IndexFunc(l.Block, func(word string) bool { return slices.Contains(bots.Select(word), c.Bot) })
				g.own.add(resolve.TopStatement("block", i, syntax.Disallow, "/"))
			}
			continue
		}
		m := l.MembershipOf(c)
		g.inherits = g.inherits || l.Obeyed(c).Inherits
		if !m.Grouped() {
			m.ByName = l.ByName["*"]
		}
		for _, i := range slices.Concat(m.ByPurpose, m.ByName) {
			if c.Bot != nil && !slices.Contains(l.ByName[c.ID], i) { // there by its purpose or family
				g.own.add(resolve.Statement{Group: i, List: "agents", Index: resolve.NoIndex, Kind: syntax.UserAgent, Value: c.Name})
			}
			if !added[i] {
				added[i] = true
				resolve.EachStatement(l.Policy, i, g.own.add)
			}
		}
	}
	return g
}
