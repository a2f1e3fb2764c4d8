package main

import (
	"strings"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/lint/vocabulary"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// hugoLint gives the templates what they need for those of lint's checks that a
// table or a regular expression can make. Patterns are for percent-encoded values.
// The module's tests hold their findings to lint's.
func hugoLint() table {
	var invisible, ignoreDelay []string
	for c := rune(utf8.RuneSelf); c <= utf8.MaxRune; c++ {
		if vocabulary.Invisible(c) {
			invisible = append(invisible, match.Escape(string(c)))
		}
	}
	for _, bot := range bots.All() {
		if bot.CrawlDelay == bots.No {
			ignoreDelay = append(ignoreDelay, bot.Token)
		}
	}
	const (
		separators = `(?:[,;|]|%20)+`
		entry      = `(?:/[^*,;|\n]|/\*[^,;|\n]|\*\.[^,;|\n])[^,;|\n]*?`
	)
	marks := anyLiteral(invisible) + "+"
	return table{
		"agents": vocabulary.Agents, "assets": vocabulary.Assets, "ignoreDelay": ignoreDelay,
		"pageDirective": "(?i)^" + anyLiteral(vocabulary.PageDirectives) + ":",
		"host":          `^(?:www\.[a-z0-9_.-]+\.[a-z]+|[a-z0-9_.-]{2,}\.` + anyLiteral(vocabulary.HostEndings) + ")$",
		"marks":         marks,
		"invisible":     "/" + marks + `|[^*\n]` + marks + `(?:[/*$]|$)`,
		"joinedPaths":   "^" + entry + "(?:" + separators + entry + ")+$",
		"joinedURLs":    "(?i)" + separators + "https?://",
		"separators":    separators,
		"foreign":       foreignPattern(), "translations": translations, "alternatives": alternatives,
	}
}

// translations turn the pieces of a regex or a route into a rule's, in order.
var translations = []struct {
	From string `json:"from"`
	To   string `json:"to"`
}{
	{routeParameter, "/*$1"},
	{`/` + placeholder + `(/|\$?$)`, "/*$1"},
	{`(?:` + class + `|\\[dwsDWS])(?:[+*]|\{[\d,]*\})?|\(\.[*+]\)`, "*"},
	{`([^\\])\.[*+]`, "$1*"},
	{escaped, "$1"},
	{`\*+`, "*"},
	{`\*\$$`, "*"},
}

const (
	parameterName  = `[A-Za-z][\w-]*`
	routeParameter = `/:` + parameterName + `[*+?]*((?:\.` + parameterName + `)?(?:/|\$?$))`
	placeholder    = `(?:\[[\[.]*[A-Za-z]\w+\]+|\{[A-Za-z]\w+(?::\w+)?\}|<[A-Za-z]\w+(?::\w+)?>)`
	class          = `\[(?:[\\^][^\]\n]*|(?:a-z|A-Z|0-9|a-f)+[_.-]*)\]`
	escaped        = `\\([.?/+()\[\]=&-])`
	alternatives   = `\((?:\?:)?([^(){":\n]*\|[^(){":\n]*)\)|\{([^{}":\n]*,[^{}":\n]*)\}`
)

// foreignPattern matches a rule that has the syntax of a regex, a route or a glob.
func foreignPattern() string {
	return strings.Join([]string{
		routeParameter, class, escaped, alternatives, `\\[dwsDWS](?:[^A-Za-z]|$)`, `\(\.[*+]\)`,
		`^/[^*\n]+/` + placeholder + `(?:/|\$?$)`,
		// Not "/.*", for dotfiles, nor "/report.*", for any extension.
		`^/[^*\n]*[/?&=_-]\.[*+][^*\n]*$`, `^/[^*\n]+\.\*[^*?\n][^*\n]*=[^*\n]*$`,
	}, "|")
}
