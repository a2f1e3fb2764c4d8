package audit

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/lazy"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// A probe fetches a page that the site does not offer to crawlers. Such an address
// is often no page at all, so a failure is no finding.

const (
	mostTraps       = 1000 // bounds the work of comparing each link with them
	mostTaggedPaths = 20   // how many of the policy's own paths are fetched
)

var hiddenNoindex = subject{check: noindexHiddenCheck, id: "audit.noindex-hidden"}

// risky matches the names of pages that act when they are fetched, or that ban
// whoever fetches them.
var risky = lazy.Regexp(`(?i)\?|trap|honey|black-?hole|bad-?_?bot|\bban\b|\bbots?\b|cron|(log|sign)-?_?o(ut|ff)|install|setup|up(date|grade)|delete|unsubscribe|cgi-bin`)

// mayProbe reports whether a page is safe to fetch. One with a query never is, as
// sites often block those because they act: ?add-to-cart=, ?logout.
func (a *auditor) mayProbe(address string) bool {
	path := match.Google.Path(address)
	return a.isOwnServer(address) && !risky().MatchString(path) &&
		!slices.ContainsFunc(a.traps, func(trap string) bool { return strings.HasPrefix(trap, path) && path != "/" })
}

// noteLinks keeps the home page's traps, and some of its links that are blocked.
func (a *auditor) noteLinks(home *page) {
	for _, trap := range home.traps[:min(len(home.traps), mostTraps)] {
		a.traps = append(a.traps, match.Google.Path(trap))
	}
	for _, link := range append(home.links, home.asked) {
		if a.mayProbe(link) {
			a.blockedLinks.addBlocked(hiddenNoindex, a.engines, link)
		}
	}
}

// addressOf returns the URL that a pattern names, or "" if it has a star inside.
func (a *auditor) addressOf(pattern string) string {
	if path := strings.TrimRight(pattern, "*$"); strings.HasPrefix(path, "/") && !strings.Contains(path, "*") {
		return a.origin.String() + path
	}
	return ""
}

// pickProbes takes safe and wanted addresses from each list in turn.
func (a *auditor) pickProbes(lists [][]string, most int, wanted func(address string) bool) (picked []string) {
	for i := 0; slices.ContainsFunc(lists, func(list []string) bool { return i < len(list) }); i++ {
		for _, list := range lists {
			if i < len(list) && len(picked) < most && !slices.Contains(picked, list[i]) && a.mayProbe(list[i]) && wanted(list[i]) {
				picked = append(picked, list[i])
			}
		}
	}
	return picked
}

// checkTaggedPaths fetches the paths that noindex and indexing name, which sitemaps often leave out.
func (a *auditor) checkTaggedPaths(ctx context.Context) {
	if a.Intended == nil || a.isStaging() || !a.enabled(noindexMissingCheck, directiveMissingCheck) {
		return
	}
	var byTag [][]string
	for _, tag := range a.Intended.Compiled.Tags(model.Production) {
		var addresses []string
		for _, path := range tag.Paths[:min(len(tag.Paths), mostTaggedPaths)] {
			addresses = append(addresses, a.addressOf(path))
		}
		byTag = append(byTag, addresses)
	}
	for p, err := range a.fetchPages(ctx, a.pickProbes(byTag, mostTaggedPaths, func(address string) bool { return !a.judged[address] })) {
		if err == nil && a.isOwn(p.address) && !a.judged[p.address] {
			a.judgeAskedTags(p)
		}
	}
}

// checkHiddenNoindex fetches blocked pages: of the sitemap, of the home page's links, and of the rules' own paths.
func (a *auditor) checkHiddenNoindex(ctx context.Context) {
	if !a.enabled(noindexHiddenCheck) {
		return
	}
	var named []string
	for _, engine := range a.engines {
		for _, rule := range engine.Rules() {
			if address := a.addressOf(rule.Pattern); !rule.Allow && address != "" {
				named = append(named, address)
			}
		}
	}
	lists := [][]string{a.found.examples(blockedPage), a.blockedLinks.examples(hiddenNoindex), named}
	isBlocked := func(address string) bool {
		return slices.ContainsFunc(a.engines, func(engine *match.Matcher) bool { return !engine.Allowed(address) })
	}
	for p, err := range a.fetchPages(ctx, a.pickProbes(lists, a.Limits.BlockedPages, isBlocked)) {
		if a.BlockedPages++; err == nil && a.isOwn(p.address) {
			told := slices.DeleteFunc(slices.Clone(a.engines), func(engine *match.Matcher) bool { return !p.saysNoindexTo(engine.Agent().Token) })
			a.found.addBlocked(hiddenNoindex, told, p.address)
		}
	}
}
