package policy

import (
	"slices"
	"strings"
	"sync"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy/boilerplate"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/advice"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/check"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/resolve"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Header is the first line of a generated file.
const Header = boilerplate.Header

// Options say where a file will be served. The zero value is production.
type Options struct {
	Target
	// BaseURL makes relative sitemaps absolute when the policy has no site.
	BaseURL string `json:"baseURL,omitempty"`
	// Base is a robots.txt to add the policy to, as [Compiled.Merge] does.
	Base []byte `json:"-"`
}

// Result is a robots.txt.
type Result struct {
	Text     string    `json:"text"`
	Mode     Mode      `json:"mode"`
	Closed   bool      `json:"closed"` // crawlers without a group may fetch only what an Allow picks out
	Warnings []Warning `json:"warnings"`
}

// Generate writes the robots.txt that a policy describes, as [Compiled.ForBuild] does. An error is an *Error.
func Generate(p *Policy, options Options) (Result, error) {
	c, err := CompileOnto(p, options.BaseURL, options.Base)
	if err != nil {
		return Result{}, err
	}
	return c.ForBuild(options.Target), nil
}

// Compiled is a policy that has passed every check. It is safe for concurrent use.
type Compiled struct {
	layout       *resolve.Layout
	own, text    string // the production file, before any merge and after it
	closed       bool
	tags         []model.Tag
	warnings     func() []Warning // worked out when first asked for, as lint takes longer than all the rest
	baseWarnings []Warning
}

// Compile checks a policy and writes its production file, whatever the target,
// so that a fault shows on staging too. baseURL is as in Options, and an error
// is an *Error.
func Compile(p *Policy, baseURL string) (*Compiled, error) { return compile(p, baseURL, true) }

func compile(p *Policy, baseURL string, expectBlocked bool) (*Compiled, error) {
	var r report.Report
	origin, _, _ := check.SplitOrigin(baseURL)
	index := check.Policy(p, origin, &r)
	if err := r.Err(); err != nil {
		return nil, err
	}

	l, text := resolve.NewLayout(index, &r), ""
	if l.Steps > model.MaxCopySteps {
		return nil, report.Failure("groups", "policy.too-many-steps", model.MaxCopySteps, report.Key("inherit"))
	}
	if !l.TooLarge() {
		text = l.Render()
	}
	if l.TooLarge() || len(text) > syntax.MaxFileBytes {
		return nil, report.Failure("", "policy.file-too-large", syntax.MaxFileBytes/1024)
	}

	file := parsedWhenAsked([]byte(text))
	l.VerifyNames()
	verifyIndexing(l.Policy, file, &r)
	if err := r.Err(); err != nil {
		return nil, err
	}
	if err := verifyExpect(l.Policy, file, expectBlocked); err != nil {
		return nil, err
	}
	return &Compiled{layout: l, own: text, text: text, closed: l.Star.Closed(), tags: tagsOf(l.Policy), warnings: advice.Warnings(p, l, file)}, nil
}

// parsedWhenAsked is for checks that most policies do not need, and for warnings that nobody may ask for.
func parsedWhenAsked(robots []byte) func() *match.File {
	return sync.OnceValue(func() *match.File { return match.Parse(robots) })
}

// Policy returns the policy with every value as the file has it: patterns
// percent-encoded, sitemaps absolute, defaults filled in. It is read-only.
func (c *Compiled) Policy() *Policy { return c.layout.Policy }

// Text returns the production file.
func (c *Compiled) Text() string { return c.text }

// For returns the file for a target, such as the host of a request.
func (c *Compiled) For(t Target) Result {
	result := Result{Text: c.text, Mode: c.Mode(t), Closed: c.closed}
	warnings := slices.Concat(c.baseWarnings, c.warnings())
	switch result.Mode {
	case Close:
		result.Text, result.Closed = ClosedFile(), true
		warnings = slices.DeleteFunc(warnings, func(w Warning) bool { return w.ID == "closed" })
	case Noindex:
		result.Text = boilerplate.NoindexHeader + strings.TrimSuffix(c.own[len(Header):], resolve.RenderSitemaps(c.layout.Sitemaps))
	case Production:
	}
	result.Warnings = append(c.announce(t), warnings...)
	return result
}

// ClosedFile returns the file of a staging site in Close mode.
func ClosedFile() string { return closedFile() }

// closedFile is kept, as a Worker has no time to lay it out during a request.
var closedFile = sync.OnceValue(func() string {
	return boilerplate.ClosedHeader + render(&Policy{Disallow: []string{"/"}})[len(Header):]
})

// ServicesText returns a file of only what the policy says of services by name or purpose.
// No more is enforced on them, as they work for the owner or a visitor.
func (c *Compiled) ServicesText() string {
	own := &Policy{Block: slices.Clone(c.layout.Block), Except: c.layout.Except}
	for _, purpose := range c.layout.Blocking.Purposes {
		own.Block = append(own.Block, string(purpose))
	}
	for _, group := range c.layout.Groups {
		agents := slices.DeleteFunc(slices.Clone(group.Agents), func(name string) bool {
			return !slices.ContainsFunc(bots.Select(name), (*bots.Bot).IsService)
		})
		if len(agents) > 0 && len(group.Disallow) > 0 {
			own.Groups = append(own.Groups, Group{Agents: agents, Disallow: group.Disallow})
		}
	}
	return render(own)
}

// render writes the file of a policy that needs no check.
func render(p *Policy) string {
	return resolve.NewLayout(resolve.NewIndex(p), &report.Report{}).Render()
}
