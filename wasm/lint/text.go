package lint

import "strings"

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// oneOf ignores case, and allocates nothing.
func oneOf(word string, words ...string) bool {
	for _, other := range words {
		if len(word) == len(other) && strings.EqualFold(word, other) {
			return true
		}
	}
	return false
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
