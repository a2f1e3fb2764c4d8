// Package resolve works out each crawler's rules from a checked policy, chooses
// the crawlers that the file must name, and writes its groups.
package resolve

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Resolver works out what a valid policy says of each crawler.
type Resolver struct {
	*Index
	Report *report.Report
	Size   int // of the distinct texts and comments
	Steps  int // spent on copying rules into groups

	own        []Rules              // by group
	firstEqual []int                // by group: the first that differs only in its agents
	shared     map[bool]Rules       // by whether they close the site
	resolved   map[string]*Resolved // by membership
	textIDs    map[[2]string]int    // by comment and text
}

// Resolved is the rules of the crawlers that have one Membership.
type Resolved struct {
	Rules
	Inherits bool
	comment  string
	text     string
	textID   int // equal for an equal comment and text, and quicker to compare
}

// BlockedRules are those of a blocked crawler.
var BlockedRules = &Resolved{Rules: Rules{Disallow: []string{"/"}}, text: "Disallow: /\n"}

func newResolver(x *Index, r *report.Report) *Resolver {
	v := &Resolver{Index: x, Report: r, shared: map[bool]Rules{}, resolved: map[string]*Resolved{}, textIDs: map[[2]string]int{}}
	first := map[string]int{}
	for i := range v.Groups {
		g := &v.Groups[i]
		own := GroupRules(g).presorted()
		content := strings.Join([]string{g.Comment, strconv.FormatBool(g.Inherits()), strconv.FormatBool(g.CrawlDelay == nil), strconv.Itoa(len(g.Allow)), own.Text()}, "\x00")
		if _, known := first[content]; !known {
			first[content] = i
		}
		v.own, v.firstEqual = append(v.own, own), append(v.firstEqual, first[content])
	}
	return v
}

// appendKey writes what is equal for memberships that resolve to the same rules.
func (v *Resolver) appendKey(key []byte, m Membership) []byte {
	key = strconv.AppendBool(strconv.AppendBool(key, m.Exempt), m.admitted)
	for _, groups := range [][]int{m.ByPurpose, m.ByName} {
		key = append(key, ';')
		for _, i := range groups {
			key = append(strconv.AppendInt(key, int64(v.firstEqual[i]), 10), ',')
		}
	}
	return key
}

// Resolve combines the shared rules, those of the groups by purpose, and those of
// the groups by name. Each of these layers overrides the ones before it.
func (v *Resolver) Resolve(m Membership) *Resolved {
	key := v.appendKey(make([]byte, 0, 64), m)
	if known := v.resolved[string(key)]; known != nil {
		return known
	}
	if !m.Grouped() {
		m.ByName = v.ByName["*"]
	}
	r := &Resolved{Inherits: true}
	var comments []string
	for _, i := range slices.Concat(m.ByPurpose, m.ByName) {
		g := &v.Groups[i]
		r.Inherits = r.Inherits && g.Inherits()
		if g.Comment != "" {
			comments = append(comments, g.Comment)
		}
	}
	if r.Inherits {
		r.Rules = v.sharedWith(m)
	}
	r.Rules = v.layer(v.layer(r.Rules, m.ByPurpose), m.ByName)
	r.comment, r.text = strings.Join(lists.Distinct(comments), "\n"), r.Text()
	written := [2]string{r.comment, r.text}
	if r.textID = v.textIDs[written]; r.textID == 0 {
		r.textID = len(v.textIDs) + 1
		v.textIDs[written] = r.textID
		v.Size += len(r.comment) + len("\n") + len(r.text)
	}
	v.resolved[string(key)] = r
	return r
}

func (v *Resolver) sharedWith(m Membership) Rules {
	closed := v.ClosesSite && !m.Exempt && !m.admitted
	rules, known := v.shared[closed]
	if !known {
		rules = sharedRules(v.Policy, closed).presorted()
		v.shared[closed] = rules
	}
	if m.admitted {
		rules.Disallow = slices.DeleteFunc(slices.Clone(rules.Disallow), glob.CoversSite)
	}
	return rules
}

func (v *Resolver) layer(base Rules, groups []int) Rules {
	if len(groups) == 0 {
		return base
	}
	var own Rules
	for _, i := range groups {
		own.add(v.own[i])
	}
	if v.Steps += StepsPerRule*(len(base.Disallow)+len(base.Allow)) + StarredPairs(base, own); v.TooLarge() {
		return own
	}
	result, lost := Inherit(base, own)
	for _, pattern := range lost {
		key := report.Item("groups", groups[0])
		v.Report.Add("allow-not-copied", key, message.New("policy.allow-not-copied", report.Key(key), report.Quote(pattern), report.Key("allow")))
	}
	return result
}

// TooLarge reports that the file will be refused, well before it is built.
func (v *Resolver) TooLarge() bool {
	return v.Size > 4*syntax.MaxFileBytes || v.Steps > model.MaxCopySteps
}
