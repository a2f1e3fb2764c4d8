package importer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/check"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// commentLine is a comment as the comment key would hold it.
type commentLine struct {
	number int
	text   string
}

// paragraph is comment lines with no other line among them.
type paragraph []commentLine

func (p paragraph) last() int { return p[len(p)-1].number }

// lineComment is a comment about one line of the file.
type lineComment struct {
	lines paragraph
	about int // 0 for the end of the file
	place model.Place
}

// comments are the owner's comments, by what they are about.
type comments struct {
	top       []paragraph
	headings  map[int][]paragraph // by the first line of a syntax.Heading
	others    []lineComment
	generated map[int]string // the generator's own comments, by the line below
	omitted   bool           // the file has no room for comments
}

func (src *source) readComments() {
	src.headings, src.generated = map[int][]paragraph{}, map[int]string{}
	var pending []paragraph
	var previous *syntax.Line
	isGenerated := false
	for i := range src.Lines {
		line := &src.Lines[i]
		text := src.commentOn(line)
		switch {
		case line.Kind == syntax.Blank:
		case line.Kind != syntax.Comment:
			src.sortComments(pending, previous, line, isGenerated)
			if pending, previous = nil, line; text != "" {
				src.others = append(src.others, lineComment{paragraph{{line.Number, text}}, line.Number, model.Beside})
			}
		case "# "+text+"\n" == boilerplate.Header:
			isGenerated = true
		case "# "+text == boilerplate.BeginMark || "# "+text == boilerplate.EndMark:
		case isGenerated && src.isGeneratorComment(i, text):
			src.generated[line.Number+1] = text
		default:
			if len(pending) == 0 || pending[len(pending)-1].last() != line.Number-1 {
				pending = append(pending, nil)
			}
			pending[len(pending)-1] = append(pending[len(pending)-1], commentLine{line.Number, text})
		}
	}
	src.sortComments(pending, previous, nil, isGenerated)
}

// commentOn returns a line's comment in the form that resolve.RenderComment writes back.
func (src *source) commentOn(line *syntax.Line) string {
	_, text, found := strings.Cut(line.Span.In(src.Source), "#")
	if !found {
		return ""
	}
	clean := printable(text)
	if strings.Count(clean, "\uFFFD") > strings.Count(text, "\uFFFD") {
		src.notes.add(line.Number, "import.comment")
	}
	if rest, spaced := strings.CutPrefix(clean, " "); spaced && rest[0] != '#' {
		return rest
	}
	return "#" + clean
}

func (src *source) asComment(line *syntax.Line) paragraph {
	return paragraph{{line.Number, strings.TrimSpace(printable(line.Span.In(src.Source)))}}
}

// printable returns text that stays on one line in any file.
func printable(text string) string {
	return strings.TrimRight(strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return ' '
		case unicode.IsControl(r) && r != '\t':
			return unicode.ReplacementChar
		}
		return r
	}, check.WithLF(text)), " \t")
}

// isGeneratorComment takes the index of a comment line in a generated file.
func (src *source) isGeneratorComment(i int, text string) bool {
	if above := &src.Lines[i-1]; above.Kind != syntax.Blank {
		return strings.HasPrefix(text, "Staging: ") && above.Span.In(src.Source)+"\n" == boilerplate.Header
	}
	return i+1 < len(src.Lines) && src.Lines[i+1].Kind.IsRecord() && boilerplate.IsTitle(text)
}

// sortComments decides what the paragraphs between two lines are about. Either
// line is nil at an end of the file.
func (src *source) sortComments(paragraphs []paragraph, previous, next *syntax.Line, isGenerated bool) {
	about := 0
	if next != nil {
		about = next.Number
	}
	startsHeading := next != nil && next.Kind == syntax.UserAgent && (previous == nil || previous.Kind != syntax.UserAgent)
	for i, p := range paragraphs {
		touchesNext := p.last()+1 == about
		switch {
		case startsHeading && touchesNext && isGenerated:
			src.headings[about] = append(src.headings[about], p)
		case previous == nil && (!touchesNext || src.headsFile(p, i == 0, next)):
			src.top = append(src.top, p)
		case previous != nil && p[0].number == previous.Number+1 && (!touchesNext || startsHeading && p.switchesOffRule()):
			src.others = append(src.others, lineComment{p, previous.Number, model.Below})
		case startsHeading && !p.switchesOffRule() && !p.isDecoration():
			src.headings[about] = append(src.headings[about], p)
		default:
			src.others = append(src.others, lineComment{p, about, model.Above})
		}
	}
}

// headsFile reports whether a paragraph right above the first record is about
// the whole file.
func (src *source) headsFile(p paragraph, isOnly bool, first *syntax.Line) bool {
	const longestLabel = 2
	if first.Kind != syntax.UserAgent {
		return isOnly
	}
	return src.namesEveryone(first) || isOnly && (len(p) > longestLabel || p.isNotice(src.Value(first)))
}

// isNotice tells a few words about the site from a label for the crawler below them.
func (p paragraph) isNotice(name string) bool {
	const longestLabel = 90
	text := strings.ToLower(joined(p))
	mentions := func(word string) bool { return strings.Contains(text, word) }
	if name, _ = match.Google.Names(strings.ToLower(name)); name != "" && mentions(name) {
		return false
	}
	return len(text) > longestLabel ||
		slices.ContainsFunc(strings.Fields("robots.txt www. :// © (c) copyright rights terms licen legal notice permission prohibit"), mentions)
}

func (src *source) namesEveryone(line *syntax.Line) bool {
	whole, _ := match.RFC.Names(src.Value(line))
	return whole == "*"
}

// switchesOffRule reports whether a paragraph has a line such as "# Disallow: /old/".
func (p paragraph) switchesOffRule() bool {
	return slices.ContainsFunc(p, func(line commentLine) bool {
		key, _, found := strings.Cut(strings.TrimLeft(line.text, "# \t"), ":")
		return found && !strings.Contains(strings.TrimSpace(key), " ") && syntax.KindOf(strings.TrimSpace(key)) != syntax.Unknown
	})
}

func (p paragraph) isDecoration() bool {
	return !slices.ContainsFunc(p, func(line commentLine) bool { return strings.Trim(line.text, "#-=*_ \t") != "" })
}

// served returns paragraphs as the value of a comment key.
func (c *comments) served(paragraphs []paragraph) string {
	if c.omitted {
		return ""
	}
	return joined(paragraphs...)
}

func joined(paragraphs ...paragraph) string {
	var lines []string
	for i, p := range paragraphs {
		if i > 0 {
			lines = append(lines, "")
		}
		for _, line := range p {
			lines = append(lines, line.text)
		}
	}
	for i := 1; i < len(lines)-1; i++ {
		if lines[i] == "#" {
			lines[i] = "" // which is written the same
		}
	}
	return strings.Join(lines, "\n")
}

// headingComment is what stands above a name in the file.
type headingComment struct {
	text      string
	hasStar   bool // so the text is in the comment for *
	generated bool // the generator added the name, and no owner did
}

// headingComments returns the comment above each User-agent line, and the one
// for *, which has those of all its headings.
func (src *source) headingComments() (byLine map[int]headingComment, star string) {
	byLine = map[int]headingComment{}
	var aboveStar []paragraph
	for _, heading := range src.Headings() {
		first := heading.Names[0].Number
		above := headingComment{
			hasStar:   slices.ContainsFunc(heading.Names, src.namesEveryone),
			generated: slices.Contains([]string{boilerplate.Exempt, boilerplate.IgnoresStar, boilerplate.Fallback, boilerplate.Spared}, src.generated[first]),
		}
		if above.hasStar {
			aboveStar = append(aboveStar, src.headings[first]...)
		} else {
			above.text = src.served(src.headings[first])
		}
		for _, line := range heading.Names {
			byLine[line.Number] = above
		}
	}
	return byLine, src.served(aboveStar)
}

// commentedPatterns returns the patterns that have a comment of their own.
func (src *source) commentedPatterns() map[string]bool {
	patterns := map[string]bool{}
	for _, c := range src.others {
		if c.about > 0 && src.Lines[c.about-1].Kind.IsRule() {
			patterns[src.values[c.about-1]] = true
		}
	}
	return patterns
}
