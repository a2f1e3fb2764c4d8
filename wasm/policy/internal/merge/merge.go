// Package merge adds a policy to a robots.txt that someone else writes, the base.
//
// It edits the base's text. The policy's rules go into each group of the base, and
// the lines that would defeat them are turned off. A crawler that needs other rules
// than the rest of its group moves to a new one, with a copy of what the base told it.
// Every edit is marked, so that the next merge can start from the base again.
package merge

import (
	"bytes"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Merge returns the merged file, or nil if the base has nothing to keep or the report has a problem.
func Merge(l *resolve.Layout, robots []byte, r *report.Report) []byte {
	source := Undo(robots)
	if boilerplate.IsGenerated(source) || len(bytes.TrimSpace(bytes.TrimPrefix(robots, []byte(syntax.BOM)))) == 0 {
		return nil
	}
	base := syntax.Parse(source)
	if len(base.Groups) == 0 && base.Content() != syntax.RobotsTxt {
		r.Warn("", "policy.base-ignored")
		return nil
	}
	if base.Unread != "" {
		r.Warn("", "policy.base-cut", syntax.MaxFileBytes/1024)
	}
	for attempt := 0; ; attempt++ {
		m := merger{
			Layout: l, edits: edits{base, make([]bool, len(base.Lines)), map[int]string{}}, report: r,
			headings: base.Headings(), byMeaning: map[meaning]*overlay{noOverlay.meaning: noOverlay},
		}
		merged := m.merge()
		switch {
		case m.steps > model.MaxCopySteps:
			r.Fail("", "policy.base-too-many-steps", model.MaxCopySteps)
			return nil
		case m.added <= syntax.MaxFileBytes && len(merged) <= syntax.MaxFileBytes:
			return merged
		case m.added > syntax.MaxFileBytes || attempt == 2:
			r.Fail("", "policy.file-too-large", syntax.MaxFileBytes/1024)
			return nil
		case attempt == 1:
			r.Warn("", "policy.base-comments-dropped", syntax.MaxFileBytes/1024)
		}
		base = syntax.Parse(tighten(base, attempt == 1))
	}
}

type merger struct {
	*resolve.Layout
	edits
	report *report.Report

	headings  []syntax.Heading
	closed    []bool     // by group: it shuts out the crawlers that it names
	overlays  []*overlay // by group: what goes into it
	crawlers  []*crawler
	byID      map[string]*crawler
	byMeaning map[meaning]*overlay

	steps, added int
}

func (m *merger) merge() []byte {
	m.findCrawlers()
	m.chooseOverlays()
	m.moveCrawlers()
	top := m.newGroups()
	m.turnOffLoneDelays()
	for group := range m.base.Groups {
		m.editGroup(group)
	}
	sitemaps := resolve.RenderSitemaps(lists.Without(m.Sitemaps, m.base.Sitemaps()))
	m.before[m.top()] += strings.TrimPrefix(m.wholeFileLines()+top+sitemaps, "\n")
	return m.apply()
}

func (m *merger) exhausted() bool {
	return m.steps > model.MaxCopySteps || m.added > syntax.MaxFileBytes
}

// top is the line above the first group and its comment. New groups that go
// there neither adopt stray rules nor fuse with a last group that has no rule.
func (m *merger) top() int {
	if len(m.base.Groups) == 0 {
		return len(m.base.Lines)
	}
	at := index(&m.base.Groups[0].Lines[0])
	for at > 0 && m.base.Lines[at-1].Kind == syntax.Comment {
		at--
	}
	return at
}

func (m *merger) written(line *syntax.Line) string {
	record := m.base.Record(line)
	return record.Key + ": " + record.Value
}

// wholeFileLines returns the policy's comment, and its lines for the whole site that the base lacks.
func (m *merger) wholeFileLines() (text string) {
	if m.Comment != "" {
		text = commentLines(m.Comment)
	}
	var present []string
	for i := range m.base.Lines {
		if line := &m.base.Lines[i]; line.Kind.IsSideRecord() && line.ForWholeFile() {
			present = append(present, m.written(line))
		}
	}
	return text + resolve.Rules{Lines: lists.Without(m.WholeSiteLines(), present)}.Records()
}

// commentLines keeps a policy's comment from being read as a mark.
func commentLines(comment string) string {
	text := strings.ReplaceAll(resolve.RenderComment(comment), "\n"+boilerplate.EndMark, "\n#"+boilerplate.EndMark)
	return strings.ReplaceAll(text, "\n"+boilerplate.BeginMark, "\n#"+boilerplate.BeginMark)
}

// newGroups writes one group for the moved crawlers that are to be told the same.
func (m *merger) newGroups() string {
	var b strings.Builder
	for i, first := range m.crawlers {
		if !first.moved || first.written || m.exhausted() {
			continue
		}
		b.WriteString(commentLines(first.comment))
		for _, c := range m.crawlers[i:] {
			if c.moved && c.comment == first.comment && c.needsSameAs(first) {
				c.written = true
				b.WriteString("User-agent: " + c.Name + "\n")
			}
		}
		text := m.copyFor(first).Text()
		m.added += len(text)
		b.WriteString(text)
	}
	return b.String()
}

// copyFor returns what the base tells a crawler, with the policy laid over it.
func (m *merger) copyFor(c *crawler) resolve.Rules {
	var lines []*syntax.Line
	for _, heading := range c.headings {
		lines = append(lines, m.headings[heading].Delays...)
	}
	for _, group := range c.groups {
		for i := range m.base.Groups[group].Lines {
			if line := &m.base.Groups[group].Lines[i]; belongsToGroup(line) && !line.Kind.IsDelay() {
				lines = append(lines, line)
			}
		}
	}
	m.steps += len(lines)
	rules, kept := m.lay(c.overlay, lines)
	for _, line := range kept {
		switch value := m.base.Value(line); {
		case !line.Kind.IsRule():
			rules.Lines = append(rules.Lines, m.written(line))
		case value == "":
		case line.Kind == syntax.Allow:
			rules.Allow = append(rules.Allow, value)
		default:
			rules.Disallow = append(rules.Disallow, value)
		}
	}
	return rules
}

// belongsToGroup reports whether a line tells its group's crawlers something.
func belongsToGroup(line *syntax.Line) bool {
	return line.Kind.IsRule() || line.Kind.IsSideRecord() && !line.ForWholeFile()
}

// turnOffLoneDelays keeps a delay whose names have all moved from passing to the names above.
func (m *merger) turnOffLoneDelays() {
	for _, heading := range m.headings {
		if m.lastName(heading) == nil {
			for _, line := range heading.Delays {
				m.off[index(line)] = true
			}
		}
	}
}

// lastName returns the last name of a heading that is not turned off, or nil.
func (m *merger) lastName(heading syntax.Heading) (last *syntax.Line) {
	for _, line := range heading.Names {
		if !m.isOff(line) {
			last = line
		}
	}
	return last
}

// editGroup lays the group's overlay over it, in place.
func (m *merger) editGroup(group int) {
	var names, lines []*syntax.Line // the last name of each heading, and the records
	for len(m.headings) > 0 && m.headings[0].Names[0].Group == group {
		if name := m.lastName(m.headings[0]); name != nil {
			names = append(names, name)
		}
		m.headings = m.headings[1:]
	}
	o := m.overlays[group]
	var stranded []*syntax.Line // above the first name that is left, they would pass to the group before
	for i := range m.base.Groups[group].Lines {
		line := &m.base.Groups[group].Lines[i]
		if !belongsToGroup(line) || m.isOff(line) {
			continue
		}
		if names == nil || line.Number < names[0].Number {
			stranded = append(stranded, line)
		} else if o.concerns(line.Kind, m.base.Value(line)) {
			lines = append(lines, line)
		}
	}
	for _, line := range append(stranded, lines...) {
		m.off[index(line)] = true
	}
	if names == nil || m.exhausted() {
		return
	}
	added, kept := m.lay(o, append(lines, stranded...))
	for _, line := range kept {
		if line.Number < names[0].Number {
			added.Lines = append(added.Lines, m.written(line))
		} else {
			m.off[index(line)] = false
		}
	}
	for i, name := range names {
		text := o.delays
		if i == len(names)-1 {
			text = added.Records()
		}
		m.added += len(text)
		m.before[index(name)+1] = text
	}
}
