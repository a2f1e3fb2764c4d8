package importer

import (
	"cmp"
	"slices"
	"sort"

	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// placeComments gives a key to each comment that the policy does not serve.
func (d *draft) placeComments() []model.ImportComment {
	src := d.src
	keys := newKeyIndex(d.Policy).ofLines(src)
	all, placed := slices.Concat(d.commentsOutsideKeys(), d.droppedNames(keys)), []model.ImportComment{}
	sort.SliceStable(all, func(i, j int) bool { return all[i].lines[0].number < all[j].lines[0].number })
	if len(all) == 0 {
		return placed
	}
	nearby := nearbyKeys(src, keys)
	type identity struct{ key, text string }
	seen := map[identity]bool{}
	for _, c := range all {
		key := ""
		if c.about > 0 {
			line := &src.Lines[c.about-1]
			if key = keys[c.about-1]; key == "" {
				if c.place == model.Beside && line.Kind != syntax.UserAgent {
					// Without its line, the comment would seem to be about another.
					c.lines = src.asComment(line)
				}
				key, c.place = nearby[c.about-1], model.Above
			}
		}
		// Groups that repeat a rule often repeat its comment.
		id := identity{key, joined(c.lines)}
		if seen[id] {
			continue
		}
		seen[id] = true
		for _, line := range c.lines {
			placed = append(placed, model.ImportComment{Key: key, Place: c.place, Text: line.text, Line: line.number})
		}
	}
	return placed
}

// commentsOutsideKeys returns the comments that are in no comment key.
func (d *draft) commentsOutsideKeys() []lineComment {
	src, served := d.src, map[string]bool{}
	all := slices.Clone(src.others)
	for _, g := range d.Groups {
		served[g.Comment] = true
	}
	for first, paragraphs := range src.headings {
		if src.omitted || !served[src.served(paragraphs)] && !d.above[first].hasStar {
			all = append(all, lineComment{slices.Concat(paragraphs...), first, model.Above})
		}
	}
	if src.omitted && len(src.top) > 0 {
		all = append(all, lineComment{slices.Concat(src.top...), 0, model.Above})
	}
	return all
}

// droppedNames returns, as comments, the names that the policy could not take,
// and the lines that were for them alone.
func (d *draft) droppedNames(keys []string) (all []lineComment) {
	src := d.src
	for _, g := range src.Groups {
		var lines paragraph
		for i := range g.Lines {
			line := &g.Lines[i]
			dropped := lines != nil && src.values[line.Number-1] != ""
			if line.Kind == syntax.UserAgent {
				dropped = !src.namesEveryone(line) && !d.above[line.Number].generated
			}
			if dropped && keys[line.Number-1] == "" {
				lines = append(lines, src.asComment(line)...)
			}
		}
		if lines != nil {
			all = append(all, lineComment{lines, lines[0].number, model.Above})
		}
	}
	return all
}

// nearbyKeys returns, for each line, the next key in its group, or else the first.
func nearbyKeys(src *source, keys []string) []string {
	nearby, first := make([]string, len(keys)), map[int]string{}
	next := ""
	for i := len(keys) - 1; i >= 0; i-- {
		if group := src.Lines[i].Group; keys[i] != "" {
			next, first[group] = keys[i], keys[i]
		} else if i+1 < len(keys) && src.Lines[i+1].Group != group && group >= 0 {
			next = ""
		}
		nearby[i] = next
	}
	for i := range nearby {
		nearby[i] = cmp.Or(nearby[i], first[src.Lines[i].Group])
	}
	return nearby
}
