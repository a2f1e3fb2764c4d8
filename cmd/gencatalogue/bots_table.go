package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"go/format"
	"regexp"
	"slices"
	"strings"
	"text/template"
)

//go:embed bots_table.tmpl
var botsTableTemplate string

// indexEntry mirrors entry in wasm/bots/index.go.
type indexEntry struct {
	Key, Rest string
	Bot       int
	Opens     bool
}

var firstWord = regexp.MustCompile(`^[a-z0-9]*`)

// renderBotsTable writes the catalogue as Go data.
func renderBotsTable(root string) ([]byte, error) {
	c, err := loadCatalogue(root)
	if err != nil {
		return nil, err
	}
	bots := c.bots()
	var tokens, headers []indexEntry
	for i, b := range bots {
		tokens = append(tokens, indexEntry{Key: strings.ToLower(b.Token), Bot: i})
		for _, name := range b.Headers {
			name = strings.ToLower(name)
			key := firstWord.FindString(name)
			headers = append(headers, indexEntry{Key: key, Rest: name[len(key):], Bot: i, Opens: b.OpensHeader})
		}
	}
	mainBots := make([]int, len(c.Main))
	for i, token := range c.Main {
		mainBots[i] = slices.IndexFunc(bots, func(b bot) bool { return b.Token == token })
		if mainBots[i] < 0 {
			return nil, fmt.Errorf("%s: main names %q, which is no crawler's token", cataloguePath, token)
		}
	}
	var source bytes.Buffer
	err = template.Must(template.New("go").Parse(botsTableTemplate)).Execute(&source, map[string]any{
		"Purposes": c.Purposes, "Bots": bots, "Main": mainBots,
		"Tokens": byKey(tokens), "Headers": byKey(headers),
	})
	if err != nil {
		return nil, err
	}
	return format.Source(source.Bytes())
}

// byKey sorts entries. Within a key, the longest name comes first.
func byKey(entries []indexEntry) []indexEntry {
	slices.SortStableFunc(entries, func(a, b indexEntry) int { return cmp.Or(cmp.Compare(a.Key, b.Key), len(b.Rest)-len(a.Rest)) })
	return entries
}
