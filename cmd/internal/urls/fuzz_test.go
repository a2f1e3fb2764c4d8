package urls

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/testdata"
)

func readList(name string, r io.Reader) ([]string, error) {
	return readWarning(name, r, func(error) {})
}

// FuzzList holds that a list yields only valid URLs that are in it, and the same
// ones however it is saved or delivered.
func FuzzList(f *testing.F) {
	for _, c := range testdata.Cases[listCase]("urls") {
		f.Add(c.Text, strings.HasSuffix(c.File, ".csv"))
	}
	f.Fuzz(func(t *testing.T, text string, isCSV bool) {
		name := map[bool]string{true: "a.csv", false: "a.txt"}[isCSV]
		want, wantErr := readList(name, strings.NewReader(text))
		same := map[string]io.Reader{"byte by byte": iotest.OneByteReader(strings.NewReader(text))}
		if utf8.ValidString(text) && !strings.HasPrefix(text, "\uFEFF") {
			same["with a BOM"], same["in UTF-16"] = strings.NewReader("\uFEFF"+text), strings.NewReader(inUTF16(text))
			if !strings.Contains(text, "\r") {
				same["with CRLF"] = strings.NewReader(strings.ReplaceAll(text, "\n", "\r\n"))
				same["with CR"] = strings.NewReader(strings.ReplaceAll(text, "\n", "\r"))
			}
			for _, url := range want {
				if Validate(url) != nil || !strings.Contains(text, url) && !strings.Contains(text, strings.ReplaceAll(url, `"`, `""`)) {
					t.Fatalf("%q is not valid, or not in the list", url)
				}
			}
		}
		for how, r := range same {
			if got, err := readList(name, r); !slices.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("%s: got %q, %v; want %q, %v", how, got, err, want, wantErr)
			}
		}
	})
}

// FuzzExport writes a table as a spreadsheet does. Whatever its other cells
// hold, reading it gives its column of URLs.
func FuzzExport(f *testing.F) {
	f.Add("/a,b;c", "12\" plate", "two\n/lines", uint8(0), uint8(1))
	f.Add("https://example.com/", "#N/A", "", uint8(1), uint8(2))
	f.Fuzz(func(t *testing.T, url, first, second string, delimiter, column uint8) {
		if Validate(url) != nil || url != strings.TrimSpace(url) {
			t.Skip()
		}
		var text strings.Builder
		table := csv.NewWriter(&text)
		table.Comma = rune("\t,;|"[delimiter%4])
		row := func(url string, others ...string) []string { return slices.Insert(others, int(column)%3, url) }
		if err := table.WriteAll([][]string{row("URL", "Title", "Note"), row(url, first, second), row("/last", second, first)}); err != nil {
			t.Fatal(err)
		}
		if got, err := readList("a.csv", strings.NewReader(text.String())); err != nil || !slices.Equal(got, []string{url, "/last"}) {
			t.Fatalf("%q: got %q, %v", text.String(), got, err)
		}
	})
}
