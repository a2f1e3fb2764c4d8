package serve_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/serve"
)

var teapot = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) })

type reply struct {
	status int
	header http.Header
	body   string
}

// exchange writes a request by hand, since http.Client would escape its target.
func exchange(t *testing.T, handler http.Handler, method, target, host string, headers ...string) reply {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprintf(conn, "%s %s HTTP/1.1\r\n%s\r\n\r\n", method, target, strings.Join(append(headers, "Host: "+host), "\r\n"))
	for wire := bufio.NewReader(conn); ; {
		response, err := http.ReadResponse(wire, &http.Request{Method: method})
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(response.Body)
		response.Body.Close()
		if err != nil {
			t.Fatal(err)
		}
		if response.StatusCode != http.StatusEarlyHints {
			return reply{response.StatusCode, response.Header, string(body)}
		}
	}
}

func (r reply) expect(t *testing.T, status int, headers map[string]string) {
	t.Helper()
	if r.status != status {
		t.Errorf("status %d, want %d", r.status, status)
	}
	for name, want := range headers {
		if got := r.header.Get(name); got != want {
			t.Errorf("%s: %q, want %q", name, got, want)
		}
	}
}

func TestHandler(t *testing.T) {
	site := newSite(t, enforcing, serve.Options{})
	got := exchange(t, site, "GET", "/robots.txt?x=1", "example.com", "Range: bytes=0-9", `If-Match: "other"`)
	if !strings.Contains(got.body, "Disallow: /admin/\n") {
		t.Errorf("production is served\n%s", got.body)
	}
	etag := etagOf(site.For("example.com"))
	headers := map[string]string{
		"Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff", "ETag": etag,
		"Cache-Control": "public, max-age=3600", "Content-Length": fmt.Sprint(len(got.body)),
	}
	got.expect(t, 200, headers)
	exchange(t, site, "HEAD", "/robots.txt", "example.com").expect(t, 200, headers)
	exchange(t, site, "GET", "/robots.txt", "example.com", `If-None-Match: "old"`, "If-None-Match: "+etag).
		expect(t, 304, map[string]string{"ETag": etag, "Cache-Control": "public, max-age=3600"})
	exchange(t, site, "POST", "/robots.txt", "example.com").expect(t, 405, map[string]string{"Allow": "GET, HEAD"})
	if got := exchange(t, site, "GET", "/robots.txt", "PR.test:8080", "If-None-Match: "+etag); got.body != policy.ClosedFile() {
		t.Errorf("staging is served %d\n%s", got.status, got.body)
	}
}

func TestMiddleware(t *testing.T) {
	app := newSite(t, enforcing, serve.Options{}).Middleware(teapot)
	for _, c := range []struct {
		target, host, userAgent string
		status                  int
		tag, cache              string
	}{
		{"/robots.txt?x", "example.com", gptbot, 200, "", "public, max-age=3600"},
		{"http://pr.test/robots.txt", "pr.test", gptbot, 200, "", "public, max-age=60"},
		{"/robots.txt.bak", "example.com", browser, 418, "", ""},
		{"/news/", "example.com", gptbot, 403, "", "no-store"},
		{"/a|b", "example.com", googlebot, 403, "", "no-store"},
		{"/admin/", "example.com", browser, 418, "", ""},
		{"/thanks/", "example.com", browser, 418, "noindex", ""},
		{"/news/", "pr.test", browser, 418, "noindex", ""},
	} {
		t.Run(c.host+c.target, func(t *testing.T) {
			exchange(t, app, "GET", c.target, c.host, "User-Agent: "+c.userAgent).
				expect(t, c.status, map[string]string{"X-Robots-Tag": c.tag, "Cache-Control": c.cache})
		})
	}
}

// The first questions build each matcher's index, so this is worth running with -race.
func TestOneHandlerServesManyGoroutines(t *testing.T) {
	app := newSite(t, enforcing, serve.Options{Warn: func(policy.Warning) {}}).Middleware(teapot)
	statuses := map[string]int{
		"//example.com/robots.txt": 200, "//example.com/admin/": 403, "//example.com/thanks/": 418,
		"//pr.test/robots.txt": 200, "//pr.test/news/": 403,
	}
	var clients sync.WaitGroup
	for range 16 {
		clients.Go(func() {
			for range 50 {
				for url, want := range statuses {
					request, response := httptest.NewRequest(http.MethodGet, "https:"+url, nil), httptest.NewRecorder()
					request.Header.Set("User-Agent", googlebot)
					if app.ServeHTTP(response, request); response.Code != want {
						t.Errorf("%s: status %d, want %d", url, response.Code, want)
					}
				}
			}
		})
	}
	clients.Wait()
}

func TestNoindexJoinsTheHandlersOwnTag(t *testing.T) {
	site := newSite(t, `{}`, serve.Options{Environment: "staging"})
	for name, finish := range map[string]func(http.ResponseWriter){
		"nothing": func(http.ResponseWriter) {},
		"status":  func(w http.ResponseWriter) { w.WriteHeader(http.StatusFound) },
		"body":    func(w http.ResponseWriter) { fmt.Fprint(w, "a"); fmt.Fprint(w, "b") },
		"flush":   func(w http.ResponseWriter) { w.(http.Flusher).Flush() },
	} {
		app := site.Middleware(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusEarlyHints)
			w.Header().Set("X-Robots-Tag", "googlebot: nofollow")
			finish(w)
		}))
		got := exchange(t, app, "GET", "/", "example.com").header.Values("X-Robots-Tag")
		if !slices.Equal(got, []string{"noindex", "googlebot: nofollow"}) {
			t.Errorf("%s: X-Robots-Tag is %q", name, got)
		}
	}
}

func TestUpgradesPassThrough(t *testing.T) {
	site := newSite(t, `{}`, serve.Options{Environment: "staging"})
	app := site.Middleware(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		conn, _, err := w.(http.Hijacker).Hijack()
		if err != nil {
			t.Error(err)
			return
		}
		defer conn.Close()
		fmt.Fprint(conn, "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n")
	}))
	exchange(t, app, "GET", "/", "example.com").expect(t, 101, map[string]string{"Upgrade": "websocket"})
}
