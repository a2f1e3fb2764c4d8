package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
)

func botsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bots [NAME|PURPOSE]",
		Short: "List the known crawlers, or describe one",
		Long: "List the known crawlers or those of one purpose, or describe one. NAME may be a whole\n" +
			"User-Agent header.\n\nPurposes: " + strings.Join(purposeNames(), ", "),
		Example: `  crawlrules bots ai-training
  crawlrules bots GPTBot`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeAgents,
	}
	format := formatFlag(cmd, "text", "json")
	cmd.RunE = func(_ *cobra.Command, given []string) error {
		word := strings.TrimSpace(strings.Join(given, ""))
		selected, purposes := bots.All(), bots.ParsePurposes(word)
		if purposes != nil {
			selected = bots.Select(word)
		} else if word != "" {
			if selected = []*bots.Bot{match.Resolve(word).Bot}; selected[0] == nil {
				return unknownBot(word)
			}
		}
		switch {
		case *format == "json":
			for _, bot := range selected {
				a.printJSON(bot)
			}
		case word == "" || purposes != nil:
			a.listBots(selected, purposes)
		default:
			a.describeBot(selected[0])
		}
		return nil
	}
	return cmd
}

func unknownBot(word string) error {
	if nearest := bots.Nearest(word); nearest != "" {
		return fmt.Errorf("%q is not a known crawler or purpose; did you mean %q?", word, nearest)
	}
	return fmt.Errorf("%q is not a known crawler or purpose; the purposes are %s", word, strings.Join(purposeNames(), ", "))
}

func purposeNames() []string {
	names := []string{string(bots.AI)}
	for _, purpose := range bots.Purposes() {
		names = append(names, string(purpose.Name))
	}
	return names
}

// completeAgents offers purposes and crawlers, whatever the case of what is typed.
func completeAgents(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	offers := purposeNames()
	for _, bot := range bots.All() {
		offers = append(offers, cobra.CompletionWithDesc(bot.Token, bot.Operator))
	}
	return slices.DeleteFunc(offers, func(offer string) bool {
		return !strings.HasPrefix(strings.ToLower(offer), strings.ToLower(typed))
	}), cobra.ShellCompDirectiveNoFileComp
}

func (a *app) listBots(selected []*bots.Bot, purposes []bots.Purpose) {
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tOPERATOR\tPURPOSE\tOBEYS")
	for _, bot := range selected {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", bot.Token, bot.Operator, purposesOf(bot), cmp.Or(bot.Obeys, "unknown"))
	}
	_ = table.Flush() // stdout keeps any error
	for _, purpose := range bots.Purposes() {
		if slices.Contains(purposes, purpose.Name) {
			a.notef("%s: %s", purpose.Name, purpose.TradeOff)
		}
	}
}

func purposesOf(bot *bots.Bot) string {
	names := make([]string, len(bot.Purposes))
	for i, purpose := range bot.Purposes {
		names[i] = string(purpose)
	}
	return strings.Join(names, ", ")
}

func (a *app) describeBot(bot *bots.Bot) {
	when := func(holds bool, text string) string {
		if holds {
			return text
		}
		return ""
	}
	a.printf("%s\n", a.style.Bold(bot.Token))
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, fact := range [][2]string{
		{"Operator", bot.Operator},
		{"Purpose", purposesOf(bot)},
		{"Obeys robots.txt", cmp.Or(string(bot.Obeys), "unknown")},
		{"Obeys Crawl-delay", cmp.Or(string(bot.CrawlDelay), "unknown")},
		{"Dialect", match.Resolve(bot.Token).Dialect.String()},
		{"If not named, follows", strings.Join(bot.Fallbacks, ", then ")},
		{"The * group", when(bot.IgnoresStar, "does not apply to it")},
		{"Requests", when(bot.ControlOnly, "none: the name only controls how crawled pages are used")},
		{"In User-Agent headers", strings.Join(bot.Headers, ", ")},
		{"Addresses listed at", strings.Join(bot.Ranges, ", ")},
		{"Host names end in", strings.Join(bot.ReverseDNS, ", ")},
		{"Retired", when(bot.Legacy, "yes, but sites still name it")},
		{"Note", bot.Note},
		{"Source", bot.Source},
		{"Confirmed", cmp.Or(when(bot.Confirmed, "yes, in the operator's own text"), "no")},
	} {
		if fact[1] != "" {
			fmt.Fprintf(table, "  %s\t%s\n", fact[0], fact[1])
		}
	}
	_ = table.Flush()
}
