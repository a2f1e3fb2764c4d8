package verdicts

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
)

// records prints a line for each URL and crawler, for programs to read.
type records struct {
	out    *bufio.Writer
	panel  *Panel
	header string // until it is printed
	// A line is the start, which holds the URL, and then the rest.
	appendStart func(out []byte, url string) []byte
	formatRest  func(agent string, v *Verdict) string

	readings []rests
	start    []byte
}

// mostRests bounds what a reading keeps, for a file of very many rules.
const mostRests = 8192

// rests are the ends of the lines of one reading, by crawler.
type rests struct {
	byOutcome map[int][]string
	latest    []string
	outcome   int // of latest, which the next URL often shares
}

// JSON prints a JSON object for each URL and crawler.
func JSON(out *bufio.Writer, panel *Panel) Printer {
	return &records{
		out: out, panel: panel, readings: make([]rests, len(panel.readings)),
		appendStart: func(out []byte, url string) []byte {
			return terminal.AppendJSONString(append(out, `{"url":`...), url)
		},
		formatRest: func(agent string, v *Verdict) string {
			return fmt.Sprintf(`,"agent":%s,"allowed":%t,"line":%d,"rule":%s}`+"\n",
				terminal.AppendJSONString(nil, agent), v.Allowed, v.Line, terminal.AppendJSONString(nil, v.Rule))
		},
	}
}

// CSV prints a header, and a row for each URL and crawler.
func CSV(out *bufio.Writer, panel *Panel) Printer {
	return &records{
		out: out, panel: panel, readings: make([]rests, len(panel.readings)),
		header:      "url,agent,allowed,line,rule\n",
		appendStart: func(out []byte, url string) []byte { return append(out, csvCell(url)...) },
		formatRest: func(agent string, v *Verdict) string {
			return fmt.Sprintf(",%s,%t,%d,%s\n", laterCell(agent), v.Allowed, v.Line, laterCell(v.Rule))
		},
	}
}

// csvCell keeps text as text in a spreadsheet. A semicolon is quoted too, since
// in many countries it would start a cell, and that could be a formula.
func csvCell(text string) string {
	text = terminal.Safe(text)
	if text != "" && strings.IndexByte("=+-@", text[0]) >= 0 {
		text = "'" + text
	}
	if strings.IndexByte(text, ',') < 0 && strings.IndexByte(text, ';') < 0 && strings.IndexByte(text, '"') < 0 {
		return text
	}
	return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}

// laterCell is for any cell but a row's first. A spreadsheet that splits at
// semicolons sees no quotes around it, so no formula may follow one.
func laterCell(text string) string { return csvCell(afterSemicolon.Replace(text)) }

var afterSemicolon = strings.NewReplacer(";=", ";'=", ";+", ";'+", ";-", ";'-", ";@", ";'@", `;"`, `;'"`)

func (r *records) Row(url string, verdicts []Verdict) {
	r.printHeader()
	for reading := range verdicts {
		if rests, v := &r.readings[reading], &verdicts[reading]; rests.latest == nil || rests.outcome != outcome(v) {
			r.turnTo(reading, v)
		}
	}
	r.start = r.appendStart(r.start[:0], url)
	for i := range r.panel.Crawlers {
		_, _ = r.out.Write(r.start)
		_, _ = r.out.WriteString(r.readings[r.panel.Crawlers[i].Reading].latest[i])
	}
}

// turnTo makes the rests of a verdict the latest of its reading.
func (r *records) turnTo(reading int, v *Verdict) {
	rests := &r.readings[reading]
	if rests.outcome, rests.latest = outcome(v), rests.byOutcome[outcome(v)]; rests.latest != nil {
		return
	}
	rests.latest = make([]string, len(r.panel.Crawlers))
	for i, crawler := range r.panel.Crawlers {
		if crawler.Reading == reading {
			rests.latest[i] = r.formatRest(crawler.Name, v)
		}
	}
	if rests.byOutcome == nil || len(rests.byOutcome)*len(r.panel.Crawlers) > mostRests {
		rests.byOutcome = map[int][]string{}
	}
	rests.byOutcome[rests.outcome] = rests.latest
}

func (r *records) Footer(Total) { r.printHeader() }

func (r *records) printHeader() {
	if r.header != "" {
		_, _ = r.out.WriteString(r.header)
		r.header = ""
	}
}
