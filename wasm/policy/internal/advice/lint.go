package advice

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/internal/scan"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// warningIDs rename the checks whose ids would mislead a policy's author.
var warningIDs = map[string]string{
	"site-closed": "home-blocked", "misspelt-agent": "unknown-agent", "misspelt-field": "misspelt-extra", "dropped-star-rules": "star-group",
}

// lintFile warns of what lint finds in the production file, at the keys that put it there.
func (l adviser) lintFile(file *match.File) {
	// Comparing each group with * is slow, and only a group that inherits can get a warning from it.
	var needless []string
	if !slices.ContainsFunc(l.Groups, func(g model.Group) bool { return g.Inherits() }) {
		needless = append(needless, "dropped-star-rules")
	}
	if l.Star.Closed() {
		needless = append(needless, "site-closed")
	}
	text, findings := file.Source, findingsIn(file, needless...)
	if len(findings) == 0 {
		return
	}
	origins := newOrigins(l.Layout, file.File)
	for _, f := range findings {
		if l.Report.FullOfWarnings() {
			return
		}
		wording, cited := origins.citeKeys(f.Wording)
		for _, s := range origins.of(f.Line) {
			// A Disallow that is repeated with stars has the same faults as the one without,
			// but only the stronger of the two is found to close the site.
			repeat := s.Line() != origins.Lines[f.Line-1].Span.In(text) && f.Check != "site-closed"
			if !repeat && !l.overriddenOnPurpose(f.Check, s, cited) {
				l.warnOfFinding(s, f, wording, text)
			}
		}
	}
}

// lintAlone warns of what lint finds in values of one kind, taken out of the file,
// where percent-encoding or the generator's own lines would hide it.
func (l adviser) lintAlone(statements []resolve.Statement) {
	for len(statements) > 0 && !l.Report.FullOfWarnings() {
		// Each file stays far below the size at which lint stops reading.
		lines, count := []string{"User-agent: *"}, 0
		for size := 0; count < len(statements) && size < syntax.MaxFileBytes/2; count++ {
			line := statements[count].Line()
			lines, size = append(lines, line), size+len(line)+1
		}
		text := strings.Join(lines, "\n") + "\nDisallow:"
		for _, f := range findingsIn(match.Parse([]byte(text)), "site-closed") {
			if i := f.Line - 2; i >= 0 && i < count && !l.Report.FullOfWarnings() {
				l.warnOfFinding(statements[i], f, speltAs(statements[i].Value, f.Wording), text)
			}
		}
		statements = statements[count:]
	}
}

// speltAs undoes, in a message, the percent-encoding of a value's letters.
func speltAs(value string, wording message.Message) message.Message {
	return rewrite(wording, func(part message.Message) message.Message {
		for _, c := range value {
			if c > unicode.MaxASCII && strconv.IsPrint(c) {
				part.Value = strings.ReplaceAll(part.Value, match.Escape(string(c)), string(c))
			}
		}
		return part
	})
}

// rewrite returns a copy of a message with each part changed, the innermost first.
func rewrite(m message.Message, change func(message.Message) message.Message) message.Message {
	m.Args = slices.Clone(m.Args)
	for i, arg := range m.Args {
		m.Args[i] = rewrite(arg, change)
	}
	return change(m)
}

func hasPart(m message.Message, wanted func(message.Message) bool) bool {
	return wanted(m) || slices.ContainsFunc(m.Args, func(arg message.Message) bool { return hasPart(arg, wanted) })
}

// hiddenFromLint returns the values for lintAlone: those that the file has in
// another form or not at all, and unknown names, which lint lets pass beside the
// right one. A path that is no rule goes as an Allow, which can block nothing.
func hiddenFromLint(written, clean *model.Policy) map[syntax.Kind][]resolve.Statement {
	hidden := map[syntax.Kind][]resolve.Statement{}
	add := func(s resolve.Statement) { hidden[s.Kind] = append(hidden[s.Kind], s) }
	for group := resolve.TopLevel; group < len(written.Groups); group++ {
		resolve.EachStatement(written, group, func(s resolve.Statement) {
			switch {
			case s.Kind == syntax.UserAgent && s.Value != "*" && bots.Select(s.Value) == nil,
				s.Kind.IsRule() && match.Escape(s.Value) != s.Value:
				add(s)
			case s.Kind == syntax.Sitemap:
				isPath := s.Value[0] == '/'
				if isPath {
					s.Kind = syntax.Allow
				}
				if !strings.HasSuffix(clean.Sitemaps[s.Index], s.Value) || isPath && strings.Contains(s.Value, ",") {
					add(s)
				}
			}
		})
	}
	for i, pattern := range written.Noindex {
		add(resolve.TopStatement("noindex", i, syntax.Allow, pattern))
	}
	for n, entry := range written.Indexing {
		key := report.Item("indexing", n)
		for i, pattern := range entry.Paths {
			add(resolve.TopStatement(key+".paths", i, syntax.Allow, pattern))
		}
		for i, name := range entry.Agents {
			if bots.Lookup(name) == nil {
				add(resolve.TopStatement(key+".agents", i, syntax.UserAgent, name))
			}
		}
	}
	return hidden
}

// findingsIn returns lint's errors and warnings, without its notes.
func findingsIn(file *match.File, needless ...string) []lint.Finding {
	// A policy blocks link previews only by saying so, or by closing the site.
	needless = append(needless, "previews-blocked")
	if !strings.Contains(file.Source, "\nAllow: ") || !strings.Contains(file.Source, "\nDisallow: ") { // then no rule can lose, and sorting them to see is slow
		needless = append(needless, "cancelled-block", "overruled-allow")
	}
	for _, check := range lint.Checks() {
		if check.Severity == lint.Note {
			needless = append(needless, check.ID)
		}
	}
	findings, _ := lint.Parsed(file, lint.Options{Disable: needless, Unfolded: true}) // it fails only for an unknown id
	return slices.DeleteFunc(findings, func(f lint.Finding) bool { return f.Severity == lint.Note })
}

// overriddenOnPurpose finds a rule or delay that comes to nothing because a more
// particular part of the policy has the last word.
func (l adviser) overriddenOnPurpose(check string, s resolve.Statement, cited []resolve.Statement) bool {
	switch check {
	case "cancelled-block", "overruled-allow":
		return s.List == "presets" || s.Group == resolve.TopLevel && slices.ContainsFunc(cited, func(c resolve.Statement) bool { return c.Group != resolve.TopLevel })
	case "dropped-star-rules":
		// Shared rules are copied in, unless the group lifts them.
		return s.Group == resolve.TopLevel || !l.Groups[s.Group].Inherits() || slices.ContainsFunc(cited, func(c resolve.Statement) bool { return c.Group == resolve.TopLevel })
	case "ignored-crawl-delay":
		return s.Group == resolve.TopLevel
	}
	return false
}

// citeKeys puts the policy's keys in place of the line numbers in a message.
func (o *origins) citeKeys(wording message.Message) (_ message.Message, cited []resolve.Statement) {
	wording = rewrite(wording, func(part message.Message) message.Message {
		if part.ID != "lint.on-line" {
			return part
		}
		number, _ := strconv.Atoi(part.Args[0].Value)
		s := o.of(number)[0]
		if s.List == "" {
			return message.Message{}
		}
		cited = append(cited, s)
		return message.New("policy.lint.at-key", report.Key(s.Key()))
	})
	return wording, cited
}

func (l adviser) warnOfFinding(s resolve.Statement, f lint.Finding, wording message.Message, text string) {
	switch key := meantKey(f); {
	case f.Check == "dropped-star-rules":
		wording = message.New("policy.lint.star-group", wording)
	case s.List == "extra" && f.Check == "page-directive":
		wording = message.New("policy.lint.indexing", wording, report.Key("indexing"))
	case s.List == "extra" && f.Check == "noindex":
		wording = message.New("policy.lint.noindex", wording, report.Key("noindex"))
	case s.List == "extra" && key != "":
		wording = message.New("policy.lint.has-key", wording, report.Key(key))
	default:
		wording = withGuess(wording, meantValues(s.Kind, f, text))
	}
	l.Report.WarnAs(cmp.Or(warningIDs[f.Check], f.Check), s.Key(), wording)
}

// meantKey returns the key that writes the field which a line misspells, or "".
func meantKey(f lint.Finding) string {
	if f.Check != "misspelt-field" || f.Fix == nil {
		return ""
	}
	return model.KeysOfFields[syntax.KindOf(f.Fix.Edits[0].Text)]
}

// withGuess asks whether the values were meant, in the form that a policy takes them.
func withGuess(wording message.Message, values []message.Message) message.Message {
	if values == nil {
		return wording
	}
	meant := report.Commas(values)
	if len(values) > 1 {
		meant = message.New("policy.lint.list", meant)
	}
	if wording.ID == "lint.joined-lines" {
		return message.New("policy.lint.joined-lines", wording.Args[0], meant)
	}
	return message.New("policy.lint.guess", wording, meant)
}

// meantValues returns what a finding's fix makes of its line's value. It is nil
// if the fix does more than that, or the message says as much.
func meantValues(kind syntax.Kind, f lint.Finding, text string) (values []message.Message) {
	if f.Fix == nil || hasPart(f.Wording, func(part message.Message) bool { return strings.Contains(part.ID, ".guess") }) {
		return nil
	}
	line := syntax.Span{Start: strings.LastIndexByte(text[:f.Span.Start], '\n') + 1, End: scan.LineEnd(text, f.Span.Start)}
	fixed, copied := "", line.Start
	for _, edit := range f.Fix.Edits {
		if edit.Start < copied || edit.End > line.End {
			return nil
		}
		fixed, copied = fixed+text[copied:edit.Start]+edit.Text, edit.End
	}
	const mostValues = 10
	lines := strings.Split(fixed+text[copied:line.End], "\n")
	// A message about one name tells which crawler ignores it, and not what to write.
	oneName := kind == syntax.UserAgent && len(lines) == 1
	for i, fixedLine := range lines {
		value, sameField := strings.CutPrefix(fixedLine, resolve.Statement{Kind: kind}.Line())
		shown := hasPart(f.Wording, func(part message.Message) bool {
			return part.Value == value || strings.HasSuffix(part.Value, ": "+value)
		})
		if !sameField || value == "" || shown && !oneName || i == mostValues {
			return nil
		}
		values = append(values, report.Quote(value))
	}
	return values
}
