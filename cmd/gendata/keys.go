package main

import (
	"log"
	"reflect"
	"strings"
)

// keyDoc is what the Go type of a key does not say about it.
type keyDoc struct {
	kind        string // of its value, or of each one of a list: one of kinds, and for text a case of Hugo's read/value.txt
	description string
}

var keyDocs = map[string]keyDoc{
	"comment":              {"comment", "Text for the top of the file, such as a legal notice. It may have several lines."},
	"site":                 {"origin", "The production origin. It makes relative sitemaps absolute, and is never staging."},
	"presets":              {"preset", "Ready-made parts of a policy."},
	"disallow":             {"pattern", "Paths that no crawler may fetch. * is any text, and a final $ the end."},
	"allow":                {"pattern", "Exceptions to disallow. The longest matching pattern wins."},
	"block":                {"selector", "Crawlers or purposes that may fetch nothing."},
	"except":               {"selector", "Crawlers or purposes left out of block and of the blocking presets."},
	"crawlDelay":           {"delay", "Seconds between requests, for the crawlers that honour it."},
	"sitemaps":             {"address", "Sitemap URLs, or paths when site is set."},
	"noindex":              {"pattern", "Paths that stay crawlable but out of results, through the Worker or Hugo."},
	"enforce":              {"", "Worker: answer 403 to a known crawler on a path that it may not fetch."},
	"extra":                {"extra", "Further lines, such as License or Content-Usage."},
	"signals":              {"", "The Content-Signal line. A key left out says nothing."},
	"signals.search":       {"", "Pages may be indexed and shown in search results."},
	"signals.aiInput":      {"", "Pages may ground AI answers."},
	"signals.aiTrain":      {"", "Pages may train AI models."},
	"signals.use":          {"use", "How much of a page a crawler may keep and reuse."},
	"groups":               {"", "Rules for particular crawlers."},
	"groups.agents":        {"agent", `Names, purposes, or "*" for the crawlers that have no group.`},
	"groups.comment":       {"comment", "Text to write above the group. It may have several lines."},
	"groups.inherit":       {"", "Copy the top-level rules, delay and signals into the group. True by default."},
	"groups.disallow":      {"pattern", "Paths that these crawlers may not fetch."},
	"groups.allow":         {"pattern", "Paths that they may. The same pattern as a shared disallow lifts it."},
	"groups.crawlDelay":    {"delay", "Their own delay in seconds; 0 lifts the shared one."},
	"groups.extra":         {"extra", "Further lines, such as Clean-param."},
	"indexing":             {"", "Directives for pages, sent as X-Robots-Tag by the Worker and servers, and as meta tags by Hugo."},
	"indexing.paths":       {"pattern", "The pages that get the directives."},
	"indexing.agents":      {"crawler", "The crawlers that are addressed, by name. All of them by default."},
	"indexing.directives":  {"directive", "Such as noarchive or max-snippet:120."},
	"expect":               {"", "Verdicts that the generated file must give."},
	"expect.agents":        {"agent", "Whom to check. Googlebot and bingbot by default."},
	"expect.allowed":       {"address", "Paths or URLs that must be crawlable."},
	"expect.blocked":       {"address", "Paths or URLs that must be blocked."},
	"staging":              {"", "Which hosts and environments are not production."},
	"staging.hosts":        {"host", `Host names, where * is any text. "*" alone needs site.`},
	"staging.environments": {"environment", "Environment names. By default staging, preview, deploy-preview, qa, test, stage and uat."},
	"staging.mode":         {"mode", "close shuts crawlers out; noindex lets them in and keeps pages out of results."},
}

// key is a key of the policy.
type key struct {
	keyDoc
	table, name string // the table is "" at the top level
	jsonType    string // of its value, or of each one of a list
	isList      bool
}

var jsonTypes = map[reflect.Kind]string{reflect.String: "string", reflect.Bool: "boolean", reflect.Float64: "number", reflect.Struct: "object"}

// keysOf lists the keys of a table, each followed by those within it.
func keysOf(t reflect.Type, table string) (keys []key) {
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		doc, value := keyDocs[strings.TrimPrefix(table+"."+name, ".")], field.Type
		if value.Kind() == reflect.Slice || value.Kind() == reflect.Pointer {
			value = value.Elem()
		}
		if doc.description == "" || value.Kind() == reflect.String && doc.kind == "" {
			log.Fatalf("keyDocs lacks %s.%s or its kind; the Hugo templates must learn it too", t.Name(), field.Name)
		}
		keys = append(keys, key{doc, table, name, jsonTypes[value.Kind()], field.Type.Kind() == reflect.Slice})
		if value.Kind() == reflect.Struct {
			keys = append(keys, keysOf(value, name)...)
		}
	}
	return keys
}
