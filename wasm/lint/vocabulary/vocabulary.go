// Package vocabulary has the words that lint shares with the Hugo module, whose data is generated from them.
package vocabulary

import (
	"strings"
	"unicode"
)

// Agents has the crawler that is meant by the Letters of a name: a well-known one,
// or a company or product that people write in its place.
var Agents = map[string]string{
	"google": "Googlebot", "bing": "bingbot", "baidu": "Baiduspider", "chatgpt": "GPTBot", "openai": "GPTBot", "chatgptbot": "GPTBot",
	"claude": "ClaudeBot", "anthropic": "ClaudeBot", "perplexity": "PerplexityBot",
}

// WellKnown has the Letters of the names that are worth correcting to. Most of
// what lies close to an obscure name is another real crawler.
var WellKnown []string

func init() {
	for _, name := range []string{
		"Googlebot", "Googlebot-Image", "Googlebot-News", "Googlebot-Video", "Google-Extended", "AdsBot-Google",
		"Mediapartners-Google", "bingbot", "Applebot", "Applebot-Extended", "DuckDuckBot", "YandexBot", "Baiduspider",
		"GPTBot", "ChatGPT-User", "OAI-SearchBot", "ClaudeBot", "Claude-SearchBot", "Claude-User", "PerplexityBot",
		"Perplexity-User", "CCBot", "Bytespider", "Amazonbot", "meta-externalagent", "facebookexternalhit", "Twitterbot",
		"LinkedInBot", "AhrefsBot", "SemrushBot", "MJ12bot", "ia_archiver", "__usage_ai-training",
	} {
		WellKnown, Agents[Letters(name)] = append(WellKnown, Letters(name)), name
	}
}

// Letters returns a name in lower case, without hyphens, underscores and spaces.
func Letters(name string) string {
	return strings.Map(func(c rune) rune {
		if c == '-' || c == '_' || c == ' ' {
			return -1
		}
		return unicode.ToLower(c)
	}, name)
}

// Assets has a likely stylesheet or script for a rule, in lower case and without its outer /, * and $.
var Assets = func() map[string]string {
	assets := map[string]string{
		".js": "/main.js", ".css": "/main.css", "_next": "/_next/static/main.js",
		"wp-includes": "/wp-includes/js/jquery/jquery.min.js", "wp-content/plugins": "/wp-content/plugins/example/main.js",
	}
	for name := range strings.FieldsSeq("js javascript javascripts assets/js static/js wp-includes/js _next/static _nuxt") {
		assets[name] = "/" + name + "/main.js"
	}
	for name := range strings.FieldsSeq("css styles stylesheets assets static assets/css static/css") {
		assets[name] = "/" + name + "/main.css"
	}
	for name := range strings.FieldsSeq("wp- wp-content wp-content/themes") {
		assets[name] = "/wp-content/themes/example/style.css"
	}
	return assets
}()

// HostEndings are those that are not also endings of files, as .pl and .sh are.
var HostEndings = strings.Fields("com org net edu gov io co uk de fr nl ru jp cn br au ca ch eu us nz se dk cz il kr")

// PageDirectives work only in a header or a meta tag.
var PageDirectives = []string{
	"x-robots-tag", "x-robots", "robots-tag", "meta-robots", "noindex", "no-index", "nofollow", "no-follow", "noarchive", "nocache",
	"nosnippet", "noimageindex", "notranslate", "indexifembedded", "max-snippet", "max-image-preview", "max-video-preview",
	"unavailable_after", "noai", "noimageai",
}

// Invisible reports whether an editor shows c as nothing, or as a plain space.
func Invisible(c rune) bool { return Visible(c) != c }

// Visible maps an unusual space to a plain one, and a character of no width to -1.
func Visible(c rune) rune {
	switch {
	case c < ' ' && !unicode.IsSpace(c), 0x7F <= c && c <= 0x9F, c == 0xAD, c == 0x34F, c == 0x61C, c == 0x180E,
		0x200B <= c && c <= 0x200F, 0x2028 <= c && c <= 0x202E, 0x2060 <= c && c <= 0x206F, c == 0x3164, c == 0xFEFF:
		return -1
	case c == 0xA0, 0x2000 <= c && c <= 0x200A, c == 0x202F, c == 0x205F, c == 0x3000:
		return ' '
	}
	return c
}
