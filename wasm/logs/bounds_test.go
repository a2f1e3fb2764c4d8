package logs

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/testdata"
	"github.com/crawlrules/crawlrules/wasm/bots"
)

// heap is in MiB.
func heap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc >> 20)
}

func TestManyCoresKeepNoParametersOfTheirBlocks(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(maxScanners))
	query := strings.Join(strings.Split("abcdefghijklmnopqrstuvwxyzABCDEF", ""), "=&") + "="
	log := strings.Repeat(get("GPTBot", "/?"+query), 200_000)
	before, a := heap(), analysed(t, bothFiles)
	if err := a.ReadFile("access.log", strings.NewReader(log)); err != nil {
		t.Fatal(err)
	}
	if used := heap() - before; used > 30 {
		t.Errorf("%d MiB are in use", used)
	}
	want(t, "lines", a.Report().Requests, strings.Count(log, "\n"))
}

func TestMemoryIsBoundedAndWhatItCostsIsMarked(t *testing.T) {
	before, a := heap(), analysed(t, bothFiles)
	_, _ = a.Write([]byte(strings.Repeat(get("Googlebot", "/early/"), 50)))
	_ = testdata.Log{Lines: 300_000, AllDifferent: true}.Write(a)
	// Every crawler of the catalogue asks for long, different URLs, on many days.
	for i := range 200_000 {
		long := fmt.Sprint(i, strings.Repeat("x", 200))
		_, _ = a.Write([]byte(line(i*160, bots.All()[i%len(bots.All())].Token+"/1.0", "GET /"+long+"/?sort=&"+long+"=", 200)))
	}
	_, _ = a.Write([]byte(strings.Repeat(get("Googlebot", "/late/")+get("LateBot", "/"), 500)))
	if used := heap() - before; used > 30 {
		t.Errorf("%d MiB are in use", used)
	}
	r := a.Report()
	folders, sum := r.of("Googlebot").Folders, 0
	want(t, "folders", folders[:2], []Count{{"/late/", Traffic{499, 49_900}, true}, {"/early/", Traffic{50, 5000}, false}})
	want(t, "a late name", []any{r.of("LateBot").Requests, r.of("LateBot").Approximate, r.of(OtherNames).Approximate}, []any{500 - oftenSeen + 1, true, true})
	for _, p := range r.Purposes {
		sum += p.Requests
	}
	for _, c := range r.Crawlers {
		sum -= c.Requests
	}
	want(t, "purposes less crawlers", sum, 0)
}

func TestAnotherFileNeedsNoSecondReading(t *testing.T) {
	replay := bothFiles
	replay.Proposed, replay.Replay = nil, true
	log := made(testdata.Log{Lines: 20_000, Browsers: 10, Pages: 200})
	got, _ := analysed(t, replay, log).ReportFor(bothFiles.Proposed)
	want(t, "few URLs", got, analysed(t, bothFiles, log).Report())

	log = made(testdata.Log{Lines: 500_000, Browsers: 10, Pages: 1e6})
	a, exact := analysed(t, replay, log), analysed(t, bothFiles, log).Report()
	got, _ = a.ReportFor(bothFiles.Proposed)
	if !got.of("Googlebot").Estimated || got.of("ClaudeBot").Estimated || a.urls.size > replayBudget+maxURL {
		t.Errorf("in %d bytes, only a crawler that is shut out should be exact", a.urls.size)
	}
	for i, c := range got.Crawlers {
		off := math.Abs(float64(c.NewlyBlocked - exact.Crawlers[i].NewlyBlocked))
		if off > 0 && !c.Estimated || off > 0.05*float64(c.NewlyBlocked) || c.NewlyAllowed != exact.Crawlers[i].NewlyAllowed && !c.Estimated {
			t.Errorf("%s: got %d, want %d", c.Agent, c.NewlyBlocked, exact.Crawlers[i].NewlyBlocked)
		}
	}
	if _, err := analysed(t, bothFiles).ReportFor(nil); err == nil {
		t.Error("without Replay there is a report")
	}
}

func TestSuggestions(t *testing.T) {
	var log strings.Builder
	for i := range 200 {
		log.WriteString(get("Googlebot", fmt.Sprint("/shop?id=", i, "&sort=", i)) + get("bingbot", fmt.Sprint("/calendar/", i)) +
			get("AhrefsBot", "/?same=1") + get("ChatGPT-User", "/private/") + line(0, "Bytespider", "GET /private/", 200+i%2*203))
	}
	r := analysed(t, Options{Robots: []byte("User-agent: *\nDisallow: /private/")}, log.String()).Report()
	saved := Traffic{200, 20_000}
	wanted := []Suggestion{
		{ParameterTrap, "sort", []string{"Googlebot"}, `disallow = ["/*?sort=", "/*&sort="]`, []string{"/*?sort=", "/*&sort="}, saved, 200, false},
		{FolderTrap, "/calendar/", []string{"bingbot"}, `disallow = ["/calendar/"]`, []string{"/calendar/"}, saved, 200, false},
		{HeavyCrawler, "", []string{"AhrefsBot"}, `block = ["AhrefsBot"]`, nil, saved, 0, false},
		{Enforce, "", []string{"Bytespider"}, "enforce = true", nil, Traffic{100, 10_000}, 0, false},
	}
	if !slices.EqualFunc(r.Suggestions, wanted, func(a, b Suggestion) bool { return asJSON(a) == asJSON(b) }) {
		t.Errorf("got %s", asJSON(r.Suggestions))
	}
}
