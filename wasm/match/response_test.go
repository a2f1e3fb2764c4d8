package match_test

import (
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/match"
)

func TestFromResponse(t *testing.T) {
	body := []byte("User-agent: AdsBot-Google\nUser-agent: *\nDisallow: /a\n")
	for _, c := range []struct {
		statuses []int
		a, b     bool
		line, at int
		reason   string
	}{
		{[]int{200, 203, 299}, false, true, 3, 3, "Blocked by line 3"},
		{[]int{300, 301, 304, 400, 401, 403, 404, 410, 451, 499}, true, true, 0, 0, "Allowed: the site has no robots.txt."},
		{[]int{0, -1, 100, 429, 500, 503, 999}, false, false, 0, -1, "Blocked: the site's robots.txt cannot be reached."},
	} {
		for _, status := range c.statuses {
			// AdsBot ignores the * group, but not a server error.
			for _, agent := range []string{"ExampleBot", "AdsBot-Google", "Mozilla/5.0 (compatible; ExampleBot/1.0)"} {
				m := match.FromResponse(status, body, agent)
				v := m.Explain("/a")
				if m.Allowed("/a") != c.a || m.Allowed("/b") != c.b || v.Allowed != c.a || v.Line != c.line || m.BlockedAt("/a") != c.at || !strings.HasPrefix(v.Reason(), c.reason) {
					t.Errorf("%d for %s: got %+v, %q", status, agent, v, v.Reason())
				}
			}
		}
	}
}
