// Package source gets the robots.txt that a SOURCE argument stands for.
package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/policyfile"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// MaxBytes is the size of the largest robots.txt that is read from a file.
const MaxBytes = 64 << 20

// StdinName is what messages call the argument "-".
const StdinName = "<stdin>"

// Kind is where a robots.txt comes from.
type Kind uint8

// The kinds of source.
const (
	File Kind = iota
	Stdin
	URL
	Policy
)

// Source is a robots.txt.
type Source struct {
	Kind Kind
	Name string // the path, the URL that was asked for, or StdinName
	// Text is the file. For a site that serves none, it is a file with the same
	// effect as the status: empty, or closed.
	Text []byte
	// These are set for a URL.
	Outcome  Outcome
	FinalURL string // after redirects
	Status   int    // 0 after too many redirects
	Header   http.Header
	// Unseen is set if Text tells nothing about the rules that the owner wrote.
	Unseen error
	// These are set for a policy or Hugo config.
	Policy    *policyfile.File
	Compiled  *policy.Compiled
	Generated policy.Result
	Target    policy.Target
	// Notes and Warnings are for stderr.
	Notes, Warnings []string
}

// Load reads a file, "-", an http(s) URL, or a policy or Hugo config, which it generates for the target.
func Load(ctx context.Context, argument string, stdin io.Reader, options fetch.Options, target policy.Target) (*Source, error) {
	switch {
	case argument == "-":
		return read(Stdin, StdinName, stdin)
	case fetch.IsURL(argument):
		return loadURL(ctx, fetch.New(options), argument)
	case policyfile.Is(argument):
		file, err := policyfile.Read(argument, target)
		if err == nil {
			err = file.MissingPages()
		}
		if err != nil {
			return nil, err
		}
		return FromPolicy(file, target)
	}
	file, err := os.Open(argument)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file; a SOURCE is a robots.txt, a policy, or a site's address with its https://", argument)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return read(File, argument, file)
}

// FromPolicy generates the robots.txt of a policy.
func FromPolicy(file *policyfile.File, target policy.Target) (*Source, error) {
	compiled, result, err := file.Compile(target)
	if err != nil {
		return nil, err
	}
	s := &Source{Kind: Policy, Name: file.Name, Text: []byte(result.Text), Policy: file, Compiled: compiled, Generated: result, Target: target, Notes: file.Notes}
	for _, warning := range result.Warnings {
		s.Warnings = append(s.Warnings, warning.Message)
	}
	return s, nil
}

func read(kind Kind, name string, r io.Reader) (*Source, error) {
	text, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, cmp.Or(errors.Unwrap(err), err))
	}
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("%s: larger than %d MiB, which is no robots.txt", name, MaxBytes>>20)
	}
	if policyfile.Resembles(text) {
		return nil, fmt.Errorf("%s: this is a policy or Hugo config, not a robots.txt; give it as a file whose name ends in .toml, .yaml or .json", name)
	}
	s := &Source{Kind: kind, Name: name, Text: text}
	if kind == Stdin && len(text) == 0 {
		s.Unseen = errors.New("standard input is empty, as when the command before the pipe fails")
	}
	return s, nil
}

func loadURL(ctx context.Context, client *fetch.Client, argument string) (*Source, error) {
	address, err := url.Parse(argument)
	if err != nil {
		return nil, fmt.Errorf("not a valid URL: %w", errors.Unwrap(err))
	}
	if address.Path == "" || address.Path == "/" {
		address = address.ResolveReference(&url.URL{Path: "/robots.txt"})
	}
	s, err := Download(ctx, client, address.String())
	if err != nil {
		return nil, fmt.Errorf("cannot fetch %s: %w", address.Redacted(), err)
	}
	// A page or a mistyped address would read as a file that allows everything.
	isText := s.Served() && strings.HasPrefix(http.DetectContentType(s.Text), "text/plain")
	if !strings.HasSuffix(address.Path, "/robots.txt") && (!isText || policyfile.Is(address.Path)) {
		return nil, fmt.Errorf("%s is not a robots.txt; for the site's own, give %s://%s", address.Redacted(), address.Scheme, address.Host)
	}
	return s, nil
}
