package serve

import (
	"net/http"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Decision is what becomes of a request. Its zero value lets it through as it is.
type Decision struct {
	Refuse  bool `json:"refuse"`  // answer with Refusal
	Noindex bool `json:"noindex"` // add X-Robots-Tag: noindex to the response
	// ForAll and ForNamed are the further lines of X-Robots-Tag, each ended by a line
	// feed: those for every crawler, and those that start with a crawler's name.
	ForAll   string `json:"forAll,omitempty"`
	ForNamed string `json:"forNamed,omitempty"`
}

// Tag adds the decision's lines of X-Robots-Tag to a response's own. Those for every
// crawler go first and those for one go last: were the lines joined, a directive would
// otherwise fall under a crawler's name, as in "googlebot: nofollow, noindex".
func (d Decision) Tag(header http.Header) {
	const name = "X-Robots-Tag"
	if d.Noindex {
		d.ForAll = "noindex\n" + d.ForAll
	}
	if lines := slices.Concat(linesOf(d.ForAll), header[name], linesOf(d.ForNamed)); len(lines) > 0 {
		header[name] = lines
	}
}

func linesOf(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return c == '\n' })
}

// Decide is DecideRequest for a GET.
func (e *Edition) Decide(userAgent, target string) Decision {
	return e.DecideRequest(http.MethodGet, userAgent, target)
}

// DecideRequest takes a request's method, its User-Agent header, and its path
// and query as sent. Only GET and HEAD are crawling, so no other is refused.
func (e *Edition) DecideRequest(method, userAgent, target string) Decision {
	if isRobots(target) {
		return Decision{}
	}
	// Without a host before it, a path that starts with // would be read as one.
	url := "https://host" + target
	d := Decision{Noindex: e.staging}
	for i := range e.tags {
		switch tag := &e.tags[i]; {
		case !tag.paths.matches(url):
		case tag.IsNoindex():
			d.Noindex = true
		case tag.Agent == "":
			d.ForAll += tag.Header() + "\n"
		default:
			d.ForNamed += tag.Header() + "\n"
		}
	}
	d.Refuse = e.allows != nil && isFetch(method) && e.refuses(userAgent, url)
	return d
}

func isRobots(target string) bool {
	path, _, _ := strings.Cut(target, "?")
	return path == "/robots.txt"
}

func isFetch(method string) bool { return method == http.MethodGet || method == http.MethodHead }

type tagRule struct {
	model.Tag
	paths patternSet
}

// patternSet holds patterns as Disallow rules, which gives them the matching and
// the index that rules have. It takes several matchers, as each reads one file's worth.
type patternSet []*match.Matcher

func newPatternSet(patterns []string) patternSet {
	const line = "\nDisallow: "
	var set patternSet
	for len(patterns) > 0 {
		file := []byte("User-agent: *")
		for len(patterns) > 0 && len(file)+len(line)+len(patterns[0]) < syntax.MaxFileBytes {
			file = append(append(file, line...), patterns[0]...)
			patterns = patterns[1:]
		}
		set = append(set, match.Compile(file, "*"))
	}
	return set
}

func (s patternSet) matches(url string) bool {
	return slices.ContainsFunc(s, func(m *match.Matcher) bool { return !m.Allowed(url) })
}
