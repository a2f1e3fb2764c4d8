package audit

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/cmd/internal/urls"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/sitemap"
)

// mostUnread is how many faults of sitemaps get a finding each.
const mostUnread = 10

var (
	blockedPage      = subject{check: sitemapBlockedCheck, id: "audit.sitemap-url-blocked"}
	blockedSitemap   = subject{check: sitemapBlockedCheck.as(lint.Warning), id: "audit.sitemap-url-blocked.itself"}
	blockedElsewhere = subject{check: sitemapBlockedCheck.as(lint.Warning), id: "audit.sitemap-url-blocked.other-host"}
)

func (a *auditor) checkSitemaps(ctx context.Context) {
	if !a.enabled(sitemapBlockedCheck, sitemapUnreadCheck, sitemapRejectedCheck, pageNoindexCheck) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, a.Limits.Time)
	defer cancel()

	sitemaps := urls.Sitemaps(a.client)
	sitemaps.Max, sitemaps.Done = a.Limits.Sitemaps, a.judgeSitemap
	locations, listed := a.sitemapLocations()
	for _, location := range locations {
		if listed && a.isOwn(location) {
			a.found.addBlocked(blockedSitemap, a.engines, location)
		}
	}
	faults, guessed := 0, !listed // until it proves to be a sitemap
reading:
	for _, location := range locations {
		for page, err := range sitemaps.Pages(ctx, location) {
			if a.reportLimit(ctx, err) {
				break reading
			}
			relative, isRelative := errors.AsType[*sitemap.RelativeError](err)
			switch fault, isFault := errors.AsType[*sitemap.Error](err); {
			case isRelative:
				a.rejectRelative(relative.URL)
			case isFault && guessed && sitemaps.Count() == 1:
				return // a wrong guess is no fault of the site's
			case isFault:
				if faults++; faults <= mostUnread {
					a.reportUnread(sitemapUnreadCheck, "audit.sitemap-unreadable", fault.Location, fault.Err)
				}
			default:
				if a.SitemapURLs++; a.Step != nil {
					a.Step()
				}
				a.judgeListedURL(page)
			}
			guessed = false
		}
	}
	if faults > mostUnread {
		a.report(sitemapUnreadCheck, "audit.sitemap-unreadable.more", terminal.Number(faults-mostUnread))
	}
	a.Sitemaps = sitemaps.Count()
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

// What the sitemap protocol allows.
const (
	mostSitemapEntries = 50_000
	mostSitemapBytes   = 50 << 20
	longestURL         = 2048
	sitemapNamespace   = "http://www.sitemaps.org/schemas/sitemap/0.9"
)

// sitemapNamespaces also has those from before the protocol was shared.
var sitemapNamespaces = []string{sitemapNamespace, "http://www.google.com/schemas/sitemap/0.84", "http://www.google.com/schemas/sitemap/0.9"}

// judgeListedURL finds what search engines refuse in an entry of a sitemap, or may not fetch.
func (a *auditor) judgeListedURL(url string) {
	isOwn := a.isOwn(url)
	switch {
	case len(url) > longestURL:
		a.tally(sitemapRejectedCheck, "audit.sitemap-rejected.long", terminal.Number(longestURL), url)
	case !fetch.IsURL(url):
		a.rejectRelative(url)
	case a.isStaging(): // its sitemap is often that of production
	case !isOwn && (a.movedTo == "" || !fetch.SameHost(url, a.movedTo)):
		a.tally(sitemapRejectedCheck, "audit.sitemap-rejected.other-host", a.origin.Host, fetch.Redacted(url))
	case a.origin.Scheme == "https" && strings.EqualFold(url[:len("http:")], "http:"):
		a.tally(sitemapRejectedCheck, "audit.sitemap-rejected.http", "", fetch.Redacted(url))
	}
	if !isOwn {
		a.found.addBlocked(blockedElsewhere, a.engines, url)
	} else if !a.found.addBlocked(blockedPage, a.engines, url) && a.isOwnServer(url) {
		a.listed.add(url)
	}
}

func (a *auditor) rejectRelative(url string) {
	a.tally(sitemapRejectedCheck, "audit.sitemap-rejected.relative", a.origin.String(), url)
}

// judgeSitemap finds why search engines would refuse a whole file.
func (a *auditor) judgeSitemap(file sitemap.File) {
	rejectIf := func(faulty bool, id, detail string) {
		if faulty {
			a.tally(sitemapRejectedCheck, id, detail, fetch.Redacted(file.Location))
		}
	}
	isIndex := file.Root.Local == "sitemapindex"
	misnamed := (isIndex || file.Root.Local == "urlset") && !slices.Contains(sitemapNamespaces, file.Root.Space)
	rejectIf(file.Entries == 0, "audit.sitemap-rejected.empty", "")
	rejectIf(file.Entries > mostSitemapEntries, "audit.sitemap-rejected.crowded", terminal.Number(mostSitemapEntries))
	rejectIf(file.Bytes > mostSitemapBytes, "audit.sitemap-rejected.large", terminal.Number(mostSitemapBytes>>20))
	rejectIf(misnamed, "audit.sitemap-rejected.namespace", sitemapNamespace)
	rejectIf(isIndex && file.Depth > 0, "audit.sitemap-rejected.nested", "")
}
