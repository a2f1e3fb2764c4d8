package sitemap

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// readSitemap returns the valid entries, and the errors.
func readSitemap(r io.Reader) (entries []entry, faults error) {
	err := (&Reader{}).read(r, &File{}, func(e entry, fault error) error {
		if faults = errors.Join(faults, fault); fault == nil {
			entries = append(entries, e)
		}
		return nil
	})
	return entries, errors.Join(faults, err)
}

func readXML(r io.Reader) (all []string) {
	err := (&Reader{}).readXML(r, new(xml.Name), func(e entry, fault error) error {
		all = append(all, fmt.Sprint(e, fault))
		return nil
	})
	return append(all, fmt.Sprint(err))
}

// FuzzSitemap holds that a sitemap yields only valid URLs, the same ones packed or
// left to the decoder, and of a sound urlset or index those that xml.Unmarshal finds.
func FuzzSitemap(f *testing.F) {
	for _, text := range sitemapFormats {
		f.Add(text)
	}
	f.Add(index("https://example.com/a.xml", "https://example.com/<!-- -->b<x>y</x>.xml"))
	for _, text := range slices.Concat(plainEntries, otherEntries) {
		f.Add("<urlset><url/>" + text + text + "\n<url><loc>last</loc></url></oops>")
	}
	f.Fuzz(func(t *testing.T, text string) {
		want, wantErr := readSitemap(strings.NewReader(text))
		var urls []string
		for _, e := range want {
			if urls = append(urls, e.url); !isURL(e.url) {
				t.Fatalf("%q is not valid", e.url)
			}
		}
		if strings.HasPrefix(text, "\x1f\x8b") {
			return
		}
		if got, err := readSitemap(strings.NewReader(gzipped(text))); !slices.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Fatalf("packed, got %v, %v; want %v, %v", got, err, want, wantErr)
		}
		// Byte by byte, no entry is ever at hand as a whole.
		if got, decoded := readXML(strings.NewReader(text)), readXML(iotest.OneByteReader(strings.NewReader(text))); !slices.Equal(got, decoded) {
			t.Fatalf("got %q, but the decoder gives %q", got, decoded)
		}
		if whole, isPlain := unmarshalled(text); wantErr == nil && isPlain && !slices.Equal(urls, whole) {
			t.Fatalf("got %q, but xml.Unmarshal finds %q", urls, whole)
		}
	})
}

// unmarshalled reads a lone urlset or index that has none of Atom's attributes.
func unmarshalled(text string) (urls []string, isPlain bool) {
	var document struct {
		XMLName  xml.Name
		Pages    []string `xml:"url>loc"`
		Sitemaps []string `xml:"sitemap>loc"`
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	if !strings.HasPrefix(text, "<") || strings.Contains(text, "href") || strings.Contains(text, "rel") ||
		decoder.Decode(&document) != nil || strings.Contains(text[decoder.InputOffset():], "<") {
		return nil, false
	}
	urls, isPlain = map[string][]string{"urlset": document.Pages, "sitemapindex": document.Sitemaps}[document.XMLName.Local]
	for i := range urls {
		urls[i] = strings.TrimSpace(urls[i])
	}
	return urls, isPlain
}

var plainEntries = []string{
	"<url><loc>https://example.com/café?a&amp;b=&quot;🍵</loc><lastmod>2026-01-01</lastmod></url>",
	"\r\n <url>\r\n<priority>1</priority>\n<loc>\n <![CDATA[https://example.com/?a&amp;b]]> </loc>\n</url>",
	`<url><loc>/relative</loc><x:link rel="alternate" href="/?a&amp;b" /><i:image><i:loc>/a.png</i:loc><i:t>"a" > b</i:t></i:image></url>`,
}

var otherEntries = []string{
	"<url><loc>https://example.com/a</loc><loc>https://example.com/b</loc></url>",
	"<url><loc>https://example.com/&#97;\r</loc></url>", "<url><x:loc>https://example.com/</x:loc></url>", "<url><loc/></url>", "<url></url>",
	"<url><loc>https://example.com/?a&b</loc></url>", "<url><loc>https://example.com/\xff</loc></url>", "<url><loc>https://example.com/]]></loc></url>",
	"<url><loc>https://example.com/</loc><a></ab></url>", "<url><loc>https://example.com/</loc><a:b:c/></url>", `<url><loc>https://example.com/</loc><a b="<"/></url>`,
}

func TestWhichEntriesArePlain(t *testing.T) {
	for i, text := range slices.Concat(plainEntries, otherEntries) {
		if got := new(plainEntry).read([]byte(text), "url"); got != (i < len(plainEntries)) {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestPlainEntriesWithOneChangeReadAsByTheDecoder(t *testing.T) {
	for _, entry := range plainEntries {
		for at := range len(entry) {
			for _, change := range []string{"", " ", "\r", "\x01", "\xff", "\uFFFF", "<", ">", "/", "&", `"`, "'", ":", "=", "]", "]]>", "1", "a"} {
				for removed := range 2 {
					text := "<urlset><url/>" + entry[:at] + change + entry[at+removed:] + "</oops>"
					if got, want := readXML(strings.NewReader(text)), readXML(iotest.OneByteReader(strings.NewReader(text))); !slices.Equal(got, want) {
						t.Fatalf("%q: got %q, want %q", text, got, want)
					}
				}
			}
		}
	}
}
