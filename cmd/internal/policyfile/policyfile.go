// Package policyfile reads a policy from TOML, YAML or JSON, or out of a Hugo
// site's configuration.
package policyfile

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/hugoconfig"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// File is a policy and where it came from.
type File struct {
	Name   string
	Policy *policy.Policy
	// BaseURL is a Hugo site's baseURL, or "".
	BaseURL string
	// Inputs are the paths of all the files that were read.
	Inputs []string
	// Notes are for stderr, such as what only a build of a Hugo site can know.
	Notes []string
	// ForBuild says that the target is one that a site is built for, as Hugo's always is.
	ForBuild bool
	// Base is a robots.txt to add the policy to.
	Base []byte

	hugo *hugoconfig.Site // or nil
}

// Error is what is wrong with a file. Err is a *policy.Error if that is the policy.
type Error struct {
	Name string
	Err  error
}

func (e *Error) Error() string { return e.Name + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Is reports whether a name has the extension of a policy or Hugo config.
func Is(name string) bool { return slices.Contains(Extensions, extension(name)) }

// Read reads a policy or Hugo config. Of the latter, the target picks the
// environment's files. An error is an *Error.
func Read(path string, target policy.Target) (*File, error) {
	value, err := decodeFile(path)
	if errors.Is(err, ErrEmpty) && hugoconfig.Is(path, map[string]any{}) {
		value, err = map[string]any{}, nil
	}
	if err != nil {
		return nil, err
	}
	if !hugoconfig.Is(path, value) {
		return (&File{Name: path, Inputs: []string{path}}).with(value)
	}
	site, err := hugoconfig.Load(path, target.Environment, decodeHugoFile)
	if err != nil {
		return nil, err
	}
	if err := site.FindPolicy(); err != nil {
		return nil, &Error{path, err}
	}
	f := &File{Name: path, Inputs: site.Paths, BaseURL: site.BaseURL, Notes: site.Notes, hugo: site}
	return f.with(site.Policy)
}

// Parse reads a policy that is not in a file, in the format that has the extension.
func Parse(name, extension string, r io.Reader) (*File, error) {
	value, err := decode(r, extension)
	if err != nil {
		return nil, &Error{name, err}
	}
	return (&File{Name: name}).with(value)
}

func (f *File) with(value any) (*File, error) {
	var err error
	if f.Policy, err = policy.Decode(value); err != nil {
		return nil, f.Blame(err)
	}
	if keys, _ := value.(map[string]any); len(keys) == 0 && f.hugo == nil {
		f.Notes = []string{"the policy has no keys, so everything is allowed"}
	}
	if f.hugo != nil && f.hugo.Sitemap != "" && f.Policy.Site+f.BaseURL != "" {
		f.Policy.Sitemaps = []string{f.hugo.Sitemap}
	}
	return f, nil
}

// IsHugo reports whether the policy came out of a Hugo config.
func (f *File) IsHugo() bool { return f.hugo != nil }

// MissingPages returns an *Error if a Hugo site's pages add rules that the policy lacks.
func (f *File) MissingPages() error {
	if f.hugo == nil || f.hugo.Pages == nil {
		return nil
	}
	return &Error{f.Name, f.hugo.Pages}
}

// Compile checks the policy, and gives its robots.txt for a target. A Hugo
// site's baseURL is the host unless the target has one. An error is an *Error.
func (f *File) Compile(target policy.Target) (*policy.Compiled, policy.Result, error) {
	compiled, err := policy.CompileOnto(f.Policy, f.BaseURL, f.Base)
	if err != nil && f.MissingPages() != nil {
		// The rules that only a build knows may block what expect wants blocked.
		compiled, err = policy.CompileToMerge(f.Policy, f.BaseURL)
	}
	if err != nil {
		return nil, policy.Result{}, f.Blame(err)
	}
	if target.Host = cmp.Or(target.Host, f.BaseURL); f.IsHugo() {
		target.Environment = cmp.Or(target.Environment, f.hugo.Environment)
	}
	if f.ForBuild || f.IsHugo() {
		return compiled, compiled.ForBuild(target), nil
	}
	return compiled, compiled.For(target), nil
}

// Blame puts the file's name, and each key as the file has it, to an error
// about its policy.
func (f *File) Blame(err error) error {
	if problems, found := errors.AsType[*policy.Error](err); found && f.hugo != nil {
		for i := range problems.Problems {
			key := &problems.Problems[i].Key
			*key = strings.TrimSuffix(hugoconfig.Key+"."+*key, ".")
		}
	}
	return &Error{f.Name, err}
}
