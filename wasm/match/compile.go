package match

import (
	"slices"
	"sync"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Compile reads the rules that robots sets for an agent, which is a product
// token or a whole User-Agent header. It keeps no reference to robots.
func Compile(robots []byte, agent string, options ...Option) *Matcher {
	return Resolve(agent, options...).Compile(robots)
}

// Allowed answers one question: whether robots lets an agent fetch a URL. It
// copies, keeps and allocates nothing. For more URLs than one, Compile is quicker.
func Allowed(robots []byte, agent, url string, options ...Option) bool {
	a, path, second := Resolve(agent, options...), url[pathStart(url):], byte(anyPath)
	if len(path) > 1 && path[0] == '/' && isOrdinary(path[1]) { // so normalising leaves it alone
		second = path[1]
	}
	o := outlines.Get().(*outline)
	o.borrowed.ruleSet, _ = o.rulesFor(&a, view(robots), second)
	allowed := len(o.borrowed.rules) == 0 || o.borrowed.judge(path).allowed()
	o.borrowed = indexedRules{}
	outlines.Put(o)
	return allowed
}

var outlines = sync.Pool{New: func() any { return new(outline) }}

// Compile reads the rules that robots sets for the agent.
func (a Agent) Compile(robots []byte) *Matcher {
	both := new(struct { // in one allocation
		Matcher
		own indexedRules
	})
	o := outlines.Get().(*outline)
	set, chosen := o.rulesFor(&a, view(robots), anyPath)
	both.own.ruleSet = set.detached()
	outlines.Put(o)
	both.Matcher = Matcher{indexedRules: &both.own, agent: a, group: chosen.describe(&a)}
	return &both.Matcher
}

// rulesFor reads a file, and returns rules that borrow both it and the outline.
// It settles which crawler a header stands for.
func (o *outline) rulesFor(a *Agent, src string, second byte) (ruleSet, chooser) {
	o.Read(src, second)
	if a.header != "" {
		*a = a.inOutline(src, o)
	}

	// The rules that are obeyed move to the front of the outline's.
	rules, c := o.Rules[:0], newChooser(a)
	for i, line := range o.Agents {
		if c.see(a, src, line.packed, line.Group) {
			rules = rules[:0]
		}
		if c.group == line.Group {
			end := len(o.Rules)
			if i+1 < len(o.Agents) {
				end = o.Agents[i+1].FirstRule
			}
			if len(rules) == 0 {
				rules = o.Rules[line.FirstRule:end]
			} else {
				rules = append(rules, o.Rules[line.FirstRule:end]...)
			}
		}
	}
	return newRuleSet(src, rules, a.Dialect), c
}

func rulesIn(f *syntax.File, indexes []int, d Dialect) *indexedRules {
	var rules []packed
	for _, index := range indexes {
		lines := f.Groups[index].Lines
		rules = slices.Grow(rules, len(lines))
		for i := range lines {
			if lines[i].Kind.IsRule() && lines[i].Value.Start < lines[i].Value.End {
				rules = append(rules, pack(&lines[i]))
			}
		}
	}
	return &indexedRules{ruleSet: newRuleSet(f.Source, rules, d)}
}
