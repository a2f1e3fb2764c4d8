package sitemap

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// The decoder holds each open element, and a whole tag, text or comment, in
// memory. A gzipped file of a few kilobytes could make those gigabytes.
const (
	maxElementDepth = 32
	maxEntryBytes   = 4 << 20 // from one URL to the next
)

var errLargeEntry = fmt.Errorf("more than %d MiB of XML without a URL", maxEntryBytes>>20)

// urlElements are the paths, from the root, of the elements that hold a URL.
var urlElements = map[string][]string{
	"urlset":       {"urlset", "url", "loc"},
	"sitemapindex": {"sitemapindex", "sitemap", "loc"},
	"rss":          {"rss", "channel", "item", "link"},
	"feed":         {"feed", "entry", "link"},
}

// readXML goes on after an entry that is no URL, and ends at any other error.
func (s *Reader) readXML(r io.Reader, root *xml.Name, visit visitor) error {
	input := &capped{Reader: r, exceeded: errLargeEntry}
	x := &xmlReader{input: bufio.NewReaderSize(input, 64<<10), root: root}
	x.Decoder = xml.NewDecoder(x.input) // which then reads no further than each token
	if s.CharsetReader != nil {
		x.CharsetReader = func(charset string, r io.Reader) (io.Reader, error) {
			decoded, err := s.CharsetReader(charset, r)
			x.input = bufio.NewReaderSize(decoded, 64<<10)
			return x.input, err
		}
	}
	for {
		input.left = maxEntryBytes
		url, err := x.nextURL()
		if err == nil {
			err = visit(entry{url, x.wanted[0] == "sitemapindex"}, s.checkEntry(x.line, url))
		} else if fault, found := errors.AsType[*xml.SyntaxError](err); found {
			fault.Line += x.plainLines
		} else if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

type xmlReader struct {
	*xml.Decoder
	root   *xml.Name
	path   []string // of the open elements
	wanted []string // one of urlElements, once the root is known
	text   []byte
	line   int // on which the last URL ends

	input      *bufio.Reader
	plain      plainEntry
	afterPlain bool // the last URL was of a plain entry
	plainLines int  // how many lines the decoder has not seen
}

// takePlain reads the next entry without the decoder, if all of it is buffered and plain.
func (x *xmlReader) takePlain() bool {
	if len(x.path) != 1 || x.wanted[len(x.wanted)-1] != "loc" {
		return false
	}
	ahead, _ := x.input.Peek(x.input.Buffered())
	if !x.plain.read(ahead, x.wanted[1]) {
		return false
	}
	x.plainLines += bytes.Count(ahead[:x.plain.locEnd], []byte("\n"))
	x.noteLine()
	x.plainLines += bytes.Count(ahead[x.plain.locEnd:x.plain.at], []byte("\n"))
	_, _ = x.input.Discard(x.plain.at)
	return true
}

func (x *xmlReader) noteLine() {
	line, _ := x.InputPos()
	x.line = line + x.plainLines
}

// nextURL returns the text of the next wanted element or, in Atom, its href.
func (x *xmlReader) nextURL() (string, error) {
	// Only after an end tag is the decoder sure to hold nothing back.
	for inLink, afterEnd := false, x.afterPlain; ; {
		if x.afterPlain = afterEnd && x.takePlain(); x.afterPlain {
			return string(bytes.TrimSpace(x.plain.loc)), nil
		}
		token, err := x.Token()
		_, afterEnd = token.(xml.EndElement)
		if errors.Is(err, io.EOF) && x.wanted == nil {
			err = errors.New("not a sitemap: it is empty")
		}
		if err != nil {
			return "", err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if err := x.open(token.Name); err != nil {
				return "", err
			}
			if rel := attribute(token, "rel"); slices.Equal(x.path, x.wanted) && (rel == "" || rel == "alternate") {
				inLink, x.text = true, append(x.text[:0], attribute(token, "href")...)
			}
		case xml.CharData:
			if inLink && len(x.path) == len(x.wanted) {
				x.text = append(x.text, token...)
			}
		case xml.EndElement:
			if x.path = x.path[:len(x.path)-1]; inLink && len(x.path) < len(x.wanted) {
				x.noteLine()
				return strings.TrimSpace(string(x.text)), nil
			}
		}
	}
}

func (x *xmlReader) open(name xml.Name) error {
	if x.path = append(x.path, name.Local); len(x.path) == 1 {
		x.wanted, *x.root = urlElements[name.Local], name
	}
	switch {
	case x.wanted == nil:
		return fmt.Errorf("not a sitemap: it starts with <%.40s>", name.Local)
	case len(x.path) > maxElementDepth:
		return fmt.Errorf("elements are nested more than %d deep", maxElementDepth)
	}
	return nil
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
