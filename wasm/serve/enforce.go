package serve

import (
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// verdicts reports whether a robots.txt lets an agent fetch a URL.
type verdicts func(agent, url string) bool

// prepareVerdicts compiles the rules of every known crawler now, so that no request has to.
func prepareVerdicts(text string) verdicts {
	file, known := match.Parse([]byte(text)), map[string]*match.Matcher{}
	for _, bot := range bots.All() {
		known[bot.Token] = file.For(bot.Token)
	}
	return func(agent, url string) bool {
		if matcher := known[agent]; matcher != nil {
			return matcher.Allowed(url)
		}
		return file.For(agent).Allowed(url)
	}
}

// refuses reports whether enforce keeps the sender of a User-Agent header from a URL.
func (e *Edition) refuses(userAgent, url string) bool {
	bot := bots.FromHeader(userAgent)
	if bot == nil || bot.ControlOnly || e.allows(bot.Token, url) {
		return false
	}
	// A monitor, webhook, feed reader or link preview works for the owner or a
	// visitor, so a rule for every crawler never refuses it.
	if bot.IsService() && e.allowsService(bot.Token, url) {
		inBase := match.Compile(policy.Unmerge(e.base), bot.Token)
		if inBase.Group().Choice != match.Named || inBase.Allowed(url) {
			return false
		}
	}
	// The header may hold another name, which the file knows and the catalogue does not.
	// The semicolon keeps a bare header, such as "SeobilityBot", from being read as a token.
	return !e.allows(userAgent+";", url)
}
