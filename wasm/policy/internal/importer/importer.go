// Package importer turns a robots.txt into a short policy with the same effect.
package importer

import (
	"cmp"
	"slices"

	"github.com/crawlrules/crawlrules/wasm/policy/internal/check"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Import does the work of policy.ImportFrom.
func Import(robots []byte, url string) model.Imported {
	origin, _, _ := check.SplitOrigin(url)
	d := readSource(robots, origin).fittingDraft()
	d.noteChanges(robots)
	comments := d.placeComments()
	d.respell(&d.Disallow, &d.Allow)
	for i := range d.Groups {
		d.respell(&d.Groups[i].Disallow, &d.Groups[i].Allow)
	}
	if len(d.Presets)+len(d.Disallow)+len(d.Allow)+len(d.Block)+len(d.Groups) == 0 {
		d.Presets = []string{"allow-all"} // rather than an empty file
	}
	return model.Imported{Policy: d.Policy, Notes: append(d.src.notes, d.notes...).folded(), Comments: comments}
}

// draft is one attempt at a policy.
type draft struct {
	*model.Policy
	*crawlerRules
	src     *source
	closed  bool    // the policy uses block-all
	lifted  *body   // what except then gives
	bodyOf  []*body // by group
	groupOf map[*body]int
	text    string // the generated file
}

// fittingDraft drops comments, and then lines, until the generated file is small enough.
func (src *source) fittingDraft() *draft {
	for again := false; ; {
		d := newDraft(src)
		switch size := d.generate(); {
		case size <= syntax.MaxFileBytes:
			return d
		case len(src.top)+len(src.headings) > 0 && !src.omitted:
			src.omitted = true
			src.notes.add(0, "import.too-large.comments")
		default:
			src.dropLines(size, again)
			again = true
		}
	}
}

// generate returns the size of the draft's file, or a low guess at it if it is far too large.
func (d *draft) generate() int {
	var unread report.Report
	l := resolve.NewLayout(check.Policy(d.Policy, "", &unread), &unread)
	if l.TooLarge() {
		return max(l.Size, 2*syntax.MaxFileBytes)
	}
	d.text = l.Render()
	return len(d.text)
}

// respell gives patterns back the letters that the file wrote them in.
func (d *draft) respell(lists ...*[]string) {
	for _, list := range lists {
		*list = slices.Clone(*list) // groups may share it
		for i, escaped := range *list {
			(*list)[i] = cmp.Or(d.src.spellings[escaped], escaped)
		}
	}
}
