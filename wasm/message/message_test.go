package message_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/crawlrules/crawlrules/wasm/message"
)

func Example() {
	m := message.New("verdict.blocked", 2, "Disallow: /{0}", message.New("verdict.star", 1))
	fmt.Println(m)
	fmt.Println(m.ID, m.Args[1].Value, message.English()[m.ID])
	// Output:
	// Blocked by line 2, "Disallow: /{0}": it is not named, so it obeys the * group (line 1).
	// verdict.blocked Disallow: /{0} Blocked by line {0}, "{1}": {2}.
}

func TestList(t *testing.T) {
	for count, want := range []string{"", "a", "a and b", "a, b and c", "a, b and 2 others", "a, b and 3 others"} {
		if got := message.List(strings.Split("abcde", "")[:count], 3).String(); got != want {
			t.Errorf("%d items give %q, want %q", count, got, want)
		}
	}
	if got := message.New("list.others", 1).String(); got != "1 other" {
		t.Errorf("the singular is %q", got)
	}
}

var slot = regexp.MustCompile(`\{(\d)[|}]`)

func arguments(template string) (count int) {
	for _, found := range slot.FindAllStringSubmatch(template, -1) {
		count = max(count, int(found[1][0]-'0')+1)
	}
	return count
}

// implied are the functions that supply one of a message's arguments themselves.
var implied = map[string]int{"refuse": 1, "rejectIf": 1, "src.drop": 1, "src.override": 1}

// The compiler cannot check an id, so this reads the source. An id that is an
// argument of a call must be followed by the arguments of its template.
func TestTheSourceAndTheTableAgree(t *testing.T) {
	table, used, areas := message.English(), map[string]bool{}, map[string]bool{}
	for id := range table {
		areas[strings.Split(id, ".")[0]] = true
	}
	files := token.NewFileSet()
	shape := regexp.MustCompile(`^"([a-z]+)\.[a-z0-9.-]+"$`)
	idOf := func(node ast.Node) string {
		if literal, ok := node.(*ast.BasicLit); ok {
			if found := shape.FindStringSubmatch(literal.Value); found != nil && areas[found[1]] {
				id, _ := strconv.Unquote(literal.Value)
				return id
			}
		}
		return ""
	}
	visit := func(node ast.Node) bool {
		if id := idOf(node); id != "" {
			if used[id] = true; table[id] == "" {
				t.Errorf("%s: %s is not in the table", files.Position(node.Pos()), id)
			}
		}
		if call, ok := node.(*ast.CallExpr); ok && !call.Ellipsis.IsValid() {
			for i, arg := range call.Args {
				if id, given := idOf(arg), len(call.Args)-i-1+implied[types.ExprString(call.Fun)]; table[id] != "" && given != arguments(table[id]) {
					t.Errorf("%s: %s takes %d arguments, not %d", files.Position(call.Pos()), id, arguments(table[id]), given)
				}
			}
		}
		return true
	}
	for _, top := range []string{"..", "../../cmd"} {
		err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || strings.HasPrefix(entry.Name(), "english") {
				return err
			}
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			if err == nil {
				ast.Inspect(file, visit)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for id, template := range table {
		if !used[id] {
			t.Errorf("nothing says %s", id)
		}
		if message.New(id, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9).String() == "" {
			t.Errorf("%s is in the wrong part of the table, or empty: %q", id, template)
		}
	}
}

func TestANestedSentenceLosesItsFullStopBeforeASemicolon(t *testing.T) {
	got := message.New("policy.lint.guess", message.New("lint.skipped"), "x").String()
	if want := "Crawlers skip this line; did you mean x?"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
