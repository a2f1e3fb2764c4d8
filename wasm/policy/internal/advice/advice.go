// Package advice warns of what a valid policy does that its owner may not have meant.
package advice

import (
	"slices"
	"strings"
	"sync"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/spell"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/check"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Warnings returns a function that adds to the layout's warnings, once, and returns
// them all. It takes the policy as written, which the caller may then change, and the file.
func Warnings(written *model.Policy, laidOut *resolve.Layout, file func() *match.File) func() []model.Warning {
	l, hidden := adviser{laidOut}, hiddenFromLint(written, laidOut.Policy)
	return sync.OnceValue(func() []model.Warning {
		if l.Star.Closed() {
			l.Report.Warn("", l.closedNotice())
		}
		l.adviseOnKeys()
		for _, kind := range []syntax.Kind{syntax.UserAgent, syntax.Disallow, syntax.Allow, syntax.Sitemap} {
			l.lintAlone(hidden[kind])
		}
		l.lintFile(file())
		l.adviseOnUnknownNames(hidden[syntax.UserAgent])
		return l.Report.Warnings
	})
}

type adviser struct{ *resolve.Layout }

// closedNotice returns the id of the message that fits a closed site.
func (l adviser) closedNotice() string {
	letsIn := false
	for _, p := range l.Placed {
		letsIn = letsIn || !p.Closed()
	}
	switch allows := len(l.Star.Allow) > 0; {
	case allows && letsIn:
		return "policy.closed.but-both"
	case allows:
		return "policy.closed.but-paths"
	case letsIn:
		return "policy.closed.but-crawlers"
	}
	return "policy.closed"
}

// adviseOnKeys warns of what lint cannot tell from the file.
func (l adviser) adviseOnKeys() {
	for i, word := range l.Except {
		l.adviseOnException(report.Item("except", i), word)
	}
	for i, g := range l.Groups {
		for j, name := range g.Agents {
			selected := bots.Select(name)
			if selected != nil && !slices.ContainsFunc(selected, func(bot *bots.Bot) bool { return !l.Blocked(bot) }) {
				l.Report.Warn(report.GroupAgent(i, j), "policy.group-unused", report.Quote(name))
			}
		}
	}
	for i, host := range l.Staging.Hosts {
		if check.IsSiteHost(l.Policy, host) {
			l.Report.Warn(report.Item("staging.hosts", i), "policy.staging-is-site", report.Quote(host))
		}
	}
}

func (l adviser) adviseOnException(key, word string) {
	lifted := l.ClosesSite
	var otherwiseBlocked []string
	for _, bot := range bots.Select(word) {
		lifted = lifted || l.Blocking.Has(bot) || l.Blocking.Names(bot.Parent()) || l.Spared(bot)
		if !l.Excepting.Names(bot) && (l.Blocking.Names(bot) || slices.ContainsFunc(bot.Purposes, func(purpose bots.Purpose) bool {
			return slices.Contains(l.Blocking.Purposes, purpose) && !slices.Contains(l.Excepting.Purposes, purpose)
		})) {
			otherwiseBlocked = append(otherwiseBlocked, bot.Token)
		}
	}
	if !lifted {
		l.Report.Warn(key, "policy.except-unused", report.Quote(word), report.Key("block"))
	}
	if otherwiseBlocked != nil {
		l.Report.Warn(key, "policy.except-lets-in", report.Quote(word), strings.Join(otherwiseBlocked, ", "), report.Key("except"))
	}
}

// adviseOnUnknownNames corrects to any purpose or crawler, where lint corrects
// only to the best-known crawlers.
func (l adviser) adviseOnUnknownNames(names []resolve.Statement) {
	const longestWorthCorrecting = 40
	if names == nil {
		return
	}
	// Zealbot is no misspelling of PetalBot, and a slip is rarely in the first letter.
	byInitial := map[byte][]string{}
	for _, word := range model.Selectors() {
		byInitial[word[0]|0x20] = append(byInitial[word[0]|0x20], word)
	}
	for _, s := range names {
		if len(s.Value) > longestWorthCorrecting || l.Report.FullOfWarnings() {
			continue
		}
		if nearest := spell.Nearest(s.Value, byInitial[s.Value[0]|0x20]); nearest != "" {
			l.Report.WarnAs("unknown-agent", s.Key(), message.New("policy.selector.guess", report.Quote(s.Value), report.Quote(nearest)))
		}
	}
}
