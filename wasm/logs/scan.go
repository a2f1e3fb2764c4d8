package logs

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/logs/internal/accesslog"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// scanner does for a block of lines all that does not depend on other blocks.
// What it finds points into the block, so whatever is kept must be copied.
type scanner struct {
	*settings
	block  []byte
	reader accesslog.Reader
	batch  [batchSize]accesslog.Request

	lines  fileCounts
	runs   []run
	crawls []crawl // in the order of their runs

	rawHost, host string // the latest
}

// run is requests in a row that have the same host, hour and scope, and so are counted together.
type run struct {
	Traffic
	first, last int
	from, until int // the times that a further request may have
	crawls      int // how many of the requests are crawlers'
	host        string
	id          string // if the run is one request, which may have several lines
	scope       scope
}

// scope says whether the options leave a request out, and why.
type scope uint8

const (
	counted scope = iota
	otherHost
	otherTime
)

// crawl is a crawler's request.
type crawl struct {
	client
	target, address     string
	time, status, bytes int
	// judged is for a GET or HEAD of anything but /robots.txt.
	judged, readsRobots bool
	now, proposed       int // the line of each file that forbids it, or 0
	proof               Proof
	provisional         bool
}

// auditName is the name of the owner's own audit, which fetches blocked pages on purpose.
const auditName = "crawlrules"

// blockedAt returns the line of the rule that forbids a request, or 0.
func blockedAt(m *match.Matcher, target string) int {
	if m == nil {
		return 0
	}
	return m.BlockedAt(target)
}

// scan reads the block, given the #Fields directive in force at its start.
func (s *scanner) scan(fields string) {
	s.reader.Reset()
	s.reader.Fields, s.rawHost, s.host = fields, "", ""
	s.lines, s.runs, s.crawls = fileCounts{}, s.runs[:0], s.crawls[:0]
	r := &run{}
	for text := accesslog.View(s.block); text != ""; {
		var batch []accesslog.Request
		batch, text = s.readBatch(text)
		var hashes [batchSize]uint64
		s.clients.prepare(batch, &hashes)
		for i := range batch {
			q := &batch[i]
			if q.Time < r.from || q.Time >= r.until || q.Host != s.rawHost || q.ID != "" {
				r = s.startRun(q)
			}
			r.add(Traffic{1, q.Bytes})
			r.first, r.last = min(r.first, q.Time), max(r.last, q.Time)
			if r.scope != counted {
				continue
			}
			if answer := s.clients.answer(q.Header, hashes[i]); answer != 0 {
				s.addCrawl(q, senderOf(answer, q.Header))
				r.crawls++
			}
		}
	}
}

// readBatch reads lines until it has a batch of requests, and returns the text that is left.
func (s *scanner) readBatch(text string) ([]accesslog.Request, string) {
	count := 0
	for count < batchSize && text != "" {
		var kind accesslog.Kind
		q := &s.batch[count]
		kind, text = s.reader.Read(text, q)
		if s.lines.count(kind, q); kind == accesslog.Parsed {
			count++
		}
	}
	return s.batch[:count], text
}

func (s *scanner) startRun(q *accesslog.Request) *run {
	if q.Host != s.rawHost {
		s.rawHost, s.host = q.Host, hostName(q.Host)
	}
	r := run{first: q.Time, host: s.host, id: q.ID}
	if s.site != "" && s.host != "" && siteOf(s.host) != s.site {
		r.scope = otherHost
	} else if q.Time < s.since || s.until != 0 && (q.Time >= s.until || q.Time == 0) {
		r.scope = otherTime
	}
	if q.ID == "" {
		r.from = q.Time - q.Time%hour
		r.until = r.from + hour
	}
	for _, limit := range [...]int{s.since, s.until} {
		if q.Time < limit {
			r.until = min(r.until, limit)
		} else {
			r.from = max(r.from, limit)
		}
	}
	s.runs = append(s.runs, r)
	return &s.runs[len(s.runs)-1]
}

func (s *scanner) addCrawl(q *accesslog.Request, sender client) {
	s.crawls = append(s.crawls, crawl{})
	c := &s.crawls[len(s.crawls)-1]
	c.client, c.target, c.address = sender, s.reader.Target(q), q.Address
	c.time, c.status, c.bytes = q.Time, q.Status, q.Bytes
	// A log that names no method is taken to hold GET requests.
	if c.target != "" && (q.Method == "GET" || q.Method == "HEAD" || q.Method == "") {
		rest, found := strings.CutPrefix(c.target, "/robots.txt")
		c.readsRobots = found && (rest == "" || rest[0] == '?')
		c.judged = !c.readsRobots && sender.name != auditName
	}
	if c.bot != nil {
		c.judge(s.robots.matcher(sender), s.proposed.matcher(sender))
		if s.verify != nil {
			c.proof, c.provisional = s.verify(c.bot, c.address)
		}
	}
}

func (c *crawl) judge(now, proposed *match.Matcher) {
	if c.judged {
		c.now, c.proposed = blockedAt(now, c.target), blockedAt(proposed, c.target)
	}
}

const shownUnread = 5

// fileCounts are the counts of a file, or of a block of it.
type fileCounts struct {
	File
	formats [accesslog.Formats]int
}

func (f *fileCounts) count(kind accesslog.Kind, q *accesslog.Request) {
	f.Lines++
	switch kind {
	case accesslog.Parsed:
		f.formats[q.Format]++
		if q.Header == "" {
			f.WithoutHeader++
		}
		if q.Time == 0 {
			f.WithoutTime++
		}
		return
	case accesslog.Blank:
		return
	case accesslog.Internal:
		f.Repeats++
		return
	case accesslog.Cut:
		f.Cut++
	case accesslog.Junk:
		f.Junk++
	}
	if len(f.FirstUnread) < shownUnread {
		f.FirstUnread = append(f.FirstUnread, f.Lines)
	}
}

func (f *fileCounts) add(block *fileCounts) {
	for _, line := range block.FirstUnread[:min(len(block.FirstUnread), shownUnread-len(f.FirstUnread))] {
		f.FirstUnread = append(f.FirstUnread, f.Lines+line)
	}
	f.Lines += block.Lines
	f.Junk += block.Junk
	f.Cut += block.Cut
	f.Repeats += block.Repeats
	f.WithoutHeader += block.WithoutHeader
	f.WithoutTime += block.WithoutTime
	for format, requests := range block.formats {
		f.formats[format] += requests
		f.Requests += requests
	}
}
