package resolve

import (
	"cmp"
	"slices"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
)

// Placement is the group that a crawler obeys. Resolved is nil if there is none.
type Placement struct {
	*Resolved
	Comment string // above the group
}

// Layout decides which crawlers the file must name.
type Layout struct {
	*Resolver
	Star    *Resolved
	Placed  map[string]Placement // the crawlers that the file names, by ID
	refused []bots.Purpose       // by the consent tokens that the file names
}

// NewLayout takes the index of a checked policy.
func NewLayout(x *Index, r *report.Report) *Layout {
	l := &Layout{Resolver: newResolver(x, r), Placed: make(map[string]Placement, len(x.Named))}
	l.Star = l.Resolve(Membership{})
	for _, token := range bots.ConsentTokens() { // first, as they speak to every crawler that is not named
		if l.placeBot(token); l.Placed[token.Token].Resolved != nil {
			l.refused = append(l.refused, token.Purposes...)
		}
	}
	// What a crawler would read if left out depends on how its fallbacks are placed.
	for _, hasFallbacks := range []bool{false, true} {
		for _, bot := range bots.All() {
			if len(bot.Fallbacks) > 0 == hasFallbacks && !l.TooLarge() {
				l.placeBot(bot)
			}
		}
	}
	for _, c := range l.Named {
		if c.Bot == nil && !l.TooLarge() {
			rules := l.Resolve(l.MembershipOf(c))
			l.Placed[c.ID] = Placement{rules, rules.groupComment()}
		}
	}
	return l
}

func (l *Layout) placeBot(bot *bots.Bot) {
	if l.Blocked(bot) {
		l.Placed[bot.Token] = Placement{BlockedRules, l.blockedComment(bot)}
		return
	}
	m := l.MembershipOf(CrawlerOf(bot))
	wanted := l.Resolve(m)
	if bot.StatesConsent && !wanted.BlocksAll() {
		return // any path left open would state consent
	}
	unnamed := l.readsUnnamed(bot)
	spared := l.Spared(bot) && !wanted.BlocksAll()
	switch {
	case l.ByName[bot.Token] != nil, spared:
	case unnamed == wanted, unnamed != nil && unnamed.text == wanted.text:
		return
	case unnamed == nil && !m.Grouped() && !wanted.Closed():
		return // shared rules reach a crawler that ignores * only when they close the site
	}
	comment := boilerplate.Fallback
	switch {
	case m.Grouped():
		comment = wanted.groupComment()
	case wanted.text != l.Star.text:
		comment = boilerplate.Exempt
	case spared:
		comment = boilerplate.Spared
	case bot.IgnoresStar:
		comment = boilerplate.IgnoresStar
	}
	l.Placed[bot.Token] = Placement{wanted, comment}
}

// blockedComment names the first blocked purpose that a crawler has.
func (l *Layout) blockedComment(bot *bots.Bot) string {
	for _, purpose := range bots.Purposes() {
		if bot.Has(purpose.Name) && slices.Contains(l.Blocking.Purposes, purpose.Name) {
			return boilerplate.Blocked + purpose.Label
		}
	}
	return boilerplate.ByName
}

func (r *Resolved) groupComment() string {
	if r.Inherits {
		return cmp.Or(r.comment, boilerplate.Inherits)
	}
	return cmp.Or(r.comment, boilerplate.OwnRules)
}

// Spared reports whether except lets in a crawler that, unnamed, may take a
// consent token's group for its own.
func (l *Layout) Spared(bot *bots.Bot) bool {
	return slices.ContainsFunc(l.refused, bot.Has) && l.Excepting.Has(bot)
}

// readsUnnamed returns what a crawler obeys if the file does not name it.
func (l *Layout) readsUnnamed(bot *bots.Bot) *Resolved {
	for _, fallback := range bot.Fallbacks {
		if rules := l.Placed[fallback].Resolved; rules != nil {
			return rules
		}
	}
	if bot.IgnoresStar {
		return nil
	}
	return l.Star
}

// Obeyed returns the group that the policy's file gives a crawler.
func (l *Layout) Obeyed(c Crawler) Placement {
	switch placed, named := l.Placed[c.ID]; {
	case named:
		return placed
	case c.Bot != nil:
		return Placement{Resolved: l.readsUnnamed(c.Bot)}
	}
	return Placement{l.Star, l.Star.comment}
}

// VerifyNames refuses names in groups that would not mean what they say.
func (l *Layout) VerifyNames() {
	for i, g := range l.Groups {
		for j, name := range g.Agents {
			if bot := bots.Lookup(name); bot != nil && bot.StatesConsent && l.Placed[bot.Token].Resolved == nil {
				l.Report.Fail(report.GroupAgent(i, j), "policy.states-consent", report.Quote(name), report.Key("disallow"))
			} else if other := l.AlsoReadBy(name); other != "" {
				own, theirs := l.Placed[CrawlerNamed(name).ID].Resolved, l.Placed[CrawlerNamed(other).ID].Resolved
				if own != nil && (theirs == nil || theirs.text != own.text) {
					l.Report.Fail(report.GroupAgent(i, j), "policy.name-overlaps", report.Quote(name), other)
				}
			}
		}
	}
}
