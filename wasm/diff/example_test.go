package diff_test

import (
	"fmt"

	"github.com/crawlrules/crawlrules/wasm/diff"
)

// Giving bingbot a group frees it from the rules for everyone.
func ExampleCompare() {
	before := "User-agent: *\nDisallow: /cart/\n"
	after := "User-agent: bingbot\nDisallow: /print/\n\n" + before
	for _, change := range diff.Compare([]byte(before), []byte(after), diff.Options{}).Changes {
		for _, example := range change.Examples {
			fmt.Println(change.Agents, example.URL, example.Before, "->", example.After)
		}
	}
	// Output:
	// [bingbot] /print/ true -> false
	// [bingbot] /cart/ false -> true
}

func ExampleComparison_Count() {
	comparison := diff.New(nil, []byte("User-agent: GPTBot\nDisallow: /news/\n"), diff.Options{})
	for _, url := range []string{"/", "/news/1", "/news/2"} {
		comparison.Count(url)
	}
	d := comparison.Difference()
	fmt.Println(d.Changes[0].Agents, "loses", d.Changes[0].Lost, "of", d.Counted)
	// Output: [GPTBot] loses 2 of 3
}
