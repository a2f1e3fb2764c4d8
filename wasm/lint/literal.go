package lint

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/internal/token"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func checkLiteralSyntax(p *pass) {
	var lengths map[ruleLength]bool
	for _, line := range p.unusual {
		value := p.Value(line)
		foreign := foreignSyntax(value)
		if foreign == "" || !isObeyed(line) || p.isGarbled(line) {
			continue
		}
		if foreign == "**/" && lengths == nil {
			lengths = map[ruleLength]bool{}
			for _, rule := range p.rules {
				lengths[ruleLength{rule.Kind, len(p.Value(rule))}] = true
			}
		}
		// A second star is also how a rule just outranks one of the other kind.
		rival := ruleLength{syntax.Allow, len(value) - 1}
		if line.Kind == syntax.Allow {
			rival = ruleLength{syntax.Disallow, len(value)}
		}
		if foreign == "**/" && lengths[rival] {
			continue
		}
		meant, id := translate(value), "lint.literal-syntax"
		if len(meant) == 1 {
			id = "lint.literal-syntax.guess"
		} else if len(meant) > 1 {
			id = "lint.literal-syntax.guesses"
		}
		d := p.reportAs(Warning, p.variantPerValue(value), line, line.Value, id, withBackslashes(foreign), quotedList(meant))
		if meant != nil {
			d.suggest(replace(line.Value, strings.Join(meant, p.lineEnd+line.Kind.Key()+": ")), "lint.fix.pattern")
		}
	}
}

type ruleLength struct {
	kind   syntax.Kind
	length int
}

// piece is a stretch of a rule, as the syntax that it comes from would read it.
type piece struct {
	length  int
	choices []string // what it stands for in robots.txt; nil for plain text
	// foreign means that no real path is likely to hold it. Other pieces are
	// translated only in a rule that has such a one.
	foreign bool
}

var anything = []string{"*"}

// longestPattern bounds the work on a rule. Longer ones are pasted URLs.
const longestPattern = 300

// foreignSyntax returns the first piece of a rule that is another language's, or "".
func foreignSyntax(value string) string {
	if len(value) > longestPattern || !hasSigns(value) || isURL(value) {
		return ""
	}
	for at := 0; at < len(value); {
		next := pieceAt(value, at)
		if next.foreign {
			return value[at : at+next.length]
		}
		at += next.length
	}
	return ""
}

// translate returns the rules that say what a pattern was meant to. It gives
// none rather than too many, or one that would close most of the site.
func translate(value string) []string {
	const most = 16
	rules := []string{""}
	for at := 0; at < len(value); {
		next := pieceAt(value, at)
		if next.choices == nil {
			next.choices = []string{value[at : at+next.length]}
		}
		var longer []string
		for _, rule := range rules {
			for _, choice := range next.choices {
				longer = append(longer, rule+choice)
			}
		}
		if rules, at = longer, at+next.length; len(rules) > most {
			return nil
		}
	}
	for i, rule := range rules {
		for strings.Contains(rule, "**") {
			rule = strings.ReplaceAll(rule, "**", "*")
		}
		if strings.HasSuffix(rule, "*$") {
			rule = strings.TrimSuffix(rule, "$")
		}
		if rules[i] = meantPath(rule); strings.Trim(rules[i], "/*$-_.") == "" || foreignSyntax(rules[i]) != "" || !glob.CanMatch(rules[i]) {
			return nil
		}
	}
	return slices.Compact(rules)
}

func pieceAt(value string, at int) piece {
	before, rest := value[:at], value[at:]
	if strings.HasSuffix(before, "/") {
		if length := routeParameter(before, rest); length > 0 {
			return piece{length, anything, true}
		}
		if strings.HasPrefix(rest, "**/") {
			return piece{len("**/"), anything, true}
		}
	}
	switch rest[0] {
	case '\\':
		return backslash(before, rest)
	case '.':
		if strings.HasPrefix(rest, ".*") || strings.HasPrefix(rest, ".+") {
			return piece{len(".*"), anything, dotIsRegex(before, rest)}
		}
	case '[':
		return characterClass(rest)
	case '(':
		return alternatives(rest, ")", "|")
	case '{':
		return alternatives(rest, "}", ",")
	case '$':
		if rest == "$/" || rest == "$*" {
			// "/*$*" is about paths that have a dollar sign.
			return piece{len(rest), []string{"$"}, before != "" && token.Valid(before[at-1:])}
		}
	}
	return piece{length: 1}
}

// routeParameter returns the length of a segment such as :id, {id}, [...slug] or <int:id>, or 0.
func routeParameter(before, rest string) int {
	segment, after, _ := strings.Cut(strings.TrimSuffix(rest, "$"), "/")
	if name, found := strings.CutPrefix(segment, ":"); found {
		if stem, extension, has := strings.Cut(name, "."); has && isName(stem) && isName(extension) {
			return len(":") + len(stem)
		}
		if name, _, _ = strings.Cut(name, "("); isName(strings.TrimRight(name, "*+?")) {
			return len(segment)
		}
		return 0
	}
	// Sites also block the placeholders that their own templates leak into links: "/*/{image}", "/[path]/".
	if len(segment) < len("{id}") || strings.Contains(before, "*") || before == "/" && after == "" {
		return 0
	}
	name := segment[1 : len(segment)-1]
	switch segment[:1] + segment[len(segment)-1:] {
	case "[]":
		name = strings.Trim(name, "[].")
	case "{}", "<>":
		name, _, _ = strings.Cut(strings.Trim(name, "*?."), ":")
	default:
		return 0
	}
	if !isName(name) || isRanges(name) {
		return 0
	}
	return len(segment)
}

func isName(text string) bool { return text != "" && token.IsLetter(text[0]) && token.Valid(text) }

func backslash(before, rest string) piece {
	if len(rest) == 1 {
		return piece{1, []string{"/"}, false}
	}
	switch c := rest[1]; {
	case strings.IndexByte("dwsDWS", c) >= 0 && (len(rest) == 2 || !token.IsLetter(rest[2])):
		return piece{2 + quantifier(rest[2:]), anything, true}
	case c == '$':
		return piece{2, []string{"%24"}, true}
	case strings.IndexByte(".?/-+()[]=&", c) >= 0:
		return piece{2, []string{rest[1:2]}, true}
	}
	// A Windows path. One that starts so is reported as lacking its slash.
	return piece{1, []string{"/"}, token.IsLetter(rest[1]) && strings.HasPrefix(before, "/") && !strings.HasSuffix(before, "/")}
}

// dotIsRegex tells "/blog/.*/print" from "/.*", for dotfiles, and "/report.*", for any extension.
func dotIsRegex(before, rest string) bool {
	value, after := before+rest, rest[len(".*"):]
	if strings.Count(value, "*") > strings.Count(value, ".*") {
		return false // its author knows the plain star
	}
	if before == "/" && strings.Trim(after, "/$") == "" || before == "" && rest[1] == '*' && after == "" {
		return false
	}
	startsPart := before == "" || strings.ContainsAny(before[len(before)-1:], "/?&=-_(^")
	return startsPart || rest[1] == '*' && !strings.HasPrefix(after, "?") && strings.Contains(after, "=")
}

// characterClass reads [0-9], [^/] and [Aa], but not a query's filter[type].
func characterClass(rest string) piece {
	inside, after, closed := strings.Cut(rest[1:], "]")
	length := len(inside) + len("[]")
	switch {
	case !closed:
	case len(inside) == 2 && inside[0] != inside[1] && strings.EqualFold(inside[:1], inside[1:]):
		return piece{length, []string{inside[:1], inside[1:]}, true}
	case strings.HasPrefix(inside, "^"), strings.HasPrefix(inside, `\`), isRanges(inside):
		return piece{length + quantifier(after), anything, true}
	}
	return piece{length: 1}
}

// isRanges reports whether text is like a-z0-9_.
func isRanges(text string) bool {
	ranges := 0
	for ; len(text) >= 3 && text[1] == '-' && text[0] < text[2]; text = text[3:] {
		ranges++
	}
	return ranges > 0 && strings.Trim(text, `_-.\/`) == ""
}

// quantifier returns the length of the +, * or {2,4} that text starts with.
func quantifier(text string) int {
	if inside, _, closed := strings.Cut(text, "}"); closed && strings.HasPrefix(inside, "{") && strings.Trim(inside[1:], "0123456789,") == "" {
		return len(inside) + len("}")
	}
	if strings.IndexAny(text, "+*") == 0 {
		return 1
	}
	return 0
}

// alternatives reads (a|b), {a,b} and a regex's (.*).
func alternatives(rest, closer, separator string) piece {
	inside, after, closed := strings.Cut(rest[1:], closer)
	length := len(inside) + len("()")
	if !closed || inside == "" {
		return piece{length: 1}
	}
	if closer == ")" {
		inside = strings.TrimPrefix(inside, "?:")
		if only := pieceAt(inside+" ", 0); only.length == len(inside) && only.choices != nil {
			return piece{length, only.choices, true}
		}
	}
	// Quotes and colons are JSON in a query.
	if !strings.Contains(inside, separator) || strings.ContainsAny(inside, `{":`) || strings.Contains(inside, "%22") {
		return piece{length: 1}
	}
	choices := strings.Split(strings.ReplaceAll(inside, "%20", ""), separator)
	for i := range choices {
		choices[i] = strings.TrimSpace(choices[i])
	}
	if closer == ")" && (after == "?" || after == "?$" || strings.HasPrefix(after, "?/")) {
		length, choices = length+len("?"), append(choices, "")
	}
	return piece{length, choices, true}
}
