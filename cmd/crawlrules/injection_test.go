package main

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// steering matches what a terminal or CI service acts on.
var steering = regexp.MustCompile(`(?m)[\x00-\x09\x0b-\x1f\x7f-\x9f\x{202e}]|^\s*::|##[a-z]*\[`)

// ownAnnotation matches the start of a line of --format github.
var ownAnnotation = regexp.MustCompile(`(?m)^::(error|warning|notice) (file=[^:,]+,)?(line=\d+,col=\d+,)?title=[a-z-]+::`)

// TestNoTextSteersTheOutput puts each payload in every place that a file, a
// list, a sitemap, a server or a name has for text.
func TestNoTextSteersTheOutput(t *testing.T) {
	for _, payload := range []string{"\x1b[2JMARK", "\u009b2JMARK", "\u202eMARK", "::error::MARK", "a##[error]MARK", "a##vso[task.complete]MARK"} {
		t.Chdir(t.TempDir())
		fill := strings.NewReplacer("P", payload, "XML", html.EscapeString(payload)).Replace
		robots := fill("P\nP: P\n# P\nUser-agent: P\nDisallow: /P\n\n# P\nUser-agent: bingbot\nDisallow: /a*P\nDisallow: P\nClean-param: P\n" +
			"Crawl-delay: P\nContent-Signal: P\n\nUser-agent: *\nDisallow: /a\nSitemap: /s.xml\nSitemap: /gone/P\n")
		sitemap := fill("<urlset><url><loc>/aXML</loc></url><url><loc>XML</loc></url></urlset>")
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html; "+payload)
			fmt.Fprint(w, map[string]string{"/robots.txt": robots, "/s.xml": sitemap, "/": fill(`<script src="/a?XML"></script>`)}[r.URL.Path])
		}))
		defer site.Close()
		named := payload + ".txt"
		if runtime.GOOS == "windows" { // which allows no such name
			named = "MARK.txt"
		}
		for name, text := range map[string]string{
			"robots.txt": robots, named: robots, "empty.txt": "", "s.xml": sitemap, "list.txt": fill("/aP\n/bP\nP\n"),
			"keys.toml": fmt.Sprintf("'%s' = 1\nblock = '%[1]s'", payload), "keys.yaml": fill("a: *P"),
		} {
			if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		var shown strings.Builder
		for command, formats := range map[string]string{
			"check robots.txt /aP --agent bingbot --agent aP":   "text json csv",
			"check robots.txt --urls list.txt":                  "text json csv",
			"check SITE --sitemap SITE/s.xml":                   "text json csv",
			"lint robots.txt NAMED SITE keys.toml keys.yaml aP": "text json github",
			"diff empty.txt NAMED":                              "text json",
			"diff NAMED empty.txt --records":                    "json",
			"import NAMED":                                      "toml yaml json",
			"audit SITE":                                        "text json github",
			"bots P":                                            "text",
		} {
			for format := range strings.FieldsSeq(formats) {
				command := strings.NewReplacer("SITE", site.URL, "NAMED", named, "P", payload).Replace(command + " --format " + format)
				output, _ := exec.Command("crawlrules", strings.Split(command, " ")...).CombinedOutput()
				text := string(output)
				if shown.WriteString(text); format == "github" {
					text = ownAnnotation.ReplaceAllString(text, "annotation: ")
				}
				if at := steering.FindStringIndex(text); at != nil || text == "" {
					t.Errorf("%q prints nothing, or a command at %v: %q", command, at, text)
				}
			}
		}
		if count := strings.Count(shown.String(), "MARK"); count < 50 {
			t.Errorf("%q reaches the output only %d times", payload, count)
		}
	}
}
