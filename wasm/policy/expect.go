package policy

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/check"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
)

// Verify returns the expectations of a policy that a robots.txt does not meet,
// as an *Error with Unmet set, or nil.
func (c *Compiled) Verify(robots []byte) error {
	return verifyExpect(c.Policy(), parsedWhenAsked(robots), true)
}

func verifyExpect(p *Policy, file func() *match.File, expectBlocked bool) error {
	var r report.Report
	known := map[string][]*match.Matcher{} // by the agents as written, which many expectations share
	for i, e := range p.Expect {
		agents := strings.Join(e.Agents, "\n")
		if known[agents] == nil {
			known[agents] = distinctMatchers(file(), check.ExpectedAgents(e.Agents))
		}
		key := report.Item("expect", i)
		verifyURLs(&r, key+".allowed", e.Allowed, true, known[agents])
		if expectBlocked {
			verifyURLs(&r, key+".blocked", e.Blocked, false, known[agents])
		}
	}
	if len(r.Problems) == 0 {
		return nil
	}
	return &Error{Problems: r.Problems, Unmet: true}
}

func verifyURLs(r *report.Report, key string, urls []string, allowed bool, matchers []*match.Matcher) {
	id := "policy.expect.blocked"
	if allowed {
		id = "policy.expect.allowed"
	}
	for i, url := range urls {
		for _, m := range matchers {
			if !r.Full() && m.Allowed(url) != allowed {
				r.Fail(report.Item(key, i), id, report.Quote(url), m.Agent().Token, m.Explain(url).Wording())
				break
			}
		}
	}
}

// distinctMatchers returns a matcher for the first of the agents that obey the same groups.
func distinctMatchers(file *match.File, agents []string) (matchers []*match.Matcher) {
	seen := map[*match.Reading]bool{}
	for _, agent := range agents {
		if reading, _ := file.Reading(match.Resolve(agent)); !seen[reading] {
			seen[reading], matchers = true, append(matchers, file.For(agent))
		}
	}
	return matchers
}
