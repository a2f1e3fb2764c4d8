//go:build unix

package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// A list repeats a block of URLs, so that every byte of its output can be
// compared without holding it. check remembers no URL, so it gains nothing.
const (
	blockURLs = 2000
	timedURLs = 2_000_000
	longURLs  = 10_000_000
)

func someURLs() []string {
	words := strings.Fields("tea blog news shop products category tag search cart drafts about help 2026 images how-to-brew-it author wp-admin")
	endings := []string{"?sort=price&page=2", "?utm_source=mail", ".pdf", "-caf%C3%A9", ".html", ".html", "/", "/", "/", ""}
	urls := make([]string, blockURLs)
	for i := range urls {
		url := "https://www.example.com"
		for range 1 + rand.IntN(4) {
			url += "/" + words[rand.IntN(len(words))]
		}
		urls[i] = fmt.Sprint(url, "-", rand.IntN(1e6), endings[rand.IntN(len(endings))])
	}
	return urls
}

func repeated(block []byte, urls int) io.Reader {
	readers := make([]io.Reader, urls/blockURLs)
	for i := range readers {
		readers[i] = bytes.NewReader(block)
	}
	return io.MultiReader(readers...)
}

func (b *bench) checkLists() error {
	robots, err := os.ReadFile("robots.txt")
	if err != nil {
		return err
	}
	urls := someURLs()
	block := []byte(strings.Join(urls, "\n") + "\n")
	list, err := os.Create("urls.txt")
	if err != nil {
		return err
	}
	_, err = io.Copy(list, repeated(block, timedURLs))
	if err = errors.Join(err, list.Close()); err != nil {
		return err
	}
	var defaults []string
	for _, bot := range bots.Main() {
		defaults = append(defaults, bot.Token)
	}
	fmt.Fprintf(b.table, "check --urls\tbytes a URL\tmillion URLs/s\tinto a pipe\tpeak MB\ttargets: %.0f million/s, %d MB\n", targetRate/1e6, targetMegabytes)
	for _, agents := range [][]string{{"Googlebot"}, defaults} {
		for _, format := range []string{"json", "csv", "text"} {
			if err := b.checkList(block, agents, format, expect(robots, urls, agents, format)); err != nil {
				return err
			}
		}
	}
	fmt.Fprintf(b.table, "The rate is for a file of %s, with the output discarded. The last two figures are for\n%s from standard input, with the output read and compared.\n",
		terminal.Count(timedURLs, "URL"), terminal.Count(longURLs, "URL"))
	return nil
}

func (b *bench) checkList(block []byte, agents []string, format string, want *expected) error {
	arguments := "check robots.txt --format " + format + " --agent " + strings.Join(agents, ",") + " --urls "
	took, err := b.median(3, arguments+"urls.txt")
	if err != nil {
		return err
	}
	long, err := b.call(arguments+"-", repeated(block, longURLs), want)
	if err = errors.Join(err, want.verify()); err != nil {
		return fmt.Errorf("%s-: %w", arguments, err)
	}
	rate := timedURLs / took.Seconds()
	fmt.Fprintf(b.table, "%s, %s\t%d\t%.1f\t%.1f\t%.0f\t%s\n", terminal.Count(len(agents), "crawler"), format, want.written/longURLs,
		rate/1e6, longURLs/long.time.Seconds()/1e6, long.megabytes, outcome(rate >= targetRate && long.megabytes < targetMegabytes))
	return nil
}

// expected compares what is written to it with a header and a repeated block.
// Of the text format, which has no block, it checks the count at the end.
type expected struct {
	block, due []byte
	ending     string
	tail       []byte
	size       int
	written    int
	differs    bool
}

// expect asks the library, and formats its verdicts with Go's own encoders.
func expect(robots []byte, urls, agents []string, format string) *expected {
	type line struct {
		URL     string `json:"url"`
		Agent   string `json:"agent"`
		Allowed bool   `json:"allowed"`
		Line    int    `json:"line"`
		Rule    string `json:"rule"`
	}
	var block bytes.Buffer
	objects, rows := json.NewEncoder(&block), csv.NewWriter(&block)
	objects.SetEscapeHTML(false)
	matchers, blocked := map[string]*match.Matcher{}, 0
	for _, agent := range agents {
		matchers[agent] = match.Compile(robots, agent)
	}
	for _, url := range urls {
		allowed := true
		for _, agent := range agents {
			v := matchers[agent].Explain(url)
			switch allowed = allowed && v.Allowed; format {
			case "json":
				_ = objects.Encode(line{url, agent, v.Allowed, v.Line, v.Rule})
			case "csv":
				_ = rows.Write([]string{url, agent, strconv.FormatBool(v.Allowed), strconv.Itoa(v.Line), v.Rule})
			}
		}
		if !allowed {
			blocked++
		}
	}
	rows.Flush()
	const blocks = longURLs / blockURLs
	e := &expected{block: block.Bytes()}
	switch format {
	case "csv":
		e.due = []byte("url,agent,allowed,line,rule\n")
	case "text":
		e.ending = fmt.Sprintf("\n%s of %s blocked", terminal.Number(blocked*blocks), terminal.Count(longURLs, "URL"))
	}
	e.size = len(e.due) + block.Len()*blocks
	return e
}

func (e *expected) Write(p []byte) (int, error) {
	const kept = 200
	e.written += len(p)
	e.tail = append(e.tail[max(len(e.tail)-kept, 0):], p[max(len(p)-kept, 0):]...)
	for rest := p; len(rest) > 0 && len(e.block) > 0; {
		if len(e.due) == 0 {
			e.due = e.block
		}
		n := min(len(rest), len(e.due))
		e.differs = e.differs || !bytes.Equal(rest[:n], e.due[:n])
		rest, e.due = rest[n:], e.due[n:]
	}
	return len(p), nil
}

func (e *expected) verify() error {
	if e.differs || e.size > 0 && e.written != e.size || !bytes.Contains(e.tail, []byte(e.ending)) {
		return errors.New("the output differs from the library's verdicts")
	}
	return nil
}
