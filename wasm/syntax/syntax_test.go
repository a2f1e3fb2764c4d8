package syntax

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/internal/scan"
)

func TestOneLine(t *testing.T) {
	long := "Disallow: /" + strings.Repeat("a", MaxLineBytes)
	for _, c := range []struct {
		text       string
		kind       Kind
		key, value string
		traits     Traits
	}{
		{"Disallow: /a", Disallow, "Disallow", "/a", 0},
		{"ALLOW:/a b  # why", Allow, "ALLOW", "/a b", 0},
		{" \tuser-agent\t:  * ", UserAgent, "user-agent", "*", 0},
		{"Disallow:", Disallow, "Disallow", "", 0},
		{"Disallow: /a\x00b", Disallow, "Disallow", "/a", 0},
		{"Disallowed: /a", Disallow, "Disallowed", "/a", Misspelt},
		{"User agent: a", UserAgent, "User agent", "a", Misspelt},
		{"diasllow \t /a", Disallow, "diasllow", "/a", Misspelt | NoColon},
		{"site-map: https://a/b", Sitemap, "site-map", "https://a/b", Misspelt},
		{"content-signal: ai-train=no, use=reference", ContentSignal, "content-signal", "ai-train=no, use=reference", 0},
		{"Alow: /a", Unknown, "Alow", "/a", 0},
		{"Hosts: a", Unknown, "Hosts", "a", 0},
		{long, Disallow, "Disallow", long[len("Disallow: "):MaxLineBytes], TooLong},
		{"Disallow /a b", Invalid, "", "", 0},
		{": /a", Invalid, "", "", 0},
		{"word", Invalid, "", "", 0},
		{"  # Disallow: /", Comment, "", "", 0},
		{" \t", Blank, "", "", 0},
	} {
		for _, after := range []string{"", "\n", "\r\n# and a further line"} {
			src := c.text + after
			line := Parse([]byte(src)).Lines[0]
			if line.Kind != c.kind || line.Key.In(src) != c.key || line.Value.In(src) != c.value ||
				line.Traits != c.traits || line.Span.In(src) != c.text {
				t.Errorf("%.40q gives %+v", src, line)
			}
		}
	}
}

func TestLineEndsAndBOM(t *testing.T) {
	for src, want := range map[string]string{
		"":                    "",
		"a\nb\r\nc\rd\n\re\n": "1a 2b 3c 4d 5 6e ",
		BOM + "a\n" + BOM:     "1a 2" + BOM + " ",
		"\xEF\xBBa":           "1a ",
	} {
		got := ""
		for _, line := range Parse([]byte(src)).Lines {
			got += fmt.Sprintf("%d%s ", line.Number, line.Span.In(src))
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", src, got, want)
		}
	}
}

func TestGroupsAndRecords(t *testing.T) {
	f := Parse([]byte("Allow: /x\nUser-agent: a\nCrawl-delay: 4\n\nUser-agent: b\nDisallow:\nsitemap: https://a/s\nSitemap:\nUser-agent: c\nFoo: bar"))
	if len(f.Groups) != 2 || len(f.Groups[0].Lines) != 7 || f.Groups[1].Lines[0].Number != 9 || f.Lines[0].Group != -1 {
		t.Errorf("groups: %+v", f.Groups)
	}
	if got := f.Sitemaps(); !reflect.DeepEqual(got, []string{"https://a/s"}) {
		t.Errorf("sitemaps: %q", got)
	}
	if got := f.Records(Unknown); !reflect.DeepEqual(got, []Record{{Unknown, "Foo", "bar", 10}}) {
		t.Errorf("unknown records: %v", got)
	}
}

func TestOnlyTheStartOfAFileIsRead(t *testing.T) {
	f := Parse([]byte(strings.Repeat("\n", MaxFileBytes-len("Allow: /a")) + "Allow: /abc"))
	if got := f.Value(&f.Lines[len(f.Lines)-1]); got != "/a" || f.Unread != "bc" {
		t.Errorf("last value %q, unread %q", got, f.Unread)
	}
}

// Parsing loses nothing, and a record written out again reads the same.
func FuzzParse(f *testing.F) {
	f.Add(BOM + "# a\r\nUser-agent : a b\rdisalow /x # y\n\n\x00Allow: /\nSitemap:https://a/b")
	f.Fuzz(func(t *testing.T, src string) {
		file := Parse([]byte(src))
		at, grouped := scan.AfterBOM(file.Source), 0
		for i, line := range file.Lines {
			if line.Number != i+1 || line.Span.Start != at || strings.ContainsAny(line.Span.In(src), "\r\n") ||
				!slices.IsSorted([]int{at, line.Key.Start, line.Key.End, line.Value.Start, line.Value.End, line.Span.End}) {
				t.Fatalf("line %+v, expected at %d", line, at)
			}
			at = scan.AfterLineEnd(file.Source, line.Span.End)
			if line.Group >= 0 {
				grouped++
			}
			if record := file.Record(&line); line.Kind > Unknown && len(record.Value) < MaxLineBytes/2 {
				again := Parse([]byte(record.Key + ": " + record.Value))
				if record.Line = 1; again.Record(&again.Lines[0]) != record {
					t.Fatalf("%+v reads differently when written out", record)
				}
			}
		}
		for _, group := range file.Groups {
			grouped -= len(group.Lines)
		}
		if at < len(file.Source) || file.Source+file.Unread != src || grouped != 0 {
			t.Errorf("lines end at %d of %d, and %d are in no group", at, len(file.Source), grouped)
		}
	})
}
