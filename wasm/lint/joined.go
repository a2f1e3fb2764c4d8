package lint

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/internal/scan"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func checkJoinedLines(p *pass, line *syntax.Line, value string) {
	starts, key := laterKeys(value), ""
	if starts == nil {
		starts, key = laterValues(line.Kind, value), line.Kind.Key()+": "
	}
	if starts == nil || line.Kind <= syntax.Unknown || p.escapedEnds(line) != nil {
		return
	}
	severity := Warning
	if line.Kind == syntax.UserAgent && containsAny(strings.ToLower(value), "disallow: /", "disallow:/") {
		severity = Error
	}
	for _, at := range starts {
		from := len(trimSeparators(value[:at]))
		p.reportAs(severity, "", line, line.Value, "lint.joined-lines", value).
			suggest(replace(part(line.Value, from, at), p.lineEnd+key), "lint.fix.split")
	}
}

const listSeparators = " \t,;|"

// encodedSpace separates entries too, since tools that write a robots.txt encode the space in "/a/, /b/".
const encodedSpace = "%20"

// trimSeparators removes those that text ends with.
func trimSeparators(text string) string {
	for more := true; more; {
		text, more = strings.CutSuffix(strings.TrimRight(text, listSeparators), encodedSpace)
	}
	return text
}

// laterKeys returns where further fields start in a value.
func laterKeys(value string) (starts []int) {
	for end := 0; ; end++ {
		colon := strings.IndexByte(value[end:], ':')
		if colon < 0 {
			return starts
		}
		end += colon
		for _, kind := range [...]syntax.Kind{syntax.Disallow, syntax.Allow, syntax.UserAgent, syntax.Sitemap, syntax.CrawlDelay} {
			// Wikis have paths such as /Special:Sitemap:, so a key counts only at a word's start or in its usual case.
			start := end - len(kind.Key())
			if start >= 0 && strings.EqualFold(value[start:end], kind.Key()) &&
				(start == 0 || scan.IsSpace(value[start-1]) || strings.HasPrefix(value[end:], ": ")) {
				starts = append(starts, start)
				break
			}
		}
	}
}

// laterValues returns where the further paths of a rule start, or the further
// URLs of a Sitemap line. Every entry of the list must look like one.
func laterValues(kind syntax.Kind, value string) (starts []int) {
	isEntry := hasScheme
	switch {
	case kind.IsRule() && strings.ContainsAny(value, " ,;|%") && // one pass rules out most
		containsAny(value, " /", ",/", ";/", "|/", "%20/", " *.", ",*.", "|*.", "%20*."):
		isEntry = func(text string) bool {
			return len(text) > 1 && text[0] == '/' && text != "/*" || len(text) > 2 && strings.HasPrefix(text, "*.")
		}
	case kind != syntax.Sitemap:
		return nil
	}
	value = strings.ReplaceAll(value, encodedSpace, "   ") // of the same length, so that offsets hold
	for at := 0; at < len(value); {
		length := strings.IndexAny(value[at:], listSeparators)
		if length < 0 {
			length = len(value) - at
		}
		// "/*,/" is about paths that have a comma.
		if !isEntry(value[at:at+length]) || length > 0 && strings.HasPrefix(value[at+length-1:], "*,/") {
			return nil
		}
		if at > 0 {
			starts = append(starts, at)
		}
		at = len(value) - len(strings.TrimLeft(value[at+length:], listSeparators))
	}
	return starts
}

func checkEscapedLineEnd(p *pass) {
	if !p.isPlainText() {
		return
	}
	id := "lint.escaped-line-end.site-open"
	if slices.ContainsFunc(p.rules, func(line *syntax.Line) bool {
		return line.Kind == syntax.Disallow && glob.CanMatch(p.Value(line)) && p.escapedEnds(line) == nil
	}) {
		id = "lint.escaped-line-end"
	}
	for _, line := range p.unusual {
		for _, span := range p.escapedEnds(line) {
			p.report(line, span, id, withBackslashes(span.In(p.Source))).suggest(replace(span, p.lineEnd), "lint.fix.line-ends")
		}
	}
}

// writtenLineEnds are how strings, PowerShell and HTML spell one, the longer first.
var writtenLineEnds = []string{`\\r\\n`, `\\n`, `\r\n`, `\n`, `\r`, "`r`n", "`n", "<br>", "<br/>", "<br />"}

func writtenLineEnd(text string) (length int) {
	for _, end := range writtenLineEnds {
		if strings.HasPrefix(text, end) {
			return len(end)
		}
	}
	return 0
}

// escapedEnds returns the line ends that are spelt out on a line, if a field
// follows one of them or a record ends in one.
func (d *document) escapedEnds(line *syntax.Line) (spans []Span) {
	// In a file that works, a comment may quote anything.
	whole := line.Span.In(d.Source)
	text := whole
	if len(d.groups) > 0 {
		text, _, _ = strings.Cut(whole, "#")
	}
	if !containsAny(text, `\`, "`", "<") {
		return nil
	}
	sure := false
	for at := 0; at < len(whole); at++ {
		if length := writtenLineEnd(whole[at:]); length > 0 {
			spans = append(spans, part(line.Span, at, at+length))
			after := strings.TrimLeft(whole[at+length:], " \t")
			sure = sure || at < len(text) && (leadingKey(after) != syntax.Blank || line.Kind > syntax.Unknown && (after == "" || after[0] == '#'))
			at += length - 1
		}
	}
	if !sure {
		return nil
	}
	return spans
}
