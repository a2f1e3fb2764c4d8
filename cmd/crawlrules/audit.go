package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlrules/crawlrules/cmd/internal/audit"
	"github.com/crawlrules/crawlrules/cmd/internal/printers/difference"
	"github.com/crawlrules/crawlrules/cmd/internal/printers/findings"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
)

// mostPages is more than can be read in the time that an audit has.
const mostPages = 100_000

func auditCommand(a *app) *cobra.Command {
	var ids []string
	for _, check := range audit.Checks {
		ids = append(ids, check.ID)
	}
	cmd := &cobra.Command{
		Use:   "audit URL",
		Short: "Tell whether a live site can be found",
		Long: `Fetch a site's robots.txt as a crawler does, lint it, and try it on the site's sitemaps, its
pages and all that they point at. Find pages that say noindex, and sitemaps that search
engines reject. Exits 1 if there is an error.

Besides the linter's checks, --disable takes:
  ` + strings.Join(ids, "\n  "),
		Example: `  crawlrules audit https://example.com
  crawlrules audit https://example.com --policy crawlrules.toml --strict`,
		Args:              arguments(1, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	policyName := cmd.Flags().String("policy", "", "the `POLICY` or Hugo config that the site should be serving")
	strict := cmd.Flags().Bool("strict", false, "exit 1 for warnings too")
	pages := cmd.Flags().Uint("pages", uint(audit.DefaultLimits.OpenPages), "read at most `N` pages of the sitemap")
	disable, format := disableFlag(cmd), formatFlag(cmd, findings.Formats...)
	completeFlag(cmd, "policy", completePolicies)
	a.sourceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, given []string) error {
		if *policyName == "" && slices.ContainsFunc([]string{"policy", "host", "env"}, cmd.Flags().Changed) {
			return usageError(cmd, errors.New("--policy needs a file, and --host and --env need --policy"))
		}
		options := audit.Options{Fetch: a.fetch, Disable: *disable, Limits: audit.DefaultLimits}
		options.Limits.OpenPages = int(min(*pages, mostPages))
		report, err := a.audit(cmd.Context(), given[0], *policyName, options)
		if err != nil {
			return err
		}
		printer := findings.NewPrinter(a.stdout, a.style, *format)
		if *format == "text" {
			a.printAudit(report, printer, *policyName)
		} else {
			printer.Print(report.Robots, report.Findings)
		}
		return failIf(printer.Finish(*strict))
	}
	return cmd
}

func (a *app) audit(ctx context.Context, site, policyName string, options audit.Options) (*audit.Report, error) {
	origin, err := audit.Origin(site)
	if err != nil {
		return nil, err
	}
	if policyName != "" {
		a.target.Host = cmp.Or(a.target.Host, origin.Host)
		file, err := a.readPolicy(policyName)
		if err == nil {
			options.Intended, err = source.FromPolicy(file, a.target)
		}
		if err != nil {
			return nil, err
		}
		a.announce(options.Intended)
	}
	a.progress = terminal.StartProgress(a.stderr, "sitemap URLs checked")
	defer a.progress.Stop()
	options.Step = func() { a.progress.Add(1) }
	return audit.Run(ctx, origin, options)
}

// printAudit prints a report as text, with any difference from the policy in full.
func (a *app) printAudit(report *audit.Report, printer *findings.Printer, policyName string) {
	inFull := ""
	if report.Difference != nil && !report.Difference.Empty() {
		report.FoldDifferences(policyName)
		inFull = difference.Text(*report.Difference, a.style, false) + "\n"
	}
	printer.Print(report.Robots, report.Findings)
	a.printf("%s%s\n", inFull, a.style.Dim(report.Scope()))
}
