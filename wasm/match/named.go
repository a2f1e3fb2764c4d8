package match

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/token"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Agents returns every crawler that some files can tell apart: "*", the catalogue,
// and then the other names that the files give, as first spelt.
func Agents(files ...*syntax.File) []Agent {
	agents := append(make([]Agent, 0, len(bots.All())+16), newAgent("*", nil, Auto))
	for _, bot := range bots.All() {
		agents = append(agents, newAgent(bot.Token, bot, Auto))
	}
	seen, key := map[string]bool{"": true, "*": true}, []byte{}
	for _, f := range files {
		for i := range f.Lines {
			if f.Lines[i].Kind != syntax.UserAgent {
				continue
			}
			agent := NamedBy(f.Value(&f.Lines[i]))
			if key = appendLower(key[:0], agent.Token); agent.Bot == nil && !seen[string(key)] {
				seen[string(key)] = true
				agents = append(agents, agent)
			}
		}
	}
	return agents
}

// NamedBy returns the crawler that the value of a User-agent line names. Its token
// is empty if no crawler can go by that name, as none calls itself "WebZip*".
func NamedBy(value string) Agent {
	whole, short := RFC.Names(value)
	for _, name := range [...]string{whole, short} {
		if bot := bots.Lookup(name); bot != nil || name == "*" || isName(name) {
			return newAgent(name, bot, Auto)
		}
	}
	// Google reads "Googlebot*" up to the star.
	cut, _ := Google.Names(value)
	if bot := bots.Lookup(cut); bot != nil && bot.GoogleParser {
		return newAgent(cut, bot, Auto)
	}
	return Agent{}
}

func isName(text string) bool {
	for _, c := range []byte(text) {
		if !token.IsAlphanumeric(c) && strings.IndexByte("_-. ", c) < 0 {
			return false
		}
	}
	return true
}
