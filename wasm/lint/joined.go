package lint

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/scan"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var joinedLinesCheck = Check{
	ID: "joined-lines", Severity: Error, Title: "Several rules share a line",
	Explanation: "A second field, path or sitemap becomes part of the first, so neither works.",
	run: onUnusualLines(func(p *pass, line *syntax.Line, value string) {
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
	}),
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
