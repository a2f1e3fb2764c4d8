package testdata

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Probes returns paths in and around those that a file's rules match. Each of
// the first few rules also fills the stars of the others, as rules differ in
// effect mostly where they meet.
func Probes(robots []byte) []string {
	const mostPaired = 8
	file := syntax.Parse(robots)
	var values []string
	for _, rule := range append(file.Records(syntax.Allow), file.Records(syntax.Disallow)...) {
		values = append(values, strings.TrimSuffix(rule.Value, "$"))
	}
	slices.Sort(values)
	values = slices.Compact(values)
	paths := []string{"/"}
	add := func(path string) { paths = append(paths, "/"+strings.TrimPrefix(path, "/")) }
	for _, value := range values {
		for _, filler := range []string{"", "a", "b/", "?/"} {
			path := strings.ReplaceAll(value, "*", filler)
			for _, ending := range []string{"", "a", "/b", "?b/"} {
				add(path + ending)
			}
			add(strings.TrimSuffix(path, "index.html"))
		}
	}
	paired := values[:min(len(values), mostPaired)]
	for _, a := range paired {
		for _, b := range paired {
			add(strings.ReplaceAll(strings.Replace(a+"*", "*", strings.TrimPrefix(b, "/"), 1), "*", ""))
			add(strings.ReplaceAll(a+b, "*", ""))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
