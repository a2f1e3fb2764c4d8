package policy_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
)

func TestImportGivesEachCommentAKey(t *testing.T) {
	const star, foo = "User-agent: *\n", "User-agent: Foo\n"
	for robots, want := range map[string]string{
		star + "# why\nDisallow: /a\nDisallow: /b # ours\n#Disallow: /c":                "above disallow[0] why; beside disallow[1] ours; below disallow[1] #Disallow: /c",
		star + "Disallow: / # until May":                                                "beside presets[0] until May",
		star + "Disallow: /a\n#Disallow: /b\n" + foo + "Disallow: /c":                   "below disallow[0] #Disallow: /b",
		star + "Disallow: /a # why\n" + foo + "Disallow: /a # why\nDisallow: /b # mine": "beside disallow[0] why; beside groups[0].disallow[0] mine",
		star + "Content-Signal: search=yes # s\nHost: a.example # h":                    "beside signals s; beside extra[0] h",
		foo + "Crawl-delay: 1 # a\nUser-agent: Bar\nCrawl-delay: 2 # b":                 "beside groups[0].crawlDelay a; beside groups[1].crawlDelay b",
		"User-agent: GPTBot\nUser-agent: CCBot\nDisallow: / # no AI":                    "beside block[0] no AI",
		"User-agent: Googlebot*\nDisallow: /a # why":                                    "beside groups[0].disallow[0] why",
		star + "Disallow: tmp/ # old\nDisallow: /a":                                     "above disallow[0] Disallow: tmp/ # old",
		"User-agent: Go!Zilla\nCrawl-delay: 9\nDisallow: /a":                            "above  User-agent: Go!Zilla; above  Crawl-delay: 9; above  Disallow: /a",
		star + "Allow: /a\n\n# Sitemaps\nSitemap: https://a.example/s\n\n# End":         "above sitemaps[0] Sitemaps; above  End",
	} {
		var got []string
		for _, c := range policy.Import([]byte(robots)).Comments {
			got = append(got, fmt.Sprint(c.Place, " ", c.Key, " ", c.Text))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("got %q from\n%s", got, robots)
		}
	}
}

func TestImportLeavesANoticeAtTheTop(t *testing.T) {
	for comment, isNotice := range map[string]bool{
		"© Tea Ltd": true,
		"Automated access needs our written permission.": true,
		"robots.txt for tea.example":                     true,
		"Das automatisierte Auslesen dieser Seiten ist ohne unsere Zustimmung untersagt,\n# siehe § 44b UrhG.": true,
		"Too many requests":                       false,
		"See https://example.com/ExampleBot.html": false,
	} {
		p := policy.Import([]byte("# " + comment + "\nUser-agent: ExampleBot\nDisallow: /a")).Policy
		if (p.Comment != "") != isNotice || (p.Groups[0].Comment != "") == isNotice {
			t.Errorf("%q gives the file %q, and the group %q", comment, p.Comment, p.Groups[0].Comment)
		}
	}
}

func TestImportTakesNoMarkOfAMerge(t *testing.T) {
	base := []byte("# Shop\nUser-agent: *\nDisallow: /cart\n")
	merged, err := policy.Generate(&policy.Policy{Block: []string{"GPTBot"}, Disallow: []string{"/new"}}, policy.Options{Base: base})
	if err != nil {
		t.Fatal(err)
	}
	got := policy.Import([]byte(merged.Text))
	if all := fmt.Sprint(*got.Policy, got.Comments); strings.Contains(all, "crawlrules") || !strings.Contains(all, "Shop") {
		t.Errorf("got %s from\n%s", all, merged.Text)
	}
}

func TestImportTakesNoCommentOfTheGenerator(t *testing.T) {
	eachValidPolicy(t, 300, func(p *policy.Policy, result policy.Result) {
		owners := ""
		for _, g := range p.Groups {
			owners += g.Comment + "\n"
		}
		isForeign := func(g policy.Group) bool {
			first, _, _ := strings.Cut(g.Comment, "\n")
			return !strings.Contains(owners, first)
		}
		for _, text := range []string{result.Text, boilerplate.NoindexHeader + strings.TrimPrefix(result.Text, boilerplate.Header)} {
			back := policy.Import([]byte(text))
			if back.Policy.Comment != p.Comment || len(back.Notes) == 0 && len(back.Comments) > 0 ||
				slices.ContainsFunc(back.Policy.Groups, isForeign) {
				t.Fatalf("%+v\n%+v\n%s", back.Policy, back.Comments, text)
			}
		}
	})
}

func TestImportKeepsCommentsThatTheFileHasNoRoomFor(t *testing.T) {
	const lines = 127_990 // with the generator's own, they pass 500 KiB
	imported, text, _ := roundTrip(t, strings.Repeat("# a\n", lines)+"User-agent: *\nDisallow: /a\n")
	if text != `{"disallow":["/a"]}` || len(imported.Comments) != lines || len(imported.Notes) != 1 {
		t.Errorf("got %.200s, %d comments and %v", text, len(imported.Comments), imported.Notes)
	}
}
