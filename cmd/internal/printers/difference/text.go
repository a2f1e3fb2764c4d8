// Package difference prints how two robots.txt files differ in effect.
package difference

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/message"
)

// Text says who loses and gains what by purpose, then gives a paragraph for each
// change, and then the Summary. Long lists of crawlers are cut short, unless all is set.
func Text(d diff.Difference, style terminal.Style, all bool) string {
	lead := strings.Join(headlines(d, terminal.Safe), "\n")
	if lead != "" {
		lead += "\n\n"
	}
	return lead + details(d, style, all) + Summary(d) + "\n"
}

func details(d diff.Difference, style terminal.Style, all bool) string {
	var b strings.Builder
	for _, change := range d.Changes {
		fmt.Fprintln(&b, style.Bold(Audience(change.Agents, change.Except, all).String()))
		writeExamples(&b, "  ", change.Examples, style)
		if change.More {
			fmt.Fprintln(&b, style.Dim("  and there may be more"))
		}
		if d.Counted > 0 {
			fmt.Fprintf(&b, "  Of %s: %s lost, %s gained\n",
				terminal.Count(d.Counted, "listed page"), terminal.Number(change.Lost), terminal.Number(change.Gained))
			writeExamples(&b, "    ", change.Pages, style)
		}
		b.WriteByte('\n')
	}
	for _, record := range d.Records {
		fmt.Fprintln(&b, style.Bold(Subject(record, all).String()))
		removed, added := RemovedAndAdded(record)
		for _, value := range removed {
			fmt.Fprintln(&b, " ", style.Red("-"), terminal.Safe(value))
		}
		for _, value := range added {
			fmt.Fprintln(&b, " ", style.Green("+"), terminal.Safe(value))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func writeExamples(b *strings.Builder, indent string, examples []diff.Example, style terminal.Style) {
	const widest = 48 // a longer URL does not push the other rows out
	width := 0
	for _, e := range examples {
		if length := utf8.RuneCountInString(terminal.Safe(e.URL)); length <= widest {
			width = max(width, length)
		}
	}
	for _, e := range examples {
		verb := style.Red("loses")
		if e.After {
			verb = style.Green("gains")
		}
		fmt.Fprintf(b, "%s%s  %-*s  %s\n", indent, verb, width, terminal.Safe(e.URL), style.Dim(grounds(e)))
	}
}

func grounds(e diff.Example) string {
	var parts []string
	if e.BeforeRule != "" {
		parts = append(parts, `was "`+e.BeforeRule+`"`)
	}
	if e.AfterRule != "" {
		parts = append(parts, `now "`+e.AfterRule+`"`)
	}
	return terminal.Safe(strings.Join(parts, ", "))
}

// Summary says what is known of all that is not listed.
func Summary(d diff.Difference) string {
	const gaveUp = ", but the rules are too intricate to prove that there is none."
	switch {
	case d.Empty() && d.Proven:
		return "No difference: proven for every crawler and every URL."
	case d.Empty():
		return "No difference was found" + gaveUp
	case len(d.Changes) == 0 && d.Proven:
		return "No verdict changes: proven for every crawler and every URL."
	case len(d.Changes) == 0:
		return "No changed verdict was found" + gaveUp
	case d.Proven:
		return "No verdict changes for any other crawler: proven for every URL."
	}
	return "No change was found for any other crawler" + gaveUp
}

// Subject names a changed record and the crawlers that it is for, safely.
func Subject(record diff.RecordChange, all bool) message.Message {
	if len(record.Agents) == 0 || record.Agents[0] == record.Key {
		return message.Message{Value: record.Key}
	}
	return message.New("audience.record", record.Key, Audience(record.Agents, record.Except, all))
}

// RemovedAndAdded returns the values that only one side has.
func RemovedAndAdded(record diff.RecordChange) (removed, added []string) {
	return missingFrom(record.After, record.Before), missingFrom(record.Before, record.After)
}

func missingFrom(sorted, values []string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		_, found := slices.BinarySearch(sorted, value)
		return found
	})
}
