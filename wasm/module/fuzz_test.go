package main

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/crawlrules/crawlrules/testdata"
	"github.com/crawlrules/crawlrules/wasm/diff"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// cappedInstance traps when its memory would pass 64 MiB.
// It builds a binary of its own, as each fuzzing process would otherwise rewrite the same file.
func cappedInstance(f *testing.F) api.Module {
	path := filepath.Join(f.TempDir(), "crawlrules.wasm")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-buildmode=c-shared", "-o", path, ".")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	output, buildErr := build.CombinedOutput()
	binary, err := os.ReadFile(path)
	if err != nil {
		f.Fatalf("%v\n%s", buildErr, output)
	}
	const pageBytes = 64 << 10
	runtime := wazero.NewRuntimeWithConfig(f.Context(), wazero.NewRuntimeConfig().WithMemoryLimitPages(64<<20/pageBytes))
	wasi_snapshot_preview1.MustInstantiate(f.Context(), runtime)
	module, err := runtime.InstantiateWithConfig(f.Context(), binary, wazero.NewModuleConfig().WithStartFunctions("_initialize").WithStderr(os.Stderr))
	if err != nil {
		f.Fatal(err)
	}
	return module
}

// FuzzCalls runs every script on one instance, so that a leak adds up.
func FuzzCalls(f *testing.F) {
	const everyStep = "\x00\x01\x00\x02\x01\x03\x04\x05\x06\x07\x07\x10\x20\x30\x00\x01"
	for _, c := range testdata.Matching()[:20] {
		f.Add([]byte(everyStep), c.Robots, c.Verdicts[0].Agent, strings.Join(c.Verdicts[0].Blocked, "\x00"))
	}
	for _, c := range testdata.Policies()[:20] {
		f.Add([]byte(everyStep), string(c.Policy), c.Host, `{"utf16": true}`)
	}
	for export := range byte(24) {
		f.Add([]byte{0, 7, export, export, export * 7, export * 13, 1}, "User-agent: *\nDisalow: /ü", "a", `{"utf16": true}`)
	}
	module, functions := cappedInstance(f), map[string]api.Function{}
	f.Fuzz(func(t *testing.T, script []byte, a, b, c string) {
		const mostSteps = 64
		s := session{&guest{t: t, module: module, functions: functions}, script[:min(len(script), mostSteps)], map[int]*match.Matcher{}}
		for len(s.script) > 0 {
			s.step(a, b, c)
		}
		for handle := range s.live {
			s.release(handle)
		}
	})
}

// session makes the calls of a script, and the same calls natively.
type session struct {
	*guest
	script []byte
	live   map[int]*match.Matcher
}

func (s *session) next() int {
	if len(s.script) == 0 {
		return 0
	}
	first := s.script[0]
	s.script = s.script[1:]
	return int(first)
}

func (s *session) step(a, b, c string) {
	const kinds = 8
	switch code := s.next(); code % kinds {
	case 0:
		dialect := match.Dialect(code / kinds % 3)
		handle := s.run("compile", a, b, dialect.String())
		if handle < 0 || s.live[handle] != nil {
			s.t.Fatalf("compile gives the handle %d", handle)
		}
		s.live[handle] = match.Compile([]byte(a), b, dialect)
	case 1:
		for handle, native := range s.live {
			s.compareVerdicts(handle, native, c)
		}
	case 2:
		s.release(code / kinds)
	case 3:
		s.compareGenerate(a)
	case 4:
		findings, _ := lint.Lint([]byte(a), lint.Options{})
		s.run("lint", a, "")
		s.wantJSON("lint", findings)
		fixed, _, _ := lint.FixAll([]byte(a), lint.Options{})
		if s.run("fix", a, ""); s.output() != string(fixed) {
			s.t.Errorf("fixed to %q, natively %q", s.output(), fixed)
		}
	case 5:
		s.run("diff", a, a+c, "")
		s.wantJSON("diff", diff.Compare([]byte(a), []byte(a+c), diff.Options{}))
	case 6:
		s.run("import", a)
		s.wantJSON("import", policy.Import([]byte(a)))
	default:
		s.misuse(s.write(a, c, b))
	}
}

func (s *session) release(handle int) {
	if status := s.call("release", handle); (status == 0) != (s.live[handle] != nil) {
		s.t.Fatalf("release(%d) gives %d", handle, status)
	}
	delete(s.live, handle)
}

func (s *session) compareVerdicts(handle int, native *match.Matcher, urls string) {
	var verdicts []byte
	for url := range strings.SplitSeq(urls, "\x00") {
		answer, want := s.ask("allowed", handle, url), native.Explain(url)
		s.ask("explain", handle, url)
		if (answer == 1) != want.Allowed || !slices.Equal(s.numbers(2), []int{answer, want.Line}) || !strings.HasSuffix(s.output(), want.Reason()) {
			s.t.Errorf("%q: got %d, %q; want %+v", url, answer, s.output(), want)
		}
		verdicts = append(verdicts, byte(answer))
	}
	if s.ask("allowed_many", handle, urls); s.output() != string(verdicts) {
		s.t.Errorf("allowed_many gives %q, want %q", s.output(), verdicts)
	}
}

func (s *session) compareGenerate(text string) {
	var want policy.Result
	p, err := policy.ParseJSON([]byte(text))
	if err == nil {
		want, err = policy.Generate(p, policy.Options{})
	}
	status := s.run("generate", text, "")
	if invalid, refused := errors.AsType[*policy.Error](err); !refused {
		s.wantJSON("generate", want)
	} else if status != -1 || s.failure() != invalid.Error() {
		s.t.Errorf("got %d, %s; want %v", status, s.output(), err)
	}
}

// misuse calls any export with any numbers, some of them the true sizes of the input.
func (s *session) misuse(sizes []int) {
	exports := s.module.ExportedFunctionDefinitions()
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(exports)), func(name string) bool { return name == "_initialize" })
	name := names[s.next()%len(names)]
	notable := slices.Concat(sizes, []int{sizes[0] - 1, sizes[0] + 1, -1, 1 << 16, 64<<20 + 1, math.MaxInt32, math.MinInt32})
	numbers := make([]int, len(exports[name].ParamTypes()))
	for i := range numbers {
		if code := s.next(); code%2 == 0 {
			numbers[i] = notable[code/2%len(notable)]
		} else {
			numbers[i] = code / 2
		}
	}
	if name == "release" {
		s.release(numbers[0])
		return
	}
	switch status := s.call(name, numbers...); {
	case status < -1:
		s.t.Errorf("%s%v gives %d", name, numbers, status)
	case status == -1:
		s.failure()
	case name == "compile":
		s.call("release", status)
	}
}

// failure returns the message of a failed call, which must blame the caller.
func (s *session) failure() string {
	var f struct{ Message string }
	if err := json.Unmarshal([]byte(s.output()), &f); err != nil || f.Message == "" || strings.HasPrefix(f.Message, "internal error") {
		s.t.Errorf("a failure reads %q", s.output())
	}
	return f.Message
}
