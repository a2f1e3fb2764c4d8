package audit

import (
	"errors"

	"github.com/crawlrules/crawlrules/cmd/internal/printers/difference"
	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/lint"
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
