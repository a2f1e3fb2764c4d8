// Package urls streams the URLs of lists, spreadsheet exports and sitemaps.
package urls

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
)

// maxLineBytes is the length of the longest URL, or row of a list.
const maxLineBytes = 1 << 20

// Validate refuses what is neither an http(s) URL nor a path, since a verdict
// on it would be a guess.
func Validate(entry string) error {
	var problem string
	switch {
	case len(entry) > maxLineBytes:
		problem = fmt.Sprintf("is longer than %d MiB", maxLineBytes>>20)
	case !utf8.ValidString(entry) || has(entry, 0):
		problem = "is not UTF-8 text; save the file as text or CSV, in UTF-8"
	case has(entry, '\r') || has(entry, '\n'):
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
