package urls

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/wasm/sitemap"
)

func index(urls ...string) string {
	return "<sitemapindex><sitemap><loc>" + strings.Join(urls, "</loc></sitemap><sitemap><loc>") + "</loc></sitemap></sitemapindex>"
}

func urlset(urls ...string) string {
	return "<urlset><url><loc>" + strings.Join(urls, "</loc></url><url><loc>") + "</loc></url></urlset>"
}

// readFiles reads sitemap.xml among the files. It has no client to fetch with.
func readFiles(t *testing.T, most int, files map[string]string) (pages []string, errs error) {
	t.Helper()
	dir, sitemaps := t.TempDir(), Sitemaps(nil)
	sitemaps.Max = most
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	for page, err := range sitemaps.Pages(t.Context(), filepath.Join(dir, "sitemap.xml")) {
		if errs = errors.Join(errs, err); err == nil {
			pages = append(pages, page)
		}
	}
	return pages, errs
}

func TestSitemapsAsOwnersSaveThem(t *testing.T) {
	for _, text := range []string{
		"<?xml version='1.0' encoding='ISO-8859-1'?>" + urlset("/a", "/caf\xe9"),
		"Title,URL\nA,/a\nB,/café\n",
	} {
		if got, err := readFiles(t, 0, map[string]string{"sitemap.xml": text}); err != nil || !slices.Equal(got, []string{"/a", "/café"}) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestCommasStayInTheURLsOfATextSitemap(t *testing.T) {
	want := []string{"https://example.com/tea,200", "https://example.com/coffee,404"}
	if got, err := readFiles(t, 0, map[string]string{"sitemap.xml": "\uFEFF" + strings.Join(want, "\r\n")}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestIndexOfABuiltSite(t *testing.T) {
	const site = "https://example.invalid/docs/"
	files := map[string]string{
		"sitemap.xml":    index(site+"en/sitemap.xml", site+"de/sitemap.xml", site+"en/sitemap.xml"),
		"en/sitemap.xml": urlset("/en/", "oops", "/en/tea/"),
		"de/sitemap.xml": urlset("/de/"),
	}
	got, err := readFiles(t, 0, files)
	if want := []string{"/en/", "/en/tea/", "/de/"}; !slices.Equal(got, want) || err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("got %q, %v; want %q and one fault", got, err, want)
	}
	if _, err := readFiles(t, 2, files); !errors.Is(err, sitemap.ErrTooMany) {
		t.Errorf("past the limit: got %v", err)
	}
}

func TestIndexesThatNeverEnd(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		site, number := "http://"+r.Host, requests.Add(1)
		switch r.URL.Path {
		case "/loop", "/back":
			_, _ = io.WriteString(w, index(site+"/loop", site+"/back", site+"/pages"))
		case "/pages":
			_, _ = io.WriteString(w, urlset("/a"))
		case "/fresh":
			_, _ = io.WriteString(w, index(fmt.Sprint(site, "/fresh?", number)))
		case "/wide":
			_, _ = io.WriteString(w, index(slices.Repeat([]string{site + "/pages"}, 100_001)...))
		case "/long":
			_, _ = io.WriteString(w, index(slices.Repeat([]string{site + "/pages?" + strings.Repeat("a", 1<<19)}, 65)...))
		}
	}))
	defer server.Close()
	read := func(path string) ([]string, error) {
		return collect(Sitemaps(fetch.New(fetch.Options{})).Pages(t.Context(), server.URL+path))
	}
	if got, err := read("/loop"); err != nil || !slices.Equal(got, []string{"/a"}) || requests.Load() != 3 {
		t.Errorf("a loop: got %q, %v after %d requests", got, err, requests.Load())
	}
	for path, want := range map[string]string{"/fresh": "nested more than 3 deep", "/wide": "more than 100000 sitemaps", "/long": "32 MiB of addresses"} {
		if _, err := read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %.200v, want %q", path, err, want)
		}
	}
}
