package policy_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/testdata"
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// roundTrip imports a file, and generates from the policy as JSON carries it.
func roundTrip(t *testing.T, robots string) (imported policy.Imported, asJSON string, d diff.Difference) {
	t.Helper()
	imported = policy.Import([]byte(robots))
	text, _ := json.Marshal(imported.Policy)
	p, err := policy.ParseJSON(text)
	if err != nil {
		t.Fatalf("%v\n%.2000s\n%.2000s", err, text, robots)
	}
	result, err := policy.Generate(p, policy.Options{})
	if err != nil {
		t.Fatalf("%v\n%.2000s\n%.2000s", err, text, robots)
	}
	return imported, string(text), diff.Compare([]byte(robots), []byte(result.Text), diff.Options{})
}

func TestImportSharedCases(t *testing.T) {
	for _, c := range testdata.Cases[struct {
		Name, Robots string
		Policy       any
	}]("import") {
		imported, text, d := roundTrip(t, c.Robots)
		var got any
		if err := json.Unmarshal([]byte(text), &got); err != nil || !reflect.DeepEqual(got, c.Policy) {
			t.Errorf("%s: got %s", c.Name, text)
		}
		if !d.Empty() || !d.Proven || len(imported.Notes) > 0 {
			t.Errorf("%s: %+v, %+v", c.Name, d, imported.Notes)
		}
	}
}

func TestImportNotesGiveTheLine(t *testing.T) {
	const star, token = "User-agent: *\n", "User-agent: __usage_ai-training\n"
	for _, c := range [][3]string{
		{"Disallow: /a\n" + star + "Disallow: a\nDisallow:\nwhat is this", "no-group:1 dead-rule:3 invalid-line:5", `"allow-all"`},
		{star + "Crawl-delay: soon\nCrawl-delay: 3\nNo good: 1", "invalid-record:2 invalid-record:4", `"crawlDelay":3`},
		{"<html>\ncolor: red;\n<p>some words</p>\n" + star + "Disallow: /a", "not-robots:0", `{"disallow":["/a"]}`},
		{"\xff\xfeU\x00s\x00", "not-robots:0", `"allow-all"`},
		{"{\"error\":\n\"not found\"}", "not-robots:0", `"allow-all"`},
		{"<!-- cached -->\n" + star + "Disallow: /a", "invalid-line:1", `{"disallow":["/a"]}`},
		{"Sitemap: /a.xml", "sitemap:1", `{"presets":["allow-all"]}`},
		{"Sitemap: //example.com/a.xml", "sitemap:1", `["https://example.com/a.xml"]`},
		{"Sitemap: https://example.com/a.xml\nSitemap: b.xml", "sitemap:2", `{"presets":["allow-all"],"sitemaps":["https://example.com/a.xml"]}`},
		{star + "Disallow: /a b", "space:2", `{"disallow":["/a%20b"],"groups":[{"agents":["Googlebot",`},
		{star + "Disallow: /" + strings.Repeat("a", 9000), "long-rule:2 changed:2", `"allow-all"`},
		{"User-agent: search\nUser-agent: Yahoo!\nUser-agent: Googlebot*\nDisallow: /", "agent:1 agent:2", `"block":["Googlebot"]`},
		{"User-agent: Foo Bar\nDisallow: /a\nUser-agent: Foo\nDisallow: /b", "agent:1", `{"agents":["Foo"],"disallow":["/a","/b"]}`},
		{token + "Disallow: /a", "consent:1", `{"block":["__usage_ai-training"]}`},
		{token + "Allow: /", "consent:1", `{"presets":["allow-all"]}`},
		{star + "Disallow: /a\nAllow: /a\nDisallow: /\xe9", "overridden:2", `{"disallow":["/%E9"],"allow":["/a"]}`},
		{star + "Crawl-delay: 3\nDisallow: /\nAllow: /\nCrawl-delay: 4\nCrawl-delay: 3", "overridden:3 overridden:5", `"crawlDelay":3`},
		{"User-agent:\nDisallow: /a\nUser-agent: Go!Zilla\nDisallow: /", "agent:1 agent:3", `"allow-all"`},
		{"# caf\xe9\n" + star + "Disallow: /a", "comment:1", "\"comment\":\"caf\uFFFD\""},
		{star + "Content-Signal: ai-train=no, use=other\nAllow: /\nHost: example.com", "", `"extra":["Host: example.com","Content-Signal: ai-train=no, use=other"]`},
	} {
		imported, text, _ := roundTrip(t, c[0])
		var notes []string
		for _, note := range imported.Notes {
			notes = append(notes, fmt.Sprint(note.ID, ":", note.Line))
		}
		if strings.Join(notes, " ") != c[1] || !strings.Contains(text, c[2]) {
			t.Errorf("%.80q: got %v and %s", c[0], imported.Notes, text)
		}
	}
}

func TestImportFoldsPurposes(t *testing.T) {
	for _, stated := range []string{
		`{"block":["ai"]}`,
		`{"block":["ai-training","seo"],"except":["GPTBot"]}`,
		`{"presets":["block-all"]}`,
		`{"presets":["block-all"],"except":["social"]}`,
		`{"presets":["shop"],"groups":[{"agents":["seo"],"disallow":["/a"],"crawlDelay":5}]}`,
		`{"allow":["/*.css"],"groups":[{"agents":["GPTBot"],"disallow":["/a/"]}]}`,
	} {
		p, _ := policy.ParseJSON([]byte(stated))
		result, _ := policy.Generate(p, policy.Options{})
		if _, text, _ := roundTrip(t, result.Text); text != stated {
			t.Errorf("%s comes back as %s", stated, text)
		}
	}
}

func TestImportGivesBackAGeneratedPolicy(t *testing.T) {
	stated, imported := 0, 0
	eachValidPolicy(t, 1500, func(p *policy.Policy, result policy.Result) {
		back, text, d := roundTrip(t, result.Text)
		// Two groups can give one crawler an Allow and a Disallow of one pattern.
		back.Notes = slices.DeleteFunc(back.Notes, func(n model.ImportNote) bool { return n.ID == "overridden" })
		if !d.Empty() || !d.Proven || len(back.Notes) > 0 {
			t.Errorf("%s\n%+v\n%+v", text, back.Notes, d)
		}
		original, _ := json.Marshal(p)
		stated, imported = stated+len(original), imported+len(text)
	})
	if imported > stated {
		t.Errorf("policies of %d bytes come back as %d", stated, imported)
	}
}

func randomRobots(rng *rand.Rand) string {
	pick := func(words ...string) string { return words[rng.IntN(len(words))] }
	var lines []string
	for range 1 + rng.IntN(5) {
		for range 1 + rng.IntN(2) {
			lines = append(lines, "User-agent: "+pick("*", "*", "*", "*", "Googlebot", "Googlebot-Image", "Googlebot 2", "Googlebot-News.1", "msnbot",
				"bingbot", "Applebot", "Yandex", "YandexBot", "AdsBot-Google", "GPTBot", "Foo", "Foo Bar", "Sogou", "Sogou spider", "ai", "x!",
				"__usage_ai-training", "__usage_ai-training x"))
		}
		for range rng.IntN(5) {
			lines = append(lines, pick("Disallow: ", "Disallow: ", "Allow: ")+pick("", "/", "/", "/*", "*", "/$", "/a", "/a/", "/a/b", "/*.css",
				"/b/index.html", "/a b", "/ü", "/%c3%bc", "/wp-admin/", "/wp-admin/admin-ajax.php", "/**"))
		}
		lines = append(lines, pick("", "", "", "", "Crawl-delay: 2", "Crawl-delay: 0", "Content-Signal: search=yes", "License: /l", "X: y", "# Note"))
	}
	return strings.Join(lines, "\n")
}

func TestImportChangesOnlyWhatItNotes(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for range 3000 {
		robots := randomRobots(rng)
		imported, text, d := roundTrip(t, robots)
		for _, change := range d.Changes {
			for _, agent := range change.Agents {
				if !slices.ContainsFunc(imported.Notes, func(n model.ImportNote) bool { return strings.Contains(n.Message, agent) }) {
					t.Fatalf("no note on %s: %+v\n%s\n%s\n%+v", agent, change.Examples, robots, text, imported.Notes)
				}
				if bot := bots.Lookup(agent); agent == "*" || bot != nil && !bot.StatesConsent {
					t.Fatalf("%s changes: %+v\n%s\n%s", agent, change.Examples, robots, text)
				}
			}
		}
		for _, record := range d.Records {
			if len(record.Agents) == 0 || len(imported.Notes) == 0 || record.Agents[0] == "*" {
				t.Fatalf("%s changes: %+v\n%s\n%s", record.Key, record, robots, text)
			}
		}
	}
}

func TestImportKeepsEveryDelayOfALongFusedGroup(t *testing.T) {
	const names = 2000
	var robots strings.Builder
	for i := range names {
		fmt.Fprintf(&robots, "User-agent: b%d\nCrawl-delay: %d\n", i, i+1)
	}
	imported, _, d := roundTrip(t, robots.String()+"User-agent: *\nDisallow: /x")
	if len(imported.Policy.Groups) != names || len(imported.Notes) > 0 || !d.Empty() || !d.Proven {
		t.Errorf("got %d groups and %v", len(imported.Policy.Groups), imported.Notes)
	}
}

func TestImportKeepsWithinTheSizeLimit(t *testing.T) {
	numbered := func(count int, format string) string {
		var b strings.Builder
		for i := range count {
			fmt.Fprintf(&b, format, i)
		}
		return b.String()
	}
	const star = "User-agent: *\nDisallow: /kept\n"
	for name, robots := range map[string]string{
		"rules that grow":  "User-agent: a\n" + numbered(20_000, "Disallow:/äöü%d\n") + star,
		"a group for each": numbered(13_000, "User-agent:b%[1]d\nDisallow:/%[1]d\n") + star,
		"merged groups":    star + numbered(3000, "User-agent:b%d\n") + numbered(8000, "Disallow:/%d/\n") + numbered(3000, "User-agent:b%[1]d\nAllow:/%[1]d\n"),
		"* among names": numbered(800, "User-agent:b%d\n") + "User-agent: *\n" + numbered(1000, "Disallow:/%d/\n") + "Disallow: /kept\n" +
			numbered(800, "User-agent:b%[1]d\nAllow:/%[1]d\n"),
		"sitemaps": star + numbered(12_000, "Sitemap:http://a.example/äöü%d\n"),
	} {
		t.Run(name, func(t *testing.T) {
			imported, text, _ := roundTrip(t, robots)
			if !slices.ContainsFunc(imported.Notes, func(n model.ImportNote) bool { return n.ID == "too-large" && n.Line > 0 }) ||
				!strings.Contains(text, "/kept") || len(imported.Notes) > 100 {
				t.Errorf("%.300s\n%.600v", text, imported.Notes)
			}
		})
	}
}

func TestANameDroppedForSizeFollowsTheStarGroup(t *testing.T) {
	robots := []byte("User-agent: *\nDisallow: /private/\n")
	for i := range 12_000 {
		robots = fmt.Appendf(robots, "User-agent: b%d\nDisallow: /%d\n", i, i)
	}
	result, err := policy.Generate(policy.Import(append(robots, "User-agent: GPTBot\nDisallow: /\n"...)).Policy, policy.Options{})
	if err != nil || strings.Contains(result.Text, "GPTBot") || match.Allowed([]byte(result.Text), "GPTBot", "/private/") {
		t.Errorf("GPTBot has a group without its rules, or %v", err)
	}
}
