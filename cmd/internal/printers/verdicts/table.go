package verdicts

import (
	"bufio"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// tallestHeading is how many names stand above a column. The footer has them all.
const tallestHeading = 8

type table struct {
	out      *bufio.Writer
	panel    *Panel
	style    terminal.Style
	headings []string // the lines above the first row
	columns  []column
	rules    map[int]string // those that have decided something, by line
	hasRows  bool
}

// Table prints a row for each URL, with a column for each reading, and then
// what the line numbers in it stand for. The URL comes last, so that no row
// need wait for the longest.
func Table(out *bufio.Writer, panel *Panel, style terminal.Style) Printer {
	t := &table{out: out, panel: panel, style: style, headings: make([]string, tallestHeading), rules: map[int]string{}}
	for reading, matcher := range panel.readings {
		names, width := heading(panel.Crawlers, reading), len("allowed")
		if rules := matcher.Rules(); len(rules) > 0 {
			width += len(" " + strconv.Itoa(rules[len(rules)-1].Line))
		}
		for _, name := range names {
			width = max(width, len(name))
		}
		for i, name := range names {
			t.headings[i] += fmt.Sprintf("%-*s  ", width, name)
		}
		t.columns = append(t.columns, panel.newColumn(reading, len(panel.readings), func(v Verdict) string { return t.cell(v, width) }))
	}
	t.headings[tallestHeading-1] += "URL"
	return t
}

// heading names the crawlers that share a reading, below as many blanks as make it the tallest.
func heading(crawlers []Crawler, reading int) (names []string) {
	for _, crawler := range crawlers {
		if crawler.Reading == reading {
			names = append(names, terminal.Safe(crawler.Token))
		}
	}
	if len(names) > tallestHeading {
		names = append(names[:tallestHeading-1], fmt.Sprintf("and %d more", len(names)-tallestHeading+1))
	}
	return append(make([]string, tallestHeading-len(names)), names...)
}

func (t *table) Row(url string, verdicts []Verdict) {
	if !t.hasRows {
		t.hasRows = true
		for _, line := range t.headings {
			if line = strings.TrimRight(line, " "); line != "" {
				fmt.Fprintln(t.out, t.style.Bold(line))
			}
		}
	}
	for i := range t.columns {
		_, _ = t.out.WriteString(t.columns[i].text(verdicts))
	}
	_, _ = t.out.WriteString(terminal.Safe(url))
	_ = t.out.WriteByte('\n')
}

func (t *table) cell(v Verdict, width int) string {
	text := word(v)
	if v.Line > 0 {
		text += " " + strconv.Itoa(v.Line)
		t.rules[v.Line] = v.Rule
	}
	return paint(t.style, v, text) + strings.Repeat(" ", width-len(text)+2)
}

func (t *table) Footer(urls, blocked int) {
	if t.hasRows {
		fmt.Fprintln(t.out)
		t.printReasons()
		fmt.Fprintln(t.out)
	}
	summary := fmt.Sprintf("%s of %s blocked", terminal.Number(blocked), terminal.Count(urls, "URL"))
	if blocked > 0 && len(t.columns) > 1 {
		summary += " for at least one crawler"
	}
	fmt.Fprintln(t.out, t.style.Bold(summary))
}

// printReasons lists the deciding lines, and the group that each crawler obeys.
func (t *table) printReasons() {
	if t.panel.Status != "" {
		fmt.Fprintln(t.out, t.panel.Status)
		return
	}
	for _, line := range slices.Sorted(maps.Keys(t.rules)) {
		fmt.Fprintf(t.out, "line %d: %s\n", line, terminal.Safe(t.rules[line]))
	}
	var order []string
	obeying := map[string][]string{}
	for _, crawler := range t.panel.Crawlers {
		name, group := terminal.Safe(crawler.Token), obeys(crawler.Group)
		if crawler.Group.Choice == match.Named {
			name, group = fmt.Sprintf("%s (line %d)", name, crawler.Group.Line), "own group"
		}
		if obeying[group] == nil {
			order = append(order, group)
		}
		obeying[group] = append(obeying[group], name)
	}
	for _, group := range order {
		fmt.Fprintln(t.out, t.style.Dim(strings.Join(obeying[group], ", ")+": "+group))
	}
}
