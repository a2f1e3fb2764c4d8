package lint

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func checkDialectSplit(p *pass) {
	p.each(p.byKind[syntax.UserAgent], checkNameSplit)
	p.each(p.unusual, checkPatternSplit)
	p.each(p.byKind[syntax.Allow], checkIndexSplit)
}

func checkNameSplit(p *pass, line *syntax.Line, value string) {
	bot := googleNamed(value)
	if bot != nil && len(value) > len(bot.Token) && value[len(bot.Token)] != '/' && !p.isGarbled(line) {
		p.reportAs(Note, "name", line, line.Value, "lint.dialect-split.name", value, bot.Token)
	}
}

func checkPatternSplit(p *pass, line *syntax.Line, value string) {
	if !isObeyed(line) || !glob.CanMatch(value) || !strings.ContainsAny(value, "% \t") || laterValues(line.Kind, value) != nil || laterKeys(value) != nil || remarkStart(value) > 0 {
		return
	}
	google, rfc := match.Google.Pattern(value), match.RFC.Pattern(value)
	if google == rfc && !containsAny(rfc, "%2A", "%24") {
		return
	}
	// Spell the path as a link would: unreserved characters, stars and dollars bare.
	path := match.RFC.Path(example(value))
	path = strings.ReplaceAll(strings.ReplaceAll(path, "%2A", "*"), "%24", "$")
	if glob.Matches(google, match.Google.Path(path)) || !glob.Matches(rfc, match.RFC.Path(path)) {
		return
	}
	if strings.Contains(value, " ") {
		p.reportAs(Note, "space", line, line.Value, "lint.dialect-split.pattern", path).
			suggest(replace(line.Value, match.Escape(value)), "lint.fix.encode-spaces")
	} else {
		p.reportAs(Note, "escape", line, line.Value, "lint.dialect-split.pattern", path)
	}
}

func checkIndexSplit(p *pass, line *syntax.Line, value string) {
	implied := match.Google.ImpliedAllow(value)
	if implied == "" || line.Group < 0 || !glob.CanMatch(value) {
		return
	}
	folder, google := example(implied), p.view("Googlebot")
	if p.spend(2*google.cost(folder)) && google.Explain(folder).Line == line.Number && !p.For("Googlebot", match.RFC).Allowed(folder) {
		p.reportAs(Note, "index", line, line.Value, "lint.dialect-split.index", folder)
	}
}
