package importer

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/check"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

type noteList []model.ImportNote

// add leaves Message to folded, which drops most notes of a large file.
func (n *noteList) add(line int, id string, args ...any) {
	*n = append(*n, model.ImportNote{ID: report.Kind(id), Line: line, Wording: message.New(id, args...)})
}

// folded returns the first notes of each kind in file order. The last of them counts the rest.
func (n noteList) folded() []model.ImportNote {
	const mostOfAKind = 21
	sort.SliceStable(n, func(i, j int) bool { return n[i].Line < n[j].Line })
	folded, total, seen := []model.ImportNote{}, map[string]int{}, map[string]int{}
	for i := range n {
		total[n[i].ID]++
	}
	for _, note := range n {
		if seen[note.ID]++; seen[note.ID] > mostOfAKind {
			continue
		}
		if more := total[note.ID] - mostOfAKind; seen[note.ID] == mostOfAKind && more > 0 {
			note.Wording = message.New("import.repeats", note.Wording, more)
		}
		note.Message = note.Wording.String()
		folded = append(folded, note)
	}
	return folded
}

// noteChanges compares the draft's file with the original by effect, and tells
// of the differences that no note explains yet.
func (d *draft) noteChanges(robots []byte) {
	isNoted := func(name string) bool { return d.noted[name] }
	const mostLocated = 20 // finding a line takes a reading of the file
	difference, located := diff.Compare(robots, []byte(d.text), diff.Options{Examples: 1}), 0
	for _, change := range difference.Changes {
		agents := slices.DeleteFunc(change.Agents, isNoted)
		if len(agents) == 0 {
			continue
		}
		e, line, id := change.Examples[0], 0, "import.changed.blocked"
		if located++; located <= mostLocated {
			verdict := match.Compile(robots, agents[0]).Explain(e.URL)
			line = cmp.Or(verdict.Line, verdict.Group.Line)
		}
		if e.After {
			id = "import.changed.allowed"
		}
		d.notes.add(line, id, someNames(agents), report.Quote(e.URL))
	}
	for _, record := range difference.Records {
		// Each sitemap and whole-site record is carried, or has a note of its own.
		if agents := slices.DeleteFunc(record.Agents, isNoted); len(agents) > 0 {
			d.notes.add(0, "import.changed-record", record.Key, someNames(agents),
				report.Quote(strings.Join(record.Before, "; ")), report.Quote(strings.Join(record.After, "; ")))
		}
	}
	if !difference.Proven {
		d.notes.add(0, "import.unproven")
	}
}

func someNames(agents []string) message.Message {
	const most = 3
	if agents[0] == "*" {
		return message.New("lint.crawlers.unnamed")
	}
	var names []message.Message
	for _, agent := range agents[:min(len(agents), most)] {
		name := message.Message{Value: agent}
		if _, fault := check.AgentName(agent); fault != nil {
			name = report.Quote(agent)
		}
		names = append(names, name)
	}
	if len(agents) > most {
		return message.New("import.more-names", report.Commas(names), len(agents)-most)
	}
	return report.Commas(names)
}
