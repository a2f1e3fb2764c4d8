package policy

import (
	"strconv"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/diff/audience"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func (r *report) checkExpectations(all []Expect) (clean []Expect) {
	verdicts := 0
	for i, e := range all {
		key := item("expect", i)
		clean = append(clean, Expect{
			Agents:  r.each(key+".agents", e.Agents, agentName),
			Allowed: r.each(key+".allowed", e.Allowed, address),
			Blocked: r.each(key+".blocked", e.Blocked, address),
		})
		verdicts += len(expectedAgents(clean[i].Agents)) * (len(e.Allowed) + len(e.Blocked))
	}
	if verdicts > MaxVerdicts {
		r.fail("expect", "asks for more than "+strconv.Itoa(MaxVerdicts)+" verdicts; list fewer agents or URLs")
	}
	return clean
}

// Verify returns the expectations of a policy that a robots.txt does not meet,
// as an *Error with Unmet set, or nil.
func (c *Compiled) Verify(robots []byte) error {
	if len(c.policy.Expect) == 0 {
		return nil
	}
	var r report
	file := newSharedMatchers(robots)
	for i, e := range c.policy.Expect {
		agents := file.unalike(expectedAgents(e.Agents))
		for list, urls := range [][]string{e.Allowed, e.Blocked} {
			wanted := [...]string{"allowed", "blocked"}[list]
			for j, url := range urls {
				for _, agent := range agents {
					if !r.full() && file.byAgent[agent].Allowed(url) != (wanted == "allowed") {
						reason := match.Compile(robots, agent).Explain(url).Reason()
						r.fail(item(item("expect", i)+"."+wanted, j), quote(url)+" must be "+wanted+" for "+agent+". "+reason)
						break
					}
				}
			}
		}
	}
	if len(r.problems) == 0 {
		return nil
	}
	return &Error{Problems: r.problems, Unmet: true}
}

// sharedMatchers has one matcher for all the agents that obey the same groups.
type sharedMatchers struct {
	file    *syntax.File
	index   *audience.Index
	bySeat  map[*audience.Seat]*match.Matcher
	byAgent map[string]*match.Matcher
}

func newSharedMatchers(robots []byte) *sharedMatchers {
	f := syntax.Parse(robots)
	return &sharedMatchers{f, audience.NewIndex(f), map[*audience.Seat]*match.Matcher{}, map[string]*match.Matcher{}}
}

// unalike gives each agent its matcher, and returns the first to have each one.
func (s *sharedMatchers) unalike(names []string) (firsts []string) {
	seen := map[*match.Matcher]bool{}
	for _, name := range names {
		m := s.byAgent[name]
		if m == nil {
			agent := match.Resolve(name)
			seat, _ := s.index.Seat(agent)
			if m = s.bySeat[seat]; m == nil {
				m = agent.CompileGroups(s.file, seat.Groups, match.Group{})
			}
			s.bySeat[seat], s.byAgent[name] = m, m
		}
		if !seen[m] {
			seen[m], firsts = true, append(firsts, name)
		}
	}
	return firsts
}

func expectedAgents(names []string) []string {
	if len(names) == 0 {
		return bots.SearchEngines
	}
	var agents []string
	for _, name := range distinct(names) {
		if bots.ParsePurposes(name) == nil {
			agents = append(agents, name)
			continue
		}
		for _, bot := range bots.Select(name) {
			if bot.Token != bots.TrainingToken { // it states a preference, and fetches nothing
				agents = append(agents, bot.Token)
			}
		}
	}
	return distinct(agents)
}
