package audit

import (
	"slices"

	"github.com/crawlrules/crawlrules/wasm/message"
)

// examples counts URLs, and keeps the first few.
type examples struct {
	first []string
	count int
}

func (e *examples) add(url string) {
	if url = shortened(url); !slices.Contains(e.first, url) {
		if e.count++; len(e.first) < mostNamed {
			e.first = append(e.first, url)
		}
	}
}

func (e *examples) list() message.Message { return firstFew(e.first, e.count) }

func shortened(text string) string {
	if len(text) > longestURL {
		return text[:longestURL] + "…"
	}
	return text
}

// mostNamed is how many items of a list a message names.
const mostNamed = 3

// firstFew names the first of a total number of items, and counts the rest.
func firstFew[Item string | message.Message](items []Item, total int) message.Message {
	list := message.List(items[:min(len(items), 1)], 1)
	for i := 1; i < min(len(items), mostNamed); i++ {
		list = message.New("list.comma", list, items[i])
	}
	if total > mostNamed {
		return message.New("audit.and-more", list, total-mostNamed)
	}
	return list
}

// tally is one finding on any number of pages. Its message takes a detail, and the examples.
type tally struct {
	examples
	check      Check
	id, detail string
}

// tally adds a page to a finding that reportTallies will make.
func (a *auditor) tally(check Check, id, detail, url string) {
	i := slices.IndexFunc(a.tallies, func(t *tally) bool { return t.id == id && t.detail == detail })
	if i < 0 {
		i, a.tallies = len(a.tallies), append(a.tallies, &tally{check: check, id: id, detail: detail})
	}
	a.tallies[i].add(url)
}

func (a *auditor) reportTallies() {
	for _, check := range Checks {
		for _, t := range a.tallies {
			if t.check == check {
				a.report(check, t.id, t.detail, t.list())
			}
		}
	}
}
