// Package model holds the types that package policy takes and returns, with the
// presets and the limits. docs/policy.md describes every key.
package model

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Policy is what a site owner states. Every field is optional.
type Policy struct {
	Comment    string     `json:"comment,omitempty"` // served at the top of the file
	Site       string     `json:"site,omitempty"`
	Presets    []string   `json:"presets,omitempty"`
	Disallow   []string   `json:"disallow,omitempty"`
	Allow      []string   `json:"allow,omitempty"`
	Block      []string   `json:"block,omitempty"`
	Except     []string   `json:"except,omitempty"`
	CrawlDelay float64    `json:"crawlDelay,omitempty"`
	Sitemaps   []string   `json:"sitemaps,omitempty"`
	Noindex    []string   `json:"noindex,omitempty"`
	Enforce    bool       `json:"enforce,omitempty"`
	Extra      []string   `json:"extra,omitempty"`
	Signals    Signals    `json:"signals,omitzero"`
	Groups     []Group    `json:"groups,omitempty"`
	Indexing   []Indexing `json:"indexing,omitempty"`
	Expect     []Expect   `json:"expect,omitempty"`
	Staging    Staging    `json:"staging,omitzero"`
}

// Selectors returns the words that Block and Except take: every purpose and catalogue token.
func Selectors() []string {
	words := []string{string(bots.AI)}
	for _, purpose := range bots.Purposes() {
		words = append(words, string(purpose.Name))
	}
	for _, bot := range bots.All() {
		words = append(words, bot.Token)
	}
	return words
}

// KeysOfFields are the fields that Extra does not take, with the keys that write them.
var KeysOfFields = map[syntax.Kind]string{
	syntax.UserAgent: "groups", syntax.Allow: "allow", syntax.Disallow: "disallow", syntax.Sitemap: "sitemaps", syntax.CrawlDelay: "crawlDelay",
}

// Signals become a Content-Signal line. One left out says nothing.
type Signals struct {
	Search  *bool  `json:"search,omitempty"`
	AIInput *bool  `json:"aiInput,omitempty"`
	AITrain *bool  `json:"aiTrain,omitempty"`
	Use     string `json:"use,omitempty"` // immediate, reference or full
}

// Group gives some crawlers rules of their own.
type Group struct {
	Agents     []string `json:"agents,omitempty"` // names, purposes, or "*" for crawlers without a group
	Comment    string   `json:"comment,omitempty"`
	Inherit    *bool    `json:"inherit,omitempty"` // nil is true
	Disallow   []string `json:"disallow,omitempty"`
	Allow      []string `json:"allow,omitempty"`
	CrawlDelay *float64 `json:"crawlDelay,omitempty"` // 0 lifts the shared delay
	Extra      []string `json:"extra,omitempty"`
}

// Inherits reports whether the shared rules are copied into the group.
func (g *Group) Inherits() bool { return g.Inherit == nil || *g.Inherit }

// Expect lists verdicts that the production file must give.
type Expect struct {
	Agents  []string `json:"agents,omitempty"` // Googlebot and bingbot when empty
	Allowed []string `json:"allowed,omitempty"`
	Blocked []string `json:"blocked,omitempty"`
}

// Staging says which hosts and environments are not production.
type Staging struct {
	Hosts        []string `json:"hosts,omitempty"`
	Environments []string `json:"environments,omitzero"` // nil is the usual names; empty is none
	Mode         Mode     `json:"mode,omitempty"`
}

// HostName returns the host of a URL or Host header as Staging.Hosts compares
// it: in lower case, without port or final dot.
func HostName(host string) string {
	if _, rest, found := strings.Cut(host, "://"); found {
		host = rest
	}
	host, _, _ = strings.Cut(host, "/")
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host = host[:colon]
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

// DeployDomains are those under which hosting services give an address to every
// deployment, production's included.
var DeployDomains = []string{
	"pages.dev", "workers.dev", "netlify.app", "netlify.com", "vercel.app", "now.sh", "onrender.com", "amplifyapp.com",
	"azurestaticapps.net", "web.app", "firebaseapp.com", "github.io", "gitlab.io", "codeberg.page", "ondigitalocean.app",
	"herokuapp.com", "fly.dev", "deno.dev", "deno.net", "railway.app", "kinsta.page", "cloudfront.net", "surge.sh",
}

// PreviewHostPrefix starts the address that Netlify gives only to a pull request.
const PreviewHostPrefix = "deploy-preview-"

// Mode is how a file treats crawlers.
type Mode string

const (
	// Production is the file that the policy's rules describe.
	Production Mode = "production"
	// Close shuts every crawler out of a staging site. It is the default there.
	Close Mode = "close"
	// Noindex keeps a staging site crawlable, so that its noindex can be seen.
	Noindex Mode = "noindex"
)

// Limits, each far above what a site needs.
const (
	MaxBytes      = 4 << 20    // of a policy file
	MaxDepth      = 32         // of its nesting
	MaxEntries    = 50_000     // in one list
	MaxValueBytes = 8192       // of one value, once percent-encoded
	MaxVerdicts   = 10_000_000 // that expect asks for: its agents times its URLs
	MaxCopySteps  = 10_000_000 // to copy rules into groups; docs/policy.md says how they count
	MaxCrawlDelay = 1_000_000  // seconds
	MinCrawlDelay = 0.001      // seconds, unless it is 0
)

// MaxCommentLine is how many characters of a comment go on one line. A parser
// that reads into a buffer of fixed size takes what overflows for a new line.
const MaxCommentLine = 1000
