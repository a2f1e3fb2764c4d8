package urls

import (
	"fmt"
	"slices"
	"strings"
)

// maxTitles is how many rows may come before the first URL.
const maxTitles = 30

const addHeader = `put a header on the first line, such as "URL" for one column or "URL,Status" for two`

// urlHeadings name a column of URLs, the surest first.
var urlHeadings = strings.Split("url,urls,address,page url,loc,top pages,landing page,page,pages,page path,path,paths,uri,link,links,location", ",")

// layout is where a list keeps its URLs. A plain list has a width of 1.
type layout struct {
	separator     string
	column, width int
	hasHeader     bool
	isNamed       bool     // the column has one of urlHeadings
	cells         []string // of the last row
}

// layoutsOf returns a layout for each separator that gives a row a wanted cell.
func layoutsOf(row string, wanted func(cell string) bool) (found []layout) {
	for separator := range strings.SplitSeq(separators, "") {
		cells := split(nil, row, separator)
		if column := slices.IndexFunc(cells, wanted); column >= 0 {
			found = append(found, layout{separator: separator, column: column, width: len(cells), cells: cells})
		}
	}
	return found
}

// namedLayout takes a row for a header if it has one of urlHeadings.
func namedLayout(row string) layout {
	for _, heading := range urlHeadings {
		if found := layoutsOf(row, func(cell string) bool { return strings.EqualFold(value(cell), heading) }); found != nil {
			found[0].hasHeader, found[0].isNamed = true, true
			return found[0]
		}
	}
	return layout{}
}

// guessLayout takes the first row with a URL for a table's, if the row above is a
// header to it, or if it has tabs or quoted cells. Otherwise the list is plain.
func guessLayout(above, first string) layout {
	for _, l := range layoutsOf(first, holdsURL) {
		if len(split(nil, strings.TrimSpace(first), l.separator)) > 1 {
			if l.hasHeader = l.fitsHeader(above); l.hasHeader || l.separator == "\t" || slices.ContainsFunc(l.cells, isQuoted) {
				return l
			}
		}
	}
	return layout{separator: "\t", width: 1}
}

// fitsHeader accepts headings in any language, but neither a mistyped first entry nor a sentence with a comma.
func (l *layout) fitsHeader(row string) bool {
	headings := split(nil, row, l.separator)
	isNumber := func(cell string) bool { return value(cell) != "" && strings.Trim(value(cell), "0123456789.") == "" }
	return len(headings) == l.width && !strings.ContainsAny(headings[l.column], "/.") && !slices.ContainsFunc(headings, isNumber) &&
		(!strings.HasPrefix(headings[1], " ") || strings.HasPrefix(l.cells[1], " "))
}

// isComment tells a comment from a row whose first cell starts with #, such as "#,URL" or "#N/A,/a".
func (l *layout) isComment(line string) bool {
	if l.width == 0 {
		return strings.IndexAny(line, separators) != 1 || has(line, '/')
	}
	cells := split(nil, line, l.separator)
	return len(cells) <= l.column || !holdsURL(cells[l.column])
}

// url returns a row's URL, or "" for an empty cell. A line of a plain list is in
// doubt if it has a separator or a space, and so may be several cells.
func (l *layout) url(row string, isCSV bool) (url string, inDoubt bool, err error) {
	if l.width == 1 {
		if isBareURL(row) {
			return row, false, nil
		}
		row = strings.TrimSpace(row)
	}
	l.cells = split(l.cells[:0], row, l.separator)
	inDoubt = l.width == 1 && !l.hasHeader && row[0] != '"' && (has(row, ',') || has(row, ';') || has(row, '|') || has(row, ' '))
	var problem string
	switch {
	case l.cells == nil:
		problem = "is not valid CSV: a quote is not closed, or text follows it"
	case len(l.cells) <= l.column, len(l.cells) < l.width && !l.hasHeader,
		len(l.cells) > l.width && !isBlank(strings.Join(l.cells[l.width:], "")):
		problem = "does not have the columns of the first row; put quotes around a URL that holds a separator"
	case !l.isNamed && (slices.ContainsFunc(l.cells[:l.column], holdsURL) || slices.ContainsFunc(l.cells[l.column+1:], holdsURL)):
		problem = `has URLs in several columns; give the one to check the heading "URL"`
	case inDoubt && (isCSV && strings.ContainsAny(row, separators) || looksLikeCells(row)) && layoutsOf(row, holdsURL) != nil:
		problem = "could be one URL or several columns; " + addHeader
	default:
		if url = value(l.cells[l.column]); url != "" {
			err = Validate(url)
		}
		return url, inDoubt, err
	}
	return "", false, fmt.Errorf("%s %s", quote(row), problem)
}
