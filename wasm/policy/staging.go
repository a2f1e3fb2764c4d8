package policy

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/check"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// Target is where a file will be served. Its zero value is production.
type Target struct {
	Host        string `json:"host,omitempty"` // a host name, with or without a port, or a URL
	Environment string `json:"environment,omitempty"`
}

// Mode returns Production, or the policy's staging mode for a staging target.
func (c *Compiled) Mode(t Target) Mode {
	if c.stagingEnvironment(t.Environment) || c.stagingHost(t.Host) {
		return c.layout.Staging.Mode
	}
	return Production
}

func (c *Compiled) stagingEnvironment(name string) bool {
	return name != "" && slices.Contains(c.layout.Staging.Environments, strings.ToLower(name))
}

func (c *Compiled) stagingHost(host string) bool {
	host = model.HostName(host)
	return host != "" && !check.IsSiteHost(c.Policy(), host) &&
		slices.ContainsFunc(c.layout.Staging.Hosts, func(pattern string) bool { return glob.Matches(pattern+"$", host) })
}

// announce says why a target does not get what an owner might assume.
func (c *Compiled) announce(t Target) []Warning {
	r := report.Report{Warnings: []Warning{}}
	why := message.New("policy.staging.by-host", report.Quote(model.HostName(t.Host)))
	if c.stagingEnvironment(t.Environment) {
		why = message.New("policy.staging.by-environment", report.Quote(t.Environment))
	}
	switch mode := c.Mode(t); {
	case mode == Close:
		r.Warn("", "policy.closed.staging", why)
	case mode == Noindex:
		r.Warn("", "policy.staging-noindex", why)
	case !slices.Contains([]string{"", "production", "development"}, strings.ToLower(t.Environment)):
		r.Warn("", "policy.unknown-environment", report.Quote(t.Environment), report.Key("staging.environments"))
	}
	return r.Warnings
}

// ForBuild is For where the target is known when the site is built, not from a request.
// Production may be built for a hosting service's address, such as a1.shop.pages.dev, and
// then served on the site's own. So such an address is staging only if staging.hosts
// names it without a wildcard.
func (c *Compiled) ForBuild(t Target) Result {
	host, withoutHost := model.HostName(t.Host), Target{Environment: t.Environment}
	mayBeProduction := !strings.HasPrefix(host, model.PreviewHostPrefix) &&
		slices.ContainsFunc(model.DeployDomains, func(domain string) bool { return strings.HasSuffix(host, "."+domain) })
	if c.Mode(t) == c.Mode(withoutHost) || !mayBeProduction || slices.Contains(c.layout.Staging.Hosts, host) {
		return c.For(t)
	}
	var r report.Report
	r.Warn("", "policy.deploy-host", report.Quote(host), report.Key("staging.hosts"))
	result := c.For(withoutHost)
	result.Warnings = append(r.Warnings, result.Warnings...)
	return result
}
