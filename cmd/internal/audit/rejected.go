package audit

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/sitemap"
)

// What the sitemap protocol allows.
const (
	mostSitemapEntries = 50_000
	mostSitemapBytes   = 50 << 20
	longestURL         = 2048
	sitemapNamespace   = "http://www.sitemaps.org/schemas/sitemap/0.9"
)

// sitemapNamespaces also has those from before the protocol was shared.
var sitemapNamespaces = []string{sitemapNamespace, "http://www.google.com/schemas/sitemap/0.84", "http://www.google.com/schemas/sitemap/0.9"}

// rejected is what search engines refuse in a site's sitemaps: URLs, then whole files.
type rejected struct {
	relative, foreign, insecure, long            examples
	empty, crowded, large, misnamed, nestedIndex examples
}

func (a *auditor) inspectListedURL(r *rejected, url string) {
	switch {
	case len(url) > longestURL:
		r.long.add(url)
	case !fetch.IsURL(url):
		r.relative.add(url)
	case a.isStaging(): // its sitemap is often that of production
	case !a.isOwn(url) && (a.movedTo == "" || !fetch.SameHost(url, a.movedTo)):
		r.foreign.add(fetch.Redacted(url))
	case a.origin.Scheme == "https" && strings.EqualFold(url[:len("http:")], "http:"):
		r.insecure.add(fetch.Redacted(url))
	}
}

func (r *rejected) inspectFile(file sitemap.File) {
	location := fetch.Redacted(file.Location)
	if file.Entries == 0 {
		r.empty.add(location)
	}
	if file.Entries > mostSitemapEntries {
		r.crowded.add(location)
	}
	if file.Bytes > mostSitemapBytes {
		r.large.add(location)
	}
	isIndex := file.Root.Local == "sitemapindex"
	if (isIndex || file.Root.Local == "urlset") && !slices.Contains(sitemapNamespaces, file.Root.Space) {
		r.misnamed.add(location)
	}
	if isIndex && file.Depth > 0 {
		r.nestedIndex.add(location)
	}
}

func (a *auditor) reportRejected(r *rejected) {
	for _, kind := range []struct {
		found  examples
		id     string
		detail string
	}{
		{r.relative, "audit.sitemap-rejected.relative", a.origin.String()},
		{r.foreign, "audit.sitemap-rejected.other-host", a.origin.Host},
		{r.insecure, "audit.sitemap-rejected.http", ""},
		{r.long, "audit.sitemap-rejected.long", terminal.Number(longestURL)},
		{r.empty, "audit.sitemap-rejected.empty", ""},
		{r.crowded, "audit.sitemap-rejected.crowded", terminal.Number(mostSitemapEntries)},
		{r.large, "audit.sitemap-rejected.large", terminal.Number(mostSitemapBytes >> 20)},
		{r.misnamed, "audit.sitemap-rejected.namespace", sitemapNamespace},
		{r.nestedIndex, "audit.sitemap-rejected.nested", ""},
	} {
		if kind.found.count > 0 {
			a.report(sitemapRejectedCheck, kind.id, kind.detail, kind.found.list())
		}
	}
}
