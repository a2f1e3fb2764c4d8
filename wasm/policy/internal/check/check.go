// Package check validates a policy, and puts its values in the form that the file has.
package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// Policy reports every invalid value and every contradiction that shows without
// writing the file. It returns the index of a copy of the policy, with each value as
// it will be written, and "" in place of an invalid one, so that positions still hold.
// Relative sitemaps are on the policy's site, or else on origin.
func Policy(p *model.Policy, origin string, problems *report.Report) *resolve.Index {
	r := checker{problems}
	clean := &model.Policy{
		Comment: r.one("comment", p.Comment, commentText),
		Presets: r.each("presets", p.Presets, presetName),
		Block:   r.each("block", p.Block, selector),
		Except:  r.each("except", p.Except, selector),
		Noindex: r.each("noindex", p.Noindex, pattern),
		Extra:   r.each("extra", p.Extra, ExtraLine),
		Signals: p.Signals, CrawlDelay: p.CrawlDelay, Enforce: p.Enforce,
	}
	clean.Signals.Use = r.one("signals.use", p.Signals.Use, ContentUse)
	if p.Site != "" {
		clean.Site = r.one("site", p.Site, siteOrigin)
		origin = cmp.Or(clean.Site, p.Site) // an invalid site is no fault of the sitemaps
	}
	clean.Sitemaps = r.each("sitemaps", p.Sitemaps, sitemapOn(origin))
	clean.Disallow, clean.Allow = r.rules("", p.Disallow, p.Allow)
	r.delay("crawlDelay", p.CrawlDelay)
	r.presets(clean)
	clean.Groups = slices.Clone(p.Groups)
	for i := range clean.Groups {
		r.group(report.Item("groups", i), &clean.Groups[i])
	}
	clean.Indexing = r.indexing(p.Indexing)
	clean.Expect = r.expectations(p.Expect)
	clean.Staging = r.staging(p)
	index := resolve.NewIndex(clean)
	for i, g := range clean.Groups {
		for j, name := range g.Agents {
			if index.InBlock(bots.Lookup(name)) {
				r.Fail(report.GroupAgent(i, j), "policy.blocked-and-grouped", report.Quote(name), report.Key("except"))
			}
		}
	}
	return index
}

type checker struct{ *report.Report }

func (r checker) one(key, value string, valid valueCheck) string {
	clean, fault := valid(value)
	if fault != nil {
		r.refuse(key, value, fault)
	}
	return clean
}

func (r checker) each(key string, values []string, valid valueCheck) []string {
	clean := slices.Clone(values)
	for i, value := range values {
		if r.Full() {
			return nil
		}
		var fault *Fault
		if clean[i], fault = valid(value); fault != nil {
			r.refuse(report.Item(key, i), value, fault)
		}
	}
	return clean
}

func (r checker) refuse(key, value string, fault *Fault) {
	r.Fail(key, fault.id, append([]any{report.Quote(value)}, fault.args...)...)
}

// rules takes the start of their keys, such as "groups[0].".
func (r checker) rules(prefix string, disallow, allow []string) (cleanDisallow, cleanAllow []string) {
	cleanDisallow, cleanAllow = r.each(prefix+"disallow", disallow, pattern), r.each(prefix+"allow", allow, pattern)
	onlyAllowed := lists.Set(cleanAllow)
	for _, value := range cleanDisallow {
		delete(onlyAllowed, value)
	}
	for i, value := range cleanAllow {
		if value != "" && !onlyAllowed[value] {
			r.Fail(report.Item(prefix+"allow", i), "policy.allowed-and-disallowed", report.Quote(allow[i]), report.Key("disallow"))
		}
	}
	return cleanDisallow, cleanAllow
}

// ValidDelay reports whether crawlDelay takes a value.
func ValidDelay(seconds float64) bool {
	return seconds == 0 || seconds >= model.MinCrawlDelay && seconds <= model.MaxCrawlDelay
}

func (r checker) delay(key string, seconds float64) {
	if !ValidDelay(seconds) {
		r.Fail(key, "policy.delay", resolve.FormatSeconds(model.MinCrawlDelay), model.MaxCrawlDelay)
	}
}

func (r checker) presets(p *model.Policy) {
	closing := slices.Index(p.Presets, "block-all")
	if closing < 0 {
		return
	}
	if slices.Contains(p.Presets, "allow-all") {
		r.Fail(report.Item("presets", closing), "policy.contradicts-preset", report.Quote("block-all"), report.Quote("allow-all"))
	}
	if i := slices.IndexFunc(p.Allow, glob.CoversSite); i >= 0 {
		r.Fail(report.Item("allow", i), "policy.contradicts-preset", report.Quote(p.Allow[i]), report.Quote("block-all"))
	}
}

func (r checker) group(key string, g *model.Group) {
	g.Agents = r.each(key+".agents", g.Agents, AgentName)
	g.Comment = r.one(key+".comment", g.Comment, commentText)
	g.Extra = r.each(key+".extra", g.Extra, ExtraLine)
	if len(g.Agents) == 0 {
		r.Fail(key+".agents", "policy.no-agents")
	}
	g.Disallow, g.Allow = r.rules(key+".", g.Disallow, g.Allow)
	if g.CrawlDelay != nil {
		r.delay(key+".crawlDelay", *g.CrawlDelay)
	}
}

func (r checker) staging(p *model.Policy) model.Staging {
	clean := model.Staging{
		Hosts:        r.each("staging.hosts", p.Staging.Hosts, hostPattern),
		Environments: r.each("staging.environments", p.Staging.Environments, environmentName),
		Mode:         model.Mode(r.one("staging.mode", string(cmp.Or(p.Staging.Mode, model.Close)), stagingMode)),
	}
	if p.Staging.Environments == nil {
		clean.Environments = []string{"staging", "preview", "deploy-preview", "qa", "test", "stage", "uat"}
	}
	for i, host := range clean.Hosts {
		if p.Site == "" && host != "" && strings.Trim(host, "*.") == "" {
			r.Fail(report.Item("staging.hosts", i), "policy.staging.every-host", report.Quote(host), report.Key("site"))
		}
	}
	return clean
}

func (r checker) expectations(all []model.Expect) (clean []model.Expect) {
	verdicts, crawlers := 0, map[string]int{} // by the agents as written, which many expectations share
	for i, e := range all {
		key := report.Item("expect", i)
		clean = append(clean, model.Expect{
			Agents:  r.each(key+".agents", e.Agents, AgentName),
			Allowed: r.each(key+".allowed", e.Allowed, Address),
			Blocked: r.each(key+".blocked", e.Blocked, Address),
		})
		agents := strings.Join(clean[i].Agents, "\n")
		if crawlers[agents] == 0 {
			crawlers[agents] = len(ExpectedAgents(clean[i].Agents))
		}
		verdicts += crawlers[agents] * (len(e.Allowed) + len(e.Blocked))
	}
	if verdicts > model.MaxVerdicts {
		r.Fail("expect", "policy.too-many-verdicts", model.MaxVerdicts)
	}
	return clean
}

// ExpectedAgents returns the crawlers that the agents of an expectation stand for.
func ExpectedAgents(names []string) []string {
	if len(names) == 0 {
		return bots.SearchEngines
	}
	var agents []string
	for _, name := range lists.Distinct(names) {
		if bots.ParsePurposes(name) == nil {
			agents = append(agents, name)
			continue
		}
		for _, bot := range bots.Select(name) {
			if !bot.StatesConsent {
				agents = append(agents, bot.Token)
			}
		}
	}
	return lists.Distinct(agents)
}
