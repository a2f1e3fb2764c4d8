package lint

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/lint/vocabulary"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func checkSiteClosed(p *pass) {
	if shut := p.shutOutAmong(bots.SearchEngines); shut != nil {
		severity, id := Warning, "lint.site-closed.bing"
		if shut[0] == bots.SearchEngines[0] {
			severity, id = Error, "lint.site-closed"
		}
		v := p.view(shut[0])
		d := p.reportAs(severity, "", v.siteBlock, directive(v.siteBlock), id, list(shut))
		p.addCause(d, v)
		// Where others share the group, opening it would let them in too.
		for _, line := range p.rulesIn(v.Groups) {
			if line.Kind == syntax.Disallow && glob.CoversSite(p.Value(line)) && len(p.groups[line.Group].names) == 1 {
				d.suggest(p.lift(line), "lint.fix.open-site")
			}
		}
		return
	}
	for _, name := range bots.SearchEngines {
		v := p.view(name)
		line, id := v.siteBlock, "lint.site-closed.mostly"
		if line == nil {
			line, id = p.blockingLine(v, "/"), "lint.site-closed.home"
		}
		if line != nil {
			p.addCause(p.reportAs(Warning, "", line, directive(line), id, name), v)
			return
		}
	}
}

// addCause explains why a crawler obeys a rule, where the owner may not expect it to.
func (p *pass) addCause(d *draft, v *view) {
	if v.Group().Choice == match.Fallback {
		d.addSentence("lint.site-closed.fallback", v.Agent().Token, v.Group().Name)
		return
	}
	if v.siteBlock == nil || p.line(v.Group().Line).Group != v.siteBlock.Group {
		return
	}
	afterBlank := false
	for _, line := range p.Lines[v.Group().Line:v.siteBlock.Number] {
		if afterBlank && line.Kind == syntax.UserAgent {
			d.addSentence("lint.site-closed.fused", onLine(v.Group().Line))
			return
		}
		afterBlank = afterBlank || line.Kind == syntax.Blank
	}
}

func checkPreviewsBlocked(p *pass) {
	shut := p.shutOutAmong(previewCrawlers)
	if shut == nil || p.view("Googlebot").siteBlock != nil {
		return
	}
	v := p.view(shut[0])
	p.admit(shut, p.report(v.siteBlock, directive(v.siteBlock), "lint.previews-blocked", list(shut)))
}

func checkAISearchBlocked(p *pass) {
	var shut []string
	for _, name := range aiSearchCrawlers {
		if v := p.view(name); v.Group().Choice == match.Named && v.ShutOut() {
			shut = append(shut, name)
		}
	}
	if shut == nil || p.view("Googlebot").siteBlock != nil || p.shutOutAmong(aiTrainingTokens) == nil {
		return
	}
	line := p.line(p.view(shut[0]).Group().Line)
	p.report(line, directive(line), "lint.ai-search-blocked", list(shut))
}

// admit suggests a group for those of the crawlers that only the * group shuts
// out. It gets the rules that Googlebot has, so that it opens nothing more.
func (p *pass) admit(names []string, d *draft) {
	var lines []string
	for _, name := range names {
		if p.view(name).Group().Choice == match.Star {
			lines = append(lines, "User-agent: "+name)
		}
	}
	if lines == nil {
		return
	}
	rules := p.copies(p.rulesIn(p.view("Googlebot").Groups))
	if len(rules) == 0 {
		rules = []string{"Allow: /"}
	}
	first := p.groups[0].names[0]
	for first.Number > 1 && p.line(first.Number-1).Kind == syntax.Comment {
		first = p.line(first.Number - 1)
	}
	d.suggest(p.insertBefore(first, slices.Concat(lines, rules, []string{""})...), "lint.fix.admit")
}

func checkRenderBlocked(p *pass) {
	for _, name := range bots.SearchEngines {
		if v := p.view(name); v.siteBlock == nil && len(p.drafts) == 0 {
			checkRendering(p, v)
		}
	}
}

func checkRendering(p *pass, v *view) {
	// Squarespace's stock file has this rule and blocks /static/, but its pages load their assets from squarespace.com.
	squarespace := p.has(p.byKind[syntax.Disallow], func(value string) bool { return value == "/*?format=page-context" })
	for _, line := range p.rulesIn(v.Groups) {
		value := p.Value(line)
		if line.Kind != syntax.Disallow || len(value) > len("/wp-content/plugins/*") || !glob.CanMatch(value) || squarespace && value == "/static/" {
			continue
		}
		asset := vocabulary.Assets[strings.Trim(value, "/*$")]
		if asset != "" && glob.Matches(value, asset) && p.spend(v.cost(asset)) && !v.Allowed(asset) {
			p.report(line, directive(line), "lint.render-blocked", v.Agent().Token, asset).suggest(p.lift(line), "lint.fix.allow-assets")
		}
	}
}

func checkTrainingConsent(p *pass) {
	for _, bot := range bots.ConsentTokens() {
		checkConsent(p, p.view(bot.Token))
	}
}

func checkConsent(p *pass, v *view) {
	if v.Group().Choice != match.Named || v.siteBlock != nil {
		return
	}
	line := p.line(v.Group().Line)
	alone := len(p.groups[line.Group].names) == 1
	if alone && p.has(p.rulesIn(v.Groups), glob.CoversSite) {
		return // an Allow for the whole site shows that consent is meant
	}
	d := p.report(line, directive(line), "lint.training-consent")
	if alone {
		d.suggest(p.insertAfter(line, "Disallow: /"), "lint.fix.refuse-training")
	} else if !p.holdsDelayInPlace(line) {
		d.suggest(p.remove(line), "lint.fix.remove-name")
	}
}
