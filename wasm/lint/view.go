package lint

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// The crawlers that checks speak of by name.
var (
	previewCrawlers  = []string{"facebookexternalhit", "Twitterbot", "LinkedInBot"}
	aiSearchCrawlers = []string{"OAI-SearchBot", "Claude-SearchBot", "PerplexityBot"}
	aiTrainingTokens = []string{"GPTBot", "ClaudeBot", "Google-Extended", "CCBot"}
)

// view is the file as one crawler reads it.
type view struct {
	*match.Matcher
	*match.Reading
	size int // how many rules it has
	// siteBlock is the Disallow that blocks every path that no Allow picks out, or nil.
	siteBlock *syntax.Line
}

func (d *document) view(name string) *view {
	if v := d.views[name]; v != nil {
		return v
	}
	v := &view{Matcher: d.For(name)}
	v.Reading, _ = d.Reading(v.Agent())
	for _, index := range v.Groups {
		v.size, v.siteBlock = v.size+len(d.groups[index].rules), stronger(v.siteBlock, d.groups[index].siteRule)
	}
	if v.siteBlock != nil && v.siteBlock.Kind == syntax.Allow {
		v.siteBlock = nil
	}
	d.views[name] = v
	return v
}

// blockingLine returns the line that keeps a crawler from a path, or nil.
func (d *document) blockingLine(v *view, path string) *syntax.Line {
	if number := v.BlockedAt(path); number > 0 {
		return d.line(number)
	}
	return nil
}

// cost is the steps to allow for a verdict. The matcher's index mostly spares
// it trying every rule, but not always.
func (v *view) cost(path string) int { return (20 + v.size/8) * (1 + len(path)/64) }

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
