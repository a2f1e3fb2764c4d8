package lint

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/spell"
	"github.com/crawlrules/crawlrules/wasm/internal/token"
	"github.com/crawlrules/crawlrules/wasm/lint/vocabulary"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func checkMisspeltAgent(p *pass) {
	const stepsToCompare = 400
	meanings, named := map[string]string{}, map[*bots.Bot]bool{}
	for _, line := range p.byKind[syntax.UserAgent] {
		named[botNamed(p.Value(line))] = true
	}
	p.each(p.byKind[syntax.UserAgent], func(p *pass, line *syntax.Line, value string) {
		name, _ := match.RFC.Names(value)
		meant, known := meanings[name]
		if !known && p.spend(stepsToCompare) {
			meant = meantAgent(name)
			meanings[name] = meant
		}
		if meant == "" || named[bots.Lookup(meant)] || p.isGarbled(line) {
			return
		}
		p.reportAs(Warning, meant, line, line.Value, "lint.misspelt-agent", meant, value).
			suggest(replace(line.Value, meant), "lint.fix.write-name", meant)
	})
}

// meantAgent returns the well-known crawler that a name misses, or "".
func meantAgent(name string) string {
	if name == "" || strings.ContainsAny(name, symbols) || botNamed(name) != nil || googleNamed(name) != nil {
		return ""
	}
	letters := vocabulary.Letters(name)
	if meant := vocabulary.Agents[letters]; meant != "" {
		return meant
	}
	for _, wanted := range vocabulary.WellKnown {
		if resembles(letters, wanted) {
			return vocabulary.Agents[wanted]
		}
	}
	return ""
}

// resembles compares the vocabulary.Letters of two names.
func resembles(letters, wanted string) bool {
	if !strings.HasPrefix(letters, wanted[:1]) {
		return false
	}
	// A common ending is no likeness, and one letter is too much of a short name.
	for _, ending := range []string{"bot", "spider"} {
		if strings.HasSuffix(letters, ending) && strings.HasSuffix(wanted, ending) {
			letters, wanted = strings.TrimSuffix(letters, ending), strings.TrimSuffix(wanted, ending)
		}
	}
	return letters == wanted || len(wanted) > 2 && spell.Nearest(letters, []string{wanted}) != ""
}

// googleNamed returns the Google crawler that a User-agent value addresses, or nil.
func googleNamed(userAgentValue string) *bots.Bot {
	name, _ := match.Google.Names(userAgentValue)
	if bot := bots.Lookup(name); bot != nil && bot.GoogleParser {
		return bot
	}
	return nil
}

// symbols show that a User-agent value is something other than a name.
const symbols = `*,("`

func checkInvalidAgent(p *pass, line *syntax.Line, value string) {
	id, subject, names := misaddressed(value)
	if id == "" || namesStar(value) || p.isGarbled(line) {
		return
	}
	d := p.reportAs(Warning, id, line, directive(line), id, subject)
	if plain := strings.Join(names, p.lineEnd+"User-agent: "); plain != "" && plain != value {
		d.suggest(replace(line.Value, plain), "lint.fix.plain-names")
	}
}

// crawlerList returns the words of a list without commas, or nil. Names have spaces too, so every word must be a known crawler.
func crawlerList(value string) []string {
	words := strings.FieldsFunc(value, func(c rune) bool { return strings.ContainsRune(listSeparators, c) })
	if len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { return bots.Lookup(word) == nil }) {
		return words
	}
	return nil
}

// misaddressed returns the id and argument of the message on a User-agent value, and the names that were meant.
func misaddressed(value string) (id, subject string, names []string) {
	if value == "" {
		return "lint.invalid-agent.empty", "", nil
	}
	if token.Valid(value) || value == "*" {
		return "", "", nil
	}
	if strings.Contains(value, "(") {
		bot := bots.FromHeader(value)
		if bot == nil || bot == botNamed(value) || !strings.Contains(value, "/") {
			return "", "", nil
		}
		return "lint.invalid-agent.header", bot.Token, []string{bot.Token}
	}
	parts := crawlerList(value)
	if parts == nil && strings.ContainsAny(value, symbols) {
		parts = strings.Split(value, ",")
	}
	for _, part := range parts {
		if name := strings.Trim(part, " \t\"'"); name == "*" {
			names = append(names, name)
		} else if name = strings.Trim(name, "*"); name != "" {
			names = append(names, strings.ToValidUTF8(name, ""))
		}
	}
	switch {
	case parts == nil, strings.Contains(value, "["): // the latter is copied from a web server's rewrite rule, flags and all
		return "", "", nil
	case len(names) > 1:
		return "lint.invalid-agent.list", names[1], names
	case googleNamed(value) != nil || botNamed(value) != nil:
		return "", "", nil
	}
	return "lint.invalid-agent.symbols", value, names
}
