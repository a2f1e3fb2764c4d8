package resolve

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// Crawler is one of the catalogue, any other name, or "*".
type Crawler struct {
	Name string
	ID   string    // the same for every spelling of the name; in the catalogue, the token
	Bot  *bots.Bot // or nil
}

// CrawlerNamed ignores case.
func CrawlerNamed(name string) Crawler {
	if bot := bots.Lookup(name); bot != nil {
		return CrawlerOf(bot)
	}
	return Crawler{name, strings.ToLower(name), nil}
}

// CrawlerOf takes an entry of the catalogue.
func CrawlerOf(bot *bots.Bot) Crawler { return Crawler{bot.Token, bot.Token, bot} }

// Selection is the crawlers that a list of purposes and catalogue tokens picks.
type Selection struct {
	Purposes []bots.Purpose
	tokens   map[string]bool
}

func (s *Selection) add(words ...string) {
	for _, word := range words {
		purposes := bots.ParsePurposes(word)
		if purposes == nil {
			s.tokens[word] = true
		}
		for _, purpose := range purposes {
			if !slices.Contains(s.Purposes, purpose) {
				s.Purposes = append(s.Purposes, purpose)
			}
		}
	}
}

// Has reports whether the selection has a crawler, by its token or a purpose.
func (s *Selection) Has(bot *bots.Bot) bool {
	return s.Names(bot) || bot != nil && slices.ContainsFunc(s.Purposes, bot.Has)
}

// Names reports whether the selection has the crawler's token, not only its purpose.
func (s *Selection) Names(bot *bots.Bot) bool { return bot != nil && s.tokens[bot.Token] }

// Index finds the parts of a policy that speak of a crawler.
type Index struct {
	*model.Policy
	Blocking, Excepting Selection // block with the presets that block, and except
	admitting           Selection // by presets, through a whole-site Disallow
	ClosesSite          bool      // by a preset

	ByName    map[string][]int // the groups that have a crawler's ID
	ByPurpose map[bots.Purpose][]int
	Named     []Crawler // by groups: each once, in the policy's order, without "*"
}

// NewIndex skips invalid entries, so it also serves while a policy is being checked or drafted.
func NewIndex(p *model.Policy) *Index {
	names := 0
	for i := range p.Groups {
		names += len(p.Groups[i].Agents)
	}
	x := &Index{Policy: p, ByName: make(map[string][]int, names), ByPurpose: map[bots.Purpose][]int{}, Named: make([]Crawler, 0, names)}
	x.Blocking.tokens, x.Excepting.tokens = map[string]bool{}, map[string]bool{}
	x.Blocking.add(p.Block...)
	x.Excepting.add(p.Except...)
	for _, name := range p.Presets {
		if preset := model.FindPreset(name); preset != nil {
			x.ClosesSite = x.ClosesSite || preset.Close
			x.admitting.Purposes = append(x.admitting.Purposes, preset.Admit...)
			for _, purpose := range preset.Block {
				x.Blocking.add(string(purpose))
			}
		}
	}
	for i := range p.Groups {
		for _, name := range p.Groups[i].Agents {
			x.addAgent(i, name)
		}
	}
	return x
}

func (x *Index) addAgent(group int, name string) {
	purposes := bots.ParsePurposes(name)
	for _, purpose := range purposes {
		x.ByPurpose[purpose] = lists.AppendOnce(x.ByPurpose[purpose], group)
	}
	if purposes == nil {
		c := CrawlerNamed(name)
		groups := x.ByName[c.ID]
		if groups == nil && name != "*" {
			x.Named = append(x.Named, c)
		}
		x.ByName[c.ID] = lists.AppendOnce(groups, group)
	}
}

// Crawlers returns those that groups name, and then the rest of the catalogue.
func (x *Index) Crawlers() []Crawler {
	all := append(make([]Crawler, 0, len(x.Named)+len(bots.All())), x.Named...)
	for _, bot := range bots.All() {
		if x.ByName[bot.Token] == nil {
			all = append(all, CrawlerOf(bot))
		}
	}
	return all
}

// InBlock reports whether block or a preset has a crawler, and except does not.
func (x *Index) InBlock(bot *bots.Bot) bool { return x.Blocking.Has(bot) && !x.Excepting.Has(bot) }

// Blocked reports whether a crawler is blocked, itself or with its parent. Only
// a block by name passes down, so that a purpose means just its own crawlers.
func (x *Index) Blocked(bot *bots.Bot) bool {
	parent := bot.Parent()
	return x.InBlock(bot) || x.Blocking.Names(parent) && x.InBlock(parent) && !x.Excepting.Has(bot) && x.ByName[bot.Token] == nil
}

// Membership is the parts of a policy that apply to a crawler. Its rules depend on nothing else.
type Membership struct {
	ByPurpose, ByName []int // the groups that select it
	Exempt            bool  // from block-all
	admitted          bool  // through any shared whole-site Disallow
}

// Grouped reports whether any group selects the crawler.
func (m Membership) Grouped() bool { return len(m.ByPurpose)+len(m.ByName) > 0 }

// MembershipOf finds what applies to a crawler.
func (x *Index) MembershipOf(c Crawler) Membership {
	m := Membership{ByName: x.ByName[c.ID]}
	if c.Bot == nil {
		return m
	}
	parent := c.Bot.Parent()
	m.Exempt, m.admitted = x.ClosesSite && (x.Excepting.Has(c.Bot) || x.Excepting.Names(parent)), x.admitting.Has(c.Bot)
	if m.ByName == nil && parent != nil {
		m.ByName = x.ByName[parent.Token]
	}
	for _, purpose := range c.Bot.Purposes {
		m.ByPurpose = append(m.ByPurpose, x.ByPurpose[purpose]...)
	}
	slices.Sort(m.ByPurpose)
	// A group that has both its purpose and its name counts once, by name.
	m.ByPurpose = slices.DeleteFunc(slices.Compact(m.ByPurpose), func(i int) bool {
		_, named := slices.BinarySearch(m.ByName, i)
		return named
	})
	return m
}

// AlsoReadBy returns another crawler that takes a name for its own, or "".
func (x *Index) AlsoReadBy(name string) string {
	if _, cut := match.Google.Names(name); cut != name {
		if bot := bots.Lookup(cut); bot != nil && bot.GoogleParser {
			return bot.Token
		}
	}
	if _, first := match.RFC.Names(name); first != name {
		if c := CrawlerNamed(first); c.Bot != nil || x.ByName[c.ID] != nil {
			return first
		}
	}
	return ""
}
