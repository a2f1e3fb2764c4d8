package logs

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/internal/word"
	"github.com/crawlrules/crawlrules/wasm/logs/internal/accesslog"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// To judge by a file that comes later, a crawler's URLs are remembered, each under a letter for what happened to it.
const (
	replayBudget = 24 << 20
	maxURL       = 4096

	wasForbidden = 'f'
	wasServed    = 's'
	wasRefused   = 'r'
)

func (a *Analysis) remember(c *crawler, q *crawl, traffic Traffic, served bool) {
	outcome := byte(wasRefused)
	switch {
	case q.now != 0:
		outcome = wasForbidden
	case served:
		outcome = wasServed
	}
	c.urls.shrunk = c.urls.shrunk || len(q.target) > maxURL
	a.key = append(append(a.key[:0], outcome), q.target[:min(len(q.target), maxURL)]...)
	c.urls.entry(key{accesslog.View(a.key), maphash.Bytes(seed, a.key)}).add(traffic)
}

// mergeRare lets one of two rare URLs stand for both, chosen in proportion to
// its requests, so sums stay exact and any share of them is estimated without
// bias. The two are neighbours in order, which a rule seldom tells apart.
func mergeRare(t *table) {
	entries := t.inOrder()
	rare := t.requestsAt(len(entries) * 7 / 8)
	var waiting *entry
	for _, e := range entries {
		switch {
		case e.Requests > rare:
		case waiting == nil || waiting.text[0] != e.text[0]:
			waiting = e
		default:
			draw := word.Hash(e.text) * uint64(2*len(entries)+1) >> 32
			if int(draw%uint64(waiting.Requests+e.Requests)) < e.Requests {
				waiting, e = e, waiting
			}
			waiting.add(e.Traffic)
			waiting, e.Traffic = nil, Traffic{}
		}
	}
	if kept := slices.DeleteFunc(entries, func(e *entry) bool { return e.Requests == 0 }); len(kept) < len(entries) {
		t.keep(kept)
		t.sorted = len(kept)
	}
}

// inOrder lists the entries by their texts. Only those added since the last time need sorting.
func (t *table) inOrder() []*entry {
	entries := t.all()
	old, added := entries[:t.sorted], entries[t.sorted:]
	slices.SortFunc(added, byText)
	merged := make([]*entry, 0, len(entries))
	for _, e := range added {
		for len(old) > 0 && byText(old[0], e) < 0 {
			merged, old = append(merged, old[0]), old[1:]
		}
		merged = append(merged, e)
	}
	return append(merged, old...)
}

// byText skips a common start by the word, as WebAssembly compares text by the byte.
func byText(a, b *entry) int {
	x, y := a.text, b.text
	for len(x) >= 8 && len(y) >= 8 && word.Load(x) == word.Load(y) {
		x, y = x[8:], y[8:]
	}
	return strings.Compare(x, y)
}

// obeyed is the groups that a crawler obeys in two files, which many crawlers share.
type obeyed struct {
	dialect       match.Dialect
	now, proposed match.Group
}

// replayed judges the remembered URLs by another file. It notes in same what sameForAll says.
func (c *crawler) replayed(file *rulebook, same map[obeyed]bool) Change {
	proposed, counts := file.matcher(c.client), newChange(c.client, file, &pool{budget: 2 * replayBudget})
	for _, e := range c.urls.all() {
		counts.count(e.text[1:], e.text[0] == wasForbidden, proposed.BlockedAt(e.text[1:]), e.Traffic, e.text[0] == wasServed)
	}
	report := counts.report()
	if c.urls.shrunk {
		groups := obeyed{dialect: proposed.Agent().Dialect, proposed: proposed.Group()}
		if c.now != nil {
			groups.now = c.now.Group()
		}
		if _, known := same[groups]; !known {
			same[groups] = sameForAll(proposed, c.now)
		}
		report.Estimated = !same[groups]
		for i := range report.BlockedBy {
			report.BlockedBy[i].Approximate = report.Estimated
		}
		for i := range report.LostPages {
			report.LostPages[i].Approximate = true
		}
		report.MorePages = report.MorePages || len(report.LostPages) > 0
	}
	return report
}

// sameForAll reports whether the sums of a change do not depend on which URLs
// were remembered: all are allowed, all are forbidden, or the rules are as before.
func sameForAll(proposed, now *match.Matcher) bool {
	rules := proposed.Rules()
	var allows, closes, forbids bool
	for _, rule := range rules {
		allows, forbids = allows || rule.Allow && rule.Pattern != "/robots.txt", forbids || !rule.Allow
		closes = closes || !rule.Allow && glob.CoversSite(rule.Pattern)
	}
	return !forbids || closes && !allows ||
		now != nil && slices.EqualFunc(rules, now.Rules(), func(a, b match.Rule) bool { return a.Allow == b.Allow && a.Pattern == b.Pattern })
}
