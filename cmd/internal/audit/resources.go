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

// resources judges what pages point at, each for the crawlers that fetch it.
type resources struct {
	uses        []*judgedUse // in the order in which they were met
	seen        map[uint64]bool
	stylesheets []string // that a search engine would fetch
}

type judgedUse struct {
	*use
	crawlers []*match.Matcher
	blocked  blocks
}

var resourceSeed = maphash.MakeSeed()

func (a *auditor) judgeResources(p *page) {
	for _, r := range p.resources {
		key := maphash.Comparable(resourceSeed, r)
		if a.resources.seen[key] || !a.isOwn(r.url) {
			continue
		}
		if a.Resources++; a.Resources <= mostResources {
			a.resources.seen[key] = true
		}
		judged := a.judgedUse(r.use)
		blocked := judged.blocked.add(judged.crawlers, r.url)
		if r.use == stylesheet && !blocked && a.isOwnServer(r.url) && len(a.resources.stylesheets) < mostStylesheets {
			a.resources.stylesheets = append(a.resources.stylesheets, r.url)
		}
	}
}

func (a *auditor) judgedUse(u *use) *judgedUse {
	if i := slices.IndexFunc(a.resources.uses, func(j *judgedUse) bool { return j.use == u }); i >= 0 {
		return a.resources.uses[i]
	}
	judged := &judgedUse{u, a.admitted(u.fetchers), blocks{check: resourceBlockedCheck, id: u.messageID}}
	a.resources.uses = append(a.resources.uses, judged)
	return judged
}

// reportResources first reads the stylesheets, and those that they import.
func (a *auditor) reportResources(ctx context.Context) {
	for read := 0; read < len(a.resources.stylesheets) && a.enabled(resourceBlockedCheck); {
		unread := a.resources.stylesheets[read:]
		read += len(unread)
		for sheet := range a.fetchPages(ctx, unread) { // one that is missing points at nothing
			a.judgeResources(sheet)
		}
	}
	for _, judged := range a.resources.uses {
		a.reportBlocks(judged.blocked)
	}
}
