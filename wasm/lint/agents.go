package lint

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/spell"
	"github.com/crawlrules/crawlrules/wasm/lint/vocabulary"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var misspeltAgentCheck = Check{
	ID: "misspelt-agent", Severity: Warning, Title: "A crawler's name is misspelt",
	Explanation: "Only letter case may differ.",
	run: func(p *pass) {
		const stepsToCompare = 400
		meant, named := map[string]string{}, map[*bots.Bot]bool{}
		p.each(syntax.UserAgent, func(_ *syntax.Line, value string) { named[botNamed(value)] = true })
		p.each(syntax.UserAgent, func(line *syntax.Line, value string) {
			name, _ := match.RFC.Names(value)
			token, known := meant[name]
			if !known && p.spend(stepsToCompare) {
				token = meantAgent(name)
				meant[name] = token
			}
			if token == "" || named[bots.Lookup(token)] || p.hasInvisible(line) || p.escapedEnds(line) != nil {
				return
			}
			p.reportAs(Warning, token, line, line.Value, "lint.misspelt-agent", token, value).
				suggest(replace(line.Value, token), "lint.fix.write-name", token)
		})
	},
}

// meantAgent returns the well-known crawler that a name misses, or "".
func meantAgent(name string) string {
	if name == "" || strings.ContainsAny(name, symbols) || botNamed(name) != nil || googleNamed(name) != nil {
		return ""
	}
	letters := vocabulary.Letters(name)
	if token := vocabulary.Agents[letters]; token != "" {
		return token
	}
	for _, token := range vocabulary.WellKnown {
		if resembles(letters, token) {
			return token
		}
	}
	return ""
}

// resembles reports whether a name, in lower case and without punctuation, is close to a token.
func resembles(letters, token string) bool {
	if letters == "" || letters[0] != strings.TrimLeft(token, "_")[0]|0x20 {
		return false
	}
	wanted := vocabulary.Letters(token)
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

var invalidAgentCheck = Check{
	ID: "invalid-agent", Severity: Warning, Title: "A User-agent line is not one name",
	Explanation: "Lists, wildcards and whole headers do not reach the crawlers that they mention.",
	run: func(p *pass) {
		p.each(syntax.UserAgent, func(line *syntax.Line, value string) {
			if value != "" && !strings.ContainsAny(value, symbols) && !severalCrawlers(value) || namesStar(value) ||
				holdsKey(value) || p.hasInvisible(line) || p.escapedEnds(line) != nil {
				return
			}
			problem, subject, names := misaddressed(value)
			if problem == "" {
				return
			}
			d := p.reportAs(Warning, problem, line, directive(line), problem, subject)
			if plain := strings.Join(names, p.lineEnd+"User-agent: "); plain != "" && plain != value {
				d.suggest(replace(line.Value, plain), "lint.fix.plain-names")
			}
		})
	},
}

func separatesNames(c rune) bool { return strings.ContainsRune(listSeparators, c) }

// severalCrawlers finds a list without commas. Names have spaces too, so every word must be a known crawler.
func severalCrawlers(value string) bool {
	words := strings.FieldsFunc(value, separatesNames)
	return len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { return bots.Lookup(word) == nil })
}

// misaddressed returns the id and argument of the message on a User-agent value, and the names that were meant.
func misaddressed(value string) (id, subject string, names []string) {
	if value == "" {
		return "lint.invalid-agent.empty", "", nil
	}
	if strings.Contains(value, "(") {
		bot := bots.FromHeader(value)
		if bot == nil || bot == botNamed(value) || !strings.Contains(value, "/") {
			return "", "", nil
		}
		return "lint.invalid-agent.header", bot.Token, []string{bot.Token}
	}
	parts := strings.Split(value, ",")
	if severalCrawlers(value) {
		parts = strings.FieldsFunc(value, separatesNames)
	}
	for _, part := range parts {
		if name := strings.Trim(part, " \t\"'"); name == "*" {
			names = append(names, name)
		} else if name = strings.Trim(name, "*"); name != "" {
			names = append(names, strings.ToValidUTF8(name, ""))
		}
	}
	switch {
	case strings.Contains(value, "["):
		return "", "", nil // copied from a web server's rewrite rule, flags and all
	case len(names) > 1:
		return "lint.invalid-agent.list", names[1], names
	case googleNamed(value) != nil || botNamed(value) != nil:
		return "", "", nil
	}
	return "lint.invalid-agent.symbols", value, names
}
