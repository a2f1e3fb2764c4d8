package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crawlrules/crawlrules/cmd/internal/atomicfile"
	"github.com/crawlrules/crawlrules/cmd/internal/printers/findings"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/lint"
)

// linter is one run of the lint command.
type linter struct {
	*app
	fix, strict *bool
	disable     *[]string
	format      *string
	minSeverity *string
}

func lintCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint SOURCE...",
		Short: "Find what a robots.txt does that was not meant",
		Long: `Find what a robots.txt does that was not meant. Exits 1 if there is an error.

SOURCE is a robots.txt file, - for standard input, the URL of a site or of its
robots.txt, or a policy or Hugo config. --fix makes only changes that alter no
verdict, and shows each line that it changed; with - it prints the fixed file,
and the findings go to standard error.`,
		Example: `  crawlrules lint https://example.com
  crawlrules lint --min-severity warning https://example.com
  crawlrules lint --fix static/robots.txt
  crawlrules lint --strict --disable no-sitemap --format github public/robots.txt`,
		Args: arguments(1, anyNumber),
	}
	l := &linter{
		app:         a,
		fix:         cmd.Flags().Bool("fix", false, "apply the safe fixes to the file"),
		strict:      cmd.Flags().Bool("strict", false, "exit 1 for warnings too"),
		disable:     disableFlag(cmd),
		format:      formatFlag(cmd, findings.Formats...),
		minSeverity: choiceFlag(cmd, "min-severity", string(lint.Note), "the least severity to show", string(lint.Note), string(lint.Warning), string(lint.Error)),
	}
	a.sourceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, given []string) error { return l.run(cmd.Context(), given) }
	return cmd
}

// disableFlag adds --disable.
func disableFlag(cmd *cobra.Command) *[]string {
	ids := cmd.Flags().StringSlice("disable", nil, "switch off the check with this `ID`; may be repeated")
	var completions []string
	for _, check := range lint.Checks() {
		completions = append(completions, cobra.CompletionWithDesc(check.ID, check.Title))
	}
	completeFlag(cmd, "disable", cobra.FixedCompletions(completions, cobra.ShellCompDirectiveNoFileComp))
	return ids
}

func (l *linter) run(ctx context.Context, given []string) error {
	if _, err := lint.Lint(nil, lint.Options{Disable: *l.disable}); err != nil {
		return fmt.Errorf("--disable: %w", err)
	}
	printer := findings.NewPrinter(l.stdout, l.style, *l.format)
	if *l.fix && slices.Contains(given, "-") {
		printer = findings.NewPrinter(l.stderr, terminal.StyleFor(l.stderr), *l.format)
	}
	printer.Least = lint.Severity(*l.minSeverity)
	// One source that cannot be read does not hide the findings of the others.
	var trouble error
	for _, argument := range given {
		if err := l.lintOne(ctx, argument, printer); err != nil {
			if trouble != nil {
				l.printError(trouble)
			}
			trouble = err
		}
	}
	if trouble != nil {
		return trouble
	}
	return failIf(printer.Finish(*l.strict))
}

func (l *linter) lintOne(ctx context.Context, argument string, printer *findings.Printer) error {
	src, err := l.loadAsCrawler(ctx, argument)
	if err == nil && *l.fix {
		err = l.repair(src)
	}
	if err != nil {
		return err
	}
	found, err := lintSource(src, *l.disable)
	findings.SortBySeverity(found)
	printer.Print(src, found)
	return err
}

// lintSource lints a file. Of a site that serves none, it says only whether
// the status closes the site.
func lintSource(src *source.Source, disable []string) ([]lint.Finding, error) {
	options := lint.Options{Disable: disable}
	if src.Kind == source.File {
		options.Name = src.Name
	}
	found, err := lint.Lint(src.Text, options)
	if src.Served() {
		return found, err
	}
	for _, f := range found {
		if f.Severity == lint.Error {
			return []lint.Finding{src.StatusFinding(f.Check, f.Severity)}, nil
		}
	}
	if src.Outcome == source.Hidden {
		return []lint.Finding{src.StatusFinding(source.CheckStatus, lint.Warning)}, err
	}
	return nil, err
}

// repair applies the safe fixes to src.Text, and saves or prints the result.
func (l *linter) repair(src *source.Source) error {
	if src.Kind != source.File && src.Kind != source.Stdin {
		return errors.New(src.Name + ": --fix needs a robots.txt file or -, not a URL or a policy")
	}
	options := lint.Options{Name: src.Name, Disable: *l.disable}
	if lint.Foreign(src.Text, options) {
		l.warnf("%s: left as it is, because its name or content is not plainly that of a robots.txt", src.Name)
	}
	fixed, applied, err := lint.FixAll(src.Text, options)
	switch {
	case err != nil:
	case src.Kind == source.Stdin:
		l.printFile(fixed)
	case len(applied) > 0:
		err = atomicfile.Replace(src.Name, fixed)
	}
	if err != nil {
		return err
	}
	for _, f := range applied {
		l.notef("%s: fixed %s: %s", src.Name, f.Check, f.Fix.Description)
	}
	findings.PrintChanges(l.stderr, terminal.StyleFor(l.stderr), src.Text, applied)
	src.Text = fixed
	return nil
}
