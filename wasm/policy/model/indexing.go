package model

import (
	"slices"
	"strings"
)

// Indexing gives pages directives, which a header or meta tag carries.
type Indexing struct {
	Paths      []string `json:"paths,omitempty"`
	Agents     []string `json:"agents,omitempty"` // every crawler when empty
	Directives []string `json:"directives,omitempty"`
}

// Limits on all entries of indexing together. An entry without agents counts as having one.
const (
	MaxIndexingAgents = 1000
	MaxIndexingPaths  = 100_000 // each entry's paths times its agents
)

// Directives are those that take no value, or one of a few.
var Directives = []string{
	"noindex", "nofollow", "none", "noarchive", "nocache", "nosnippet", "noimageindex", "notranslate", "indexifembedded",
	"max-image-preview:none", "max-image-preview:standard", "max-image-preview:large",
	"ai-training:disallow", "ai-grounding:disallow", "ai-grounding:disallowextended", "noai", "noimageai",
	"all", "index", "follow",
}

// The directives that take a number or a date.
const (
	MaxSnippet       = "max-snippet"
	MaxVideoPreview  = "max-video-preview"
	UnavailableAfter = "unavailable_after"
)

// DirectiveNames returns each directive without its value.
func DirectiveNames() (names []string) {
	for _, form := range Directives {
		name, _, _ := strings.Cut(form, ":")
		names = append(names, name)
	}
	return append(slices.Compact(names), MaxSnippet, MaxVideoPreview, UnavailableAfter)
}

// Tag is one line of X-Robots-Tag, or one meta tag, and the paths that get it.
type Tag struct {
	Agent      string // "" for every crawler
	Directives string // such as "noarchive, max-snippet:120"
	Paths      []string
}

// Header returns the value of the tag's line of X-Robots-Tag.
func (t *Tag) Header() string {
	if t.Agent == "" {
		return t.Directives
	}
	return t.Agent + ": " + t.Directives
}

// IsNoindex reports whether the tag keeps its paths out of every crawler's results.
func (t *Tag) IsNoindex() bool { return t.Agent == "" && t.Directives == "noindex" }
