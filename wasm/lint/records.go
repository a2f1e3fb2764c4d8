package lint

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/spell"
	"github.com/crawlrules/crawlrules/wasm/lint/vocabulary"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func checkNoindex(p *pass, line *syntax.Line, _ string) {
	p.report(line, directive(line), "lint.noindex").commentOut(line, "lint.fix.comment-noindex")
}

func checkPageDirective(p *pass, line *syntax.Line, _ string) {
	if p.diagnose(line).fault == pageDirective {
		code := p.code(line)
		p.report(line, code, "lint.page-directive", code.In(p.Source)).commentOut(line, "lint.fix.comment")
	}
}

// isPageDirective takes a line that crawlers skip, and its key or else all of it.
func isPageDirective(key, code string) bool {
	word, _, _ := strings.Cut(key, ",")
	word, _, _ = strings.Cut(word, "=")
	return oneOf(word, vocabulary.PageDirectives...) || hasPrefixFold(code, "<meta") && strings.Contains(strings.ToLower(code), "robots")
}

func checkIgnoredDelay(p *pass) {
	if p.byKind[syntax.CrawlDelay] == nil {
		return
	}
	starDelay, found := p.view("*").Agent().CrawlDelay(p.File.File)
	for _, heading := range p.Headings() {
		if p.has(heading.Names, mayHonourDelay) {
			continue
		}
		for _, line := range heading.Delays {
			if seconds, _ := match.ParseDelay(p.Value(line)); line.Kind == syntax.CrawlDelay && (!found || seconds != starDelay) {
				names := func() message.Message { return p.crawlers(heading.Names) }
				p.report(line, directive(line), "lint.ignored-crawl-delay", names)
			}
		}
	}
}

func mayHonourDelay(name string) bool {
	bot := botNamed(name)
	return bot == nil || bot.CrawlDelay != bots.No
}

func checkInvalidDelay(p *pass, line *syntax.Line, value string) {
	if _, valid := match.ParseDelay(value); valid || p.isGarbled(line) {
		return
	}
	d := p.report(line, directive(line), "lint.invalid-crawl-delay", value)
	number := strings.Replace(strings.TrimRight(value, "secondSECOND;. "), ",", ".", 1)
	if _, valid := match.ParseDelay(number); valid {
		d.suggest(replace(line.Value, number), "lint.fix.number")
	}
}

func checkInvalidSignal(p *pass) {
	for i := range p.Lines {
		line := &p.Lines[i]
		if line.Kind != syntax.ContentSignal && line.Kind != syntax.ContentUsage {
			continue
		}
		at, value := line.Value.Start, p.Value(line)
		if p.isGarbled(line) {
			continue
		}
		if end := strings.IndexAny(value, " \t"); end > 0 && value[0] == '/' {
			at, value = at+end, value[end:] // a path may come first
		}
		for signal := range strings.SplitSeq(value, ",") {
			checkSignal(p, line, trimmed(at, signal))
			at += len(signal) + len(",")
		}
	}
}

// trimmed is the span of text, which starts at an offset, without its outer white space.
func trimmed(at int, text string) Span {
	inner := strings.TrimSpace(text)
	at += strings.Index(text, inner)
	return Span{Start: at, End: at + len(inner)}
}

// signalWords is what a kind of line may say.
type signalWords struct {
	names    []string
	training string
	yes, no  string
}

var (
	contentSignal = signalWords{[]string{"search", "ai-input", "ai-train", "use"}, "ai-train", "yes", "no"}
	contentUsage  = signalWords{[]string{"search", "train-ai"}, "train-ai", "y", "n"}
	uses          = []string{"immediate", "reference", "full"}
)

func checkSignal(p *pass, line *syntax.Line, signal Span) {
	const stepsToCompare = 20
	words, text := contentSignal, signal.In(p.Source)
	if line.Kind == syntax.ContentUsage {
		words = contentUsage
		text, _, _ = strings.Cut(text, ";") // parameters may follow
	}
	left, right, _ := strings.Cut(text, "=")
	nameSpan := trimmed(signal.Start, left)
	name, answer := nameSpan.In(p.Source), strings.TrimSpace(right)
	answerSpan := trimmed(signal.Start+len(text)-len(right), right)
	reportAnswer := func(meant, id string, args ...any) {
		if d := p.reportAs(Warning, "answer", line, nameSpan, id, args...); meant != "" {
			d.suggest(replace(answerSpan, meant), "lint.fix.value")
		}
	}
	switch {
	case !oneOf(name, words.names...):
		if !p.spend(stepsToCompare) {
			return
		}
		if meant := words.meantName(name); meant != "" {
			p.reportAs(Warning, "name", line, nameSpan, "lint.invalid-signal.guess", name, line.Kind.Key(), meant).
				suggest(replace(nameSpan, meant), "lint.fix.spelling")
		}
	case oneOf(name, "use"):
		if !oneOf(answer, uses...) {
			reportAnswer(spell.Nearest(answer, uses), "lint.invalid-signal.use", name, answer)
		}
	case !oneOf(answer, words.yes, words.no):
		reportAnswer(words.meantAnswer(answer), "lint.invalid-signal.answer", name, answer, words.yes, words.no)
	case line.Kind == syntax.ContentUsage:
		if exact := strings.ToLower(name + "=" + answer); text != exact {
			span := part(signal, 0, len(text))
			p.reportAs(Warning, "form", line, span, "lint.invalid-signal.guess-form", text, exact).suggest(replace(span, exact), "lint.fix.spelling")
		}
	}
}

func (v signalWords) meantName(name string) string {
	if oneOf(vocabulary.Letters(name), "aitrain", "aitraining", "train", "training", "trainai") {
		return v.training
	}
	// Too many words are one letter away from "use".
	return spell.Nearest(name, slices.DeleteFunc(slices.Clone(v.names), func(known string) bool { return known == "use" }))
}

func (v signalWords) meantAnswer(answer string) string {
	switch {
	case oneOf(answer, "y", "yes", "true", "1", "allow"):
		return v.yes
	case oneOf(answer, "n", "no", "false", "0", "disallow", "deny"):
		return v.no
	}
	return ""
}
