package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlrules/crawlrules/cmd/internal/atomicfile"
	"github.com/crawlrules/crawlrules/cmd/internal/policyfile"
	"github.com/crawlrules/crawlrules/cmd/internal/policytext"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/cmd/internal/starter"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

func importCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import SOURCE",
		Short: "Turn a robots.txt into a policy, or convert a policy",
		Long: `Turn a robots.txt into a policy that gives every crawler the same verdicts, with its
comments. Whatever cannot be carried over is reported on standard error, with its line.

SOURCE is a robots.txt file, - for standard input, or the URL of a site or of its
robots.txt. A policy or Hugo config is converted to the format that is asked for.`,
		Example: `  crawlrules import https://example.com -o crawlrules.toml
  crawlrules import static/robots.txt --site https://example.com
  crawlrules import crawlrules.toml -o policy.json`,
		Args: arguments(1, 1),
	}
	format := formatFlag(cmd, "toml", "yaml", "json")
	output := cmd.Flags().StringP("output", "o", "-", "write to `FILE`, in the format of its extension, instead of standard output")
	force := cmd.Flags().Bool("force", false, "replace the file of -o if it exists")
	site := cmd.Flags().String("site", "", "the `URL` of the site that serves the robots.txt, to complete relative sitemaps")
	a.sourceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, given []string) error {
		if _, err := policy.Compile(&policy.Policy{Site: *site}, ""); err != nil {
			return usageError(cmd, errors.New("--"+err.Error()))
		}
		if !isStdout(*output) {
			var err error
			if *format, err = formatOfOutput(*output, *format, cmd.Flags().Changed("format")); err != nil {
				return usageError(cmd, err)
			}
			if err := refuseToReplace(*output, given[0], *force); err != nil {
				return err
			}
		}
		src, err := a.load(cmd.Context(), given[0])
		if err != nil {
			return err
		}
		imported, err := a.policyOf(src, *site, *format)
		if err != nil {
			return err
		}
		text, err := policytext.Encode(imported.Policy, imported.Comments, *format)
		switch {
		case err != nil:
			return err
		case isStdout(*output):
			_, err = a.stdout.Write(text)
			return err
		}
		return atomicfile.Replace(*output, text)
	}
	return cmd
}

func formatOfOutput(output, format string, chosen bool) (string, error) {
	named := strings.Replace(strings.ToLower(strings.TrimPrefix(filepath.Ext(output), ".")), "yml", "yaml", 1)
	switch {
	case !policyfile.Is(output) && chosen && output != "":
		return format, nil
	case !policyfile.Is(output):
		return "", errors.New("-o needs a name that ends in .toml, .yaml, .yml or .json, or else --format")
	case chosen && named != format:
		return "", fmt.Errorf("-o %s is not the name of a file in --format %s", output, format)
	}
	return named, nil
}

func refuseToReplace(output, input string, force bool) error {
	existing, err := os.Stat(output)
	if err != nil || !existing.Mode().IsRegular() || existing.Size() == 0 {
		return nil //nolint:nilerr // nothing is there to lose, and writing reports any other fault
	}
	if sameFile(input, output) {
		return fmt.Errorf("-o %s would overwrite the file that is imported", output)
	}
	if !force {
		return fmt.Errorf("%s exists; choose another name, or replace it with --force", output)
	}
	return nil
}

func (a *app) policyOf(src *source.Source, site, format string) (policy.Imported, error) {
	switch {
	case src.Kind == source.Policy && site != "":
		return policy.Imported{}, errors.New("--site is for a robots.txt; a policy has the key site")
	case src.Kind == source.Policy:
		a.noteUnconvertedComments(src.Policy)
		p := src.Policy.Policy
		if p.Site == "" && slices.ContainsFunc(p.Sitemaps, func(url string) bool { return strings.HasPrefix(url, "/") }) {
			p.Sitemaps = src.Compiled.Policy().Sitemaps // completed with a Hugo site's baseURL
		}
		return policy.Imported{Policy: p}, nil
	case src.Kind == source.URL && site == "":
		site = src.Name
	}
	imported, err := a.importRobots(src.Name, src.Text, site, format)
	if err == nil {
		a.noteLeftOpen(src, imported.Policy)
	}
	return imported, err
}

// importRobots imports a file, and prints what a policy in the format loses of it.
func (a *app) importRobots(name string, robots []byte, site, format string) (policy.Imported, error) {
	imported := policy.ImportFrom(robots, site)
	if notes := imported.Notes; len(notes) > 0 && notes[0].ID == "not-robots" && slices.Contains(imported.Policy.Presets, "allow-all") {
		// An open policy must not take the place of rules that were not seen.
		return imported, fmt.Errorf("%s: no rules were found: %s", name, notes[0].Message)
	}
	for _, note := range imported.Notes {
		place := name
		if note.Line > 0 {
			place += ":" + strconv.Itoa(note.Line)
		}
		a.notef("%s: %s", place, note.Message)
	}
	if format == "json" {
		a.noteLostComments(name, imported.Comments)
	}
	return imported, nil
}

func (a *app) noteLeftOpen(src *source.Source, p *policy.Policy) {
	if open := starter.LeftOpenByStar(src.Text, p); len(open) > 0 {
		a.notef("%s: the * group does not reach %s, so the policy has them in except; take them out to close the site to them too",
			src.Name, strings.Join(open, ", "))
	}
}

func (a *app) noteLostComments(name string, comments []model.ImportComment) {
	const mostShown = 20
	for _, c := range comments[:min(len(comments), mostShown)] {
		a.notef("%s:%d: dropped the comment %.120q, which TOML or YAML would keep and JSON cannot", name, c.Line, c.Text)
	}
	if more := len(comments) - mostShown; more > 0 {
		a.notef("%s: dropped %d more lines of comments", name, more)
	}
}

var policyComment = regexp.MustCompile(`(?m)(^|\s)#`)

func (a *app) noteUnconvertedComments(file *policyfile.File) {
	for _, path := range file.Inputs {
		if text, err := os.ReadFile(path); err == nil && !file.IsHugo() && policyComment.Match(text) {
			a.notef("%s: only keys and values are converted; keep this file for its comments", path)
		}
	}
}
