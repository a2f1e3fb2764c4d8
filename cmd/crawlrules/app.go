package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/policyfile"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// app is what every command works with.
type app struct {
	stdin io.Reader
	// stdout takes results. It keeps a write error until run flushes it.
	stdout *bufio.Writer
	stderr io.Writer
	style  terminal.Style // of stdout
	fetch  fetch.Options
	target policy.Target // from --host and --env

	interactive bool               // stdout is a terminal
	progress    *terminal.Progress // or nil
	stdinTaken  bool
	generated   bool // a source was a policy, so --host and --env had an effect
}

// load reads a SOURCE, and prints its notes and warnings. An answer that hides a
// site's rules is an error.
func (a *app) load(ctx context.Context, argument string) (*source.Source, error) {
	src, err := a.read(ctx, argument)
	if err != nil {
		return nil, err
	}
	if src.Unseen != nil {
		return nil, src.Unseen
	}
	a.announce(src)
	return src, nil
}

// loadAsCrawler is load, but no answer is an error: each gives the file that it amounts to for a crawler.
func (a *app) loadAsCrawler(ctx context.Context, argument string) (*source.Source, error) {
	src, err := a.read(ctx, argument)
	if err == nil {
		a.announce(src)
	}
	return src, err
}

func (a *app) read(ctx context.Context, argument string) (*source.Source, error) {
	if argument == "-" {
		if err := a.takeStdin(); err != nil {
			return nil, err
		}
	}
	return source.Load(ctx, argument, a.stdin, a.fetch, a.target)
}

func (a *app) announce(src *source.Source) {
	a.generated = a.generated || src.Kind == source.Policy
	for _, note := range src.Notes {
		a.notef("%s: %s", src.Name, note)
	}
	for _, warning := range src.Warnings {
		a.warnf("%s: %s", src.Name, warning)
	}
}

func (a *app) takeStdin() error {
	if a.stdinTaken {
		return errors.New("- is given twice, but standard input can be read only once")
	}
	a.stdinTaken = true
	return nil
}

// printf prints a result. Users' text must have been through terminal.Safe.
func (a *app) printf(format string, values ...any) { fmt.Fprintf(a.stdout, format, values...) }

// printFile prints a robots.txt: byte for byte, except on a terminal, which control characters would act on.
func (a *app) printFile(text []byte) {
	if !a.interactive {
		_, _ = a.stdout.Write(text)
		return
	}
	for line := range strings.Lines(string(text)) {
		a.printf("%s\n", terminal.Safe(strings.TrimRight(line, "\r\n")))
	}
}

// printJSON prints a line of JSON. Its value must have no floats, so that it always encodes.
func (a *app) printJSON(value any) { _ = terminal.PrintJSON(a.stdout, value) }

// notef, warnf and errorf print a line on stderr, through terminal.Safe.
func (a *app) notef(format string, values ...any) {
	a.say(terminal.StyleFor(a.stderr).Cyan("note:"), fmt.Sprintf(format, values...))
}

func (a *app) warnf(format string, values ...any) {
	a.say(terminal.StyleFor(a.stderr).Yellow("warning:"), fmt.Sprintf(format, values...))
}

func (a *app) errorf(format string, values ...any) {
	a.say(terminal.StyleFor(a.stderr).Red("error:"), fmt.Sprintf(format, values...))
}

func (a *app) say(label, message string) {
	_ = a.stdout.Flush() // so that a screen shows both in order; run reports any error
	if a.progress != nil && terminal.IsScreen(a.stderr) {
		label = terminal.ClearLine + label
	}
	fmt.Fprintln(a.stderr, label, terminal.Safe(message))
}

// printError prints an error, with a line for each problem of a policy.
func (a *app) printError(err error) {
	file, inFile := errors.AsType[*policyfile.Error](err)
	problems, inPolicy := errors.AsType[*policy.Error](err)
	if !inFile || !inPolicy {
		a.errorf("%v", err)
		return
	}
	for _, problem := range problems.Problems {
		a.errorf("%s: %s", file.Name, problem)
	}
}
