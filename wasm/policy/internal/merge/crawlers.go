package merge

import (
	"slices"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// crawler is one of the catalogue, a name in the policy, or "*". Any other name
// gets what "*" gets, so it never moves.
type crawler struct {
	resolve.Crawler
	mentions          // of the name whose rules it takes from the base
	tries    []string // the IDs that it looks for in order, up to the first that the base has
	named    bool     // by the base
	grouped  bool     // by the policy
	overlay  *overlay
	comment  string // for a new group

	moved, written bool
}

// mentions are where the base has a name.
type mentions struct {
	names            []*syntax.Line
	headings, groups []int
}

func (c *crawler) needsSameAs(other *crawler) bool {
	return c.overlay == other.overlay && slices.Equal(c.headings, other.headings)
}

// findCrawlers works out what the policy says of each crawler, and where the base speaks to it.
func (m *merger) findCrawlers() {
	all := append(m.Crawlers(), resolve.CrawlerNamed("*"))
	m.byID = make(map[string]*crawler, len(all))
	google, rfc := m.mentionsIn(match.Google), m.mentionsIn(match.RFC)
	overlays := map[*resolve.Resolved]*overlay{nil: noOverlay}
	for _, name := range all {
		// Any path left open to a consent token would state consent.
		if name.Bot != nil && name.Bot.StatesConsent && m.Placed[name.ID].Resolved == nil {
			continue
		}
		obeyed := m.Obeyed(name)
		if overlays[obeyed.Resolved] == nil {
			overlays[obeyed.Resolved] = m.newOverlay(obeyed.Resolved)
		}
		c := &crawler{Crawler: name, overlay: overlays[obeyed.Resolved], comment: obeyed.Comment, grouped: name.ID != "*" && m.MembershipOf(name).Grouped()}
		if c.Bot != nil && c.Bot.GoogleParser {
			c.lookIn(google)
		} else {
			c.lookIn(rfc)
		}
		switch {
		case obeyed.Resolved == resolve.BlockedRules:
			if c.comment, c.moved = boilerplate.MergedBlocked, !c.named; c.moved {
				c.mentions = mentions{} // it takes nothing with it from a group that is not its own
			}
		case c.comment == boilerplate.Spared:
			c.moved = !c.named
		case c.ID == "*" && c.comment == "":
			c.comment = boilerplate.TheRest
		case c.comment == "" || c.comment == boilerplate.Inherits:
			c.comment = boilerplate.MergedRules
		}
		m.crawlers, m.byID[c.ID] = append(m.crawlers, c), c
	}
}

// lookIn finds the name that the crawler goes by in the base.
func (c *crawler) lookIn(base map[string]mentions) {
	c.tries = append(make([]string, 0, 2), c.ID)
	if c.Bot != nil {
		c.tries = append(c.tries, c.Bot.Fallbacks...)
	}
	if c.Bot == nil || !c.Bot.IgnoresStar {
		c.tries = append(c.tries, "*")
	}
	for i, id := range c.tries {
		if found := base[id]; found.names != nil {
			c.mentions, c.tries, c.named = found, c.tries[:i+1], i == 0
			return
		}
	}
}

// mentionsIn returns where the base has each name, by ID.
func (m *merger) mentionsIn(dialect match.Dialect) map[string]mentions {
	found := map[string]mentions{}
	for h, heading := range m.headings {
		for _, line := range heading.Names {
			whole, short := dialect.Names(m.base.Value(line))
			for _, name := range slices.Compact([]string{whole, short}) {
				if c := resolve.CrawlerNamed(name); c.Bot != nil || c.ID == "*" || m.ByName[c.ID] != nil {
					at := found[c.ID]
					found[c.ID] = mentions{append(at.names, line), lists.AppendOnce(at.headings, h), lists.AppendOnce(at.groups, line.Group)}
				}
			}
		}
	}
	return found
}

// chooseOverlays gives each group the overlay of "*" if it has a name that cannot
// move, or else that of its first crawler that keeps the base's rules. A group
// that shuts its crawlers out gets none, as a shared Allow is not meant to let them in.
func (m *merger) chooseOverlays() {
	star := m.byID["*"]
	m.overlays, m.closed = make([]*overlay, len(m.base.Groups)), make([]bool, len(m.base.Groups))
	known := make([]bool, len(m.base.Lines))
	for _, c := range m.crawlers {
		if c.named && c != star {
			for _, line := range c.names {
				if known[index(line)] = true; m.overlays[line.Group] == nil && c.overlay.inherits {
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
	star := m.byID["*"]
	star.moved = !star.named && star.overlay != noOverlay
	for again := true; again; {
		again = false
		for _, c := range m.crawlers {
			if !c.moved && c != star && !m.canStay(c) {
				c.moved, again = true, true
				for _, line := range c.names {
					m.off[index(line)] = m.isOff(line) || c.named
				}
			}
		}
	}
}

// canStay reports whether a crawler gets what it should without a new group.
func (m *merger) canStay(c *crawler) bool {
	for _, id := range c.tries {
		if followed := m.byID[id]; followed != nil && followed.moved {
			return c.needsSameAs(followed)
		}
	}
	if c.groups == nil {
		return c.overlay == noOverlay
	}
	letIn := c.grouped && (len(c.overlay.Allow) > 0 || !c.overlay.inherits && !c.overlay.BlocksAll())
	return !slices.ContainsFunc(c.names, m.isOff) &&
		!slices.ContainsFunc(c.groups, func(g int) bool { return m.overlays[g] != c.overlay && (letIn || !m.closed[g]) })
}
