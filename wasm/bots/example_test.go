package bots_test

import (
	"fmt"

	"github.com/crawlrules/crawlrules/wasm/bots"
)

func ExampleLookup() {
	bot := bots.Lookup("googlebot-image")
	fmt.Println(bot.Token, bot.Operator, bot.Fallbacks)
	// Output: Googlebot-Image Google [Googlebot]
}

func ExampleFromHeader() {
	bot := bots.FromHeader("Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)")
	fmt.Println(bot.Token, bot.Has(bots.AITraining))
	fmt.Println(bots.FromHeader("Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0") == nil)
	// Output:
	// GPTBot true
	// true
}

func ExampleSelect() {
	for _, bot := range bots.Select("ai-search") {
		if bot.Operator == "OpenAI" {
			fmt.Println(bot.Token)
		}
	}
	// Output: OAI-SearchBot
}
