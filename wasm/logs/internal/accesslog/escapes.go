package accesslog

import (
	"strings"
	"unicode/utf8"
)

// escapes is the way in which a format writes awkward bytes.
type escapes uint8

const (
	backslashes escapes = iota // Apache's, nginx's and JSON's, which do not clash
	hashes                     // HAProxy's #22
	percents                   // CloudFront's %22
	pluses                     // IIS's + for a space in a header
	noEscapes
)

func (r *Reader) decodeHeader(header string, e escapes) string {
	switch e {
	case pluses:
		start := len(r.decoded)
		for _, c := range []byte(header) {
			if c == '+' {
				c = ' '
			}
			r.decoded = append(r.decoded, c)
		}
		return r.since(start)
	case percents: // older logs encode it twice
		header = r.decode(header, e)
	}
	return r.decode(header, e)
}

func (r *Reader) decode(text string, e escapes) string {
	if e == pluses || e == noEscapes {
		return text
	}
	mark := `\#%`[e]
	at := strings.IndexByte(text, mark)
	if at < 0 {
		return text
	}
	start := len(r.decoded)
	for ; at >= 0; at = strings.IndexByte(text, mark) {
		r.decoded, text = append(r.decoded, text[:at]...), text[at+1:]
		if mark == '\\' {
			text = r.decodeBackslash(text)
		} else if c := hex(text, 2); c >= 0 {
			r.decoded, text = append(r.decoded, byte(c)), text[2:]
		} else {
			r.decoded = append(r.decoded, mark)
		}
	}
	r.decoded = append(r.decoded, text...)
	return r.since(start)
}

// decodeBackslash decodes what follows a backslash, and returns the rest.
func (r *Reader) decodeBackslash(text string) string {
	c, length := byte('\\'), 0
	switch {
	case text == "":
	case text[0] == 'x' && hex(text[1:], 2) >= 0:
		c, length = byte(hex(text[1:], 2)), 3
	case text[0] == 'u' && hex(text[1:], 4) >= 0:
		char, rest := hex(text[1:], 4), text[5:]
		if char>>10 == 0xD800>>10 && strings.HasPrefix(rest, `\u`) && hex(rest[2:], 4)>>10 == 0xDC00>>10 {
			char, rest = 0x10000+(char&0x3FF)<<10+hex(rest[2:], 4)&0x3FF, rest[6:]
		}
		r.decoded = utf8.AppendRune(r.decoded, rune(char))
		return rest
	default:
		if i := strings.IndexByte(`"\/bfnrtv`, text[0]); i >= 0 {
			c, length = "\"\\/\b\f\n\r\t\v"[i], 1
		}
	}
	r.decoded = append(r.decoded, c)
	return text[length:]
}

// hex returns the value of the first digits of text, or -1.
func hex(text string, digits int) int {
	if len(text) < digits {
		return -1
	}
	value := 0
	for _, c := range []byte(text[:digits]) {
		switch {
		case isDigit(c):
			value = value<<4 | int(c-'0')
		case c|0x20-'a' < 6:
			value = value<<4 | int(c|0x20-'a'+10)
		default:
			return -1
		}
	}
	return value
}
