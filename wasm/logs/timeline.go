package logs

import (
	"slices"

	"github.com/crawlrules/crawlrules/wasm/logs/internal/accesslog"
)

const hour = 3600

// steps are the lengths that a period can have, each a multiple of the one before.
var steps = [...]int{hour, accesslog.Day, 7 * accesslog.Day, 28 * accesslog.Day, 364 * accesslog.Day}

// mostPeriods is how many periods with requests there may be before the next step takes over.
func mostPeriods(step int) int {
	if step < accesslog.Day {
		return 72
	}
	return 400
}

// timeline has the periods in which there were requests, in order.
type timeline struct {
	periods []period
	latest  int // the position last used
}

type period struct {
	start int
	Traffic
}

func (t *timeline) add(time, step int, traffic Traffic) {
	if t.latest >= len(t.periods) || uint(time-t.periods[t.latest].start) >= uint(step) {
		const firstMonday = 4 * accesslog.Day
		start := time - (time-firstMonday)%step
		var found bool
		t.latest, found = slices.BinarySearchFunc(t.periods, start, func(p period, start int) int { return p.start - start })
		if !found {
			t.periods = insert(t.periods, t.latest, period{start: start})
		}
	}
	t.periods[t.latest].add(traffic)
}

func (t *timeline) addAll(other timeline, step int) {
	for _, p := range other.periods {
		t.add(p.start, step, p.Traffic)
	}
}

func (t *timeline) regroup(step int) {
	finer := *t
	*t = timeline{}
	t.addAll(finer, step)
}

func (t *timeline) report() []Period {
	periods := make([]Period, len(t.periods))
	for i, p := range t.periods {
		periods[i] = Period{accesslog.FormatTime(p.start), p.Traffic}
	}
	return periods
}

// trend compares two halves of the log's periods. It leaves out the first and the last, which are seldom whole.
func (t *timeline) trend(all timeline) *Trend {
	half := (len(all.periods) - 2) / 2
	if half < 1 {
		return nil
	}
	earlier, later := all.periods[1:][:half], all.periods[len(all.periods)-1-half:][:half]
	var trend Trend
	for _, p := range t.periods {
		if earlier[0].start <= p.start && p.start <= earlier[half-1].start {
			trend.Earlier += p.Requests
		} else if later[0].start <= p.start && p.start <= later[half-1].start {
			trend.Later += p.Requests
		}
	}
	return &trend
}
