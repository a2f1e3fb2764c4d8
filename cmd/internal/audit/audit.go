// Package audit finds what a live site's robots.txt really does to its pages.
package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Limits bound an audit's work.
type Limits struct {
	Sitemaps    int           // files read
	URLs        int           // of sitemaps, checked
	SitemapTime time.Duration // for all of them
	Pages       int           // blocked pages fetched, to look for noindex
}

// DefaultLimits are above what all but the very largest sites need.
var DefaultLimits = Limits{Sitemaps: 2000, URLs: 10_000_000, SitemapTime: 10 * time.Minute, Pages: 40}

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
	Sitemaps, SitemapURLs, Resources, Pages int
}

// Scope says in a sentence how much was looked at.
func (r *Report) Scope() string {
	scope := fmt.Sprintf("Checked %s in %s, %s of the home page and %s.", terminal.Count(r.SitemapURLs, "URL"),
		terminal.Count(r.Sitemaps, "sitemap"), terminal.Count(r.Resources, "resource"), terminal.Count(r.Pages, "blocked page"))
	if r.Difference != nil && r.Difference.Empty() {
		scope += " The served file has the effect of the policy."
	}
	return scope
}

type auditor struct {
	Options
	Report
	client *fetch.Client
	origin *url.URL
	// ownURLs have the site's hosts: the one asked for, and those it redirects to.
	ownURLs  []string
	file     *syntax.File
	engines  []*match.Matcher
	suspects suspects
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
		return slices.Contains(Checks, id)
	})}
	if _, err := lint.Lint(nil, lintOptions); err != nil {
		return nil, err
	}
	options.Limits = cmp.Or(options.Limits, DefaultLimits)
	a := &auditor{Options: options, client: fetch.New(options.Fetch), origin: origin, ownURLs: []string{origin.String()}}
	a.Robots = &source.Source{Kind: source.URL, Name: origin.String() + "/robots.txt"}
	if !a.fetchRobots(ctx) {
		return &a.Report, nil
	}
	if !a.client.MetPublic() {
		// A site on a local address rightly has its sitemap there.
		lintOptions.Disable = append(lintOptions.Disable, lintLocalSitemap)
	}
	if a.Robots.Served() {
		findings, err := lint.Lint(a.Robots.Text, lintOptions)
		if err != nil {
			return nil, err
		}
		a.inspectFile(findings)
	}
	a.compareWithPolicy()

	a.file = syntax.Parse(a.Robots.Text)
	for _, name := range bots.SearchEngines {
		// An engine that is shut out altogether is one finding, not one for each page.
		if engine := match.Compile(a.Robots.Text, name); !shutOut(engine) {
			a.engines = append(a.engines, engine)
		}
	}
	if len(a.engines) > 0 {
		a.checkHomePage(ctx)
		a.checkSitemaps(ctx)
		a.checkNoindex(ctx)
	}
	return &a.Report, nil
}

func (a *auditor) enabled(check string) bool { return !slices.Contains(a.Disable, check) }

// report adds a finding about a line, which may be 0.
func (a *auditor) report(check string, severity lint.Severity, line int, format string, values ...any) {
	if !a.enabled(check) {
		return
	}
	finding := lint.Finding{Check: check, Severity: severity, Line: line, Message: fmt.Sprintf(format, values...)}
	if line > 0 {
		finding.Column, finding.Span = 1, lint.Span(a.file.Lines[line-1].Span)
	}
	a.Findings = append(a.Findings, finding)
}

// reportFailure adds a warning that something could not be fetched.
func (a *auditor) reportFailure(check, what, address string, err error) {
	if errors.Is(err, fetch.ErrPrivate) {
		check = CheckPrivateAddress
	}
	a.report(check, lint.Warning, 0, "The %s %s could not be read: %v.", what, fetch.Redacted(address), err)
}

func (a *auditor) isOwn(address string) bool {
	return !fetch.IsURL(address) || slices.ContainsFunc(a.ownURLs, func(own string) bool { return fetch.SameHost(own, address) })
}
