package syntax_test

import (
	"fmt"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func ExampleParse() {
	f := syntax.Parse([]byte("User-agent: *\nContent-Signal: ai-train=no\nDisallow:\n\nSitemap: https://example.com/sitemap.xml\n"))
	fmt.Println(f.Sitemaps())
	for _, signal := range f.Records(syntax.ContentSignal) {
		fmt.Println(signal.Line, signal.Value)
	}
	// Output:
	// [https://example.com/sitemap.xml]
	// 2 ai-train=no
}

func ExampleScanner() {
	const src = "User-agent: *\nDisalow: /cart/ # a typo that crawlers accept\n"
	for s := syntax.NewScanner(src); s.Scan(); {
		fmt.Println(s.Number, s.Kind.Key(), s.Value.In(src), s.Has(syntax.Misspelt))
	}
	// Output:
	// 1 User-agent * false
	// 2 Disallow /cart/ true
}
