package logs

import (
	"errors"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/logs/internal/accesslog"
)

// How long a report's lists are.
const (
	shownHosts  = 20
	shownPlaces = 10
	shownRules  = 10
	shownPages  = 100
)

// Report tells what has been counted so far. A line that lacks its end is counted only by EndFile.
func (a *Analysis) Report() Report {
	return a.report(a.proposed != nil, func(c *crawler) Change { return c.change.report() })
}

// ReportFor is Report with another proposed file, and needs Options.Replay.
// Where a crawler had too many URLs to remember, its Change may be Estimated.
func (a *Analysis) ReportFor(proposed []byte) (Report, error) {
	if !a.replay {
		return Report{}, errors.New("judging by another file needs the option replay")
	}
	file, same := newRulebook(append([]byte{}, proposed...)), map[obeyed]bool{}
	return a.report(true, func(c *crawler) Change { return c.replayed(file, same) }), nil
}

func (a *Analysis) report(compared bool, changeOf func(*crawler) Change) Report {
	r := Report{
		Files: a.reportFiles(), Hosts: a.hosts.report(shownHosts), OtherHosts: a.otherHosts, OtherTimes: a.otherTime,
		Traffic: a.total, First: accesslog.FormatTime(a.first), Last: accesslog.FormatTime(a.last),
		Step: a.step, Timeline: a.timeline.report(),
		Judged: a.robots != nil, Compared: compared, BindingFrom: accesslog.FormatTime(a.binding), Unsettled: a.unsettled,
		Purposes: []Purpose{}, Crawlers: []Crawler{}, Suggestions: []Suggestion{},
	}
	if r.Problem = a.problem(&r); r.Problem != "" {
		return r
	}
	crawlers := append([]*crawler{}, a.crawlers...)
	slices.SortFunc(crawlers, func(a, b *crawler) int {
		if a.total.Requests != b.total.Requests {
			return b.total.Requests - a.total.Requests
		}
		return strings.Compare(a.name, b.name)
	})
	for _, c := range crawlers {
		r.Crawlers = append(r.Crawlers, a.reportCrawler(c, changeOf(c)))
	}
	r.Purposes, r.Suggestions = a.sumPurposes(crawlers, r.Crawlers), a.suggest(crawlers)
	return r
}

func (a *Analysis) reportFiles() []File {
	files := []File{}
	for i, counts := range append(a.files[:len(a.files):len(a.files)], a.file) {
		if i == len(a.files) && counts.Lines == 0 {
			break
		}
		file, parsed := counts.File, 0
		file.Formats = []string{}
		for format, requests := range counts.formats {
			if parsed += requests; requests > 0 {
				file.Formats = append(file.Formats, accesslog.Format(format).String())
			}
		}
		switch {
		case parsed+file.Junk+file.Cut == 0:
			file.Problem = Empty
		case parsed == 0:
			file.Problem = UnknownFormat
		case file.WithoutHeader == parsed:
			file.Problem = NoUserAgent
		}
		files = append(files, file)
	}
	return files
}

func (a *Analysis) problem(r *Report) Problem {
	// One good file makes a report. Of bad ones, the nearest to being good tells most.
	problem := Empty
	for _, file := range r.Files {
		if problem != "" && file.Problem != Empty && (problem != NoUserAgent || file.Problem == "") {
			problem = file.Problem
		}
	}
	switch {
	case problem != "":
		return problem
	case a.otherHosts > 0 && a.total.Requests+a.otherTime == 0:
		return NoSuchHost
	case a.severalSites && (r.Judged || r.Compared):
		return SeveralSites
	}
	return ""
}

func (a *Analysis) reportCrawler(c *crawler, change Change) Crawler {
	r := Crawler{
		Agent: withoutAddresses(c.name), Known: c.bot != nil, Approximate: c.late, ForPerson: c.forPerson(),
		Summary: a.summary(c), First: accesslog.FormatTime(c.first), Last: accesslog.FormatTime(c.last),
		Rules: c.rules.reportRules(), RobotsStatuses: append([]Status{}, c.robotsStatuses...), RobotsRead: accesslog.FormatTime(c.robotsRead),
		CrawlDelay: c.pace.delay, TooSoon: c.pace.tooSoon, PeakPerMinute: c.pace.peak,
		Verified: c.proofs[Verified], Unlisted: c.proofs[Unlisted], Proxied: c.proofs[Proxied], Unchecked: c.proofs[Unchecked],
	}
	r.Purpose, r.Judgement, r.Change = Unknown, a.judge(c), change
	if c.bot != nil {
		r.Operator, r.Purpose = c.bot.Operator, c.bot.Purposes[0]
	}
	return r
}

func (a *Analysis) summary(c *crawler) Summary {
	return Summary{
		Traffic: c.total, Share: float64(c.total.Requests*1e6/a.total.Requests) / 1e6, Statuses: append([]Status{}, c.statuses...),
		Timeline: c.timeline.report(), Trend: c.timeline.trend(a.timeline),
		Folders: c.folders.report(shownPlaces), Parameters: c.parameters.report(shownPlaces),
		Disallowed: c.disallowed.Requests, DisallowedBytes: c.disallowed.Bytes,
	}
}

func (c *crawler) forPerson() bool {
	return c.bot != nil && c.bot.ActsForPerson()
}

func (a *Analysis) judge(c *crawler) Judgement {
	j := Judgement{BeforeChange: c.early, Unlisted: c.binding[Unlisted]}
	refused := len(c.robotsStatuses) > 0
	for _, answer := range c.robotsStatuses {
		refused = refused && answer.Status/100 == 4 && answer.Status != 429 // which asks a crawler to stay away
	}
	switch rest := c.disallowed.Requests - j.BeforeChange - j.Unlisted; {
	case c.forPerson():
		j.ForPerson = rest
	case refused:
		j.FileRefused = rest
	case a.binding == 0:
		j.Undated = rest
	default:
		j.Disobeyed = rest
	}
	return j
}

func (a *Analysis) sumPurposes(crawlers []*crawler, reports []Crawler) []Purpose {
	purposes := []Purpose{}
	for _, info := range append([]bots.PurposeInfo{{Name: Unknown}}, bots.Purposes()...) {
		var p Purpose
		sum := crawler{folders: newTable(), parameters: newTable()}
		for i, c := range crawlers {
			if reports[i].Purpose == info.Name {
				sum.addAll(c, a.step)
				p.addVerdicts(&reports[i].Summary)
				p.Crawlers++
			}
		}
		if p.Crawlers == 0 {
			continue
		}
		summary := a.summary(&sum)
		summary.Purpose, summary.Judgement, summary.Change = info.Name, p.Judgement, p.Change
		p.Summary = summary
		purposes = append(purposes, p)
		for i := len(purposes) - 1; i > 0 && purposes[i].Requests > purposes[i-1].Requests; i-- {
			purposes[i], purposes[i-1] = purposes[i-1], purposes[i]
		}
	}
	return purposes
}

func (c *crawler) addAll(other *crawler, step int) {
	c.total.add(other.total)
	c.disallowed.add(other.disallowed)
	for _, s := range other.statuses {
		c.statuses.add(s.Status, s.Requests)
	}
	c.timeline.addAll(other.timeline, step)
	c.folders.addAll(other.folders)
	c.parameters.addAll(other.parameters)
}

func (s *Summary) addVerdicts(other *Summary) {
	j, more := &s.Judgement, other.Judgement
	j.BeforeChange += more.BeforeChange
	j.Unlisted += more.Unlisted
	j.ForPerson += more.ForPerson
	j.FileRefused += more.FileRefused
	j.Undated += more.Undated
	j.Disobeyed += more.Disobeyed
	s.NewlyBlocked += other.NewlyBlocked
	s.NewlyBlockedBytes += other.NewlyBlockedBytes
	s.NewlyAllowed += other.NewlyAllowed
	s.NewlyAllowedBytes += other.NewlyAllowedBytes
	s.Estimated = s.Estimated || other.Estimated
}

func (c *change) report() Change {
	r := Change{
		NewlyBlocked: c.blocked.Requests, NewlyBlockedBytes: c.blocked.Bytes,
		NewlyAllowed: c.allowed.Requests, NewlyAllowedBytes: c.allowed.Bytes, BlockedBy: c.rules.reportRules(),
	}
	if c.pages != nil {
		r.LostPages, r.MorePages = c.pages.report(shownPages), c.pages.shrunk || len(c.pages.entries) > shownPages
	}
	return r
}

func (t *table) report(most int) []Count {
	counts := []Count{}
	for _, e := range t.top(most) {
		counts = append(counts, Count{shown(e.text), e.Traffic, t.isApproximate(e)})
	}
	return counts
}

func (t *table) reportRules() []Rule {
	rules := []Rule{}
	for _, e := range t.top(shownRules) {
		rule := Rule{Rule: e.text, Line: e.rule.line, Traffic: e.Traffic, Approximate: e.approximate}
		for _, example := range e.rule.examples {
			rule.Examples = append(rule.Examples, shown(example))
		}
		rules = append(rules, rule)
	}
	return rules
}
