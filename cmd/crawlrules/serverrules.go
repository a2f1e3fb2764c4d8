package main

import (
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/wasm/serverrules"
)

// robotsFormat is the format of generate that is no server's.
const robotsFormat = "robots"

// toServerRules puts a server's rules in place of a policy's robots.txt.
func (a *app) toServerRules(src *source.Source, format string) error {
	rules, err := serverrules.Write(src.Compiled, src.Generated, format)
	if err != nil {
		return src.Policy.Blame(err)
	}
	for _, warning := range rules.Warnings[len(src.Generated.Warnings):] {
		a.notef("%s: %s", src.Name, warning.Message)
	}
	src.Text = []byte(rules.Text)
	return nil
}
