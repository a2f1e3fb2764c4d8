package lint_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/testdata"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var agents = []string{"Googlebot", "Googlebot-Image", "GPTBot", "bingbot", "a", "b", "*"}

// Few pieces, so that rules often cover, tie with and outrank each other.
var (
	pieces   = []string{"a", "a", "b", "/", "/", "*", "*", "$", "?", "%61", "%2F", "%2A", "é", " ", "/index.html"}
	ruleKeys = []string{"Disallow: ", "Disallow: ", "Disallow: ", "Disallow:", "Allow: ", "Allow: ", "Dissallow: ", "Disallow ", "allowed:\t", "Disallow; "}
	oddLines = []string{
		"", " ", "# note", "Crawl-delay: 1", "Disallow:", "Noindex: /a", "Sitemap /s", "useragent a", "Disallow", "Disallow: a",
		"\ufeffUser-agent: b", "\ufeff", "Disallow: /a\x00b", "Disallow /a:b", "Disallow: /\xff", "Allow: /a Disallow: /b", "User-agent: a, b",
	}
)

func pick(rng *rand.Rand, from ...string) string { return from[rng.IntN(len(from))] }

func randomFile(rng *rand.Rand) []byte {
	text := pick(rng, "", "", "", syntax.BOM) + pick(rng, "", "User-agent: *\n", "User-agent: a\nDisallow: /a\n")
	for range rng.IntN(14) {
		switch rng.IntN(8) {
		case 0:
			text += "User-agent: " + pick(rng, agents...)
		case 1:
			text += pick(rng, oddLines...)
		default:
			text += pick(rng, ruleKeys...) + pick(rng, "/", "/a", "/a", "*")
			for range rng.IntN(4) {
				text += pick(rng, pieces...)
			}
		}
		text += pick(rng, "", "", "", "", " # why", "#x") + pick(rng, "\n", "\n", "\n", "\r\n", "\r")
	}
	return []byte(text)
}

func sameVerdicts(t *testing.T, before, after []byte, paths []string) {
	t.Helper()
	for _, agent := range agents {
		for _, dialect := range []match.Dialect{match.Google, match.RFC} {
			was, is := match.Compile(before, agent, dialect), match.Compile(after, agent, dialect)
			for _, path := range paths {
				if was.Allowed(path) != is.Allowed(path) {
					t.Fatalf("the verdict of %s (%s) on %q changes from\n%.2000q\nto\n%.2000q", agent, dialect, path, before, after)
				}
			}
		}
	}
}

func comments(src []byte) (found []string) {
	for _, line := range strings.FieldsFunc(string(src), func(c rune) bool { return c == '\r' || c == '\n' }) {
		if _, comment, has := strings.Cut(line, "#"); has {
			found = append(found, comment)
		}
	}
	return found
}

// malformed says what an editor or a terminal could not use in a finding, or "".
func malformed(src []byte, f lint.Finding) string {
	for _, place := range append([]lint.Repeat{{Line: f.Line, Span: f.Span}}, f.Repeats...) {
		if place.Span.Start < 0 || place.Span.Start > place.Span.End || place.Span.End > len(src) || f.Column < 1 {
			return "a span outside the file"
		}
		before := src[:place.Span.Start]
		if place.Line != 1+bytes.Count(before, []byte("\n"))+bytes.Count(before, []byte("\r"))-bytes.Count(before, []byte("\r\n")) {
			return "a span on another line"
		}
	}
	if !utf8.ValidString(f.Message) || strings.ContainsFunc(f.Message, unicode.IsControl) {
		return "a message that is not one line of text"
	}
	if f.Fix == nil {
		return ""
	}
	end := 0
	for _, edit := range f.Fix.Edits {
		if edit.Start < end || edit.End < edit.Start || edit.End > len(src) || !utf8.ValidString(edit.Text) {
			return "an edit that overlaps, lies outside the file or cannot be sent as JSON"
		}
		end = edit.End
	}
	if bytes.Equal(f.Fix.Apply(src), src) {
		return "a fix that changes nothing"
	}
	return ""
}

// checkPromises holds Lint and FixAll to what they promise of any file, and
// returns the findings whose fixes were applied.
func checkPromises(t *testing.T, src []byte, paths []string) []lint.Finding {
	t.Helper()
	findings := mustLint(t, string(src), lint.Options{})
	if !slices.IsSortedFunc(findings, func(a, b lint.Finding) int { return a.Span.Start - b.Span.Start }) {
		t.Fatalf("%.2000q: findings are out of order", src)
	}
	for _, f := range findings {
		if fault := malformed(src, f); fault != "" {
			t.Fatalf("%.2000q: %s in %+v, %+v", src, fault, f, f.Fix)
		}
		if f.Fix != nil && f.Check != "utf-16" && len(comments(f.Fix.Apply(src))) < len(comments(src)) {
			t.Fatalf("%.2000q: the fix of %s loses a comment", src, f.Check)
		}
		if f.Fix != nil && f.Fix.Safe {
			sameVerdicts(t, src, f.Fix.Apply(src), paths)
			nothingLost(t, src, f.Fix.Apply(src), paths)
		}
	}
	fixed, applied, _ := lint.FixAll(src, lint.Options{})
	if len(applied) == 0 != bytes.Equal(fixed, src) {
		t.Fatalf("%.2000q: %d fixes gave %.2000q", src, len(applied), fixed)
	}
	sameVerdicts(t, src, fixed, paths)
	nothingLost(t, src, fixed, paths)
	again, _, _ := lint.FixAll(fixed, lint.Options{})
	if !bytes.Equal(again, fixed) || slices.ContainsFunc(mustLint(t, string(fixed), lint.Options{}), func(f lint.Finding) bool { return f.Fix != nil && f.Fix.Safe }) {
		t.Fatalf("%.2000q: a safe fix is left in %.2000q", src, fixed)
	}
	return applied
}

func TestFixesChangeNoVerdict(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	uses := map[string]int{}
	for range 4000 {
		src := randomFile(rng)
		for _, f := range checkPromises(t, src, testdata.Probes(src)) {
			uses[f.Check]++
		}
	}
	for _, check := range lint.Checks() {
		if slices.Contains([]string{"bom", "duplicate-rule", "misspelt-field", "missing-colon"}, check.ID) && uses[check.ID] < 100 {
			t.Errorf("%s was applied only %d times", check.ID, uses[check.ID])
		}
	}
}

func FuzzFixesChangeNoVerdict(f *testing.F) {
	for _, c := range checkCases {
		f.Add([]byte(strings.NewReplacer("|", "\n", "UA:", "User-agent:").Replace(c.robots)))
	}
	rng := rand.New(rand.NewPCG(5, 6))
	for range 50 {
		f.Add(randomFile(rng))
	}
	f.Fuzz(func(t *testing.T, src []byte) { checkPromises(t, src, testdata.Probes(src)) })
}

func TestFixAllKeepsUntouchedBytes(t *testing.T) {
	src := "\ufeff# gr\xfcn\r\nuser-AGENT:*\r\n\tdisalow  /a # one\rDisallow: /a  # two\nDisallow:/a/b\r\n\r\nDisallow: c"
	want := "# gr\xfcn\r\nuser-AGENT:*\r\n\tDisallow:  /a # one\r# two\nDisallow:/a/b\r\n\r\nDisallow: c"
	if fixed, applied, _ := lint.FixAll([]byte(src), lint.Options{}); string(fixed) != want || len(applied) != 4 {
		t.Errorf("%s gave %q", outline(applied), fixed)
	}
}

func TestFixAllLeavesWhatWouldChangeAVerdict(t *testing.T) {
	longLine := "Disallow /" + strings.Repeat("a", syntax.MaxLineBytes-len("Disallow /b")) + "b"
	for name, src := range map[string]string{
		"pulls a rule in under the limit":  paddedTo("User-agent: *\nDisallow: /a\nDisallow: /a\n", syntax.MaxFileBytes) + "Disallow: /b\n",
		"pushes a rule over the limit":     paddedTo("User-agent: *\nDisallow /a\n", syntax.MaxFileBytes-len("Allow: /b")) + "Allow: /b",
		"pushes a line over its limit":     "User-agent: *\n" + longLine,
		"uncovers a second mark":           "\ufeff\ufeffUser-agent: *\nDisallow: /",
		"takes a group's only rule":        "User-agent: a\nDisallow: /a\nUser-agent: a\nDisallow: /a\nUser-agent: b\nDisallow: /",
		"lets an implied Allow win":        "User-agent: *\nDisallow: /a/\nDisallow: /a/*$\nAllow: /a/index.html",
		"lets an Allow of the query win":   "User-agent: *\nDisallow: /a\nDisallow: /a*****/$\nAllow: /*%2F$",
		"trusts a cover of one dialect":    "User-agent: *\nDisallow: /a%6\nDisallow: /a%61",
		"brings a skipped line into force": "User-agent: *\nDisallwo: /\nDisallow/",
	} {
		if fixed, applied, _ := lint.FixAll([]byte(src), lint.Options{}); string(fixed) != src {
			t.Errorf("a fix that %s was applied: %s", name, outline(applied))
		}
	}
}

func TestFixAllSkipsDisabledChecks(t *testing.T) {
	fixed, _, _ := lint.FixAll([]byte("\ufeffUser-agent *"), lint.Options{Disable: []string{"bom"}})
	if string(fixed) != "\ufeffUser-agent: *" {
		t.Errorf("got %q", fixed)
	}
}
