package tests

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/crawlrules/crawlrules/hugo-module/tests/hugo"
)

// copyModule copies the module's folder.
func (s *site) copyModule(to string) {
	s.Helper()
	module, err := hugo.ModuleDir()
	s.must(err)
	s.must(os.CopyFS(to, os.DirFS(module)))
}

// The installs that work are in docs/tests, which takes their steps from the manual.
func TestCopyListedAfterTheTheme(t *testing.T) {
	t.Parallel()
	s := bareSite(t, hugo.Files{
		"hugo.toml":                       production + "enableRobotsTXT = true\ntheme = ['plain', 'crawlrules']",
		"themes/plain/layouts/all.html":   layout,
		"themes/plain/layouts/robots.txt": "User-agent: *",
	})
	s.copyModule(filepath.Join(s.dir, "themes", "crawlrules"))
	s.installed = true
	s.run().succeeds("shadowed")
}

func TestExampleSite(t *testing.T) {
	t.Parallel()
	s := bareSite(t, nil)
	s.copyModule(s.dir)
	s.installed, s.dir = true, filepath.Join(s.dir, "example")
	s.run().succeeds().decides("robots.txt", "/ /thanks/", "/checkout/ /de/kasse/ /internal/suppliers/ /search?q")
}
