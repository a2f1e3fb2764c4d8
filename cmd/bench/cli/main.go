//go:build unix

// Command cli times the command line: the rate and peak memory of check on long
// lists, and the start-up of small commands. Its argument is the built program.
// It fails if any output is wrong, and only reports a missed target.
package main

import (
	"bytes"
	"errors"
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

const (
	targetRate      = 2e6 // URLs a second
	targetMegabytes = 50
	targetStartUp   = 10 * time.Millisecond
)

const usualPolicy = `site = "https://www.example.com"
presets = ["wordpress", "shop", "crawl-traps"]
block = ["ai-training"]
disallow = ["/drafts/", "/*.pdf$"]
`

type bench struct {
	program string
	table   *tabwriter.Writer
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./cmd/bench/cli build/crawlrules")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(program string) error {
	program, err := filepath.Abs(program)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "crawlrules-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := errors.Join(os.Chdir(folder), os.WriteFile(filepath.Join(folder, "crawlrules.toml"), []byte(usualPolicy), 0o600)); err != nil {
		return err
	}
	b := &bench{program, tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)}
	defer b.table.Flush()
	if _, err := b.call("generate -o robots.txt", nil, nil); err != nil {
		return err
	}
	if err := b.checkLists(); err != nil {
		return err
	}
	return b.startUp()
}

// cost is what one run of the program took.
type cost struct {
	time      time.Duration
	megabytes float64
}

// call runs the program, whose output is discarded if stdout is nil. The peak
// that the system reports is at least this process's own, which must stay small.
func (b *bench) call(arguments string, stdin io.Reader, stdout io.Writer) (cost, error) {
	cmd := exec.Command(b.program, strings.Fields(arguments)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, os.Stderr
	began := time.Now()
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 { // 1 is for findings
		return cost{}, fmt.Errorf("%s: %w", arguments, err)
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return cost{time.Since(began), peak / 1e6}, nil
}

// median runs the program several times.
func (b *bench) median(runs int, arguments string) (time.Duration, error) {
	times := make([]time.Duration, runs)
	for i := range times {
		c, err := b.call(arguments, nil, nil)
		if err != nil {
			return 0, err
		}
		times[i] = c.time
	}
	slices.Sort(times)
	return times[runs/2], nil
}

func (b *bench) startUp() error {
	fmt.Fprintf(b.table, "\nSmall command\tmedian ms\ttarget: under %v\n", targetStartUp)
	for _, c := range []struct{ arguments, prints string }{
		{"--version", "crawlrules "},
		{"check robots.txt /drafts/a", "Disallow: /drafts/"},
		{"generate", "Disallow: /drafts/"},
		{"lint robots.txt --format json", "no-sitemap"},
		{"diff robots.txt crawlrules.toml", "No difference"},
		{"import robots.txt", "ai-training"},
		{"bots GPTBot", "OpenAI"},
	} {
		var output bytes.Buffer
		if _, err := b.call(c.arguments, nil, &output); err != nil || !strings.Contains(output.String(), c.prints) {
			return errors.Join(err, fmt.Errorf("%s does not print %q", c.arguments, c.prints))
		}
		took, err := b.median(51, c.arguments)
		if err != nil {
			return err
		}
		fmt.Fprintf(b.table, "%s\t%.1f\t%s\n", c.arguments, took.Seconds()*1000, outcome(took < targetStartUp))
	}
	return nil
}

func outcome(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}
