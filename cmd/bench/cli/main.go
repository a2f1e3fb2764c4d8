//go:build unix

// Command cli times the command line: the rate and peak memory of check on long
// lists, and the start-up of small commands. Its argument is the built program.
// It fails if any output is wrong.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"
)

const usualPolicy = `site = "https://www.example.com"
presets = ["wordpress", "shop", "crawl-traps"]
block = ["ai-training"]
disallow = ["/drafts/", "/*.pdf$"]
`

var (
	program string
	table   = tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./cmd/bench/cli build/crawlrules")
	}
	program = must(filepath.Abs(os.Args[1]))
	folder := must(os.MkdirTemp("", "crawlrules-bench"))
	defer os.RemoveAll(folder)
	check(os.Chdir(folder))
	check(os.WriteFile("crawlrules.toml", []byte(usualPolicy), 0o600))
	call("generate -o robots.txt", nil, nil)
	timeLists()
	timeStartUp()
	check(table.Flush())
}

// check panics, so that the folder is removed.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// call runs the program, whose output is discarded if isRight is nil. The peak
// that the system reports is at least this process's own, which must stay small.
func call(arguments string, stdin io.Reader, isRight func(output io.Reader) bool) (took time.Duration, peakMegabytes float64) {
	cmd := exec.Command(program, strings.Fields(arguments)...)
	cmd.Stdin, cmd.Stderr = stdin, os.Stderr
	var output io.Reader
	if isRight != nil {
		output = must(cmd.StdoutPipe())
	}
	began := time.Now()
	check(cmd.Start())
	if isRight != nil && !isRight(output) {
		log.Panicf("%s: the output is wrong", arguments)
	}
	if err := cmd.Wait(); err != nil && cmd.ProcessState.ExitCode() != 1 { // 1 is for findings
		log.Panicf("%s: %v", arguments, err)
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return time.Since(began), peak / 1e6
}

func median(runs int, arguments string) time.Duration {
	times := make([]time.Duration, runs)
	for i := range times {
		times[i], _ = call(arguments, nil, nil)
	}
	slices.Sort(times)
	return times[runs/2]
}

// nearTheEnd looks for a text in the last 32 KiB or more of an output.
func nearTheEnd(text string) func(io.Reader) bool {
	return func(output io.Reader) bool {
		const kept = 32 << 10
		for r := bufio.NewReaderSize(output, 8*kept); ; must(r.Discard(7 * kept)) {
			if end, err := r.Peek(r.Size()); err != nil {
				return bytes.Contains(end, []byte(text))
			}
		}
	}
}

func timeStartUp() {
	fmt.Fprintln(table, "\nSmall command\tmedian ms")
	for _, c := range []struct{ arguments, prints string }{
		{"--version", "crawlrules "},
		{"check robots.txt /drafts/a", "Disallow: /drafts/"},
		{"generate", "Disallow: /drafts/"},
		{"lint robots.txt --format json", "no-sitemap"},
		{"diff robots.txt crawlrules.toml", "No difference"},
		{"import robots.txt", "ai-training"},
		{"bots GPTBot", "OpenAI"},
	} {
		call(c.arguments, nil, nearTheEnd(c.prints))
		fmt.Fprintf(table, "%s\t%.1f\n", c.arguments, median(51, c.arguments).Seconds()*1000)
	}
}
