// Package urls streams the URLs of lists, spreadsheet exports and sitemaps.
package urls

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
)

// Seq yields URLs as they were written, and errors in place of those that
// could not be read.
type Seq = iter.Seq2[string, error]

// MaxLineBytes is the length of the longest URL, or row of a list.
const MaxLineBytes = 1 << 20

// Validate refuses what is neither an http(s) URL nor a path, since a verdict
// on it would be a guess.
func Validate(entry string) error {
	var problem string
	switch {
	case len(entry) > MaxLineBytes:
		problem = fmt.Sprintf("is longer than %d MiB", MaxLineBytes>>20)
	case !utf8.ValidString(entry) || strings.IndexByte(entry, 0) >= 0:
		problem = "is not UTF-8 text; save the file as text or CSV, in UTF-8"
	case strings.IndexByte(entry, '\r') >= 0 || strings.IndexByte(entry, '\n') >= 0:
		problem = "holds a line break"
	case strings.HasPrefix(entry, "//"):
		problem = "could be a host or a path; give the whole URL"
	case strings.HasPrefix(entry, "<"):
		problem = "is neither a URL nor a path, but markup; a sitemap is read with --sitemap, and must be UTF-8"
	case !looksLikeURL(entry):
		problem = "is neither a URL nor a path; start it with https:// or /"
	default:
		return nil
	}
	return errors.New(quote(entry) + " " + problem)
}

func looksLikeURL(text string) bool { return strings.HasPrefix(text, "/") || fetch.IsURL(text) }

func quote(text string) string {
	const most = 80
	if len(text) > most {
		return fmt.Sprintf("%.*q...", most, text)
	}
	return fmt.Sprintf("%q", text)
}

// Of yields the entries, or the first that is not valid before any of them.
func Of(entries ...string) Seq {
	for _, entry := range entries {
		if err := Validate(entry); err != nil {
			return Failed(err)
		}
	}
	return func(yield func(string, error) bool) {
		for _, entry := range entries {
			if !yield(entry, nil) {
				return
			}
		}
	}
}

// Failed yields only an error.
func Failed(err error) Seq { return func(yield func(string, error) bool) { yield("", err) } }

// Concat yields one sequence after another.
func Concat(sequences ...Seq) Seq {
	return func(yield func(string, error) bool) {
		for _, sequence := range sequences {
			for url, err := range sequence {
				if !yield(url, err) {
					return
				}
			}
		}
	}
}
