package audit

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/lazy"
	"github.com/crawlrules/crawlrules/cmd/internal/printers/difference"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

func (a *auditor) compareWithPolicy() {
	if a.Intended == nil {
		return
	}
	if a.Robots.Unseen != nil {
		if !a.isStaging() || !a.needsPassword() {
			a.report(policyDiffersCheck, "audit.policy-differs.unseen")
		}
		return
	}
	if a.Intended.Generated.Mode != policy.Close { // expectations are about an open site
		if unmet, found := errors.AsType[*policy.Error](a.Intended.Compiled.Verify(a.Robots.Text)); found {
			for _, problem := range unmet.Problems {
				a.report(expectationCheck, "audit.expectation", message.New("policy.key-first", message.New("policy.key", problem.Key), problem.Wording))
			}
		}
	}
	if !a.enabled(policyDiffersCheck) {
		return
	}
	intended := a.intendedWithPages()
	if served := a.Robots.Text; a.Intended.Generated.Mode == policy.Production && len(policy.Unmerge(served)) < len(served) {
		// The file is merged, so the rules of its base are meant too.
		if merged, err := a.Intended.Compiled.Merge(served); err == nil {
			intended = []byte(merged.Text())
		}
	}
	d := diff.Compare(intended, a.Robots.Text, diff.Options{})
	a.Difference = &d
	for _, change := range d.Changes {
		example, id := change.Examples[0], "audit.policy-differs.blocked"
		if example.After {
			id = "audit.policy-differs.allowed"
		}
		a.report(policyDiffersCheck, id, difference.Audience(change.Agents, change.Except, false), example.URL)
	}
	for _, record := range d.Records {
		id := "audit.policy-differs.record"
		if len(record.Before) == 0 {
			id = "audit.policy-differs.record.added"
		} else if len(record.After) == 0 {
			id = "audit.policy-differs.record.removed"
		}
		a.report(policyDiffersCheck, id, difference.Subject(record, false), firstFew(record.After, len(record.After)), firstFew(record.Before, len(record.Before)))
	}
	if d.Empty() && !d.Proven {
		a.report(incompleteCheck.as(lint.Note), "audit.incomplete.unproven")
	}
}

// intendedWithPages returns the file that the site should serve. A Hugo build
// adds rules for pages that its config cannot tell, so those are taken from the
// served file, and reported.
func (a *auditor) intendedWithPages() []byte {
	intended := a.Intended
	if !intended.Policy.IsHugo() || intended.Generated.Mode == policy.Close || !bytes.Contains(a.Robots.Text, []byte(policy.Header)) {
		return intended.Text
	}
	disallow, allow := pageRules(intended.Text, a.Robots.Text)
	pages := slices.Concat(disallow, allow)
	if len(pages) == 0 {
		return intended.Text
	}
	file, p := *intended.Policy, *intended.Policy.Policy
	file.Policy, p.Disallow, p.Allow, p.Expect = &p, slices.Concat(p.Disallow, disallow), slices.Concat(p.Allow, allow), nil
	withPages, err := source.FromPolicy(&file, intended.Target)
	if err != nil { // they contradict the policy, so no build of it wrote them
		return intended.Text
	}
	severity, id := lint.Warning, "audit.page-rules"
	if file.MissingPages() != nil {
		severity, id = lint.Note, "audit.page-rules.unknown"
	}
	a.report(pageRulesCheck.as(severity), id, terminal.Number(len(pages)), firstFew(pages, len(pages)))
	return withPages.Text
}

// pageRules returns the shared patterns that only the served file has, and that a page can give.
func pageRules(intended, served []byte) (disallow, allow []string) {
	known := map[string]bool{"/": true}
	for _, rule := range match.Compile(intended, "*").Rules() {
		known[rule.Pattern] = true
	}
	rules := slices.DeleteFunc(match.Compile(served, "*").Rules(), func(rule match.Rule) bool { return known[rule.Pattern] })
	for _, rule := range rules {
		// A rule of the policy is repeated with more stars, to outrank a page's Allow.
		if !rule.Allow && (!strings.Contains(rule.Pattern, "*") || known[stars().ReplaceAllString(rule.Pattern, "*")]) {
			disallow = append(disallow, rule.Pattern)
		}
	}
	// A page gets an Allow only inside a disallowed section.
	sections := match.Compile([]byte("User-agent: *\nDisallow: "+strings.Join(disallow, "\nDisallow: ")), "*")
	for _, rule := range rules {
		if rule.Allow && !strings.Contains(rule.Pattern, "*") && !sections.Allowed(rule.Pattern) {
			allow = append(allow, rule.Pattern)
		}
	}
	return disallow, allow
}

var stars = lazy.Regexp(`\*+`)
