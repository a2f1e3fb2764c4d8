// Package policy turns a statement of what crawlers may do into the robots.txt
// that means exactly that, and a robots.txt into such a statement.
//
// Write a [Policy], or read one with [ParseJSON] or [Decode]. [Generate] gives its
// file; [Compile] does the work once for many targets, and [Compiled.Merge] adds the
// policy to a file that someone else writes. [Import] goes the other way.
// docs/policy.md describes every key.
package policy

import (
	"github.com/crawlrules/crawlrules/wasm/policy/internal/importer"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// The types are in package model, which also has the presets and the limits.
type (
	// Policy is what a site owner states.
	Policy = model.Policy
	// Signals become a Content-Signal line.
	Signals = model.Signals
	// Group gives some crawlers rules of their own.
	Group = model.Group
	// Indexing gives pages directives, which a header or meta tag carries.
	Indexing = model.Indexing
	// Expect lists verdicts that the production file must give.
	Expect = model.Expect
	// Staging says which hosts and environments are not production.
	Staging = model.Staging
	// Mode is how a file treats crawlers.
	Mode = model.Mode

	// Error holds every problem found in a policy.
	Error = model.Error
	// Problem is one thing wrong with a policy.
	Problem = model.Problem
	// Warning is something to know about a file that was written.
	Warning = model.Warning
	// Imported is a policy made from a robots.txt.
	Imported = model.Imported
)

// The modes.
const (
	Production = model.Production
	Close      = model.Close
	Noindex    = model.Noindex
)

// Import returns a short policy whose file gives crawlers the verdicts that
// robots gives them; the notes tell of every exception. It takes any bytes, and
// the policy always generates.
func Import(robots []byte) Imported { return ImportFrom(robots, "") }

// ImportFrom is Import for a file that was served at a known URL, whose origin
// becomes the policy's site.
func ImportFrom(robots []byte, url string) Imported { return importer.Import(robots, url) }
