package policy

import (
	"bytes"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/merge"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
)

// CompileToMerge is Compile for a policy that will be merged into a base. It leaves
// the URLs that expect wants blocked for Merge to check, as the base may block them.
func CompileToMerge(p *Policy, baseURL string) (*Compiled, error) { return compile(p, baseURL, false) }

// CompileOnto is CompileToMerge and then Merge. With an empty base it is Compile.
func CompileOnto(p *Policy, baseURL string, base []byte) (*Compiled, error) {
	c, err := compile(p, baseURL, len(base) == 0)
	if err != nil || len(base) == 0 {
		return c, err
	}
	return c.Merge(base)
}

// Merge adds the policy to a robots.txt that someone else writes. What the policy
// says of a crawler or a pattern wins, and the rest of the base stays. The result has
// the merged file for production; staging's files never depend on a base.
//
// A base may be an earlier result. One that is empty, or that Generate wrote
// without a base, is replaced. An error is an *Error.
func (c *Compiled) Merge(base []byte) (*Compiled, error) {
	var r, hidden report.Report
	robots := merge.Merge(c.layout, base, &r)
	if robots == nil {
		robots = []byte(c.text)
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	file, merged := parsedWhenAsked(robots), *c
	if err := verifyExpect(c.Policy(), file, true); err != nil {
		return nil, err
	}
	// No rule picks this path out, so only one for the whole site can block it.
	if merged.closed = !match.Allowed(robots, "*", "/%00"); merged.closed && !c.closed {
		r.Warn("", "policy.closed.base")
	}
	// The owner may have no say in the base, so this is no error.
	verifyIndexing(c.Policy(), file, &hidden)
	for _, problem := range hidden.Problems {
		r.WarnAs("noindex-disallowed", problem.Key, problem.Wording)
	}
	merged.text, merged.baseWarnings = string(robots), r.Warnings
	return &merged, nil
}

// BaseWarnings returns those of the warnings that come from Merge.
func (c *Compiled) BaseWarnings() []Warning { return c.baseWarnings }

// Unmerge returns a copy of the base of a file that Merge wrote, or of any other file.
func Unmerge(robots []byte) []byte { return bytes.Clone(merge.Undo(robots)) }
