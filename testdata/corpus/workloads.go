package corpus

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Workload is a benchmark: parse each site once, and ask all its URLs.
type Workload struct {
	Name  string
	Sites []Site
}

const firstURL = "https://example.com/products/shoes/42?color=red"

// Workloads returns the three matching benchmarks: first verdict, site audit and
// large files. Without the corpus it says so on stderr, and generates them.
func Workloads() ([]Workload, error) {
	workloads := []Workload{{Name: "first verdict"}, {Name: "site audit"}, {Name: "large files"}}
	if _, err := os.Stat(Dir()); errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintf(os.Stderr, "There is no corpus at %s, so the inputs are generated. Figures will differ from the manual's.\n", Dir())
		workloads[0].Sites, workloads[1].Sites, workloads[2].Sites = generated()
		return workloads, nil
	}
	for i, load := range []func() ([]Site, error){RealFiles, SiteURLs, LargeFiles} {
		sites, err := load()
		if err != nil {
			return nil, err
		}
		for _, site := range sites {
			site.Robots, site.Google = site.Robots[:min(len(site.Robots), syntax.MaxFileBytes)], nil
			if i == 0 {
				if bytes.HasPrefix(bytes.TrimLeft(site.Robots, " \t\r\n\v\f"), []byte("<")) {
					continue
				}
				site.URLs = []string{firstURL}
			}
			workloads[i].Sites = append(workloads[i].Sites, site)
		}
	}
	return workloads, nil
}
