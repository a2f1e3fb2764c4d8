package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

func importCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import SOURCE",
		Short: "Turn a robots.txt into a policy, or convert a policy",
		Long: `Turn a robots.txt into a short policy that gives every crawler the same verdicts.
Whatever cannot be carried over is reported on standard error, with its line.

SOURCE is a robots.txt file, - for standard input, or the URL of a site or of its
robots.txt. A policy or Hugo config is converted to the format that is asked for.`,
		Example: `  crawlrules import https://example.com > crawlrules.toml
  crawlrules import static/robots.txt --site https://example.com
  crawlrules import crawlrules.toml --format json`,
		Args: arguments(1, 1),
	}
	format := formatFlag(cmd, "toml", "yaml", "json")
	site := cmd.Flags().String("site", "", "the `URL` of the site that serves the robots.txt, to complete relative sitemaps")
	a.sourceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, given []string) error {
		if _, err := policy.Compile(&policy.Policy{Site: *site}, ""); err != nil {
			return usageError(cmd, errors.New("--"+err.Error()))
		}
		src, err := a.load(cmd.Context(), given[0])
		if err != nil {
			return err
		}
		p, err := a.policyOf(src, *site)
		if err != nil {
			return err
		}
		return encodePolicy(a.stdout, p, *format)
	}
	return cmd
}

func (a *app) policyOf(src *source.Source, site string) (*policy.Policy, error) {
	switch {
	case src.Kind == source.Policy && site != "":
		return nil, errors.New("--site is for a robots.txt; a policy has the key site")
	case src.Kind == source.Policy:
		return standalone(src.Policy.Policy, src.Policy.BaseURL)
	case src.Kind == source.URL && src.Fetched.Outcome == fetch.Failing:
		// A passing fault must not become a policy that closes the site.
		return nil, fmt.Errorf("%s: there is nothing to import until the site serves its robots.txt", src.Name)
	case src.Kind == source.URL && site == "":
		site = src.Name
	}
	imported := policy.ImportFrom(src.Text, site)
	for _, note := range imported.Notes {
		place := src.Name
		if note.Line > 0 {
			place += ":" + strconv.Itoa(note.Line)
		}
		a.notef("%s: %s", place, note.Message)
	}
	if open := leftOpenByStar(src.Text, imported.Policy); len(open) > 0 {
		a.notef("%s: the * group does not reach %s, so the policy has them in except; take them out to close the site to them too",
			src.Name, strings.Join(open, ", "))
	}
	makeVisible(imported.Policy)
	return imported.Policy, nil
}

// makeVisible escapes what TOML and YAML would pass on to a terminal or hide
// from a reviewer. A pattern means the same when it is percent-encoded.
func makeVisible(p *policy.Policy) {
	lists := [][]string{p.Disallow, p.Allow}
	for i := range p.Groups {
		group := &p.Groups[i]
		group.Comment, lists = terminal.Safe(group.Comment), append(lists, group.Disallow, group.Allow)
	}
	for _, patterns := range lists {
		for i, pattern := range patterns {
			if terminal.Safe(pattern) != pattern {
				patterns[i] = match.Escape(pattern)
			}
		}
	}
}

// leftOpenByStar returns the exceptions of a closed site that its owner never wrote.
func leftOpenByStar(robots []byte, p *policy.Policy) []string {
	if !slices.Contains(p.Presets, "block-all") {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Except), func(name string) bool {
		bot := bots.Lookup(name)
		return bot == nil || !bot.IgnoresStar || match.Compile(robots, name).Explain("/").Group.Line > 0
	})
}

// standalone completes the sitemaps that leaned on a Hugo site's baseURL.
func standalone(p *policy.Policy, baseURL string) (*policy.Policy, error) {
	if p.Site != "" || !slices.ContainsFunc(p.Sitemaps, func(url string) bool { return strings.HasPrefix(url, "/") }) {
		return p, nil
	}
	sitemaps, err := policy.Compile(&policy.Policy{Sitemaps: p.Sitemaps}, baseURL)
	if err != nil {
		return nil, err
	}
	p.Sitemaps = sitemaps.Policy().Sitemaps
	return p, nil
}
