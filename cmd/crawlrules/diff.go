package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlrules/crawlrules/cmd/internal/printers/difference"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func diffCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Tell which crawlers gain or lose which URLs",
		Long: `Tell which crawlers gain or lose which URLs, and which sitemaps, delays and signals
change. Order, comments and redundant rules make no difference. Exits 1 if there is one,
or as --fail-on says.

OLD and NEW are each a robots.txt file, - for standard input, the URL of a site or of
its robots.txt, or a policy or Hugo config.`,
		Example: `  crawlrules diff https://example.com crawlrules.toml
  git show HEAD:robots.txt | crawlrules diff - robots.txt
  crawlrules diff old.txt new.txt --sitemap public/sitemap.xml
  crawlrules diff old.txt new.txt --format markdown --fail-on search`,
		Args: arguments(2, 2),
	}
	pages := a.pageFlags(cmd)
	examples := cmd.Flags().Int("examples", diff.DefaultExamples, "show up to `N` losses and N gains for crawlers that change alike")
	format := formatFlag(cmd, "text", "json", "markdown")
	failOn := choiceFlag(cmd, "fail-on", "any", "what exits 1; search is a URL that a search engine loses", "any", "search", "never")
	all := cmd.Flags().Bool("all", false, "name every crawler, where long lists are cut short")
	records := cmd.Flags().Bool("records", false, "in JSON, also print a line for each changed sitemap, delay or signal")
	a.sourceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, given []string) error {
		if *examples < 1 {
			return usageError(cmd, errors.New("--examples must be at least 1"))
		}
		d, err := a.compare(cmd.Context(), given, pages, diff.Options{Examples: *examples})
		if err != nil {
			return err
		}
		switch *format {
		case "json":
			a.printDifferenceJSON(d, *records)
		case "markdown":
			a.printf("%s", difference.Markdown(d, *all))
		default:
			a.printf("%s", difference.Text(d, a.style, *all))
		}
		return diffFailure(d, *failOn)
	}
	return cmd
}

func diffFailure(d diff.Difference, failOn string) error {
	search := d.Purpose(bots.Search)
	switch {
	case failOn == "any" && !d.Empty(), failOn == "search" && search.Loses():
		return errFindings
	case failOn == "search" && search.Unproven:
		return errors.New("the rules are too intricate to prove that no search engine loses a URL; review the change, and pass it with --fail-on never")
	}
	return nil
}

func (a *app) compare(ctx context.Context, sources []string, pages *pages, options diff.Options) (diff.Difference, error) {
	var texts [][]byte
	for _, argument := range sources {
		src, err := a.load(ctx, argument)
		if err != nil {
			return diff.Difference{}, err
		}
		if len(src.Text) > syntax.MaxFileBytes {
			a.warnf("%s: crawlers read only its first %d KiB, so only that is compared", src.Name, syntax.MaxFileBytes>>10)
		}
		texts = append(texts, src.Text)
	}
	comparison := diff.New(texts[0], texts[1], options)

	a.progress = terminal.StartProgress(a.stderr, "URLs compared")
	defer a.progress.Stop()
	err := pages.each(ctx, func(url string) error {
		a.progress.Add(1)
		comparison.Count(url)
		return nil
	})
	if err != nil {
		return diff.Difference{}, err
	}
	d := comparison.Difference()
	if pages.given() && d.Counted == 0 {
		return d, errors.New("there are no URLs to count: the list or sitemap has none")
	}
	return d, nil
}

type changeLine struct {
	Agent  string `json:"agent"`
	URL    string `json:"url"`
	Before bool   `json:"before"`
	After  bool   `json:"after"`
	Gained *int   `json:"gained,omitempty"`
	Lost   *int   `json:"lost,omitempty"`
}

type recordLine struct {
	Record  string   `json:"record"`
	Agents  []string `json:"agents"`
	Removed []string `json:"removed"`
	Added   []string `json:"added"`
}

// printDifferenceJSON keeps stdout to lines of one shape, unless records are asked for.
func (a *app) printDifferenceJSON(d diff.Difference, records bool) {
	for _, change := range d.Changes {
		a.printChangeJSON(change, d.Counted > 0)
	}
	for _, record := range d.Records {
		removed, added := difference.RemovedAndAdded(record)
		if records {
			a.printJSON(recordLine{record.Key, record.Agents, removed, added})
		} else {
			a.notef("%s: removed [%s], added [%s]; --records prints this as JSON",
				difference.Subject(record, false), strings.Join(removed, "; "), strings.Join(added, "; "))
		}
	}
	if !d.Proven || len(d.Changes) == 0 {
		a.notef("%s", difference.Summary(d))
	}
}

func (a *app) printChangeJSON(change diff.Change, counted bool) {
	var line changeLine
	if counted {
		line.Gained, line.Lost = &change.Gained, &change.Lost
	}
	for _, line.Agent = range change.Agents {
		seen := map[string]bool{}
		for _, e := range slices.Concat(change.Examples, change.Pages) {
			if !seen[e.URL] {
				seen[e.URL] = true
				line.URL, line.Before, line.After = e.URL, e.Before, e.After
				a.printJSON(line)
			}
		}
	}
}
