// Package hugoconfig finds the policy in a Hugo site's config. It refuses a site
// whose robots.txt depends on more than that.
package hugoconfig

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/lazy"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// Key is where a config holds the policy.
const Key = "params.crawlrules"

// config holds each table and value by its whole key in lower case, such as
// "sitemap.filename" or "module.mounts.0.source".
type config map[string]any

// Is reports whether a decoded file is part of a Hugo config. A doubtful one
// counts as a policy, since a policy refuses unknown keys.
func Is(path string, value any) bool {
	c := config{}
	c.merge("", value)
	switch name, _, _ := strings.Cut(strings.ToLower(filepath.Base(path)), "."); name {
	case "hugo", "config":
		return c.find(commonSetting().MatchString) != "" || name == "hugo" && len(c) <= 1
	case "params", "languages":
		if c.merge(keyOfFile(path), value); environmentOf(path) != "" && c.strayKey() == "" {
			return true
		}
	}
	return c.find(policyKey().MatchString) != ""
}

var commonSetting = lazy.Regexp(`^(baseurl|title|theme|params|module|languages|languagecode|locale|enablerobotstxt|` +
	`defaultcontentlanguage|disablekinds|imaging|markup|menus?|outputs|permalinks|taxonomies)$`)

// merge adds a value as Hugo does: tables key by key, while a list or a single value replaces the earlier one.
func (c config) merge(key string, value any) any {
	if len(key) > 200 { // no setting is that long, and each key below would repeat it
		return value
	}
	switch added := value.(type) {
	case nil:
		return c[key]
	case []any:
		// Of the top-level lists, only cascade holds settings.
		for i, entry := range added {
			if _, isTable := entry.(map[string]any); isTable && (key == "cascade" || strings.Contains(key, ".")) {
				c.merge(key+"."+strconv.Itoa(i), entry)
			}
		}
	case map[string]any:
		merged, isTable := c[key].(map[string]any)
		if !isTable {
			merged = map[string]any{}
		}
		for _, name := range slices.Sorted(maps.Keys(added)) {
			if lower := strings.ToLower(name); lower != "_merge" {
				// To Hugo, a dot inside a name does not nest.
				merged[lower] = c.merge(strings.TrimPrefix(key+"."+strings.ReplaceAll(lower, ".", " "), "."), added[name])
			}
		}
		value = merged
	}
	c[key] = value
	return value
}

// find returns the first key that matches, or "".
func (c config) find(matches func(key string) bool) (first string) {
	for key := range c {
		if (first == "" || key < first) && matches(key) {
			first = key
		}
	}
	return first
}

var (
	policyKey        = lazy.Regexp(`^((languages|versions|roles)\.[^.]+\.)?params\.crawlrules$`)
	likePolicyKey    = lazy.Regexp(`(^|\.)c[rawl]{2,5}(er)?[_-]?r[ules]{2,5}$`)
	misspeltDisallow = lazy.Regexp(`^d[isal]{3,6}ows?$`)
)

// misplacedPolicy returns the key of a table that is named like the policy, but that the module does not read.
func (c config) misplacedPolicy() string {
	return c.find(func(key string) bool {
		_, isTable := c[key].(map[string]any)
		return isTable && likePolicyKey().MatchString(key) && !policyKey().MatchString(key)
	})
}

// strayKey returns a top-level key that belongs in a policy, or "".
func (c config) strayKey() string {
	top, _ := c[""].(map[string]any)
	return config(top).find(func(key string) bool {
		_, err := policy.Decode(map[string]any{key: nil})
		return err == nil && key != "$schema" || misspeltDisallow().MatchString(key)
	})
}

// keyOfFile returns the key that a file's name stands for: "" for hugo.toml, "languages.de.params" for params.de.toml.
func keyOfFile(path string) string {
	name, language, _ := strings.Cut(strings.ToLower(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))), ".")
	switch {
	case name == "hugo" || name == "config":
		return ""
	case language == "":
		return name
	case name == "params" || name == "menu" || name == "menus":
		return "languages." + language + "." + name
	}
	return "languages." + language
}

// environmentOf returns NAME for a file in config/NAME, or "".
func environmentOf(path string) string {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil || filepath.Base(filepath.Dir(dir)) != "config" {
		return ""
	}
	return filepath.Base(dir)
}
