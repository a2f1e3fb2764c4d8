// Package sitemap streams the URLs of sitemaps in any format that search engines
// take: XML, an index, RSS, Atom or a plain list, gzipped or not. It opens nothing
// itself, and its memory does not grow with the pages.
package sitemap

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/url"
	"strings"
)

// The protocol allows 50,000 sitemaps to an index, and no index in another.
const (
	maxSitemaps    = 100_000
	maxIndexDepth  = 3
	maxListedBytes = 32 << 20 // of the sitemaps' addresses, which are kept
)

// ErrTooMany ends a sequence that has reached Reader.Max.
var ErrTooMany = errors.New("too many sitemaps")

// Error is why one sitemap could not be read to its end.
type Error struct {
	Location string
	Err      error
}

func (e *Error) Error() string {
	if u, err := url.Parse(e.Location); err == nil && u.User != nil {
		return u.Redacted() + ": " + e.Err.Error()
	}
	return e.Location + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// RelativeError is for an entry that lacks its scheme or host.
type RelativeError struct {
	URL string
	Err error
}

func (e *RelativeError) Error() string { return e.Err.Error() }

// File is what search engines judge a sitemap by, apart from its URLs.
type File struct {
	Location string
	Depth    int      // how many indexes led to it
	Root     xml.Name // empty for a plain list
	Bytes    int      // unpacked
	Entries  int
}

// Reader reads sitemaps, each at most once. It needs only Open, and is not safe
// for concurrent use.
type Reader struct {
	// Open gets the location that Pages was given, and the http(s) URLs that
	// indexes list. Those are a site's choice, and may be on any host.
	Open func(ctx context.Context, location string) (io.ReadCloser, error)
	Max  int // how many sitemaps to read; by default 100,000
	// Done, if not nil, gets each sitemap that has an entry or no fault.
	Done func(File)

	// Locate, if not nil, gives the location to open for a URL that an index lists.
	Locate func(index, listed string) string
	// CharsetReader is that of xml.Decoder. Without it, only UTF-8 is read, as the protocol asks.
	CharsetReader func(charset string, input io.Reader) (io.Reader, error)
	// List, if not nil, reads text that does not start with a URL, such as a table.
	// It must end at an error of visit, and return that.
	List func(r io.Reader, visit func(url string) error) error
	// Validate replaces the demand that an entry be a whole http(s) URL on one line.
	Validate func(entry string) error

	seen        map[string]bool
	listedBytes int
}

// Count returns how many sitemaps and indexes have been asked for.
func (s *Reader) Count() int { return len(s.seen) }

// Pages yields the URLs of a sitemap or, for an index, of the sitemaps that it lists.
// Each error is an *Error. After one, Pages goes on with what can still be read.
func (s *Reader) Pages(ctx context.Context, location string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) { s.walk(ctx, location, 0, yield) }
}

// walk reports whether more URLs are wanted.
func (s *Reader) walk(ctx context.Context, location string, depth int, yield func(string, error) bool) bool {
	if s.seen[location] {
		return true
	}
	if most := cmp.Or(s.Max, maxSitemaps); len(s.seen) == most {
		yield("", &Error{location, fmt.Errorf("%w: at most %d are read", ErrTooMany, most)})
		return false
	}
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	s.seen[location] = true

	var children []string
	file, sound, wanted := File{Location: location, Depth: depth}, true, true
	visit := func(e entry, fault error) error {
		if sound = sound && fault == nil; e.url != "" {
			file.Entries++
		}
		if fault == nil && e.isSitemap {
			fault = s.checkChild(e.url, len(children), depth)
		}
		switch {
		case fault != nil:
			wanted = yield("", &Error{location, fault})
		case !e.isSitemap:
			wanted = yield(e.url, nil)
		case s.Locate != nil:
			children = append(children, s.Locate(location, e.url))
		default:
			children = append(children, e.url)
		}
		if !wanted {
			return context.Canceled
		}
		return nil
	}
	if err := s.open(ctx, &file, visit); !wanted || err != nil && visit(entry{}, err) != nil {
		return false
	}
	if s.Done != nil && (sound || file.Entries > 0) {
		s.Done(file)
	}
	for _, child := range children {
		if !s.walk(ctx, child, depth+1, yield) {
			return false
		}
	}
	return true
}

func (s *Reader) checkChild(listed string, earlier, depth int) error {
	switch s.listedBytes += len(listed); {
	case !isURL(listed): // so that a site can never name a local file
		return &RelativeError{listed, fmt.Errorf("the index lists %.80q, which is not a whole URL", listed)}
	case s.listedBytes > maxListedBytes:
		return fmt.Errorf("the indexes list more than %d MiB of addresses", maxListedBytes>>20)
	case earlier == maxSitemaps:
		return fmt.Errorf("the index lists more than %d sitemaps", maxSitemaps)
	case depth == maxIndexDepth:
		return fmt.Errorf("sitemap indexes are nested more than %d deep", maxIndexDepth)
	}
	return nil
}

func (s *Reader) open(ctx context.Context, file *File, visit visitor) error {
	body, err := s.Open(ctx, file.Location)
	if err != nil {
		return err
	}
	defer body.Close()
	return s.read(body, file, visit)
}

func isURL(text string) bool {
	scheme, _, found := strings.Cut(text, "://")
	return found && (strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http"))
}

// checkEntry says on which line an entry is not valid.
func (s *Reader) checkEntry(line int, text string) error {
	var err error
	if s.Validate != nil {
		err = s.Validate(text)
	} else if !isURL(text) || strings.ContainsAny(text, "\r\n") {
		err = fmt.Errorf("%.80q is not a whole URL", text)
	}
	if err == nil {
		return nil
	}
	if err = fmt.Errorf("line %d: %w", line, err); text != "" && !isURL(text) {
		return &RelativeError{text, err}
	}
	return err
}
