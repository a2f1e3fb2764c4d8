package lint

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/spell"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var invalidSignalCheck = Check{
	ID: "invalid-signal", Severity: Warning, Title: "A Content-Signal is misspelt",
	Explanation: "The signals are `search`, `ai-input` and `ai-train`, each `yes` or `no`, with commas between them. " +
		"A near miss states nothing. Other names, such as `use`, are not reported.",
	run: func(p *pass) {
		p.each(syntax.ContentSignal, func(line *syntax.Line, value string) {
			if holdsKey(value) || p.hasInvisible(line) {
				return
			}
			at := line.Value.Start
			if end := strings.IndexAny(value, " \t"); end > 0 && value[0] == '/' {
				at, value = at+end, value[end:] // a path may come first
			}
			for signal := range strings.SplitSeq(value, ",") {
				checkSignal(p, line, at, signal)
				at += len(signal) + len(",")
			}
		})
	},
}

func checkSignal(p *pass, line *syntax.Line, at int, signal string) {
	const stepsToCompare = 20
	written, answer, _ := strings.Cut(signal, "=")
	name := strings.TrimSpace(written)
	at += strings.Index(written, name)
	span := syntax.Span{Start: at, End: at + len(name)}
	switch {
	case oneOf(name, signalNames...):
		if answer = strings.TrimSpace(answer); !oneOf(answer, "yes", "no") {
			p.reportAs(Warning, "answer", line, span, func() string {
				return quote(name) + " takes yes or no, not " + quote(answer) + ", so it states nothing."
			})
		}
	case p.afford(stepsToCompare):
		if meant := meantSignal(name); meant != "" {
			p.reportAs(Warning, "name", line, span, func() string {
				return quote(name) + " is not a signal, so it states nothing; did you mean " + quote(meant) + "?"
			}).suggest("Correct the spelling", replace(span, meant))
		}
	}
}

var signalNames = []string{"search", "ai-input", "ai-train"}

func meantSignal(name string) string {
	if oneOf(strings.Map(dropPunctuation, name), "aitraining", "train", "training", "trainai") {
		return "ai-train"
	}
	return spell.Nearest(name, signalNames)
}
