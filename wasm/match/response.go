package match

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Availability is what a crawler makes of the status of /robots.txt.
type Availability uint8

const (
	// Served means that the body holds the rules.
	Served Availability = iota
	// Unavailable means that there is no file, so everything is allowed.
	Unavailable
	// Unreachable means that the rules are unknown, so everything is blocked.
	Unreachable
)

func (a Availability) String() string { return [...]string{"served", "unavailable", "unreachable"}[a] }

// MaxRedirects is how many redirects a crawler follows to a robots.txt.
const MaxRedirects = 5

// AvailabilityOf follows RFC 9309, but for 429: as Google does, it takes "too
// many requests" for a server error, and not for leave to crawl everything. The
// status is the last after MaxRedirects, or 0 if no whole answer came.
func AvailabilityOf(status int) Availability {
	switch {
	case status < 200 || status == 429 || status >= 500:
		return Unreachable
	case status >= 300:
		return Unavailable
	}
	return Served
}

// closedRules are those of every unreachable site, by dialect.
var (
	closedFile  = syntax.Parse([]byte("User-agent: *\nDisallow: /"))
	closedRules = [...]*indexedRules{Google: rulesIn(closedFile, []int{0}, Google), RFC: rulesIn(closedFile, []int{0}, RFC)}
)

// FromResponse is Compile for the answer to a request for /robots.txt. The body
// counts only if AvailabilityOf the status is Served.
func FromResponse(status int, body []byte, agent string, options ...Option) *Matcher {
	a := Resolve(agent, options...)
	switch AvailabilityOf(status) {
	case Unavailable:
		return &Matcher{agent: a, group: Group{Choice: NoFile}, indexedRules: new(indexedRules)}
	case Unreachable:
		return &Matcher{agent: a, group: Group{Choice: NoAnswer}, indexedRules: closedRules[a.Dialect]}
	default:
		return a.Compile(body)
	}
}

// Hints are what a file tells a crawler besides its rules.
type Hints struct {
	Sitemaps []string `json:"sitemaps"` // http(s) URLs, each once
	Delay    float64  `json:"delay"`    // in seconds; 0 if there is none
}

// Hints reads the file that an origin, such as "https://example.com", serves.
func (a Agent) Hints(robots []byte, origin string) Hints {
	f := syntax.Parse(robots)
	hints, seen := Hints{Sitemaps: []string{}}, map[string]bool{}
	hints.Delay, _ = a.CrawlDelay(f)
	for _, url := range f.Sitemaps() {
		if strings.HasPrefix(url, "//") {
			url = origin[:strings.IndexByte(origin, ':')+1] + url
		} else if url[0] == '/' {
			url = origin + url
		}
		scheme, _, whole := strings.Cut(url, "://")
		if whole && (strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http")) && !seen[url] {
			hints.Sitemaps, seen[url] = append(hints.Sitemaps, strings.Clone(url)), true
		}
	}
	return hints
}
