package check

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/internal/spell"
	"github.com/crawlrules/crawlrules/wasm/internal/word"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// A valueCheck returns a value as it is written to the file, or what is wrong with it.
type valueCheck func(value string) (clean string, fault *Fault)

// Fault is a message about a value, without its first argument, which is that value.
type Fault struct {
	id   string
	args []any
}

func refuse(id string, args ...any) (string, *Fault) { return "", &Fault{id, args} }

func withinLimit(value string) (string, *Fault) {
	if len(value) > model.MaxValueBytes {
		return refuse("policy.too-long", model.MaxValueBytes)
	}
	return value, nil
}

// PlainValue refuses what could end its line, or what a crawler would not read back whole.
func PlainValue(value string) (string, *Fault) {
	switch unusual := value[word.IndexSpecial(value, 0):]; {
	case value == "":
		return refuse("policy.empty")
	case !utf8.ValidString(unusual):
		return refuse("policy.not-utf-8")
	case strings.ContainsFunc(unusual, func(r rune) bool { return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' }):
		return refuse("policy.line-break")
	case len(value) > model.MaxValueBytes:
		return withinLimit(value)
	case strings.Contains(unusual, "#"):
		return refuse("policy.hash")
	case value[0] == ' ' || value[len(value)-1] == ' ':
		return refuse("policy.outer-space")
	}
	return value, nil
}

func pattern(value string) (string, *Fault) {
	switch _, fault := PlainValue(value); {
	case fault != nil:
		return "", fault
	case glob.CanMatch(value):
		return withinLimit(match.Escape(value))
	case strings.Contains(value, "://"):
		return refuse("policy.pattern.full-url", report.Quote(match.Google.Path(value)))
	}
	return refuse("policy.pattern.start")
}

// SplitOrigin returns the scheme, host and port of an http(s) URL in lower
// case, and the rest.
func SplitOrigin(url string) (origin, rest string, fault *Fault) {
	scheme, authority, _ := strings.Cut(url, "://")
	if scheme = strings.ToLower(scheme); scheme != "http" && scheme != "https" || authority == "" {
		return "", "", &Fault{id: "policy.url.scheme"}
	}
	if end := strings.IndexAny(authority, "/?"); end >= 0 {
		authority, rest = authority[:end], authority[end:]
	}
	if model.HostName(authority) == "" || !madeOf(authority, ".-_:[]") {
		return "", "", &Fault{id: "policy.url.host"}
	}
	return scheme + "://" + strings.ToLower(authority), rest, nil
}

// IsSiteHost reports whether a model.HostName is that of the policy's site, or its www twin.
func IsSiteHost(p *model.Policy, host string) bool {
	return p.Site != "" && strings.TrimPrefix(host, "www.") == strings.TrimPrefix(model.HostName(p.Site), "www.")
}

func siteOrigin(value string) (string, *Fault) {
	if _, fault := PlainValue(value); fault != nil {
		return "", fault
	}
	origin, rest, fault := SplitOrigin(value)
	if rest != "" && rest != "/" {
		return refuse("policy.url.not-origin", report.Quote(origin))
	}
	return origin, fault
}

// Address checks a path or an http(s) URL.
func Address(value string) (string, *Fault) {
	switch _, fault := PlainValue(value); {
	case fault != nil:
		return "", fault
	case value[0] == '/' && !strings.HasPrefix(value, "//"):
		return withinLimit(match.Escape(value))
	case !strings.Contains(value, "://"):
		return refuse("policy.url.not-path")
	}
	origin, rest, fault := SplitOrigin(value)
	if fault != nil {
		return "", fault
	}
	return withinLimit(origin + match.Escape(rest))
}

func sitemapOn(origin string) valueCheck {
	return func(value string) (string, *Fault) {
		url, fault := Address(value)
		switch {
		case fault != nil || url[0] != '/':
			return url, fault
		case origin == "":
			return refuse("policy.url.relative", report.Key("site"))
		}
		return origin + url, nil
	}
}

// selector returns a purpose or a catalogue token in its standard spelling.
func selector(value string) (string, *Fault) {
	switch bot := bots.Lookup(value); {
	case bot != nil:
		return bot.Token, nil
	case bots.ParsePurposes(value) != nil:
		return strings.ToLower(value), nil
	case value == "*":
		return refuse("policy.selector.star")
	}
	if meant := spell.Nearest(value, model.Selectors()); meant != "" {
		return refuse("policy.selector.guess", report.Quote(meant))
	}
	return refuse("policy.selector", report.Key("disallow"))
}

// AgentName takes what selector does, "*", and the names of crawlers outside the catalogue.
func AgentName(value string) (string, *Fault) {
	switch _, fault := PlainValue(value); {
	case fault != nil:
		return "", fault
	case bots.Lookup(value) != nil || bots.ParsePurposes(value) != nil:
		return selector(value)
	case value != "*" && !madeOf(value, "_-. "):
		return refuse("policy.agent-name")
	}
	return value, nil
}

func presetName(value string) (string, *Fault) {
	if preset := model.FindPreset(value); preset != nil {
		return preset.Name, nil
	}
	names := model.PresetNames()
	if meant := spell.Nearest(value, names); meant != "" {
		return refuse("policy.preset.guess", report.Quote(meant))
	}
	return refuse("policy.preset", strings.Join(names, ", "))
}

// ExtraLine checks an entry of extra.
func ExtraLine(value string) (string, *Fault) {
	key, rest, _ := strings.Cut(value, ":")
	kind, rest := syntax.KindOf(key), strings.TrimLeft(rest, " ")
	switch _, fault := PlainValue(value); {
	case fault != nil:
		return "", fault
	case key == "" || rest == "" || !madeOf(key, "-_"):
		return refuse("policy.extra")
	case model.KeysOfFields[kind] != "":
		return refuse("policy.extra.has-key", kind.Key(), report.Key(model.KeysOfFields[kind]))
	}
	// The Google form escapes non-ASCII but keeps the spaces between fields.
	return withinLimit(key + ": " + match.Google.Pattern(rest))
}

// ContentUse checks signals.use.
func ContentUse(value string) (string, *Fault) {
	switch use := strings.ToLower(value); use {
	case "", "immediate", "reference", "full":
		return use, nil
	}
	return refuse("policy.content-use")
}

func stagingMode(value string) (string, *Fault) {
	if mode := model.Mode(strings.ToLower(value)); mode == model.Close || mode == model.Noindex {
		return string(mode), nil
	}
	return refuse("policy.staging.mode")
}

func hostPattern(value string) (string, *Fault) {
	host := strings.TrimSuffix(strings.ToLower(value), ".")
	if host == "" || !madeOf(value, ".-_*") {
		return refuse("policy.staging.host")
	}
	return withinLimit(host)
}

func environmentName(value string) (string, *Fault) {
	if strings.EqualFold(value, string(model.Production)) {
		return refuse("policy.staging.production")
	}
	return PlainValue(strings.ToLower(value))
}

// madeOf reports whether text has only ASCII letters, digits and these signs.
func madeOf(text, signs string) bool {
	for _, c := range []byte(text) {
		if (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9') && strings.IndexByte(signs, c) < 0 {
			return false
		}
	}
	return true
}
