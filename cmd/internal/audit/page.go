package audit

import (
	"cmp"
	"context"
	"io"
	"iter"
	"net/http"
	"net/url"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/lazy"
)

const (
	maxPageBytes = 4 << 20 // how much of a page is read
	// maxLinkBytes bounds a page's URLs, each of which may repeat a very long base.
	maxLinkBytes = 16 << 20
	// pagesAtOnce is how many requests a site gets at one time.
	pagesAtOnce = 4
)

// page is what crawlers take from a page or a stylesheet. Its URLs are absolute.
type page struct {
	asked      string
	status     int
	url        *url.URL // after redirects
	address    string   // url, without any password
	resources  []resource
	links      []string
	traps      []string // links that a crawler is told to leave, or that no visitor sees
	noindex    []noindex
	directives []directive

	base      *url.URL // or nil
	linkBytes int
}

// fetchPages yields pages in the order of their addresses. One that comes with
// an error may have nothing but what was asked.
func (a *auditor) fetchPages(ctx context.Context, addresses []string) iter.Seq2[*page, error] {
	return func(yield func(*page, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		pages, done := make([]*page, len(addresses)), make([]chan error, len(addresses))
		for i, started := 0, 0; i < len(addresses); i++ {
			for ; started < min(i+pagesAtOnce, len(addresses)); started++ {
				p, result := &page{asked: addresses[started]}, make(chan error, 1)
				pages[started], done[started] = p, result
				go func() { result <- p.fetch(ctx, a.client) }()
			}
			if !yield(pages[i], <-done[i]) {
				return
			}
			pages[i] = nil
		}
	}
}

func (p *page) fetch(ctx context.Context, client *fetch.Client) error {
	response, err := client.Get(ctx, p.asked)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if p.status = response.StatusCode; p.status != http.StatusOK { // a 202 is a firewall's challenge
		return fetch.StatusError(p.status)
	}
	p.url, p.address = response.Request.URL, response.Request.URL.Redacted()
	p.readHeader(response.Header)
	body := io.LimitReader(response.Body, maxPageBytes)
	switch kind := strings.ToLower(response.Header.Get("Content-Type")); {
	case strings.HasPrefix(kind, "text/css"):
		text, err := io.ReadAll(body)
		p.readCSS(string(text))
		return err
	case kind == "" || strings.Contains(kind, "html"):
		return p.readHTML(body)
	}
	return nil
}

var linkHeader = lazy.Regexp(`(?i)<([^<>]*)>[^<]*?\brel="?(canonical|alternate)\b`)

func (p *page) readHeader(header http.Header) {
	for _, value := range header.Values("X-Robots-Tag") {
		p.addDirectives(everyEngine, value, true)
	}
	for _, value := range header.Values("Link") {
		for link := range strings.SplitSeq(strings.ReplaceAll(value, "<", "\n<"), "\n") {
			found := linkHeader().FindStringSubmatch(link)
			if found != nil && (strings.EqualFold(found[2], "canonical") || strings.Contains(link, "hreflang=")) {
				p.add(otherVersion, found[1])
			}
		}
	}
}

// absolute returns "" for a reference that no crawler would request.
func (p *page) absolute(reference string) string {
	if reference = strings.TrimSpace(reference); reference == "" || reference[0] == '#' || strings.HasPrefix(reference, "data:") || p.linkBytes > maxLinkBytes {
		return ""
	}
	from := cmp.Or(p.base, p.url)
	p.linkBytes += len(from.String()) + len(reference)
	address, err := from.Parse(reference)
	if err != nil || !fetch.IsURL(address.String()) {
		return ""
	}
	address.Fragment, address.User = "", nil
	return address.String()
}

// add skips a reference that is of no use to crawlers.
func (p *page) add(use *use, reference string) {
	if use == nil {
		return
	}
	if address := p.absolute(reference); address != "" {
		p.resources = append(p.resources, resource{use, address})
	}
}

var (
	cssComment   = lazy.Regexp(`(?s)/\*.*?\*/`)
	cssReference = lazy.Regexp(`(?i)(@import\s*)?(?:url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))|"([^"]*)"|'([^']*)')`)
)

func (p *page) readCSS(text string) {
	for _, found := range cssReference().FindAllStringSubmatch(cssComment().ReplaceAllString(text, " "), -1) {
		if found[1] != "" {
			p.add(stylesheet, strings.Join(found[2:], ""))
		} else {
			p.add(styleAsset, strings.Join(found[2:5], ""))
		}
	}
}
