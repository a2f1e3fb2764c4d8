package urls

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
)

// maxLeadingRows is how many title rows and headers may precede the first URL.
const maxLeadingRows = 10

// urlHeadings name a column of URLs, the surest first.
var urlHeadings = []string{
	"url", "urls", "address", "page url", "loc", "top pages", "landing page", "page", "pages",
	"page path", "path", "paths", "uri", "link", "links", "location",
}

// layout is where a list keeps its URLs.
type layout struct {
	cells
	column, width int
	hasHeader     bool
	// Of a plain list, how many rows have been read, and how many of the first two end in a number.
	rows, numbered int
}

func (t *layout) url(row string) (string, error) {
	if t.delimiter == "" {
		row = strings.TrimSpace(row)
	}
	record, err := t.split(row)
	if err != nil {
		return "", err
	}
	if problem := t.misfit(row, record); problem != "" {
		return "", fmt.Errorf("%s %s", quote(row), problem)
	}
	url := strings.TrimSpace(record[t.column])
	if url == "" {
		return "", nil
	}
	return url, Validate(url)
}

// misfit says why a row may have been split in the wrong places, or "".
func (t *layout) misfit(row string, record []string) string {
	whole := t.delimiter == ""
	switch {
	case whole && strings.IndexByte(row, '\t') >= 0,
		len(record) > t.width && strings.TrimSpace(strings.Join(record[t.width:], "")) != "":
		return "has more columns than the first row; put quotes around a URL that holds a separator"
	case len(record) <= t.column, len(record) < t.width && !t.hasHeader:
		return "has fewer columns than the first row; put a header on the first line, with URL above the URLs"
	case whole && !t.hasHeader && row[0] != '"' && (looksLikeCells(row) || t.startsWithNumberedRows(row)):
		return "could be one URL or several columns; put a header on the first line, with URL above the URLs"
	}
	return ""
}

// looksLikeCells reports whether a line has a delimiter and a space, or a second
// URL after either. Only in a query may a delimiter lead to another URL.
func looksLikeCells(line string) bool {
	if strings.IndexByte(line, ' ') >= 0 {
		return strings.ContainsAny(line, anyDelimiter) || strings.Contains(line, " http://") || strings.Contains(line, " https://")
	}
	if strings.IndexByte(line[min(len(line), len("https:")):], ':') < 0 { // as on nearly every line
		return false
	}
	path, _, _ := strings.Cut(line, "?")
	last := strings.LastIndexAny(path, anyDelimiter)
	return last >= 0 && fetch.IsURL(path[last+1:])
}

// startsWithNumberedRows takes each row in turn. One URL may well end in ",200",
// but if the first two do, the list may be a table that has lost its header.
func (t *layout) startsWithNumberedRows(row string) bool {
	if t.rows++; t.rows > 2 {
		return false
	}
	if last := strings.LastIndexAny(row, anyDelimiter); last >= 0 && !strings.Contains(row, "?") && isNumber(row[last+1:]) {
		t.numbered++
	}
	return t.numbered == 2
}

func isNumber(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return err == nil
}

// findLayout reads past titles and a header, sets l.table, and returns the first row of URLs.
func (l *list) findLayout() (string, error) {
	var above string
	var unexplained error // about the first row, in case it is no title or header
	for range maxLeadingRows {
		row := l.row(anyDelimiter)
		if row == "" {
			break
		}
		t, record := newLayout(delimiterOf(row), row)
		if t.column = firstURL(record); t.column >= 0 {
			if above == "" {
				l.table = l.headless(t, row)
				return row, nil
			}
			if t, headings := newLayout(t.delimiter, above); t.takeUnknownHeader(headings, record) {
				l.table = t
				return row, nil
			}
			break
		}
		if t.column = urlColumn(record); t.column >= 0 {
			t.hasHeader, l.table = true, t
			return l.row(t.delimiter), nil
		}
		if above = row; unexplained == nil {
			_, invalid := t.split(row)
			unexplained = fmt.Errorf("line %d: %w", l.number, cmp.Or(invalid, Validate(strings.TrimSpace(row))))
		}
	}
	return "", unexplained
}

func newLayout(delimiter, row string) (*layout, []string) {
	t := &layout{cells: cells{delimiter: delimiter}}
	record, _ := t.split(row)
	t.width = len(record)
	return t, record
}

// headless keeps the rows of a plain list whole, as many URLs hold commas.
func (l *list) headless(t *layout, first string) *layout {
	if t.column == 0 && t.delimiter != "\t" && !l.isCSV && !hasQuotedCell(first, t.delimiter) {
		return &layout{width: 1}
	}
	return t
}

// takeUnknownHeader accepts headings in any language, but not a mistyped first
// entry, which must never be skipped.
func (t *layout) takeUnknownHeader(headings, first []string) bool {
	t.hasHeader, t.column = true, firstURL(first)
	return len(headings) > max(1, t.column) && !strings.ContainsAny(headings[t.column], "/.") && !slices.ContainsFunc(headings, isNumber)
}

func firstURL(record []string) int {
	return slices.IndexFunc(record, func(cell string) bool { return looksLikeURL(strings.TrimSpace(cell)) })
}

func urlColumn(headings []string) int {
	for _, wanted := range urlHeadings {
		isWanted := func(heading string) bool { return strings.EqualFold(strings.TrimSpace(heading), wanted) }
		if i := slices.IndexFunc(headings, isWanted); i >= 0 {
			return i
		}
	}
	return -1
}
