package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/match"
)

// Compare returns what changes for crawlers when one file replaces another.
func Compare(before, after []byte, options Options) Difference {
	return New(before, after, options).Difference()
}

// Comparison is a Compare that can go on to count a stream of real pages.
type Comparison struct {
	agents   []match.Agent
	caseOf   []*ruleCase // by agent
	open     []*ruleCase // those in which a verdict does or may change
	records  []RecordChange
	examples int
	counted  int
}

// ruleCase is the crawlers that have the same rules before, and the same after.
type ruleCase struct {
	before, after *ruleSet
	change        Change
	position      int  // in Difference.Changes, if it has examples
	unsure        bool // the search gave up
	lossesUnsure  bool // it did so before it was done with lost URLs
}

func (rc *ruleCase) changed() bool { return len(rc.change.Examples) > 0 }

// unread is the case of the crawlers for which the files were too large to read.
var unread = ruleCase{unsure: true, lossesUnsure: true}

// usualCases is how many keep their tables. Thousands of crawlers may each have
// their own mix of the same groups, and those would take hundreds of megabytes.
const usualCases = 16

// New compares two files, and counts options.URLs.
func New(before, after []byte, options Options) *Comparison {
	from, to := newVersion(before), newVersion(after)
	c := &Comparison{agents: match.Agents(from.File.File, to.File.File), examples: cmp.Or(max(options.Examples, 0), DefaultExamples)}
	c.caseOf = make([]*ruleCase, len(c.agents))
	cases, records, work := map[[2]*ruleSet]*ruleCase{}, newRecordLog(from, to), totalWork
	for i, agent := range c.agents {
		was, is := from.readingOf(agent), to.readingOf(agent)
		if was == nil || is == nil || records.size > maxBytesRead {
			c.caseOf[i] = &unread
			continue
		}
		records.add(agent, was, is)
		key := [2]*ruleSet{was.rules, is.rules}
		if c.caseOf[i] = cases[key]; c.caseOf[i] != nil {
			continue
		}
		// No case may use up the work that later ones need.
		allowance := max(work/2, leastWork)
		s := search{before: was.rules, after: is.rules, work: allowance}
		rc := s.run(c.examples)
		cases[key], c.caseOf[i], work = rc, rc, max(work-(allowance-s.work), 0)
		if len(cases) > usualCases {
			was.rules.forget()
			is.rules.forget()
		}
		if rc.unsure || rc.changed() {
			c.open = append(c.open, rc)
		}
	}
	c.records = records.changes
	for i := range c.records {
		c.records[i].Except = c.except(c.records[i].Agents)
	}
	for _, url := range options.URLs {
		c.Count(url)
	}
	return c
}

// Count tries one real page. Memory does not grow with the number of pages.
func (c *Comparison) Count(url string) {
	c.counted++
	for _, rc := range c.open {
		allowed := rc.after.matcher.Allowed(url)
		if allowed == rc.before.matcher.Allowed(url) {
			continue
		}
		count := &rc.change.Lost
		if allowed {
			count = &rc.change.Gained
		}
		if *count++; *count <= c.examples {
			rc.change.Pages = append(rc.change.Pages, explain(rc.before, rc.after, url))
		}
		if !rc.changed() {
			rc.change.Examples = slices.Clone(rc.change.Pages)
		}
	}
}

// Difference returns the result so far.
func (c *Comparison) Difference() Difference {
	d := Difference{Changes: []Change{}, Records: c.records, Proven: true, Counted: c.counted}
	positions := map[string]int{}
	for _, rc := range c.open {
		text := changeText(&rc.change)
		if _, known := positions[text]; !known && rc.changed() {
			positions[text] = len(d.Changes)
			d.Changes = append(d.Changes, rc.change)
		}
		rc.position = positions[text]
	}
	for i, rc := range c.caseOf {
		if rc.changed() {
			d.Changes[rc.position].Agents = append(d.Changes[rc.position].Agents, c.agents[i].Token)
		} else if rc.unsure {
			d.Proven = false
		}
	}
	for i := range d.Changes {
		d.Changes[i].Except = c.except(d.Changes[i].Agents)
	}
	d.Purposes = c.byPurpose()
	return d
}

// changeText is equal for changes that would read the same.
func changeText(change *Change) string {
	parts := []string{strconv.Itoa(change.Gained), strconv.Itoa(change.Lost), strconv.FormatBool(change.More)}
	for _, examples := range [...][]Example{change.Examples, change.Pages} {
		for _, e := range examples {
			parts = append(parts, e.URL, e.BeforeRule, e.AfterRule)
		}
	}
	return strings.Join(parts, "\n")
}

// except returns the crawlers missing from a list that starts with "*".
func (c *Comparison) except(listed []string) []string {
	if len(listed) == 0 || listed[0] != "*" {
		return nil
	}
	var missing []string
	for _, agent := range c.agents {
		if len(listed) > 0 && listed[0] == agent.Token {
			listed = listed[1:]
		} else {
			missing = append(missing, agent.Token)
		}
	}
	return missing
}
