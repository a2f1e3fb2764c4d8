package accesslog

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/word"
)

const (
	maxDepth    = 2  // of the objects whose fields count
	ranksPerKey = 4  // a nested field outranks any above it
	mostFixed   = 64 // any further values count as varying
)

// layout is a line of JSON less the values that vary. The next line nearly always
// has the same, so it is enough to compare the text between them, without reading keys.
type layout struct {
	steps []step
	end   string
	fixed values // that stand in the text between steps
	text  []byte // a copy of the line that the layout was learnt from

	// A value counts as fixed until a line has another in its place.
	hashes [mostFixed]uint64
	varies [mostFixed]bool
}

// step is a value that varies, and the text before it.
type step struct {
	before string
	// Most of those texts are short, and quicker compared as words than by a call.
	words, masks [shortText / 8]uint64
	role         role
	shape        shape
}

const shortText = 32

func newStep(before string, as role, s shape) step {
	made := step{before: before, role: as, shape: s}
	for i := range min(len(before), shortText) {
		made.words[i/8] |= uint64(before[i]) << (i % 8 * 8)
		made.masks[i/8] |= 0xFF << (i % 8 * 8)
	}
	return made
}

// apply reads the values of the object at line[i], and reports whether it has the layout.
func (r *Reader) apply(i int) bool {
	r.values = r.layout.fixed
	for steps := r.layout.steps; len(steps) > 0; steps = steps[1:] {
		s, line := &steps[0], r.line
		start := i + len(s.before)
		if start >= len(line) {
			return false
		}
		if len(s.before) <= shortText && i+shortText <= len(line) {
			text := line[i : i+shortText]
			if (word.Load(text)^s.words[0])&s.masks[0]|(word.Load(text[8:])^s.words[1])&s.masks[1]|
				(word.Load(text[16:])^s.words[2])&s.masks[2]|(word.Load(text[24:])^s.words[3])&s.masks[3] != 0 {
				return false
			}
		} else if line[i:start] != s.before {
			return false
		}
		var value string
		switch {
		case s.shape == textValue:
			i = r.quote(start)
			value = line[start:i]
		case s.shape == scalar && isDigit(line[start]):
			i = r.scalarEnd(start)
			value = line[start:i]
		default:
			if value, i = r.readValue(start, s.shape); i == broken {
				return false
			}
		}
		if s.role.field != ignored {
			r.values.set(s.role, value)
		}
	}
	return r.layout.end != "" && strings.TrimSuffix(r.line[i:], ",") == r.layout.end
}

// learner works out the layout of one line.
type learner struct {
	*marked
	*layout
	learnt  int // how much of the line is in steps
	count   int // of the values so far
	hasRole [fieldCount]bool
	hasStep [fieldCount]bool
}

// learn takes the layout of the object at line[start], and reports whether that is whole.
func (r *Reader) learn(start int) bool {
	l := learner{marked: &r.marked, layout: &r.layout, learnt: start}
	l.steps, l.end, l.fixed, l.text = l.steps[:0], "", values{format: JSON}, append(l.text[:0], r.line...)
	end := l.object(start, 1)
	if end != broken {
		l.end = View(l.text[l.learnt:end])
	}
	return end != broken
}

// object returns the end of the object at line[i].
func (l *learner) object(i, depth int) int {
	line := l.line
	for i = skipSpace(line, i+1); i < len(line) && line[i] == '"'; i = skipSpace(line, i+1) {
		key, end := l.quoted(i)
		if i = skipSpace(line, end); i >= len(line) || line[i] != ':' {
			return broken
		}
		if i = skipSpace(line, i+1); i == len(line) {
			return broken
		}
		if i = l.value(key, i, depth); i == broken {
			return broken
		}
		if i = skipSpace(line, i); i >= len(line) || line[i] != ',' {
			break
		}
	}
	if i >= len(line) || line[i] != '}' {
		return broken
	}
	return i + 1
}

// value returns the end of the value at line[i].
func (l *learner) value(key string, i, depth int) int {
	as, s, first := roleOf(key), scalar, l.line[i]
	if depth > maxDepth {
		as = role{}
	}
	if as.format != 0 && (as.field != objectField || first == '{') {
		l.fixed.format = as.format
	}
	switch {
	case key == "resp_headers" && l.hasRole[statusField] && depth == 1:
		s = remainder
	case first == '"':
		s, i = textValue, i+1
	case first == '[':
		s = list
	case first != '{':
	case key == "headers":
		s, as = headers, roleOf("User-Agent")
	case key == "tls" && depth == maxDepth: // Caddy's, which is quicker compared than skipped
		return l.object(i, depth+1)
	case depth < maxDepth && (as.field == objectField || as.field == requestField):
		return l.object(i, depth+1)
	default:
		s = skipped
	}
	value, end := l.readValue(i, s)
	if end == broken {
		return broken
	}
	as.rank += uint8(depth-1) * ranksPerKey
	l.hasRole[as.field] = true
	// Fixed values are set first, and must not take a field from an earlier value of their rank.
	if !l.isFixed(l.line[i:end]) || as.field != ignored && l.hasStep[as.field] {
		l.steps = append(l.steps, newStep(View(l.text[l.learnt:i]), as, s))
		l.learnt, l.hasStep[as.field] = end, true
	} else if as.field != ignored {
		l.fixed.set(as, strings.Clone(value)) // requests outlive the layout
	}
	if s == textValue {
		return end + 1
	}
	return end
}

// isFixed reports whether every line that was learnt had this for its next value.
func (l *learner) isFixed(value string) bool {
	n := l.count
	if l.count++; n >= mostFixed || l.varies[n] {
		return false
	}
	hash := word.Hash(value) | 1
	l.hashes[n], l.varies[n] = hash, l.hashes[n] != 0 && l.hashes[n] != hash
	return !l.varies[n]
}
