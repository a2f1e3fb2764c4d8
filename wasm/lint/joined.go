package lint

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var joinedLinesCheck = Check{
	ID: "joined-lines", Severity: Warning, Title: "Several rules share a line",
	Explanation: "A line holds one field and one value. A second field, path or sitemap becomes part of the first value, " +
		"so neither works.",
	run: func(p *pass) {
		for i := range p.Lines {
			line := &p.Lines[i]
			if line.Kind <= syntax.Unknown {
				continue
			}
			value, key := p.Value(line), ""
			starts := laterKeys(value)
			if starts == nil {
				starts, key = laterValues(line.Kind, value), line.Kind.Key()+": "
			}
			for _, at := range starts {
				from := len(strings.TrimRight(value[:at], listSeparators))
				p.report(line, line.Value, func() string {
					return "Crawlers read " + quote(value) + " as one value, so what follows its first part is lost. Give each a line of its own."
				}).suggest("Split the line", Edit{Span{line.Value.Start + from, line.Value.Start + at}, p.lineEnd + key})
			}
		}
	},
}

const listSeparators = " \t,;|"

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
				(start == 0 || syntax.IsSpace(value[start-1]) || strings.HasPrefix(value[end:], ": ")) {
				starts = append(starts, start)
				break
			}
		}
	}
}

func holdsKey(value string) bool { return laterKeys(value) != nil }

// laterValues returns where the further paths of a rule start, or the further
// URLs of a Sitemap line. Every entry of the list must look like one.
func laterValues(kind syntax.Kind, value string) (starts []int) {
	isEntry := hasScheme
	switch {
	case kind.IsRule() && containsAny(value, " /", ",/"):
		isEntry = func(text string) bool { return len(text) > 1 && text[0] == '/' }
	case kind != syntax.Sitemap:
		return nil
	}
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
