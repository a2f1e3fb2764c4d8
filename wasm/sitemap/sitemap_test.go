package sitemap

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func index(urls ...string) string {
	return "<sitemapindex><sitemap><loc>" + strings.Join(urls, "</loc></sitemap><sitemap><loc>") + "</loc></sitemap></sitemapindex>"
}

func urlset(urls ...string) string {
	return "<urlset><url><loc>" + strings.Join(urls, "</loc></url><url><loc>") + "</loc></url></urlset>"
}

// readFiles reads sitemap.xml among the files, each of which stands for any URL that ends in its name.
func readFiles(t *testing.T, sitemaps *Reader, files map[string]string) (pages []string, errs error) {
	sitemaps.Open = func(_ context.Context, location string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(files[path.Base(location)])), nil
	}
	for page, err := range sitemaps.Pages(t.Context(), "sitemap.xml") {
		if errs = errors.Join(errs, err); err == nil {
			pages = append(pages, page)
		}
	}
	return pages, errs
}

const (
	page    = "https://example.com/café?a&b"
	escaped = "https://example.com/café?a&amp;b"
)

var sitemapFormats = map[string]string{
	"plain": urlset(escaped),
	"gzip":  gzipped(urlset(escaped)),
	"extended": "\uFEFF<?xml version='1.0'?>\r\n<urlset xmlns='s' xmlns:i='i'><url><loc>\n <![CDATA[" + page +
		"]]></loc><i:image><i:loc>https://example.com/a.png</i:loc></i:image></url></urlset>",
	"text": page + "\n",
	"rss":  "<rss><channel><link>/</link><item><link>" + escaped + "</link></item></channel></rss>",
	"atom": "<feed><entry><link rel='edit' href='/edit'/><link href='" + escaped + "'/></entry></feed>",
}

func TestSitemapFormats(t *testing.T) {
	for name, text := range sitemapFormats {
		if got, err := readFiles(t, &Reader{}, map[string]string{"sitemap.xml": text}); err != nil || !slices.Equal(got, []string{page}) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestSitemapFaults(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "it is empty",
		"<!doctype html><html>":           "not a sitemap: it starts with <html>",
		"<urlset><url><loc>/a</loc>":      "unexpected EOF",
		gzipped(urlset("/a"))[:30]:        "unexpected EOF",
		urlset("admin/x"):                 `line 1: "admin/x" is not a whole URL`,
		index("/etc/hostname"):            "not a whole URL",
		strings.Repeat("<urlset>", 99):    "nested more than 32 deep",
		urlset(strings.Repeat("<a>", 99)): "nested more than 32 deep",
		"<!DOCTYPE a [<!ENTITY e '/a'>]>" + urlset("&e;"):    "invalid character entity",
		gzipped("<urlset><!--" + strings.Repeat("a", 5<<20)): "more than 4 MiB of XML without a URL",
		gzipped("<urlset " + strings.Repeat("a='' ", 1<<20)): "more than 4 MiB of XML without a URL",
		"Not found\n" + page: `line 1: "Not found" is not a whole URL`,
	} {
		if _, err := readFiles(t, &Reader{}, map[string]string{"sitemap.xml": text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %.200v, want %q", text, err, want)
		}
	}
}

func TestIndexesNestOnlySoDeep(t *testing.T) {
	const site = "https://example.invalid/"
	got, err := readFiles(t, &Reader{}, map[string]string{
		"sitemap.xml": index(site + "1.xml"), "1.xml": index(site + "2.xml"), "2.xml": index(site + "3.xml"),
		"3.xml": index(site + "4.xml"), "4.xml": urlset("/deep"),
	})
	if got != nil || err == nil || !strings.Contains(err.Error(), "nested more than 3 deep") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnEarlyReadErrorIsNotLost(t *testing.T) {
	if got, err := readSitemap(iotest.TimeoutReader(strings.NewReader(page + "\n" + page))); !errors.Is(err, iotest.ErrTimeout) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAGzipBombIsRefused(t *testing.T) {
	const megabytes = maxBytes>>20 + 1
	bomb := strings.Repeat(gzipped(strings.Repeat(page+strings.Repeat("a", 1<<15)+"\n", 32)), megabytes)
	err := (&Reader{}).read(strings.NewReader(bomb), &File{}, func(_ entry, fault error) error { return fault })
	if !errors.Is(err, errLargeSitemap) {
		t.Errorf("got %v", err)
	}
}

func TestNothingIsYieldedAfterABreak(t *testing.T) {
	for name, text := range map[string]string{
		"XML": urlset(escaped, escaped) + "</oops>", "text": page + "\n" + page, "a fault": urlset("a", "b"),
		"an index": index("https://example.com/a.xml", "https://example.com/b.xml"),
	} {
		sitemaps := Reader{Open: func(_ context.Context, location string) (io.ReadCloser, error) {
			if isURL(location) {
				return io.NopCloser(strings.NewReader(page)), nil
			}
			return io.NopCloser(strings.NewReader(text)), nil
		}}
		yielded := 0
		sitemaps.Pages(t.Context(), "sitemap.xml")(func(string, error) bool { yielded++; return false })
		if yielded != 1 {
			t.Errorf("%s: yielded %d times", name, yielded)
		}
	}
}
