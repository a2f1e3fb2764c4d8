package policy_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func mergeJSON(t testing.TB, policyJSON, base string) (policy.Result, error) {
	t.Helper()
	p, err := policy.ParseJSON([]byte(policyJSON))
	if err != nil {
		t.Fatal(err)
	}
	result, err := policy.Generate(p, policy.Options{Base: []byte(base)})
	if err == nil {
		if again, err := policy.Generate(p, policy.Options{Base: []byte(result.Text)}); err != nil || again.Text != result.Text {
			t.Fatalf("merging twice gives %v:\n%s\nafter:\n%s", err, again.Text, result.Text)
		}
	}
	return result, err
}

func TestMergeVerdicts(t *testing.T) {
	const training, wordpress = `{"block": "ai-training"}`, "User-agent: *\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n"
	// Each wish is an agent, and then +allowed and -blocked paths, or its delay after =.
	for name, c := range map[string]struct{ policy, base, wishes string }{
		"an Allow for a blocked crawler": {training, "User-agent: GPTBot\nAllow: /blog/\n" + wordpress, "GPTBot -/blog/; Other +/ -/wp-admin/"},
		"Yahoo's name in full":           {`{"block": "Slurp"}`, "User-agent: Yahoo! Slurp\nAllow: /blog/\n" + wordpress, "Slurp -/blog/"},
		"a shared group":                 {training, "User-agent: GPTBot\nUser-agent: Mine\nDisallow: /a\n", "GPTBot -/; Mine +/ -/a"},
		"a fused heading":                {training, "User-agent: Mine\nCrawl-delay: 1\nUser-agent: GPTBot\nCrawl-delay: 2\nUser-agent: *\nDisallow: /a", "GPTBot -/; Mine -/a +/ =1; Other =0"},
		"an emptied group":               {training, "User-agent: *\nDisallow: /a\nUser-agent: GPTBot/1.0\nDisallow: /b\nCrawl-delay: 9", "GPTBot -/; Other +/b =0"},
		"a last group without a rule":    {training, "User-agent: *\nDisallow: /a\nUser-agent: Mine", "Mine +/a; GPTBot -/"},
		"a rule above the first group":   {`{"groups": [{"agents": "Mine", "disallow": "/b"}]}`, "Disallow: /a\n" + wordpress, "Mine +/a -/b -/wp-admin/"},
		"shared rules in named groups":   {`{"disallow": "/p/"}`, "User-agent: Googlebot\nDisallow:\n\nUser-agent: Mine\nAllow: /p/q", "Googlebot -/p/ +/; Mine -/p/q; Other -/p/"},
		"a longer Allow":                 {`{"disallow": "/p/"}`, "User-agent: *\nDisallow: /q/\nAllow: /*.css$", "Googlebot -/p/a.css +/q/a.css; Other -/p/a.css +/q/a.css"},
		"a longer Disallow":              {`{"allow": "/p/"}`, "User-agent: *\nDisallow: /p/\nDisallow: /p/q", "Other +/p/ -/p/q"},
		"fallbacks":                      {`{"groups": [{"agents": "Googlebot", "disallow": "/g", "crawlDelay": 3}]}`, wordpress, "Googlebot -/g -/wp-admin/ =3; Googlebot-Image -/g -/wp-admin/; Applebot +/g -/wp-admin/ =0"},
		"a fallback that is blocked":     {`{"block": "Googlebot"}`, "User-agent: Googlebot\nDisallow: /g", "Googlebot -/; Applebot +/ -/g"},
		"a crawler that ignores *":       {`{"disallow": "/p"}`, "User-agent: AdsBot-Google\nUser-agent: *\nDisallow: /a", "AdsBot-Google +/p -/a; Other -/p -/a"},
		"a crawler that is shut out":     {`{"allow": "/p"}`, "User-agent: Mine\nDisallow: /", "Mine -/p"},
		"a group lets it in":             {`{"groups": [{"agents": "Mine", "allow": "/"}]}`, "User-agent: Mine\nUser-agent: Other\nDisallow: /*", "Mine +/p; Other -/p"},
		"own rules only":                 {`{"groups": [{"agents": "Mine", "inherit": false}]}`, wordpress, "Mine +/wp-admin/"},
		"delays":                         {`{"crawlDelay": 5, "groups": [{"agents": "Mine", "crawlDelay": 0}]}`, "User-agent: A\nCrawl-delay: 1\nUser-agent: *\nCrawl-delay: 2", "A =5; Other =5; Mine =0"},
		"BOM and CRLF":                   {training, syntax.BOM + "User-agent: GPTBot\r\nAllow: /\r\nUser-agent: *\r\nDisallow: /a", "GPTBot -/; Other -/a +/"},
		"rules inside HTML":              {training, "<html><pre>\n" + wordpress + "</pre>", "GPTBot -/; Other -/wp-admin/"},
		"no group":                       {`{"disallow": "/p"}`, "Sitemap: https://example.com/s.xml", "Other -/p +/"},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := mergeJSON(t, c.policy, c.base)
			if err != nil {
				t.Fatal(err)
			}
			if undone := string(policy.Unmerge([]byte(result.Text))); strings.TrimSpace(undone) != strings.TrimSpace(c.base) {
				t.Errorf("undone, it is %q", undone)
			}
			file := match.Parse([]byte(result.Text))
			for wish := range strings.SplitSeq(c.wishes, ";") {
				words := strings.Fields(wish)
				delay, _ := match.Resolve(words[0]).CrawlDelay(file.File)
				for _, word := range words[1:] {
					if word[0] == '=' && strconv.Itoa(int(delay)) != word[1:] || word[0] != '=' && file.For(words[0]).Allowed(word[1:]) != (word[0] == '+') {
						t.Errorf("%s lacks %s in\n%s", words[0], word, result.Text)
					}
				}
			}
		})
	}
}

func TestMergeText(t *testing.T) {
	const base = "# Ours\n\n# All\nUser-agent: CCBot # why\nUser-agent: *\nContent-Signal: search=yes, ai-train=yes\nDisallow: /a\nX-Team: web\n\nSitemap: https://example.com/a.xml\n"
	const want = `# Ours

# BEGIN crawlrules
# Blocked
User-agent: CCBot
X-Team: web
Disallow: /

# Sitemaps
Sitemap: https://example.com/b.xml
# END crawlrules
# All
# crawlrules turned off: User-agent: CCBot # why
User-agent: *
# BEGIN crawlrules
Content-Signal: ai-train=no
Content-Signal: search=yes
Disallow: /b
# END crawlrules
# crawlrules turned off: Content-Signal: search=yes, ai-train=yes
Disallow: /a
X-Team: web

Sitemap: https://example.com/a.xml
`
	result, _ := mergeJSON(t, `{"block": "CCBot", "disallow": ["/a", "/b"], "signals": {"aiTrain": false}, "site": "https://example.com", "sitemaps": ["/a.xml", "/b.xml"]}`, base)
	if result.Text != want {
		t.Errorf("got\n%s", result.Text)
	}
	if emptied, _ := mergeJSON(t, `{}`, want); emptied.Text != base {
		t.Errorf("what left the policy is still in\n%s", emptied.Text)
	}
}

func TestMergeReplaces(t *testing.T) {
	own, _ := mergeJSON(t, `{"disallow": "/new"}`, "")
	old, _ := mergeJSON(t, `{"disallow": "/old"}`, "")
	for _, base := range []string{old.Text, syntax.BOM + old.Text, " \n", "<!doctype html><p>Not found", "\xFF\xFEU\x00"} {
		if result, _ := mergeJSON(t, `{"disallow": "/new"}`, base); result.Text != own.Text {
			t.Errorf("%q gives\n%s", base, result.Text)
		}
	}
}

func TestMergeChecksTheResult(t *testing.T) {
	const base = "User-agent: *\nDisallow: /checkout"
	if _, err := mergeJSON(t, `{"expect": [{"blocked": "/checkout"}]}`, base); err != nil {
		t.Error(err)
	}
	for _, expect := range []string{`{"allowed": "/checkout"}`, `{"blocked": "/cart"}`} {
		_, err := mergeJSON(t, `{"expect": [`+expect+`]}`, base)
		if invalid, ok := errors.AsType[*policy.Error](err); !ok || !invalid.Unmet {
			t.Errorf("%s gives %v", expect, err)
		}
	}
	staging, _ := policy.Generate(&policy.Policy{}, policy.Options{Target: policy.Target{Environment: "staging"}, Base: []byte(base)})
	if staging.Text != policy.ClosedFile() {
		t.Errorf("staging gets\n%s", staging.Text)
	}
}

func TestMergeWarnings(t *testing.T) {
	const star = "User-agent: *\n"
	for id, c := range map[string]struct{ policy, base string }{
		"closed":                {`{}`, star + "Disallow: /"},
		"noindex-disallowed":    {`{"noindex": "/a"}`, star + "Disallow: /a"},
		"base-allow-dropped":    {`{"disallow": "/a.css$"}`, star + "Allow: /*****.css"},
		"base-ignored":          {`{}`, "<html>"},
		"base-cut":              {`{}`, star + strings.Repeat("Disallow: /a\n", 50_000)},
		"base-comments-dropped": {`{"block": "ai"}`, star + strings.Repeat("# comment\n", 51_190)},
	} {
		result, err := mergeJSON(t, c.policy, c.base)
		if err != nil || !slices.ContainsFunc(result.Warnings, func(w policy.Warning) bool { return w.ID == id }) {
			t.Errorf("%s: got %v, %v", id, result.Warnings, err)
		}
	}
	if _, err := mergeJSON(t, `{"block": "ai"}`, star+strings.Repeat("Allow:/ab\n", 51_190)); err == nil || !strings.Contains(err.Error(), "500 KiB") {
		t.Errorf("a result that is too large gives %v", err)
	}
}

func TestGenerateIsForBuild(t *testing.T) {
	p := &policy.Policy{Staging: policy.Staging{Hosts: []string{"*.pages.dev"}}}
	if result, err := policy.Generate(p, policy.Options{Target: policy.Target{Host: "a1.shop.pages.dev"}}); err != nil || result.Mode != policy.Production {
		t.Errorf("an address that production is built for gets %q, %v", result.Mode, err)
	}
}

func BenchmarkMerge(b *testing.B) {
	compiled, err := policy.Compile(&policy.Policy{Block: []string{"ai-training"}, Disallow: []string{"/drafts/"}}, "")
	if err != nil {
		b.Fatal(err)
	}
	for _, size := range []int{5 << 10, 490 << 10} {
		base := []byte("User-agent: *\n")
		for n := 0; len(base) < size; n++ {
			base = append(base, [...]string{"Allow", "Disallow"}[min(n%9, 1)]+": /section-"+strconv.Itoa(n)+"/*/page\n"...)
		}
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				if _, err := compiled.Merge(base); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
