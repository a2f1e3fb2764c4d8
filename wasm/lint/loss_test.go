package lint_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// plainAllowed reads a group as parsers did before RFC 9309: the first rule that
// starts the path decides, and no character is special.
func plainAllowed(f *syntax.File, group syntax.Group, path string) bool {
	for i := range group.Lines {
		if line := &group.Lines[i]; line.Kind.IsRule() && f.Value(line) != "" && strings.HasPrefix(path, f.Value(line)) {
			return line.Kind == syntax.Allow
		}
	}
	return true
}

// contents lists a file's lines with their groups, but for blank ones, comments and a rule's exact repeats.
func contents(f *syntax.File) (found []syntax.Record) {
	seen := map[syntax.Record]bool{}
	for i := range f.Lines {
		line := &f.Lines[i]
		record := f.Record(line)
		if record.Line = line.Group; line.Kind == syntax.Invalid {
			record.Value = line.Span.In(f.Source)
		}
		if line.Kind >= syntax.Invalid && (!line.Kind.IsRule() || !seen[record]) {
			seen[record], found = true, append(found, record)
		}
	}
	return found
}

// delays maps each name to the delays below it.
func delays(f *syntax.File) map[string]string {
	found := map[string]string{}
	for _, heading := range f.Headings() {
		for _, name := range heading.Names {
			for _, delay := range heading.Delays {
				found[f.Value(name)] += f.Value(delay) + " "
			}
		}
	}
	return found
}

// nothingLost holds a safe fix to keeping every comment, record and delay, and a plain parser's verdicts.
func nothingLost(t *testing.T, src, fixed []byte, paths []string) {
	t.Helper()
	if slices.Equal(src, fixed) {
		return
	}
	was, is := syntax.Parse(src), syntax.Parse(fixed)
	switch {
	case !slices.Equal(comments(src), comments(fixed)):
		t.Fatalf("%.2000q: comments change in %.2000q", src, fixed)
	case !slices.Equal(contents(was), contents(is)):
		t.Fatalf("%.2000q: records change in %.2000q", src, fixed)
	case !maps.Equal(delays(was), delays(is)):
		t.Fatalf("%.2000q: delays change in %.2000q", src, fixed)
	}
	for i, group := range was.Groups {
		own := slices.Clone(paths)
		for j := range group.Lines {
			own = append(own, was.Value(&group.Lines[j]))
		}
		for _, path := range own {
			if plainAllowed(was, group, path) != plainAllowed(is, is.Groups[i], path) {
				t.Fatalf("%.2000q: a plain parser's verdict on %q changes in %.2000q", src, path, fixed)
			}
		}
	}
}

func TestFixAllLeavesWhatItsOwnerMayNeed(t *testing.T) {
	const head = "User-agent: *\nDisallow: /x\nDisallow: /y\n"
	for name, src := range map[string]string{
		"a rule under a wider one":        head + "Disallow: /shop\nDisallow: /shop/admin/ # never remove\n",
		"a rule under a wildcard":         head + "Disallow: /*.pdf\nDisallow: /contracts/a.pdf\n",
		"another spelling of a path":      head + "Disallow: /é\nDisallow: /%C3%A9\n",
		"a rule below a misspelt name":    head + "User_agent: b\nDisallow: /x\n",
		"a rule below a commented name":   head + "# User-agent: b\nDisallow: /x\n",
		"a rule below a name on its line": head + "Disallow: /z User-agent: b\nDisallow: /x\n",
		"a field of its own":              head + "Sitemap2: https://a.example/s\nAllowAI: /a\nAllow-X: /b\n",
		"prose":                           head + "Disallow: /z\nDisallow: /w\nallow me\nAllowed: yes\n",
	} {
		if fixed, applied, _ := lint.FixAll([]byte(src), lint.Options{}); string(fixed) != src {
			t.Errorf("%s was changed: %s", name, outline(applied))
		}
	}
}

func TestNoFixIsSafeInAnotherKindOfFile(t *testing.T) {
	const robots = "User-agent: *\nDissallow: /a\nDisallow: /b\nDisallow: /b\nDisallow: /c\nDisallow: /d\n"
	for _, c := range []struct {
		name, src string
		foreign   bool
	}{
		{"", robots, false},
		{"robots.txt.prod", "Our rules\n" + robots, false},
		{"", "\ufeff# nothing yet\n", false},
		{"NOTES.md", robots, true},
		{"", "# Notes\nallow me\n", true},
		{"", "# Crawlers\n```\n" + robots + "```\n", true},
		{"", "We serve this file\nto keep the shop out of search.\nAsk before you change it.\n" + robots, true},
		{"", "<html><pre>\n" + robots + "</pre></html>", true},
		{"", "export const robots = `\n" + robots + "`;\n", true},
		{"", "ROBOTS = \"\"\"\n" + robots + "\"\"\"\n", true},
		{"", "cat <<EOF\n" + robots + "EOF\n", true},
		{"", "{{ if .IsProduction }}\n" + robots + "{{ end }}\n", true},
		{"", "robots.txt: |\n" + robots, true},
		{"", "disallow: /a\nsitemaps: https://example.com/sitemap.xml\n", true},
		{"", "presets: [shop]\nsitemaps: https://example.com/sitemap.xml\n", true},
	} {
		options := lint.Options{Name: c.name}
		fixed, _, _ := lint.FixAll([]byte(c.src), options)
		safe := slices.ContainsFunc(mustLint(t, c.src, options), func(f lint.Finding) bool { return f.Fix != nil && f.Fix.Safe })
		if lint.Foreign([]byte(c.src), options) != c.foreign || (string(fixed) == c.src) != c.foreign || safe == c.foreign {
			t.Errorf("%s %q: fixed to %q; want it left alone: %v", c.name, c.src, fixed, c.foreign)
		}
	}
}

func TestSuggestionsGiveNoDelayToOtherNames(t *testing.T) {
	for _, between := range []string{
		"Noindex: /a", "X-Robots-Tag: none", "two words", "", "Crawl-delay: 1", "Sitemap: https://a.example/s\nUser-agent: __usage_ai-training\nCrawl-delay: 9",
	} {
		src := "User-agent: a\n" + between + "\nUser-agent: b\nCrawl-delay: 60\nDisallow: /x\n"
		for _, f := range mustLint(t, src, everyday) {
			if f.Fix == nil {
				continue
			}
			if was, is := delays(syntax.Parse([]byte(src))), delays(syntax.Parse(f.Fix.Apply([]byte(src)))); !maps.Equal(was, is) {
				t.Errorf("%q: the fix of %s turns the delays %q into %q", src, f.Check, was, is)
			}
		}
	}
}
