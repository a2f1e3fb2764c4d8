package logs

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
)

// Past so many names outside the catalogue, a new one gets its own row only once it has come often.
const (
	freeNames  = 500
	maxNames   = 700
	oftenSeen  = 20
	recentIDs  = 4096
	OtherNames = "(other names)" // the Agent of the row for the rest
)

// counts is all that has been merged.
type counts struct {
	files []fileCounts
	file  fileCounts // being read

	total                 Traffic
	otherHosts, otherTime int
	first, last           int
	step                  int
	timeline              timeline

	hosts        *table
	crawledSite  string
	severalSites bool

	known      []*crawler // by position in the catalogue
	unknown    map[string]*crawler
	crawlers   []*crawler
	newNames   *table
	tables     pool
	lately     [1 << 14]uint32 // hashes of places that no table has taken yet
	places     []key           // of the request being counted
	urls       pool
	key        []byte // for looking up in urls
	addresses  map[claim]*claimCounts
	unsettled  int // requests that addresses had no room for
	ids, older map[string]bool
}

func (c *counts) startCounts() {
	c.tables = pool{budget: tableBudget, shrink: forgetRare}
	c.urls = pool{budget: replayBudget, shrink: mergeRare}
	c.hosts, c.newNames = newTable(), c.tables.newTable()
	c.known, c.unknown = make([]*crawler, len(bots.All())), map[string]*crawler{}
	c.addresses, c.ids = map[claim]*claimCounts{}, map[string]bool{}
	c.step = steps[0]
}

// merge adds what a scanner found. Blocks are merged in the order of the log, so it does not matter where they end.
func (a *Analysis) merge(s *scanner) {
	a.file.add(&s.lines)
	if fields := s.reader.Fields; fields != *a.fields.Load() {
		a.fields.Store(new(fields))
	}
	crawls := s.crawls
	for i := range s.runs {
		r := &s.runs[i]
		a.countRun(r, crawls[:r.crawls])
		crawls = crawls[r.crawls:]
	}
}

func (a *Analysis) countRun(r *run, crawls []crawl) {
	if r.id != "" && a.isRepeat(r.id) {
		a.file.Requests--
		a.file.Repeats++
		return
	}
	if r.host != "" {
		a.hosts.count(keyOf(r.host), r.Traffic)
	}
	switch r.scope {
	case otherHost:
		a.otherHosts += r.Requests
		return
	case otherTime:
		a.otherTime += r.Requests
		return
	}
	a.total.add(r.Traffic)
	if r.first != 0 {
		a.countTime(r)
	}
	if len(crawls) > 0 {
		a.noteSite(r.host)
	}
	for i := range crawls {
		a.countCrawl(a.crawlerFor(crawls[i].client), &crawls[i])
	}
}

// isRepeat remembers recent requests only, as the lines of one request stand close together.
func (c *counts) isRepeat(id string) bool {
	if id = clip(id); c.ids[id] || c.older[id] {
		return true
	}
	if len(c.ids) == recentIDs {
		c.older, c.ids = c.ids, map[string]bool{}
	}
	c.ids[strings.Clone(id)] = true
	return false
}

func (c *counts) countTime(r *run) {
	if c.first == 0 || r.first < c.first {
		c.first = r.first
	}
	c.last = max(c.last, r.last)
	c.timeline.add(r.first, c.step, r.Traffic)
	for len(c.timeline.periods) > mostPeriods(c.step) {
		c.step = steps[slices.Index(steps[:], c.step)+1]
		c.timeline.regroup(c.step)
		for _, crawler := range c.crawlers {
			crawler.timeline.regroup(c.step)
		}
	}
}

func (c *counts) noteSite(host string) {
	if site := siteOf(host); site != c.crawledSite && !c.severalSites && namesSite(site) {
		c.crawledSite, c.severalSites = strings.Clone(site), c.crawledSite != ""
	}
}

func (a *Analysis) crawlerFor(sender client) *crawler {
	if sender.bot != nil {
		if a.known[sender.index] == nil {
			a.known[sender.index] = a.newCrawler(sender)
		}
		return a.known[sender.index]
	}
	if c := a.unknown[sender.name]; c != nil {
		return c
	}
	late := len(a.unknown) >= freeNames
	if late && sender.name != OtherNames && (len(a.unknown) >= maxNames || a.newNames.count(keyOf(sender.name), Traffic{Requests: 1}).Requests < oftenSeen) {
		return a.crawlerFor(client{name: OtherNames})
	}
	c := a.newCrawler(client{name: strings.Clone(sender.name)})
	c.late, a.unknown[c.name] = late, c
	return c
}
