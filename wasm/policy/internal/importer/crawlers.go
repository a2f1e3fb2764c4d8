package importer

import (
	"hash/maphash"
	"slices"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/check"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// body is the rules that a file has for some crawlers, and the comment above their
// names. Equal bodies are one *body.
type body struct {
	resolve.Rules
	closed, blocksAll bool // as the rules' methods, which read every rule
	comment           string
	plain             *body // the same without a comment
}

// crawler is a name with its rules.
type crawler struct {
	resolve.Crawler
	body  *body
	line  int  // the first that names it, or 0
	named bool // by the owner, so the policy lists it even if * says the same
	taken bool // by a purpose that the policy lists
}

// crawlerRules is a file's rules for every crawler that a policy can name.
type crawlerRules struct {
	bots, others        []*crawler // in the catalogue, and outside it
	star, open, blocked *body
	starComment         string
	above               map[int]headingComment // by User-agent line
	plainBodies         map[fingerprint]*body
	commentedBodies     map[commentedBody]*body
	commentBytes        int
	notes               noteList
	noted               map[string]bool // the names whose change a note tells of
}

type commentedBody struct {
	plain   *body
	comment string
}

// A crawler that is named in several groups reads them all, so a file can have
// far more to read than it has lines. Real files stay far below this.
const maxLinesRead = 250_000

func readCrawlerRules(src *source) *crawlerRules {
	cr := &crawlerRules{plainBodies: map[fingerprint]*body{}, commentedBodies: map[commentedBody]*body{}, noted: map[string]bool{}}
	cr.open, cr.blocked = cr.intern(resolve.Rules{}), cr.intern(resolve.BlockedRules.Rules)
	cr.above, cr.starComment = src.headingComments()
	for i := range src.Lines {
		if line := &src.Lines[i]; line.Kind == syntax.UserAgent && match.NamedBy(src.Value(line)).Token == "" {
			cr.notes.add(line.Number, "import.agent.invalid", report.Quote(src.Value(line)))
		}
	}
	file, known, linesRead := match.NewFile(src.File), map[*match.Directives]*body{}, 0
	for _, agent := range match.Agents(src.File) {
		obeyed, group := file.Directives(agent)
		c, above := &crawler{Crawler: resolve.CrawlerNamed(agent.Token)}, cr.above[group.Line]
		if group.Choice == match.Named {
			c.line, c.named = group.Line, !above.generated
		}
		if known[obeyed] == nil {
			if linesRead > maxLinesRead && c.Bot == nil {
				cr.note(c, "import.agent.many-groups", report.Quote(c.Name))
				continue
			}
			linesRead += obeyed.Size()
			known[obeyed] = cr.intern(src.rulesOf(obeyed))
		}
		c.body = cr.withComment(known[obeyed], above.text)
		cr.add(c, len(obeyed.Groups) > 0)
	}
	return cr
}

// fingerprint is equal for rules that differ only in the order of their patterns,
// which must have no repeats. Unlike their text, it takes no sorting.
type fingerprint struct {
	disallow, allow uint64 // sums of hashes
	rest            string
}

var seed = maphash.MakeSeed()

func fingerprintOf(r resolve.Rules) fingerprint {
	sum := func(patterns []string) (total uint64) {
		for _, pattern := range patterns {
			total += maphash.String(seed, pattern)
		}
		return total
	}
	return fingerprint{sum(r.Disallow), sum(r.Allow), resolve.Rules{Delay: r.Delay, Lines: r.Lines}.Records()}
}

// intern returns the one body of equal rules.
func (cr *crawlerRules) intern(r resolve.Rules) *body {
	key := fingerprintOf(r)
	if cr.plainBodies[key] == nil {
		b := &body{Rules: r, closed: r.Closed(), blocksAll: r.BlocksAll()}
		b.plain, cr.plainBodies[key] = b, b
	}
	return cr.plainBodies[key]
}

// withComment stops copying comments once they would fill a file.
func (cr *crawlerRules) withComment(plain *body, comment string) *body {
	if comment == "" || cr.commentBytes > syntax.MaxFileBytes {
		return plain
	}
	key := commentedBody{plain, comment}
	if cr.commentedBodies[key] == nil {
		b := *plain
		b.comment, cr.commentedBodies[key] = comment, &b
		cr.commentBytes += len(comment)
	}
	return cr.commentedBodies[key]
}

func (cr *crawlerRules) add(c *crawler, grouped bool) {
	if c.Bot != nil {
		if c.Bot.StatesConsent && grouped && !c.body.blocksAll {
			// A policy can state nothing between refusal and silence, so this errs towards refusal.
			id, b := "import.consent.refused", cr.blocked
			if len(c.body.Disallow) == 0 {
				id, b = "import.consent.none", cr.open
			}
			c.body = b
			cr.note(c, id, c.Name)
		}
		cr.bots = append(cr.bots, c)
		return
	}
	switch _, fault := check.AgentName(c.Name); {
	case c.Name == "*":
		cr.star = c.body
	case bots.ParsePurposes(c.Name) != nil:
		cr.note(c, "import.agent.purpose", report.Quote(c.Name))
	case fault != nil:
		cr.note(c, "import.agent.invalid", report.Quote(c.Name))
	default:
		cr.others = append(cr.others, c)
	}
}

// note explains why the policy does not give a crawler what the file does.
func (cr *crawlerRules) note(c *crawler, id string, args ...any) {
	cr.noted[c.Name] = true
	cr.notes.add(c.line, id, args...)
}

// rulesOf has one spelling for "all" and for "nothing". It keeps a rule that
// another covers, which counts again when the other goes.
func (src *source) rulesOf(obeyed *match.Directives) (r resolve.Rules) {
	disallows := make([]*syntax.Line, 0, obeyed.Size())
	for line := range obeyed.Lines() {
		switch value := src.values[line.Number-1]; {
		case value == "":
		case line.Kind == syntax.CrawlDelay:
			if seconds, _ := match.ParseDelay(value); r.Delay == nil {
				r.Delay = &seconds
			} else if seconds != *r.Delay {
				src.override(line, "import.overridden.delay")
			}
		case !line.Kind.IsRule():
			r.Lines = append(r.Lines, value)
		case obeyed.Dialect == match.Google && src.ignoredByGoogle(line):
		case line.Kind == syntax.Allow:
			r.Allow = append(r.Allow, value)
		default:
			disallows = append(disallows, line)
		}
	}
	// Allow wins a tie, and a policy refuses one.
	allowed := lists.Set(r.Allow)
	r.Disallow = slices.Grow(r.Disallow, len(disallows))
	for _, line := range disallows {
		if value := src.values[line.Number-1]; allowed[value] || len(value) == 1 && (allowed["/"] || allowed["*"]) {
			src.override(line, "import.overridden.rule")
		} else {
			r.Disallow = append(r.Disallow, plainest(value))
		}
	}
	r.Allow = slices.DeleteFunc(r.Allow, func(pattern string) bool { return len(pattern) == 1 })
	if r.Seconds() == 0 {
		r.Delay = nil
	}
	slices.Sort(r.Lines)
	return resolve.Rules{Disallow: lists.Distinct(r.Disallow), Allow: lists.Distinct(r.Allow), Delay: r.Delay, Lines: slices.Compact(r.Lines)}
}

// plainest writes a Disallow of the whole site as "/".
func plainest(pattern string) string {
	if pattern == "*" || pattern == "/*" {
		return "/"
	}
	return pattern
}
