package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

type table = map[string]any

var hugoMessageID = regexp.MustCompile(`^(policy|lint|verdict)\.`)

// renderHugoData writes all that the Hugo templates can know before they see a
// policy. They read it as hugo.Data.crawlrules.
func renderHugoData(string) ([]byte, error) {
	defaults, err := policy.Compile(&policy.Policy{}, "")
	if err != nil {
		return nil, err
	}
	messages := message.English()
	maps.DeleteFunc(messages, func(id, _ string) bool { return !hugoMessageID.MatchString(id) })
	presets := table{}
	for _, p := range model.Presets() {
		presets[p.Name] = table{"disallow": p.Disallow, "allow": p.Allow, "block": p.Block, "admit": p.Admit, "close": p.Close}
	}
	data := table{
		"schema": hugoSchema(), "staging": defaults.Policy().Staging, "unreserved": unreservedEscapes(),
		"closedFile": policy.ClosedFile(), "header": policy.Header, "noindexHeader": boilerplate.NoindexHeader, "comments": boilerplate.Titles(),
		"limits": table{
			"entries": model.MaxEntries, "valueBytes": model.MaxValueBytes, "fileBytes": syntax.MaxFileBytes,
			"minDelay": model.MinCrawlDelay, "maxDelay": model.MaxCrawlDelay, "verdicts": model.MaxVerdicts, "copySteps": model.MaxCopySteps,
			"commentLine": model.MaxCommentLine,
		},
		"lint": hugoLint(), "lines": linePatterns(), "messages": messages, "presets": presets,
		"deployHosts": table{"pattern": `\.` + anyLiteral(model.DeployDomains) + "$", "previewPrefix": model.PreviewHostPrefix},
		// The keys that take one of a few words. A selector's words are "selectors".
		"choices": table{
			"mode":     table{"error": "policy.staging.mode", "words": byLowerCase(kinds["mode"].Enum)},
			"use":      table{"error": "policy.content-use", "words": byLowerCase(kinds["use"].Enum)},
			"preset":   table{"error": "policy.preset", "words": byLowerCase(model.PresetNames()), "detail": strings.Join(model.PresetNames(), ", ")},
			"selector": table{"error": "policy.selector", "detail": "disallow"},
		},
		"directives": table{
			"names": model.DirectiveNames(), "fixed": model.Directives, "numbers": []string{model.MaxSnippet, model.MaxVideoPreview},
			"date": model.UnavailableAfter, "maxAgents": model.MaxIndexingAgents, "maxPaths": model.MaxIndexingPaths,
		},
	}
	maps.Copy(data, hugoCatalogue())
	return entryPerLine(data)
}

// hugoSchema tells read/table.txt how to read each key of each table. Keys are in lower case, as Hugo gives them.
func hugoSchema() map[string]table {
	schema := map[string]table{"policy": {
		"$schema":       table{"name": "$schema", "type": "string"},
		"disallowpages": table{"name": "disallowPages", "type": "strings", "kind": "plain"},
	}}
	for _, k := range keysOf(reflect.TypeFor[policy.Policy](), "") {
		typeName := strings.NewReplacer("boolean", "bool", "object", "table").Replace(k.jsonType)
		if k.isList {
			typeName += "s"
		}
		if typeName == "table" || typeName == "tables" {
			schema[k.name] = table{}
		}
		schema[cmp.Or(k.table, "policy")][strings.ToLower(k.name)] = table{"name": k.name, "type": typeName, "kind": k.kind}
	}
	return schema
}

func hugoCatalogue() table {
	crawlers, members, tokens := table{}, map[string][]string{}, tokensOf(bots.All())
	var unusual []string
	var headings []table
	ai := bots.ParsePurposes(string(bots.AI))
	members[string(bots.AI)] = tokensOf(bots.Select(string(bots.AI)))
	for _, purpose := range bots.Purposes() {
		members[string(purpose.Name)] = tokensOf(bots.Select(string(purpose.Name)))
		headings = append(headings, table{"comment": boilerplate.Blocked + purpose.Label, "purpose": purpose.Name, "inAI": slices.Contains(ai, purpose.Name)})
	}
	for _, bot := range bots.All() {
		facts := table{"fallbacks": bot.Fallbacks, "ignoresStar": bot.IgnoresStar, "google": bot.GoogleParser}
		if parent := bot.Parent(); parent != nil {
			facts["parent"] = parent.Token
		}
		// Only the few crawlers that read a file in a way of their own have an entry.
		if bot.Parent() != nil || len(bot.Fallbacks) > 0 || bot.IgnoresStar || bot.StatesConsent {
			unusual, crawlers[bot.Token] = append(unusual, bot.Token), facts
		} else if bot.GoogleParser {
			crawlers[bot.Token] = facts
		}
		if bot.StatesConsent {
			facts["statesConsentFor"] = bot.Purposes
		}
	}
	words := append(slices.Sorted(maps.Keys(members)), tokens...)
	return table{
		"tokens": tokens, "crawlers": crawlers, "unusual": unusual, "purposes": members, "headings": headings, "consentTokens": tokensOf(bots.ConsentTokens()),
		"selectors": byLowerCase(words), "selectorLines": strings.Join(words, "\n"), "searchEngines": bots.SearchEngines,
	}
}

func tokensOf(crawlers []*bots.Bot) (tokens []string) {
	for _, bot := range crawlers {
		tokens = append(tokens, bot.Token)
	}
	return tokens
}

func byLowerCase[Word any](words []Word) table {
	found := table{}
	for _, word := range words {
		found[strings.ToLower(fmt.Sprint(word))] = word
	}
	return found
}

// linePatterns describes the extra lines that are refused, and those that belong in a group.
func linePatterns() table {
	var reserved []table
	for _, kind := range slices.Sorted(maps.Keys(model.KeysOfFields)) {
		pattern := "(?i)^" + anyLiteral(append([]string{kind.Key() + ":"}, kind.Prefixes()...))
		reserved = append(reserved, table{"pattern": pattern, "field": kind.Key(), "key": model.KeysOfFields[kind]})
	}
	inGroup := slices.DeleteFunc(syntax.Keys(), func(key string) bool { return !syntax.KindOf(key).InGroup() })
	return table{"reserved": reserved, "inGroup": "(?i)^" + anyLiteral(inGroup) + ":", "fields": syntax.Keys()}
}

// anyLiteral returns a regular expression that matches any of the texts.
func anyLiteral(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = regexp.QuoteMeta(text)
	}
	return "(?:" + strings.Join(quoted, "|") + ")"
}

// unreservedEscapes maps each escape that the RFC dialect decodes to its character.
func unreservedEscapes() table {
	decoded := table{}
	for c := range 128 {
		escape := fmt.Sprintf("%%%02X", c)
		if plain := match.RFC.Pattern(escape); plain != escape {
			decoded[escape] = plain
		}
	}
	return decoded
}

// entryPerLine writes JSON with a line for each top-level key.
func entryPerLine(data table) ([]byte, error) {
	var lines [][]byte
	for _, key := range slices.Sorted(maps.Keys(data)) {
		value, err := json.Marshal(data[key])
		if err != nil {
			return nil, err
		}
		lines = append(lines, fmt.Appendf(nil, "  %q: %s", key, value))
	}
	return fmt.Appendf(nil, "{\n%s\n}\n", bytes.Join(lines, []byte(",\n"))), nil
}
