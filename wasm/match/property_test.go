package match

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func asRegexp(pattern string) *regexp.Regexp {
	body, anchored := strings.CutSuffix(pattern, "$")
	expression := "^" + strings.ReplaceAll(regexp.QuoteMeta(body), `\*`, ".*")
	if anchored {
		expression += "$"
	}
	return regexp.MustCompile(expression)
}

// reference tries every rule of the groups obeyed as a regular expression.
func reference(f *syntax.File, agent Agent) func(url string) (allowed bool, line int) {
	var rules []Rule
	var expressions []*regexp.Regexp
	d := agent.Dialect
	addressed, _ := agent.addressedIn(f)
	obeyed := slices.Sorted(maps.Keys(addressed))
	for _, line := range f.Lines {
		if value := f.Value(&line); line.Kind.IsRule() && glob.CanMatch(value) && slices.Contains(obeyed, line.Group) {
			patterns := []string{d.Pattern(value)}
			if implied := d.ImpliedAllow(patterns[0]); implied != "" && line.Kind == syntax.Allow {
				patterns = append(patterns, implied)
			}
			for _, pattern := range patterns {
				rules = append(rules, Rule{line.Kind == syntax.Allow, pattern, line.Number})
				expressions = append(expressions, asRegexp(pattern))
			}
		}
	}
	return func(url string) (bool, int) {
		path, winner := d.Path(url), Rule{Allow: true}
		if d == RFC && path == "/robots.txt" {
			return true, 0
		}
		before, _, _ := strings.Cut(path, "?")
		encoded := before + strings.NewReplacer(":", "%3A", "/", "%2F").Replace(path[len(before):])
		for i, r := range rules {
			longer := len(r.Pattern) > len(winner.Pattern) || len(r.Pattern) == len(winner.Pattern) && r.Allow && !winner.Allow
			if longer && (expressions[i].MatchString(path) || d == RFC && expressions[i].MatchString(encoded)) {
				winner = r
			}
		}
		return winner.Allow, winner.Line
	}
}

func randomText(rng *rand.Rand, pieces []string, most int) string {
	var b strings.Builder
	for range rng.IntN(most + 1) {
		b.WriteString(pieces[rng.IntN(len(pieces))])
	}
	return b.String()
}

func TestIndexedMatcherEqualsTheReference(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"/", "/", "a", "a", "b", "abc", "products", "/section/", "?", ":", ".css", "index.html", "ü", "%c3%bc", "%61", "%2A", "$", "*"}
	blocked, byTriple := 0, 0
	for round := range 600 {
		robots, urls := "User-agent: *\n", []string{}
		stars := slices.Concat(slices.Repeat([]string{"*"}, round%7), pieces)
		for range 1 + rng.IntN([]int{8, 40, 300}[round%3]) {
			value := []string{"/", "/", "/", "/*", "*", "x"}[rng.IntN(6)] + randomText(rng, stars, 6)
			robots += fmt.Sprintf("%s: %s\n", []string{"Allow", "Disallow", "Disallow"}[rng.IntN(3)], value)
			filled := strings.ReplaceAll(strings.TrimSuffix(value, "$"), "*", randomText(rng, pieces, 2))
			urls = append(urls, "https://a.example/"+strings.TrimPrefix(filled, "/")+randomText(rng, pieces, 1))
		}
		f := syntax.Parse([]byte(robots))
		for _, d := range []Dialect{Google, RFC} {
			agent := Resolve("ExampleBot", d)
			want := reference(f, agent)
			m, parsed := agent.Compile([]byte(robots)), Parse([]byte(robots)).For(agent.Token, d)
			for i := range 60 {
				url := urls[rng.IntN(len(urls))]
				if i%3 == 0 {
					url = "https://a.example/" + randomText(rng, pieces, 12)
				}
				allowed, line := want(url)
				if got := m.Explain(url); got.Allowed != allowed || got.Line != line || got != parsed.Explain(url) ||
					m.Allowed(url) != allowed || Allowed([]byte(robots), agent.Token, url, d) != allowed ||
					agent.Compile([]byte(robots)).Explain(url) != got {
					t.Fatalf("%s %q: got %+v, want %v by line %d\n%s", d, url, got, allowed, line, robots)
				}
				if at := m.BlockedAt(url); allowed && at != 0 || !allowed && at != line {
					t.Fatalf("%s %q: blocked at line %d, want %v by line %d\n%s", d, url, at, allowed, line, robots)
				}
				if !allowed {
					blocked++
				}
			}
			if x := m.index.Load(); x != nil && x.triples != nil {
				byTriple++
			}
		}
	}
	if blocked < 10_000 || byTriple < 300 {
		t.Errorf("the cases are too easy: %d blocked, %d indexed by triple", blocked, byTriple)
	}
}

// Before and after it has an index, a matcher gives the reference's verdict and line.
func FuzzMatcher(f *testing.F) {
	f.Add("", "")
	f.Add("User-agent: *\nDisallow: /a*b$\nAllow: /%c3/index.htm\nAllow: *", "https://a/ä%2?/#")
	f.Add("User-agent: *\nDisallow: /\nAllow: /index.html # a\nAllow: /*abc\nAllow: /*?a:b\nAllow: *bcd/index.htm\n", "/?a:b")
	f.Add("User-agent: *\nDisallow:"+strings.Repeat(" ", syntax.MaxLineBytes-10)+"/cut\nAllow: /b\n", "/a")
	f.Add("User-agent: *\nAllow: /a\nUser-agent: Googlebot\nDisallow:\nUser-agent: b\nDisallow: /\nUser-agent: googlebot/2\nDisallow: /%61", "/a")
	f.Fuzz(func(t *testing.T, robots, url string) {
		file := syntax.Parse([]byte(robots))
		for _, agent := range []Agent{Resolve("Googlebot-Image"), Resolve("Applebot")} {
			m := agent.Compile([]byte(robots))
			allowed, line := reference(file, agent)(url)
			if Allowed([]byte(robots), agent.Token, url) != allowed {
				t.Fatalf("%s: one question does not give %v", agent.Token, allowed)
			}
			_, group := Parse([]byte(robots)).Reading(agent)
			for range answersBeforeIndex {
				got := m.Explain(url)
				if got.Allowed != allowed || got.Line != line || got.Group != group || m.Allowed(url) != allowed {
					t.Fatalf("%s: got %+v, want %v by line %d of %+v", agent.Token, got, allowed, line, group)
				}
				if line > 0 && !strings.Contains(file.Lines[line-1].Span.In(robots), got.Rule) {
					t.Fatalf("%s: line %d does not hold %q", agent.Token, line, got.Rule)
				}
			}
		}
	})
}
