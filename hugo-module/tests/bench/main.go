// Command bench measures what the Hugo module adds to the build of a bare site.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/crawlrules/crawlrules/hugo-module/tests/hugo"
)

const targetPercent = 20

var (
	pages  = flag.Int("pages", 10_000, "pages in the site")
	rounds = flag.Int("rounds", 5, "builds of each kind")
	keep   = flag.String("keep", "", "a folder in which to leave the site")
)

// Both kinds of build write a robots.txt; the bare one uses Hugo's own template.
const config = `baseURL = "https://example.com/"
enableRobotsTXT = true
`

const withModule = `layoutDir = "layouts-module"
module.replacements = %q
module.imports = [{path = "` + hugo.ImportPath + `"}]
`

// The policy has 20 rules. Some block pages, so that the checks have work to do.
const usualPolicy = `[params.crawlrules]
disallow = [
  "/admin/", "/cart/", "/checkout/", "/search/", "/tmp/", "/private/", "/api/", "/drafts/", "/*.pdf$", "/*?sort=",
  "/*?page=", "/*/print/", "/*/feed/$", "/section-3/", "/section-1/page-1", "/*/page-77", "/entwürfe/",
]
allow = ["/admin/login", "/api/public/", "/section-3/page-3"]
block = ["ai-training"]
noindex = ["/thanks/", "/section-5/"]
expect = [{allowed = ["/", "/section-2/"], blocked = ["/admin/users"]}]
`

// bothKinds returns the configs and layouts of a site, with the module and without.
func bothKinds(ownConfig, replacement string) hugo.Files {
	const layout = `<!doctype html><html><head><title>{{ .Title }}</title>%s</head><body>{{ .Content }}</body></html>`
	return hugo.Files{
		"bare.toml":               config + ownConfig,
		"layouts/all.html":        fmt.Sprintf(layout, ""),
		"module.toml":             config + fmt.Sprintf(withModule, replacement) + ownConfig,
		"layouts-module/all.html": fmt.Sprintf(layout, `{{ partial "crawlrules/head.html" . }}`),
	}
}

func site(replacement string) hugo.Files {
	files := bothKinds(usualPolicy, replacement)
	for i := range *pages {
		mark := map[int]string{0: "robotsDisallow: true\n", 1: "robotsNoIndex: true\n"}[i%199]
		files[fmt.Sprintf("content/section-%d/page-%d.md", i%25, i)] = fmt.Sprintf("---\ntitle: Page %d\n%s---\n\nThe text of page %d.\n", i, mark, i)
	}
	return files
}

// timings are those of one kind of build, in seconds.
type timings struct{ wall, cpu []float64 }

// build returns Hugo's log.
func (t *timings) build(dir, kind, output string) (string, error) {
	cmd, err := hugo.Command(dir, "--config", kind+".toml", output)
	if err != nil {
		return "", err
	}
	start := time.Now()
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	t.wall = append(t.wall, time.Since(start).Seconds())
	t.cpu = append(t.cpu, (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds())
	return string(out), nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// row compares each build with its neighbour in time, so that a change in the
// machine's load counts against neither.
func row(name string, bare, module []float64) {
	added := make([]float64, len(bare))
	for i := range added {
		added[i] = 100 * (module[i]/bare[i] - 1)
	}
	fmt.Printf("%-16s %7.2f s %10.2f s %+7.1f%% %7d%%\n", name, median(bare), median(module), median(added), targetPercent)
}

func run() error {
	dir, err := os.MkdirTemp("", "crawlrules-hugo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if *keep != "" {
		dir = filepath.Clean(*keep)
	}
	replacement, err := hugo.Replacement()
	if err != nil {
		return err
	}
	if err := measureShapes(replacement); err != nil {
		return err
	}
	if err := site(replacement).Write(dir); err != nil {
		return err
	}
	fmt.Printf("Hugo, %d pages, 20 rules, checks and head partial on; medians of %d rounds\n", *pages, *rounds)
	fmt.Printf("%-16s %9s %12s %8s %8s\n", "", "bare", "with module", "added", "target")
	if err := measure(dir, "to disk", "--destination=public"); err != nil {
		return err
	}
	// Without the time spent on the disk, the module's share is at its largest.
	return measure(dir, "to memory", "--renderToMemory")
}

func measure(dir, name, output string) error {
	times := map[string]*timings{"bare": {}, "module": {}}
	kinds := []string{"bare", "module"}
	for range 1 + *rounds {
		for _, kind := range kinds {
			out, err := times[kind].build(dir, kind, output)
			if err != nil {
				return err
			}
			if kind == "module" && !strings.Contains(out, "crawlrules-sitemap-blocked") {
				return fmt.Errorf("the page checks did not run:\n%s", out)
			}
		}
		slices.Reverse(kinds)
	}
	// The first round fills the file cache.
	row(name+", wall", times["bare"].wall[1:], times["module"].wall[1:])
	row(name+", CPU", times["bare"].cpu[1:], times["module"].cpu[1:])
	return nil
}

func main() {
	flag.Parse()
	if *pages < 100 || *rounds < 1 {
		log.Fatal("use at least 100 pages and 1 round")
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
