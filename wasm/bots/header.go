package bots

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/token"
)

// FromHeader returns the crawler that sent a User-Agent header, or nil for a
// browser or an unknown client.
//
// A name counts only as a whole product: not inside a longer name, a version, a URL
// or an e-mail address, and not in a comparison such as "like Googlebot". The first
// name wins, unless a later one is more specific, in that it falls back to the first.
func FromHeader(userAgent string) *Bot {
	var sender *Bot
	compared := false
	for start := 0; start < len(userAgent); {
		// A plus sign introduces a URL, or stands for a space in a log.
		if isSeparator(userAgent[start]) || userAgent[start] == '+' {
			start++
			continue
		}
		if bot := namedAt(userAgent, start); bot != nil && !compared {
			if sender == nil || slices.Contains(bot.Fallbacks, sender.Token) {
				sender = bot
			}
		}
		end := start
		for end < len(userAgent) && !isSeparator(userAgent[end]) {
			end++
		}
		compared = token.IsComparison(userAgent[start:end])
		start = end
	}
	return sender
}

// namedAt returns the crawler with the longest name that begins at header[start], or nil.
func namedAt(header string, start int) *Bot {
	end := start
	for end < len(header) && token.IsAlphanumeric(header[end]) {
		end++
	}
	rest := header[end:]
	for _, name := range headerIndex.find(header[start:end]) {
		// An app that shares a crawler's name gives it later in the header, or names the phone.
		if name.opens && (start > 0 || strings.Contains(rest, " Device/")) {
			continue
		}
		if !hasPrefixFold(rest, name.rest) {
			continue
		}
		// A name such as "Yeti/" or "Qwantbot-" holds its own boundary.
		if after := end + len(name.rest); !token.IsAlphanumeric(header[after-1]) || endsName(header[after:]) {
			return &catalogue[name.bot]
		}
	}
	return nil
}

// endsName reports whether a name is complete when this text follows it. A version
// may follow, as in "Nutch-1.19", but not another word, as in "GPTBot-Checker".
func endsName(text string) bool {
	if text == "" {
		return true
	}
	switch text[0] {
	case '-', '_', '.', '+':
		return len(text) == 1 || !token.IsLetter(text[1])
	case '/', ':':
		return true
	}
	return isSeparator(text[0])
}

var separators = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, ';': true, ',': true, '(': true, ')': true, '[': true, ']': true, '"': true, '\'': true}

func isSeparator(c byte) bool { return separators[c] }
