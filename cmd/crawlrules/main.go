// Command crawlrules writes, checks and explains robots.txt files.
package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// version is set by the linker, with -X main.version=1.2.3.
var version string

const (
	exitFine     = 0
	exitFindings = 1 // a blocked URL, lint error, difference, unmet expectation or stale file
	exitTrouble  = 2 // bad usage or input

	// exitClosedPipe is what a shell reports of SIGPIPE, for systems that have none.
	exitClosedPipe = 141
)

// errFindings gives exitFindings and no message, as the command has printed what it found.
var errFindings = errors.New("findings")

// failIf returns errFindings or nil.
func failIf(found bool) error {
	if found {
		return errFindings
	}
	return nil
}

func main() { os.Exit(run()) }

func run() int {
	a := &app{
		stdin:  os.Stdin,
		stdout: bufio.NewWriterSize(os.Stdout, 64<<10),
		stderr: os.Stderr,
		style:  terminal.StyleFor(os.Stdout),
		fetch:  fetch.Options{UserAgent: "crawlrules/" + currentVersion()},

		interactive: terminal.IsScreen(os.Stdout),
	}
	err := rootCommand(a).Execute()
	if a.target != (policy.Target{}) && !a.generated && (err == nil || errors.Is(err, errFindings)) {
		a.warnf("--host and --env change nothing here, as they apply only to a policy or Hugo config")
	}
	flushErr := a.stdout.Flush()
	switch err = cmp.Or(flushErr, err); {
	case err == nil:
		return exitFine
	case errors.Is(err, errFindings):
		return exitFindings
	case terminal.IsClosedPipe(flushErr):
		return exitClosedPipe
	}
	a.printError(err)
	if problems, found := errors.AsType[*policy.Error](err); found && problems.Unmet {
		return exitFindings
	}
	return exitTrouble
}

func rootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "crawlrules",
		Short: "Write, check and explain robots.txt",
		Long: `State once what crawlers may do. crawlrules writes the robots.txt that means exactly
that, and tells which crawler may fetch which URL, and why.

Exit status: 0 if all is fine; 1 for a blocked URL, lint error, difference, unmet
expectation or stale file; 2 for bad usage or input.`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          refuseUnknownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },

		SuggestionsMinimumDistance: 2,
	}
	cobra.EnableCommandSorting = false
	root.SetOut(a.stdout)
	root.SetVersionTemplate("crawlrules {{.Version}}\n")
	root.SetFlagErrorFunc(usageError)
	root.AddCommand( // in the order of the help text
		initCommand(a), generateCommand(a), checkCommand(a), lintCommand(a), diffCommand(a),
		importCommand(a), auditCommand(a), logsCommand(a), botsCommand(a),
	)
	return root
}

// refuseUnknownCommand says in one line what cobra would say in several.
func refuseUnknownCommand(root *cobra.Command, given []string) error {
	if len(given) == 0 {
		return nil
	}
	if nearest := root.SuggestionsFor(given[0]); len(nearest) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %q?", given[0], nearest[0])
	}
	return usageError(root, fmt.Errorf("unknown command %q", given[0]))
}

// currentVersion is the linker's, or else the module's as Go records it: a tag,
// a commit, or "devel" for a build that knows neither.
func currentVersion() string {
	if info, found := debug.ReadBuildInfo(); version == "" && found {
		return strings.Trim(strings.TrimPrefix(info.Main.Version, "v"), "()")
	}
	return version
}
