package importer

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/check"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// source is a file whose lines have been put in the form that a policy takes.
type source struct {
	*syntax.File
	comments
	values     []string          // by line, from 0: a pattern, URL, delay or extra line; "" if dropped
	spellings  map[string]string // percent-encoded patterns as the file has them
	spaced     map[int]bool      // the lines of patterns with a raw space, and whether that has been noted
	site       string
	overridden map[int]bool // the lines that have been noted as such
	notes      noteList
}

// otherContent has the note for each kind of file that is no robots.txt.
var otherContent = map[syntax.Content]string{
	syntax.WebPage: "import.not-robots.html", syntax.UTF16: "import.not-robots.utf-16", syntax.OtherContent: "import.not-robots",
}

func readSource(robots []byte, origin string) *source {
	f := syntax.Parse(robots)
	src := &source{
		File: f, values: make([]string, len(f.Lines)), spellings: map[string]string{}, spaced: map[int]bool{},
		overridden: map[int]bool{}, site: origin,
	}
	if strings.TrimSpace(f.Unread) != "" {
		src.notes.add(len(f.Lines), "import.too-large.unread")
	}
	id, notText := otherContent[f.Content()]
	if notText {
		src.notes.add(0, id)
	} else {
		src.readComments()
	}
	for i := range f.Lines {
		line := &f.Lines[i]
		switch {
		case notText && (line.Kind == syntax.Invalid || line.Kind == syntax.Unknown):
		case line.Kind == syntax.Invalid:
			src.drop(line, "import.invalid-line")
		case line.Kind.IsRecord() && line.Kind != syntax.UserAgent && f.Value(line) != "":
			src.values[i] = src.valueOf(line)
		}
	}
	return src
}

// drop notes a line that a policy cannot hold, and keeps it as a comment. The line
// is the first argument of the note.
func (src *source) drop(line *syntax.Line, id string, args ...any) string {
	src.notes.add(line.Number, id, append([]any{report.Quote(strings.TrimSpace(line.Span.In(src.Source)))}, args...)...)
	src.others = append(src.others, lineComment{src.asComment(line), line.Number, model.Above})
	return ""
}

func (src *source) valueOf(line *syntax.Line) string {
	value := src.Value(line)
	switch {
	case line.Kind.InGroup() && line.Group < 0:
		return src.drop(line, "import.no-group")
	case line.Kind.IsRule():
		return src.patternOf(line, value)
	case line.Kind == syntax.Sitemap:
		return src.sitemapOf(line, value)
	case line.Kind == syntax.CrawlDelay:
		if seconds, valid := match.ParseDelay(value); !valid || !check.ValidDelay(seconds) {
			return src.drop(line, "import.invalid-record.delay")
		}
		return value
	case line.Kind == syntax.ContentSignal:
		if signals, plain := parseSignals(value); plain {
			return resolve.SignalLine(signals)
		}
	}
	extra, fault := check.ExtraLine(src.Record(line).Key + ": " + strings.ReplaceAll(value, "\t", " "))
	if fault != nil {
		return src.drop(line, "import.invalid-record")
	}
	return extra
}

func (src *source) patternOf(line *syntax.Line, value string) string {
	if !glob.CanMatch(value) {
		return src.drop(line, "import.dead-rule")
	}
	escaped := match.Escape(value)
	switch {
	case len(escaped) > model.MaxValueBytes:
		return src.drop(line, "import.long-rule", model.MaxValueBytes)
	case escaped == value:
	case match.Google.Pattern(value) != escaped:
		src.spaced[line.Number] = false
	default:
		if _, fault := check.PlainValue(value); fault == nil {
			src.spellings[escaped] = value
		}
	}
	return escaped
}

// ignoredByGoogle reports whether a rule has a raw space, which Google never
// matches, and notes it the first time.
func (src *source) ignoredByGoogle(line *syntax.Line) bool {
	noted, spaced := src.spaced[line.Number]
	if spaced && !noted {
		src.spaced[line.Number] = true
		src.notes.add(line.Number, "import.space", report.Quote(src.Value(line)))
	}
	return spaced
}

func (src *source) sitemapOf(line *syntax.Line, value string) string {
	full := match.Escape(value)
	switch {
	case strings.HasPrefix(full, "//"):
		full = "https:" + full
	case full[0] != '/' && strings.Contains(full, "/"):
	case src.site == "":
		return src.drop(line, "import.sitemap.no-site")
	default:
		full = src.site + "/" + strings.TrimPrefix(full, "/")
	}
	url, fault := check.Address(full)
	if fault != nil {
		return src.drop(line, "import.sitemap.invalid")
	}
	if full != match.Escape(value) {
		src.notes.add(line.Number, "import.sitemap.relative", report.Quote(value), report.Quote(url))
	}
	return url
}

// override drops, once, a line that another makes void.
func (src *source) override(line *syntax.Line, id string) {
	if !src.overridden[line.Number] {
		src.overridden[line.Number] = true
		src.drop(line, id)
	}
}

// parseSignals reports whether the signals key can say all that a value does.
func parseSignals(value string) (s model.Signals, plain bool) {
	fields := map[string]**bool{"search": &s.Search, "ai-input": &s.AIInput, "ai-train": &s.AITrain}
	for _, part := range strings.Split(strings.ToLower(value), ",") {
		name, answer, _ := strings.Cut(part, "=")
		field, answer := fields[strings.TrimSpace(name)], strings.TrimSpace(answer)
		if use, fault := check.ContentUse(answer); strings.TrimSpace(name) == "use" && s.Use == "" && use != "" && fault == nil {
			s.Use = use
			continue
		}
		if field == nil || *field != nil || answer != "yes" && answer != "no" {
			return model.Signals{}, false
		}
		*field = new(answer == "yes")
	}
	return s, true
}

// sitePolicy returns a policy of the records that hold for the whole file.
func (src *source) sitePolicy() *model.Policy {
	p := &model.Policy{Comment: src.served(src.top), Site: src.site}
	for i, value := range src.values {
		switch line := &src.Lines[i]; {
		case value == "" || !line.ForWholeFile():
		case line.Kind != syntax.Sitemap:
			p.Extra = append(p.Extra, value)
		case strings.HasPrefix(value, p.Site+"/") && !strings.HasPrefix(value, p.Site+"//"):
			p.Sitemaps = append(p.Sitemaps, value[len(p.Site):])
		default:
			p.Sitemaps = append(p.Sitemaps, value)
		}
	}
	p.Sitemaps, p.Extra = lists.Distinct(p.Sitemaps), lists.Distinct(p.Extra)
	return p
}
