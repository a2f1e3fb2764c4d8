package lint

import (
	"strings"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

func checkMissingSlash(p *pass, line *syntax.Line, value string) {
	if value == "" || glob.CanMatch(value) || isURL(value) || !utf8.ValidString(value) || foreignSyntax(value) != "" || p.isGarbled(line) {
		return
	}
	d := p.report(line, line.Value, "lint.missing-slash", value, p.audience(line))
	if path := meantPath(value); !glob.CoversSite(path) {
		d.suggest(replace(line.Value, path), "lint.fix.slash")
	}
}

// meantPath guesses what a value that cannot match was meant to be.
func meantPath(value string) string {
	path := match.Escape(strings.ReplaceAll(strings.TrimLeft(strings.Trim(value, `"'`), "^:~ "), `\`, "/"))
	path = strings.TrimPrefix(strings.TrimPrefix(path, "../"), "./")
	switch {
	case glob.CanMatch(path):
		return path
	case strings.IndexAny(path, "?&") == 0, strings.HasPrefix(path, ".") && len(path) <= len(".html$") && !strings.Contains(path, "/"):
		return "/*" + path
	}
	return "/" + path
}

func checkHashInRule(p *pass, line *syntax.Line, value string) {
	rest := p.Source[line.Value.End:line.Span.End]
	if line.Kind == syntax.Disallow && glob.CanMatch(value) && strings.HasPrefix(rest, "#") && !strings.ContainsAny(strings.TrimSpace(rest), " \t") {
		p.report(line, Span{Start: line.Value.Start, End: line.Span.End}, "lint.hash-in-rule", line, p.audience(line)).
			suggest(p.lift(line), "lint.fix.remove-fragment")
	}
}

func checkRemarkInRule(p *pass, line *syntax.Line, value string) {
	if at := remarkStart(value); at > 0 {
		span := part(line.Value, at, len(value))
		p.report(line, span, "lint.remark-in-rule", value[at:]).suggest(insert(span.Start, "# "), "lint.fix.comment")
	}
}

// remarkStart returns where a remark follows a path and white space, or 0.
func remarkStart(value string) int {
	end := strings.IndexAny(value, " \t")
	if end <= 0 || !glob.CanMatch(value) || glob.CoversSite(value[:end]) {
		return 0
	}
	rest := strings.TrimLeft(value[end:], " \t")
	// A file's name may go on with " (1).pdf" or " - copy.pdf".
	pathEnded := strings.IndexByte("/$", value[end-1]) >= 0
	if strings.HasPrefix(rest, "// ") || strings.HasPrefix(rest, "<!--") || pathEnded && strings.IndexAny(rest, "(-") == 0 {
		return len(value) - len(rest)
	}
	return 0
}

func checkPrivatePath(p *pass, line *syntax.Line, value string) {
	if looksPrivate(value) {
		p.report(line, line.Value, "lint.private-path", value)
	}
}

// looksPrivate goes by the first two segments of a path: deeper ones tend to be articles.
func looksPrivate(value string) bool {
	for range 2 {
		var segment string
		segment, value, _ = strings.Cut(strings.TrimPrefix(value, "/"), "/")
		if len(segment) > len("confidential-documents") || strings.HasPrefix(segment, "*") {
			return false
		}
		segment = strings.TrimRight(segment, "*$")
		word, _, _ := strings.Cut(segment, "-")
		word, _, _ = strings.Cut(word, "_")
		if oneOf(segment[max(len(segment)-len(".sql"), 0):], ".sql", ".bak") || oneOf(word, privateWords...) {
			return true
		}
	}
	return false
}

var privateWords = []string{
	"private", "secret", "secrets", "confidential", "backup", "backups", "dump", "dumps", "credentials", "passwords",
	"phpmyadmin", ".git", ".env", ".ssh", ".htpasswd",
}
