package audit

import (
	"slices"
	"strings"
	"time"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// everyEngine is the name that a meta tag has when it addresses all crawlers.
const everyEngine = "robots"

// directive is one thing that a header or meta tag says.
type directive struct {
	agent, text string // in lower case and without spaces
	dropsFrom   string // the searchEngine that it keeps the page out of, or ""
}

// directivesIn reads a list that is addressed to an agent, or to everyEngine.
// In a header, "name:" addresses all that follows it to another crawler.
func directivesIn(agent, list string) (directives []directive) {
	for text := range strings.SplitSeq(list, ",") {
		if name, rest, found := strings.Cut(text, ":"); found && isCrawlerName(name) {
			agent, text = name, rest
		}
		agent = strings.ToLower(strings.TrimSpace(agent))
		if strings.EqualFold(strings.TrimSpace(text), "none") { // and not "max-image-preview: none"
			directives, text = append(directives, directive{agent: agent, text: "nofollow"}), "noindex"
		}
		d := directive{agent: agent, text: strings.ToLower(strings.Join(strings.Fields(text), ""))}
		if hasWord(strings.ReplaceAll(text, ";", " "), "noindex") || hasExpired(text) {
			d.dropsFrom = searchEngine(agent)
		}
		directives = append(directives, d)
	}
	return directives
}

// mostDirectives bounds what is kept of a page's headers and meta tags.
const mostDirectives = 10_000

// noindex is a header or meta tag that keeps a page out of search results.
type noindex struct {
	engine   string // a catalogue token, or everyEngine
	inHeader bool
}

func (p *page) addDirectives(agent, list string, inHeader bool) {
	for _, d := range directivesIn(agent, list) {
		if len(p.directives) < mostDirectives {
			p.directives = append(p.directives, d)
		}
		// A meta tag such as description gives no orders, whatever it holds.
		if n := (noindex{d.dropsFrom, inHeader}); n.engine != "" && searchEngine(agent) != "" && !slices.Contains(p.noindex, n) {
			p.noindex = append(p.noindex, n)
		}
	}
}

// carries reports whether the page has each directive of a tag, for the tag's crawler or for all.
func (p *page) carries(tag model.Tag) bool {
	return !slices.ContainsFunc(directivesIn(everyEngine, tag.Header()), func(asked directive) bool {
		return !slices.ContainsFunc(p.directives, func(d directive) bool {
			return d.text == asked.text && (d.agent == asked.agent || d.agent == everyEngine)
		})
	})
}

// saysNoindexTo takes a crawler's token, or everyEngine.
func (p *page) saysNoindexTo(engine string) bool {
	return slices.ContainsFunc(p.noindex, func(n noindex) bool { return n.engine == everyEngine || n.engine == engine })
}

// searchEngine returns the token of a web search engine's crawler, or everyEngine, or "" for any other name.
func searchEngine(name string) string {
	if name = strings.TrimSpace(name); strings.EqualFold(name, everyEngine) {
		return everyEngine
	}
	bot := bots.Lookup(name)
	if bot == nil || !bot.Has(bots.Search) {
		return ""
	}
	// Googlebot-News and its like serve one part of an engine.
	if slices.ContainsFunc(bot.Fallbacks, func(main string) bool { return strings.HasPrefix(bot.Token, main+"-") }) {
		return ""
	}
	return bot.Token
}

func isCrawlerName(name string) bool {
	name = strings.ToLower(strings.TrimSpace(name))
	// What starts with a digit is the rest of a date, after its weekday.
	return name != "" && (name[0] > '9' || bots.Lookup(name) != nil) && !strings.HasPrefix(name, "max-") && name != model.UnavailableAfter &&
		!slices.ContainsFunc(model.Directives, func(directive string) bool { return strings.HasPrefix(directive, name+":") })
}

// hasExpired reports whether a directive is an unavailable_after that has passed.
func hasExpired(directive string) bool {
	name, value, _ := strings.Cut(directive, ":")
	if !hasWord(name, model.UnavailableAfter) {
		return false
	}
	return slices.ContainsFunc([]string{time.RFC3339, time.DateOnly, "2 Jan 2006 15:04:05 MST", "2-Jan-2006 15:04:05 MST"}, func(layout string) bool {
		date, err := time.Parse(layout, strings.TrimSpace(value))
		return err == nil && date.Before(time.Now())
	})
}

func hasWord(text string, wanted ...string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool { return slices.Contains(wanted, word) })
}
