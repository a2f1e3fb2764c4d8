package difference

import (
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/message"
)

// Audience names the crawlers of a change, in text that is safe for a terminal.
// A long list is cut short, unless all is set.
func Audience(agents, except []string, all bool) message.Message {
	names := shortNames
	if all {
		names = func(agents []string) message.Message { return safe(strings.Join(agents, ", ")) }
	}
	switch {
	case agents[0] != "*":
		return names(agents)
	case len(except) == 0:
		return message.New("audience.all")
	case len(agents) == 1:
		return message.New("audience.others")
	case len(agents) < len(except):
		return message.New("audience.and-others", names(agents[1:]))
	}
	return message.New("audience.all-but", names(except))
}

func safe(text string) message.Message { return message.Message{Value: terminal.Safe(text)} }

// shortNames gives a purpose in place of all its crawlers, and cuts a long list short.
func shortNames(agents []string) message.Message {
	var parts []message.Message
	listed, folded := map[string]bool{}, map[string]bool{}
	for _, name := range agents {
		listed[name] = true
	}
	for _, purpose := range bots.Purposes() {
		members := bots.Select(string(purpose.Name))
		// The training token fetches nothing, and often goes its own way.
		if slices.ContainsFunc(members, func(bot *bots.Bot) bool { return !listed[bot.Token] && !bot.StatesConsent }) {
			continue
		}
		total := len(members)
		if members = slices.DeleteFunc(slices.Clone(members), func(bot *bots.Bot) bool { return !listed[bot.Token] }); len(members) < total {
			parts = append(parts, message.New("audience.some", purpose.Label, len(members), total))
		} else {
			parts = append(parts, message.New("audience.purpose", purpose.Label, total))
		}
		for _, bot := range members {
			folded[bot.Token] = true
		}
	}
	for _, name := range agents {
		if !folded[name] {
			parts = append(parts, safe(name))
		}
	}
	if len(parts) > few+1 {
		return FirstFew(parts[:few], len(parts))
	}
	return FirstFew(parts, len(parts))
}

// FirstFew names the first of a total number of items, and counts the rest: "a, b, c and 2 more".
func FirstFew[Item string | message.Message](items []Item, total int) message.Message {
	list := message.List(items[:min(len(items), 1)], 1)
	for i := 1; i < len(items); i++ {
		list = message.New("list.comma", list, items[i])
	}
	if total > len(items) {
		return message.New("audience.and-more", list, terminal.Number(total-len(items)))
	}
	return list
}
