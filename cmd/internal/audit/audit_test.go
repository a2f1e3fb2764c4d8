package audit

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/wasm/lint"
)

// site serves pages, with its own URL in place of SITE, and records requests.
type site struct {
	*httptest.Server
	mutex sync.Mutex
	asked []string
}

func newSite(t *testing.T, pages map[string]string) *site {
	t.Helper()
	s := &site{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		s.asked = append(s.asked, r.RequestURI)
		s.mutex.Unlock()
		page, found := pages[r.URL.Path]
		page = strings.ReplaceAll(page, "SITE", "http://"+r.Host)
		switch target, moved := strings.CutPrefix(page, "-> "); {
		case moved:
			http.Redirect(w, r, target, http.StatusFound)
		case page == "hang":
			<-r.Context().Done()
		case found:
			if strings.HasSuffix(r.URL.Path, ".css") {
				w.Header().Set("Content-Type", "text/css")
			}
			_, _ = io.WriteString(w, page)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *site) audit(t *testing.T, options Options) *Report {
	t.Helper()
	origin, err := Origin(s.URL)
	if err != nil {
		t.Fatal(err)
	}
	report, err := Run(t.Context(), origin, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// asPublic makes the guard take this loopback server, and no other, for a public one.
func (s *site) asPublic() Options {
	return Options{Fetch: fetch.Options{Private: func(peer netip.AddrPort) bool { return peer.String() != s.Listener.Addr().String() }}}
}

func (r *Report) of(check Check) []lint.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f lint.Finding) bool { return f.Check != check.ID })
}

func TestAPublicSiteReachesNothingPrivate(t *testing.T) {
	inner := newSite(t, nil)
	byName := strings.Replace(inner.URL, "127.0.0.1", "localhost", 1)
	public := newSite(t, map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /a\nSitemap: " + inner.URL + "/s.xml\nSitemap: SITE/index.xml\nSitemap: SITE/moved.xml\n",
		"/index.xml":  "<sitemapindex><sitemap><loc>" + byName + "/child.xml</loc></sitemap></sitemapindex>",
		"/moved.xml":  "-> " + inner.URL,
		"/a":          "-> " + inner.URL,
		"/":           "-> " + inner.URL,
	})
	if got := public.audit(t, public.asPublic()).of(privateAddressCheck); len(got) != 4 {
		t.Errorf("want findings for the home page and three sitemaps, got %+v", got)
	}
	moved := newSite(t, map[string]string{"/robots.txt": "-> " + inner.URL + "/robots.txt"})
	if got := moved.audit(t, moved.asPublic()).of(privateAddressCheck); len(got) != 1 || got[0].Severity != lint.Error {
		t.Errorf("want an error for robots.txt, got %+v", got)
	}
	if inner.asked != nil {
		t.Errorf("the private server was asked for %q", inner.asked)
	}
}

func TestALocalSitemapIsAFaultOnlyOnAPublicSite(t *testing.T) {
	s := newSite(t, map[string]string{"/robots.txt": "Sitemap: SITE/s.xml\n"})
	local, public := s.audit(t, Options{}).of(Check{ID: lintLocalSitemap}), s.audit(t, s.asPublic()).of(Check{ID: lintLocalSitemap})
	if len(local) != 0 || len(public) != 1 {
		t.Errorf("got %+v on a local site, and %+v on a public one", local, public)
	}
}

func TestItFetchesOnlyWhatItMay(t *testing.T) {
	other := newSite(t, nil)
	s := newSite(t, map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /a$\nDisallow: /*?add=\nSitemap: audit_test.go\nSitemap: file:///etc/hostname\nSitemap: SITE/s.xml\n",
		"/s.xml":      "<urlset><url><loc>" + other.URL + "/a</loc></url></urlset>",
		"/":           `<!doctype html><script src="/app.js"></script><a href="` + other.URL + `/a"></a><a href="/?add=1"></a><a href="/open"></a>`,
	})
	s.audit(t, Options{})
	if want := []string{"/robots.txt", "/", "/audit_test.go", "/s.xml", "/a"}; !slices.Equal(s.asked, want) || other.asked != nil {
		t.Errorf("asked the site for %q, want %q; and another for %q", s.asked, want, other.asked)
	}
}

func TestItLeavesTrapsAndActionsAlone(t *testing.T) {
	s := newSite(t, map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /blackhole/\nDisallow: /cron.php\nDisallow: /user/logout\nDisallow: /x/\nDisallow: /y\nDisallow: /old/\n",
		"/":           `<!doctype html><a href="/x/1" style="display: none"></a><a rel=nofollow href="/y"></a><a href="/user/logout"></a>`,
	})
	s.audit(t, Options{})
	if want := []string{"/robots.txt", "/", "/sitemap.xml", "/old/"}; !slices.Equal(s.asked, want) {
		t.Errorf("asked for %q, want %q", s.asked, want)
	}
}

func TestWorkIsBounded(t *testing.T) {
	pages := map[string]string{"/robots.txt": "User-agent: *\n", "/": "", "/slow.xml": "hang"}
	for i := range 9 {
		pages["/robots.txt"] += fmt.Sprintf("Disallow: /%d/\nSitemap: SITE/%[1]d.xml\n", i)
		pages[fmt.Sprintf("/%d.xml", i)] = "<urlset><url><loc>SITE/a</loc></url><url><loc>SITE/b</loc></url></urlset>"
	}
	pages["/robots.txt"] += "Sitemap: SITE/slow.xml\n"
	for want, limits := range map[string]Limits{
		"at most 2 are read": {Sitemaps: 2, URLs: 99, Time: time.Hour, OpenPages: 99, BlockedPages: 3},
		"at most 5 are read": {Sitemaps: 99, URLs: 5, Time: time.Hour, OpenPages: 99, BlockedPages: 3},
		"for at most 100ms":  {Sitemaps: 99, URLs: 99, Time: 100 * time.Millisecond, OpenPages: 99, BlockedPages: 3},
	} {
		report := newSite(t, pages).audit(t, Options{Limits: limits})
		if got := report.of(incompleteCheck); len(got) != 1 || !strings.Contains(got[0].Message, want) || report.BlockedPages != 3 {
			t.Errorf("want %q and 3 pages, got %+v and %d", want, got, report.BlockedPages)
		}
	}
}

func TestALongBaseDoesNotMultiply(t *testing.T) {
	p := &page{url: &url.URL{Scheme: "https", Host: "example.com"}}
	err := p.readHTML(strings.NewReader(`<base href="/` + strings.Repeat("a", 1<<20) + `/">` + strings.Repeat(`<a href="b">`, 1000)))
	if err != nil || len(p.links) == 0 || len(p.links) > maxLinkBytes>>20 {
		t.Errorf("got %d links, %v", len(p.links), err)
	}
}

func TestSilenceBlocksEverything(t *testing.T) {
	report := newSite(t, map[string]string{"/robots.txt": "hang"}).audit(t, Options{Fetch: fetch.Options{Timeout: 50 * time.Millisecond}})
	if got := report.Findings; len(got) != 1 || got[0].Severity != lint.Error || !strings.Contains(got[0].Message, "everything is blocked") {
		t.Errorf("got %+v", got)
	}
}

func TestWhomAHeaderKeepsAPageFrom(t *testing.T) {
	for value, want := range map[string]string{
		"noindex": "robots", "NONE": "robots", "nofollow, noindex": "robots", "noindex; nofollow": "robots", "noindex nofollow": "robots",
		"max-snippet: 20, noindex": "robots", "unavailable_after: Friday, 25 Jun 2100 15:00:00 GMT, noindex": "robots",
		"unavailable_after: 2020-01-01": "robots", "googlebot: unavailable_after: 25 Jun 2010 15:00:00 PST": "Googlebot",
		"Googlebot: noindex": "Googlebot", "googlebot: nofollow, BINGBOT: nosnippet, none": "bingbot", "yandex:none": "Yandex",
		"nofollow": "", "otherbot: noindex": "", "GPTBot: nofollow, noindex": "", "googlebot-news: noindex": "",
		"max-image-preview: none": "", "unavailable_after: 2999-01-01": "",
	} {
		var got string
		for _, d := range directivesIn(everyEngine, value) {
			got += d.dropsFrom
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}

func TestIDsAgreeWithTheLinters(t *testing.T) {
	for _, id := range []string{lintHTML, lintSiteClosed, lintSitemapBlocked, lintLocalSitemap} {
		if !isLintCheck(Check{ID: id}) {
			t.Errorf("the linter has no check %q", id)
		}
	}
	if i := slices.IndexFunc(Checks, isLintCheck); i >= 0 {
		t.Errorf("%q is the linter's too", Checks[i].ID)
	}
}

func isLintCheck(check Check) bool {
	return slices.ContainsFunc(lint.Checks(), func(c lint.Check) bool { return c.ID == check.ID })
}

func TestTheManualHasEachCheckWithItsSeverity(t *testing.T) {
	page, err := os.ReadFile("../../../docs/audit.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, check := range Checks {
		row := "| `" + check.ID + "` | " + string(check.Severity)
		if check != statusCheck && !strings.Contains(string(page), row) { // that of a status varies
			t.Errorf("docs/audit.md lacks the row %q", row)
		}
	}
}

// Audit reads no page for a search engine that is shut out, so the linter must report just those.
func TestPagesAreSkippedOnlyWhereTheLinterSaysThatTheSiteIsClosed(t *testing.T) {
	for rules, closed := range map[string]bool{
		"Disallow: /": true, "Disallow: /*": true, "Disallow: *": true, "Disallow: /\nAllow: /ads.txt": true, "Disallow: /*\nAllow: /": true,
		"Disallow: /\nDisallow: /~": true, "Disallow: /\nDisallow: /*7": true, "Disallow: /\nDisallow: /*/": true,
		"Disallow: /\nAllow: /": false, "Disallow: /\nAllow: /$": false, "Disallow: /\nAllow: /blog/": false, "Disallow: /$": false,
	} {
		s := newSite(t, map[string]string{"/robots.txt": "User-agent: *\n" + rules, "/": ""})
		found := s.audit(t, Options{}).of(Check{ID: lintSiteClosed})
		isError := slices.ContainsFunc(found, func(f lint.Finding) bool { return f.Severity == lint.Error })
		if skipped := !slices.Contains(s.asked, "/"); skipped != closed || isError != closed {
			t.Errorf("%q: pages are skipped: %v; the linter says %+v", rules, skipped, found)
		}
	}
}
