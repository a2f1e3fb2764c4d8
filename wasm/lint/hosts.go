package lint

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/internal/token"
	"github.com/crawlrules/crawlrules/wasm/lint/vocabulary"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var hostInPathCheck = Check{
	ID: "host-in-path", Severity: Warning, Title: "A rule starts with a host's name",
	Explanation: "`/example.com/admin` does not match `/admin`.",
	run: func(p *pass) {
		own := p.sitemapHosts()
		p.each(p.rules, func(p *pass, line *syntax.Line, value string) {
			if !strings.HasPrefix(value, "/") {
				return
			}
			rest := strings.TrimLeft(value, "/")
			if hasScheme(rest) {
				_, rest, _ = strings.Cut(rest, "://")
			}
			host, path, _ := strings.Cut(rest, "/")
			if !strings.Contains(host, ".") {
				return
			}
			bare := strings.TrimPrefix(host, "www.")
			isOwn := own[bare] || own["www."+bare]
			wholeSite := glob.CoversSite("/" + path)
			if !isOwn && (wholeSite || !looksLikeHost(host)) {
				return
			}
			severity, path := Warning, match.Escape("/"+path)
			if !isOwn && len(own) > 0 {
				severity = Note
			}
			if wholeSite {
				p.reportAs(severity, p.variantPerValue(value), line, line.Value, "lint.host-in-path", host)
				return
			}
			p.reportAs(severity, p.variantPerValue(value), line, line.Value, "lint.host-in-path.guess", host, path).
				suggest(replace(line.Value, path), "lint.fix.path-only")
		})
	},
}

func (d *document) sitemapHosts() map[string]bool {
	hosts := map[string]bool{}
	for _, line := range d.byKind[syntax.Sitemap] {
		if value := d.Value(line); hasScheme(value) {
			hosts[hostOf(value)] = true
		}
	}
	return hosts
}

func looksLikeHost(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	if dot < 2 || name != strings.ToLower(name) || !token.Valid(strings.ReplaceAll(name, ".", "")) ||
		oneOf(name, "socket.io", "engine.io", "asp.net", "ado.net", "vb.net") {
		return false
	}
	return strings.HasPrefix(name, "www.") && dot > len("www") || oneOf(name[dot+1:], vocabulary.HostEndings...)
}

// hostOf returns the host of a URL that has a scheme, in lower case and with any port.
func hostOf(url string) string {
	_, host, _ := strings.Cut(url, "://")
	host = host[:strings.IndexAny(host+"/", "/?")]
	return strings.ToLower(host[strings.LastIndexByte(host, '@')+1:])
}
