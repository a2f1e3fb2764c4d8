package policy

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/match"
)

func (d *draft) unnoted(agents []string) []string {
	return slices.DeleteFunc(agents, func(name string) bool { return d.noted[name] })
}

// noteChanges compares the draft's file with the original by effect, and tells
// of the differences that no note explains yet.
func (d *draft) noteChanges(robots []byte) {
	const mostLocated = 20 // finding a line takes a reading of the file
	difference, located := diff.Compare(robots, []byte(d.text), diff.Options{Examples: 1}), 0
	for _, change := range difference.Changes {
		if change.Agents = d.unnoted(change.Agents); len(change.Agents) == 0 {
			continue
		}
		e, line := change.Examples[0], 0
		if located++; located <= mostLocated {
			verdict := match.Compile(robots, change.Agents[0]).Explain(e.URL)
			if line = verdict.Line; line == 0 {
				line = verdict.Group.Line
			}
		}
		outcome := " was allowed and is now blocked"
		if e.After {
			outcome = " was blocked and is now allowed"
		}
		d.notes.add("changed", line, "verdicts change for "+someNames(change.Agents)+": "+quote(e.URL)+outcome)
	}
	for _, record := range difference.Records {
		// Each sitemap and whole-site record is carried, or has a note of its own.
		if agents := d.unnoted(record.Agents); len(agents) > 0 {
			d.notes.add("changed-record", 0, record.Key+" changes for "+someNames(agents)+
				", from "+quote(strings.Join(record.Before, "; "))+" to "+quote(strings.Join(record.After, "; ")))
		}
	}
	if !difference.Proven {
		d.notes.add("unproven", 0, "the rules are too intricate to prove that no other verdict changes; none was found")
	}
}

func someNames(agents []string) string {
	const most = 3
	if agents[0] == "*" {
		return "crawlers without a group of their own"
	}
	names := slices.Clone(agents[:min(len(agents), most)])
	for i, name := range names {
		if _, fault := agentName(name); fault != "" {
			names[i] = quote(name)
		}
	}
	if len(agents) > most {
		return strings.Join(names, ", ") + " and " + strconv.Itoa(len(agents)-most) + " more"
	}
	return strings.Join(names, ", ")
}
