//go:build !wasip1

package message

// Only the CLI audits, so crawlrules.wasm is built without this part.
func init() { english["audit"] = audit }

var audit = map[string]string{
	"audit.with-cause":        "{0} ({1})",
	"audit.closed-by-policy":  "The site is closed, as its policy says.",
	"audit.content-type":      `robots.txt is served with the Content-Type "{0}"; RFC 9309 asks for text/plain, and strict crawlers may ignore it.`,
	"audit.expectation":       "The served file fails {0}",
	"audit.noindex-hidden":    `"{0}" keeps {2} from seeing the noindex of {1}. A blocked URL can still be listed in results; allow it, so that the noindex works.`,
	"audit.directive-missing": `The policy asks for "{0}", but no header or meta tag says all of that on {1}`,
	"audit.noindex-missing":   "The policy asks for noindex, but no header or meta tag says so, and search engines may list {1}",
	"audit.page-unreadable":   "The sitemap lists pages that could not be read: {0}",
	"audit.redirect":          "robots.txt redirects to {0}, whose answer holds for this host too.",

	"audit.cloudflare-managed":       "Cloudflare puts its managed block in front of the site's file: it blocks some AI crawlers, and its Allow: / cancels a plain Disallow: / of the * group. It is switched on and off in Cloudflare's dashboard.",
	"audit.cloudflare-managed.alone": `This file is the block "{0}" alone, with nothing of the site's own. It is switched on and off in Cloudflare's dashboard.`,
	"audit.cloudflare-managed.sync":  "Cloudflare's Bot Preference Sync puts a block in front of the site's file, and the crawlers that it names no longer read the * group. It is switched on and off in Cloudflare's dashboard.",

	"audit.home-page":       "The home page {0} could not be read: {1}.",
	"audit.home-page.moved": "The home page redirects to {0}, which has a robots.txt of its own; audit that too.",

	"audit.incomplete.pages":          "Not every page was checked: {0}.",
	"audit.incomplete.pages.time":     "Not every page was checked: pages are read for at most {0}.",
	"audit.incomplete.sample":         "Of the {0} pages in the sitemap, a sample of {1} was read; --pages reads more.",
	"audit.incomplete.sitemaps.files": "Not every sitemap URL was checked: too many sitemaps: at most {0} are read.",
	"audit.incomplete.sitemaps.time":  "Not every sitemap URL was checked: sitemaps are read for at most {0}.",
	"audit.incomplete.sitemaps.urls":  "Not every sitemap URL was checked: at most {0} are read.",
	"audit.incomplete.unproven":       "No difference was found, but the rules are too intricate to prove that there is none.",

	"audit.page-noindex.header":        "An X-Robots-Tag header says noindex, so search engines drop {1}",
	"audit.page-noindex.header-to-one": "An X-Robots-Tag header says noindex to {0}, so that search engine drops {1}",
	"audit.page-noindex.tag":           "A robots meta tag says noindex, so search engines drop {1}",
	"audit.page-noindex.tag-to-one":    "A meta tag says noindex to {0}, so that search engine drops {1}",

	"audit.page-rules":         "The Hugo config lacks {0} {0|rule|rules} of the served file, taken to come from pages: {1}. If no page has robotsDisallow in its front matter, the served file is stale.",
	"audit.page-rules.unknown": "The Hugo config lacks {0} {0|rule|rules} of the served file, taken to come from pages: {1}. Only a build can tell which ones its pages give.",

	"audit.policy-differs":                "The served file differs from {0}. From the policy to what is served:",
	"audit.policy-differs.allowed":        "{0}: {1} is allowed, but blocked by the policy.",
	"audit.policy-differs.blocked":        "{0}: {1} is blocked, but allowed by the policy.",
	"audit.policy-differs.record":         "{0} is {1}, but {2} in the policy.",
	"audit.policy-differs.record.added":   "{0} is {1}, but absent in the policy.",
	"audit.policy-differs.record.removed": "{0} is absent, but {2} in the policy.",
	"audit.policy-differs.unseen":         "The site's rules were not seen, so they cannot be compared with the policy.",

	"audit.private-address":        "{0} leads to the private address {1}, where crawlers cannot follow.",
	"audit.private-address.robots": "robots.txt redirects to the private address {0}, where crawlers cannot follow, so everything is blocked.",

	"audit.resource-blocked.card-image":    `"{0}" keeps {2} from the twitter:image of pages, so their cards have no picture: {1}`,
	"audit.resource-blocked.embedded":      `"{0}" keeps {2} from content that pages embed, so it does not count for them: {1}`,
	"audit.resource-blocked.feed":          `"{0}" keeps {2} from feeds, so they do not learn of new pages there: {1}`,
	"audit.resource-blocked.icon":          `"{0}" keeps {2} from icons, so search results may show the site without one: {1}`,
	"audit.resource-blocked.image":         `"{0}" keeps {2} from images, so search results cannot show them: {1}`,
	"audit.resource-blocked.manifest":      `"{0}" keeps {2} from the web app manifest, so they cannot read it: {1}`,
	"audit.resource-blocked.other-version": `"{0}" keeps {2} from the canonical, hreflang or AMP versions that pages name, so those cannot rank: {1}`,
	"audit.resource-blocked.preview-image": `"{0}" keeps {2} from the og:image of pages, so link previews may have no picture: {1}`,
	"audit.resource-blocked.preview-video": `"{0}" keeps {2} from the og:video of pages, so link previews may not play it: {1}`,
	"audit.resource-blocked.script":        `"{0}" keeps {2} from scripts, so pages may not render: {1}`,
	"audit.resource-blocked.style-asset":   `"{0}" keeps {2} from fonts or background images, so pages may not render: {1}`,
	"audit.resource-blocked.stylesheet":    `"{0}" keeps {2} from stylesheets, so pages may not render: {1}`,
	"audit.resource-blocked.video":         `"{0}" keeps {2} from videos, so search results cannot show them: {1}`,

	"audit.scope":             "Checked {0} {0|URL|URLs} in {1} {1|sitemap|sitemaps}, {2} {2|page|pages} with {3} {3|resource|resources}, and {4} blocked {4|page|pages}.",
	"audit.scope.as-intended": "{0} The served file has the effect of the policy.",

	"audit.sitemap-rejected.crowded":    "Search engines reject a sitemap of more than {0} entries, so split it: {1}",
	"audit.sitemap-rejected.empty":      "Search engines reject a sitemap that lists nothing: {1}",
	"audit.sitemap-rejected.http":       "Search engines reject http:// URLs in the sitemap of an https:// site: {1}",
	"audit.sitemap-rejected.large":      "Search engines reject a sitemap of more than {0} MiB unpacked, so split it: {1}",
	"audit.sitemap-rejected.long":       "Search engines reject URLs of more than {0} characters in a sitemap: {1}",
	"audit.sitemap-rejected.namespace":  `Search engines reject a sitemap whose root element lacks the namespace xmlns="{0}": {1}`,
	"audit.sitemap-rejected.nested":     "Search engines reject a sitemap index that another index lists, so list it in robots.txt instead: {1}",
	"audit.sitemap-rejected.other-host": "Search engines reject URLs of other hosts in a sitemap of {0}, unless those hosts' robots.txt lists it too: {1}",
	"audit.sitemap-rejected.relative":   "Search engines reject relative URLs in a sitemap, so start these with {0}: {1}",

	"audit.sitemap-unreadable":      "The sitemap {0} could not be read: {1}.",
	"audit.sitemap-unreadable.more": "The sitemaps have {0} more {0|fault|faults}.",

	"audit.sitemap-url-blocked":            `"{0}" keeps {2} from {3} {3|URL|URLs} in the sitemap: {1}`,
	"audit.sitemap-url-blocked.itself":     `"{0}" keeps {2} from the sitemap itself: {1}`,
	"audit.sitemap-url-blocked.other-host": `If another host serves this file too, "{0}" keeps {2} from {3} {3|URL|URLs} there that the sitemap lists: {1}`,

	"audit.unreachable": "robots.txt could not be fetched ({0}); to a crawler that has the same trouble, everything is blocked.",
}
