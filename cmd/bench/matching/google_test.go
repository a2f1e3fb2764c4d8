package main

import (
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/jimsmart/grobotstxt"

	"github.com/crawlrules/crawlrules/testdata"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// The port departs from Google's parser on these: it reads on past a NUL, knows
// one more typo, and trims and folds by Unicode's rules. For 10 to 19, see mendDigits.
var departures = regexp.MustCompile(`[\x00\x10-\x19]|(?i:diaslow)|[\x{85}\x{130}\x{212A}\x{2028}\x{2029}]|[^\P{Zs} ]`)

// mended undoes two more departures.
type mended struct{ *grobotstxt.RobotsMatcher }

// The port takes digits and signs for part of a name, where Google's parser stops.
var googleName = regexp.MustCompile(`^(\*([\t-\r ]|$)|[A-Za-z_-]*)`)

func (m mended) HandleUserAgent(line int, value string) {
	m.RobotsMatcher.HandleUserAgent(line, googleName.FindString(value))
}

func (m mended) HandleAllow(line int, value string) {
	m.RobotsMatcher.HandleAllow(line, strings.Map(mendDigits, value))
}

func (m mended) HandleDisallow(line int, value string) {
	m.RobotsMatcher.HandleDisallow(line, strings.Map(mendDigits, value))
}

// The port upper-cases an escape by clearing a bit, in its digits too.
func mendDigits(c rune) rune {
	if 0x10 <= c && c <= 0x19 {
		return c | 0x20
	}
	return c
}

func FuzzGoogleDialectAgainstItsPort(f *testing.F) {
	for _, c := range testdata.Matching() {
		for _, v := range c.Verdicts {
			v.Each(func(url string, _ bool) { f.Add(c.Robots, url) })
		}
	}
	f.Add("User-agent: Googlebot2\nDisallow: /\nUser-agent: Googlebot*\nAllow: /a", "https://example.com/a")
	f.Fuzz(func(t *testing.T, robots, asked string) {
		// Google's parser leaves escaping to its caller, and the port escapes in a way of its own.
		asked = match.Escape(asked)
		if parsed, err := url.Parse(asked); err != nil || parsed.String() != asked || departures.MatchString(robots) {
			t.Skip("the port is no reference for this input")
		}
		port := grobotstxt.NewRobotsMatcher()
		port.AgentAllowed("", "Googlebot", asked)
		grobotstxt.Parse(robots[:min(len(robots), syntax.MaxFileBytes)], mended{port})

		// Later answers come from the index.
		m := match.Compile([]byte(robots), "Googlebot")
		for range 5 {
			if got := m.Explain(asked); got.Allowed == port.Disallowed() || got.Line != 0 && got.Line != port.MatchingLine() {
				t.Fatalf("%q: got %+v; the port has blocked %v by line %d", asked, got, port.Disallowed(), port.MatchingLine())
			}
		}
	})
}
