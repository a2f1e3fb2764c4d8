// Package logs tells from a site's access logs who crawls it, who disobeys its
// robots.txt, and what another file would have changed.
//
// An Analysis takes a log in pieces of any size, and its Report is the same
// however the log is cut. Its memory is bounded; a figure that this makes
// approximate is marked. Opening files, decompression and the network are the
// caller's.
package logs

import (
	"errors"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/crawlrules/crawlrules/wasm/logs/internal/accesslog"
)

// MaxLine is the size of the longest line that is read. A longer one counts as junk.
const MaxLine = accesslog.MaxLine

// Options say what to judge a log by. All may be left out.
//
// A date is 2006-01-02, which is that whole day in UTC, or 2006-01-02T15:04:05Z, with any zone.
type Options struct {
	// Robots is the site's robots.txt, and Proposed another to compare it with. Nil is none.
	Robots, Proposed []byte `json:"-"`
	// Changed is the date on which Robots was published. Without it nothing counts as disobedience.
	Changed string `json:"changed"`
	// Since and Until are the first and the last date to count.
	Since string `json:"since"`
	Until string `json:"until"`
	// Host is the site to count, with or without www. Lines that name no host always count.
	Host string `json:"host"`
	// Replay keeps what ReportFor needs, which takes time and up to 24 MB.
	Replay bool `json:"replay"`
	// Verify checks the address of a catalogue crawler's request. It is called from several goroutines.
	Verify Verifier `json:"-"`
}

// Analysis counts the requests of one or more files. It is not for concurrent use: ReadFile brings its own goroutines.
type Analysis struct {
	settings
	counts

	splitter accesslog.Splitter
	fields   atomic.Pointer[string] // the #Fields directive in force after the lines counted so far
	scanners []*scanner
}

// settings are what scanners share.
type settings struct {
	robots, proposed *rulebook // or nil
	// Requests count from since up to until, and can disobey from binding on, if that is not 0.
	since, until, binding int
	site                  string
	replay                bool
	verify                Verifier
	clients               *clients
}

// New starts an analysis. It fails only for a date that it cannot read.
func New(options Options) (*Analysis, error) {
	since, _, sinceErr := parseDate("since", options.Since)
	_, until, untilErr := parseDate("until", options.Until)
	_, changed, changedErr := parseDate("changed", options.Changed)
	for _, err := range [...]error{sinceErr, untilErr, changedErr} {
		if err != nil {
			return nil, err
		}
	}
	if until != 0 && until <= since {
		return nil, errors.New("until: the date is before that of since")
	}
	a := &Analysis{settings: settings{
		robots: newRulebook(options.Robots), proposed: newRulebook(options.Proposed),
		since: since, until: until, site: siteOf(hostName(options.Host)),
		replay: options.Replay, verify: options.Verify,
	}}
	a.clients = newClients(a.robots)
	if changed != 0 {
		a.binding = changed + accesslog.Day // for which crawlers may cache a robots.txt
	}
	a.startCounts()
	a.fields.Store(new(string))
	return a, nil
}

// parseDate returns the first second of a day or a time, and the first after it.
func parseDate(option, date string) (start, end int, err error) {
	if date == "" {
		return 0, 0, nil
	}
	text, length := date, 1
	if len(date) == len("2006-01-02") {
		text, length = date+"T00:00:00", accesslog.Day
	}
	start, read := accesslog.ISOTime(text)
	// The 31st of a short month would be read as a day of the next.
	midnight, _ := accesslog.ISOTime(text[:min(len(text), 10)] + "T00:00:00")
	if read != len(text) || !strings.HasPrefix(accesslog.FormatTime(midnight), text[:10]) {
		return 0, 0, errors.New(option + ": " + strconv.Quote(date) + " is not a date such as 2026-12-31 or 2026-12-31T18:00:00Z")
	}
	return start, start + length, nil
}

// pieceSize bounds the memory that Write needs.
const pieceSize = 256 << 10

// Write counts the next piece of a file, which may end anywhere. It never fails.
func (a *Analysis) Write(piece []byte) (int, error) {
	for rest := piece; len(rest) > 0; {
		size := min(len(rest), pieceSize)
		a.write(rest[:size], false)
		rest = rest[size:]
	}
	return len(piece), nil
}

// EndFile ends the file that was written, whose last line may lack its line feed.
func (a *Analysis) EndFile(name string) {
	a.write(nil, true)
	a.closeFile(name)
}

func (a *Analysis) write(piece []byte, last bool) {
	s := a.scanner(0)
	s.block = a.splitter.Lines(append(a.splitter.Start(s.block), piece...), last)
	s.scan(*a.fields.Load())
	a.merge(s)
}

func (a *Analysis) closeFile(name string) {
	a.file.Name = name
	a.files, a.file = append(a.files, a.file), fileCounts{}
	a.splitter = accesslog.Splitter{}
	a.fields.Store(new(string))
}

func (a *Analysis) scanner(i int) *scanner {
	for len(a.scanners) <= i {
		a.scanners = append(a.scanners, &scanner{settings: &a.settings})
	}
	return a.scanners[i]
}

// hostName returns a host in lower case and without its port, or "" for a placeholder.
func hostName(host string) string {
	if _, rest, found := strings.Cut(host, "://"); found {
		host, _, _ = strings.Cut(rest, "/")
	}
	if colon := strings.LastIndexByte(host, ':'); colon > 0 && (host[colon-1] == ']' || colon == strings.IndexByte(host, ':')) {
		host = host[:colon]
	}
	if host == "-" || host == "_" {
		return ""
	}
	return strings.ToLower(strings.TrimSuffix(host, "."))
}

func siteOf(host string) string { return strings.TrimPrefix(host, "www.") }

// namesSite is false for an address or a bare name, by which scanners and health checks reach any site.
func namesSite(host string) bool { return strings.Contains(host, ".") && host[len(host)-1] >= 'a' }
