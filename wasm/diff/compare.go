package diff

import (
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
	caseOf   []*ruleCase // by agent; nil if the files were too large to read for it
	open     []*ruleCase // those in which a verdict does or may change
	records  []RecordChange
	examples int
	counted  int
}

// ruleCase is the crawlers that have the same rules before, and the same after.
type ruleCase struct {
	before, after *ruleSet
	change        Change
	settled       bool // it has an example, or there is none to find
	lossesUnsure  bool // the search for lost URLs gave up
}

// usualCases is how many keep their tables. Thousands of crawlers may each have
// their own mix of the same groups, and those would take hundreds of megabytes.
const usualCases = 16

// New compares two files, and counts options.URLs.
func New(before, after []byte, options Options) *Comparison {
	from, to := newVersion(before), newVersion(after)
	c := &Comparison{agents: match.Agents(from.file.File, to.file.File), examples: options.Examples}
	if c.examples <= 0 {
		c.examples = DefaultExamples
	}
	c.caseOf = make([]*ruleCase, len(c.agents))
	cases, records, work := map[[2]*ruleSet]*ruleCase{}, newRecordLog(from, to), totalWork
	for i, agent := range c.agents {
		was, is := from.readingOf(agent), to.readingOf(agent)
		if was == nil || is == nil || records.size > maxBytesRead {
			continue
		}
		records.add(agent, was, is)
		key := [2]*ruleSet{was.rules, is.rules}
		if cases[key] == nil {
			// No case may use up the work that later ones need.
			allowance := max(work/2, leastWork)
			s := search{before: was.rules, after: is.rules, work: allowance}
			cases[key] = s.run(c.examples)
			work -= min(work, allowance-s.work)
			if len(cases) > usualCases {
				was.rules.forget()
				is.rules.forget()
			}
			if !cases[key].settled || len(cases[key].change.Examples) > 0 {
				c.open = append(c.open, cases[key])
			}
		}
		c.caseOf[i] = cases[key]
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
		if !rc.settled {
			rc.settled, rc.change.Examples = true, slices.Clone(rc.change.Pages)
		}
	}
}

// Difference returns the result so far.
func (c *Comparison) Difference() Difference {
	d := Difference{Changes: []Change{}, Records: c.records, Proven: true, Counted: c.counted}
	byText, byCase := map[string]int{}, map[*ruleCase]int{}
	for i, rc := range c.caseOf {
		if rc == nil || !rc.settled {
			d.Proven = false
			continue
		}
		if len(rc.change.Examples) == 0 {
			continue
		}
		at, known := byCase[rc]
		if !known {
			key := changeText(&rc.change)
			if at, known = byText[key]; !known {
				at = len(d.Changes)
				d.Changes = append(d.Changes, rc.change)
			}
			byCase[rc], byText[key] = at, at
		}
		d.Changes[at].Agents = append(d.Changes[at].Agents, c.agents[i].Token)
	}
	for i := range d.Changes {
		d.Changes[i].Except = c.except(d.Changes[i].Agents)
	}
	d.Purposes = c.byPurpose(d.Changes, byCase)
	for i := range d.Purposes {
		d.Purposes[i].foldConsent()
	}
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

func explain(before, after *ruleSet, url string) Example {
	was, is := before.matcher.Explain(url), after.matcher.Explain(url)
	return Example{URL: url, Before: was.Allowed, After: is.Allowed, BeforeRule: was.Rule, AfterRule: is.Rule}
}
