package main

import (
	"encoding/json"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// crawler leads to examples, which give completion and leave names free to differ in case.
var crawler = jsonschema.Schema{Ref: "#/$defs/crawler"}

// kinds has what a JSON Schema can check of each kind of value.
var kinds = map[string]jsonschema.Schema{
	"origin":    {Pattern: "^https?://[^/?#]+/?$"},
	"pattern":   {Pattern: "^[/*][^#]*$"},
	"address":   {Pattern: "^(/|https?://)[^#]*$"},
	"extra":     {Pattern: "^[A-Za-z0-9_-]+:[^#]+$"},
	"host":      {Pattern: `^[A-Za-z0-9._*-]+$`},
	"delay":     {Minimum: new(0.0), Maximum: new(float64(model.MaxCrawlDelay))},
	"preset":    {Enum: untyped(model.PresetNames())},
	"use":       {Enum: []any{"immediate", "reference", "full"}},
	"mode":      {Enum: []any{policy.Close, policy.Noindex}},
	"directive": {Examples: append([]any{model.MaxSnippet + ":120", model.MaxVideoPreview + ":30", model.UnavailableAfter + ": 2030-12-31"}, untyped(model.Directives)...)},
	"selector":  crawler,
	"agent":     crawler,
	"crawler":   crawler,
}

func untyped(words []string) (values []any) {
	for _, word := range words {
		values = append(values, word)
	}
	return values
}

// renderSchema derives the JSON Schema from policy.Policy.
func renderSchema(string) ([]byte, error) {
	root := tableSchema()
	root.Schema, root.Title = "https://json-schema.org/draft/2020-12/schema", "crawlrules policy"
	root.Defs = map[string]*jsonschema.Schema{"crawler": {Type: "string", Description: "A purpose, or a crawler's name.", Examples: untyped(model.Selectors())}}
	root.Properties["$schema"] = &jsonschema.Schema{Type: "string"}
	tables := map[string]*jsonschema.Schema{"": root}
	for _, k := range keysOf(reflect.TypeFor[policy.Policy](), "") {
		value := new(kinds[k.kind])
		if value.Type = k.jsonType; k.jsonType == "object" {
			value = tableSchema()
			tables[k.name] = value
		}
		if k.isList {
			value = &jsonschema.Schema{Type: "array", Items: value}
		}
		if k.isList && k.jsonType == "string" {
			value = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{value, value.Items.CloneSchemas()}}
		}
		value.Description = k.description
		table := tables[k.table]
		table.Properties[k.name], table.PropertyOrder = value, append(table.PropertyOrder, k.name)
	}
	text, err := json.MarshalIndent(root, "", "  ")
	return append(text, '\n'), err
}

func tableSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}}}
}
