package lint

import (
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/spell"
	"github.com/crawlrules/crawlrules/wasm/internal/token"
	"github.com/crawlrules/crawlrules/wasm/lint/vocabulary"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// fault is why crawlers do not read a line as it was meant.
type fault uint8

const (
	noFault fault = iota
	garbledStart
	escapedEnd
	pageDirective
	hiddenKey
	lostColon
	misspeltKey
	unknownKey
	notARecord
)

// diagnosis decides which one check reports a line that crawlers skip.
type diagnosis struct {
	fault fault
	meant syntax.Kind // Blank if there is no telling
}

func (d *document) diagnose(line *syntax.Line) diagnosis {
	if line.Kind != syntax.Invalid && line.Kind != syntax.Unknown && !line.Has(syntax.Misspelt) {
		return diagnosis{}
	}
	if d.diagnoses[line.Number].fault == noFault {
		d.diagnoses[line.Number] = d.findFault(line)
	}
	return d.diagnoses[line.Number]
}

func (d *document) findFault(line *syntax.Line) diagnosis {
	code, key := d.code(line).In(d.Source), line.Key.In(d.Source)
	if line.Kind == syntax.Invalid {
		key = code
	}
	switch {
	case d.garbledBOM(line) != "":
		return diagnosis{fault: garbledStart}
	case d.escapedEnds(line) != nil:
		return diagnosis{fault: escapedEnd}
	case isPageDirective(key, code):
		return diagnosis{fault: pageDirective}
	case strings.ContainsFunc(key, vocabulary.Invisible):
		return diagnosis{hiddenKey, leadingKey(asShown(code))}
	}
	if kind := leadingKey(code); kind != syntax.Blank {
		rest := strings.TrimLeft(key[min(len(key), len(kind.Key())):], separators)
		if line.Kind == syntax.Invalid || strings.IndexAny(rest, "/*") == 0 || rest == "http" || rest == "https" {
			return diagnosis{lostColon, kind}
		}
	}
	switch {
	case line.Kind == syntax.Invalid:
		return diagnosis{fault: notARecord}
	case line.Kind != syntax.Unknown || knownExtension(key):
		return diagnosis{}
	case d.meantKey(key) != "":
		return diagnosis{misspeltKey, syntax.KindOf(d.meantKey(key))}
	case line.Has(syntax.NoColon) || !token.Valid(key) || hasScheme(code):
		return diagnosis{fault: notARecord}
	}
	return diagnosis{fault: unknownKey}
}

// separators are what people write in place of a colon.
const separators = " \t=;："

// leadingKey returns the kind of the main field that text starts with as a word, or Blank.
func leadingKey(text string) syntax.Kind {
	for kind := syntax.UserAgent; kind <= syntax.CrawlDelay; kind++ {
		if size := len(kind.Key()); hasPrefixFold(text, kind.Key()) && (len(text) == size || !token.Valid(text[size:size+1])) {
			return kind
		}
	}
	return syntax.Blank
}

// knownExtension reports whether a field that syntax does not know is in use all the same.
func knownExtension(key string) bool {
	return oneOf(key, "domain", "revisit-after", "comment", "robot-version", "indexpage") || hasPrefixFold(key, "acap-")
}

// meantKey returns the field that an unknown one is a misspelling of, or "".
func (d *document) meantKey(key string) string {
	const mostKeys = 200
	meant, known := d.meantKeys[key]
	if !known && len(d.meantKeys) == mostKeys {
		d.unfinished = true
	} else if !known {
		meant = spell.Nearest(strings.TrimLeft(key, "-*>?. "), syntax.Keys())
		if oneOf(key, "agent", "ser-agent") {
			meant = syntax.UserAgent.Key()
		}
		d.meantKeys[key] = meant
	}
	return meant
}

// effectOfSkipping says what is lost when crawlers skip a line of the kind that was meant.
func (d *document) effectOfSkipping(line *syntax.Line, meant syntax.Kind) (Severity, message.Message) {
	switch {
	case meant == syntax.UserAgent && line.Group < 0:
		return Error, message.New("lint.skipped.first-agent")
	case meant == syntax.UserAgent:
		return Error, message.New("lint.skipped.agent")
	case meant == syntax.Disallow && strings.Contains(d.code(line).In(d.Source), "/"):
		return Error, message.New("lint.skipped.disallow")
	}
	return Warning, message.New("lint.skipped")
}

func checkMisspeltField(p *pass, line *syntax.Line, _ string) {
	key := line.Key.In(p.Source)
	switch found := p.diagnose(line); {
	case found.fault == misspeltKey:
		severity, loss := p.effectOfSkipping(line, found.meant)
		p.reportAs(severity, "skipped", line, line.Key, "lint.misspelt-field.guess", key, found.meant.Key(), loss).
			suggest(replace(line.Key, found.meant.Key()), "lint.fix.spelling")
	case found.fault != noFault || !line.Has(syntax.Misspelt):
	case p.mayMeanOtherwise(line):
		p.reportAs(Warning, "longer", line, line.Key, "lint.misspelt-field.longer", key, line.Kind.Key())
	default:
		p.reportAs(Warning, "forgiven", line, line.Key, "lint.misspelt-field.forgiven", key, line.Kind.Key()).
			repair(true, replace(line.Key, line.Kind.Key()), "lint.fix.spelling")
	}
}

// mayMeanOtherwise reports whether a line that Google forgives is more than a slip:
// it is accidental, or its key only starts like a known one, as Disallow-AI and Sitemap2 do.
func (d *document) mayMeanOtherwise(line *syntax.Line) bool {
	key := line.Key.In(d.Source)
	tail := key[min(len(key), len(line.Kind.Key())):]
	return line.Has(syntax.Accidental) || len(tail) > 2 || strings.ContainsFunc(tail, func(c rune) bool { return c|0x20 < 'a' || c|0x20 > 'z' }) ||
		tail != strings.ToLower(tail) && key != strings.ToUpper(key)
}

func checkMissingColon(p *pass, line *syntax.Line, _ string) {
	switch found := p.diagnose(line); {
	case found.fault == lostColon:
		code := p.code(line)
		keyEnd := code.Start + len(found.meant.Key())
		value := strings.TrimLeft(p.Source[keyEnd:code.End], separators)
		severity, loss := p.effectOfSkipping(line, found.meant)
		p.reportAs(severity, "skipped", line, code, "lint.missing-colon", found.meant.Key(), loss).
			suggest(replace(Span{Start: keyEnd, End: code.End - len(value)}, ": "), "lint.fix.colon")
	case line.Has(syntax.NoColon) && line.Kind != syntax.Unknown:
		safe := !p.mayMeanOtherwise(line)
		p.reportAs(Warning, strconv.FormatBool(safe), line, directive(line), "lint.missing-colon.forgiven", line.Key.In(p.Source)).
			repair(safe, insert(line.Key.End, ":"), "lint.fix.colon")
	}
}

func checkUnknownField(p *pass, line *syntax.Line, _ string) {
	if p.diagnose(line).fault == unknownKey {
		p.report(line, line.Key, "lint.unknown-field", line.Key.In(p.Source))
	}
}

func checkInvalidLine(p *pass, line *syntax.Line, _ string) {
	if p.diagnose(line).fault != notARecord {
		return
	}
	code := p.code(line)
	if text := code.In(p.Source); hasScheme(text) && strings.Contains(text, ".xml") {
		p.reportAs(Warning, "sitemap", line, code, "lint.invalid-line", text).
			suggest(insert(code.Start, "Sitemap: "), "lint.fix.sitemap-line")
	} else {
		p.report(line, code, "lint.invalid-line", text).commentOut(line, "lint.fix.comment")
	}
}
