// Package loss finds what an owner would lose if one file replaced another.
package loss

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Line is a line of the old file whose rule, record or comment is lost.
type Line struct {
	Number int
	Kind   syntax.Kind
	Text   string
	// Comment is set if the comment is all that is lost.
	Comment bool
	// Names are the crawlers that lose it, and ShutOut those that it lets in and the new file does not.
	Names, ShutOut []string
	// Generated is set for a line that crawlrules may have written, and that so
	// goes with a change of the policy.
	Generated bool
}

func (l Line) String() string {
	if l.Names == nil {
		return l.Text
	}
	return l.Text + " (for " + strings.Join(l.Names, ", ") + ")"
}

// IsBoilerplate reports whether the line is a comment of crawlrules' own.
func (l Line) IsBoilerplate() bool {
	return l.Generated && (boilerplate.IsTitle(strings.TrimPrefix(l.Text, "# ")) || strings.HasPrefix(l.Text, boilerplate.OffMark) ||
		slices.Contains([]string{boilerplate.BeginMark, boilerplate.EndMark, "# " + boilerplate.MergedBlocked, "# " + boilerplate.MergedRules}, l.Text) ||
		slices.Contains(strings.Split(boilerplate.ClosedHeader, "\n"), l.Text))
}

// Between returns the lines of a file that a robots.txt lacks. A rule is kept if
// its effect is. A comment or a line without effect is also kept by a comment in
// one of the policy's texts.
func Between(old, robots []byte, policyTexts ...string) []Line {
	c := &comparison{before: newVersion(old), after: newVersion(robots), comments: map[string]bool{}, lines: map[string]bool{}}
	for _, text := range append(policyTexts, string(robots), boilerplate.NoindexHeader) {
		for line := range strings.Lines(text) {
			if _, comment, found := strings.Cut(line, "#"); found {
				for part := range strings.SplitSeq(comment, "#") {
					c.comments[squeeze(part)] = true
				}
			}
		}
	}
	for i := range c.after.Lines {
		if line := &c.after.Lines[i]; line.Kind.IsSideRecord() {
			c.lines[recordKey(c.after.Record(line))] = true
			if line.Kind == syntax.Sitemap {
				c.sitemaps = append(c.sitemaps, c.after.Value(line))
			}
		}
	}
	generated := generatedLines(c.before.File.File)
	var lost []Line
	for i := range c.before.Lines {
		line := &c.before.Lines[i]
		text := line.Span.In(c.before.Source)
		l := Line{Number: line.Number, Kind: line.Kind, Text: strings.TrimSpace(text), Generated: generated[i]}
		code, comment, _ := strings.Cut(text, "#")
		kept := c.keepsCode(line, code, &l)
		if l.Comment = kept; !kept || !c.hasComment(comment) {
			lost = append(lost, l)
		}
	}
	// Crawlers do not read the rest, but it is the owner's still.
	number := len(c.before.Lines)
	for text := range strings.Lines(c.before.Unread) {
		if number++; !c.hasComment(text) {
			lost = append(lost, Line{Number: number, Kind: syntax.Invalid, Text: strings.TrimSpace(text)})
		}
	}
	return lost
}

// Comments returns a policy's comment keys as a text for Between. The generator
// wraps long lines, and leaves out the comment of a group that it does not write.
func Comments(p *policy.Policy) string {
	all := []string{"", p.Comment}
	for _, group := range p.Groups {
		all = append(all, group.Comment)
	}
	return strings.ReplaceAll(strings.Join(all, "\n"), "\n", "\n#")
}

type comparison struct {
	before, after *version
	comments      map[string]bool // of the new file and its policy, squeezed
	lines         map[string]bool // the new file's side records, by recordKey
	sitemaps      []string        // the new file's
}

// squeeze leaves out what changes when a comment is written again.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if r == unicode.ReplacementChar || unicode.IsSpace(r) || !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, text)
}

func (c *comparison) hasComment(text string) bool {
	for part := range strings.SplitSeq(text, "#") {
		if part = squeeze(part); part != "" && !c.comments[part] {
			return false
		}
	}
	return true
}

// keepsCode judges what a line has before its comment.
func (c *comparison) keepsCode(line *syntax.Line, code string, lost *Line) bool {
	switch value := c.before.Value(line); {
	case line.Kind == syntax.UserAgent && match.NamedBy(value).Token != "", value == "" && (line.Kind == syntax.Allow || line.Kind.IsSideRecord()):
		return true
	case line.Kind.InGroup() && (line.Group < 0 || c.before.names[line.Group] == nil): // no crawler reads it
	case line.Kind.IsRule() && (value == "" || value[0] == '/' || value[0] == '*'):
		return c.keepsRule(line, lost)
	case line.Kind.IsSideRecord() && c.keepsRecord(line, lost):
		return true
	case line.Kind == syntax.Sitemap && (value[0] == '/' || !strings.Contains(value, "/")):
		return c.keepsRelativeSitemap(value) // some crawlers follow it, so a comment is not enough
	}
	return c.hasComment(code)
}

func (c *comparison) keepsRelativeSitemap(path string) bool {
	ending := "/" + strings.TrimLeft(match.Escape(path), "/")
	return slices.ContainsFunc(c.sitemaps, func(url string) bool { return strings.HasSuffix(url, ending) })
}

func (c *comparison) keepsRule(line *syntax.Line, lost *Line) bool {
	pattern, allows := c.before.Value(line), line.Kind == syntax.Allow
	if pattern == "" {
		pattern, allows = "/", true
	}
	// Of the URLs that the pattern stands for, the shortest and a longer one.
	path := strings.ReplaceAll(strings.TrimSuffix(pattern, "$"), "*", "%01")
	urls := []string{"https://host/" + strings.TrimPrefix(path, "/")}
	if !strings.HasSuffix(pattern, "$") {
		urls = append(urls, urls[0]+"%01")
	}
	for _, name := range c.before.names[line.Group] {
		if name == "*" && allows && strings.Trim(pattern, "/*") == "" {
			continue // it says no more than no file does
		}
		before, after := c.before.crawler(name), c.after.crawler(name)
		for _, url := range urls {
			if before.Allowed(url) != allows || after.Allowed(url) == allows || after.has(allows, pattern) {
				continue
			}
			if lost.Names = append(lost.Names, name); allows && after.ShutOut() {
				lost.ShutOut = append(lost.ShutOut, name)
			}
			break
		}
	}
	return lost.Names == nil
}

func (c *comparison) keepsRecord(line *syntax.Line, lost *Line) bool {
	key := recordKey(c.before.Record(line))
	if !line.Kind.InGroup() {
		return c.lines[key]
	}
	for _, name := range c.before.names[line.Group] {
		// A crawler that may fetch nothing needs no delay.
		if after := c.after.crawler(name); c.before.crawler(name).records()[key] && !after.records()[key] && !after.ShutOut() {
			lost.Names = append(lost.Names, name)
		}
	}
	return lost.Names == nil
}

// recordKey is equal for records that say the same.
func recordKey(record syntax.Record) string {
	value := record.Value
	switch record.Kind {
	case syntax.CrawlDelay:
		if seconds, valid := match.ParseDelay(value); valid {
			value = strconv.FormatFloat(seconds, 'f', -1, 64)
		}
	case syntax.ContentSignal:
		signals := strings.Split(squeeze(strings.ToLower(value)), ",")
		slices.Sort(signals)
		value = strings.Join(signals, ",")
	default:
	}
	return strings.ToLower(record.Key) + ":" + match.Escape(value)
}
