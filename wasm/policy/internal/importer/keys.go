package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// keyIndex finds the key that a policy has for a line of the file. A table is where
// a crawler's values stand: "" for the top level, or such as "groups[0]" or "block[0]".
type keyIndex struct {
	values map[tableValue]string
	names  map[string]nameKey // by the ID of a crawler, or by purpose
}

type tableValue struct {
	table string
	kind  syntax.Kind
	value string
}

type nameKey struct {
	key, table string
	inherits   bool
}

func newKeyIndex(p *model.Policy) *keyIndex {
	x := &keyIndex{make(map[tableValue]string, len(p.Disallow)+len(p.Allow)), map[string]nameKey{}}
	resolve.EachStatement(p, resolve.TopLevel, func(s resolve.Statement) {
		if s.Kind == syntax.Sitemap && s.Value[0] == '/' {
			s.Value = p.Site + s.Value
		}
		x.values[tableValue{"", s.Kind, s.Value}] = s.Key()
	})
	if i := slices.Index(p.Presets, "block-all"); i >= 0 {
		x.values[tableValue{"", syntax.Disallow, "/"}] = report.Item("presets", i)
	}
	for i, word := range p.Block {
		key := report.Item("block", i)
		x.names[word], x.values[tableValue{key, syntax.Disallow, "/"}] = nameKey{key: key, table: key}, key
	}
	for i, word := range p.Except {
		x.names[word] = nameKey{key: report.Item("except", i), inherits: true}
	}
	for i := range p.Groups {
		table := report.Item("groups", i)
		resolve.EachStatement(p, i, func(s resolve.Statement) {
			if s.Kind == syntax.UserAgent {
				x.names[resolve.CrawlerNamed(s.Value).ID] = nameKey{s.Key(), table, p.Groups[i].Inherits()}
			} else {
				x.values[tableValue{table, s.Kind, s.Value}] = s.Key()
			}
		})
	}
	return x
}

// ofName returns where the policy lists a crawler, by its name or its purpose.
func (x *keyIndex) ofName(c resolve.Crawler) nameKey {
	found := x.names[c.ID]
	if c.ID == "*" {
		return nameKey{table: found.table, inherits: true}
	}
	if c.Bot != nil {
		for _, purpose := range append(slices.Clip(c.Bot.Purposes), bots.AI) {
			if c.Bot.Has(purpose) {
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
	use := func(table string) {
		tables = append([]string{table}, slices.DeleteFunc(tables, func(t string) bool { return t == table })...)
		tables = tables[:min(len(tables), mostTables)]
	}
	for i := range src.Lines {
		line := &src.Lines[i]
		if line.Group != group {
			group, tables = line.Group, tables[:0]
		}
		switch {
		case line.Kind == syntax.UserAgent:
			name := x.ofName(resolve.CrawlerNamed(match.NamedBy(src.Value(line)).Token))
			if keys[i] = name.key; name.inherits {
				use("")
			}
			// The rules of a blocked list go with its first name.
			if name.table != "" && (len(tables) == 0 || !strings.HasPrefix(name.table, "block")) {
				use(name.table)
			}
		case src.values[i] == "":
		case line.ForWholeFile():
			keys[i] = x.ofValue(line.Kind, src.values[i], "")
		default:
			keys[i] = x.ofValue(line.Kind, src.values[i], tables...)
		}
	}
	return keys
}

// ofValue returns the key of a record in the first of the tables that has it.
func (x *keyIndex) ofValue(kind syntax.Kind, value string, tables ...string) string {
	if kind == syntax.CrawlDelay {
		seconds, _ := match.ParseDelay(value)
		value = resolve.FormatSeconds(seconds)
	} else if !kind.IsRule() && kind != syntax.Sitemap {
		kind = syntax.Unknown
	}
	for _, table := range tables {
		if key := x.values[tableValue{table, kind, plainest(value)}]; key != "" {
			return key
		}
	}
	return ""
}
