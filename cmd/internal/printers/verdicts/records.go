package verdicts

import (
	"bufio"
	"fmt"

	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
)

// records prints a line for each URL and crawler, for programs to read. A line
// has a start with the URL, and an end that many URLs share.
type records struct {
	out         *bufio.Writer
	header      string // until it is printed
	appendStart func(out []byte, url string) []byte
	start       []byte
	ends        []column // one for each crawler
}

// JSON prints a JSON object for each URL and crawler.
func JSON(out *bufio.Writer, panel *Panel) Printer {
	start := func(out []byte, url string) []byte { return terminal.AppendJSONString(append(out, `{"url":`...), url) }
	return &records{out: out, appendStart: start, ends: lineEnds(panel, func(agent string, v Verdict) string {
		return fmt.Sprintf(`,"agent":%s,"allowed":%t,"line":%d,"rule":%s}`+"\n",
			terminal.AppendJSONString(nil, agent), v.Allowed, v.Line, terminal.AppendJSONString(nil, v.Rule))
	})}
}

// CSV prints a header, and a row for each URL and crawler.
func CSV(out *bufio.Writer, panel *Panel) Printer {
	start := func(out []byte, url string) []byte { return append(out, terminal.CSVCell(url)...) }
	return &records{out: out, header: "url,agent,allowed,line,rule\n", appendStart: start, ends: lineEnds(panel, func(agent string, v Verdict) string {
		return fmt.Sprintf(",%s,%t,%d,%s\n", terminal.LaterCSVCell(agent), v.Allowed, v.Line, terminal.LaterCSVCell(v.Rule))
	})}
}

func lineEnds(panel *Panel, format func(agent string, v Verdict) string) (ends []column) {
	for _, crawler := range panel.Crawlers {
		ends = append(ends, panel.newColumn(crawler.Reading, len(panel.Crawlers), func(v Verdict) string { return format(crawler.Name, v) }))
	}
	return ends
}

func (r *records) Row(url string, verdicts []Verdict) {
	r.printHeader()
	r.start = r.appendStart(r.start[:0], url)
	for i := range r.ends {
		_, _ = r.out.Write(r.start)
		_, _ = r.out.WriteString(r.ends[i].text(verdicts))
	}
}

func (r *records) Footer(_, _ int) { r.printHeader() }

func (r *records) printHeader() {
	if r.header != "" {
		_, _ = r.out.WriteString(r.header)
		r.header = ""
	}
}
