package serverrules

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// crawlers says which User-Agent headers are refused. A server knows only these names,
// so unlike bots.FromHeader it cannot tell which of two crawlers in a header is the sender.
type crawlers struct {
	refused []string
	// exempt are the names that let a header in although it has a refused one.
	exempt []string
}

// shutOut takes the served file, and the one of Compiled.ServicesText.
func shutOut(p *policy.Policy, servedText, servicesText string) (c crawlers) {
	served, services := match.Parse([]byte(servedText)), match.Parse([]byte(servicesText))
	var refused, followed []string // tokens, and their fallbacks
	for _, bot := range bots.All() {
		if !bot.ControlOnly && fetchesNothing(served.For(bot.Token)) && (!bot.IsService() || fetchesNothing(services.For(bot.Token))) {
			refused, followed = append(refused, bot.Token), append(followed, bot.Fallbacks...)
			c.refused = append(c.refused, bot.Headers...)
		}
	}
	if len(c.refused) == 0 {
		return c
	}
	for _, bot := range bots.All() {
		if slices.Contains(refused, bot.Token) {
			continue
		}
		// A refused crawler may send the name of one that it follows beside its own.
		searchEngine := bot.Has(bots.Search) && !slices.Contains(followed, bot.Token)
		moreSpecific := slices.ContainsFunc(bot.Fallbacks, func(fallback string) bool { return slices.Contains(refused, fallback) })
		for _, name := range bot.Headers {
			if searchEngine || moreSpecific || extendsAny(name, c.refused) {
				c.exempt = append(c.exempt, name)
			}
		}
	}
	// A crawler with a group of its own may be built on a refused one: "MyBot/1.0 (Scrapy/2.11)".
	for _, group := range p.Groups {
		for _, name := range group.Agents {
			if bots.Select(name) != nil || len(name) > maxName || slices.Contains(c.exempt, name) {
				continue
			}
			if m := served.For(name + "/1 " + c.refused[0] + "/1"); name != "*" && m.Agent().Token == name && !fetchesNothing(m) {
				c.exempt = append(c.exempt, name)
			}
		}
	}
	return c
}

const maxName = 200

// fetchesNothing is stricter than ShutOut, for which a file such as ads.txt is no page.
func fetchesNothing(m *match.Matcher) bool {
	if !m.ShutOut() {
		return false
	}
	for _, rule := range m.Rules() {
		if path := strings.TrimSuffix(rule.Pattern, "$"); rule.Allow && path != "/robots.txt" && m.Allowed("/"+strings.TrimPrefix(path, "/")) {
			return false
		}
	}
	return true
}

// extendsAny reports whether a name starts with another that is complete there.
func extendsAny(name string, others []string) bool {
	return slices.ContainsFunc(others, func(other string) bool {
		n := len(other)
		return len(name) > n && strings.EqualFold(name[:n], other) && (holdsBoundary(other) || name[n] == ' ' || name[n] == '/')
	})
}
