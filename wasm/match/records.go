package match

import (
	"math"
	"slices"
	"strconv"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Records returns what a file tells the agent besides its rules, in file order:
// the delays below its name, the signals and unknown records of the groups that
// it obeys, and the sitemaps and other records that hold for the whole file.
func (a Agent) Records(f *syntax.File) []syntax.Record {
	groups, delays := a.addressedIn(f)
	records, ownLicense := []syntax.Record{}, false
	for i := range f.Lines {
		line := &f.Lines[i]
		if !line.Kind.IsSideRecord() {
			continue
		}
		own := groups[line.Group]
		if line.Kind.IsDelay() {
			own = delays[line]
		}
		if own && line.Kind == syntax.License && !ownLicense {
			// A group's own License replaces those above the first group.
			records = slices.DeleteFunc(records, func(r syntax.Record) bool { return r.Kind == syntax.License })
			ownLicense = true
		}
		if own || line.ForWholeFile() {
			records = append(records, f.Record(line))
		}
	}
	return records
}

// addressedIn returns the groups and the delays of the name that the agent goes by in a file.
func (a Agent) addressedIn(f *syntax.File) (groups map[int]bool, delays map[*syntax.Line]bool) {
	o := outlines.Get().(*outline)
	_, chosen := o.rulesFor(&a, f.Source, anyPath)
	outlines.Put(o)
	isChosen := func(name *syntax.Line) bool { return chosen.rank != noRank && a.rank(f.Value(name)) == chosen.rank }
	groups, delays = map[int]bool{}, map[*syntax.Line]bool{}
	for _, heading := range f.Headings() {
		if slices.ContainsFunc(heading.Names, isChosen) {
			groups[heading.Names[0].Group] = true
			for _, line := range heading.Delays {
				delays[line] = true
			}
		}
	}
	return groups, delays
}

// CrawlDelay returns the first valid Crawl-delay, in seconds, among the agent's
// Records. Whether it honours delays is in its catalogue entry.
func (a Agent) CrawlDelay(f *syntax.File) (seconds float64, found bool) {
	for _, record := range a.Records(f) {
		if record.Kind == syntax.CrawlDelay {
			if seconds, found = ParseDelay(record.Value); found {
				return seconds, true
			}
		}
	}
	return 0, false
}

// ParseDelay reads the value of a Crawl-delay line.
func ParseDelay(value string) (seconds float64, valid bool) {
	seconds, err := strconv.ParseFloat(value, 64)
	return seconds, err == nil && seconds >= 0 && !math.IsInf(seconds, 0)
}
