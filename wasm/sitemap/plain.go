package sitemap

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// encoding/xml takes ten times as long as all else in a check. But nearly every
// entry of a sitemap uses only a plain subset of XML, which is read here. Any other
// entry, and any fault, is left to the decoder. FuzzSitemap checks that the two agree.

// These are classes of byte.
const (
	inText = 1 << iota // stands for itself in text and in an attribute's value
	inName
	startsName
	isSpace
)

var classes = func() (table [256]uint8) {
	for c := range byte(utf8.RuneSelf) {
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_':
			table[c] = inText | inName | startsName
		case '0' <= c && c <= '9' || c == '-' || c == '.':
			table[c] = inText | inName
		case c == ' ' || c == '\t' || c == '\n':
			table[c] = inText | isSpace
		case c > ' ' && c != '<' && c != '&' && c != ']' && c != '"':
			table[c] = inText
		}
	}
	table['\r'] = isSpace
	return table
}()

var entities = map[string]byte{"&amp;": '&', "&lt;": '<', "&gt;": '>', "&quot;": '"', "&apos;": '\''}

// plainEntry reads from the start of some XML. Its methods report false for
// whatever is not plain.
type plainEntry struct {
	xml    []byte
	at     int
	loc    []byte
	locEnd int // 0 until there is a <loc>
}

// read takes an element of this name, such as <url>, if it has exactly one <loc>.
func (p *plainEntry) read(xml []byte, name string) bool {
	*p = plainEntry{xml: xml, loc: p.loc[:0]}
	p.skip(isSpace)
	return p.take("<") && p.take(name) && p.take(">") && p.content(1, false) && p.take(name) && p.take(">") && p.locEnd > 0
}

// content reads up to the name in the closing tag.
func (p *plainEntry) content(depth int, isLoc bool) bool {
	for p.text('<', isLoc) {
		switch {
		case p.take("</"):
			return true
		case p.take("<![CDATA["):
			if !p.text(']', isLoc) || !p.take("]]>") {
				return false
			}
		case isLoc || depth > maxElementDepth/2 || !p.element(depth+1):
			return false
		}
	}
	return false
}

func (p *plainEntry) element(depth int) bool {
	p.at++
	name := p.name()
	isLoc := depth == 2 && string(name) == "loc"
	if name == nil || depth == 2 && bytes.HasSuffix(name, []byte(":loc")) || isLoc && p.locEnd > 0 {
		return false
	}
	for !isLoc && p.skip(isSpace) {
		if p.name() == nil {
			break
		}
		if !p.take(`="`) || !p.text('"', false) || !p.take(`"`) {
			return false
		}
	}
	if !isLoc && p.take("/>") {
		return true
	}
	if !p.take(">") || !p.content(depth, isLoc) || !bytes.HasPrefix(p.xml[p.at:], name) {
		return false
	}
	if p.at += len(name); isLoc {
		p.locEnd = p.at
	}
	return p.take(">")
}

// name gives nil, and stays where it is, if none is there.
func (p *plainEntry) name() []byte {
	start := p.at
	if start == len(p.xml) || classes[p.xml[start]]&startsName == 0 {
		return nil
	}
	if p.skip(inName); p.take(":") && !p.skip(inName) {
		p.at = start
		return nil
	}
	return p.xml[start:p.at]
}

// text reads up to a byte: < after text, " after a value, or ] after CDATA.
func (p *plainEntry) text(end byte, keep bool) bool {
	for {
		start := p.at
		if p.skip(inText); keep {
			p.loc = append(p.loc, p.xml[start:p.at]...)
		}
		if p.at == len(p.xml) {
			return false
		}
		if p.xml[p.at] == end {
			return true
		}
		meant, size := p.character(end == ']')
		if size == 0 || keep && meant == '\r' {
			return false
		}
		if p.at += size; keep {
			p.loc = utf8.AppendRune(p.loc, meant)
		}
	}
}

// character reads one that is not inText. Its size is 0 if it is not plain.
func (p *plainEntry) character(inCDATA bool) (meant rune, size int) {
	rest := p.xml[p.at:]
	switch c, size := utf8.DecodeRune(rest); {
	case c == '&' && !inCDATA:
		size = slices.Index(rest[:min(len(rest), len("&quot;"))], ';') + 1
		if meant, known := entities[string(rest[:size])]; known {
			return rune(meant), size
		}
	case c == '&' || c == '"' || c == '\r' || c >= utf8.RuneSelf && (c < utf8.RuneError || c > 0xFFFF):
		return c, size
	}
	return 0, 0
}

// skip reports whether there was any byte of the class.
func (p *plainEntry) skip(class uint8) bool {
	rest, n := p.xml[p.at:], 0
	for n < len(rest) && classes[rest[n]]&class != 0 {
		n++
	}
	p.at += n
	return n > 0
}

func (p *plainEntry) take(text string) bool {
	rest := p.xml[p.at:]
	found := len(rest) >= len(text) && string(rest[:len(text)]) == text
	if found {
		p.at += len(text)
	}
	return found
}
