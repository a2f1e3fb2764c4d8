// Command features prints the median milliseconds that a feature takes when it
// is called from Go. js/bench/features.ts runs it, with the CLI's arguments.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/serverrules"
)

func generate(text, base []byte, format string) error {
	p, err := policy.ParseJSON(text)
	if err != nil {
		return err
	}
	compiled, err := policy.CompileOnto(p, "", base)
	if err != nil {
		return err
	}
	if file := compiled.ForBuild(policy.Target{}); format != "" {
		_, err = serverrules.Write(compiled, file, format)
	}
	return err
}

func run(feature, format string, files [][]byte) error {
	switch feature {
	case "generate":
		return generate(files[0], slices.Concat(files[1:]...), format)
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
		log.Fatal("usage: features generate|lint|diff|import FILE... [--base=FILE] [--format=SERVER]")
	}
	var files [][]byte
	var format string
	for _, arg := range os.Args[2:] {
		if value, isFormat := strings.CutPrefix(arg, "--format="); isFormat {
			format = value
			continue
		}
		data, err := os.ReadFile(strings.TrimPrefix(arg, "--base="))
		if err != nil {
			log.Fatal(err)
		}
		files = append(files, data)
	}
	var times []float64
	for began := time.Now(); len(times) < 3 || time.Since(began) < 50*time.Millisecond; {
		start := time.Now()
		if err := run(os.Args[1], format, files); err != nil {
			log.Fatal(err)
		}
		times = append(times, time.Since(start).Seconds()*1000)
	}
	slices.Sort(times)
	fmt.Println(times[len(times)/2])
}
