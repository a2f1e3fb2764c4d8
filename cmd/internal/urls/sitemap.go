package urls

import (
	"context"
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/wasm/sitemap"
)

// Sitemaps returns a reader that also takes files, paths as entries, any charset, and lists as --urls does.
func Sitemaps(client *fetch.Client) *sitemap.Reader {
	return &sitemap.Reader{
		Open: func(ctx context.Context, location string) (io.ReadCloser, error) {
			if fetch.IsURL(location) {
				return client.Open(ctx, location)
			}
			file, err := os.Open(location)
			return file, errors.Unwrap(err)
		},
		Locate:        locate,
		CharsetReader: charset.NewReaderLabel,
		List:          func(r io.Reader, visit func(string) error) error { return List("read as a plain list", r, nil, visit) },
		Validate:      Validate,
	}
}

// maxFolders is how deep in a site a sitemap is looked for on disk.
const maxFolders = 16

// locate prefers, to a listed sitemap's URL, a file below its index, as in a
// site that is built but not yet published.
func locate(index, listed string) string {
	address, err := url.Parse(listed)
	if err != nil || fetch.IsURL(index) || address.RawQuery != "" || strings.Count(address.Path, "/") > maxFolders {
		return listed
	}
	// The site may lie below its host's root, so leading folders are dropped one
	// by one. The last stays, as it tells en/sitemap.xml from de/sitemap.xml.
	for rest := strings.TrimPrefix(address.Path, "/"); ; _, rest, _ = strings.Cut(rest, "/") {
		path := filepath.Join(filepath.Dir(index), rest)
		if filepath.IsLocal(rest) && path != filepath.Clean(index) && isFile(path) {
			return path
		}
		if strings.Count(rest, "/") < 2 {
			return listed
		}
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
