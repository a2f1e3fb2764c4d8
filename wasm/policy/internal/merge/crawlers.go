package merge

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// crawler is one of the catalogue, a name in the policy, or "*". Any other name
// gets what "*" gets, so it never moves.
type crawler struct {
	name    string
	tries   []string // the names that it looks for, in order and in lower case
	overlay *overlay
	comment string
	grouped bool // a group of the policy selects it

	source   int // the place in tries of the name that it finds in the base, or len(tries)
	names    []*syntax.Line
	headings []int
	groups   []int

	moved, written bool
}

func (c *crawler) named() bool { return c.source == 0 }

func (c *crawler) needsSameAs(other *crawler) bool {
	return c.overlay == other.overlay && slices.Equal(c.headings, other.headings)
}

// findCrawlers works out what the policy says of each crawler, and where the base speaks to it.
func (m *merger) findCrawlers() {
	m.headings, m.byName = m.base.Headings(), map[string]*crawler{}
	google, rfc := m.namesIn(match.Google), m.namesIn(match.RFC)
	all := m.NamesInGroups()
	for _, bot := range bots.All() {
		all = append(all, bot.Token)
	}
	overlays := map[*resolve.Resolved]*overlay{}
	for _, name := range append(all, "*") {
		lower, bot, found := strings.ToLower(name), bots.Lookup(name), rfc
		// Any path left open to a consent token would state consent.
		if m.byName[lower] != nil || bot != nil && bot.StatesConsent && m.Placed[lower].Resolved == nil {
			continue
		}
		rules, comment := m.Obeyed(name, bot)
		if overlays[rules] == nil {
			overlays[rules] = m.newOverlay(rules)
		}
		c := &crawler{name: name, tries: []string{lower}, overlay: overlays[rules], comment: comment}
		c.grouped = name != "*" && m.MembershipOf(name, bot).Grouped()
		if bot != nil {
			for _, fallback := range bot.Fallbacks {
				c.tries = append(c.tries, strings.ToLower(fallback))
			}
			if bot.GoogleParser {
				found = google
			}
		}
		if bot == nil || !bot.IgnoresStar {
			c.tries = append(c.tries, "*")
		}
		for c.source < len(c.tries) && found[c.tries[c.source]] == nil {
			c.source++
		}
		// A blocked crawler takes nothing with it from a group that is not its own.
		if c.source < len(c.tries) && (c.named() || rules != resolve.BlockedRules) {
			at := found[c.tries[c.source]]
			c.names, c.headings, c.groups = at.names, at.headings, at.groups
		}
		switch {
		case rules == resolve.BlockedRules:
			c.comment = "Blocked"
		case name == "*" && comment == "":
			c.comment = boilerplate.TheRest
		case comment == "" || comment == boilerplate.Inherits:
			c.comment = "Their rules from below, with the policy's"
		}
		c.moved = !c.named() && (rules == resolve.BlockedRules || comment == boilerplate.Spared)
		m.crawlers, m.byName[lower] = append(m.crawlers, c), c
	}
}

// namesIn returns where the base has each name, in lower case.
func (m *merger) namesIn(dialect match.Dialect) map[string]*crawler {
	found := map[string]*crawler{}
	for h, heading := range m.headings {
		for _, line := range heading.Names {
			whole, short := dialect.Names(m.base.Value(line))
			for _, name := range slices.Compact([]string{strings.ToLower(whole), strings.ToLower(short)}) {
				at := found[name]
				if at == nil {
					at = &crawler{}
					found[name] = at
				}
				at.names, at.headings, at.groups = append(at.names, line), appendOnce(at.headings, h), appendOnce(at.groups, line.Group)
			}
		}
	}
	return found
}

func appendOnce(rising []int, n int) []int {
	if len(rising) > 0 && rising[len(rising)-1] == n {
		return rising
	}
	return append(rising, n)
}

// chooseOverlays gives each group the overlay of "*" if it has a name that cannot
// move, or else that of its first crawler that keeps the base's rules. A group
// that shuts its crawlers out gets none, as a shared Allow is not meant to let them in.
func (m *merger) chooseOverlays() {
	star := m.byName["*"]
	m.overlays, m.closed = make([]*overlay, len(m.base.Groups)), make([]bool, len(m.base.Groups))
	known := make([]bool, len(m.base.Lines))
	for _, c := range m.crawlers {
		if c.named() && c != star {
			for _, line := range c.names {
				if known[index(line)] = true; m.overlays[line.Group] == nil && c.overlay.Inherits {
					m.overlays[line.Group] = c.overlay
				}
			}
		}
	}
	for g, group := range m.base.Groups {
		opens := false
		for i := range group.Lines {
			switch line := &group.Lines[i]; {
			case line.Kind == syntax.UserAgent && !known[index(line)]:
				m.overlays[g] = star.overlay
			case line.Kind == syntax.Allow:
				opens = opens || glob.CanMatch(m.base.Value(line))
			case line.Kind == syntax.Disallow:
				m.closed[g] = m.closed[g] || glob.CoversSite(m.base.Value(line))
			}
		}
		_, hasStar := slices.BinarySearch(star.groups, g)
		if m.closed[g] = m.closed[g] && !opens && !hasStar; m.closed[g] || m.overlays[g] == nil {
			m.overlays[g] = noOverlay
		}
	}
}

// moveCrawlers repeats until all is settled, since a move turns off names and adds one that others may follow.
func (m *merger) moveCrawlers() {
	star := m.byName["*"]
	star.moved = !star.named() && !star.overlay.empty()
	for again := true; again; {
		again = false
		for _, c := range m.crawlers {
			if !c.moved && c != star && !m.canStay(c) {
				c.moved, again = true, true
				for _, line := range c.names {
					m.off[index(line)] = m.off[index(line)] || c.named()
				}
			}
		}
	}
}

// canStay reports whether a crawler gets what it should without a new group.
func (m *merger) canStay(c *crawler) bool {
	for _, name := range c.tries[:min(c.source+1, len(c.tries))] {
		if followed := m.byName[name]; followed != nil && followed.moved {
			return c.needsSameAs(followed)
		}
	}
	for _, line := range c.names {
		if m.off[index(line)] {
			return false
		}
	}
	for _, g := range c.groups {
		if m.overlays[g] != c.overlay && (!m.closed[g] || c.grouped && len(c.overlay.Allow) > 0 || c.grouped && !c.overlay.Inherits && !c.overlay.BlocksAll()) {
			return false
		}
	}
	return c.groups != nil || c.overlay.empty()
}
