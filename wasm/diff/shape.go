package diff

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// A shape is a set of paths, written as text that starts with a slash, in which
// a star stands for any text. Unlike a pattern, it must match a path to its end.

// shapesOf returns the shapes of the paths that a pattern matches.
func shapesOf(pattern string) []string {
	shape, anchored := strings.CutSuffix(pattern, "$")
	if !anchored {
		shape += "*"
	}
	for strings.Contains(shape, "**") {
		shape = strings.ReplaceAll(shape, "**", "*")
	}
	switch {
	case shape[0] == '/':
		return []string{shape}
	case strings.HasPrefix(shape, "*/"):
		return []string{shape[1:], "/" + shape}
	}
	return []string{"/" + shape}
}

// intersect visits shapes that together hold exactly the paths that two shapes
// share, each after the text in done. It returns false as soon as visit does,
// or the work runs out.
func (s *search) intersect(a, b string, done []byte, visit func(shape string) bool) bool {
	for a != "" && b != "" && a[0] == b[0] && a[0] != '*' {
		done, a, b = append(done, a[0]), a[1:], b[1:]
	}
	if !s.spend(1) {
		return false
	}
	if b == "*" || a != "*" && strings.HasPrefix(b, "*") {
		a, b = b, a
	}
	switch {
	case a == "*" || a == "" && b == "":
		return visit(string(done) + b)
	case b == "" || a == "" || a[0] != '*':
		return true
	case b[0] == '*':
		// They share a stretch of any text, and then one of the stars ends.
		done = append(done, '*')
		return s.intersect(a, b[1:], done, visit) && s.intersect(a[1:], b, done, visit)
	}
	// The star takes the other's next byte, or it ends.
	return s.intersect(a, b[1:], append(done, b[0]), visit) && s.intersect(a[1:], b, done, visit)
}

// intersectInQuery covers what the RFC dialect adds: it tries a query both as it is
// and with its slashes and colons escaped, so two patterns can match one URL in
// different forms. The likely ways are tried, but they do not make a proof.
func (s *search) intersectInQuery(a, b string, visit func(shape string) bool) bool {
	if s.before.matcher.Agent().Dialect != match.RFC {
		return true
	}
	for _, pair := range [...][2]string{{a, b}, {b, a}} {
		raw, escaped := pair[0], pair[1]
		if _, afterStar, _ := strings.Cut(raw, "*"); !strings.ContainsAny(afterStar, "/:") || !glob.MayMatchEscape(escaped) {
			continue
		}
		s.unsure = true
		// The query starts at the shape's own question mark, or within its first star.
		for _, shape := range [...]string{escaped, strings.Replace(escaped, "*", "*?*", 1)} {
			path, query, found := strings.Cut(shape, "?")
			query = strings.ReplaceAll(strings.ReplaceAll(query, "%2F", "/"), "%3A", ":")
			if found && !s.intersect(raw, path+"?"+query, nil, visit) {
				return false
			}
		}
	}
	return true
}
