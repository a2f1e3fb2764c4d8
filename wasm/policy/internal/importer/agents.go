package importer

import (
	"cmp"
	"slices"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// newDraft decides where a policy lists each crawler: in block, in except, in a
// group, or nowhere. Then it adds the rules.
func newDraft(src *source) *draft {
	d := &draft{crawlerRules: readCrawlerRules(src), Policy: src.sitePolicy(), src: src, groupOf: map[*body]int{}}
	if d.closed = slices.Contains(d.star.Disallow, "/") && !slices.ContainsFunc(d.star.Allow, glob.CoversSite); d.closed {
		lifted := d.star.Rules
		lifted.Disallow = lists.Without(lifted.Disallow, []string{"/"})
		d.Presets, d.lifted = []string{"block-all"}, d.intern(lifted)
	}
	d.addPurposes()
	// A crawler follows its parent, and one in except may still need a group.
	for _, children := range []bool{false, false, true, true} {
		d.addBots(children)
	}
	for _, c := range d.others {
		d.join(c.body, c.Name)
	}
	d.settleOverlappingNames()
	d.addRules()
	return d
}

// join adds a name or purpose to the group that has a body.
func (d *draft) join(b *body, name string) {
	at, known := d.groupOf[b]
	if !known {
		at, d.groupOf[b] = len(d.Groups), len(d.Groups)
		d.Groups, d.bodyOf = append(d.Groups, model.Group{}), append(d.bodyOf, b)
	}
	d.Groups[at].Agents = append(d.Groups[at].Agents, name)
}

// addPurposes lists a purpose if the file gives its crawlers the same rules.
func (d *draft) addPurposes() {
	const fewestReplaced = 3 // names, for a purpose to be used in place of them
	purposes := append([]bots.PurposeInfo{{Name: bots.AI}}, bots.Purposes()...)
	for _, purpose := range purposes {
		// A few exceptions, which addBots adds, read better than a long list.
		blocked, others := d.membersOf(purpose.Name)
		members := len(blocked) + len(others)
		if d.star == d.blocked {
			blocked = slices.DeleteFunc(blocked, func(c *crawler) bool { return !c.named })
		}
		blockedWithComment := slices.ContainsFunc(others, func(c *crawler) bool { return c.body.plain == d.blocked })
		if !blockedWithComment && takeByPurpose(blocked, max(fewestReplaced, 8*(members-len(blocked)))) {
			d.Block = append(d.Block, string(purpose.Name))
		}
	}
	for _, purpose := range purposes {
		blocked, others := d.membersOf(purpose.Name)
		switch b := commonBody(others); {
		case b == nil || b == d.star:
		case b == d.lifted && len(blocked) == 0 && takeByPurpose(others, fewestReplaced):
			d.Except = append(d.Except, string(purpose.Name))
		case len(others) > len(blocked) && takeByPurpose(others, fewestReplaced):
			d.join(b, string(purpose.Name))
		}
	}
}

// takeByPurpose marks the crawlers as taken, if enough of them are not taken yet.
func takeByPurpose(crawlers []*crawler, fewest int) bool {
	for _, c := range crawlers {
		if !c.taken {
			fewest--
		}
	}
	for _, c := range crawlers {
		c.taken = c.taken || fewest <= 0
	}
	return fewest <= 0
}

func (d *draft) membersOf(purpose bots.Purpose) (blocked, others []*crawler) {
	for _, c := range d.bots {
		switch {
		case !c.Bot.Has(purpose):
		case c.body == d.blocked:
			blocked = append(blocked, c)
		default:
			others = append(others, c)
		}
	}
	return blocked, others
}

// commonBody returns the body that all the crawlers have, or nil.
func commonBody(crawlers []*crawler) *body {
	var common *body
	for _, c := range crawlers {
		switch {
		case common == nil:
			common = c.body
		case c.Bot.StatesConsent && !common.blocksAll && !c.body.blocksAll:
			// The generator leaves it out of a group with open paths.
		case common != c.body:
			return nil
		}
	}
	return common
}

// addBots names the catalogue crawlers that the policy so far treats otherwise
// than the file does, or leaves out though the owner named them.
func (d *draft) addBots(children bool) {
	x := resolve.NewIndex(d.Policy)
	for _, c := range d.bots {
		if (c.Bot.Parent() != nil) != children || d.isCovered(x, c) {
			continue
		}
		exceptGives := cmp.Or(d.lifted, d.star)
		if c.Bot.IgnoresStar {
			exceptGives = d.open
		}
		switch {
		case c.body == d.blocked:
			d.Block = append(d.Block, c.Name)
		case !x.Excepting.Has(c.Bot) && (x.InBlock(c.Bot) || c.body == exceptGives && (d.closed || x.Blocked(c.Bot))):
			d.Except = append(d.Except, c.Name)
		case c.mayBeGrouped() && x.ByName[c.ID] == nil:
			d.join(c.body, c.Name)
		}
	}
}

// mayBeGrouped is false for a consent token with open paths, which a policy refuses.
func (c *crawler) mayBeGrouped() bool {
	return c.Bot == nil || !c.Bot.StatesConsent || c.body.blocksAll
}

func (d *draft) isCovered(x *resolve.Index, c *crawler) bool {
	given := d.given(x, c)
	if !c.named {
		return given != nil && given.plain == c.body.plain
	}
	byPurpose := slices.ContainsFunc(c.Bot.Purposes, func(p bots.Purpose) bool { return x.ByPurpose[p] != nil })
	return given == c.body && (byPurpose || x.Blocking.Has(c.Bot) || x.Excepting.Has(c.Bot) || x.ByName[c.ID] != nil)
}

// given returns what the policy so far gives a crawler, or nil if that is a
// mixture of groups.
func (d *draft) given(x *resolve.Index, c *crawler) *body {
	m, b := x.MembershipOf(c.Crawler), d.star
	switch groups := slices.Concat(m.ByPurpose, m.ByName); {
	case x.Blocked(c.Bot):
		return d.blocked
	case len(groups) > 1:
		return nil
	case len(groups) == 1:
		b = d.bodyOf[groups[0]]
	case m.Exempt:
		b = d.lifted
	}
	if c.Bot.IgnoresStar && !m.Grouped() && !b.closed || c.Bot.StatesConsent && !b.blocksAll {
		return d.open // the generator does not name it
	}
	return b
}

// settleOverlappingNames deals with a name that another crawler also takes for
// its own, as Sogou does "Sogou spider". A policy needs both to have the same rules.
func (d *draft) settleOverlappingNames() {
	x, dropped, byID := resolve.NewIndex(d.Policy), map[string]bool{}, map[string]*crawler{}
	for _, named := range x.Named {
		other := x.AlsoReadBy(named.Name)
		if other == "" {
			continue
		}
		if len(byID) == 0 {
			for _, c := range slices.Concat(d.bots, d.others) {
				byID[c.ID] = c
			}
		}
		switch own, theirs := byID[named.ID], byID[resolve.CrawlerNamed(other).ID]; {
		case dropped[theirs.Name]:
		case own.body.plain != theirs.body.plain || !theirs.mayBeGrouped():
			if own.Bot != nil {
				own, theirs = theirs, own
			}
			dropped[own.Name] = true
			d.note(own, "import.agent.overlaps", report.Quote(own.Name), theirs.Name)
		case theirs.Bot != nil && x.ByName[theirs.ID] == nil && !x.Blocked(theirs.Bot):
			d.join(theirs.body, theirs.Name)
			x.ByName[theirs.ID] = []int{d.groupOf[theirs.body]}
		}
	}
	for i := range d.Groups {
		d.Groups[i].Agents = slices.DeleteFunc(d.Groups[i].Agents, func(name string) bool { return dropped[name] })
	}
}
