package verdicts

import (
	"fmt"
	"io"

	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/match"
)

type detail struct {
	out   io.Writer
	panel *Panel
	style terminal.Style
}

// Detail prints each crawler's verdict with the rule and group that decide it. It suits a single URL.
func Detail(out io.Writer, panel *Panel, style terminal.Style) Printer {
	return &detail{out, panel, style}
}

func (d *detail) Footer(_, _ int) {}

func (d *detail) Row(url string, verdicts []Verdict) {
	var nameWidth, ruleWidth int
	for _, crawler := range d.panel.Crawlers {
		nameWidth = max(nameWidth, len(terminal.Safe(crawler.Token)))
		ruleWidth = max(ruleWidth, len(decidingRule(verdicts[crawler.Reading])))
	}
	const widestColumn = 48
	fmt.Fprintln(d.out, d.style.Bold(terminal.Safe(url)))
	for _, crawler := range d.panel.Crawlers {
		v := verdicts[crawler.Reading]
		fmt.Fprintf(d.out, "  %-*s  %s  ", nameWidth, terminal.Safe(crawler.Token), paint(d.style, v, word(v)))
		if d.panel.Status != "" {
			fmt.Fprintln(d.out, d.panel.Status)
			continue
		}
		fmt.Fprintf(d.out, "%-*s  %s\n", min(ruleWidth, widestColumn), decidingRule(v), d.style.Dim(obeys(crawler.Group)))
	}
}

func decidingRule(v Verdict) string {
	switch {
	case v.Exempt:
		return "robots.txt is always allowed"
	case v.Line == 0:
		return "no rule matches"
	}
	return fmt.Sprintf("line %d: %s", v.Line, terminal.Safe(v.Rule))
}

// obeys is Group.Reason, short enough for a column.
func obeys(g match.Group) string {
	switch g.Choice {
	case match.Named:
		return fmt.Sprintf("own group, line %d", g.Line)
	case match.Fallback, match.Star:
		return fmt.Sprintf("%s group, line %d", g.Name, g.Line)
	case match.IgnoresStar:
		return "not named, and ignores *"
	default:
		return "no group applies"
	}
}

func word(v Verdict) string {
	if v.Allowed {
		return "allowed"
	}
	return "blocked"
}

func paint(style terminal.Style, v Verdict, text string) string {
	if v.Allowed {
		return style.Green(text)
	}
	return style.Red(text)
}
