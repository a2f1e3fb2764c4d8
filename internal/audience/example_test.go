package audience_test

import (
	"fmt"

	"github.com/crawlrules/crawlrules/internal/audience"
)

func ExampleNamed() {
	fmt.Printf("%q %q\n", audience.Named("googlebot/2.1").Token, audience.Named("WebZip*").Token)
	// Output: "Googlebot" ""
}
