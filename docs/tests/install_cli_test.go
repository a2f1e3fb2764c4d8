package tests

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"
)

var (
	readmeInstall   = claim("README.md", "go install")
	readmeFirstFile = claim("README.md", "crawlrules init")
	cloneInstall    = claim("docs/install.md", "go install ./")
	gitURLSetUp     = claim("docs/install.md", "insteadOf")
	gitURLInstall   = claim("docs/install.md", "@latest")
	catalogueEntry  = claim("docs/crawlers.md", "[[operators]]")
)

// ownModules keeps the versions that one user fetches from the other users.
const ownModules = "unset GOMODCACHE"

const goBinOnPath = `export PATH="$HOME/go/bin:$PATH"`

// writesFirstFile follows the README with the crawlrules on the user's PATH.
func (u *user) writesFirstFile() {
	u.Helper()
	u.run("cd; mkdir site; cd site; [[ $(command -v crawlrules) == $HOME/* ]]")
	u.run(readmeFirstFile)
	u.blocksOnlyGPTBot("robots.txt")
}

func (u *user) blocksOnlyGPTBot(file string) {
	u.Helper()
	u.sees(program+" check "+file+" / --agent Googlebot,GPTBot --format csv | cut -d, -f2,3", "agent,allowed\nGooglebot,true\nGPTBot,false")
}

// hasVersionOfCommit wants Go's pseudo-version for the clone's commit.
func (u *user) hasVersionOfCommit(suffix string) {
	u.Helper()
	want := `^crawlrules 0\.0\.0-\d{14}-` + u.run("git -C " + clonePath + " rev-parse HEAD")[:12] + regexp.QuoteMeta(suffix) + "$"
	if got := u.run("crawlrules --version"); !regexp.MustCompile(want).MatchString(got) {
		u.Errorf("--version gave %q, want %s", got, want)
	}
}

func TestREADMEGetsAUserRunning(t *testing.T) {
	t.Parallel()
	u := newUser(t, allowFindings).withClone()
	u.run("cd crawlrules\n" + readmeInstall)
	u.writesFirstFile()
	u.hasVersionOfCommit("")
}

func TestInstallFromAGitURL(t *testing.T) {
	t.Parallel()
	u := newUser(t, allowFindings).withClone()
	u.run(ownModules + "\n" + gitURLSetUp + gitURLInstall + goBinOnPath)
	u.writesFirstFile()
	u.hasVersionOfCommit("")

	u.run("git -C " + clonePath + " tag v0.99.0\n" + gitURLInstall)
	u.sees("crawlrules --version", "crawlrules 0.99.0")
}

func TestInstallWithoutGitHistory(t *testing.T) {
	t.Parallel()
	u := newUser(t, allowFindings).withClone()
	u.run("rm -rf crawlrules/.git\n" + cloneInstall + goBinOnPath)
	u.writesFirstFile()
	u.sees("crawlrules --version", "crawlrules devel")
}

func TestInstallWithACrawlerAdded(t *testing.T) {
	t.Parallel()
	u := newUser(t, allowFindings).withClone()
	u.write("entry.toml", "\n"+catalogueEntry)
	u.run("cd crawlrules; cat ../entry.toml >> wasm/bots/catalogue.toml; go generate ./...\n" + cloneInstall + goBinOnPath)
	u.sees(`echo 'block = "search"' | crawlrules generate - | grep ExampleBot`, "User-agent: ExampleBot")
	u.hasVersionOfCommit("+dirty")
}

// Of the six programs of make cross, this builds the one that can run here.
func TestBuiltByMake(t *testing.T) {
	t.Parallel()
	var npm struct{ Version string }
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(checkout, "js/package.json"))), &npm); err != nil {
		t.Fatal(err)
	}
	system := runtime.GOOS + "-" + runtime.GOARCH

	u := newUser(t, allowFindings).withClone()
	u.run("cd crawlrules; make run cross-" + system)
	u.blocksOnlyGPTBot("build/robots.txt")
	u.sees("build/crawlrules --version", "crawlrules "+npm.Version)
	u.sees("git status --porcelain", "")

	u.run("mkdir ../bin; cp build/crawlrules-" + npm.Version + "-" + system + ` ../bin/crawlrules; export PATH="$HOME/bin:$PATH"`)
	u.writesFirstFile()
	u.sees("crawlrules --version", "crawlrules "+npm.Version)
}
