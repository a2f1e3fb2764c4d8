package lint

import (
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/internal/token"
	"github.com/crawlrules/crawlrules/wasm/lint/vocabulary"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func checkHostInPath(p *pass) {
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

func checkFullURL(p *pass, line *syntax.Line, value string) {
	if !isURL(value) {
		return
	}
	severity, id := Error, "lint.full-url.disallow"
	if line.Kind == syntax.Allow {
		severity, id = Warning, "lint.full-url.allow"
	}
	d := p.reportAs(severity, "", line, line.Value, id, value, p.audience(line))
	// A bare host is most likely another site, and "/" would close this one.
	if path := pathOf(value); !glob.CoversSite(path) {
		d.suggest(replace(line.Value, path), "lint.fix.path-only")
	}
}

func isURL(value string) bool {
	if glob.CanMatch(value) {
		return false
	}
	host, _, hasPath := strings.Cut(value, "/")
	return hasScheme(value) || hasPrefixFold(value, "www.") || hasPath && looksLikeHost(host)
}

// pathOf returns the path of a URL, which may lack its scheme.
func pathOf(url string) string {
	if !hasScheme(url) {
		url = "https://" + url
	}
	return match.Google.Path(url)
}

func hasScheme(value string) bool {
	return hasPrefixFold(value, "http://") || hasPrefixFold(value, "https://")
}

func checkNoSitemap(p *pass) {
	if p.Unread == "" && p.Sitemaps() == nil && p.view("Googlebot").siteBlock == nil {
		p.reportFile("lint.no-sitemap")
	}
}

func checkRelativeSitemap(p *pass, line *syntax.Line, value string) {
	if value != "" && !hasScheme(value) && p.diagnose(line).fault == noFault && !p.isGarbled(line) {
		suggestScheme(p.report(line, line.Value, "lint.relative-sitemap", value), line, value)
	}
}

func suggestScheme(d *draft, line *syntax.Line, value string) {
	if strings.HasPrefix(value, "//") {
		d.suggest(insert(line.Value.Start, "https:"), "lint.fix.scheme")
	} else if isURL(value) {
		d.suggest(insert(line.Value.Start, "https://"), "lint.fix.scheme")
	}
}

func checkRelativeLicense(p *pass, line *syntax.Line, value string) {
	if !hasScheme(value) && !p.isGarbled(line) {
		suggestScheme(p.report(line, directive(line), "lint.relative-license", value), line, value)
	}
}

func checkSitemapBlocked(p *pass) {
	hosts := p.sitemapHosts()
	p.each(p.byKind[syntax.Sitemap], func(p *pass, line *syntax.Line, value string) {
		if len(hosts) != 1 || !hasScheme(value) {
			return
		}
		path := pathOf(value)
		for _, name := range bots.SearchEngines {
			v := p.view(name)
			if v.siteBlock != nil || !p.spend(v.cost(path)) {
				continue
			}
			if rule := p.blockingLine(v, path); rule != nil {
				p.report(line, line.Value, "lint.sitemap-blocked", name, path, rule)
				return
			}
		}
	})
}

func checkLocalSitemap(p *pass, line *syntax.Line, value string) {
	if hasScheme(value) && isLocal(hostOf(value)) {
		p.report(line, line.Value, "lint.local-sitemap", value)
	}
}

// isLocal takes a host in lower case, with any port.
func isLocal(host string) bool {
	if strings.HasPrefix(host, "[") {
		return strings.HasPrefix(host, "[::1]") || strings.HasPrefix(host, "[::]")
	}
	host, _, _ = strings.Cut(host, ":")
	labels := strings.Split(strings.TrimSuffix(host, "."), ".")
	if len(labels) == 1 || oneOf(labels[len(labels)-1], "localhost", "local", "internal", "test") {
		return true
	}
	if strings.Trim(host, "0123456789.") != "" {
		return false
	}
	second, _ := strconv.Atoi(labels[1])
	return oneOf(labels[0], "0", "10", "127") || labels[0] == "192" && second == 168 || labels[0] == "172" && 16 <= second && second < 32
}
