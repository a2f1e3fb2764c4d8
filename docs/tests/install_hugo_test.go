package tests

import (
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"
)

var (
	hugoParams       = claim("docs/hugo.md", "[params.crawlrules]")
	hugoCopy         = claim("docs/hugo.md", "cp -R")
	hugoTheme        = claim("docs/hugo.md", "theme = ")
	hugoFolder       = claim("docs/hugo.md", "replacements = ")
	hugoGitURLSetUp  = claim("docs/hugo.md", "insteadOf")
	hugoGitURLImport = claim("docs/hugo.md", "private = ")
	hugoHead         = claim("docs/hugo.md", "crawlrules/head.html")
	readmeHugo       = claim("README.md", "[params.crawlrules]")
)

var hugo = sync.OnceValue(func() string {
	if name := os.Getenv("HUGO"); name != "" {
		return must(exec.LookPath(name))
	}
	return goOutput("-C", "hugo-module/tests/tool", "tool", "-n", "hugo")
})

func TestHugoInstalls(t *testing.T) {
	t.Parallel()
	const noGoOrGit = "PATH=$HOME/bin "
	copyModule := "cd ..\n" + hugoCopy + "cd my-site"
	for name, install := range map[string]struct{ config, steps, env, version string }{
		"README":  {config: readmeHugo, steps: copyModule, env: noGoOrGit},
		"copy":    {config: hugoTheme + hugoParams, steps: copyModule, env: noGoOrGit},
		"folder":  {config: hugoParams + hugoFolder, env: noGoOrGit},
		"git URL": {config: hugoParams + hugoGitURLImport, steps: hugoGitURLSetUp, version: "v0.0.0-"},
		"git tag": {
			config: hugoParams + hugoGitURLImport, version: "v0.99.0",
			steps: "git -C " + clonePath + " tag hugo-module/v0.99.0\n" + hugoGitURLSetUp,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t, allowFindings).withClone()
			u.run(ownModules + `; mkdir bin my-site; ln -s "` + hugo() + `" bin/hugo; export PATH="$HOME/bin:$PATH"; cd my-site`)
			u.unpack(must(txtar.ParseFile("testdata/hugo-site.txtar")))
			u.write("layouts/all.html", "<head>"+hugoHead+"</head>")
			u.write("hugo.toml", "baseURL = 'https://example.com/'\n"+install.config)
			u.run(install.steps)
			u.run(install.env + "hugo --panicOnWarning")

			u.blocksOnlyGPTBot("public/robots.txt")
			u.sees("grep -c noindex public/thanks/index.html", "1")
			if graph := u.run("hugo mod graph"); install.version != "" && !strings.Contains(graph, "/hugo-module@"+install.version) {
				t.Errorf("want the module at %s, got %s", install.version, graph)
			}
		})
	}
}
