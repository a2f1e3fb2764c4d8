package urls

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readBytes is how much is read at once.
const readBytes = 64 << 10

// List visits the URLs of a list with one on each line, or of the URL column of a
// CSV or TSV table, up to the first error. docs/cli.md gives the grammar, and
// testdata/urls.json holds the widget's reader to the same.
//
// warn gets the first line that may be several cells. It is nil for a sitemap in
// plain text, whose lines are taken whole, as it cannot be given a header.
func List(name string, r io.Reader, warn func(error), visit func(url string) error) error {
	lines := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(r, readBytes), unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, readBytes), maxLineBytes)
	lines.Split(scanLines)
	l := &list{lines: lines}
	err := l.read(name, warn, visit)
	switch err = cmp.Or(lines.Err(), err); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s: line %d is longer than %d MiB", name, l.end, maxLineBytes>>20)
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// scanLines also ends a line at a lone CR, which Excel for Mac writes.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	line, _, _ = bytes.Cut(data, []byte{'\n'})
	if cr := bytes.IndexByte(line, '\r'); cr >= 0 && cr+1 < len(data) && data[cr+1] != '\n' {
		return cr + 1, data[:cr], nil
	}
	return bufio.ScanLines(data, atEOF)
}

type list struct {
	layout     // of width 0 until it is known
	lines      *bufio.Scanner
	start, end int // the line numbers of the last row
}

// scan stops at a read error, after which the last line may be cut short.
func (l *list) scan() bool {
	l.end++
	return l.lines.Scan() && l.lines.Err() == nil
}

// next returns a row that is neither blank nor a comment, or "". A quoted cell may span lines.
func (l *list) next() string {
	for l.scan() {
		row := l.lines.Text()
		if l.start = l.end; hasOddQuotes(row) && quotedCell().MatchString(row) {
			joined := []byte(row)
			for open := true; open && len(joined) < maxLineBytes && l.scan(); open = !hasOddQuotes(l.lines.Text()) {
				joined = append(append(joined, '\n'), l.lines.Bytes()...)
			}
			return string(joined)
		}
		if text := strings.TrimSpace(row); !isBlank(text) && (text[0] != '#' || !l.isComment(text)) {
			return row
		}
	}
	return ""
}

// findLayout reads past titles and the header, and returns the first row below them.
func (l *list) findLayout() (string, error) {
	above, aboveStart, row := "", 0, l.next()
	for titles := 0; row != "" && titles < maxTitles && layoutsOf(row, holdsURL) == nil; titles++ {
		if l.layout = namedLayout(row); l.isNamed {
			return l.next(), nil
		}
		above, aboveStart = row, l.start
		row = l.next()
	}
	if l.layout = guessLayout(above, row); above != "" && !l.hasHeader {
		return "", fmt.Errorf("line %d: %w", aboveStart, Validate(strings.TrimSpace(above)))
	}
	return row, nil
}

func (l *list) read(name string, warn func(error), visit func(string) error) error {
	isCSV := strings.HasSuffix(strings.ToLower(name), ".csv")
	row, err := l.findLayout()
	l.hasHeader = l.hasHeader || warn == nil
	for warned := false; row != ""; row = l.next() {
		url, inDoubt, err := l.url(row, isCSV)
		if err != nil {
			return fmt.Errorf("line %d: %w", l.start, err)
		}
		if inDoubt && !warned {
			warned = true
			warn(fmt.Errorf("%s: line %d: %s was read as one URL; %s", name, l.start, quote(url), addHeader))
		}
		if url == "" {
			continue
		}
		if err := visit(url); err != nil {
			return err
		}
	}
	return err
}
