package urls

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readBytes is how much is read at once.
const readBytes = 64 << 10

// ListFile yields the URLs of a file, as List does.
func ListFile(path string) Seq {
	return func(yield func(string, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield("", err)
			return
		}
		defer file.Close()
		List(path, file)(yield)
	}
}

// List yields the URLs of a list with one on each line, or of the URL column of
// a CSV or TSV table. It ends at the first error.
func List(name string, r io.Reader) Seq {
	return func(yield func(string, error) bool) {
		lines := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(r, readBytes), unicode.BOMOverride(transform.Nop)))
		lines.Buffer(make([]byte, readBytes), MaxLineBytes)
		lines.Split(scanLines)
		l := &list{lines: lines, isCSV: strings.HasSuffix(strings.ToLower(name), ".csv")}
		err := l.read(func(url string) bool { return yield(url, nil) })
		if errors.Is(lines.Err(), bufio.ErrTooLong) {
			err = fmt.Errorf("line %d is longer than %d MiB", l.number+1, MaxLineBytes>>20)
		} else if lines.Err() != nil {
			err = lines.Err()
		}
		if err != nil {
			yield("", fmt.Errorf("%s: %w", name, err))
		}
	}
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
	lines  *bufio.Scanner
	number int // of the line last read
	isCSV  bool
	table  *layout // nil until it is known
}

// scan stops at a read error, after which the last line may be cut short.
func (l *list) scan() bool {
	if !l.lines.Scan() || l.lines.Err() != nil {
		return false
	}
	l.number++
	return true
}

// next returns the next line that is neither blank nor a comment, or "".
func (l *list) next() string {
	for l.scan() {
		line := l.lines.Text()
		if text := strings.TrimSpace(line); !isBlank(text) && (text[0] != '#' || l.isRow(line)) {
			return line
		}
	}
	return ""
}

// isBlank also takes a spreadsheet's empty row for blank.
func isBlank(text string) bool {
	return strings.TrimLeft(text, ",;|\t \"") == "" && strings.Count(text, `"`)%2 == 0
}

// isRow tells a row whose first cell starts with #, such as "#,URL" or
// "#N/A,/a", from a comment.
func (l *list) isRow(line string) bool {
	if l.table == nil {
		_, headings := newLayout(delimiterOf(line), line)
		return len(headings) > 1 && strings.TrimSpace(headings[0]) == "#"
	}
	record, err := l.table.split(line)
	return l.table.column > 0 && (err != nil || len(record) > l.table.column && looksLikeURL(strings.TrimSpace(record[l.table.column])))
}

// row is next, joined with the following lines while a quoted cell is open.
func (l *list) row(delimiters string) string {
	row := l.next()
	if strings.Count(row, `"`)%2 == 0 || !hasQuotedCell(row, delimiters) {
		return row
	}
	joined, open := []byte(row), true
	for open && len(joined) < MaxLineBytes && l.scan() {
		joined = append(append(joined, '\n'), l.lines.Bytes()...)
		open = strings.Count(l.lines.Text(), `"`)%2 == 0
	}
	return string(joined)
}

func (l *list) read(yield func(string) bool) error {
	row, err := l.findLayout()
	if err != nil {
		return err
	}
	for ; row != ""; row = l.row(l.table.delimiter) {
		url, err := l.table.url(row)
		if err != nil {
			return fmt.Errorf("line %d: %w", l.number, err)
		}
		if url != "" && !yield(url) {
			break
		}
	}
	return nil
}
