// Package verdicts asks several crawlers about a stream of URLs, and prints
// their answers.
package verdicts

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// Names expands what a user gave as agents: names, lists of them, whole
// User-Agent headers and purposes. None stands for the main crawlers.
func Names(given []string) ([]string, error) {
	var names []string
	add := func(name string) {
		if !slices.ContainsFunc(names, func(earlier string) bool { return strings.EqualFold(earlier, name) }) {
			names = append(names, name)
		}
	}
	addBots := func(selected []*bots.Bot) {
		for _, bot := range selected {
			if !bot.StatesConsent {
				add(bot.Token)
			}
		}
	}
	if len(given) == 0 {
		addBots(bots.Main())
	}
	for _, text := range given {
		words := []string{text}
		if !strings.ContainsAny(text, "/(;") { // the commas of a header separate nothing
			words = strings.Split(text, ",")
		}
		for _, word := range words {
			switch word = strings.TrimSpace(word); {
			case bots.ParsePurposes(word) != nil:
				addBots(bots.Select(word))
			case match.Resolve(word).Token == "":
				return nil, fmt.Errorf("the agent %q has no name in it", text)
			default:
				add(word)
			}
		}
	}
	return names, nil
}

// Crawler is one that was asked about.
type Crawler struct {
	match.Agent
	Name    string // as it was given
	Group   match.Group
	Reading int // the index of its verdict
}

// Panel answers for several crawlers. Those that obey the same groups in the
// same dialect share a reading of the file, which is asked only once.
type Panel struct {
	Crawlers []Crawler
	// Status is printed in place of the deciding lines, if a site serves no file.
	Status string
	// NoGroups is set for a file without a User-agent line.
	NoGroups bool

	readings []*match.Matcher
	lines    int
}

// NewPanel reads a file for each of the names.
func NewPanel(robots []byte, names []string, dialect match.Dialect) *Panel {
	file := match.Parse(robots)
	p, indexes := &Panel{NoGroups: len(file.Groups) == 0, lines: len(file.Lines)}, map[*match.Reading]int{}
	for _, name := range names {
		m := file.For(name, dialect)
		reading, group := file.Reading(m.Agent())
		if _, shared := indexes[reading]; !shared {
			indexes[reading], p.readings = len(p.readings), append(p.readings, m)
		}
		p.Crawlers = append(p.Crawlers, Crawler{m.Agent(), name, group, indexes[reading]})
	}
	return p
}

// Verdict is the part of a match.Verdict that is printed.
type Verdict struct {
	Rule            string
	Line            int
	Allowed, Exempt bool
}

// ask appends a verdict for each reading.
func (p *Panel) ask(verdicts []Verdict, url string) []Verdict {
	if len(p.readings) > 1 {
		url = match.Escape(url) // which each reading would otherwise do
	}
	for _, reading := range p.readings {
		v := reading.Explain(url)
		if p.Status != "" {
			v.Line, v.Rule = 0, ""
		}
		verdicts = append(verdicts, Verdict{v.Rule, v.Line, v.Allowed, v.Exempt})
	}
	return verdicts
}

// Printer prints verdicts. Its writer keeps any error.
type Printer interface {
	Row(url string, verdicts []Verdict)
	// Footer takes how many URLs were checked, and how many of them some crawler may not fetch.
	Footer(urls, blocked int)
}

// column gives the text for each verdict of one reading. A few lines decide very
// many URLs, so it keeps the texts.
type column struct {
	reading int
	format  func(Verdict) string
	cache   []cell // by the last bits of the line number
}

type cell struct {
	line    int
	allowed bool
	text    string
}

// mostCells bounds what all columns keep, for a file of very many rules.
const mostCells = 16 << 10

// newColumn returns one of a number of columns.
func (p *Panel) newColumn(reading, columns int, format func(Verdict) string) column {
	return column{reading, format, make([]cell, 1<<bits.Len(uint(min(p.lines, mostCells/columns))))}
}

func (c *column) text(verdicts []Verdict) string {
	v := &verdicts[c.reading]
	cached := &c.cache[v.Line&(len(c.cache)-1)]
	if cached.text == "" || cached.line != v.Line || cached.allowed != v.Allowed {
		*cached = cell{v.Line, v.Allowed, c.format(*v)}
	}
	return cached.text
}
