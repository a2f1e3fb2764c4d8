// Command features prints the median milliseconds that a feature takes when it
// is called from Go. js/bench/features.ts runs it, with the CLI's arguments.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

func run(feature string, files [][]byte) error {
	switch feature {
	case "generate":
		p, err := policy.ParseJSON(files[0])
		if err == nil {
			_, err = policy.Generate(p, policy.Options{})
		}
		return err
	case "lint":
		_, err := lint.Lint(files[0], lint.Options{})
		return err
	case "diff":
		diff.Compare(files[0], files[len(files)-1], diff.Options{})
	case "import":
		policy.Import(files[0])
	default:
		return errors.New("unknown feature " + feature)
	}
	return nil
}

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: features generate|lint|diff|import FILE...")
	}
	var files [][]byte
	for _, name := range os.Args[2:] {
		data, err := os.ReadFile(name)
		if err != nil {
			log.Fatal(err)
		}
		files = append(files, data)
	}
	var times []float64
	for began := time.Now(); len(times) < 3 || time.Since(began) < 50*time.Millisecond; {
		start := time.Now()
		if err := run(os.Args[1], files); err != nil {
			log.Fatal(err)
		}
		times = append(times, time.Since(start).Seconds()*1000)
	}
	slices.Sort(times)
	fmt.Println(times[len(times)/2])
}
