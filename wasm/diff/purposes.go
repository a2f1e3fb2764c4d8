package diff

import (
	"slices"
	"sort"

	"github.com/crawlrules/crawlrules/wasm/bots"
)

// PurposeChange sums up the changed verdicts for the crawlers of one purpose.
type PurposeChange struct {
	// Purpose is empty for the crawlers that are not in the catalogue, "*" among them.
	Purpose bots.Purpose `json:"purpose"`
	Label   string       `json:"label"`
	// Crawlers is how many the purpose has, changed or not.
	Crawlers int `json:"crawlers"`
	// Parts has those that lose a URL first.
	Parts []Part `json:"parts"`
	// Unproven means that the search gave up for one of them without finding a
	// lost URL, so that there may yet be one.
	Unproven bool `json:"unproven,omitempty"`
}

// Part is the crawlers of a purpose that change alike.
type Part struct {
	Agents []string `json:"agents"`
	// Lost and Gained are the URLs of the change's examples.
	Lost   []string `json:"lost"`
	Gained []string `json:"gained"`
	// Change is the index in Difference.Changes, which has the rules and the counts.
	Change int `json:"change"`
}

// Purpose returns what changes for a purpose, which has no Parts if nothing does.
func (d Difference) Purpose(purpose bots.Purpose) PurposeChange {
	for _, p := range d.Purposes {
		if p.Purpose == purpose {
			return p
		}
	}
	return PurposeChange{Purpose: purpose}
}

// Loses reports whether one of the crawlers loses a URL.
func (p PurposeChange) Loses() bool { return len(p.Parts) > 0 && len(p.Parts[0].Lost) > 0 }

func (c *Comparison) byPurpose() []PurposeChange {
	purposes := []PurposeChange{}
	for _, info := range append(slices.Clip(bots.Purposes()), bots.PurposeInfo{Label: "unknown crawlers"}) {
		p := PurposeChange{Purpose: info.Name, Label: info.Label, Parts: []Part{}}
		partOf := map[int]int{}
		for i := range c.agents {
			bot, rc := c.agents[i].Bot, c.caseOf[i]
			if bot == nil && info.Name != "" || bot != nil && !bot.Has(info.Name) {
				continue
			}
			// A consent token fetches nothing and ignores *, so "all" need not include it.
			if rc.changed() || bot == nil || !bot.StatesConsent {
				p.Crawlers++
			}
			p.Unproven = p.Unproven || rc.lossesUnsure && len(rc.change.urls(false)) == 0
			if !rc.changed() {
				continue
			}
			at, known := partOf[rc.position]
			if !known {
				at, partOf[rc.position] = len(p.Parts), len(p.Parts)
				p.Parts = append(p.Parts, Part{Lost: rc.change.urls(false), Gained: rc.change.urls(true), Change: rc.position})
			}
			p.Parts[at].Agents = append(p.Parts[at].Agents, c.agents[i].Token)
		}
		if len(p.Parts) > 0 || p.Unproven {
			sort.SliceStable(p.Parts, func(i, j int) bool { return len(p.Parts[i].Lost) > 0 && len(p.Parts[j].Lost) == 0 })
			p.foldConsent()
			purposes = append(purposes, p)
		}
	}
	return purposes
}

// foldConsent counts a consent token with the rest of its purpose, if most of them
// change the same way. It ignores *, so its examples often differ from theirs.
func (p *PurposeChange) foldConsent() {
	token := slices.IndexFunc(p.Parts, func(part Part) bool {
		bot := bots.Lookup(part.Agents[0])
		return len(part.Agents) == 1 && bot != nil && bot.StatesConsent
	})
	most := slices.IndexFunc(p.Parts, func(part Part) bool { return 2*len(part.Agents) > p.Crawlers })
	if token < 0 || most < 0 || token == most {
		return
	}
	from, to := &p.Parts[token], &p.Parts[most]
	if len(from.Lost) > 0 == (len(to.Lost) > 0) && len(from.Gained) > 0 == (len(to.Gained) > 0) {
		to.Agents = append(to.Agents, from.Agents...)
		p.Parts = append(p.Parts[:token], p.Parts[token+1:]...)
	}
}

// urls returns examples of gains or of losses. Real pages stand in where the search found none.
func (c *Change) urls(gained bool) []string {
	urls := []string{}
	for _, examples := range [...][]Example{c.Examples, c.Pages} {
		for _, e := range examples {
			if e.After == gained {
				urls = append(urls, e.URL)
			}
		}
		if len(urls) > 0 {
			break
		}
	}
	return urls
}
