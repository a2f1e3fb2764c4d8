package serve_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/crawlrules/crawlrules/testdata"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/serve"
)

func newSite(t *testing.T, source string, options serve.Options) *serve.Site {
	t.Helper()
	p, err := policy.ParseJSON([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	site, err := serve.New(p, options)
	if err != nil {
		t.Fatal(err)
	}
	return site
}

func etagOf(e *serve.Edition) string { return e.Robots(http.MethodHead, "").Headers["ETag"] }

func TestServesWhatGenerateWrites(t *testing.T) {
	for _, c := range testdata.Policies() {
		t.Run(c.Name, func(t *testing.T) {
			p, err := policy.ParseJSON(c.Policy)
			var site *serve.Site
			if err == nil {
				site, err = serve.New(p, serve.Options{Environment: c.Environment})
			}
			if _, invalid := errors.AsType[*policy.Error](err); invalid != (len(c.Errors) > 0) {
				t.Fatalf("error %v, want errors for %q", err, c.Errors)
			}
			if err != nil {
				return
			}
			want, _ := policy.Generate(p, policy.Options{Target: policy.Target{Host: c.Host, Environment: c.Environment}})
			if got := site.For(c.Host).Robots(http.MethodGet, "").Body; got != want.Text {
				t.Errorf("served\n%s\nwant\n%s", got, want.Text)
			}
		})
	}
}

func TestStagingWithoutEnvironments(t *testing.T) {
	site := newSite(t, `{"site": "https://example.com",
		"staging": {"environments": [], "hosts": ["example.com", "*.example.com"]}}`, serve.Options{})
	for host, closed := range map[string]bool{"pr-1.example.com:8443": true, "example.com": false, "WWW.example.com.": false, "": false} {
		if body := site.For(host).Robots(http.MethodGet, "").Body; (body == policy.ClosedFile()) != closed {
			t.Errorf("%q is served\n%s", host, body)
		}
	}
}

func TestAStagingEnvironmentCoversEveryHost(t *testing.T) {
	for environment, closed := range map[string]bool{"": false, "Preview": true} {
		site := newSite(t, `{"staging": {"hosts": "a.example"}}`, serve.Options{Environment: environment})
		if body := site.For("b.example").Robots(http.MethodGet, "").Body; (body == policy.ClosedFile()) != closed {
			t.Errorf("in the environment %q, an unlisted host is served\n%s", environment, body)
		}
	}
}

func TestWarnsOnce(t *testing.T) {
	var warnings []string
	site := newSite(t, `{"except": "GPTBot", "staging": {"hosts": "*.test"}}`, serve.Options{
		Environment: "demo",
		Warn:        func(w policy.Warning) { warnings = append(warnings, w.ID) },
	})
	var requests sync.WaitGroup
	for i := range 50 {
		requests.Go(func() { site.For(fmt.Sprintf("pr-%d.test", i)) })
	}
	requests.Wait()
	site.For("another.test")
	if want := []string{"unknown-environment", "except-unused", "closed"}; !slices.Equal(warnings, want) {
		t.Errorf("warned of %q, want %q", warnings, want)
	}
}

func TestIfNoneMatch(t *testing.T) {
	site := newSite(t, `{"staging": {"hosts": "a.test"}}`, serve.Options{})
	production, staging := site.For("example.com"), site.For("a.test")
	for header, want := range map[string]int{
		`TAG`: 304, `W/TAG`: 304, `*`: 304, ` * `: 304, `"a", W/TAG , "b"`: 304, `"a",TAG`: 304,
		``: 200, `"a"`: 200, `"*"`: 200, `"a,*,b"`: 200, `xTAG`: 200, etagOf(staging): 200,
	} {
		if got := production.Robots(http.MethodGet, strings.ReplaceAll(header, "TAG", etagOf(production))).Status; got != want {
			t.Errorf("If-None-Match: %s gives %d, want %d", header, got, want)
		}
	}
}
