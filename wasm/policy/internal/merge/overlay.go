package merge

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// overlay is what the policy says of a crawler. Those that say the same are one pointer.
type overlay struct {
	resolve.Rules
	meaning
	delays    string // the lines that hold only for the names directly above them
	disallows map[string]bool
}

// meaning is equal for overlays that say the same.
type meaning struct {
	text      string
	inherits  bool // the base's rules stay under it
	setsDelay bool
}

var noOverlay = &overlay{meaning: meaning{inherits: true}}

// concerns is false for the lines that lay would only keep, which in a long base are most.
func (o *overlay) concerns(kind syntax.Kind, value string) bool {
	return o != noOverlay && (kind != syntax.Disallow || !o.inherits || o.disallows[value] || glob.CoversSite(value))
}

func (m *merger) newOverlay(resolved *resolve.Resolved) *overlay {
	r := resolved.Rules
	if resolved == m.Star && r.Closed() {
		r = r.FirmlyClosed()
	}
	// A group's 0 lifts a delay, while a shared 0 says nothing.
	key := meaning{r.Records(), resolved.Inherits, r.Seconds() != 0 || r.Delay != nil && r.Delay != &m.CrawlDelay}
	if m.byMeaning[key] == nil {
		delays := slices.DeleteFunc(slices.Clone(r.Lines), func(line string) bool { return !resolve.KindOf(line).IsDelay() })
		m.byMeaning[key] = &overlay{r, key, resolve.Rules{Delay: r.Delay, Lines: delays}.Records(), lists.Set(r.Disallow)}
	}
	return m.byMeaning[key]
}

// lay returns what to add to some lines of the base, and those of them that stay.
// The policy's Disallow beats every Allow of the base. Its Allow lifts the same
// pattern and opens part of a shorter one, but leaves a longer Disallow standing.
func (m *merger) lay(o *overlay, lines []*syntax.Line) (added resolve.Rules, kept []*syntax.Line) {
	var allows resolve.Rules
	for _, line := range lines {
		if value := m.base.Value(line); o.inherits && line.Kind == syntax.Allow && glob.CanMatch(value) {
			allows.Allow = append(allows.Allow, match.Google.Pattern(value))
		}
	}
	if m.steps += resolve.StarredPairs(allows, o.Rules) + resolve.StepsPerRule*o.Entries(); m.exhausted() {
		return added, nil
	}
	added, lost := resolve.Inherit(allows, o.Rules)
	for _, pattern := range lost {
		m.report.Warn("", "policy.base-allow-dropped", report.Quote(pattern))
	}
	allowed, disallowed := lists.Set(added.Allow), lists.Set(added.Disallow)
	opensSite := slices.ContainsFunc(o.Allow, glob.CoversSite)
	var present resolve.Rules // what need not be added
	for _, line := range lines {
		var stays bool
		switch value := m.base.Value(line); {
		case !o.inherits && line.Kind.InGroup(): // the policy's rules stand alone
		case line.Kind == syntax.Allow:
			stays = !glob.CanMatch(value) || allowed[match.Google.Pattern(value)]
			present.Allow = append(present.Allow, value)
		case line.Kind == syntax.Disallow:
			if stays = !opensSite || !glob.CoversSite(value); stays && disallowed[value] {
				present.Disallow = append(present.Disallow, value)
			}
		case line.Kind == syntax.CrawlDelay:
			stays = !o.setsDelay
		default:
			var rest string
			if stays, rest = o.leaves(line.Kind, value); rest != "" {
				added.Lines = append(added.Lines, line.Kind.Key()+": "+rest)
			}
		}
		if stays {
			kept = append(kept, line)
		}
	}
	added.Disallow, added.Allow = lists.Without(added.Disallow, present.Disallow), lists.Without(o.Allow, present.Allow)
	return added, kept
}

// leaves reports whether the policy leaves a record of the base standing. If it
// overrules only some of a line's signals, rest has the others.
func (o *overlay) leaves(kind syntax.Kind, value string) (stays bool, rest string) {
	stated := ""
	for _, line := range o.Lines {
		if kind.InGroup() && resolve.KindOf(line) == kind {
			stated += strings.ReplaceAll(strings.Replace(strings.ToLower(line), ":", " ", 1), ",", " ") + " "
		}
	}
	if stated == "" || kind.IsDelay() {
		return stated == "", ""
	}
	path := ""
	if end := strings.IndexAny(value, " \t"); end > 0 && value[0] == '/' {
		path, value = value[:end]+" ", value[end:]
	}
	signals := strings.Split(value, ",")
	others := slices.DeleteFunc(slices.Clone(signals), func(signal string) bool {
		name, _, _ := strings.Cut(strings.ToLower(signal), "=")
		return strings.Contains(stated, " "+strings.TrimSpace(name)+"=")
	})
	if len(others) == len(signals) || len(others) == 0 {
		return len(others) > 0, ""
	}
	return false, path + strings.TrimSpace(strings.Join(others, ","))
}
