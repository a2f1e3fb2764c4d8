//go:build ignore

// Prints the core's English as JSON, under the keys that the widget's labels have for it.
package main

import (
	"encoding/json"
	"log"
	"os"
	"regexp"

	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/message"
)

// neverShown matches the ids of what the widget does not do.
var neverShown = regexp.MustCompile(`^(` +
	`(audit|status|audience)\.|policy\.server-format` + // the command line's work and flags
	`|lint\.(file-name|unknown-check)` + // linting with options
	`|policy\.(base-|closed\.base)` + // merging into a base
	`|policy\.(closed\.staging|staging-noindex|staging\.by-|unknown-environment|deploy-host)` + // generating for a host or an environment
	`|verdict\.(all-blocked|no-answer|no-file))`) // fetching

func main() {
	english := map[string]string{}
	for _, check := range lint.Checks() {
		if !neverShown.MatchString("lint." + check.ID) {
			english["finding."+check.ID+".title"] = check.Title
		}
	}
	for id, template := range message.English() {
		if !neverShown.MatchString(id) {
			english["core."+id] = template
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(english); err != nil {
		log.Fatal(err)
	}
}
