package serve_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/serve"
)

const cmsFile = "User-agent: GPTBot\nAllow: /blog/\nUser-agent: *\nDisallow: /checkout\n"

func serveCMSFile(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, cmsFile) }

// cms is an application behind the middleware, whose robots.txt a test can change.
type cms struct {
	robots http.HandlerFunc
	asked  atomic.Int32
	front  http.Handler
}

func newCMS(t *testing.T) *cms {
	t.Helper()
	c, mux := &cms{robots: serveCMSFile}, http.NewServeMux()
	mux.HandleFunc("/robots.txt", func(w http.ResponseWriter, r *http.Request) { c.asked.Add(1); c.robots(w, r) })
	mux.HandleFunc("/", serveCMSFile)
	site, err := serve.New(&policy.Policy{
		Block: []string{"ai-training"}, Enforce: true, Staging: policy.Staging{Hosts: []string{"staging.test"}},
		Expect: []policy.Expect{{Blocked: []string{"/checkout"}}},
	}, serve.Options{Origin: mux})
	if err != nil {
		t.Fatal(err)
	}
	c.front = site.Middleware(mux)
	return c
}

func (c *cms) get(url, userAgent string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "http://"+url, nil)
	r.Header.Set("User-Agent", userAgent)
	c.front.ServeHTTP(w, r)
	return w
}

func (c *cms) merges(host string) bool {
	text := c.get(host+"/robots.txt", "").Body.String()
	return strings.Contains(text, "\nDisallow: /checkout\n") && strings.Contains(text, "\nUser-agent: CCBot\n")
}

func TestOriginIsAskedOnceAndEnforced(t *testing.T) {
	c := newCMS(t)
	var requests sync.WaitGroup
	for range 20 {
		requests.Go(func() {
			if !c.merges("a.test") {
				t.Error("the file is not merged")
			}
		})
	}
	requests.Wait()
	for userAgent, want := range map[string]int{"Googlebot/2.1": 403, "Twitterbot/1.0": 200, "Mozilla/5.0": 200} {
		if got := c.get("a.test/checkout", userAgent).Code; got != want {
			t.Errorf("%s gets %d", userAgent, got)
		}
	}
	if got := c.get("staging.test/robots.txt", "").Body.String(); got != policy.ClosedFile() || c.asked.Load() != 1 {
		t.Errorf("the origin was asked %d times, and staging gets\n%s", c.asked.Load(), got)
	}
	for i := range serve.MaxMergedHosts + 1 {
		c.merges(strconv.Itoa(i) + ".test")
	}
	if c.merges("a.test"); c.asked.Load() != serve.MaxMergedHosts+3 {
		t.Errorf("the oldest host is still remembered: %d requests", c.asked.Load())
	}
}

func TestOriginFailures(t *testing.T) {
	for name, failure := range map[string]http.HandlerFunc{
		"5xx":       func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"challenge": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>Checking your browser") },
		"unmet":     func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "User-agent: *\nAllow: /") },
		"panic":     func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"time-out":  func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"elsewhere": http.RedirectHandler("https://cdn.test/file", http.StatusFound).ServeHTTP,
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := newCMS(t)
				answerWith := func(robots http.HandlerFunc) {
					synctest.Wait() // for a handler that has been given up on
					c.robots = robots
				}
				answerWith(failure)
				if w := c.get("a.test/robots.txt", ""); w.Code != http.StatusServiceUnavailable || w.Header().Get("Cache-Control") != "no-store" {
					t.Errorf("with no merge at hand: %d %v", w.Code, w.Header())
				}
				answerWith(http.RedirectHandler("/file", http.StatusFound).ServeHTTP)
				if time.Sleep(serve.RetryAfter); !c.merges("a.test") {
					t.Error("it does not recover")
				}
				answerWith(failure)
				if time.Sleep(2 * serve.WaitAfter); !c.merges("a.test") || c.asked.Load() != 3 {
					t.Error("the last good merge is not served, or the origin is not asked again")
				}
				answerWith(http.NotFound)
				if time.Sleep(2 * serve.WaitAfter); !strings.HasPrefix(c.get("a.test/robots.txt", "").Body.String(), "# Generated") {
					t.Error("a 404 does not give the policy's own file")
				}
			})
		})
	}
}

func TestAChallengeThatLooksOrdinaryHidesNoRulesFromACrawler(t *testing.T) {
	c := newCMS(t)
	c.robots = func(w http.ResponseWriter, r *http.Request) {
		switch r.UserAgent() {
		case googlebot:
			serveCMSFile(w, r)
		case gptbot:
			w.WriteHeader(http.StatusBadGateway)
		default:
			_, _ = io.WriteString(w, "<html><title>Einen Augenblick</title><script src=/x.js></script>")
		}
	}
	for _, want := range []struct {
		userAgent string
		status    int
		merged    bool
	}{{browser, 200, false}, {googlebot, 200, true}, {browser, 200, false}, {gptbot, 503, false}} {
		w := c.get("a.test/robots.txt", want.userAgent)
		if w.Code != want.status || strings.Contains(w.Body.String(), "/checkout") != want.merged || w.Header().Get("Cache-Control") != "no-store" {
			t.Errorf("%s gets %d %v\n%s", want.userAgent, w.Code, w.Header(), w.Body)
		}
	}
}

func TestOriginThatIsTheSiteItself(t *testing.T) {
	mux := http.NewServeMux()
	site, err := serve.New(&policy.Policy{}, serve.Options{Origin: mux})
	if err != nil {
		t.Fatal(err)
	}
	mux.Handle("/robots.txt", site)
	if w := (&cms{front: mux}).get("a.test/robots.txt", ""); w.Code != http.StatusOK {
		t.Errorf("got %d", w.Code)
	}
}

// A header that is only a name, and not the crawler's token, must still be read as a header.
func TestABareHeaderIsRefusedWithAndWithoutAMerge(t *testing.T) {
	for name, origin := range map[string]http.Handler{"the policy's own file": nil, "a merge": http.HandlerFunc(serveCMSFile)} {
		site := newSite(t, `{"block": "seo", "enforce": true}`, serve.Options{Origin: origin})
		if w := (&cms{front: site.Middleware(teapot)}).get("a.test/", "SeobilityBot"); w.Code != http.StatusForbidden {
			t.Errorf("%s gives it %d", name, w.Code)
		}
	}
}
