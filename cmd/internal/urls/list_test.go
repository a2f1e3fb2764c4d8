package urls

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/crawlrules/crawlrules/testdata"
)

func inUTF16(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

// listCase is a case of testdata/urls.json, which the widget's reader runs too.
// Where the widget skips an entry and says so, a command stops with that message.
type listCase struct {
	Name, File, Text        string
	URLs                    []string
	Error, Skipped, Warning string
	Line                    int
}

func TestListCases(t *testing.T) {
	for _, c := range testdata.Cases[listCase]("urls") {
		for _, text := range []string{c.Text, inUTF16(strings.TrimPrefix(c.Text, "\uFEFF"))} {
			var warning error
			got, err := readWarning(c.File, strings.NewReader(text), func(w error) { warning = w })
			if c.File == "sitemap.xml" {
				path := filepath.Join(t.TempDir(), c.File)
				if err := os.WriteFile(path, []byte(c.Text), 0o600); err != nil {
					t.Fatal(err)
				}
				got, err = collect(Sitemaps(nil).Pages(t.Context(), path))
			}
			if !says(err, c.Line, c.Error+c.Skipped) || !says(warning, c.Line, c.Warning) || err == nil && !slices.Equal(got, c.URLs) {
				t.Errorf("%s: got %q, error %v, warning %v", c.Name, got, err, warning)
			}
		}
	}
}

func says(err error, line int, want string) bool {
	if err == nil || want == "" {
		return err == nil && want == ""
	}
	return strings.Contains(err.Error(), fmt.Sprintf("line %d: ", line)) && strings.Contains(err.Error(), want)
}

func TestAPlainSitemapNeedsNoHeader(t *testing.T) {
	want := []string{"https://example.com/story,404", "https://example.com/a,/b"}
	if got, err := readWarning("sitemap.txt", strings.NewReader(strings.Join(want, "\n")), nil); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWhatIsNoList(t *testing.T) {
	for text, want := range map[string]string{
		"/caf\xe9\n":                         "not UTF-8",
		"<urlset>\n<url>\n":                  "a sitemap is read with --sitemap",
		"PK\x03\x04\x14\x00\xe9":             "save the file as text or CSV",
		"/a\n/" + strings.Repeat("b", 1<<20): "line 2 is longer than 1 MiB",
	} {
		if got, err := readList("list", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %q, %.200v; want %q", text, got, err, want)
		}
	}
}

func TestALineCutShortIsNoURL(t *testing.T) {
	got, err := readList("list", io.MultiReader(strings.NewReader("/admin/log"), iotest.ErrReader(io.ErrUnexpectedEOF)))
	if got != nil || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %q, %v", got, err)
	}
}

func readWarning(name string, r io.Reader, warn func(error)) (all []string, err error) {
	err = List(name, r, warn, func(url string) error {
		all = append(all, url)
		return nil
	})
	return all, err
}

// collect gathers a sequence, up to its first error.
func collect(sequence iter.Seq2[string, error]) ([]string, error) {
	var all []string
	for url, err := range sequence {
		if err != nil {
			return nil, err
		}
		all = append(all, url)
	}
	return all, nil
}
