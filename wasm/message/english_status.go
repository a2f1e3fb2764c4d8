//go:build !wasip1

package message

// Only the CLI words a site's answer.
func init() { english["status"] = status }

var status = map[string]string{
	// What the server did. {0} is the file's name or address, or status.site.
	"status.site":      "The site",
	"status.answer":    "{0} answers {1}",
	"status.empty":     "{0} answers {1} with an empty page",
	"status.page":      "{0} answers with a login page, a challenge or some other page",
	"status.redirects": "{0} leads through more than {1} redirects",

	// What follows. {0} is one of those sentences.
	"status.missing":  "{0}: crawlers take that for no robots.txt, so everything is allowed.",
	"status.hidden":   "{0}: the site's rules were not seen; assuming that crawlers get the same answer, everything is allowed.",
	"status.too-many": "{0}: Google takes that for a server error, so everything is blocked; other crawlers may take it for no robots.txt.",
	"status.failing":  "{0}: crawlers stop until it answers again, so everything is blocked.",
	"status.unseen":   "{0}, so the site's rules were not seen; if a browser shows them, save that file and give it instead",

	// Why a request failed.
	"status.error.answer":    "the server answered {0}",
	"status.error.redirects": "more than {0} redirects",
	"status.error.timeout":   "no complete answer within {0}",
}
