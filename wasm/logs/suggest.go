package logs

import (
	"math/bits"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
)

const (
	leastSaved   = 50 // requests, for a trap or a heavy crawler
	leastIgnored = 5  // forbidden requests, for enforcing
	oneIn        = 10 // a trap or a heavy crawler has this share of what crawlers may fetch
	manyURLs     = 32 // of an entry's 64 bits, which takes some 45 URLs
	mostOfAKind  = 3

	// Such a parameter says which page or file is meant, so forbidding it would hide content.
	contentParameters = " id p page paged pg page_id post product_id products_id cat category title option view route lang language hl " +
		"t f topic article slug name path file url v ver version w h width height itemid "
	// Only by its name can a folder of endless pages be told from one of many.
	trapFolders = " /calendar/ /search/ /filter/ /compare/ /cart/ /wishlist/ /login/ "
)

func (a *Analysis) suggest(crawlers []*crawler) []Suggestion {
	var bound []*crawler // those that a shared rule is meant for
	var allowed Traffic
	for _, c := range crawlers {
		if !c.forPerson() && (c.bot == nil || !c.bot.IgnoresStar) {
			bound = append(bound, c)
			allowed.add(c.allowed)
		}
	}
	suggestions := []Suggestion{}
	for _, some := range [...][]Suggestion{
		traps(ParameterTrap, bound, allowed), traps(FolderTrap, bound, allowed), heavyCrawlers(bound, allowed), a.enforcing(bound),
	} {
		for _, s := range some {
			suggestions = append(suggestions, s)
			for i := len(suggestions) - 1; i > 0 && suggestions[i].Requests > suggestions[i-1].Requests; i-- {
				suggestions[i], suggestions[i-1] = suggestions[i-1], suggestions[i]
			}
		}
	}
	return suggestions
}

// traps finds the parameters or folders that lead crawlers to many URLs.
func traps(kind SuggestionKind, crawlers []*crawler, allowed Traffic) (found []Suggestion) {
	places := func(c *crawler) *table {
		if kind == FolderTrap {
			return c.folders
		}
		return c.parameters
	}
	sum := newTable()
	for _, c := range crawlers {
		sum.addAll(places(c))
	}
	for _, e := range sum.top(100) {
		s := Suggestion{Kind: kind, Subject: e.text, Traffic: e.allowed, Approximate: sum.isApproximate(e)}
		switch name := strings.ToLower(e.text); {
		case len(found) == mostOfAKind, s.Requests < max(leastSaved, allowed.Requests/oneIn), bits.OnesCount64(e.urls) < manyURLs:
			continue
		case kind == FolderTrap && among(name, trapFolders):
			s.Disallow = []string{e.text}
		case kind == ParameterTrap && !among(name, contentParameters) && isPlain(e.text, "%[]."):
			s.Disallow = []string{"/*?" + e.text + "=", "/*&" + e.text + "="}
		default:
			continue
		}
		s.Policy = `disallow = ["` + strings.Join(s.Disallow, `", "`) + `"]`
		for _, c := range crawlers {
			if own, _ := places(c).find(e.key); own != nil && own.allowed.Requests > 0 {
				s.include(c, own.allowed)
			}
		}
		found = append(found, s)
	}
	return found
}

// heavyCrawlers leaves out search engines and advertising crawlers, which cost more to block than to serve.
func heavyCrawlers(crawlers []*crawler, allowed Traffic) (found []Suggestion) {
	for _, c := range crawlers {
		heavy := c.allowed.Requests >= allowed.Requests/oneIn || c.allowed.Bytes > allowed.Bytes/oneIn
		needed := c.bot != nil && (c.bot.Has(bots.Search) || c.bot.Has(bots.Ads))
		// Only a client that reads robots.txt can be asked to stay away, unless enforce knows it.
		reachable := c.bot != nil || len(c.robotsStatuses) > 0 && isPlain(c.name, "")
		if heavy && !needed && reachable && c.allowed.Requests >= leastSaved && len(found) < mostOfAKind {
			policy := `block = ["` + c.name + `"]`
			if c.bot == nil {
				policy = `groups = [{ agents = ["` + c.name + `"], disallow = ["/"] }]`
			}
			found = append(found, Suggestion{Kind: HeavyCrawler, Agents: []string{c.name}, Policy: policy, Traffic: c.allowed, Approximate: c.late})
		}
	}
	return found
}

// enforcing is for the catalogue's crawlers that were served what the file forbids them.
func (a *Analysis) enforcing(crawlers []*crawler) []Suggestion {
	s := Suggestion{Kind: Enforce, Policy: "enforce = true"}
	for _, c := range crawlers {
		// A search engine that is known to obey has more likely met a stale file, or been imitated.
		if c.bot == nil || c.bot.Has(bots.Search) && c.bot.Obeys == bots.Yes {
			continue
		}
		if j := a.judge(c); c.served.Requests >= leastIgnored && j.Disobeyed+j.Undated+j.Unlisted > 0 {
			s.add(c.served)
			s.include(c, c.served)
		}
	}
	if s.Agents == nil {
		return nil
	}
	return []Suggestion{s}
}

func (s *Suggestion) include(c *crawler, saved Traffic) {
	s.Agents = append(s.Agents, withoutAddresses(c.name))
	if c.bot != nil && c.bot.Has(bots.Search) {
		s.SearchRequests += saved.Requests
	}
}

// isPlain reports whether text from a log can stand in a policy as it is.
func isPlain(text, alsoAllowed string) bool {
	for _, c := range []byte(text) {
		if !isLetter(c) && strings.IndexByte("0123456789_-"+alsoAllowed, c) < 0 {
			return false
		}
	}
	return len(text) < maxKey && withoutAddresses(text) == text
}
