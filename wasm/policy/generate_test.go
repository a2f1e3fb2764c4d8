package policy_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/testdata"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

func generateJSON(text string, target policy.Target) (policy.Result, error) {
	p, err := policy.ParseJSON([]byte(text))
	if err != nil {
		return policy.Result{}, err
	}
	return policy.Generate(p, policy.Options{Target: target})
}

func problemKeys(err error) []string {
	var keys []string
	if invalid, ok := errors.AsType[*policy.Error](err); ok {
		for _, problem := range invalid.Problems {
			keys = append(keys, problem.Key)
		}
	}
	slices.Sort(keys)
	return keys
}

func TestSharedCases(t *testing.T) {
	for _, c := range testdata.Policies() {
		t.Run(c.Name, func(t *testing.T) {
			result, err := generateJSON(string(c.Policy), policy.Target{Host: c.Host, Environment: c.Environment})
			if !slices.Equal(problemKeys(err), slices.Sorted(slices.Values(c.Errors))) || err != nil && result.Text != "" {
				t.Fatalf("want errors at %q and no text, got:\n%v\n%s", c.Errors, err, result.Text)
			}
			var ids []string
			for _, warning := range result.Warnings {
				ids = append(ids, warning.ID)
			}
			if !slices.Equal(ids, c.Warnings) {
				t.Errorf("warnings %v, want %q", result.Warnings, c.Warnings)
			}
			if c.Text != "" && result.Text != c.Text {
				t.Errorf("got\n%s\nwant\n%s", result.Text, c.Text)
			}
			for _, part := range slices.Concat(c.Contains, c.Lacks) {
				if want := slices.Contains(c.Contains, part); strings.Contains(result.Text, part) != want {
					t.Errorf("contains %q: want %v in\n%s", part, want, result.Text)
				}
			}
			for _, v := range c.Verdicts {
				m := match.Compile([]byte(result.Text), v.Agent)
				v.Each(func(url string, allowed bool) {
					if got := m.Explain(url); got.Allowed != allowed {
						t.Errorf("%s %s: %s\n%s", v.Agent, url, got.Reason(), result.Text)
					}
				})
			}
		})
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"groups":[{"agnets":"CCBot"}]}`:                `groups[0].agnets: unknown key; did you mean "agents"?`,
		`{"groups":[{"userAgent":"CCBot"}]}`:             `did you mean "agents"?`,
		`{"block":"ai-trainng"}`:                         `did you mean "ai-training"?`,
		`{"disallow":"https://example.com/a?b"}`:         `write only its path, "/a?b"`,
		`{"disallow":"/a","Disallow":"/b"}`:              `disallow: given twice`,
		`{"groups":[{"allow":"/a","allow":"/b"}]}`:       `line 1: the key "allow" is given twice`,
		`{"site":"https://bücher.example"}`:              `xn--`,
		`{"\u001b[2J":1}`:                                `"\x1b[2J": unknown key`,
		`["/a"]`:                                         `the policy must be a table of keys, not a list`,
		`{"groups":[null]}`:                              `groups[0].agents: is missing`,
		"{\n\"a\": 1,\n}":                                `invalid JSON on line 3`,
		`{} {}`:                                          `more text follows`,
		``:                                               `ends too early`,
		strings.Repeat("[", 100):                         `nested more than 32 deep`,
		strings.Repeat(" ", model.MaxBytes+1):            `larger than 4 MiB`,
		`{"allow":"/` + strings.Repeat("ü", 2000) + `"}`: `longer than 8192 bytes`,
		`{"disallow":"/p","expect":[{"agents":"bingbot","allowed":"/pricing"}]}`: `"/pricing" must be allowed for bingbot. Blocked by line 5, "Disallow: /p"`,
	} {
		if _, err := generateJSON(text, policy.Target{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %q", text, err, want)
		}
	}
}

func TestClosedFileIsLaidOutOnce(t *testing.T) {
	if allocations := testing.AllocsPerRun(3, func() { policy.ClosedFile() }); allocations != 0 {
		t.Errorf("a later call allocates %v times", allocations)
	}
}

func TestJSONAsPeopleSaveIt(t *testing.T) {
	want, _ := generateJSON(`{"disallow":["/a"]}`, policy.Target{})
	got, err := generateJSON("\xEF\xBB\xBF{\r\n\"$schema\": \"x\",\r\n\"Disallow\": \"/a\",\r\n\"allow\": null\r\n}\r\n\r\n", policy.Target{})
	if err != nil || got.Text != want.Text {
		t.Errorf("got %q, %v", got.Text, err)
	}
}

func TestOnlyAFailedExpectationIsUnmet(t *testing.T) {
	for text, want := range map[string]bool{`{"expect":[{"blocked":"/"}]}`: true, `{"expect":[{"blocked":"x"}]}`: false} {
		_, err := generateJSON(text, policy.Target{Environment: "staging"})
		if invalid, ok := errors.AsType[*policy.Error](err); !ok || invalid.Unmet != want {
			t.Errorf("%s gives %#v", text, err)
		}
	}
}

func TestBaseURLServesOnlyWithoutSite(t *testing.T) {
	for site, want := range map[string]string{"": "https://base.example/s.xml", "https://example.com": "https://example.com/s.xml"} {
		result, err := policy.Generate(&policy.Policy{Site: site, Sitemaps: []string{"/s.xml"}}, policy.Options{BaseURL: "https://base.example/docs/"})
		if err != nil || !strings.Contains(result.Text, "Sitemap: "+want+"\n") {
			t.Errorf("site %q gives %q, %v", site, result.Text, err)
		}
	}
}

func numbered(format string, count int) []string {
	values := make([]string, count)
	for i := range values {
		values[i] = fmt.Sprintf(format, i)
	}
	return values
}

func TestTooMuchWorkIsRefused(t *testing.T) {
	var groups []policy.Group
	for i, name := range numbered("Bot%d", 1001) {
		groups = append(groups, policy.Group{Agents: []string{name}, Disallow: []string{fmt.Sprint("/", i)}})
	}
	for want, p := range map[string]policy.Policy{
		"groups: would take more than":     {Disallow: numbered("/%d", 1001), Groups: groups},
		"or fewer patterns with *":         {Allow: numbered("/*.%d", 3200), Groups: []policy.Group{{Agents: []string{"a"}, Disallow: numbered("/%d", 3200)}}},
		"expect: asks for more than 10000": {Expect: []policy.Expect{{Agents: numbered("a%d", 3200), Allowed: numbered("/%d", 3200)}}},
	} {
		if _, err := policy.Generate(&p, policy.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFileOverTheSizeLimitIsRefused(t *testing.T) {
	var p policy.Policy
	for i := range 15_000 {
		p.Disallow = append(p.Disallow, fmt.Sprintf("/section/%06d/", i))
	}
	if _, err := policy.Generate(&p, policy.Options{}); err != nil {
		t.Fatal(err)
	}
	for _, groups := range []int{1, 5000} {
		for i := range groups {
			p.Groups = append(p.Groups, policy.Group{Agents: []string{fmt.Sprint("Bot", i)}, Disallow: []string{fmt.Sprint("/own/", i)}})
		}
		if _, err := policy.Generate(&p, policy.Options{}); err == nil || !strings.Contains(err.Error(), "over 500 KiB") {
			t.Errorf("%d groups: %v", groups, err)
		}
	}
}

func TestAGeneratedFileIsRecognised(t *testing.T) {
	for _, mode := range []string{"close", "noindex"} {
		for _, environment := range []string{"", "staging"} {
			result, _ := generateJSON(`{"comment":"Terms","staging":{"mode":"`+mode+`"}}`, policy.Target{Environment: environment})
			resaved := "\xEF\xBB\xBF" + strings.ReplaceAll(result.Text, "\n", "\r\n")
			if !boilerplate.IsGenerated([]byte(result.Text)) || !boilerplate.IsGenerated([]byte(resaved)) {
				t.Errorf("not recognised:\n%s", result.Text)
			}
			if boilerplate.IsGenerated([]byte("User-agent: a\nDisallow: /\n" + result.Text)) {
				t.Error("a file with rules in front is taken for a generated one")
			}
		}
	}
}

func TestDecodeKnowsEveryKeyThatJSONWrites(t *testing.T) {
	list := []string{"a"}
	full := &policy.Policy{
		Comment: "a", Site: "b", Presets: list, Disallow: list, Allow: list, Block: list, Except: list, CrawlDelay: 1,
		Sitemaps: list, Noindex: list, Enforce: true, Extra: list,
		Signals:  policy.Signals{Search: new(true), AIInput: new(false), AITrain: new(true), Use: "c"},
		Groups:   []policy.Group{{Agents: list, Comment: "d", Inherit: new(false), Disallow: list, Allow: list, CrawlDelay: new(2.0), Extra: list}},
		Indexing: []policy.Indexing{{Paths: list, Agents: list, Directives: list}},
		Expect:   []policy.Expect{{Agents: list, Allowed: list, Blocked: list}},
		Staging:  policy.Staging{Hosts: list, Environments: list, Mode: "e"},
	}
	for _, table := range []any{*full, full.Signals, full.Groups[0], full.Indexing[0], full.Expect[0], full.Staging} {
		for field, value := range reflect.ValueOf(table).Fields() {
			if value.IsZero() {
				t.Errorf("this test does not set %T.%s", table, field.Name)
			}
		}
	}
	text, err := json.Marshal(full)
	if err != nil {
		t.Fatal(err)
	}
	if decoded, err := policy.ParseJSON(text); err != nil || !reflect.DeepEqual(decoded, full) {
		t.Errorf("got %+v, %v", decoded, err)
	}
}
