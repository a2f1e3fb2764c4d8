package match_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func TestAgentsAreListedOnce(t *testing.T) {
	a := syntax.Parse([]byte("User-agent: gptbot\nUser-agent: Foo/1.0\nUser-agent: *\nUser-agent:"))
	b := syntax.Parse([]byte("User-agent: FOO\nUser-agent: Bar (compatible; x)\nUser-agent: Two Words"))
	var got []string
	for _, agent := range match.Agents(a, b)[1+len(bots.All()):] {
		got = append(got, agent.Token)
	}
	if !slices.Equal(got, []string{"Foo", "Bar", "Two Words"}) {
		t.Errorf("got %q", got)
	}
}

func ExampleNamedBy() {
	fmt.Printf("%q %q\n", match.NamedBy("googlebot/2.1").Token, match.NamedBy("WebZip*").Token)
	// Output: "Googlebot" ""
}
