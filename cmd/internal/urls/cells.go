package urls

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/lazy"
)

// separators may stand between cells, the surest first: no URL holds a tab.
const separators = "\t,;|"

var statuses = strings.Fields("200 204 301 302 303 304 307 308 400 401 403 404 410 429 500 502 503 504")

var quotedCell = lazy.Regexp(`(^|[\t,;|]) *"`)

// split appends the cells of a row as they are written, or returns nil if a quoted cell is malformed.
// encoding/csv would refuse a quote within a cell, as in 12", or else accept one that is never closed.
func split(cells []string, row, separator string) []string {
	for {
		cell, rest, more := strings.Cut(row, separator)
		if isQuoted(cell) {
			for piece, open := "", hasOddQuotes(cell); open && more; open = !hasOddQuotes(piece) {
				piece, rest, more = strings.Cut(rest, separator)
				cell = row[:len(cell)+len(separator)+len(piece)]
			}
			inner, closed := strings.CutSuffix(strings.TrimSpace(cell)[1:], `"`)
			if !closed || strings.Count(inner, `"`) != 2*strings.Count(inner, `""`) {
				return nil
			}
		}
		if cells, row = append(cells, cell), rest; !more {
			return cells
		}
	}
}

// value is a cell without its quotes and outer spaces.
func value(cell string) string {
	if cell = strings.TrimSpace(cell); isQuoted(cell) {
		return strings.TrimSpace(strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`))
	}
	return cell
}

func has(text string, c byte) bool  { return strings.IndexByte(text, c) >= 0 }
func isQuoted(cell string) bool     { return strings.HasPrefix(strings.TrimSpace(cell), `"`) }
func hasOddQuotes(text string) bool { return strings.Count(text, `"`)%2 == 1 }
func holdsURL(cell string) bool     { return looksLikeURL(value(cell)) }

// isBareURL is a quick test for nearly every line of a plain list: a valid entry that cannot be cells.
func isBareURL(line string) bool {
	for _, c := range []byte(line) {
		if !inBareURL[c] {
			return false
		}
	}
	return looksLikeURL(line) && !strings.HasPrefix(line, "//")
}

var inBareURL = func() (table [256]bool) {
	for c := byte('#'); c <= '~'; c++ {
		table[c] = !has(separators, c)
	}
	return table
}()

// isBlank also takes a spreadsheet's empty row for blank.
func isBlank(text string) bool {
	return strings.TrimLeft(text, separators+` "`) == "" && !hasOddQuotes(text)
}

// looksLikeCells reports whether a line is more likely a table's row than one URL:
// "/a,", "/a,/b", "/a,404" and "/a,Green tea" are. Within a query, which may well
// list URLs and numbers, only the last kind counts.
func looksLikeCells(line string) bool {
	path, _, _ := strings.Cut(line, "?")
	for _, mark := range [...]string{",", ";", "|", " "} {
		for _, rest, found := strings.Cut(line, mark); found && len(rest) >= len(line)-len(path); _, rest, found = strings.Cut(rest, mark) {
			isStatus := (len(rest) == 3 || len(rest) > 3 && has(separators, rest[3])) && slices.Contains(statuses, rest[:3])
			if rest == "" || isStatus || looksLikeURL(rest) {
				return true
			}
		}
	}
	return has(line, ' ') && strings.ContainsAny(line, separators)
}
