package main

import (
	"bytes"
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
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

type table = map[string]any

var hugoMessageID = regexp.MustCompile(`^(policy|lint|verdict)\.`)

// renderHugoData writes all that the Hugo templates can know before they see a
// policy. They read it as hugo.Data.crawlrules.
func renderHugoData(string) ([]byte, error) {
	schema := table{}
	if err := addHugoTable(schema, "policy", "", reflect.TypeFor[policy.Policy]()); err != nil {
		return nil, err
	}
	defaults, err := policy.Compile(&policy.Policy{}, "")
	if err != nil {
		return nil, err
	}
	messages := message.English()
	maps.DeleteFunc(messages, func(id, _ string) bool { return !hugoMessageID.MatchString(id) })
	presets, words := table{}, policy.Tables()
	var presetNames []string
	for _, p := range model.Presets() {
		presetNames = append(presetNames, p.Name)
		presets[p.Name] = table{"disallow": p.Disallow, "allow": p.Allow, "block": p.Block, "admit": p.Admit, "close": p.Close}
	}
	data := table{
		"schema": schema, "staging": defaults.Policy().Staging, "unreserved": unreservedEscapes(),
		"closedFile": policy.ClosedFile(), "header": policy.Header, "noindexHeader": words.NoindexHeader, "comments": words.Titles,
		"limits": table{
			"entries": model.MaxEntries, "valueBytes": model.MaxValueBytes, "fileBytes": syntax.MaxFileBytes,
			"minDelay": model.MinCrawlDelay, "maxDelay": model.MaxCrawlDelay, "verdicts": model.MaxVerdicts, "copySteps": model.MaxCopySteps,
			"commentLine": model.MaxCommentLine,
		},
		"lint": hugoLint(), "lines": linePatterns(), "messages": messages, "presets": presets,
		"deployHosts": table{"pattern": `\.` + anyLiteral(words.DeployDomains) + "$", "previewPrefix": words.PreviewHostPrefix},
		// The keys that take one of a few words. A selector's words are "selectors".
		"choices": table{
			"mode":     table{"error": "policy.staging.mode", "words": byLowerCase(keyDocs()["staging.mode"].value.Enum)},
			"use":      table{"error": "policy.content-use", "words": byLowerCase(keyDocs()["signals.use"].value.Enum)},
			"preset":   table{"error": "policy.preset", "words": byLowerCase(presetNames), "detail": strings.Join(presetNames, ", ")},
			"selector": table{"error": "policy.selector", "detail": "disallow"},
		},
	}
	directives := strings.Fields(regexp.MustCompile(`:\S*`).ReplaceAllString(strings.Join(model.Directives, " "), ""))
	data["directives"] = table{
		"names": append(slices.Compact(directives), model.MaxSnippet, model.MaxVideoPreview, model.UnavailableAfter),
		"fixed": model.Directives, "numbers": []string{model.MaxSnippet, model.MaxVideoPreview}, "date": model.UnavailableAfter,
		"maxAgents": model.MaxIndexingAgents, "maxPaths": model.MaxIndexingPaths,
	}
	maps.Copy(data, hugoCatalogue())
	return entryPerLine(data)
}

func hugoCatalogue() table {
	var (
		crawlers, members              = table{}, map[string][]string{}
		tokens, unusual, consentTokens []string
		headings                       []table
	)
	ai := bots.ParsePurposes(string(bots.AI))
	for _, purpose := range bots.Purposes() {
		headings = append(headings, table{"comment": policy.Tables().Titles[string(purpose.Name)], "purpose": purpose.Name, "inAI": slices.Contains(ai, purpose.Name)})
	}
	for _, bot := range bots.All() {
		tokens = append(tokens, bot.Token)
		for _, purpose := range bot.Purposes {
			members[string(purpose)] = append(members[string(purpose)], bot.Token)
		}
		if slices.ContainsFunc(ai, bot.Has) {
			members[string(bots.AI)] = append(members[string(bots.AI)], bot.Token)
		}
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
			consentTokens, facts["statesConsentFor"] = append(consentTokens, bot.Token), bot.Purposes
		}
	}
	words := append(slices.Sorted(maps.Keys(members)), tokens...)
	return table{
		"tokens": tokens, "crawlers": crawlers, "unusual": unusual, "purposes": members, "headings": headings, "consentTokens": consentTokens,
		"selectors": byLowerCase(words), "selectorLines": strings.Join(words, "\n"), "searchEngines": bots.SearchEngines,
	}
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
	for i, kind := range []syntax.Kind{syntax.UserAgent, syntax.Allow, syntax.Disallow, syntax.Sitemap, syntax.CrawlDelay} {
		pattern := "(?i)^" + anyLiteral(append([]string{kind.Key() + ":"}, kind.Prefixes()...))
		reserved = append(reserved, table{"pattern": pattern, "field": kind.Key(), "key": []string{"groups", "allow", "disallow", "sitemaps", "crawlDelay"}[i]})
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
