package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crawlrules/crawlrules/cmd/internal/atomicfile"
	"github.com/crawlrules/crawlrules/cmd/internal/policyfile"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/serverrules"
)

func generateCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate [POLICY]",
		Short: "Write the robots.txt that a policy describes",
		Long: `Write the robots.txt that a policy describes, once it has passed every check.

POLICY is a TOML, YAML or JSON policy, a Hugo config, or - for TOML or JSON on standard
input. By default it is crawlrules.toml, .yaml, .yml or .json, or else the Hugo config.

--base adds the policy to a robots.txt that someone else writes, such as a CMS. What the
policy says of a crawler or a pattern wins, and the rest of that file stays.

--format writes rules for a web server instead. They refuse the crawlers that the policy
shuts out of the whole site, and send its noindex and indexing as X-Robots-Tag.

-o replaces a file only if no rule, record or comment that you wrote in it is lost.`,
		Example: `  crawlrules generate -o public/robots.txt
  crawlrules generate -o public/robots.txt --check
  crawlrules generate --base robots.txt -o robots.txt
  crawlrules generate --format nginx -o crawlrules.conf
  crawlrules generate --env staging`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completePolicies,
	}
	output := cmd.Flags().StringP("output", "o", "-", "write to `FILE` instead of standard output")
	compare := cmd.Flags().Bool("check", false, "write nothing, and exit 1 if the file of -o is stale")
	force := cmd.Flags().Bool("force", false, "replace the file of -o even if lines that you wrote in it are lost")
	baseName := cmd.Flags().String("base", "", "add the policy to the robots.txt at this `FILE|URL`, or - for standard input")
	format := formatFlag(cmd, append([]string{robotsFormat}, serverrules.Formats...)...)
	a.targetFlags(cmd)
	build := siteBuildFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, given []string) error {
		if *output == "" {
			return usageError(cmd, errors.New("-o needs the name of a file"))
		}
		if *compare && *output == "-" {
			return usageError(cmd, errors.New("--check needs -o FILE to compare with"))
		}
		var base *source.Source
		if cmd.Flags().Changed("base") {
			var err error
			if base, err = a.loadBase(cmd.Context(), *baseName, given); err != nil {
				return err
			}
		}
		src, err := a.generate(given, base, build)
		if err == nil && *format != robotsFormat {
			err = a.toServerRules(src, *format)
		}
		switch {
		case err != nil:
			return err
		case *compare:
			return a.checkFresh(*output, src)
		}
		if err := refuseInputs(*output, src.Policy); err != nil {
			return err
		}
		if p := src.Policy.Policy; *format == robotsFormat && !src.Policy.IsHugo() && (len(p.Noindex) > 0 || len(p.Indexing) > 0 || p.Enforce) {
			a.notef("%s: a robots.txt cannot apply noindex, indexing or enforce; those take the Worker, the Go handler, or the server rules of --format", src.Name)
		}
		if isStdout(*output) {
			a.printFile(src.Text)
			return nil
		}
		if !*force {
			if err := a.refuseLoss(*output, *format, src, base); err != nil {
				return err
			}
		}
		return atomicfile.Replace(*output, src.Text)
	}
	return cmd
}

func completePolicies(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return []string{"toml", "yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt
}

func (a *app) generate(given []string, base *source.Source, build *siteBuild) (*source.Source, error) {
	if len(given) == 0 {
		path, err := policyfile.Find(".")
		if err != nil {
			return nil, err
		}
		given = []string{path}
	}
	file, err := a.readPolicy(given[0])
	if err == nil {
		err = file.MissingPages()
	}
	if err != nil {
		return nil, err
	}
	build.apply(file, &a.target)
	if file.ForBuild = true; base != nil {
		file.Base = base.Text
	}
	src, err := source.FromPolicy(file, a.target)
	if err != nil {
		return nil, err
	}
	if base != nil && base.Kind == source.Stdin && slices.ContainsFunc(src.Generated.Warnings, func(w policy.Warning) bool { return w.ID == "base-ignored" }) {
		return nil, errors.New("standard input has a login page, a challenge or some other page, so the site's rules were not seen")
	}
	a.announce(src)
	return src, nil
}

// loadBase reads the SOURCE of generate --base.
func (a *app) loadBase(ctx context.Context, argument string, policyArguments []string) (*source.Source, error) {
	switch {
	case argument == "":
		return nil, errors.New("--base needs a robots.txt: a file, a URL or -")
	case argument == "-" && slices.Contains(policyArguments, "-"):
		return nil, errors.New("standard input can hold the policy or the base, but not both")
	}
	base, err := a.load(ctx, argument)
	if err == nil && base.Kind == source.Policy {
		err = fmt.Errorf("--base takes a robots.txt, and %s is a policy", base.Name)
	}
	return base, err
}

// readPolicy reads a POLICY argument.
func (a *app) readPolicy(argument string) (*policyfile.File, error) {
	if argument != "-" {
		return policyfile.Read(argument, a.target)
	}
	stdin := bufio.NewReader(a.stdin)
	start, _ := stdin.Peek(64)
	if len(start) == 0 { // as when the command before the pipe failed
		return nil, errors.New("standard input is empty")
	}
	if bytes.HasPrefix(bytes.TrimLeft(start, "\uFEFF \t\r\n"), []byte("{")) { // TOML cannot start so
		return policyfile.Parse(source.StdinName, ".json", stdin)
	}
	file, err := policyfile.Parse(source.StdinName, ".toml", stdin)
	if err != nil && !errors.As(err, new(*policy.Error)) && !errors.Is(err, policyfile.ErrEmpty) {
		err = fmt.Errorf("%w; on standard input a policy is TOML or JSON", err)
	}
	return file, err
}

// isStdout also knows standard output by another name, such as /dev/stdout.
// That may be a log which the shell is appending to, and must not be replaced.
func isStdout(output string) bool {
	named, namedErr := os.Stat(output)
	stdout, err := os.Stdout.Stat()
	return output == "-" || namedErr == nil && err == nil && os.SameFile(named, stdout)
}

func (a *app) checkFresh(path string, src *source.Source) error {
	existing, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		a.errorf("%s is missing; run this again without --check", path)
	case err != nil:
		return err
	case bytes.Equal(existing, src.Text):
		return nil
	case bytes.Equal(bytes.ReplaceAll(existing, []byte("\r\n"), []byte("\n")), bytes.ReplaceAll(src.Text, []byte("\r\n"), []byte("\n"))):
		return nil // as Git checks files out on Windows; crawlers read both alike
	default:
		a.errorf("%s is stale: it is not what %s generates; run this again without --check", path, src.Name)
	}
	return errFindings
}
