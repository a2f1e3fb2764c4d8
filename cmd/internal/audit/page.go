package audit

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
)

const (
	maxPageBytes = 4 << 20 // how much of a page is read
	// maxLinkBytes bounds a page's URLs, each of which may repeat a very long base.
	maxLinkBytes = 16 << 20
)

// page is what a search engine takes from a page. Its URLs are absolute.
type page struct {
	url       *url.URL // after redirects
	resources []string // stylesheets and scripts
	links     []string
	noindex   bool
}

func (a *auditor) fetchPage(ctx context.Context, address string) (*page, error) {
	response, err := a.client.Open(ctx, address)
	if err != nil {
		return nil, err
	}
	defer response.Close()
	p := &page{url: response.URL, noindex: slices.ContainsFunc(response.Header.Values("X-Robots-Tag"), headerSaysNoindex)}
	if kind := response.Header.Get("Content-Type"); kind != "" && !strings.Contains(strings.ToLower(kind), "html") {
		return p, nil
	}
	return p, p.read(io.LimitReader(response, maxPageBytes))
}

// read needs no tree, and so takes time and memory in proportion to any page.
func (p *page) read(body io.Reader) error {
	var base *url.URL
	linkBytes := 0
	add := func(list *[]string, reference string) {
		if reference = strings.TrimSpace(reference); reference == "" || linkBytes > maxLinkBytes {
			return
		}
		from := cmp.Or(base, p.url)
		linkBytes += len(from.String()) + len(reference)
		if address, err := from.Parse(reference); err == nil && fetch.IsURL(address.String()) {
			address.Fragment, address.User = "", nil
			*list = append(*list, address.String())
		}
	}
	for tokens := html.NewTokenizer(body); ; {
		switch tokens.Next() {
		case html.ErrorToken:
			if errors.Is(tokens.Err(), io.EOF) {
				return nil
			}
			return tokens.Err()
		case html.StartTagToken, html.SelfClosingTagToken:
		default:
			continue
		}
		switch tag := tokens.Token(); tag.Data {
		case "base":
			if href := attribute(tag, "href"); base == nil && href != "" {
				base, _ = p.url.Parse(href)
			}
		case "script":
			add(&p.resources, attribute(tag, "src"))
		case "link":
			if hasWord(attribute(tag, "rel"), "stylesheet", "modulepreload") {
				add(&p.resources, attribute(tag, "href"))
			}
		case "a":
			add(&p.links, attribute(tag, "href"))
		case "meta":
			if addressesEngines(attribute(tag, "name")) && saysNoindex(attribute(tag, "content")) {
				p.noindex = true
			}
		}
	}
}

func attribute(tag html.Token, name string) string {
	for _, a := range tag.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func hasWord(text string, wanted ...string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool { return slices.Contains(wanted, word) })
}

func addressesEngines(name string) bool { return hasWord(name, "robots", "googlebot", "bingbot") }

func saysNoindex(directives string) bool {
	for directive := range strings.SplitSeq(directives, ",") {
		// "max-image-preview: none" is not the directive "none".
		if hasWord(directive, "noindex") || strings.EqualFold(strings.TrimSpace(directive), "none") {
			return true
		}
	}
	return false
}

// headerSaysNoindex reads an X-Robots-Tag, which may start with "crawler:".
func headerSaysNoindex(value string) bool {
	name, rest, _ := strings.Cut(value, ":")
	switch name = strings.ToLower(name); {
	case addressesEngines(name):
		return saysNoindex(rest)
	case rest == "" || strings.Contains(name, ",") || strings.HasPrefix(name, "max-") || name == "unavailable_after":
		return saysNoindex(value)
	}
	return false
}
