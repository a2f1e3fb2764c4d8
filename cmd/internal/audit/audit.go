// Package audit tells whether a live site can be found, by its robots.txt, sitemaps and pages.
package audit

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// Limits bound an audit's work.
type Limits struct {
	Sitemaps     int           // files read
	URLs         int           // of sitemaps, checked
	Time         time.Duration // for all sitemaps, and again for their pages
	OpenPages    int           // pages of sitemaps, fetched
	BlockedPages int           // fetched, to look for noindex
}

// DefaultLimits let an audit read all the sitemaps of nearly any site, and a sample of its pages.
var DefaultLimits = Limits{Sitemaps: 2000, URLs: 10_000_000, Time: 10 * time.Minute, OpenPages: 500, BlockedPages: 40}

// Options configure an audit. The zero value is ready to use.
type Options struct {
	Fetch    fetch.Options
	Limits   Limits
	Intended *source.Source // generated from the policy that the site should serve, or nil
	Disable  []string       // ids of checks, the linter's too
	Step     func()         // called for each URL of a sitemap
}

// Report is what an audit found.
type Report struct {
	Robots *source.Source // without text if the site did not answer
	// Findings have a line of robots.txt, or 0 if none is at fault.
	Findings []lint.Finding
	// Difference is from the intended file to the served one, if they were compared.
	Difference *diff.Difference
	// How much was looked at.
	Sitemaps, SitemapURLs, OpenPages, Resources, BlockedPages int
}

// Scope says in a sentence how much was looked at.
func (r *Report) Scope() string {
	n := terminal.Number
	scope := message.New("audit.scope", n(r.SitemapURLs), n(r.Sitemaps), n(r.OpenPages), n(r.Resources), n(r.BlockedPages))
	if r.Difference != nil && r.Difference.Empty() {
		scope = message.New("audit.scope.as-intended", scope)
	}
	return scope.String()
}

// FoldDifferences puts one finding in place of those on each difference from a
// policy, for a caller that goes on to print Difference in full.
func (r *Report) FoldDifferences(policyName string) {
	r.Findings = slices.DeleteFunc(r.Findings, func(f lint.Finding) bool { return f.Check == policyDiffersCheck.ID })
	r.Findings = append(r.Findings, policyDiffersCheck.finding(message.New("audit.policy-differs", policyName)))
}

type auditor struct {
	Options
	Report
	client  *fetch.Client
	origin  *url.URL
	ownURLs []string // the origin, and where its robots.txt redirects
	movedTo string   // the other origin that the home page redirects to, or ""
	file    *match.File
	engines []*match.Matcher // the search engines that are not shut out

	listed    sample          // of the sitemaps' pages that search engines may fetch
	judged    map[string]bool // by address: the pages whose directives have been judged
	found     tallies
	resources resources

	blockedLinks tallies  // of the home page; they may say noindex
	traps        []string // the paths of its links that are meant to catch crawlers
}

// Origin returns the scheme and host of a site's address.
func Origin(site string) (*url.URL, error) {
	address, err := url.Parse(site)
	switch {
	case err != nil || !fetch.IsURL(site) || address.Hostname() == "":
		return nil, errors.New("audit needs a site's address, such as https://example.com")
	case address.User != nil:
		return nil, errors.New("crawlers have no password, so audit takes none; remove it from the address")
	}
	return &url.URL{Scheme: address.Scheme, Host: address.Host}, nil
}

// Run audits a site. It fails only for an unknown id in options.Disable: all
// that is wrong with the site is a finding.
func Run(ctx context.Context, origin *url.URL, options Options) (*Report, error) {
	lintOptions := lint.Options{Disable: slices.DeleteFunc(slices.Clone(options.Disable), func(id string) bool {
		return slices.ContainsFunc(Checks, func(check Check) bool { return check.ID == id })
	})}
	if _, err := lint.Lint(nil, lintOptions); err != nil {
		return nil, err
	}
	options.Limits = cmp.Or(options.Limits, DefaultLimits)
	a := &auditor{Options: options, client: fetch.New(options.Fetch), origin: origin, ownURLs: []string{origin.String()}}
	a.Robots = &source.Source{Kind: source.URL, Name: origin.String() + "/robots.txt"}
	if a.checkStatus(ctx) {
		a.checkFile(lintOptions)
		a.compareWithPolicy()
		a.checkPages(ctx)
	}
	return &a.Report, nil
}

func (a *auditor) checkPages(ctx context.Context) {
	a.file = match.Parse(a.Robots.Text)
	if a.engines = a.admitted(bots.SearchEngines); len(a.engines) == 0 {
		return
	}
	a.listed = sample{size: a.Limits.OpenPages, folders: map[string]bool{}}
	a.judged, a.found, a.blockedLinks = map[string]bool{}, tallies{}, tallies{}
	a.resources = resources{seen: map[uint64]bool{}, fetchers: map[*use][]*match.Matcher{}}
	a.checkHomePage(ctx)
	a.checkSitemaps(ctx)
	a.checkListedPages(ctx)
	a.checkTaggedPaths(ctx)
	a.checkStylesheets(ctx)
	a.checkHiddenNoindex(ctx)
	a.reportTallies()
}

// admitted returns the rules of those crawlers that are not shut out. For one that
// is, the linter's one finding says all, so there is none for each URL.
func (a *auditor) admitted(names []string) (crawlers []*match.Matcher) {
	for _, name := range names {
		if crawler := a.file.For(name); !crawler.ShutOut() {
			crawlers = append(crawlers, crawler)
		}
	}
	return crawlers
}

// isStaging reports whether the policy says that the site is not to be found.
func (a *auditor) isStaging() bool {
	return a.Intended != nil && a.Intended.Generated.Mode != policy.Production
}

// unlessStaging makes a note of what keeps crawlers from a site that wants none.
func (a *auditor) unlessStaging(severity lint.Severity) lint.Severity {
	if a.isStaging() {
		return lint.Note
	}
	return severity
}

// isOwn reports whether a URL or path is on one of the site's hosts, whatever its port.
func (a *auditor) isOwn(address string) bool {
	return !fetch.IsURL(address) || slices.ContainsFunc(a.ownURLs, func(own string) bool { return fetch.SameHost(own, address) })
}

// isOwnServer also asks for one of the site's ports. No other server is asked for a page.
func (a *auditor) isOwnServer(address string) bool {
	target, err := url.Parse(address)
	return err == nil && slices.ContainsFunc(a.ownURLs, func(own string) bool {
		server, err := url.Parse(own)
		return err == nil && strings.EqualFold(server.Host, target.Host)
	})
}
