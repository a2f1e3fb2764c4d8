package lint

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// The crawlers that checks speak of by name.
var (
	previewCrawlers  = []string{"facebookexternalhit", "Twitterbot", "LinkedInBot"}
	aiSearchCrawlers = []string{"OAI-SearchBot", "Claude-SearchBot", "PerplexityBot"}
	aiTrainingTokens = []string{"GPTBot", "ClaudeBot", "Google-Extended", "CCBot"}
)

// anyPage is a path that only a rule for the whole site is likely to match.
const anyPage = "/~q7"

// view is the file as one crawler reads it.
type view struct {
	*match.Matcher
	*match.Reading
	size int // lines in the bodies of its groups
	// siteBlock is the Disallow that blocks every path that no Allow picks out, or nil.
	siteBlock *syntax.Line
}

func (d *document) view(name string) *view {
	if v := d.views[name]; v != nil {
		return v
	}
	v := &view{Matcher: d.For(name)}
	v.Reading, _ = d.Reading(v.Agent())
	closed := false
	for _, index := range v.Groups {
		v.size, closed = v.size+len(d.groups[index].body), closed || d.groups[index].closed
	}
	if closed {
		if line := d.blockingLine(v, anyPage); line != nil && glob.CoversSite(d.Value(line)) {
			v.siteBlock = line
		} else if v.ShutOut() { // a longer rule, such as "Disallow: /~", matches anyPage
			d.rulesIn(v.Groups, func(line *syntax.Line, value string) {
				if line.Kind == syntax.Disallow && glob.CoversSite(value) && (v.siteBlock == nil || len(value) > len(d.Value(v.siteBlock))) {
					v.siteBlock = line
				}
			})
		}
	}
	d.views[name] = v
	return v
}

// blockingLine returns the line that keeps a crawler from a path, or nil.
func (d *document) blockingLine(v *view, path string) *syntax.Line {
	if verdict := v.Explain(path); !verdict.Allowed {
		return d.line(verdict.Line)
	}
	return nil
}

// cost is the steps to allow for a verdict. The matcher's index mostly spares
// it trying every rule, but not always.
func (v *view) cost(path string) int { return (20 + v.size/8) * (1 + len(path)/64) }

// rulesIn visits the Allow and Disallow lines of some groups.
func (d *document) rulesIn(groups []int, visit func(line *syntax.Line, value string)) {
	for _, index := range groups {
		body := d.groups[index].body
		for i := range body {
			if line := &body[i]; line.Kind.IsRule() {
				visit(line, d.Value(line))
			}
		}
	}
}

// shutOutAmong returns which of some crawlers may fetch no page.
func (d *document) shutOutAmong(names []string) []string {
	var shut []string
	for _, name := range names {
		if v := d.view(name); v.siteBlock != nil && v.ShutOut() {
			shut = append(shut, name)
		}
	}
	return shut
}

// example returns a path that a rule's value matches.
func example(value string) string {
	body, anchored := strings.CutSuffix(value, "$")
	if !anchored {
		body = strings.TrimRight(body, "*")
	}
	if body = strings.ReplaceAll(body, "*", "x"); !strings.HasPrefix(body, "/") {
		return "/" + body
	}
	return body
}
