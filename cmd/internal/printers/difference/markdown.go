package difference

import (
	"cmp"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/diff"
)

// GitHub takes a comment of 65,536 characters. These leave room for a workflow's own words.
const (
	summaryBytes = 15_000
	detailBytes  = 45_000
)

// Markdown returns a comment for a pull request: the outcome, a line for each purpose,
// and the details folded away. A file's text stands only in code, where it can become
// no markup, link or mention.
func Markdown(d diff.Difference, all bool) string {
	comment := "### robots.txt: " + outcome(d) + "\n\n"
	var items []string
	for _, line := range headlines(d, code) {
		items = append(items, "- "+line)
	}
	for i, record := range d.Records {
		if i == 2*few {
			items = append(items, "- And "+terminal.Count(len(d.Records)-i, "more record"))
			break
		}
		items = append(items, "- "+recordItem(record))
	}
	if len(items) > 0 {
		comment += fit(items, summaryBytes) + "\n"
	}
	if !d.Empty() {
		lines := strings.Split(strings.TrimSpace(details(d, terminal.Style{}, all)), "\n")
		for i, line := range lines {
			lines[i] = withoutBackticks(clip(line, 5000))
		}
		comment += "<details><summary>Crawlers and rules</summary>\n\n```text\n" + fit(lines, detailBytes) + "```\n\n</details>\n\n"
	}
	return comment + Summary(d) + "\n"
}

func outcome(d diff.Difference) string {
	switch search := d.Purpose(bots.Search); {
	case search.Loses():
		return "⚠️ search engines lose URLs"
	case search.Unproven:
		return "⚠️ search engines may lose URLs"
	case d.Empty() && d.Proven:
		return "no difference"
	}
	return "search engines lose nothing"
}

func recordItem(record diff.RecordChange) string {
	removed, added := RemovedAndAdded(record)
	var clauses []string
	if len(removed) > 0 {
		clauses = append(clauses, "removed "+list(removed, code))
	}
	if len(added) > 0 {
		clauses = append(clauses, "added "+list(added, code))
	}
	return code(clip(Subject(record, false).String(), 120)) + ": " + strings.Join(clauses, "; ")
}

func code(text string) string {
	return "`" + cmp.Or(withoutBackticks(terminal.Safe(text)), " ") + "`"
}

// withoutBackticks spells out the one character that could end a span or block of code.
func withoutBackticks(text string) string { return strings.ReplaceAll(text, "`", `\x60`) }

// fit joins as many whole lines as fit, and says how many are left out.
func fit(lines []string, bytes int) string {
	var b strings.Builder
	for i, line := range lines {
		if b.Len()+len(line) >= bytes {
			return b.String() + "… and " + terminal.Count(len(lines)-i, "more line") + ", which crawlrules diff prints as text\n"
		}
		b.WriteString(line + "\n")
	}
	return b.String()
}
