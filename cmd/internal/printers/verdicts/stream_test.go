package verdicts

import (
	"errors"
	"fmt"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/match"
)

const robots = "User-agent: GPTBot\nDisallow: /*7$\n\nUser-agent: *\nDisallow: /é/1\nAllow: /é/12\nDisallow: /*%2A\n"

func numbered(i int) string { return fmt.Sprintf("https://example.com/é/%d%.*s", i, i%3, "*%") }

func TestAStreamKeepsOrderAndEndsWithTheError(t *testing.T) {
	const count = 10 * batchVerdicts
	broken := errors.New("broken")
	panel := NewPanel([]byte(robots), []string{"Googlebot", "bingbot", "Applebot", "GPTBot"}, match.Auto)
	var matchers []*match.Matcher
	for _, crawler := range panel.Crawlers {
		matchers = append(matchers, match.Compile([]byte(robots), crawler.Name))
	}
	stream, seen := NewStream(panel, false), 0
	read := func() error {
		for i := range count {
			if err := stream.Add(numbered(i)); err != nil {
				return err
			}
		}
		return broken
	}
	last := stream.Run(read, func(url string, verdicts []Verdict) {
		for c, crawler := range panel.Crawlers {
			got, want := verdicts[crawler.Reading], matchers[c].Explain(numbered(seen))
			if url != numbered(seen) || got != (Verdict{want.Rule, want.Line, want.Allowed, want.Exempt}) {
				t.Fatalf("URL %d is %s, with %+v for %s; want %+v", seen, url, got, crawler.Name, want)
			}
		}
		seen++
	}, func(int) error { return nil })
	if seen != count || !errors.Is(last, broken) {
		t.Errorf("got %d URLs, then %v", seen, last)
	}
}

func TestAStreamStopsReadingWhenItsCallerDoes(t *testing.T) {
	stopped := make(chan int)
	stream, closed := NewStream(NewPanel(nil, []string{"a"}, match.Auto), false), errors.New("closed")
	endless := func() error {
		read := 0
		for stream.Add("/") == nil {
			read++
		}
		stopped <- read
		return nil
	}
	if err := stream.Run(endless, func(string, []Verdict) {}, func(int) error { return closed }); !errors.Is(err, closed) {
		t.Errorf("got %v", err)
	}
	if read := <-stopped; read > 100*batchVerdicts {
		t.Errorf("it read %d URLs ahead", read)
	}
}

func TestAColumnTellsApartLinesThatShareACell(t *testing.T) {
	c := NewPanel(nil, []string{"a"}, match.Auto).newColumn(0, 1, func(v Verdict) string { return fmt.Sprint(v) })
	for _, v := range []Verdict{{}, {Allowed: true}, {Line: 2 * mostCells, Allowed: true}, {}} {
		if got := c.text([]Verdict{v}); got != fmt.Sprint(v) {
			t.Errorf("got %s for %v", got, v)
		}
	}
}
