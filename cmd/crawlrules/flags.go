package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
)

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// anyNumber is for arguments that have no upper bound.
const anyNumber = -1

// arguments accepts a number of arguments, and otherwise shows the usage.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, given []string) error {
		switch {
		case len(given) < least:
			return errors.New("an argument is missing; usage: " + cmd.UseLine())
		case most != anyNumber && len(given) > most:
			return fmt.Errorf("unexpected argument %q; usage: %s", given[most], cmd.UseLine())
		}
		return nil
	}
}

// checkedFlag is a flag whose value is refused or stored by a function.
type checkedFlag struct {
	initial, kind string // for the help text
	set           func(value string) error
}

func (f checkedFlag) String() string         { return f.initial }
func (f checkedFlag) Type() string           { return f.kind }
func (f checkedFlag) Set(value string) error { return f.set(value) }

// choiceFlag adds a flag that takes one of a few words.
func choiceFlag(cmd *cobra.Command, name, value, usage string, options ...string) *string {
	cmd.Flags().Var(checkedFlag{value, strings.Join(options, "|"), func(given string) error {
		if value = strings.ToLower(given); !slices.Contains(options, value) {
			return errors.New("choose from " + strings.Join(options, ", "))
		}
		return nil
	}}, name, usage)
	completeFlag(cmd, name, cobra.FixedCompletions(options, cobra.ShellCompDirectiveNoFileComp))
	return &value
}

// formatFlag adds --format. The first format is the default.
func formatFlag(cmd *cobra.Command, formats ...string) *string {
	return choiceFlag(cmd, "format", formats[0], "output format", formats...)
}

func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(name, complete); err != nil {
		panic(err) // only for a flag that does not exist
	}
}

// targetFlags adds --host and --env, which load applies to a policy.
func (a *app) targetFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.target.Host, "host", "", "generate a policy's file for this `HOST`, which may be a staging one")
	cmd.Flags().StringVar(&a.target.Environment, "env", "", "generate a policy's file for the environment `NAME`, such as staging")
	completeFlag(cmd, "host", cobra.NoFileCompletions)
	completeFlag(cmd, "env", cobra.FixedCompletions([]string{"production", "staging", "preview", "development"}, cobra.ShellCompDirectiveNoFileComp))
}

// sourceFlags adds the flags that bear on reading a SOURCE.
func (a *app) sourceFlags(cmd *cobra.Command) {
	a.targetFlags(cmd)
	cmd.Flags().Var(checkedFlag{fetch.DefaultTimeout.String(), "DURATION", func(given string) (err error) {
		if a.fetch.Timeout, err = time.ParseDuration(given); err != nil || a.fetch.Timeout <= 0 {
			return errors.New("it must be above zero, with a unit, such as 10s or 2m")
		}
		return nil
	}}, "timeout", "how long to wait for one response")
	completeFlag(cmd, "timeout", cobra.NoFileCompletions)
}
