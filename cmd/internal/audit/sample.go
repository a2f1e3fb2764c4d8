package audit

import (
	"slices"
	"strings"
)

// sample keeps a bounded choice of a stream of URLs: the first of each folder,
// since a noindex mostly comes from a section's template, and an even spread.
type sample struct {
	size    int
	total   int
	firsts  []string
	folders map[string]bool
	spread  []string // every URL at first; then every second one, every fourth, and so on
	halved  int      // how often spread has been thinned
}

func (s *sample) add(url string) {
	if len(url) > longestURL || s.size == 0 {
		return
	}
	if folder := topFolders(url); len(s.firsts) < s.size/2 && !s.folders[folder] {
		s.folders[folder], s.firsts = true, append(s.firsts, url)
	}
	if s.total%(1<<s.halved) == 0 {
		s.spread = append(s.spread, url)
	}
	if s.total++; len(s.spread) > 2*s.size {
		s.spread, s.halved = evenly(s.spread, s.size+1), s.halved+1
	}
}

// topFolders cuts a URL after the first two folders above its page, of which one may be a language.
func topFolders(url string) string {
	parts := strings.SplitN(strings.TrimSuffix(url, "/"), "/", 6)
	return strings.Join(parts[:len(parts)-1], "/")
}

func (s *sample) urls() []string {
	rest := slices.DeleteFunc(slices.Clone(s.spread), func(url string) bool { return slices.Contains(s.firsts, url) })
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.firsts, evenly(rest, s.size-len(s.firsts))))))
}

// evenly returns at most n items, from all over a list.
func evenly(items []string, n int) []string {
	picked := make([]string, min(n, len(items)))
	for i := range picked {
		picked[i] = items[i*len(items)/len(picked)]
	}
	return picked
}
