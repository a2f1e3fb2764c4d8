package spell

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	keys := []string{"agents", "allow", "disallow", "crawlDelay", "site", "sitemaps", "ai", "ads", "facebookexternalhit"}
	for word, want := range map[string]string{
		"agents":             "agents",
		"AGENTS":             "agents",
		"agnets":             "agents",
		"agent":              "agents",
		"alow":               "allow",
		"dissalow":           "disallow",
		"crawl-delay":        "crawlDelay",
		"sitemap":            "sitemaps",
		"stie":               "site",
		"ad":                 "ai", // a tie goes to the earlier candidate
		"facbookexternlhitt": "facebookexternalhit",
		"":                   "",
		"a":                  "",
		"host":               "",
		"deny":               "",
		"facebook":           "",
		"größe":              "",
	} {
		if got := Nearest(word, keys); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestNearestPrefersTheCloserCandidate(t *testing.T) {
	if got := Nearest("sallow", []string{"disallow", "allow"}); got != "allow" {
		t.Errorf("got %q, want allow", got)
	}
}

func TestNearestGivesUpOnLongInput(t *testing.T) {
	long := strings.Repeat("a", 1<<20)
	if got := Nearest(long, []string{long + "b"}); got != "" {
		t.Errorf("got a suggestion of %d bytes", len(got))
	}
}

func TestDistance(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want int
	}{
		{"", "", 0}, {"", "abc", 3}, {"abc", "abc", 0}, {"ab", "ba", 1},
		{"abcd", "badc", 2}, {"kitten", "sitting", 3},
	} {
		if there, back := distance(c.a, c.b, maxLength), distance(c.b, c.a, maxLength); there != c.want || back != c.want {
			t.Errorf("%q and %q: distances %d and %d, want %d", c.a, c.b, there, back, c.want)
		}
	}
}
