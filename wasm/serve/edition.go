package serve

import (
	"hash/fnv"
	"net/http"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// Edition is the robots.txt and the rules of either the production hosts or the staging hosts.
type Edition struct {
	text     string
	etag     string
	base     []byte // the origin's file that the text was merged with
	staging  bool
	unstored bool // no cache may keep the text
	tags     []tagRule

	// These are nil without enforce. The second leaves out the rules for every crawler.
	allows, allowsService verdicts
}

func newEdition(c *policy.Compiled, target policy.Target, allowsService verdicts) *Edition {
	file := c.For(target)
	e := &Edition{text: file.Text, etag: etagOf(file.Text), staging: file.Mode != policy.Production}
	if !e.staging {
		for _, tag := range c.Tags(policy.Production) {
			e.tags = append(e.tags, tagRule{tag, newPatternSet(tag.Paths)})
		}
	}
	if c.Policy().Enforce {
		e.allows, e.allowsService = prepareVerdicts(file.Text), allowsService
	}
	return e
}

// withBase returns a copy that decides by a merged file. That is read anew for each
// question, so that a host costs no memory beyond its files.
func (e Edition) withBase(merged, base []byte) *Edition {
	if e.base = base; e.allows != nil && len(base) > 0 {
		e.allows = func(agent, url string) bool { return match.Allowed(merged, agent, url) }
	}
	return &e
}

func (e Edition) notToBeStored() *Edition {
	e.unstored = true
	return &e
}

func etagOf(text string) string {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return `"` + strconv.FormatUint(hash.Sum64(), 16) + `"`
}

// Answer is a whole response.
type Answer struct {
	Status  int               `json:"status"`
	Headers map[string]string `json:"headers"`
	Body    string            `json:"body,omitempty"`
}

// Robots answers a request for /robots.txt. Range and If-Match are ignored,
// because a crawler takes part of a file, or a 4xx, as leave to crawl more.
func (e *Edition) Robots(method, ifNoneMatch string) Answer {
	if !isFetch(method) {
		a := plainText(http.StatusMethodNotAllowed, "robots.txt takes only GET and HEAD.\n")
		a.Headers["Allow"] = "GET, HEAD"
		return a
	}
	a := Answer{Status: http.StatusNotModified, Headers: map[string]string{}}
	if !listsTag(ifNoneMatch, e.etag) {
		a = plainText(http.StatusOK, e.text)
	}
	a.Headers["ETag"] = e.etag
	a.Headers["Cache-Control"] = "public, max-age=3600"
	if e.staging {
		// A staging host may become production at launch.
		a.Headers["Cache-Control"] = "public, max-age=60"
	}
	if e.unstored {
		a.Headers["Cache-Control"] = "no-store"
	}
	if method == http.MethodHead && a.Status == http.StatusOK {
		a.Headers["Content-Length"], a.Body = strconv.Itoa(len(a.Body)), ""
	}
	return a
}

// Refusal answers a request that Decide refuses.
func Refusal() Answer {
	return plainText(http.StatusForbidden, "This site's /robots.txt does not let your crawler fetch this URL.\n")
}

// unavailable answers a request for /robots.txt while there is no merged file.
// Crawlers then wait, or keep to the file that they last saw.
func unavailable() Answer {
	a := plainText(http.StatusServiceUnavailable, "This site's robots.txt cannot be read just now.\n")
	a.Headers["Retry-After"] = "60"
	return a
}

// plainText forbids caching, so that a cache never gives a browser a refusal.
func plainText(status int, body string) Answer {
	return Answer{Status: status, Body: body, Headers: map[string]string{
		"Content-Type":           "text/plain; charset=utf-8",
		"X-Content-Type-Options": "nosniff",
		"Cache-Control":          "no-store",
	}}
}

// listsTag compares weakly, as RFC 9110 section 13.1.2 requires.
func listsTag(ifNoneMatch, etag string) bool {
	if strings.TrimSpace(ifNoneMatch) == "*" {
		return true
	}
	for tag := range strings.SplitSeq(ifNoneMatch, ",") {
		if strings.TrimPrefix(strings.TrimSpace(tag), "W/") == etag {
			return true
		}
	}
	return false
}
