package logs

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/word"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// crawler holds the counts of one crawler.
type crawler struct {
	client
	late          bool // its first requests are under OtherNames
	now, proposed *match.Matcher

	total, allowed      Traffic
	first, last         int
	statuses            statuses
	timeline            timeline
	folders, parameters *table

	robotsStatuses statuses
	robotsRead     int // the time of the latest read
	pace           pace

	forbidden
	rules  *table
	proofs [proofs]int
	change change
	urls   *table
}

// forbidden counts the requests that the file forbids.
type forbidden struct {
	disallowed Traffic
	early      int         // before the file bound the crawler
	binding    [proofs]int // the others, by what their address shows
	served     Traffic     // those of the others that were not refused
}

func (a *Analysis) newCrawler(sender client) *crawler {
	c := &crawler{
		client: sender, now: a.robots.matcher(sender), proposed: a.proposed.matcher(sender),
		folders: a.tables.newTable(), parameters: a.tables.newTable(), rules: a.tables.newTable(),
		change: newChange(sender, a.proposed, &a.tables), urls: a.urls.newTable(),
	}
	c.pace.delay = a.robots.delay(c.now)
	a.crawlers = append(a.crawlers, c)
	return c
}

func (a *Analysis) countCrawl(c *crawler, q *crawl) {
	time, traffic := q.time, Traffic{1, q.bytes}
	if c.bot == nil { // scanners cannot know which row an unknown name has
		q.judge(c.now, c.proposed)
	}
	c.total.add(traffic)
	c.statuses.add(q.status, 1)
	c.proofs[q.proof]++
	binding := a.binding == 0 || time >= a.binding
	if time != 0 {
		if c.first == 0 || time < c.first {
			c.first = time
		}
		c.last = max(c.last, time)
		c.timeline.add(time, a.step, traffic)
		if q.proof != Unlisted {
			c.pace.count(time, q.judged && binding)
		}
	}
	if q.provisional {
		a.putOff(c, q, binding)
	}
	if q.readsRobots && q.proof != Unlisted {
		c.robotsStatuses.add(q.status, 1)
		c.robotsRead = max(c.robotsRead, time)
	}
	if q.target != "" {
		a.countPlaces(c, q, traffic)
	}
	if !q.judged {
		return
	}
	served := q.status < 400
	if q.now != 0 {
		c.rules.countRule(a.robots, q.now, q.target, traffic)
		c.countForbidden(traffic, q.proof, binding, served)
	} else {
		c.allowed.add(traffic)
	}
	if a.proposed != nil {
		c.change.count(q.target, q.now != 0, q.proposed, traffic, served)
	}
	if a.replay {
		a.remember(c, q, traffic, served)
	}
}

func (f *forbidden) countForbidden(traffic Traffic, proof Proof, binding, served bool) {
	f.disallowed.add(traffic)
	if !binding {
		f.early++
		return
	}
	if f.binding[proof]++; served {
		f.served.add(traffic)
	}
}

// countPlaces counts the folder and the parameters of a request.
func (a *Analysis) countPlaces(c *crawler, q *crawl, traffic Traffic) {
	t := c.folders
	a.places = appendPlaces(a.places[:0], q.target)
	for _, place := range a.places {
		e, _ := t.find(place)
		if e != nil {
			e.add(traffic)
		} else if !t.shrunk || len(t.entries) < shownPlaces || a.cameLately(c, place) {
			e = t.count(place, traffic)
		}
		if t = c.parameters; e != nil && q.judged && q.now == 0 {
			if e.allowed.add(traffic); bits.OnesCount64(e.urls) < manyURLs {
				e.urls |= 1 << (word.Hash(q.target) >> 58)
			}
		}
	}
}

const maxParameters = 32 // of one URL

// appendPlaces appends the folder of a target, and then each parameter that has a value, once.
func appendPlaces(places []key, target string) []key {
	path, query, _ := strings.Cut(target, "?")
	places = append(places, keyOf(path[:strings.IndexByte(path[1:], '/')+2]))
	first := len(places)
	for i := 0; query != "" && i < maxParameters; i++ {
		var pair string
		pair, query, _ = strings.Cut(query, "&")
		if end := strings.IndexByte(pair, '='); end > 0 {
			if name := keyOf(pair[:end]); !slices.Contains(places[first:], name) {
				places = append(places, name)
			}
		}
	}
	return places
}

// cameLately spares a full table the places that come only once, which it would soon forget.
func (a *Analysis) cameLately(c *crawler, place key) bool {
	hash := word.Hash(place.text) + 3*word.Hash(c.name) // the same in every run, as it shapes the report
	slot := &a.lately[hash>>48%uint64(len(a.lately))]
	came := *slot == uint32(hash>>16)
	*slot = uint32(hash >> 16)
	return came
}

// statuses are in the order of their numbers. Status 0 stands for one that the log lacks.
type statuses []Status

func (s *statuses) add(status, requests int) {
	if status < 100 || status > 599 {
		status = 0
	}
	i := 0
	for i < len(*s) && (*s)[i].Status < status {
		i++
	}
	if i == len(*s) || (*s)[i].Status != status {
		*s = insert(*s, i, Status{Status: status})
	}
	(*s)[i].Requests += requests
}

// pace follows how fast requests come. Lines that are out of order can hide haste, but never invent it.
type pace struct {
	delay         float64
	previous      int
	tooSoon, peak int
	minutes       [16]struct{ minute, requests int }
}

func (p *pace) count(time int, bound bool) {
	m := &p.minutes[time/60%len(p.minutes)]
	if m.minute != time/60 {
		m.minute, m.requests = time/60, 0
	}
	m.requests++
	p.peak = max(p.peak, m.requests)
	if bound {
		// Times are whole seconds, so the real gap may be almost a second longer.
		if gap := max(time-p.previous, p.previous-time); float64(gap+1) <= p.delay {
			p.tooSoon++
		}
		p.previous = time
	}
}
