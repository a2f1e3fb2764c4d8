package serve

import (
	"errors"
	"net/http"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// Worker is a Site for cmd/worker, where JavaScript asks the origin and keeps the merged
// files. js/src/worker/program.ts describes the data that its methods give.
type Worker struct{ *Site }

// NewWorker is New for a Worker, which may merge without Options.Origin.
func NewWorker(p *policy.Policy, options Options, merges bool) (Worker, error) {
	site, err := newSite(p, options, merges)
	return Worker{site}, err
}

// Prepared returns what JavaScript keeps, so that the common requests need no
// call into Go, and are still answered should Go fail.
func (w Worker) Prepared() map[string]any {
	staging := w.compiled.Policy().Staging
	return map[string]any{
		"production": w.data(w.production), "staging": w.data(w.staging), "refusal": Refusal(), "unavailable": unavailable(),
		"stagingEnvironments": append([]string{}, staging.Environments...), "hostMatters": len(staging.Hosts) > 0,
		"merging": map[string]any{
			"refreshAfter": refreshAfter.Milliseconds(), "waitAfter": waitAfter.Milliseconds(), "retryAfter": retryAfter.Milliseconds(),
			"timeout": originTimeout.Milliseconds(), "maxRedirects": match.MaxRedirects, "agent": originAgent, "identityHeaders": identityHeaders,
			"maxBaseBytes": maxBaseBytes, "maxHosts": maxMergedHosts, "maxBytes": maxMergedBytes,
		},
	}
}

// data leaves out the file itself, which may be long.
func (w Worker) data(e *Edition) map[string]any {
	if e == nil {
		return nil
	}
	return map[string]any{
		"etag": e.etag, "headers": e.Robots(http.MethodGet, "").Headers, "unchanged": e.Robots(http.MethodGet, e.etag).Headers,
		"staging": e.staging, "varies": w.varies(e),
	}
}

// Enter moves the site to another environment, and warns as New does.
func (w Worker) Enter(environment string) {
	w.environment = environment
	w.announce("")
}

// Edition returns staging's edition, which is nil if nothing can be staging, or else production's.
func (w Worker) Edition(staging bool) *Edition {
	if staging {
		return w.staging
	}
	return w.production
}

// Merge adds the policy to an origin's answer. The outcome is fit for js.ValueOf.
func (w Worker) Merge(status int, contentType string, body []byte) (file string, outcome map[string]any) {
	base, err := originAnswer{status, contentType, body}.base()
	if err != nil {
		return "", map[string]any{"failure": err.Error(), "isPage": errors.Is(err, errPage)}
	}
	merged, warnings, err := w.merge(base)
	if err != nil {
		return "", map[string]any{"failure": err.Error()}
	}
	messages := make([]any, len(warnings))
	for i, warning := range warnings {
		messages[i] = warning.Message
	}
	return merged.text, map[string]any{"etag": merged.etag, "warnings": messages, "hasBase": len(base) > 0}
}

// DependsOnBase reports whether the decision on a request can differ from one merge to another.
func (w Worker) DependsOnBase(e *Edition, method, userAgent string) bool {
	return w.dependsOnBase(e, method, userAgent)
}

// Restore returns an edition that decides by a file from Merge.
func (w Worker) Restore(file, base []byte) *Edition { return w.production.withBase(file, base) }
