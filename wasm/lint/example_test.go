package lint_test

import (
	"fmt"
	"log"

	"github.com/crawlrules/crawlrules/wasm/lint"
)

// Only a rule ends a group, so this file shuts bingbot out along with GPTBot.
func ExampleLint() {
	robots := []byte("User-agent: bingbot\nCrawl-delay: 5\n\nUser-agent: GPTBot\nDisallow: /\n")
	findings, err := lint.Lint(robots, lint.Options{Disable: []string{"no-sitemap"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range findings {
		fmt.Println(finding.Line, finding.Severity, finding.Check)
	}
	// Output:
	// 1 error fused-groups
	// 5 warning site-closed
}

// The missing slash is left: adding it would change verdicts.
func ExampleFixAll() {
	fixed, _, err := lint.FixAll([]byte("User-agent: *\nDisalow: /cart/\nDisallow: tmp/\n"), lint.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(fixed))
	// Output:
	// User-agent: *
	// Disallow: /cart/
	// Disallow: tmp/
}
