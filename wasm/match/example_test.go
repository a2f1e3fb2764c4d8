package match_test

import (
	"fmt"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func ExampleCompile() {
	m := match.Compile([]byte("User-agent: *\nDisallow: /cart/\nAllow: /cart/help\n"), "Googlebot")
	fmt.Println(m.Allowed("https://example.com/cart/1"), m.Allowed("/cart/help"))
	// Output: false true
}

// Google's parser compares escapes as they are written. RFC 9309 takes %62 for b.
func ExampleCompile_dialect() {
	robots := []byte("User-agent: *\nDisallow: /blog/\n")
	fmt.Println(match.Compile(robots, "ExampleBot", match.Google).Allowed("/%62log/"))
	fmt.Println(match.Compile(robots, "ExampleBot", match.RFC).Allowed("/%62log/"))
	// Output:
	// true
	// false
}

// Applebot is not named, so it follows Googlebot's group.
func ExampleMatcher_Explain() {
	robots := []byte("User-agent: Googlebot\nDisallow: /print/\n\nUser-agent: *\nDisallow: /cart/\n")
	v := match.Compile(robots, "Applebot").Explain("/print/1")
	fmt.Printf("allowed: %t, by line %d, %q, in the group for %s\n", v.Allowed, v.Line, v.Rule, v.Group.Name)
	// Output: allowed: false, by line 2, "Disallow: /print/", in the group for Googlebot
}

func ExampleAgent_CrawlDelay() {
	f := syntax.Parse([]byte("User-agent: bingbot\nCrawl-delay: 5\nDisallow:\n"))
	fmt.Println(match.Resolve("bingbot").CrawlDelay(f))
	fmt.Println(match.Resolve("ClaudeBot").CrawlDelay(f))
	// Output:
	// 5 true
	// 0 false
}
