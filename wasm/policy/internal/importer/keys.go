package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// keyIndex finds the key that a policy has for a line of the file.
type keyIndex struct {
	*model.Policy
	values map[tableValue]string
	names  map[string]nameKey // by lower-case name or purpose
}

type tableValue struct {
	table string      // "" for the top level, or such as "groups[0]"
	kind  syntax.Kind // Unknown for any line of extra
	value string
}

type nameKey struct {
	key, table string
	inherits   bool
}

func newKeyIndex(p *model.Policy) *keyIndex {
	x := &keyIndex{p, make(map[tableValue]string, len(p.Disallow)+len(p.Allow)), map[string]nameKey{}}
	x.addTable("", &model.Group{Disallow: p.Disallow, Allow: p.Allow, Extra: p.Extra})
	for i, url := range p.Sitemaps {
		if url[0] == '/' {
			url = p.Site + url
		}
		x.values[tableValue{"", syntax.Sitemap, url}] = report.Item("sitemaps", i)
	}
	x.values[tableValue{"", syntax.Unknown, resolve.SignalLine(p.Signals)}] = "signals"
	if p.CrawlDelay != 0 {
		x.values[tableValue{"", syntax.CrawlDelay, resolve.FormatSeconds(p.CrawlDelay)}] = "crawlDelay"
	}
	if i := slices.Index(p.Presets, "block-all"); i >= 0 {
		x.values[tableValue{"", syntax.Disallow, "/"}] = report.Item("presets", i)
	}
	for i, word := range p.Block {
		x.names[strings.ToLower(word)] = nameKey{key: report.Item("block", i), table: report.Item("block", i)}
		x.values[tableValue{report.Item("block", i), syntax.Disallow, "/"}] = report.Item("block", i)
	}
	for i, word := range p.Except {
		x.names[strings.ToLower(word)] = nameKey{key: report.Item("except", i), inherits: true}
	}
	for i := range p.Groups {
		g, table := &p.Groups[i], report.Item("groups", i)
		x.addTable(table, g)
		for j, name := range g.Agents {
			x.names[strings.ToLower(name)] = nameKey{report.Item(table+".agents", j), table, g.Inherits()}
		}
	}
	return x
}

func (x *keyIndex) addTable(table string, g *model.Group) {
	add := func(key string, kind syntax.Kind, values []string) {
		key = report.Join(table, key)
		for i, value := range values {
			x.values[tableValue{table, kind, value}] = report.Item(key, i)
		}
	}
	add("disallow", syntax.Disallow, g.Disallow)
	add("allow", syntax.Allow, g.Allow)
	add("extra", syntax.Unknown, g.Extra)
	if g.CrawlDelay != nil {
		x.values[tableValue{table, syntax.CrawlDelay, resolve.FormatSeconds(*g.CrawlDelay)}] = report.Join(table, "crawlDelay")
	}
}

// ofName returns where the policy lists a crawler, by its name or its purpose.
func (x *keyIndex) ofName(agent match.Agent) nameKey {
	if agent.Token == "*" {
		return nameKey{table: x.names[agent.Token].table, inherits: true}
	}
	found := x.names[strings.ToLower(agent.Token)]
	if agent.Bot != nil {
		for _, purpose := range append(slices.Clip(agent.Bot.Purposes), bots.AI) {
			if agent.Bot.Has(purpose) {
				found = cmp.Or(found, x.names[string(purpose)])
			}
		}
	}
	return found
}

// ofLines returns the key of each line, from 0, or "" if it has none.
func (x *keyIndex) ofLines(src *source) []string {
	const mostTables = 8 // bounds the work for a group of many names
	keys, group := make([]string, len(src.Lines)), -1
	var tables []string // of the group's crawlers, the latest first, as a delay is theirs
	for i := range src.Lines {
		line := &src.Lines[i]
		if line.Group != group {
			group, tables = line.Group, nil
		}
		wanted := tableValue{kind: line.Kind, value: src.values[i]}
		switch {
		case line.Kind == syntax.UserAgent:
			name := x.ofName(match.NamedBy(src.Value(line)))
			if keys[i] = name.key; name.inherits {
				tables = slices.Insert(tables, 0, "")
			}
			// The rules of a blocked list go with its first name.
			if name.table != "" && (len(tables) == 0 || !strings.HasPrefix(name.table, "block")) {
				tables = slices.Insert(tables, 0, name.table)
			}
			tables = lists.Distinct(tables)
			tables = tables[:min(len(tables), mostTables)]
			continue
		case wanted.value == "":
			continue
		case line.Kind == syntax.CrawlDelay:
			seconds, _ := match.ParseDelay(wanted.value)
			wanted.value = resolve.FormatSeconds(seconds)
		case wanted.value == "/*" || wanted.value == "*":
			wanted.value = "/"
		case !line.Kind.IsRule() && line.Kind != syntax.Sitemap:
			wanted.kind = syntax.Unknown
		}
		if line.ForWholeFile() {
			keys[i] = x.values[wanted]
			continue
		}
		for _, wanted.table = range tables {
			keys[i] = cmp.Or(keys[i], x.values[wanted])
		}
	}
	return keys
}
