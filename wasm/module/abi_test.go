package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func TestBadInputLeavesTheInstanceUsable(t *testing.T) {
	g := newGuest(t)
	if version := g.call("abi_version"); version != 1 {
		t.Fatalf("ABI version %d", version)
	}
	handle, gone := g.run("compile", "User-agent: *\nDisallow: /a", "ExampleBot", ""), g.run("compile", "", "", "")
	g.call("release", gone)
	long := strings.Repeat("/", 1<<20+1)
	for want, call := range map[string]func() int{
		"unknown dialect":       func() int { return g.run("compile", "", "a", "bing") },
		"no matcher has this":   func() int { return max(g.ask("allowed", gone, "/"), g.ask("explain", -5, "/"), g.call("release", 99)) },
		"longer than the input": func() int { return max(g.call("allowed", handle, 1<<30), g.call("diff", -1, -1, -1)) },
		"longer than 1 MiB": func() int {
			return max(g.ask("allowed", handle, long), g.ask("explain", handle, long), g.ask("allowed_many", handle, "/\x00"+long))
		},
		"invalid JSON on line 1":  func() int { return g.run("generate", "{\xff", "") },
		"nested more than 32":     func() int { return g.run("generate", strings.Repeat("[", 1<<20), "") },
		`\"hots\" is unknown`:     func() int { return g.run("generate", "{}", `{"hots": "a"}`) },
		"no-such-check":           func() int { return g.run("lint", "", `{"disable": ["no-such-check"]}`) },
		`"key":"disallow[0]"`:     func() int { return g.run("generate", `{"disallow": "a"}`, "") },
		"is larger than 64 MiB\"": func() int { return g.call("input", 65<<20) - 1 },
	} {
		if status := call(); status != -1 || !strings.Contains(g.output(), want) {
			t.Errorf("got %d, %s; want a failure with %s", status, g.output(), want)
		}
		if g.ask("allowed", handle, "/a") != 0 || g.ask("allowed", handle, "/b") != 1 {
			t.Fatalf("wrong verdicts after %s", want)
		}
	}
}

func TestOffsetsInBytesOrUTF16(t *testing.T) {
	g := newGuest(t)
	robots := "# " + strings.Repeat("😀ü", 20) + "\nAllow: /ü"
	for options, want := range map[string][]int{"": {123, 128, 130, 133}, `{"utf16": true}`: {63, 68, 70, 72}} {
		g.run("lines", robots, options)
		if got := g.numbers(10)[5:]; got[0] != int(syntax.Allow) || !slices.Equal(got[1:], want) {
			t.Errorf("options %q give %v, want %v", options, got, want)
		}
	}
}

func TestMemoryStaysFlat(t *testing.T) {
	g := newGuest(t)
	robots := "User-agent: *\n" + strings.Repeat("Disallow: /some/private/folder/\n", 100)
	rounds := func() uint32 {
		for i := range 20_000 {
			handle := g.run("compile", robots, "Googlebot", "")
			g.ask("explain", handle, fmt.Sprint("/ü/", i))
			g.call("release", handle)
		}
		return g.module.Memory().Size()
	}
	// Each run allocates some 100 MB, so a leak could not hide in the margin.
	if warm, later := rounds(), rounds(); later > warm+4<<20 || later > 32<<20 {
		t.Errorf("memory went from %d to %d bytes", warm, later)
	}
}

func TestLargeCallsDoNotOutrunTheCollector(t *testing.T) {
	g := newGuest(t)
	var robots strings.Builder
	robots.WriteString("User-agent: *\n")
	for i := range 15_000 {
		fmt.Fprintf(&robots, "Disallow: /section-%d/page-%d/\n", i%97, i)
	}
	for range 80 {
		g.run("diff", robots.String(), robots.String()[:robots.Len()-30], "")
	}
	if size := g.module.Memory().Size(); size > 64<<20 {
		t.Errorf("memory grew to %d MiB", size>>20)
	}
}
