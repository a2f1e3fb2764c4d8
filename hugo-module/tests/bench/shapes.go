package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/hugo-module/tests/hugo"
)

// shape is a site that grows in one way. In its config, each part between < and >
// is repeated, with N as the counter.
type shape struct {
	name   string
	usual  int
	config string
	// pages maps the path of each repeated page to its front matter.
	pages map[string]string
}

var shapes = []shape{
	{name: "rules", usual: 100, config: `params.crawlrules.disallow = [<"/section-N/", >]`},
	{name: "wildcard rules", usual: 100, config: `params.crawlrules.disallow = [<"/*/page-N$", >]`, pages: map[string]string{"a/page-N": ""}},
	{name: "long patterns", usual: 5, config: `params.crawlrules.disallow = [<"/N` + strings.Repeat("/long*path", 200) + `", >]`},
	{name: "groups", usual: 30, config: `params.crawlrules = {disallow = ["/a/", "/b/"], allow = "/a/b", groups = [<{agents = "PartnerN", disallow = "/N/"}, >]}`},
	{name: "agents", usual: 100, config: `params.crawlrules.groups = [{agents = [<"SomeBotN", >], disallow = "/"}]`},
	{name: "allow x disallow", usual: 10, config: `params.crawlrules = {allow = [<"/*.extN$", >], groups = [{agents = "GPTBot", disallow = [<"/N/", >], allow = [<"/N/a-long-exception", >]}]}`},
	{name: "expectations", usual: 10, config: `params.crawlrules = {disallow = [<"/N/", >], expect = [<{agents = "ai", blocked = "/N/a"}, >]}`},
	{name: "languages", usual: 3, config: "defaultContentLanguage = 'l1'\n<languages.lN.weight = N\n>params.crawlrules.disallowPages = '/a'", pages: map[string]string{"a.lN": "", "b.lN": "robotsDisallow: true"}},
	{name: "hosts", usual: 3, config: "defaultContentLanguage = 'l1'\n<languages.lN.baseURL = 'https://lN.example.com/'\n>params.crawlrules.block = 'ai'", pages: map[string]string{"a.lN": "robotsDisallow: true"}},
	{name: "disallowed pages", usual: 300, pages: map[string]string{"a/shut-N": "robotsDisallow: true", "a/open-N": ""}},
	{name: "named pages", usual: 100, config: `params.crawlrules.disallowPages = [<"/slug-N", >]`, pages: map[string]string{"page-N": "slug: slug-N"}},
	{name: "half-open sections", usual: 50, pages: map[string]string{"sN/_index": "robotsDisallow: true", "sN/a": "robotsDisallow: false"}},
}

func (s shape) site(count int, replacement string) hugo.Files {
	numbered := func(text string, n int) string { return strings.ReplaceAll(text, "N", strconv.Itoa(n)) }
	var own strings.Builder
	for i, part := range strings.Split(strings.ReplaceAll(s.config, ">", "<"), "<") {
		for n := range 1 + i%2*(count-1) {
			own.WriteString(numbered(part, n+1))
		}
	}
	files := bothKinds(own.String(), replacement)
	for n := range count {
		for path, frontMatter := range s.pages {
			files["content/"+numbered(path, n+1)+".md"] = "---\n" + numbered(frontMatter, n+1) + "\n---\n"
		}
	}
	return files
}

// addedCPU returns the milliseconds that the module adds to the build of a site.
func addedCPU(files hugo.Files) (float64, error) {
	dir, err := os.MkdirTemp("", "crawlrules-hugo")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	if err := files.Write(dir); err != nil {
		return 0, err
	}
	var bare, module timings
	if _, err := bare.build(dir, "bare", "--renderToMemory"); err != nil {
		return 0, err
	}
	if _, err := module.build(dir, "module", "--renderToMemory"); err != nil {
		return 0, err
	}
	return 1000 * (module.cpu[0] - bare.cpu[0]), nil
}

func measureShapes(replacement string) error {
	fmt.Printf("Hugo, CPU ms that the module adds; the target at ten times is 2000\n%-20s %6s %8s %10s\n", "", "count", "usual", "ten times")
	for _, s := range shapes {
		var added [2]float64
		for i, count := range []int{s.usual, 10 * s.usual} {
			var err error
			if added[i], err = addedCPU(s.site(count, replacement)); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
		fmt.Printf("%-20s %6d %8.0f %10.0f\n", s.name, s.usual, added[0], added[1])
	}
	return nil
}
