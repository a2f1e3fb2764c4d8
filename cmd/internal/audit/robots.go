package audit

import (
	"context"
	"errors"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/message"
)

// checkStatus fetches robots.txt, and reports whether the site is in a state to be audited further.
func (a *auditor) checkStatus(ctx context.Context) bool {
	robots, err := source.Download(ctx, a.client, a.Robots.Name)
	if private, found := errors.AsType[*fetch.PrivateError](err); found {
		a.report(privateAddressCheck.as(lint.Error), "audit.private-address.robots", private.Address)
		return false
	} else if err != nil {
		a.report(statusCheck, "audit.unreachable", causeOf(err))
		return false
	}
	if a.Robots = robots; robots.FinalURL != robots.Name {
		a.ownURLs = append(a.ownURLs, robots.FinalURL)
		a.report(redirectCheck, "audit.redirect", fetch.Redacted(robots.FinalURL))
	}
	if !robots.Served() {
		a.add(statusCheck.as(a.statusSeverity()).finding(robots.Meaning("robots.txt")))
	}
	return robots.Outcome != source.Failing
}

func (a *auditor) needsPassword() bool {
	return a.Robots.Status == http.StatusUnauthorized || a.Robots.Status == http.StatusForbidden
}

func (a *auditor) statusSeverity() lint.Severity {
	switch {
	case a.Robots.Outcome == source.Missing:
		return lint.Note // many sites mean to have none
	case a.needsPassword():
		return a.unlessStaging(lint.Warning)
	case a.Robots.Outcome == source.Hidden && a.Robots.Status != 0:
		return lint.Warning
	}
	return lint.Error
}

// checkFile adds the linter's findings, and those on how the file is served.
func (a *auditor) checkFile(options lint.Options) {
	if !a.Robots.Served() {
		return
	}
	// checkSitemaps says the same, and knows the host.
	options.Disable = append(options.Disable, lintSitemapBlocked)
	if !a.client.MetPublic() {
		// A site on a local address rightly has its sitemap there.
		options.Disable = append(options.Disable, lintLocalSitemap)
	}
	linted, _ := lint.Lint(a.Robots.Text, options) // Run has checked the options
	if !slices.ContainsFunc(linted, func(f lint.Finding) bool { return f.Check == lintHTML }) {
		a.checkContentType()
		a.checkCloudflare()
	}
	for _, finding := range linted {
		if finding.Check == lintSiteClosed && a.Intended != nil && a.Intended.Generated.Closed {
			finding.Severity, finding.Fix = lint.Note, nil
			finding.Wording = message.New("audit.closed-by-policy")
			finding.Message = finding.Wording.String()
		}
		a.Findings = append(a.Findings, finding)
	}
}

func (a *auditor) checkContentType() {
	header := a.Robots.Header.Get("Content-Type")
	if mediaType, _, _ := mime.ParseMediaType(header); mediaType != "text/plain" && len(a.Robots.Text) > 0 {
		a.report(contentTypeCheck, "audit.content-type", escaped(header))
	}
}

// cloudflareBlocks are what follows "# BEGIN" and "# END" around the lines that Cloudflare adds.
var cloudflareBlocks = []struct{ marker, messageID string }{
	{"Cloudflare Managed content", "audit.cloudflare-managed"},
	{"Cloudflare Bot Preference Sync", "audit.cloudflare-managed.sync"},
}

func (a *auditor) checkCloudflare() {
	text := strings.ToLower(string(a.Robots.Text))
	for _, block := range cloudflareBlocks {
		marker := strings.ToLower(block.marker)
		_, rest, found := strings.Cut(text, "# begin "+marker)
		switch _, own, _ := strings.Cut(rest, "# end "+marker); {
		case !found:
		case strings.TrimSpace(own) == "":
			a.report(cloudflareCheck, "audit.cloudflare-managed.alone", block.marker)
		default:
			a.report(cloudflareCheck, block.messageID)
		}
	}
}
