package diff

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/match"
)

// urlOf gives a host to a path whose start would be taken for one.
func urlOf(path string) string {
	if strings.HasPrefix(path, "//") {
		return "https://example.com" + path
	}
	return path
}

// naturalURL returns the most natural URL of a shape whose verdict changes, given
// that it does with the unused byte in place of each star.
func (s *search) naturalURL(shape string) string {
	pieces := strings.Split(shape, "*")
	natural := make([]string, len(pieces)-1)
	chosen := slices.Repeat([]string{s.unused}, len(natural))
	for i := range natural {
		// "/x/" and "/x.pdf" read better than "//" and "/.pdf".
		if next := pieces[i+1]; strings.HasSuffix(pieces[i], "/") && next != "" && (next[0] == '/' || next[0] == '.') {
			natural[i] = "x"
		}
	}
	if s.changes(interleave(pieces, natural)) {
		chosen = natural
	} else {
		for i := 0; i < len(chosen) && s.work >= 0; i++ {
			for _, chosen[i] = range [...]string{natural[i], "x", "1", s.unused} {
				if s.changes(interleave(pieces, chosen)) {
					break
				}
			}
		}
	}
	return urlOf(match.Escape(interleave(pieces, chosen)))
}

func interleave(pieces, fillers []string) string {
	var b strings.Builder
	for i, filler := range fillers {
		b.WriteString(pieces[i])
		b.WriteString(filler)
	}
	b.WriteString(pieces[len(fillers)])
	return b.String()
}
