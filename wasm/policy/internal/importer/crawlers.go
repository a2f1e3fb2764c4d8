package importer

import (
	"cmp"
	"iter"
	"slices"
	"strings"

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
	inByText          bool
}

// crawler is an agent with its rules.
type crawler struct {
	match.Agent
	body  *body
	line  int  // the first that names it, or 0
	named bool // by the owner, so the policy lists it even if * says the same
}

// crawlerRules is a file's rules for every crawler that a policy can name.
type crawlerRules struct {
	crawlers            []crawler
	star, open, blocked *body
	starComment         string
	above               map[int]headingComment // by User-agent line
	bySize              map[int]*body          // the first with so many entries
	byText              map[string]*body
	commented           map[commentedBody]*body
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
	cr := &crawlerRules{bySize: map[int]*body{}, byText: map[string]*body{}, commented: map[commentedBody]*body{}, noted: map[string]bool{}}
	cr.open, cr.blocked = cr.intern(resolve.Rules{}), cr.intern(resolve.BlockedRules.Rules)
	cr.above, cr.starComment = src.headingComments()
	for i := range src.Lines {
		if line := &src.Lines[i]; line.Kind == syntax.UserAgent && match.NamedBy(src.Value(line)).Token == "" {
			cr.notes.add(line.Number, "import.agent.invalid", report.Quote(src.Value(line)))
		}
	}
	known, linesRead := map[*match.Directives]*body{}, 0
	for _, agent := range match.Agents(src.File.File) {
		obeyed, group := src.Directives(agent)
		c, above := crawler{Agent: agent}, cr.above[group.Line]
		if group.Choice == match.Named {
			c.line, c.named = group.Line, !above.generated
		}
		if known[obeyed] == nil {
			if linesRead > maxLinesRead && agent.Bot == nil {
				cr.note(c, "import.agent.many-groups", report.Quote(c.Token))
				continue
			}
			linesRead += obeyed.Size()
			known[obeyed] = cr.intern(src.rulesOf(obeyed.Lines(), agent.Dialect))
		}
		c.body = cr.withComment(known[obeyed], above.text)
		cr.add(c, len(obeyed.Groups) > 0)
	}
	return cr
}

// intern returns the one body of rules that are equal but for their order. Only
// rules of equal size can be, which saves sorting most of them into a text.
func (cr *crawlerRules) intern(r resolve.Rules) *body {
	fresh := &body{Rules: r, closed: r.Closed(), blocksAll: r.BlocksAll()}
	fresh.plain = fresh
	size := r.Entries()
	first := cr.bySize[size]
	switch {
	case first == nil:
		cr.bySize[size] = fresh
		return fresh
	case first.Equal(r):
		return first
	case !first.inByText:
		first.inByText, cr.byText[first.Text()] = true, first
	}
	text := r.Text()
	cr.byText[text] = cmp.Or(cr.byText[text], fresh)
	return cr.byText[text]
}

// withComment stops copying comments once they would fill a file.
func (cr *crawlerRules) withComment(plain *body, comment string) *body {
	if comment == "" || cr.commentBytes > syntax.MaxFileBytes {
		return plain
	}
	key := commentedBody{plain, comment}
	if cr.commented[key] == nil {
		t := *plain
		t.comment, cr.commented[key] = comment, &t
		cr.commentBytes += len(comment)
	}
	return cr.commented[key]
}

func (cr *crawlerRules) add(c crawler, grouped bool) {
	_, fault := check.AgentName(c.Token)
	switch {
	case c.Token == "*":
		cr.star = c.body
		return
	case c.Bot != nil && c.Bot.StatesConsent && grouped:
		c.body = cr.consentBody(c)
	case c.Bot != nil:
	case bots.ParsePurposes(c.Token) != nil:
		cr.note(c, "import.agent.purpose", report.Quote(c.Token))
		return
	case fault != nil:
		cr.note(c, "import.agent.invalid", report.Quote(c.Token))
		return
	}
	cr.crawlers = append(cr.crawlers, c)
}

// note explains why the policy does not give a crawler what the file does.
func (cr *crawlerRules) note(c crawler, id string, args ...any) {
	cr.noted[c.Token] = true
	cr.notes.add(c.line, id, args...)
}

// consentBody errs towards refusal, since a policy can state nothing between.
func (cr *crawlerRules) consentBody(c crawler) *body {
	if c.body.blocksAll {
		return c.body
	}
	if len(c.body.Disallow) == 0 {
		cr.note(c, "import.consent.none", c.Token)
		return cr.open
	}
	cr.note(c, "import.consent.refused", c.Token)
	return cr.blocked
}

func (src *source) rulesOf(records iter.Seq[*syntax.Line], dialect match.Dialect) resolve.Rules {
	var r resolve.Rules
	var disallows []*syntax.Line
	for line := range records {
		switch value := src.values[line.Number-1]; {
		case value == "":
		case line.Kind == syntax.CrawlDelay:
			if seconds, _ := match.ParseDelay(value); r.Delay == nil {
				r.Delay = &seconds
			} else if seconds != *r.Delay {
				src.override(line, "import.overridden.delay", src.quoted(line))
			}
		case !line.Kind.IsRule():
			r.Lines = append(r.Lines, value)
		case dialect == match.Google && src.ignoredByGoogle(line):
		case line.Kind == syntax.Allow:
			r.Allow = append(r.Allow, value)
		default:
			disallows = append(disallows, line)
		}
	}
	// Allow wins a tie, and a policy refuses one.
	allowed := lists.Set(r.Allow)
	for _, line := range disallows {
		if value := src.values[line.Number-1]; allowed[value] || len(value) == 1 && (allowed["/"] || allowed["*"]) {
			src.override(line, "import.overridden.rule", src.quoted(line))
		} else {
			r.Disallow = append(r.Disallow, value)
		}
	}
	return simplest(r)
}

// simplest returns the rules with one spelling for "all" and for "nothing". It
// keeps a rule that another covers, which counts again when the other goes.
func simplest(r resolve.Rules) resolve.Rules {
	r.Allow = lists.Distinct(slices.DeleteFunc(r.Allow, func(pattern string) bool { return len(pattern) == 1 }))
	for i, pattern := range r.Disallow {
		if pattern == "*" || pattern == "/*" {
			r.Disallow[i] = "/"
		}
	}
	r.Disallow = lists.Distinct(r.Disallow)
	if r.Seconds() == 0 {
		r.Delay = nil
	}
	r.Lines = lists.Distinct(r.Lines)
	slices.Sort(r.Lines)
	return r
}

func (cr *crawlerRules) byName() map[string]crawler {
	byName := make(map[string]crawler, len(cr.crawlers))
	for _, c := range cr.crawlers {
		byName[strings.ToLower(c.Token)] = c
	}
	return byName
}
