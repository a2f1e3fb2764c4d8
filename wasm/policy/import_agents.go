package policy

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// casting decides how a policy speaks of each crawler: by block, by except, in
// a group, or not at all.
type casting struct {
	*wishes
	*Policy
	closed  bool  // the policy uses block-all
	lifted  *wish // what except then gives
	wishOf  []*wish
	groupOf map[*wish]int
}

func newDraft(src *source) *draft {
	c := &casting{wishes: readWishes(src), Policy: src.sitePolicy(), groupOf: map[*wish]int{}}
	if c.closed = slices.Contains(c.star.disallow, "/") && !slices.ContainsFunc(c.star.allow, match.CoversSite); c.closed {
		lifted := c.star.rules
		lifted.disallow = without(lifted.disallow, []string{"/"})
		c.Presets, c.lifted = []string{"block-all"}, c.intern(lifted)
	}
	c.castPurposes()
	// A crawler follows its parent, and one let off a block may still need a group.
	for _, children := range []bool{false, false, true, true} {
		c.castBots(children)
	}
	c.castOtherNames()
	c.settleOverlappingNames()
	c.stateRules(src)
	return &draft{wishes: c.wishes, policy: c.Policy}
}

func (c *casting) join(w *wish, name string) {
	at, known := c.groupOf[w]
	if !known {
		at, c.groupOf[w] = len(c.Groups), len(c.Groups)
		c.Groups, c.wishOf = append(c.Groups, Group{}), append(c.wishOf, w)
	}
	c.Groups[at].Agents = append(c.Groups[at].Agents, name)
}

// fewestForAPurpose is how many crawlers a purpose must stand for to be worth a word.
const fewestForAPurpose = 3

// castPurposes speaks of a purpose where that says just what the file does.
func (c *casting) castPurposes() {
	words := []bots.Purpose{bots.AI}
	for _, purpose := range bots.Purposes() {
		words = append(words, purpose.Name)
	}
	spoken := map[string]bool{}
	unspoken := func(members []crawler) int {
		return len(slices.DeleteFunc(slices.Clone(members), func(m crawler) bool { return spoken[m.Token] }))
	}
	speak := func(members []crawler) {
		for _, member := range members {
			spoken[member.Token] = true
		}
	}
	for _, word := range words {
		// A few exceptions, which castBots adds, read better than a long list.
		blocked, others := c.membersOf(word)
		if count := unspoken(blocked); c.star != c.blocked && count >= max(fewestForAPurpose, 8*len(others)) {
			c.Block = append(c.Block, string(word))
			speak(blocked)
		}
	}
	for _, word := range words {
		blocked, others := c.membersOf(word)
		switch w := commonWish(others); {
		case w == nil || w == c.star || unspoken(others) < fewestForAPurpose:
		case w == c.lifted && len(blocked) == 0:
			c.Except = append(c.Except, string(word))
			speak(others)
		case len(others) > len(blocked):
			c.join(w, string(word))
			speak(others)
		}
	}
}

func (c *casting) membersOf(purpose bots.Purpose) (blocked, others []crawler) {
	for _, member := range c.crawlers {
		switch {
		case member.Bot == nil || !member.Bot.Has(purpose):
		case member.wish == c.blocked:
			blocked = append(blocked, member)
		default:
			others = append(others, member)
		}
	}
	return blocked, others
}

// commonWish returns the wish of all the crawlers, or nil.
func commonWish(crawlers []crawler) *wish {
	var common *wish
	for _, c := range crawlers {
		switch {
		case c.Token == bots.TrainingToken && common != nil && !common.sealed && !c.wish.sealed:
			// The generator leaves it out of a group with open paths.
		case common == nil:
			common = c.wish
		case common != c.wish:
			return nil
		}
	}
	return common
}

// castBots names the catalogue crawlers that do not yet get their wish.
func (c *casting) castBots(children bool) {
	v := newResolver(c.Policy, nil)
	for _, m := range c.crawlers {
		if m.Bot == nil || (Parent(m.Bot) != nil) != children || c.granted(v, m.Bot) == m.wish {
			continue
		}
		exceptGives := c.star
		if m.Bot.IgnoresStar {
			exceptGives = c.open
		} else if c.closed {
			exceptGives = c.lifted
		}
		switch {
		case m.wish == c.blocked:
			c.Block = append(c.Block, m.Token)
		case !v.except.holds(m.Bot) && (v.holds(m.Bot) || m.wish == exceptGives && (c.closed || v.blocked(m.Bot))):
			c.Except = append(c.Except, m.Token)
		case (m.Token != bots.TrainingToken || m.wish.sealed) && v.groupsNaming(m.Token) == nil:
			c.join(m.wish, m.Token)
		}
	}
}

// granted returns what the policy so far gives a crawler, or nil if that is a
// mixture of groups.
func (c *casting) granted(v *resolver, bot *bots.Bot) *wish {
	s, w := v.standingOf(bot.Token, bot), c.star
	switch groups := slices.Concat(s.byPurpose, s.byName); {
	case v.blocked(bot):
		return c.blocked
	case len(groups) > 1:
		return nil
	case len(groups) == 1:
		w = c.wishOf[groups[0]]
	case s.exempt:
		w = c.lifted
	}
	if bot.IgnoresStar && !s.grouped() && !w.closed || bot.Token == bots.TrainingToken && !w.sealed {
		return c.open // the generator does not name it
	}
	return w
}

func (c *casting) castOtherNames() {
	for _, m := range c.crawlers {
		if m.Bot == nil {
			c.join(m.wish, m.Token)
		}
	}
}

// settleOverlappingNames deals with a name that another crawler also takes for
// its own, as Sogou does "Sogou spider". A policy needs both to have one wish.
func (c *casting) settleOverlappingNames() {
	v, byName := newResolver(c.Policy, nil), c.byName()
	dropped := map[string]bool{}
	for _, name := range v.namesInGroups() {
		other := v.alsoAddressedBy(name)
		if other == "" {
			continue
		}
		own, theirs := byName[strings.ToLower(name)], byName[strings.ToLower(other)]
		switch {
		case dropped[theirs.Token]:
		case own.wish != theirs.wish || theirs.Token == bots.TrainingToken && !theirs.wish.sealed:
			if own.Bot != nil {
				own, theirs = theirs, own
			}
			dropped[own.Token] = true
			c.dropName(own, "overlaps with "+theirs.Token+" but has other rules")
		case theirs.Bot != nil && v.groupsNaming(other) == nil && !v.blocked(theirs.Bot):
			c.join(theirs.wish, theirs.Token)
		}
	}
	for i := range c.Groups {
		g := &c.Groups[i]
		g.Agents = slices.DeleteFunc(distinct(g.Agents), func(name string) bool { return dropped[name] })
	}
}
