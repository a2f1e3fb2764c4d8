package wasm_test

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const module = "github.com/crawlrules/crawlrules"

// arrows spells out the layers of docs/architecture.md: for each folder, the others
// of the repository that its code may import. A folder includes those below it
// that have no row.
var arrows = map[string][]string{
	"wasm/internal":    {},
	"wasm/message":     {},
	"wasm/syntax":      {"wasm/internal"},
	"wasm/bots":        {"wasm/internal"},
	"wasm/match":       {"wasm/internal", "wasm/message", "wasm/syntax", "wasm/bots"},
	"wasm/lint":        {"wasm/internal", "wasm/message", "wasm/syntax", "wasm/bots", "wasm/match"},
	"wasm/diff":        {"wasm/internal", "wasm/message", "wasm/syntax", "wasm/bots", "wasm/match"},
	"wasm/policy":      {"wasm/internal", "wasm/message", "wasm/syntax", "wasm/bots", "wasm/match", "wasm/lint", "wasm/diff"},
	"wasm/logs":        {"wasm/internal", "wasm/bots", "wasm/match"},
	"wasm/serve":       {"wasm/syntax", "wasm/bots", "wasm/match", "wasm/policy"},
	"wasm/serverrules": {"wasm/internal", "wasm/message", "wasm/bots", "wasm/match", "wasm/policy"},
	"wasm/client":      {"wasm/syntax", "wasm/match"},
	"wasm/sitemap":     {},
	"wasm/module":      {"wasm/internal", "wasm/message", "wasm/syntax", "wasm/bots", "wasm/match", "wasm/lint", "wasm/diff", "wasm/policy", "wasm/logs", "wasm/serverrules"},

	"cmd/internal":     {"wasm"},
	"cmd/crawlrules":   {"wasm", "cmd/internal"},
	"cmd/worker":       {"wasm/serve"},
	"cmd/gencatalogue": {"cmd/internal/generated"}, // it writes wasm/bots, so it must build without it
	"cmd/gendata":      {"wasm", "cmd/internal/generated"},
	"cmd/packwasm":     {},
	"cmd/bench":        {"wasm", "cmd/internal", "testdata"},
}

// inert are the standard packages that wasm/* may import: they do no I/O, and fit
// the budget of crawlrules.wasm.
var inert = []string{
	"bytes", "cmp", "encoding/binary", "errors", "hash/maphash", "io", "iter", "maps", "math", "math/bits", "reflect", "runtime",
	"slices", "sort", "strconv", "strings", "sync", "sync/atomic", "unicode", "unicode/utf8", "unicode/utf16", "unsafe",
}

// nativeOnly are what the packages outside crawlrules.wasm may add, to use the
// request, client or reader that their caller gives them.
var nativeOnly = map[string][]string{
	"wasm/serve":   {"bufio", "context", "encoding/json", "fmt", "hash/fnv", "net", "net/http", "net/url", "syscall/js", "time"},
	"wasm/client":  {"container/list", "context", "net/http", "net/url", "time"},
	"wasm/sitemap": {"bufio", "compress/gzip", "context", "encoding/xml", "fmt", "net/url"},
}

// ownIO finds the names in nativeOnly that reach the network, the disk or the terminal.
var ownIO = regexp.MustCompile(`^(net\.(Dial|Listen|Lookup|Resolve)|fmt\.(Print|Scan)|` +
	`http\.(Get$|Head$|Post|Client$|Transport$|Default|ListenAnd|Serve(r|TLS|File)?$|FileServer|Dir$))`)

func within(name, folder string) bool { return strings.HasPrefix(name+"/", folder+"/") }

func mayImport(folder, imported string) bool {
	if local, found := strings.CutPrefix(imported, module+"/"); found {
		return within(local, folder) || slices.ContainsFunc(arrows[folder], func(used string) bool { return within(local, used) })
	}
	return !within(folder, "wasm") || slices.Contains(inert, imported) || slices.Contains(nativeOnly[folder], imported)
}

// breaches reads every source file but tests, whatever its build tags.
func breaches(t *testing.T, tree fs.FS) (found []string) {
	t.Helper()
	for _, top := range []string{"cmd", "wasm"} {
		_ = fs.WalkDir(tree, top, func(name string, _ fs.DirEntry, _ error) error {
			if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
				return nil
			}
			source, readErr := fs.ReadFile(tree, name)
			file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
			if err := cmp.Or(readErr, err); err != nil {
				t.Fatal(err)
			}
			found = append(found, breachesIn(name, file)...)
			return nil
		})
	}
	return found
}

func breachesIn(name string, file *ast.File) (found []string) {
	folder := path.Dir(name)
	for arrows[folder] == nil {
		if folder = path.Dir(folder); folder == "." {
			return []string{name + " is in no folder of the table"}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ImportSpec:
			if imported := strings.Trim(node.Path.Value, `"`); !mayImport(folder, imported) {
				found = append(found, name+" imports "+imported)
			}
		case *ast.SelectorExpr:
			if used := types.ExprString(node); within(folder, "wasm") && ownIO.MatchString(used) && folder+" "+used != "wasm/client http.Client" {
				found = append(found, name+" uses "+used)
			}
		}
		return true
	})
	return found
}

func TestImportArrows(t *testing.T) {
	for _, breach := range breaches(t, os.DirFS("..")) {
		t.Errorf("%s, against docs/architecture.md", breach)
	}
}

func TestImportArrowsFindEachKindOfBreach(t *testing.T) {
	for name, code := range map[string]string{
		"wasm/syntax/upward.go":        `import "` + module + `/wasm/match"`,
		"wasm/lint/sideways.go":        `import "` + module + `/wasm/policy"`,
		"wasm/module/serve.go":         `import "` + module + `/wasm/serve"`,
		"wasm/internal/word/upward.go": `import "` + module + `/wasm/syntax"`,
		"wasm/policy/library.go":       `import "go.yaml.in/yaml/v3"`,
		"wasm/match/disk_windows.go":   `import "os"`,
		"wasm/diff/audience/http.go":   `import "net/http"`,
		"wasm/serve/fetch.go":          `import "net/http"; var _ = http.Get`,
		"wasm/client/own.go":           `import "net/http"; var _ = http.DefaultClient`,
		"wasm/unlisted/unlisted.go":    ``,
		"cmd/worker/cli.go":            `import "` + module + `/cmd/internal/fetch"`,
		"cmd/crawlrules/cases.go":      `import "` + module + `/testdata"`,
	} {
		if got := breaches(t, fstest.MapFS{name: {Data: []byte("package p; " + code)}}); len(got) != 1 {
			t.Errorf("%s: got %q, want one breach", name, got)
		}
	}
}
