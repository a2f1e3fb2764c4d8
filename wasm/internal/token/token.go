// Package token knows the words that names of crawlers and fields are made of.
package token

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return c|0x20-'a' < 26 }

// IsAlphanumeric reports whether c is an ASCII letter or digit.
func IsAlphanumeric(c byte) bool { return IsLetter(c) || '0' <= c && c <= '9' }

// Valid reports whether text has only ASCII letters, digits, "-" and "_".
func Valid(text string) bool {
	for _, c := range []byte(text) {
		if !IsAlphanumeric(c) && c != '-' && c != '_' {
			return false
		}
	}
	return true
}

// IsComparison reports whether the name after this word of a User-Agent header is
// one that the sender only resembles.
func IsComparison(word string) bool {
	return word == "like" || word == "Like" || word == "with" || word == "not" || word == "Not"
}
