package serverrules

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/internal/token"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// maxExpression leaves room for the rest in nginx, which reads 4,096 bytes of a value.
const maxExpression = 3500

// The parts of the rule of bots.FromHeader. Quotes are escaped, as each server has its own use for them.
const (
	separators = `\s;,()\[\]\x22\x27`
	nameEnd    = `(?:$|[/:` + separators + `]|[-_.+](?:$|[^a-z]))`
	// notComparison is the end of any word but like, with and not, for RE2 cannot look behind.
	notComparison = `[^eht+` + separators + `]|[^k]e|[^i]ke|[^Ll]ike|[^t]h|[^i]th|[^w]ith|[^o]t|[^Nn]ot|[\w-](?:[Ll]ike|with|[Nn]ot)`
	nameStart     = `(?:^|(?:^|` + notComparison + `)[+` + separators + `]*[` + separators + `])\+*`
)

// products is product in several expressions, each short enough for nginx.
func products(names []string) (expressions []string) {
	for _, run := range inRuns(names, maxExpression/2) { // a dot takes two bytes
		expressions = append(expressions, product(run))
	}
	return expressions
}

// product matches a header that has any of the names as a whole product.
func product(names []string) string {
	var plain, bounded []string
	for _, name := range names {
		expression := literal(name)
		if opensHeader(name) {
			expression = "^" + expression
		}
		if holdsBoundary(name) {
			bounded = append(bounded, expression)
		} else {
			plain = append(plain, expression)
		}
	}
	if len(plain) > 0 {
		bounded = append(bounded, anyOf(plain)+nameEnd)
	}
	return nameStart + "(?i:" + strings.Join(bounded, "|") + ")"
}

// opensHeader reports whether a name counts only at the start of a header.
func opensHeader(name string) bool {
	return bots.FromHeader(name) != nil && bots.FromHeader("a "+name) == nil
}

// holdsBoundary is true of a name such as "Yeti/".
func holdsBoundary(name string) bool { return !token.IsAlphanumeric(name[len(name)-1]) }

// exemptions match the headers that are let in whatever else they hold.
func (c *crawlers) exemptions() []string {
	expressions := products(c.exempt)
	var apps []string
	for _, name := range c.refused {
		if opensHeader(name) {
			apps = append(apps, literal(name))
		}
	}
	if len(apps) > 0 {
		expressions = append(expressions, "^(?i)"+anyOf(apps)+".* (?-i:Device/)")
	}
	return expressions
}

// target says where a server has the path and query as the client sent them.
// The decoded path would not do: /a%2Fb is not /a/b, and it has no query.
type target struct {
	start, anyText, end string
	re2                 bool
}

var (
	rawTarget   = target{"^", ".*", "$", false}
	caddyTarget = target{"^", ".*", "$", true}
	requestLine = target{`^\S+ (?:\w+://[^/]*+)?+`, `\S*`, " ", false}
)

func (t target) robots() string { return `/robots\.txt(?:\?|` + t.end + ")" }

// expressions match what any of the patterns does. In PCRE they leave out /robots.txt.
func (t target) expressions(patterns []string) (expressions []string) {
	start := t.start
	if !t.re2 && slices.ContainsFunc(patterns, reachesRobots) {
		start += "(?!" + t.robots() + ")"
	}
	each := make([]string, len(patterns))
	for i, pattern := range patterns {
		each[i] = t.pattern(pattern)
	}
	for _, run := range inRuns(each, maxExpression) {
		expressions = append(expressions, start+anyOf(run))
	}
	return expressions
}

func reachesRobots(pattern string) bool {
	return glob.Matches(pattern, "/robots.txt") || glob.Overlaps(pattern, "/robots.txt?")
}

func (t target) pattern(pattern string) string {
	body, anchored := strings.CutSuffix(match.RFC.Pattern(pattern), "$")
	pieces := strings.Split(body, "*")
	var expression string
	inQuery := false
	for i, piece := range pieces {
		switch text := t.piece(piece, &inQuery); {
		case i == 0:
			expression = text
		case i == len(pieces)-1 || t.re2:
			expression += t.anyText + text
		default:
			// Atomic, or a long URL could make PCRE try every way to share it among the stars.
			expression += "(?>" + t.anyText + "?" + text + ")"
		}
	}
	if anchored {
		expression += t.end
	}
	return expression
}

// piece matches text without stars, however a client spells its signs and escapes.
func (t target) piece(text string, inQuery *bool) string {
	var expression []byte
	for size := 0; text != ""; text = text[size:] {
		c, escaped := text[0], unescape(text)
		size, *inQuery = 1, *inQuery || c == '?'
		switch {
		case escaped >= 0x80:
			for size = 3; unescape(text[size:]) >= 0x80; {
				size += 3
			}
			expression = append(expression, "(?i:"+text[:size]+")"...)
		case escaped == '$' || escaped == '*' || *inQuery && (escaped == ':' || escaped == '/'):
			expression, size = append(expression, eitherForm(byte(escaped))...), 3
		case escaped >= 0:
			expression, size = append(expression, "(?i:"+text[:3]+")"...), 3
		case c == '~' || t.re2 && strings.IndexByte("\"<>\\^`{|}", c) >= 0: // Caddy escapes these before it matches
			expression = append(expression, eitherForm(c)...)
		default:
			expression = appendLiteral(expression, c)
		}
	}
	return string(expression)
}

// unescape returns the byte whose upper-case escape starts the text, or -1.
func unescape(text string) int {
	if len(text) < 3 || text[0] != '%' {
		return -1
	}
	return max(strings.IndexByte(hexDigits, text[1])<<4|strings.IndexByte(hexDigits, text[2]), -1)
}

// eitherForm matches a byte, escaped or not.
func eitherForm(c byte) string { return "(?i:%" + hex(c) + "|" + literal(string(c)) + ")" }

func literal(text string) string {
	var expression []byte
	for _, c := range []byte(text) {
		expression = appendLiteral(expression, c)
	}
	return string(expression)
}

// appendLiteral is the one way from a policy into an expression. It writes no quote,
// brace, hash or double backslash, so that no server finds its own syntax there.
func appendLiteral(expression []byte, c byte) []byte {
	switch {
	case token.IsAlphanumeric(c) || strings.IndexByte("/-_~=&%: ", c) >= 0:
		return append(expression, c)
	case c == '.' || c == '?':
		return append(expression, '\\', c)
	}
	return append(expression, `\x`+hex(c)...)
}

func anyOf(expressions []string) string {
	if len(expressions) == 1 {
		return expressions[0]
	}
	return "(?:" + strings.Join(expressions, "|") + ")"
}

// inRuns cuts a list into runs that have at most so many bytes when joined, or one entry.
func inRuns(texts []string, most int) (runs [][]string) {
	for len(texts) > 0 {
		n, size := 1, len(texts[0])
		for ; n < len(texts) && size+len(texts[n]) < most; n++ {
			size += len(texts[n]) + 1
		}
		runs, texts = append(runs, texts[:n]), texts[n:]
	}
	return runs
}

const hexDigits = "0123456789ABCDEF"

func hex(c byte) string { return string([]byte{hexDigits[c>>4], hexDigits[c&15]}) }
