package match_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func TestDirectivesAreWhatOneAgentReadsAlone(t *testing.T) {
	names := []string{
		"*", "* all", "*bot", "", "Googlebot", "googlebot/2.1", "Googlebot2", "Googlebot Image", "Googlebot-Image", "msnbot",
		"bingbot", "AdsBot-Google", "Sogou", "Sogou web spider", "Web3Bot", "Foo (bar)", "foo", "Yandex", "Größe", "Applebot",
	}
	rng := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		text := ""
		for i := range rng.IntN(12) {
			text += "User-agent: " + names[rng.IntN(len(names))] + []string{"\n", "\nDisallow:\nNoindex: /" + strconv.Itoa(i) + "\n", "\nCrawl-delay: " + strconv.Itoa(i) + "\n"}[rng.IntN(3)]
		}
		f := match.Parse([]byte(text))
		for _, name := range names {
			agent := match.Resolve(name)
			got, group := f.Directives(agent)
			var records []syntax.Record
			for line := range got.Lines() {
				if !line.Kind.IsRule() {
					records = append(records, f.Record(line))
				}
			}
			// Lines has the delays last.
			slices.SortFunc(records, func(a, b syntax.Record) int { return a.Line - b.Line })
			if group != agent.Compile([]byte(text)).Group() || !slices.Equal(records, agent.Records(f.File)) {
				t.Fatalf("%q gets the groups %v and %v, of\n%s", name, got.Groups, records, text)
			}
		}
	}
}

func TestCrawlersThatAreToldTheSameShareDirectives(t *testing.T) {
	f := match.Parse([]byte("User-agent: a\nCrawl-delay: 1\nUser-agent: b\nCrawl-delay: 1\nUser-agent: c\nDisallow: /x"))
	a, _ := f.Directives(match.Resolve("a"))
	b, _ := f.Directives(match.Resolve("b"))
	c, _ := f.Directives(match.Resolve("c"))
	if a != b || a == c || a.Reading != c.Reading || a.Size() != 2 {
		t.Errorf("got %+v, %+v and %+v", a, b, c)
	}
}
