// Package match tells whether a crawler may fetch a URL, and which line of a
// robots.txt says so.
package match

import (
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/internal/scan"
)

// Matcher holds the rules that one file sets for one agent, in at most three
// times the file's size plus 1 KB. It is safe for concurrent use.
type Matcher struct {
	*indexedRules
	agent Agent
	group Group
}

// indexedRules are shared by the crawlers that obey the same groups in one dialect.
type indexedRules struct {
	ruleSet
	unindexed atomic.Int32 // answers given without an index
	index     atomic.Pointer[index]
}

// Many matchers are asked only once or twice, which does not repay an index.
const answersBeforeIndex = 3

// Allowed reports whether the agent may fetch a URL or bare path. It allocates
// nothing, but for an index of the rules once a few URLs have been asked.
func (m *Matcher) Allowed(url string) bool {
	return len(m.rules) == 0 || m.judge(url[pathStart(url):]).allowed()
}

// BlockedAt is as quick as Allowed, and returns the line of the rule that blocks
// a URL. It returns 0 if the URL is allowed, and -1 if the site is Unreachable.
func (m *Matcher) BlockedAt(url string) (line int) {
	switch b := m.judge(url[pathStart(url):]); {
	case b.allowed():
		return 0
	case m.group.Choice == NoAnswer:
		return -1
	default:
		return m.rules[b.position()].Number()
	}
}

// judge is decide for a path that is not yet normalised.
func (m *indexedRules) judge(path string) best {
	if x := m.index.Load(); x != nil && x.rulesOut(path) {
		return 0
	}
	if m.dialect.isPlainPath(path) {
		return m.decide(path)
	}
	b := borrow()
	defer b.release()
	return m.decide(b.hold(m.dialect.appendPath(b.empty(), path)))
}

// Explain gives the verdict of Allowed with its grounds.
func (m *Matcher) Explain(url string) Verdict {
	path := m.dialect.Path(url)
	v := Verdict{Allowed: true, Path: path, Group: m.group, Exempt: m.exempt(path)}
	if b := m.decide(path); b != 0 {
		r := m.rules[b.position()]
		if v.Allowed = r.Allow(); m.group.Choice != NoAnswer { // whose rule is in no file
			v.Rule, v.Line = m.written(r), r.Number()
		}
	}
	return v
}

// Agent returns the crawler that the matcher answers for. For a header, that is
// the first of its products that the file names, or else the guess of Resolve.
func (m *Matcher) Agent() Agent { return m.agent }

// Group returns the group that the agent obeys.
func (m *Matcher) Group() Group { return m.group }

// Rule is an Allow or Disallow as the matcher applies it.
type Rule struct {
	Allow   bool
	Pattern string // normalised
	Line    int
}

// Rules returns the rules in file order. Those that can match nothing are left
// out, and an Allow is followed by any pattern that it implies.
func (m *Matcher) Rules() []Rule {
	rules := make([]Rule, 0, len(m.rules))
	for _, r := range m.rules {
		value := scan.TrimValue(m.value(r))
		if !glob.CanMatch(value) {
			continue
		}
		rule := Rule{Allow: r.Allow(), Pattern: m.dialect.Pattern(value), Line: r.Number()}
		rules = append(rules, rule)
		if rule.Allow {
			if rule.Pattern = m.dialect.ImpliedAllow(rule.Pattern); rule.Pattern != "" {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// Restricts reports whether any of the agent's rules disallows something.
func (m *Matcher) Restricts() bool {
	return slices.ContainsFunc(m.rules, func(r packed) bool { return !r.Allow() && glob.CanMatch(scan.TrimValue(m.value(r))) })
}

// ShutOut reports whether the agent may fetch no page at all. Files such as
// ads.txt are no pages.
func (m *Matcher) ShutOut() bool {
	closed, open := -1, 0 // the lengths of the longest rules that close the site, and that open a page
	for _, r := range m.rules {
		value := scan.TrimValue(m.value(r))
		switch {
		case !r.Allow() && glob.CoversSite(value):
			closed = max(closed, len(value))
		case r.Allow() && glob.CanMatch(value) && !strings.HasSuffix(strings.TrimSuffix(value, "$"), ".txt"):
			open = max(open, len(m.dialect.Pattern(value)))
		}
	}
	return closed > open
}

func (m *indexedRules) exempt(path string) bool {
	return m.dialect == RFC && path == "/robots.txt"
}

func (m *indexedRules) decide(path string) best {
	if m.exempt(path) {
		return 0
	}
	winner := m.find(path)
	// A pattern's query is encoded, but a star may reach into the query
	// unannounced, so the path is tried in both forms.
	if m.dialect == RFC && hasQueryDelimiter(path) {
		b := borrow()
		winner = max(winner, m.find(b.hold(appendEncodedQuery(b.empty(), path))))
		b.release()
	}
	return winner
}

func (m *indexedRules) find(path string) best {
	x := m.index.Load()
	if x == nil {
		x = m.indexIfDue()
	}
	s := search{ruleSet: &m.ruleSet, Haystack: glob.Haystack{Path: path}}
	if x == nil || !x.tryLikely(&s) {
		s.tryAll()
		m.unindexed.Add(1)
	}
	s.Release()
	return s.best
}

// indexIfDue lets one caller build the index, while any others go on without it.
func (m *indexedRules) indexIfDue() *index {
	if n := m.unindexed.Load(); n < answersBeforeIndex || !m.unindexed.CompareAndSwap(n, math.MinInt32) {
		return nil
	}
	x := newIndex(&m.ruleSet)
	m.index.Store(x)
	return x
}
