package diff_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/testdata"
	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// allPaths returns every path of up to so many pieces.
func allPaths(pieces []string, most int) []string {
	paths := []string{"https://example.com/"}
	for start := 0; most > 0; most-- {
		shorter := paths[start:]
		start = len(paths)
		for _, path := range shorter {
			for _, piece := range pieces {
				paths = append(paths, path+piece)
			}
		}
	}
	return paths
}

type editor struct {
	*rand.Rand
	pieces []string
}

func (e editor) pick(words ...string) string { return words[e.IntN(len(words))] }

func (e editor) line() string {
	if e.IntN(8) == 0 {
		return "User-agent: " + e.pick("*", "Googlebot", "googlebot-image", "GPTBot/1.0", "ExampleBot")
	}
	line := e.pick("Allow: ", "Disallow: ") + e.pick("/", "/", "/", "*")
	for range e.IntN(5) {
		line += e.pick(e.pick(e.pieces...), e.pick(e.pieces...), "*")
	}
	return line + e.pick("", "", "$")
}

func (e editor) edit(lines []string) []string {
	lines = slices.Clone(lines)
	i, j := 1+e.IntN(len(lines)-1), 1+e.IntN(len(lines)-1)
	switch e.IntN(6) {
	case 0:
		return slices.Delete(lines, i, i+1)
	case 1:
		return slices.Insert(lines, i, e.line())
	case 2:
		lines[i], lines[j] = lines[j], lines[i]
	case 3:
		lines[i] += "$"
	default: // the same paths with more weight, which shows only where rules meet
		lines[i] = strings.Replace(lines[i]+"*", "$*", "$", 1)
		lines[i] = strings.Replace(lines[i], "*", e.pick("*", "**", "***"), 1)
	}
	return lines
}

// Small alphabets let every short path be tried, so the search has nowhere to hide.
func TestEveryChangedVerdictIsFound(t *testing.T) {
	for name, pieces := range map[string][]string{
		"plain":   {"a", "x", "/"},
		"queries": {"a", "/", "?", "%2F"},
		"quirks":  {"/index.html", "/", "%61", "a", "$", " "},
	} {
		t.Run(name, func(t *testing.T) {
			e := editor{rand.New(rand.NewPCG(3, 4)), pieces}
			paths := allPaths(append(pieces, "z"), 8-len(pieces)*2/3-1)
			changed, proven, rounds := 0, 0, 400
			for range rounds {
				lines := []string{"User-agent: *"}
				for range 2 + e.IntN(6) {
					lines = append(lines, e.line())
				}
				before, after := strings.Join(lines, "\n"), strings.Join(e.edit(lines), "\n")
				d := compare(t, before, after, diff.Options{})
				for _, agent := range []string{"*", "Googlebot-Image", "Applebot", "GPTBot"} {
					checkFound(t, d, agent, match.Compile([]byte(before), agent), match.Compile([]byte(after), agent), paths)
				}
				if t.Failed() {
					t.Fatalf("before:\n%s\nafter:\n%s", before, after)
				}
				changed += min(len(d.Changes), 1)
				if d.Proven {
					proven++
				}
			}
			if changed < rounds/5 || changed > rounds*4/5 || proven < rounds*9/10 || name == "plain" && proven < rounds {
				t.Errorf("of %d edits, %d change something and %d are proven", rounds, changed, proven)
			}
		})
	}
}

func checkFound(t *testing.T, d diff.Difference, agent string, was, is *match.Matcher, paths []string) {
	t.Helper()
	shown := map[bool]bool{}
	for _, change := range d.Changes {
		for _, e := range change.Examples {
			shown[e.After] = shown[e.After] || slices.Contains(change.Agents, agent)
		}
	}
	for _, path := range paths {
		if allowed := is.Allowed(path); allowed != was.Allowed(path) && !shown[allowed] {
			t.Errorf("%s: %s becomes %v, and no example does; proven %v", agent, path, allowed, d.Proven)
			return
		}
	}
}

// The two files share their first lines, as an edit leaves most of a file alone.
func FuzzCompare(f *testing.F) {
	for _, c := range testdata.Cases[struct{ Before, After string }]("diff") {
		f.Add("", c.Before, c.After)
	}
	e := editor{rand.New(rand.NewPCG(5, 6)), []string{"a", "/", "?", "%2F", "%61", "$", "/index.html"}}
	for range 40 {
		edited := e.line()
		f.Add("User-agent: *\n"+e.line()+"\n"+e.line()+"\n", edited, edited+"*")
	}
	f.Fuzz(func(t *testing.T, shared, removed, added string) {
		before, after := shared+removed, shared+added
		d := compare(t, before, after, diff.Options{})
		if same := compare(t, after, after, diff.Options{}); !same.Empty() || !same.Proven {
			t.Errorf("a file differs from itself: %+v", same)
		}
		if !d.Proven || slices.ContainsFunc(d.Changes, func(c diff.Change) bool { return c.More }) {
			return
		}
		urls := testdata.Probes([]byte(before + "\n" + added))
		for _, agent := range []string{"*", "Googlebot", "Googlebot-Image", "Applebot", "AdsBot-Google", "GPTBot"} {
			checkFound(t, d, agent, match.Compile([]byte(before), agent), match.Compile([]byte(after), agent), urls)
		}
	})
}
