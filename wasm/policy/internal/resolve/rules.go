package resolve

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Rules is what a group says. Its slices are shared, and never changed in place.
type Rules struct {
	Disallow, Allow []string
	Delay           *float64
	Lines           []string // signals and extra lines
}

// GroupRules returns what a group of a policy says itself.
func GroupRules(g *model.Group) Rules {
	return Rules{Disallow: g.Disallow, Allow: g.Allow, Delay: g.CrawlDelay, Lines: g.Extra}
}

// sharedRules lays the top-level rules over those of the presets.
func sharedRules(p *model.Policy, closed bool) Rules {
	var rules Rules
	for _, name := range lists.Distinct(p.Presets) {
		preset := model.FindPreset(name)
		rules.add(Rules{Disallow: preset.Disallow, Allow: preset.Allow})
	}
	own := Rules{Disallow: p.Disallow, Allow: p.Allow, Delay: &p.CrawlDelay}
	if closed {
		own.Disallow = append(slices.Clip(own.Disallow), "/")
	}
	// Restating a preset's Disallow does not take away the preset's exception.
	rules.Allow = slices.DeleteFunc(rules.Allow, func(a string) bool { return CoveredBy(lists.Without(own.Disallow, rules.Disallow), a) })
	rules.Disallow = lists.Without(rules.Disallow, own.Allow)
	for _, line := range append([]string{SignalLine(p.Signals)}, p.Extra...) {
		if InGroup(line) {
			own.Lines = append(own.Lines, line)
		}
	}
	rules.add(own)
	return rules
}

// add appends to rules whose slices are not shared yet. The later delay wins.
func (r *Rules) add(more Rules) {
	r.Disallow = append(r.Disallow, more.Disallow...)
	r.Allow = append(r.Allow, more.Allow...)
	r.Lines = append(r.Lines, more.Lines...)
	if more.Delay != nil {
		r.Delay = more.Delay
	}
}

// Closed reports whether a path is blocked unless an Allow picks it out.
func (r Rules) Closed() bool {
	longest := 0
	for _, d := range r.Disallow {
		if glob.CoversSite(d) {
			longest = max(longest, len(d))
		}
	}
	return longest > 0 && !slices.ContainsFunc(r.Allow, func(a string) bool { return len(a) >= longest && glob.CoversSite(a) })
}

// BlocksAll reports whether every path is blocked.
func (r Rules) BlocksAll() bool { return len(r.Allow) == 0 && r.Closed() }

// FirmlyClosed returns closed rules as the * group has them. Old parsers need "/".
// Only "/*" outranks an "Allow: /" that a CDN puts in front.
func (r Rules) FirmlyClosed() Rules {
	r.Disallow = append(slices.Clip(r.Disallow), "/*", "/")
	return r
}

// CoveredBy reports whether one of the patterns matches every path that inner does.
func CoveredBy(patterns []string, inner string) bool {
	return slices.ContainsFunc(patterns, func(outer string) bool { return glob.Covers(outer, inner) })
}

// KindOf returns the kind of a line of extra.
func KindOf(line string) syntax.Kind {
	key, _, _ := strings.Cut(line, ":")
	return syntax.KindOf(key)
}

// InGroup reports whether a line of extra belongs in each group, and not above them all.
func InGroup(line string) bool { return KindOf(line).InGroup() }

// SignalLine returns the Content-Signal line, or "".
func SignalLine(s model.Signals) string {
	var parts []string
	for i, signal := range []*bool{s.Search, s.AIInput, s.AITrain} {
		if signal != nil {
			answer := "no"
			if *signal {
				answer = "yes"
			}
			parts = append(parts, [...]string{"search=", "ai-input=", "ai-train="}[i]+answer)
		}
	}
	if s.Use != "" {
		parts = append(parts, "use="+s.Use)
	}
	if parts == nil {
		return ""
	}
	return "Content-Signal: " + strings.Join(parts, ", ")
}

// Text writes a group below its User-agent lines.
func (r Rules) Text() string {
	if len(r.Allow)+len(r.Disallow) == 0 {
		r.Allow = []string{"/"} // a group without a rule would fuse with the next
	}
	return r.Records()
}

// Records writes the rules as they are. The longest comes first, so that parsers
// which take the first match agree with the rest.
func (r Rules) Records() string {
	var b strings.Builder
	allow, disallow := slices.Compact(longestFirst(r.Allow)), slices.Compact(longestFirst(r.Disallow))
	b.Grow(linesSize(allow) + linesSize(disallow))
	if r.Seconds() != 0 {
		b.WriteString("Crawl-delay: " + FormatSeconds(r.Seconds()) + "\n")
	}
	for _, line := range lists.Distinct(r.Lines) {
		b.WriteString(line + "\n")
	}
	for len(allow)+len(disallow) > 0 {
		list, key := &disallow, "Disallow: "
		if len(disallow) == 0 || len(allow) > 0 && len(allow[0]) >= len(disallow[0]) {
			list, key = &allow, "Allow: "
		}
		b.WriteString(key)
		b.WriteString((*list)[0])
		b.WriteByte('\n')
		*list = (*list)[1:]
	}
	return b.String()
}

func linesSize(patterns []string) (bytes int) {
	for _, pattern := range patterns {
		bytes += len("Disallow: \n") + len(pattern)
	}
	return bytes
}

// presorted saves Records most of its work, in each group that the rules are copied into.
func (r Rules) presorted() Rules {
	r.Disallow = longestFirst(r.Disallow)
	return r
}

func longestFirst(patterns []string) []string {
	sorted := slices.Clone(patterns)
	slices.SortFunc(sorted, func(a, b string) int {
		if len(a) != len(b) {
			return len(b) - len(a)
		}
		return strings.Compare(a, b)
	})
	return sorted
}

// Seconds returns the delay, or 0.
func (r Rules) Seconds() float64 {
	if r.Delay == nil {
		return 0
	}
	return *r.Delay
}

// FormatSeconds writes a delay as the file has it.
func FormatSeconds(seconds float64) string { return strconv.FormatFloat(seconds, 'f', -1, 64) }

// Entries is how much a policy must write to state the rules.
func (r Rules) Entries() int {
	count := len(r.Disallow) + len(r.Allow) + len(r.Lines)
	if r.Delay != nil {
		count++
	}
	return count
}

// Minus returns what r has beyond base. Its delay is 0 if only base has one.
func (r Rules) Minus(base Rules) Rules {
	rest := Rules{Disallow: lists.Without(r.Disallow, base.Disallow), Allow: lists.Without(r.Allow, base.Allow), Lines: lists.Without(r.Lines, base.Lines)}
	if r.Seconds() != base.Seconds() {
		rest.Delay = new(r.Seconds())
	}
	return rest
}
