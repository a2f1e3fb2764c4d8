package sitemap

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
)

// maxBytes is the size of the largest sitemap, packed or unpacked. The
// protocol allows 50 MiB.
const maxBytes = 256 << 20

var errLargeSitemap = fmt.Errorf("larger than %d MiB", maxBytes>>20)

// entry is a page, or a sitemap that an index lists.
type entry struct {
	url       string
	isSitemap bool
}

// visitor gets each entry of a file, with its fault if it is not valid. It returns
// an error to end the reading.
type visitor func(e entry, fault error) error

// read visits the entries of one file, and fills in its Root and Bytes.
func (s *Reader) read(r io.Reader, file *File, visit visitor) error {
	unpacked, err := unpack(r)
	if err != nil {
		return err
	}
	counted := &capped{unpacked, maxBytes, errLargeSitemap}
	defer func() { file.Bytes = maxBytes - counted.left }()
	text := bufio.NewReader(counted)
	start, err := text.Peek(512)
	switch start = bytes.TrimLeft(start, "\uFEFF \t\r\n"); {
	case err != nil && !errors.Is(err, io.EOF): // which no Read would repeat
		return err
	case len(start) == 0 || start[0] == '<':
		return s.readXML(text, &file.Root, visit)
	case s.List == nil || isURL(string(start)):
		return s.readLines(text, visit)
	}
	return s.List(text, func(url string) error { return visit(entry{url: url}, nil) })
}

// readLines ends at the first line that is no URL, as the file may be anything.
func (s *Reader) readLines(r io.Reader, visit visitor) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxEntryBytes)
	// After a read error, the last line may be cut short.
	for number := 1; lines.Scan() && lines.Err() == nil; number++ {
		if url := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\uFEFF")); url != "" {
			fault := s.checkEntry(number, url)
			if err := visit(entry{url: url}, fault); err != nil || fault != nil {
				return err
			}
		}
	}
	return lines.Err()
}

func unpack(r io.Reader) (io.Reader, error) {
	packed := bufio.NewReader(&capped{r, maxBytes, errLargeSitemap})
	switch magic, err := packed.Peek(2); {
	case string(magic) == "\x1f\x8b":
		return gzip.NewReader(packed)
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	}
	return packed, nil
}

// capped fails once it has given more than a number of bytes.
type capped struct {
	io.Reader
	left     int
	exceeded error
}

func (c *capped) Read(p []byte) (int, error) {
	if c.left < 0 {
		return 0, c.exceeded
	}
	n, err := c.Reader.Read(p)
	c.left -= n
	return n, err
}
