package tests

import (
	"bytes"
	"context"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// clonePath is what the manual writes for the reader's copy of the repository.
const clonePath = "/path/to/crawlrules"

const gitConfig = `[protocol]
allow = never
[protocol "file"]
allow = always
[user]
name = test
email = test@example.com
`

var (
	scratch string // for what the tests share
	origin  string // a bare repository, whose one commit is the working tree
	program string // the command line, built from it

	// The developer's module cache stands in for the proxy, so it is only read.
	goProxy = "file://" + goOutput("env", "GOMODCACHE") + "/cache/download"
	goCache = goOutput("env", "GOCACHE")
)

func TestMain(m *testing.M) {
	scratch = must(os.MkdirTemp("", "crawlrules-manual-"))
	defer os.RemoveAll(scratch)
	origin, program = filepath.Join(scratch, "origin.git"), filepath.Join(scratch, "bin", "crawlrules")

	// The only step that may reach the network, through the configured proxy.
	goOutput("mod", "download")
	goOutput("build", "-trimpath", "-buildvcs=false", "-o", program, "./cmd/crawlrules")

	// This reads the files and .gitignore, and not the checkout's own .git, if it has one.
	shell := newShell(scratch)
	if out, err := shell.output(`git init -q --bare "` + origin + `"
		export GIT_DIR="` + origin + `" GIT_WORK_TREE="` + checkout + `"
		git add -A
		git commit -qm "The working tree"`); err != nil {
		log.Panicf("these tests need git: %v\n%s", err, out.all.String())
	}
	m.Run()
}

// goOutput runs Go in the checkout, with the developer's own settings.
func goOutput(args ...string) string {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = checkout, append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return strings.TrimSpace(string(must(cmd.Output())))
}

// shell keeps its folder and variables from one script to the next, and stops at
// the first command that fails. Git and Go find no host to reach in it, and none
// of the developer's settings.
type shell struct{ *interp.Runner }

func newShell(home string, middleware ...func(interp.ExecHandlerFunc) interp.ExecHandlerFunc) shell {
	if err := os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(gitConfig), 0o644); err != nil {
		log.Panic(err)
	}
	return shell{must(interp.New(interp.Dir(home), interp.Params("-e", "-o", "pipefail"), interp.ExecHandlers(middleware...), interp.Env(expand.ListEnviron(
		"HOME="+home, "PATH="+os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1",
		"HUGO_MODULE_PROXY=off", "HUGO_CACHEDIR="+filepath.Join(home, "hugo-cache"),
		"GOPROXY="+goProxy, "GOSUMDB=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0",
		// With -trimpath, a build in a new folder still comes from the cache.
		"GOCACHE="+goCache, "GOFLAGS=-trimpath -modcacherw", "GOMODCACHE="+filepath.Join(scratch, "modules"),
	))))}
}

// output is what a script printed. The commands of a pipeline write at once.
type output struct {
	sync.Mutex
	stdout, all bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.Lock()
	defer o.Unlock()
	return o.all.Write(p)
}

func (s shell) output(script string) (*output, error) {
	out := &output{}
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return out, err
	}
	if err := interp.StdIO(nil, io.MultiWriter(&out.stdout, out), out)(s.Runner); err != nil {
		return out, err
	}
	return out, s.Run(context.Background(), parsed)
}

// user is someone new, at a shell in an empty home folder.
type user struct {
	*testing.T
	shell
	home string
}

func newUser(t *testing.T, middleware ...func(interp.ExecHandlerFunc) interp.ExecHandlerFunc) *user {
	home := t.TempDir()
	u := &user{t, newShell(home, middleware...), home}
	u.Reset()
	return u
}

// withClone gives the user ~/crawlrules, and Go.
func (u *user) withClone() *user {
	u.Helper()
	// Telemetry starts a process that would write to the folder after the test.
	u.run(`go telemetry off; git clone -q "` + origin + `" crawlrules`)
	return u
}

// run returns the trimmed standard output of a script, which must succeed.
func (u *user) run(script string) string {
	u.Helper()
	out, err := u.output(u.localised(script))
	if err != nil {
		u.Fatalf("%s\n%v\n%s", script, err, out.all.String())
	}
	return strings.TrimSpace(out.stdout.String())
}

func (u *user) sees(script, want string) {
	u.Helper()
	if got := u.run(script); got != want {
		u.Errorf("%s\ngave:\n%s\nwant:\n%s", script, got, want)
	}
}

// write puts a file in the shell's current folder.
func (u *user) write(name, text string) {
	u.Helper()
	path := filepath.Join(u.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		u.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(u.localised(text)), 0o644); err != nil {
		u.Fatal(err)
	}
}

func (u *user) unpack(archive *txtar.Archive) {
	u.Helper()
	for _, file := range archive.Files {
		u.write(file.Name, string(file.Data))
	}
}

func (u *user) localised(text string) string {
	return strings.ReplaceAll(text, clonePath, filepath.Join(u.home, "crawlrules"))
}
