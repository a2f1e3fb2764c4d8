package accesslog

import (
	"slices"
	"strings"
	"testing"
)

// The marks of a line, by assembly where that runs, are those that a plain loop finds.
func FuzzQuotes(f *testing.F) {
	f.Add(caddy + "\n" + caddy)
	f.Add(`"a\"b\\" \` + " \r")
	for length := 60; length < 70; length++ {
		f.Add(strings.Repeat("x", length) + `\"\\""` + "\n" + strings.Repeat(`"`, 130))
		f.Add(strings.Repeat(`\`, length) + `"a"`)
		f.Add(strings.Repeat("x", length) + `\\\""`)
	}
	f.Fuzz(func(t *testing.T, text string) {
		whole, _, _ := strings.Cut(text, "\n")
		line := strings.TrimRight(whole, " \t\r")
		var want []int
		for i := 0; i < len(line); i++ {
			switch line[i] {
			case '\\':
				i++
			case '"':
				want = append(want, i)
			}
		}
		var m marked
		m.take(strings.Repeat(`""\\`, len(text)+100)) // what an earlier line left must not show
		if length := m.take(text); length != len(whole) || m.line != line || !m.backslash && strings.Contains(line, `\`) {
			t.Fatalf("got %d bytes, the line %q and backslash %v", length, m.line, m.backslash)
		}
		var got []int
		for i := m.quote(0); i < len(line); i = m.quote(i + 1) {
			got = append(got, i)
		}
		if !slices.Equal(got, want) || m.quote(len(line)) != len(line) {
			t.Errorf("got quotes at %v, want %v", got, want)
		}
	})
}
