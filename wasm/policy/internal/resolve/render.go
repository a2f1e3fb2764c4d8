package resolve

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
)

// section is a group as the file has it.
type section struct {
	Placement
	agents []string
	late   bool // see longerNamesFirst
}

// Render writes the production file.
func (l *Layout) Render() string {
	var b strings.Builder
	b.Grow(l.Size + 64*len(l.Placed) + 1024) // with room for the names and titles
	b.WriteString(boilerplate.Header)
	if l.Comment != "" {
		b.WriteString(RenderComment(l.Comment))
	}
	if lines := l.WholeSiteLines(); len(lines) > 0 {
		b.WriteString(RenderComment(boilerplate.WholeSite) + strings.Join(lines, "\n") + "\n")
	}
	sections, star, title := l.sections(), *l.Star, boilerplate.TheRest
	if len(sections) == 0 {
		title = boilerplate.Everyone
	}
	if star.Closed() {
		star.text = star.FirmlyClosed().Text()
	}
	for _, s := range append(sections, section{Placement: Placement{&star, cmp.Or(star.comment, title)}, agents: []string{"*"}}) {
		b.WriteString(RenderComment(s.Comment) + "User-agent: " + strings.Join(s.agents, "\nUser-agent: ") + "\n")
		b.WriteString(s.text)
	}
	b.WriteString(RenderSitemaps(l.Sitemaps))
	return b.String()
}

// WholeSiteLines returns the lines of extra that go above the groups.
func (l *Layout) WholeSiteLines() []string {
	return slices.DeleteFunc(lists.Distinct(l.Extra), InGroup)
}

// RenderSitemaps writes the end of the file.
func RenderSitemaps(urls []string) string {
	if len(urls) == 0 {
		return ""
	}
	return RenderComment(boilerplate.Sitemaps) + "Sitemap: " + strings.Join(lists.Distinct(urls), "\nSitemap: ") + "\n"
}

// RenderComment writes a blank line and a comment. A line that starts with #
// is written as it is, so that a box drawn with # keeps its shape.
func RenderComment(comment string) string {
	lines := strings.Split(comment, "\n")
	for i, line := range lines {
		if !strings.HasPrefix(line, "#") {
			lines[i] = strings.TrimSuffix("# "+line, " ")
		}
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

// sections returns the named groups: blocks by purpose, blocks by name, the
// crawlers that the policy names, and then the rest in catalogue order.
func (l *Layout) sections() []section {
	type identity struct {
		comment string
		textID  int
	}
	var sections []section
	positions := map[identity]int{}
	sectionOf := func(p Placement) *section {
		at, known := positions[identity{p.Comment, p.textID}]
		if !known {
			at = len(sections)
			positions[identity{p.Comment, p.textID}], sections = at, append(sections, section{Placement: p})
		}
		return &sections[at]
	}
	for _, purpose := range bots.Purposes() {
		sectionOf(Placement{BlockedRules, boilerplate.Blocked + purpose.Label})
	}
	sectionOf(Placement{BlockedRules, boilerplate.ByName})
	for _, c := range l.Crawlers() {
		if placed, named := l.Placed[c.ID]; named {
			s := sectionOf(placed)
			s.agents = append(s.agents, c.Name)
		}
	}
	return longerNamesFirst(slices.DeleteFunc(sections, func(s section) bool { return s.agents == nil }))
}

// longerNamesFirst moves to the end each section with a name that begins a name
// in another section. Old parsers take the first group whose name is part of
// theirs, so Googlebot must come after Googlebot-Image.
func longerNamesFirst(sections []section) []section {
	if len(sections) < 2 {
		return sections
	}
	var names []string
	home := map[string]int{}
	for i, s := range sections {
		for _, name := range s.agents {
			name = strings.ToLower(name)
			names, home[name] = append(names, name), i
		}
	}
	slices.Sort(names)
	// In sorted order, the names that a name begins come right after it.
	for i, start := range names {
		s := &sections[home[start]]
		for _, name := range names[i+1:] {
			if s.late || !strings.HasPrefix(name, start) {
				break
			}
			s.late = home[name] != home[start]
		}
	}
	sort.SliceStable(sections, func(i, j int) bool { return !sections[i].late && sections[j].late })
	return sections
}
