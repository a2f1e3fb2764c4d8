package audit

import (
	"context"
	"errors"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/cmd/internal/urls"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/sitemap"
)

// mostUnread is how many faults of sitemaps get a finding each.
const mostUnread = 10

func (a *auditor) checkSitemaps(ctx context.Context) {
	if !a.enabled(sitemapBlockedCheck, sitemapUnreadCheck, sitemapRejectedCheck, pageNoindexCheck) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, a.Limits.Time)
	defer cancel()

	files := blocks{check: sitemapBlockedCheck.as(lint.Warning), id: "audit.sitemap-url-blocked.itself"}
	own := blocks{check: sitemapBlockedCheck, id: "audit.sitemap-url-blocked"}
	foreign := blocks{check: sitemapBlockedCheck.as(lint.Warning), id: "audit.sitemap-url-blocked.other-host"}
	var refused rejected
	sitemaps := urls.Sitemaps(a.client)
	sitemaps.Max, sitemaps.Done = a.Limits.Sitemaps, refused.inspectFile
	locations, listed := a.sitemapLocations()
	for _, location := range locations {
		if listed && a.isOwn(location) {
			files.add(a.engines, location)
		}
	}
	faults := 0
reading:
	for _, location := range locations {
		for page, err := range sitemaps.Pages(ctx, location) {
			if a.reportLimit(ctx, err) {
				break reading
			}
			relative, isRelative := errors.AsType[*sitemap.RelativeError](err)
			switch fault, isFault := errors.AsType[*sitemap.Error](err); {
			case isRelative:
				refused.relative.add(relative.URL)
			case isFault && !listed && a.SitemapURLs+refused.relative.count == 0 && sitemaps.Count() == 1:
				return // a wrong guess is no fault of the site's
			case isFault:
				if faults++; faults <= mostUnread {
					a.reportUnread(sitemapUnreadCheck, "audit.sitemap-unreadable", fault.Location, fault.Err)
				}
			default:
				a.inspectListedURL(&refused, page)
				a.judgeListedURL(&own, &foreign, page)
			}
		}
	}
	if faults > mostUnread {
		a.report(sitemapUnreadCheck, "audit.sitemap-unreadable.more", terminal.Number(faults-mostUnread))
	}
	a.Sitemaps, a.blockedListed = sitemaps.Count(), own.examples()
	a.reportRejected(&refused)
	a.reportBlocks(files)
	a.reportBlocks(own)
	a.reportBlocks(foreign)
}

func (a *auditor) judgeListedURL(own, foreign *blocks, url string) {
	if a.SitemapURLs++; a.Step != nil {
		a.Step()
	}
	if !a.isOwn(url) {
		foreign.add(a.engines, url)
	} else if !own.add(a.engines, url) && a.isOwnServer(url) {
		a.listed.add(url)
	}
}

// sitemapLocations returns whole URLs only, as anything else would be read as a
// local file. If the file lists none, it returns the usual place.
func (a *auditor) sitemapLocations() (locations []string, listed bool) {
	for _, value := range a.file.Sitemaps() {
		if address, err := a.origin.Parse(value); err == nil && fetch.IsURL(address.String()) {
			locations = append(locations, address.String())
		}
	}
	if locations == nil {
		return []string{a.origin.String() + "/sitemap.xml"}, false
	}
	return locations, true
}

// reportLimit returns true if the reading of sitemaps has reached a limit.
func (a *auditor) reportLimit(ctx context.Context, err error) bool {
	switch {
	case errors.Is(err, sitemap.ErrTooMany):
		a.report(incompleteCheck, "audit.incomplete.sitemaps.files", a.Limits.Sitemaps)
	case a.SitemapURLs == a.Limits.URLs:
		a.report(incompleteCheck, "audit.incomplete.sitemaps.urls", terminal.Number(a.Limits.URLs))
	case ctx.Err() != nil:
		a.report(incompleteCheck, "audit.incomplete.sitemaps.time", a.Limits.Time.String())
	default:
		return false
	}
	return true
}
