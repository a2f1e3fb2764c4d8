package audit

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// readHTML builds no tree, and so takes time and memory in proportion to any page.
func (p *page) readHTML(body io.Reader) error {
	var last html.Token // the tag that a text follows
	var sourceUse *use  // of a <source>: that of the last <video> or <audio>
	for tokens := html.NewTokenizer(body); ; {
		switch tokens.Next() {
		case html.ErrorToken:
			p.chooseCardImages()
			if errors.Is(tokens.Err(), io.EOF) {
				return nil
			}
			return tokens.Err()
		case html.StartTagToken, html.SelfClosingTagToken:
			switch last = tokens.Token(); last.Data {
			case "noscript": // holds the real address of an image that loads lazily
				tokens.NextIsNotRawText()
			case "video":
				sourceUse = video
			case "audio":
				sourceUse = embedded
			}
			p.readTag(last, sourceUse)
		case html.TextToken:
			p.readText(last, tokens.Text())
		default:
			last = html.Token{}
		}
	}
}

func (p *page) readTag(tag html.Token, sourceUse *use) {
	p.readCSS(attribute(tag, "style"))
	switch tag.Data {
	case "base":
		if href := attribute(tag, "href"); p.base == nil && href != "" {
			p.base, _ = p.url.Parse(href)
		}
	case "a":
		p.addLink(tag)
	case "source", "video", "audio":
		p.add(sourceUse, attribute(tag, "src"))
		p.add(image, attribute(tag, "poster"))
		p.addSrcset(attribute(tag, "srcset"))
	case "img":
		p.add(image, attribute(tag, "src"))
		p.add(image, attribute(tag, "data-src"))
		p.addSrcset(attribute(tag, "srcset"))
	case "script":
		p.add(script, attribute(tag, "src"))
	case "iframe", "embed", "track":
		p.add(embedded, attribute(tag, "src"))
	case "object":
		p.add(embedded, attribute(tag, "data"))
	case "link":
		p.add(linkUse(tag), attribute(tag, "href"))
		p.addSrcset(attribute(tag, "imagesrcset"))
	case "meta":
		p.readMeta(tag)
	}
}

func (p *page) addLink(tag html.Token) {
	style := strings.ReplaceAll(strings.ToLower(attribute(tag, "style")), " ", "")
	unseen := strings.Contains(style, "display:none") || strings.Contains(style, "visibility:hidden") ||
		slices.ContainsFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == "hidden" || a.Key == "aria-hidden" && a.Val == "true" })
	switch address := p.absolute(attribute(tag, "href")); {
	case address == "":
	case unseen || hasWord(attribute(tag, "rel"), "nofollow"):
		p.traps = append(p.traps, address)
	default:
		p.links = append(p.links, address)
	}
}

// linkUse returns nil for a link that crawlers have no need of.
func linkUse(tag html.Token) *use {
	rel, kind := attribute(tag, "rel"), strings.ToLower(attribute(tag, "type"))
	switch {
	case hasWord(rel, "stylesheet"):
		return stylesheet
	case hasWord(rel, "modulepreload"):
		return script
	case hasWord(rel, "preload"):
		return preloadUses[strings.ToLower(attribute(tag, "as"))]
	case hasWord(rel, "icon", "apple-touch-icon", "apple-touch-icon-precomposed"):
		return icon
	case hasWord(rel, "image_src"):
		return previewImage
	case hasWord(rel, "manifest"):
		return manifest
	case hasWord(rel, "alternate") && slices.Contains([]string{"application/rss+xml", "application/atom+xml", "application/feed+json"}, kind):
		return feed
	case hasWord(rel, "canonical", "amphtml"), hasWord(rel, "alternate") && attribute(tag, "hreflang") != "":
		return otherVersion
	}
	return nil
}

var (
	preloadUses = map[string]*use{"style": stylesheet, "script": script, "font": styleAsset, "image": image, "fetch": embedded}
	metaUses    = map[string]*use{
		"og:image": previewImage, "og:image:url": previewImage, "og:image:secure_url": previewImage,
		"og:video": previewVideo, "og:video:url": previewVideo, "og:video:secure_url": previewVideo,
		"twitter:image": cardImage, "twitter:image:src": cardImage,
	}
	structuredUses = map[string]*use{"image": image, "logo": image, "photo": image, "thumbnail": image, "thumbnailUrl": image}
)

func (p *page) readMeta(tag html.Token) {
	name, content := attribute(tag, "name"), attribute(tag, "content")
	p.addDirectives(name, content, false)
	p.add(metaUses[strings.ToLower(attribute(tag, "property"))], content)
	p.add(metaUses[strings.ToLower(name)], content)
}

// chooseCardImages lets X fall back on og:image where a page has no twitter:image.
func (p *page) chooseCardImages() {
	if slices.ContainsFunc(p.resources, func(r resource) bool { return r.use == cardImage }) {
		return
	}
	for i := range p.resources {
		if p.resources[i].use == previewImage {
			p.resources[i].use = onlyPreviewImage
		}
	}
}

// addSrcset reads "a.png 1x, b,c.png 2x": a URL may hold commas, but not end in one.
func (p *page) addSrcset(srcset string) {
	const space = " \t\r\n\f"
	for rest := srcset; rest != ""; {
		address := strings.TrimLeft(rest, space+",")
		rest = ""
		if end := strings.IndexAny(address, space); end >= 0 {
			address, rest = address[:end], address[end:]
		}
		if !strings.HasSuffix(address, ",") {
			_, rest, _ = strings.Cut(rest, ",")
		}
		p.add(image, strings.TrimRight(address, ","))
	}
}

func (p *page) readText(tag html.Token, text []byte) {
	switch {
	case tag.Data == "style":
		p.readCSS(string(text))
	case tag.Data == "script" && hasWord(attribute(tag, "type"), "application/ld+json"):
		var data any
		if json.Unmarshal(text, &data) == nil { // crawlers skip what is broken
			p.readStructured(data, nil)
		}
	}
}

// readStructured finds the images and videos of JSON-LD. A string has the given use, which may be nil.
func (p *page) readStructured(value any, given *use) {
	switch value := value.(type) {
	case string:
		p.add(given, value)
	case []any:
		for _, item := range value {
			p.readStructured(item, given)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			use := structuredUses[key]
			switch {
			case key == "contentUrl" && value["@type"] == "VideoObject":
				use = video
			case (key == "url" || key == "contentUrl") && (given == image || value["@type"] == "ImageObject"):
				use = image
			}
			p.readStructured(value[key], use)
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
