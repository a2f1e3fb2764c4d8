package diff

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/overlap"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// meetInQuery covers what the RFC dialect adds: it tries a query both as it is
// and with its slashes and colons escaped, so two patterns can match one URL in
// different forms. The likely ways are tried, but they do not make a proof.
func (s *search) meetInQuery(a, b string, visit func(shape string) bool) bool {
	if s.before.matcher.Agent().Dialect != match.RFC {
		return true
	}
	for _, pair := range [...][2]string{{a, b}, {b, a}} {
		raw, escaped := pair[0], pair[1]
		if _, afterStar, _ := strings.Cut(raw, "*"); !strings.ContainsAny(afterStar, "/:") || !mayMatchEscape(escaped) {
			continue
		}
		s.unsure = true
		// The query starts at the shape's own question mark, or within its first star.
		for _, shape := range [...]string{escaped, strings.Replace(escaped, "*", "*?*", 1)} {
			path, query, found := strings.Cut(shape, "?")
			if found && !s.meet(raw, path+"?"+overlap.RawDelimiters(query), nil, visit) {
				return false
			}
		}
	}
	return true
}

// mayMatchEscape reports whether a shape's text can lie on a %2F or %3A.
func mayMatchEscape(shape string) bool {
	parts := []string{"%2F", "%3A", "%*", "%2*", "%3*", "*2*", "*3*", "*2F", "*3A", "*F", "*A"}
	return strings.ContainsAny(shape, "%23FA") && slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(shape, part) })
}
