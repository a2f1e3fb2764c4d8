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

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	options []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.options, "|") }

func (c *choice) Set(value string) error {
	if c.value = strings.ToLower(value); !slices.Contains(c.options, c.value) {
		return errors.New("choose from " + strings.Join(c.options, ", "))
	}
	return nil
}

func choiceFlag(cmd *cobra.Command, name, initial, usage string, options ...string) *string {
	c := &choice{initial, options}
	cmd.Flags().Var(c, name, usage)
	completeFlag(cmd, name, cobra.FixedCompletions(options, cobra.ShellCompDirectiveNoFileComp))
	return &c.value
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
	a.fetch.Timeout = fetch.DefaultTimeout
	cmd.Flags().Var((*timeout)(&a.fetch.Timeout), "timeout", "how long to wait for one response")
	completeFlag(cmd, "timeout", cobra.NoFileCompletions)
}

// timeout is a flag that takes a duration above zero.
type timeout time.Duration

func (t *timeout) String() string { return time.Duration(*t).String() }
func (t *timeout) Type() string   { return "DURATION" }

func (t *timeout) Set(value string) error {
	duration, err := time.ParseDuration(value)
	if err != nil || duration <= 0 {
		return errors.New("it must be above zero, with a unit, such as 10s or 2m")
	}
	*t = timeout(duration)
	return nil
}
