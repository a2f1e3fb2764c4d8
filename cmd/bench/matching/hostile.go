package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/crawlrules/crawlrules/testdata/corpus"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// askedTimes is enough for the later answers to come from the index of rules.
const askedTimes = 10

// hostile returns files and URLs made to be slow, at a fraction of 500 KiB and 16 KB.
// Every rule fails, as late as it can, but for a short Disallow at the top.
func hostile(divisor int) []corpus.Workload {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func(alphabet string, length int) string {
		text := make([]byte, length)
		for i := range text {
			text[i] = alphabet[rng.IntN(len(alphabet))]
		}
		return string(text)
	}
	length := 16_000 / divisor
	same, coin, letters := strings.Repeat("a", length), random("ab", length), random("abcdefghijklmnopqrstuvwxyz", length)
	var workloads []corpus.Workload
	add := func(name, path string, pattern func(i int) string) {
		robots := []byte("User-agent: *\nDisallow: /\n")
		for i := 0; ; i++ {
			line := "Allow:" + pattern(i) + "\n"
			if len(robots)+len(line) > syntax.MaxFileBytes/divisor {
				break
			}
			robots = append(robots, line...)
		}
		site := corpus.Site{Robots: robots}
		for range askedTimes {
			site.URLs = append(site.URLs, "https://example.com/"+path)
		}
		workloads = append(workloads, corpus.Workload{Name: name, Sites: []corpus.Site{site}})
	}
	add("100 stars a rule", "b"+same, func(int) string { return strings.Repeat("*a", 100) + "*b" })
	add("long near misses", "b"+same, func(i int) string { return "*" + same[:20+i%500] + "b" })
	add("two letters, so no triple is rare", coin, func(int) string { return "*" + random("ab", 40) })
	add("the most rules, each triple in the URL", "0"+letters, func(i int) string { return "*" + letters[i%(length-3):][:3] + "*0" })
	add("every star skips 300 bytes", "c"+strings.Repeat(same[:299]+"b", length/300), func(int) string { return strings.Repeat("*b", length/300) + "*c" })
	add("one literal start for all", same, func(i int) string { return fmt.Sprint("/aaaaaaaa", i%10) })
	add("every byte needs escaping", "b"+strings.Repeat("%C3%BC", length/6), func(i int) string { return "*" + strings.Repeat("ü", 1+i%20) + "b" })
	return workloads
}
