// Package lint finds what a robots.txt does that its owner did not mean, and
// fixes what can be fixed without changing any verdict.
package lint

import (
	"errors"
	"slices"
	"sort"

	"github.com/crawlrules/crawlrules/wasm/internal/spell"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
)

// Options adjust a run.
type Options struct {
	// Name is the file's name or path, if it has one.
	Name string `json:"name,omitempty"`
	// Disable lists the ids of checks to switch off.
	Disable []string `json:"disable,omitempty"`
	// Unfolded gives each line a finding of its own, as an editor wants, in place of Repeats.
	Unfolded bool `json:"-"`
}

// Lint returns the findings in file order. It fails only for an unknown id in
// options.Disable.
func Lint(src []byte, options Options) ([]Finding, error) { return Parsed(match.Parse(src), options) }

// Parsed is Lint for a file that is parsed already.
func Parsed(file *match.File, options Options) ([]Finding, error) {
	enabled, err := options.enabled()
	if err != nil {
		return nil, err
	}
	doc := newDocument(file, options)
	findings := []Finding{}
	for _, check := range enabled {
		findings = append(findings, doc.run(check)...)
	}
	sort.SliceStable(findings, func(i, j int) bool { return findings[i].Span.Start < findings[j].Span.Start })
	return findings, nil
}

// FixAll applies safe fixes until none is left. Each is worked out on the
// result of the one before, so they cannot interact; the places in an applied
// finding are those of the text that it was applied to.
func FixAll(src []byte, options Options) (fixed []byte, applied []Finding, err error) {
	enabled, err := options.enabled()
	if err != nil {
		return nil, nil, err
	}
	fixed, applied, options.Unfolded = src, []Finding{}, false
	for {
		finding, found := firstRepair(newDocument(match.Parse(fixed), options), enabled)
		if !found {
			return fixed, applied, nil
		}
		fixed, applied = finding.Fix.Apply(fixed), append(applied, finding)
	}
}

func firstRepair(doc *document, enabled []*Check) (Finding, bool) {
	for _, check := range enabled {
		if !check.method.repairs {
			continue
		}
		for _, finding := range doc.run(check) {
			if finding.Fix != nil && finding.Fix.Safe {
				return finding, true
			}
		}
	}
	return Finding{}, false
}

func (o Options) enabled() ([]*Check, error) {
	ids, enabled := make([]string, len(checks)), make([]*Check, 0, len(checks))
	for i := range checks {
		if ids[i] = checks[i].ID; !slices.Contains(o.Disable, ids[i]) {
			enabled = append(enabled, &checks[i])
		}
	}
	for _, id := range o.Disable {
		if slices.Contains(ids, id) {
			continue
		}
		problem := message.New("lint.unknown-check", shown(id))
		if nearest := spell.Nearest(id, ids); nearest != "" {
			problem = message.New("lint.unknown-check.guess", shown(id), nearest)
		}
		return nil, errors.New(problem.String())
	}
	return enabled, nil
}
