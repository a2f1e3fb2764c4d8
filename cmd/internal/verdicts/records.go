package verdicts

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
)

// records prints a line for each URL and crawler, for programs to read.
type records struct {
	out   *bufio.Writer
	panel *Panel
	// A line is the start, which holds the URL, and then the rest.
	appendStart func(out []byte, url string) []byte
	formatRest  func(agent string, v *Verdict) string

	known  map[key][]string // the rests of a reading's lines, by crawler
	latest [][]string       // by reading, for the URL at hand
	start  []byte
}

type key struct{ reading, outcome int32 }

// JSON prints a JSON object for each URL and crawler.
func JSON(out *bufio.Writer, panel *Panel) Printer {
	return &records{
		out: out, panel: panel, known: map[key][]string{},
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
	fmt.Fprintln(out, "url,agent,allowed,line,rule")
	return &records{
		out: out, panel: panel, known: map[key][]string{},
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
	r.latest = r.latest[:0]
	for reading := range verdicts {
		r.latest = append(r.latest, r.restsOf(reading, &verdicts[reading]))
	}
	r.start = r.appendStart(r.start[:0], url)
	for i := range r.panel.Crawlers {
		_, _ = r.out.Write(r.start)
		_, _ = r.out.WriteString(r.latest[r.panel.Crawlers[i].Reading][i])
	}
}

func (r *records) restsOf(reading int, v *Verdict) []string {
	k := key{int32(reading), int32(outcome(v))}
	rests := r.known[k]
	if rests == nil {
		rests = make([]string, len(r.panel.Crawlers))
		for i, crawler := range r.panel.Crawlers {
			if crawler.Reading == reading {
				rests[i] = r.formatRest(crawler.Name, v)
			}
		}
		r.known[k] = rests
	}
	return rests
}

func (r *records) Footer(Total) {}
