package audience_test

import (
	"fmt"

	"github.com/crawlrules/crawlrules/wasm/diff/audience"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func ExampleIndex_Seat() {
	index := audience.NewIndex(syntax.Parse([]byte("User-agent: Googlebot\nDisallow: /print/\n\nUser-agent: *\nDisallow: /cart/\n")))
	for _, name := range []string{"Googlebot", "Applebot", "bingbot"} {
		seat, namedAt := index.Seat(match.Resolve(name))
		fmt.Println(name, seat.Groups, namedAt)
	}
	// Output:
	// Googlebot [0] 1
	// Applebot [0] 0
	// bingbot [1] 0
}
