package main

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/printers/verdicts"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// checker is one run of the check command.
type checker struct {
	*app
	agents          *[]string
	pages           *pages
	dialect, format *string
	onlyBlocked     *bool
}

func checkCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check SOURCE [URL]...",
		Short: "Tell which crawler may fetch which URL, and why",
		Long: `Tell which crawler may fetch which URL, and why. Exits 1 if any is blocked.

SOURCE is a robots.txt file, - for standard input, the URL of a site or of its
robots.txt, or a policy or Hugo config. A URL may be a path; the default is /.`,
		Example: `  crawlrules check https://example.com /pricing/
  crawlrules check crawlrules.toml / /admin/ --agent Googlebot --agent ai-training
  crawlrules check robots.txt --sitemap public/sitemap.xml --only-blocked`,
		Args: arguments(1, anyNumber),
	}
	c := &checker{
		app:         a,
		agents:      cmd.Flags().StringArray("agent", nil, "a crawler's `NAME` or User-Agent header, or a purpose; may be repeated (default the main search and AI crawlers)"),
		pages:       a.pageFlags(cmd),
		dialect:     choiceFlag(cmd, "dialect", "", "how to read the file (default google for Google's crawlers, rfc for others)", "google", "rfc"),
		format:      formatFlag(cmd, "text", "json", "csv"),
		onlyBlocked: cmd.Flags().Bool("only-blocked", false, "leave out the URLs that every crawler may fetch"),
	}
	completeFlag(cmd, "agent", completeAgents)
	a.sourceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, given []string) error { return c.run(cmd.Context(), given[0], given[1:]) }
	return cmd
}

func (c *checker) run(ctx context.Context, from string, given []string) error {
	names, err := verdicts.Names(*c.agents)
	if err != nil {
		return err
	}
	dialect, err := match.ParseDialect(*c.dialect)
	if err != nil {
		return err
	}
	src, err := c.loadAsCrawler(ctx, from)
	if err != nil {
		return err
	}
	panel := verdicts.NewPanel(src.Text, names, dialect)
	if src.Kind == source.URL && src.Unseen != nil {
		panel.Status = "assumed: the site's rules were not seen"
	} else if !src.Served() {
		panel.Status = "no robots.txt is served"
	}
	c.warnOfSurprises(src, panel)

	if c.pages.arguments = given; len(given) == 0 && !c.pages.given() {
		c.pages.arguments = []string{"/"}
	}
	return c.check(ctx, src, panel)
}

func (c *checker) printer(panel *verdicts.Panel) verdicts.Printer {
	switch {
	case *c.format == "json":
		return verdicts.JSON(c.stdout, panel)
	case *c.format == "csv":
		return verdicts.CSV(c.stdout, panel)
	case len(c.pages.arguments) == 1 && !c.pages.given():
		return verdicts.Detail(c.stdout, panel, c.style)
	}
	return verdicts.Table(c.stdout, panel, c.style)
}

func (c *checker) check(ctx context.Context, src *source.Source, panel *verdicts.Panel) error {
	screen := c.stderr
	if c.interactive { // the rows are the progress
		screen = nil
	}
	c.progress = terminal.StartProgress(screen, "URLs checked")
	defer c.progress.Stop()

	printer, stream := c.printer(panel), verdicts.NewStream(panel, c.interactive)
	c.stdin = sendFirst{c.stdin, stream}
	c.pages.warn = func(warning error) { stream.BeforeNext(func() { c.warnf("%v", warning) }) }
	urls, blocked, watchingHosts := 0, 0, src.Kind == source.URL
	row := func(url string, answers []verdicts.Verdict) {
		if watchingHosts && fetch.IsURL(url) && !fetch.SameHost(url, src.Name) {
			watchingHosts = false
			c.warnf("%s is on another host, which has a robots.txt of its own; it is checked against %s", fetch.Redacted(url), src.Name)
		}
		if slices.ContainsFunc(answers, func(v verdicts.Verdict) bool { return !v.Allowed }) {
			blocked++
		} else if *c.onlyBlocked {
			return
		}
		printer.Row(url, answers)
	}
	flush := func(rows int) error {
		urls += rows
		c.progress.Add(rows)
		return c.stdout.Flush()
	}
	if err := stream.Run(func() error { return c.pages.each(ctx, stream.Add) }, row, flush); err != nil {
		return err
	}
	if urls == 0 {
		return errors.New("there are no URLs to check: the list or sitemap has none")
	}
	printer.Footer(urls, blocked)
	return failIf(blocked > 0)
}

// warnOfSurprises points out the slips that make everything look allowed.
func (c *checker) warnOfSurprises(src *source.Source, panel *verdicts.Panel) {
	if len(src.Text) > syntax.MaxFileBytes {
		c.warnf("%s: crawlers read only its first %d KiB", src.Name, syntax.MaxFileBytes>>10)
	}
	if src.Served() && panel.NoGroups {
		c.warnf("%s: crawlers find no User-agent line in it, so everything is allowed", src.Name)
	}
	for _, crawler := range panel.Crawlers {
		if crawler.Bot != nil || crawler.Group.Choice == match.Named {
			continue
		}
		if nearest := bots.Nearest(crawler.Token); nearest != "" {
			c.warnf("%q is not a known crawler; did you mean %q?", crawler.Token, nearest)
		}
	}
}

// sendFirst has the URLs so far answered before it waits for more, so that a
// program can write a URL and then read its verdict.
type sendFirst struct {
	input  io.Reader
	stream *verdicts.Stream
}

func (s sendFirst) Read(p []byte) (int, error) {
	_ = s.stream.Send() // the next Add fails too
	return s.input.Read(p)
}
