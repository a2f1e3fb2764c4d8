// Package audience lists the crawlers that a file may speak to, and what it tells each.
package audience

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Everyone is the name of any crawler that has no other.
const Everyone = "*"

// Agents returns Everyone, the catalogue, and then the other names that the
// files give, as first spelt.
func Agents(files ...*syntax.File) []match.Agent {
	agents := []match.Agent{match.Resolve(Everyone)}
	for _, bot := range bots.All() {
		agents = append(agents, match.Resolve(bot.Token))
	}
	seen := map[string]bool{"": true, Everyone: true}
	for _, f := range files {
		for i := range f.Lines {
			if f.Lines[i].Kind != syntax.UserAgent {
				continue
			}
			agent := Named(f.Value(&f.Lines[i]))
			if key := strings.ToLower(agent.Token); agent.Bot == nil && !seen[key] {
				seen[key] = true
				agents = append(agents, agent)
			}
		}
	}
	return agents
}

// isName reports whether a crawler could go by a name. None calls itself
// "WebZip*".
func isName(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool {
		return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') && !strings.ContainsRune("_-. ", r)
	})
}

// Named returns the crawler that a User-agent value names. Its token is empty
// if no crawler can go by that name.
func Named(value string) match.Agent {
	whole, short := match.RFC.Names(value)
	for _, name := range [...]string{whole, short} {
		if agent := match.Resolve(name); strings.EqualFold(agent.Token, name) && (agent.Bot != nil || name == Everyone || isName(name)) {
			return agent
		}
	}
	// Google reads "Googlebot*" up to the star.
	cut, _ := match.Google.Names(value)
	if bot := bots.Lookup(cut); bot != nil && bot.GoogleParser {
		return match.Resolve(cut)
	}
	return match.Agent{}
}
