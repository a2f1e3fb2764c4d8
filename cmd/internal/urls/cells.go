package urls

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// anyDelimiter lists what may separate the cells of a row.
const anyDelimiter = "\t,;|"

// cells splits rows. Without a delimiter it leaves a row whole, apart from its quotes.
type cells struct {
	delimiter string
	last      []string

	// The reader of quoted rows, which is fed one at a time.
	csv    *csv.Reader
	buffer *bufio.Reader
	row    strings.Reader
}

// split returns the cells of a row, which are valid until the next call.
func (c *cells) split(row string) ([]string, error) {
	switch {
	case hasQuotedCell(row, c.delimiter):
		return c.unquote(row)
	case c.delimiter == "":
		c.last = append(c.last[:0], row)
	default:
		c.last = slices.AppendSeq(c.last[:0], strings.SplitSeq(row, c.delimiter))
	}
	return c.last, nil
}

func (c *cells) unquote(row string) ([]string, error) {
	if c.csv == nil {
		c.buffer = bufio.NewReader(nil)
		c.csv = csv.NewReader(c.buffer)
		c.csv.Comma = rune(cmp.Or(c.delimiter, "\t")[0])
		c.csv.TrimLeadingSpace, c.csv.ReuseRecord, c.csv.FieldsPerRecord = c.csv.Comma != '\t', true, -1
	}
	c.row.Reset(strings.Trim(row, " "))
	c.buffer.Reset(&c.row)
	record, err := c.csv.Read()
	if err != nil {
		return nil, fmt.Errorf("%s is not valid CSV: %w", quote(row), errors.Unwrap(err))
	}
	return record, nil
}

// hasQuotedCell tells a quote that starts a cell from one within it, as in 12".
func hasQuotedCell(row, delimiters string) bool {
	for first := true; ; first = false {
		before, after, found := strings.Cut(row, `"`)
		if !found {
			return false
		}
		before = strings.TrimRight(before, " ")
		if before == "" && first || before != "" && strings.IndexByte(delimiters, before[len(before)-1]) >= 0 {
			return true
		}
		row = after
	}
}

// delimiterOf returns the delimiter that a row uses outside quotes, or "".
func delimiterOf(row string) string {
	var unquoted strings.Builder
	for i, part := range strings.Split(strings.TrimSpace(row), `"`) {
		if i%2 == 0 {
			unquoted.WriteString(part)
		}
	}
	best, most := "", 0
	for delimiter := range strings.SplitSeq(anyDelimiter, "") {
		if count := strings.Count(unquoted.String(), delimiter); count > most && best != "\t" { // no URL holds a tab
			best, most = delimiter, count
		}
	}
	return best
}
