package urls

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
)

func inUTF16(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

var savedLists = map[string]string{
	"plain.txt":          "https://example.com/a,b;c\n/café\n",
	"windows.txt":        "\uFEFFhttps://example.com/a,b;c\r\n/café",
	"mac.txt":            "URL\rhttps://example.com/a,b;c\r/café\r",
	"utf16.txt":          inUTF16("https://example.com/a,b;c\r\n/café\r\n"),
	"spaced.txt":         "\n# pages\n  https://example.com/a,b;c \t\n\n,,\n/café\n\n",
	"heading.txt":        "URL\nhttps://example.com/a,b;c\n/café\n",
	"quoted.txt":         "\"https://example.com/a,b;c\"\n\"/café\"\n",
	"search-console.csv": "Top pages,Clicks,CTR\n\"https://example.com/a,b;c\",3,1%\n/café,1,2%\n",
	"frog.csv":           "\"Internal - All\"\n\"Address\",\"Title\"\n\"https://example.com/a,b;c\",\"two\n/lines\"\n\"/café\",\"\"\n",
	"german.csv":         "Nr;Seite;Klicks\n1;\"https://example.com/a,b;c\";3,5\n;;\n2;/café;1\n",
	"later-column.csv":   "Referrer,URL\n/elsewhere,\"https://example.com/a,b;c\"\n/nowhere,\n/other,/café\n",
	"headless.csv":       "\"https://example.com/a,b;c\",200\n/café,404\n",
	"pasted.txt":         "https://example.com/a,b;c\t200\n/café\t404\n",
	"numbered.csv":       "#,Referrer,URL\n1,/elsewhere,\"https://example.com/a,b;c\"\n# a remark\n#N/A,,/café\n",
	"analytics.csv":      "# ----\n# Pages, by views\n\nPage path,Views\n\"https://example.com/a,b;c\",1\n# /old,2\n/café,3\n",
	"inches.csv":         "URL,Title\n\"https://example.com/a,b;c\",Tea\n/café,a 12\" plate\n",
}

func TestListAsPeopleSaveIt(t *testing.T) {
	want := []string{"https://example.com/a,b;c", "/café"}
	for name, text := range savedLists {
		if got, err := collect(List(name, strings.NewReader(text))); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestListNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"admin/x\n/a\n":                      `line 1: "admin/x" is neither a URL nor a path`,
		"admin\n/a\n":                        `line 1: "admin" is neither`,
		"/a\n\nexample.com/b\n":              `line 3: "example.com/b" is neither`,
		"URL\nadmin/x\n/a\n":                 `line 2: "admin/x" is neither`,
		"URL,Clicks\nadmin/x,1\n/a,2\n":      `line 2: "admin/x" is neither`,
		"admin,1\n/a\t2\n":                   `line 1: "admin,1" is neither`,
		"/a\t1\n/b\n":                        "fewer columns",
		"//admin/x\n":                        "could be a host or a path",
		"/caf\xe9\n":                         "not UTF-8",
		"URL\n\"/a\n/b\"\n":                  "line break",
		"URL,Clicks\n/a,b,1\n":               "more columns",
		"/a\n/b\t200\n":                      "more columns",
		"/a,200,OK\n/b,404,Not Found\n":      "could be one URL or several columns",
		"URL,Title\n/a,\"open\n/b,x\n":       "not valid CSV",
		"<urlset>\n<url>\n":                  "a sitemap is read with --sitemap",
		"PK\x03\x04\x14\x00\xe9":             "save the file as text or CSV",
		"/a\n/b https://example.com/c\n":     "could be one URL or several columns",
		"/a.pdf,200\n/b,404\n":               `line 2: "/b,404" could be one URL or several columns`,
		"/old,https://example.com/new\n":     "could be one URL or several columns",
		"/a\n/" + strings.Repeat("b", 1<<20): "line 2 is longer than 1 MiB",
	} {
		if got, err := collect(List("list", strings.NewReader(text))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %q, %.200v; want %q", text, got, err, want)
		}
	}
}

func TestCommasStayInTheURLsOfAPlainList(t *testing.T) {
	for _, text := range []string{"/a,1\n/b\n/c,2\n/d,3", "/a?ids=1,2\n/b?to=/c,https://example.com/", "URL\n/a,1\n/b,2"} {
		want := strings.Fields(strings.TrimPrefix(text, "URL"))
		if got, err := collect(List("list", strings.NewReader(text))); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestALineCutShortIsNoURL(t *testing.T) {
	for url, err := range List("list", io.MultiReader(strings.NewReader("/admin/log"), iotest.ErrReader(io.ErrUnexpectedEOF))) {
		if !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("got %q, %v", url, err)
		}
	}
}

// collect gathers a sequence, up to its first error.
func collect(sequence Seq) ([]string, error) {
	var all []string
	for url, err := range sequence {
		if err != nil {
			return nil, err
		}
		all = append(all, url)
	}
	return all, nil
}
