// Command matching times the matcher beside its peers, and checks their verdicts.
// Its arguments are shell commands that speak the protocol of docs/performance.md:
// crawlrules in JavaScript, its peer there, and then any others.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/crawlrules/crawlrules/testdata/corpus"
	"github.com/crawlrules/crawlrules/wasm/match"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: matching OURS_IN_JAVASCRIPT ITS_PEER [PEER]...; or run make bench-matching")
	}
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	err := errors.Join(compare(out, os.Args[1:]), worstCases(out, os.Args[1]), out.Flush())
	if err != nil {
		log.Fatal(err)
	}
}

func compare(out io.Writer, commands []string) error {
	workloads, err := corpus.Workloads()
	if err != nil {
		return err
	}
	native := measure("crawlrules, Go", crawlrules(), workloads, time.Second)
	rfc := measure("crawlrules, Go, rfc dialect", crawlrules(match.RFC), workloads, time.Second)
	var programs []row
	for _, command := range commands {
		r, err := measureProgram(command, workloads)
		if err != nil {
			return err
		}
		programs = append(programs, r)
	}
	wasm, jsPeer, others := programs[0], programs[1], programs[2:]
	goPeer := measure("temoto/robotstxt, Go", temoto, workloads, time.Second)
	// The port of Google's parser says what is right.
	port := measure("jimsmart/grobotstxt, Go", jimsmart, workloads, time.Second)

	line := func(title string, cell func(w int) string) {
		fmt.Fprint(out, title)
		for w := range workloads {
			fmt.Fprint(out, "\t", cell(w))
		}
		fmt.Fprintln(out)
	}
	heading := func(title string) { line("\n"+title, func(w int) string { return workloads[w].Name }) }
	ratio := func(title string, ours row, goals [3]float64, peers ...row) {
		line(title, func(w int) string {
			fastest := peers[0].results[w].milliseconds
			for _, peer := range peers {
				fastest = min(fastest, peer.results[w].milliseconds)
			}
			times := fastest / ours.results[w].milliseconds
			if times < goals[w] {
				return fmt.Sprintf("%.2f (%g) MISSED", times, goals[w])
			}
			return fmt.Sprintf("%.2f (%g)", times, goals[w])
		})
	}

	heading("Median ms (verdicts unlike grobotstxt's)")
	for _, r := range slices.Concat([]row{native, rfc, goPeer, port}, programs) {
		line(r.name, func(w int) string {
			return fmt.Sprintf("%.2f (%d)", r.results[w].milliseconds, differences(r.results[w].verdicts, port.results[w].verdicts))
		})
	}
	heading("Times as fast (goal)")
	ratio("Go, against the faster Go peer", native, [3]float64{14, 18, 125}, goPeer, port)
	ratio("WebAssembly, against "+jsPeer.name, wasm, [3]float64{4, 6, 70}, jsPeer)
	for _, peer := range others {
		if strings.Contains(peer.name, "WebAssembly") {
			ratio("WebAssembly, against "+peer.name, wasm, [3]float64{2, 2, 30}, peer)
		} else {
			ratio("Go, against "+peer.name, native, [3]float64{2, 2, 30}, peer)
		}
	}
	heading("Allocations (KB) for each file")
	for _, r := range []row{native, rfc, goPeer, port} {
		line(r.name, func(w int) string {
			files := float64(len(workloads[w].Sites))
			return fmt.Sprintf("%.1f (%.1f)", float64(r.results[w].allocations)/files, float64(r.results[w].bytes)/files/1000)
		})
	}

	for w := range workloads {
		for _, ours := range []row{native, wasm} {
			if wrong := differences(ours.results[w].verdicts, port.results[w].verdicts); wrong > 0 {
				return fmt.Errorf("%s: %d wrong verdicts on %s", ours.name, wrong, workloads[w].Name)
			}
		}
	}
	return nil
}

func worstCases(out io.Writer, javaScript string) error {
	workloads := slices.Concat(hostile(10), hostile(1))
	native := measure("Go", crawlrules(), workloads, time.Second/5)
	wasm, err := measureProgram(javaScript, workloads)
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "\nWorst cases, ms a verdict\tGo, 50 KiB and 1.6 KB\tGo, 500 KiB and 16 KB\tWebAssembly, the same")
	shapes := len(workloads) / 2
	for small := range shapes {
		large := shapes + small
		fmt.Fprint(out, workloads[small].Name)
		for _, r := range []result{native.results[small], native.results[large], wasm.results[large]} {
			if differences(r.verdicts, make([]bool, askedTimes)) > 0 {
				return fmt.Errorf("%s: a URL was not blocked", workloads[small].Name)
			}
			fmt.Fprintf(out, "\t%.2f", r.milliseconds/askedTimes)
		}
		fmt.Fprintln(out)
	}
	return nil
}

// differences counts a missing verdict too.
func differences(got, want []bool) (count int) {
	for i, verdict := range want {
		if i >= len(got) || got[i] != verdict {
			count++
		}
	}
	return count
}
