package audit

import (
	"errors"
	"slices"
	"strconv"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/printers/difference"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/message"
)

// Check is a kind of fault that only the live site shows.
type Check struct {
	ID       string
	Severity lint.Severity // the usual one
}

// Checks are those that an audit runs beside the linter's.
var Checks []Check

func define(id string, severity lint.Severity) Check {
	Checks = append(Checks, Check{id, severity})
	return Check{id, severity}
}

var (
	statusCheck           = define(source.CheckStatus, lint.Error)
	redirectCheck         = define("redirect", lint.Note)
	contentTypeCheck      = define("content-type", lint.Warning)
	cloudflareCheck       = define("cloudflare-managed", lint.Note)
	privateAddressCheck   = define("private-address", lint.Warning)
	sitemapBlockedCheck   = define("sitemap-url-blocked", lint.Error)
	sitemapUnreadCheck    = define("sitemap-unreadable", lint.Warning)
	sitemapRejectedCheck  = define("sitemap-rejected", lint.Warning)
	pageUnreadCheck       = define("page-unreadable", lint.Warning)
	pageNoindexCheck      = define("page-noindex", lint.Error)
	noindexMissingCheck   = define("noindex-missing", lint.Warning)
	directiveMissingCheck = define("directive-missing", lint.Warning)
	homePageCheck         = define("home-page", lint.Warning)
	resourceBlockedCheck  = define("resource-blocked", lint.Warning)
	noindexHiddenCheck    = define("noindex-hidden", lint.Warning)
	expectationCheck      = define("expectation", lint.Error)
	policyDiffersCheck    = define("policy-differs", lint.Error)
	pageRulesCheck        = define("page-rules", lint.Warning)
	incompleteCheck       = define("incomplete", lint.Warning)
)

// The linter's checks that an audit's other findings can explain.
const (
	lintHTML           = "html"
	lintSiteClosed     = "site-closed"
	lintSitemapBlocked = "sitemap-blocked"
	lintLocalSitemap   = "local-sitemap"
)

func (c Check) as(severity lint.Severity) Check { return Check{c.ID, severity} }

func (c Check) finding(wording message.Message) lint.Finding {
	return lint.Finding{Check: c.ID, Severity: c.Severity, Message: wording.String(), Wording: wording}
}

// enabled reports whether any of the checks is.
func (a *auditor) enabled(checks ...Check) bool {
	return slices.ContainsFunc(checks, func(check Check) bool { return !slices.Contains(a.Disable, check.ID) })
}

func (a *auditor) add(f lint.Finding) {
	if !slices.Contains(a.Disable, f.Check) {
		a.Findings = append(a.Findings, f)
	}
}

// report adds a finding for which no line of robots.txt is at fault.
func (a *auditor) report(check Check, id string, args ...any) {
	a.add(check.finding(message.New(id, args...)))
}

// causeOf makes an error the argument of a message. What the system or a decoder said stays as it is.
func causeOf(err error) message.Message {
	if own, found := errors.AsType[*fetch.Error](err); found && own.Error() == err.Error() {
		return own.Message
	}
	return message.Message{Value: shortened(err.Error())}
}

// reportUnread says why an address could not be read, in a message that takes it and the cause.
func (a *auditor) reportUnread(check Check, id, address string, err error) {
	if private, found := errors.AsType[*fetch.PrivateError](err); found {
		a.report(privateAddressCheck, "audit.private-address", fetch.Redacted(address), private.Address)
	} else {
		a.report(check, id, fetch.Redacted(address), causeOf(err))
	}
}

// escaped spells out quotes and invisible characters, for text that a message quotes.
func escaped(text string) string {
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}

func shortened(text string) string {
	if len(text) > longestURL {
		return text[:longestURL] + "…"
	}
	return text
}

// mostNamed is how many items of a list a message names.
const mostNamed = 3

func firstFew[Item string | message.Message](items []Item, total int) message.Message {
	return difference.FirstFew(items[:min(len(items), mostNamed)], total)
}
