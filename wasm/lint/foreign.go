package lint

import (
	"strings"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Foreign reports whether src is, or may be, something other than a robots.txt,
// such as notes that quote one. FixAll leaves such a file as it is.
func Foreign(src []byte, options Options) bool { return newDocument(src, options).foreign }

// hasForeignExtension goes by a list, since working copies have names such as robots.txt.prod.
func hasForeignExtension(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	return dot >= 0 && oneOf(name[dot+1:], foreignExtensions...)
}

var foreignExtensions = strings.Fields("md mdx markdown rst adoc org rtf html htm xml json jsonl toml yaml yml ini conf csv tsv log " +
	"diff patch txtar js mjs cjs jsx ts tsx vue astro go py rb php java kt cs rs c h cpp pl lua sh ps1 sql tf")

// quotesRobots reports whether a file with some robots.txt lines may be another kind
// of file that quotes them: notes, a template, a program or a configuration.
func (d *document) quotesRobots() bool {
	known, foreign, rules := 0, 0, 0
	for i := range d.Lines {
		line := &d.Lines[i]
		if line.Kind < syntax.Invalid {
			continue
		}
		if line.Kind > syntax.Unknown && !line.Has(syntax.Accidental) {
			if known++; line.Kind.IsRule() {
				rules++
			}
			continue
		}
		if foreign++; isCode(line.Span.In(d.Source)) {
			return true
		}
	}
	return foreign > 0 && 2*foreign >= known || rules > 0 && len(d.Groups) == 0
}

// isCode takes a line that crawlers skip.
func isCode(line string) bool {
	line, _, _ = strings.Cut(line, "#")
	if containsAny(line, "`", "~~~", `"""`, "'''", "{{", "{%", "<?", "<%", "<<", "</") {
		return true
	}
	// A YAML block starts with "text: |".
	line = strings.TrimRight(line, " \t-+")
	return strings.HasSuffix(line, ": |") || strings.HasSuffix(line, "{") || strings.HasSuffix(line, "(")
}
