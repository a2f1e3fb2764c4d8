package tests

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestLinksResolve(t *testing.T) {
	for name, p := range manual {
		for _, link := range p.links {
			address := must(url.Parse(link))
			if address.IsAbs() {
				continue
			}
			target := name
			if address.Path != "" {
				target = filepath.Join(filepath.Dir(name), address.Path)
			}
			if _, err := os.Stat(filepath.Join(checkout, target)); err != nil || !filepath.IsLocal(target) {
				t.Errorf("%s links to %s, which is not in the repository", name, link)
			} else if address.Fragment != "" && (manual[target] == nil || !slices.Contains(manual[target].anchors, address.Fragment)) {
				t.Errorf("%s links to %s, which is not a heading", name, link)
			}
		}
	}
}

func TestREADMELinksToEveryPage(t *testing.T) {
	for name := range manual {
		if filepath.Dir(name) == "docs" && !slices.Contains(manual["README.md"].links, name) {
			t.Errorf("README.md has no link to %s", name)
		}
	}
}
