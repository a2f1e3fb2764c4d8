//go:build unix

package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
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

func timeLists() {
	robots, urls := must(os.ReadFile("robots.txt")), someURLs()
	block := []byte(strings.Join(urls, "\n") + "\n")
	list := must(os.Create("urls.txt"))
	must(io.Copy(list, repeated(block, timedURLs)))
	check(list.Close())
	var defaults []string
	for _, bot := range bots.Main() {
		defaults = append(defaults, bot.Token)
	}
	fmt.Fprintln(table, "check --urls\tmillion URLs/s\tinto a pipe\tpeak MB")
	for _, agents := range [][]string{{"Googlebot"}, defaults} {
		for _, format := range []string{"json", "csv", "text"} {
			arguments := "check robots.txt --format " + format + " --agent " + strings.Join(agents, ",") + " --urls "
			discarded := median(3, arguments+"urls.txt")
			piped, megabytes := call(arguments+"-", repeated(block, longURLs), expect(robots, urls, agents, format))
			fmt.Fprintf(table, "%s, %s\t%.1f\t%.1f\t%.0f\n", terminal.Count(len(agents), "crawler"), format,
				timedURLs/discarded.Seconds()/1e6, longURLs/piped.Seconds()/1e6, megabytes)
		}
	}
	fmt.Fprintf(table, "The rate is for a file of %s, with the output discarded. The last two figures are for\n%s from standard input, with the output read and compared.\n",
		terminal.Count(timedURLs, "URL"), terminal.Count(longURLs, "URL"))
}

// expect asks the library, and formats its verdicts with Go's own encoders. Of
// the text format, it checks only the count at the end.
func expect(robots []byte, urls, agents []string, format string) func(output io.Reader) bool {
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
	file, blocked := match.Parse(robots), 0
	for _, url := range urls {
		allowed := true
		for _, agent := range agents {
			v := file.For(agent).Explain(url)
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
	if format == "text" {
		return nearTheEnd(fmt.Sprintf("\n%s of %s blocked", terminal.Number(blocked*blocks), terminal.Count(longURLs, "URL")))
	}
	return func(output io.Reader) bool {
		got := make([]byte, block.Len())
		comes := func(want []byte) bool {
			n, _ := io.ReadFull(output, got[:len(want)])
			return bytes.Equal(got[:n], want)
		}
		right := format != "csv" || comes([]byte("url,agent,allowed,line,rule\n"))
		for range blocks {
			right = right && comes(block.Bytes())
		}
		return right && len(must(io.ReadAll(output))) == 0
	}
}
