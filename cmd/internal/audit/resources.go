package audit

import (
	"context"
	"hash/maphash"
	"slices"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// resource is something that a page points at.
type resource struct {
	use *use
	url string
}

// use is what a page needs a resource for.
type use struct {
	fetchers  []string // the crawlers that fetch it
	messageID string   // of the message for when it is blocked
}

var (
	imageFetchers   = []string{"Googlebot-Image", "bingbot"}
	previewFetchers = []string{"facebookexternalhit", "LinkedInBot"}

	stylesheet       = &use{bots.SearchEngines, "audit.resource-blocked.stylesheet"}
	script           = &use{bots.SearchEngines, "audit.resource-blocked.script"}
	styleAsset       = &use{bots.SearchEngines, "audit.resource-blocked.style-asset"}
	embedded         = &use{bots.SearchEngines, "audit.resource-blocked.embedded"}
	image            = &use{imageFetchers, "audit.resource-blocked.image"}
	icon             = &use{imageFetchers, "audit.resource-blocked.icon"}
	video            = &use{[]string{"Googlebot-Video", "bingbot"}, "audit.resource-blocked.video"}
	previewImage     = &use{previewFetchers, "audit.resource-blocked.preview-image"}
	onlyPreviewImage = &use{slices.Concat(previewFetchers, cardImage.fetchers), previewImage.messageID}
	previewVideo     = &use{previewFetchers, "audit.resource-blocked.preview-video"}
	cardImage        = &use{[]string{"Twitterbot"}, "audit.resource-blocked.card-image"}
	feed             = &use{bots.SearchEngines, "audit.resource-blocked.feed"}
	otherVersion     = &use{bots.SearchEngines, "audit.resource-blocked.other-version"}
	manifest         = &use{bots.SearchEngines, "audit.resource-blocked.manifest"}
)

const (
	// mostStylesheets is how many are fetched, to find their fonts and images.
	mostStylesheets = 20
	// mostResources is how many are remembered. Past that, one may be counted twice.
	mostResources = 1_000_000
)

// resources is what an audit keeps of all that pages point at.
type resources struct {
	fetchers    map[*use][]*match.Matcher // those that are admitted
	seen        map[uint64]bool
	stylesheets []string // that a search engine would fetch
}

var resourceSeed = maphash.MakeSeed()

func (a *auditor) judgeResources(p *page) {
	all := &a.resources
	for _, r := range p.resources {
		key := maphash.Comparable(resourceSeed, r)
		if all.seen[key] || !a.isOwn(r.url) {
			continue
		}
		if a.Resources++; a.Resources <= mostResources {
			all.seen[key] = true
		}
		if _, known := all.fetchers[r.use]; !known {
			all.fetchers[r.use] = a.admitted(r.use.fetchers)
		}
		blocked := a.found.addBlocked(subject{check: resourceBlockedCheck, id: r.use.messageID}, all.fetchers[r.use], r.url)
		if r.use == stylesheet && !blocked && a.isOwnServer(r.url) && len(all.stylesheets) < mostStylesheets {
			all.stylesheets = append(all.stylesheets, r.url)
		}
	}
}

// checkStylesheets judges what the stylesheets point at, and reads those that they import too.
func (a *auditor) checkStylesheets(ctx context.Context) {
	for read := 0; read < len(a.resources.stylesheets) && a.enabled(resourceBlockedCheck); {
		unread := a.resources.stylesheets[read:]
		read += len(unread)
		for sheet := range a.fetchPages(ctx, unread) { // one that is missing points at nothing
			a.judgeResources(sheet)
		}
	}
}
