package policy

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/spell"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// advise warns of statements that are valid but unlikely to do what was meant.
func (l *layout) advise() {
	for i, word := range l.Except {
		lifted := slices.ContainsFunc(bots.Select(word), func(bot *bots.Bot) bool {
			return l.block.holds(bot) || l.block.names(Parent(bot))
		})
		if !lifted && !l.closed {
			l.report.warn("except-unused", item("except", i)+": "+quote(word)+
				" is not blocked by block or a preset, so listing it changes nothing; path rules still apply to it")
		}
	}
	l.report.adviseOnExtra("extra", l.Extra)
	byInitial := map[byte][]string{}
	for _, word := range selectors() {
		byInitial[word[0]|0x20] = append(byInitial[word[0]|0x20], word)
	}
	sharesRules := len(l.Disallow)+len(l.Allow) > 0
	for i, g := range l.Groups {
		key := item("groups", i)
		l.report.adviseOnExtra(key+".extra", g.Extra)
		for _, name := range g.Agents {
			// Zealbot is no misspelling of PetalBot, and a slip is rarely in the first letter.
			l.adviseOnName(key, name, byInitial[name[0]|0x20])
		}
		if l.byName["*"] != nil && !sharesRules && g.inherits() && !slices.Contains(g.Agents, "*") {
			l.report.warn("star-group", key+` does not get the rules of the "*" group, which is only for crawlers `+
				"without a group; move rules for every crawler to the top level")
		}
	}
}

func (l *layout) adviseOnName(key, name string, likely []string) {
	const longestWorthCorrecting = 40
	selected := bots.Select(name)
	switch {
	case selected != nil:
		if !slices.ContainsFunc(selected, func(bot *bots.Bot) bool { return !l.blocked(bot) }) {
			l.report.warn("group-unused", key+": every crawler of "+quote(name)+" is blocked, so the group's rules reach none")
		}
	case name != "*" && len(name) <= longestWorthCorrecting && len(l.report.warnings) < maxProblems:
		if nearest := spell.Nearest(name, likely); nearest != "" {
			l.report.warn("unknown-agent", key+": "+quote(name)+" is not a known crawler or purpose"+suggest(nearest))
		}
	}
}

func (r *report) adviseOnExtra(key string, lines []string) {
	for i, line := range lines {
		field, _, _ := strings.Cut(line, ":")
		if nearest := spell.Nearest(field, syntax.Keys()); nearest != "" && !strings.EqualFold(nearest, field) {
			r.warn("misspelt-extra", item(key, i)+": crawlers skip the field "+quote(field)+suggest(nearest))
		}
	}
}

// adviseOnHomePage announces a site that is not closed, yet drops out of search.
func adviseOnHomePage(robots []byte, r *report) {
	for _, agent := range bots.SearchEngines {
		if v := match.Compile(robots, agent).Explain("/"); !v.Allowed {
			r.warn("home-blocked", agent+" may not fetch the home page, so the site may drop out of its search results. "+v.Reason())
			return
		}
	}
}
