//go:build ignore

// Prints the core's English as JSON, under the keys that the widget's labels have for it.
package main

import (
	"encoding/json"
	"log"
	"os"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/message"
)

func main() {
	english := map[string]string{}
	for _, check := range lint.Checks() {
		english["finding."+check.ID+".title"] = check.Title
	}
	for id, template := range message.English() {
		// Only the command line has these.
		if area, _, _ := strings.Cut(id, "."); area != "audit" && area != "status" && area != "audience" {
			english["core."+id] = template
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(english); err != nil {
		log.Fatal(err)
	}
}
