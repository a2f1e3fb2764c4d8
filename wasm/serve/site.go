// Package serve puts a policy into effect in an HTTP server: it answers
// /robots.txt, and decides what becomes of every other request.
package serve

import (
	"net/http"
	"strings"
	"sync"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// Options adapt a Site to where it runs. The zero value is production.
type Options struct {
	// Environment makes every host staging if staging.environments lists it.
	Environment string
	// Warn receives each warning once, such as that a site is closed.
	Warn func(policy.Warning)
	// Origin, if set, serves each host's own /robots.txt, and the policy is added to that.
	Origin http.Handler
}

// Site serves one policy on any number of hosts. It is safe for concurrent use,
// and its memory is bounded whatever requests it sees.
type Site struct {
	compiled    *policy.Compiled
	environment string
	production  *Edition
	staging     *Edition // nil if nothing can be staging
	merges      bool
	origin      *origin // nil without Options.Origin
	warn        func(policy.Warning)
	warned      sync.Map
	announced   sync.Once // that a host is staging
}

// New checks a policy and prepares every answer, so that nothing is left to
// fail on a request. An error is a *policy.Error.
func New(p *policy.Policy, options Options) (*Site, error) {
	return newSite(p, options, options.Origin != nil)
}

func newSite(p *policy.Policy, options Options, merges bool) (*Site, error) {
	compile := policy.Compile
	if merges {
		compile = policy.CompileToMerge
	}
	compiled, err := compile(p, "")
	if err != nil {
		return nil, err
	}
	var allowsService verdicts
	if compiled.Policy().Enforce {
		allowsService = prepareVerdicts(compiled.ServicesText())
	}
	s := &Site{compiled: compiled, environment: options.Environment, merges: merges, warn: options.Warn}
	if s.warn == nil {
		s.warn = func(policy.Warning) {}
	}
	s.production = newEdition(compiled, policy.Target{}, allowsService)
	if target, found := someStagingTarget(compiled); found {
		s.staging = newEdition(compiled, target, allowsService)
	}
	if options.Origin != nil {
		s.origin = &origin{handler: options.Origin, hosts: map[string]*mergedHost{}}
	}
	s.announce("")
	return s, nil
}

// someStagingTarget finds one of the targets that share the staging file.
func someStagingTarget(c *policy.Compiled) (policy.Target, bool) {
	staging := c.Policy().Staging
	if len(staging.Environments) > 0 {
		return policy.Target{Environment: staging.Environments[0]}, true
	}
	for _, pattern := range staging.Hosts {
		// Read as a host, a pattern matches itself.
		if target := (policy.Target{Host: pattern}); c.Mode(target) != policy.Production {
			return target, true
		}
	}
	return policy.Target{}, false
}

// For returns the edition of a host, which may have a port, without any merge.
func (s *Site) For(host string) *Edition {
	if s.compiled.Mode(policy.Target{Host: host, Environment: s.environment}) == policy.Production {
		return s.production
	}
	// Clients choose the host, so a warning for each would have no bound.
	s.announced.Do(func() { s.announce(host) })
	return s.staging
}

// announce gives those of a host's warnings that have not been given yet.
func (s *Site) announce(host string) {
	for _, warning := range s.compiled.For(policy.Target{Host: host, Environment: s.environment}).Warnings {
		if _, repeated := s.warned.LoadOrStore(warning.Message, nil); !repeated {
			s.warn(warning)
		}
	}
}

// merge returns the production edition with the policy added to a base, and the
// warnings about that. An error is a *policy.Error, such as an unmet expectation.
func (s *Site) merge(base []byte) (*Edition, []policy.Warning, error) {
	if len(base) == 0 {
		return s.production, nil, nil
	}
	merged, err := s.compiled.Merge(base)
	if err != nil {
		return nil, nil, err
	}
	e := s.production.withBase([]byte(merged.Text()), base)
	e.text, e.etag = merged.Text(), etagOf(merged.Text())
	return e, merged.BaseWarnings(), nil
}

// dependsOnBase reports whether the decision on a request can differ from one merge to another.
func (s *Site) dependsOnBase(e *Edition, method, userAgent string) bool {
	return s.merges && !e.staging && e.allows != nil && isFetch(method) && bots.FromHeader(userAgent) != nil
}

// varies reports whether an edition refuses or tags any request, other than by staging's noindex.
func (s *Site) varies(e *Edition) bool {
	return len(e.tags) > 0 || e.allows != nil && (s.merges || strings.Contains(e.text, "\nDisallow:"))
}
