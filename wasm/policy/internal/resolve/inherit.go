package resolve

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/lists"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// StepsPerRule is what copying a rule costs against model.MaxCopySteps.
const StepsPerRule = 10

// Inherit copies base under own, without opening anything that own closes. It
// also returns the Allows that could not be copied, though own does not cover them.
//
// Where an Allow and a Disallow only overlap, as /*.css and /tmp/ do, the longer
// wins. So the Disallow is repeated with stars that add length and nothing else.
func Inherit(base, own Rules) (result Rules, lost []string) {
	result = Rules{Disallow: lists.Without(base.Disallow, own.Allow), Delay: base.Delay, Lines: slices.Clip(base.Lines)}
	if allows := lists.Without(base.Allow, own.Allow); len(allows) > 0 {
		p := newPadder(own, allows)
		for _, allow := range allows {
			switch {
			case p.covers(allow):
			case p.outrank(allow):
				result.Allow = append(result.Allow, allow)
			default:
				lost = append(lost, allow)
			}
		}
		for i, d := range own.Disallow {
			if p.stars[i] > 0 {
				at := strings.IndexByte(d+"*", '*')
				result.Disallow = append(result.Disallow, d[:at]+strings.Repeat("*", p.stars[i])+d[at:])
			}
		}
	}
	result.add(own)
	return result, lost
}

// StarredPairs is how many pairs of rules Inherit may have to compare.
func StarredPairs(base, own Rules) int {
	if len(base.Allow) == 0 {
		return 0
	}
	plain := func(patterns []string) (count int) {
		for _, pattern := range patterns {
			if !strings.Contains(pattern, "*") {
				count++
			}
		}
		return count
	}
	return (len(base.Allow)+len(own.Allow))*len(own.Disallow) - (plain(base.Allow)+plain(own.Allow))*plain(own.Disallow)
}

// padder works out the stars that a group's Disallows need to stay longer than the
// Allows that it inherits. It checks each dialect, since those differ in how long
// a pattern is and in what it matches.
type padder struct {
	indexes     []dialectIndex // Google's first, which has the patterns as written
	stars, room []int          // by Disallow: the stars that it needs, and the most that it can take
	found       []shortfall    // reused by shortfalls
}

// dialectIndex is a group's Disallows in one dialect.
type dialectIndex struct {
	dialect   match.Dialect
	index     *glob.Index
	positions map[string][]int
}

// shortfall is how many stars a Disallow lacks to beat an Allow.
type shortfall struct{ position, stars int }

func newPadder(own Rules, inherited []string) *padder {
	p := &padder{stars: make([]int, len(own.Disallow)), room: make([]int, len(own.Disallow))}
	p.read(own.Disallow, match.Google)
	if slices.ContainsFunc(slices.Concat(own.Disallow, own.Allow, inherited), func(pattern string) bool {
		return match.RFC.Pattern(pattern) != pattern || glob.MayMatchEscape(pattern)
	}) {
		p.read(own.Disallow, match.RFC)
	}
	for i, d := range own.Disallow {
		if !strings.HasSuffix(d, "$") || strings.Contains(d, "*") {
			p.room[i] = model.MaxValueBytes + 1 - len(d)
		}
	}
	// A Disallow must not outgrow an Allow of its own group that beats it.
	for _, allow := range own.Allow {
		for _, short := range p.shortfalls(allow) {
			p.room[short.position] = min(p.room[short.position], short.stars-1)
		}
	}
	return p
}

func (p *padder) read(disallows []string, dialect match.Dialect) {
	patterns, positions := make([]string, len(disallows)), make(map[string][]int, len(disallows))
	for i, written := range disallows {
		patterns[i] = dialect.Pattern(written)
		positions[patterns[i]] = append(positions[patterns[i]], i)
	}
	p.indexes = append(p.indexes, dialectIndex{dialect, glob.NewIndex(lists.Distinct(patterns)), positions})
}

func (p *padder) covers(allow string) (covered bool) {
	p.indexes[0].index.Near(allow, func(d string) bool {
		covered = glob.Covers(d, allow)
		return !covered
	})
	return covered
}

// outrank lengthens every Disallow that an Allow beats, if they all have room.
func (p *padder) outrank(allow string) bool {
	shortfalls := p.shortfalls(allow)
	for _, short := range shortfalls {
		if short.stars > p.room[short.position] {
			return false
		}
	}
	for _, short := range shortfalls {
		p.stars[short.position] = max(p.stars[short.position], short.stars)
	}
	return true
}

// shortfalls lists the Disallows that an Allow beats on some path. The list holds
// until the next call.
func (p *padder) shortfalls(written string) []shortfall {
	p.found = p.found[:0]
	for _, x := range p.indexes {
		pattern := x.dialect.Pattern(written)
		for _, allow := range [...]string{pattern, x.dialect.ImpliedAllow(pattern)} {
			if allow == "" {
				continue
			}
			x.index.Near(allow, func(d string) bool {
				if len(d) <= len(allow) && (glob.Overlaps(allow, d) ||
					x.dialect == match.RFC && (glob.InQuery(allow, d) || glob.InQuery(d, allow))) {
					for _, position := range x.positions[d] {
						p.found = append(p.found, shortfall{position, len(allow) + 1 - len(d)})
					}
				}
				return true
			})
		}
	}
	return p.found
}
