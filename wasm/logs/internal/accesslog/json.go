package accesslog

import "strings"

// This is no validating parser: nginx writes \x22 in JSON unless told otherwise, and most of a line is of no interest.

// broken stands for the end of a value that has none.
const broken = -1

// shape is how a value is read.
type shape uint8

const (
	textValue shape = iota // its quotes belong to the text around it
	scalar                 // a number, true, false or null
	list                   // of which only a first text can count
	skipped                // an object
	headers                // an object whose keys the client chose, so that only one may count
	remainder              // the last and often the largest part of Caddy's line
)

// readJSON reads the object at line[start].
func (r *Reader) readJSON(start int, q *Request) Kind {
	if !r.apply(start) && (!r.learn(start) || !r.apply(start)) {
		if r.line[len(r.line)-1] == '}' {
			return Junk
		}
		return Cut
	}
	// Docker's wrapping. What it holds is shorter, so this ends.
	if wrapped := r.values.text[wrappedField]; wrapped != "" && r.values.text[statusField] == "" {
		r.take(strings.TrimLeft(r.decode(wrapped, backslashes), "\n"))
		r.layout, r.innerLayout = r.innerLayout, r.layout
		kind := r.readAny(q)
		r.layout, r.innerLayout = r.innerLayout, r.layout
		return kind
	}
	return r.fill(q)
}

// readValue returns what counts of the value at line[i], and where it ends.
func (m *marked) readValue(i int, s shape) (value string, end int) {
	switch line := m.line; {
	case s == textValue:
		end = m.quote(i)
		return line[i:end], end
	case s == scalar && line[i] > '"' && line[i] != '{' && line[i] != '[':
		if end = m.scalarEnd(i); line[i] == 'n' {
			return "", end
		}
		return line[i:end], end
	case s == list && line[i] == '[':
		return m.firstText(i), m.nestedEnd(i)
	case s == skipped && line[i] == '{':
		return "", m.nestedEnd(i)
	case s == headers && line[i] == '{':
		// A brace after the end of a list of texts is the object's own, unless a text starts with both.
		if end = i + strings.IndexByte(line[i:], '}') + 1; end < i+len(`{"":[""]}`) || line[end-3:end] != `"]}` || mayOpenText(line[end-4]) {
			if end = m.nestedEnd(i); end == broken {
				return "", broken
			}
		}
		return m.userAgent(i, end), end
	case s == remainder && line[len(line)-1] == '}' && index(line, `{"remote_`, i+1) == len(line): // or two lines ran together
		return "", len(line) - 1
	}
	return "", broken
}

func (m *marked) scalarEnd(i int) int {
	end := m.quote(i)
	for end > i && followsScalar[m.line[end-1]] {
		end--
	}
	return end
}

var followsScalar = [256]bool{',': true, '}': true, ' ': true, '\t': true, '\r': true}

// mayOpenText reports whether a quote after this byte may be anything but the end of a text.
func mayOpenText(c byte) bool { return c == '[' || c == ',' || c == '\\' || c == ' ' }

// userAgent can search the object line[i:end], since a quote inside a text has a backslash before it.
func (m *marked) userAgent(i, end int) string {
	for _, key := range [...]string{`User-Agent":`, `user-agent":`} {
		for at := index(m.line[:end], key, i); at < end; at = index(m.line[:end], key, at+1) {
			if m.line[at-1] == '"' {
				return m.firstText(at + len(key))
			}
		}
	}
	return ""
}

// index returns where a part first stands in text[from:], or the length of text. It is quick if the part's first byte is rare.
func index(text, part string, from int) int {
	for ; ; from++ {
		i := strings.IndexByte(text[from:], part[0])
		if i < 0 {
			return len(text)
		}
		if from += i; strings.HasPrefix(text[from:], part) {
			return from
		}
	}
}

// firstText returns the text that the value at line[i] is, or starts with if it is a list.
func (m *marked) firstText(i int) string {
	line := m.line
	if strings.HasPrefix(line[i:], `["`) {
		return line[i+2 : m.quote(i+2)]
	}
	if i = skipSpace(line, i); i < len(line) && line[i] == '[' {
		i = skipSpace(line, i+1)
	}
	if i < len(line) && line[i] == '"' {
		return line[i+1 : m.quote(i+1)]
	}
	return ""
}

func skipSpace(line string, i int) int {
	for i < len(line) && line[i] <= ' ' {
		i++
	}
	return i
}

// nestedEnd returns the end of the object or list at line[i].
func (m *marked) nestedEnd(i int) int {
	for depth := 0; i < len(m.line); i++ {
		switch m.line[i] {
		case '"':
			i = m.quote(i + 1)
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return broken
}
