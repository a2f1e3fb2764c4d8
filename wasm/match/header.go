package match

import (
	"iter"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/scan"
	"github.com/crawlrules/crawlrules/wasm/internal/token"
)

// among returns the crawler that a header stands for in a file with these names:
// the header's first product that the file names, or else a itself, which is a guess.
// So "MyBot/1.0 (Scrapy/2.11)" obeys a group for MyBot. named should ignore case.
// An agent that was given as a token stays as it is, and named is not called.
func (a Agent) among(named func(product string) bool) Agent {
	if a.header == "" {
		return a
	}
	header, tried := a.header, 0
	a.header = ""
	for product := range products(header) {
		if tried++; tried > maxProducts {
			break
		}
		// A fallback counts only after the crawler's own name, wherever it stands in the header.
		isFallback := a.Bot != nil && slices.ContainsFunc(a.Bot.Fallbacks, func(name string) bool { return sameName(name, product) })
		if !isFallback && named(product) {
			return newAgent(product, bots.Lookup(product), a.asked)
		}
	}
	return a
}

func (a Agent) inOutline(src string, o *outline) Agent {
	return a.among(func(product string) bool {
		for _, line := range o.Agents {
			whole, short := RFC.Names(scan.TrimValue(src[line.Start():][:line.Length()]))
			if sameName(whole, product) || sameName(short, product) {
				return true
			}
		}
		return false
	})
}

// maxProducts bounds the passes over a file's names. Real headers have a few.
const maxProducts = 32

// browserWords stand in the headers of crawlers that imitate a browser, and name none of them.
var browserWords = []string{
	"Mozilla", "AppleWebKit", "Gecko", "Trident", "Presto", "Chrome", "Chromium", "HeadlessChrome", "CriOS",
	"Safari", "Firefox", "FxiOS", "Edg", "Edge", "Opera", "OPR", "MSIE", "Version", "Mobile", "compatible",
}

// products yields the names in a header that could be its sender's. Between
// brackets, where browsers describe the device, a name needs a version or must
// follow "compatible;".
func products(header string) iter.Seq[string] {
	return func(yield func(string) bool) {
		depth, afterCompatible := 0, false
		for header != "" {
			end := 0
			for end < len(header) && header[end] != '(' && header[end] != ')' && header[end] != ';' && header[end] != ',' {
				end++
			}
			part := strings.TrimSpace(header[:end])
			for rest := part; rest != ""; {
				var name string
				var versioned bool
				name, versioned, rest = cutProduct(rest)
				if name != "" && (versioned || depth == 0 || afterCompatible) && !yield(name) {
					return
				}
			}
			if end == len(header) {
				return
			}
			switch header[end] {
			case '(':
				depth++
			case ')':
				depth = max(depth-1, 0)
			}
			afterCompatible, header = sameName(part, "compatible"), header[end+1:]
		}
	}
}

// cutProduct takes the first product from a text without brackets. Its name may
// be several words, as in "Sogou web spider/4.0", and is empty if it is no sender's.
func cutProduct(text string) (name string, versioned bool, rest string) {
	for rest = text; rest != ""; {
		start := len(text) - len(rest)
		var word string
		word, rest, _ = strings.Cut(rest, " ")
		word, _, versioned = strings.Cut(word, "/")
		switch {
		case token.IsComparison(word):
			return name, false, "" // what follows is only resembled
		case isAddressOrVersion(word):
			return name, false, rest
		case word == "Build", name == "" && slices.ContainsFunc(browserWords, func(w string) bool { return sameName(w, word) }):
			return "", false, rest
		}
		if name = text[:start+len(word)]; versioned {
			break
		}
	}
	return name, versioned, rest
}

func isAddressOrVersion(word string) bool {
	version := true
	for _, c := range []byte(word) {
		if c == '+' || c == ':' || c == '@' {
			return true
		}
		version = version && (c == '.' || c-'0' < 10)
	}
	return version
}
