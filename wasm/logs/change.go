package logs

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
)

// change counts the requests of one crawler whose verdict another file changes.
type change struct {
	blocked, allowed Traffic
	file             *rulebook
	rules            *table
	pages            *table // nil but for a search engine
}

func newChange(sender client, file *rulebook, p *pool) change {
	c := change{file: file, rules: p.newTable()}
	if sender.bot != nil && sender.bot.Has(bots.Search) {
		c.pages = p.newTable()
	}
	return c
}

func (c *change) count(target string, forbiddenNow bool, proposed int, traffic Traffic, served bool) {
	switch {
	case forbiddenNow == (proposed != 0):
	case forbiddenNow:
		c.allowed.add(traffic)
	default:
		c.blocked.add(traffic)
		c.rules.countRule(c.file, proposed, target, traffic)
		if served && c.pages != nil {
			c.pages.count(keyOf(target), traffic)
		}
	}
}

const maxExamples = 3

// ruleDetails are what an entry for a rule has besides its counts.
type ruleDetails struct {
	line     int
	examples []string
}

// countRule counts requests that the rule on a line forbids, and keeps the shortest targets as examples.
func (t *table) countRule(file *rulebook, line int, target string, traffic Traffic) {
	e := t.count(key{clip(file.rule(line)), uint64(line) * 40503}, traffic) // any odd factor spreads the lines over the slots
	if e.rule == nil {
		e.rule = &ruleDetails{line: line}
	}
	examples, target := e.rule.examples, clip(target)
	at := len(examples)
	for at > 0 && shorterFirst(target, examples[at-1]) < 0 {
		at--
	}
	if at == maxExamples || at > 0 && examples[at-1] == target {
		return
	}
	if len(examples) < maxExamples {
		t.grow(maxKey)
	}
	e.rule.examples = insert(examples[:min(len(examples), maxExamples-1)], at, strings.Clone(target))
}
