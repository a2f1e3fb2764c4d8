package lint

import (
	"strings"
	"unicode/utf8"

	"github.com/crawlrules/crawlrules/wasm/internal/glob"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

var fullURLCheck = Check{
	ID: "full-url", Severity: Error, Title: "A rule holds a full URL",
	Explanation: "Rules are compared only with a URL's path.",
	run: onUnusualRules(func(p *pass, line *syntax.Line, value string) {
		if !isURL(value) {
			return
		}
		severity, id := Error, "lint.full-url.disallow"
		if line.Kind == syntax.Allow {
			severity, id = Warning, "lint.full-url.allow"
		}
		d := p.reportAs(severity, "", line, line.Value, id, value, p.audience(line))
		// A bare host is most likely another site, and "/" would close this one.
		if path := pathOf(value); !glob.CoversSite(path) {
			d.suggest(replace(line.Value, path), "lint.fix.path-only")
		}
	}),
}

func isURL(value string) bool {
	if glob.CanMatch(value) {
		return false
	}
	host, _, hasPath := strings.Cut(value, "/")
	return hasScheme(value) || hasPrefixFold(value, "www.") || hasPath && looksLikeHost(host)
}

// pathOf returns the path of a URL, which may lack its scheme.
func pathOf(url string) string {
	if !hasScheme(url) {
		url = "https://" + url
	}
	return match.Google.Path(url)
}

func hasScheme(value string) bool {
	return hasPrefixFold(value, "http://") || hasPrefixFold(value, "https://")
}

var missingSlashCheck = Check{
	ID: "missing-slash", Severity: Warning, Title: "A rule does not start with a slash",
	Explanation: "Unless it starts with `*`, it matches nothing.",
	run: onUnusualRules(func(p *pass, line *syntax.Line, value string) {
		if value == "" || glob.CanMatch(value) || isURL(value) || !utf8.ValidString(value) || foreignSyntax(value) != "" || p.isGarbled(line) {
			return
		}
		d := p.report(line, line.Value, "lint.missing-slash", value, p.audience(line))
		if path := meantPath(value); !glob.CoversSite(path) {
			d.suggest(replace(line.Value, path), "lint.fix.slash")
		}
	}),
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

var hashInRuleCheck = Check{
	ID: "hash-in-rule", Severity: Warning, Title: "A # cuts a rule short",
	Explanation: "`Disallow: /#/admin` is read as `Disallow: /`.",
	run: onUnusualRules(func(p *pass, line *syntax.Line, value string) {
		rest := p.Source[line.Value.End:line.Span.End]
		if line.Kind == syntax.Disallow && glob.CanMatch(value) && strings.HasPrefix(rest, "#") && !strings.ContainsAny(strings.TrimSpace(rest), " \t") {
			p.report(line, Span{Start: line.Value.Start, End: line.Span.End}, "lint.hash-in-rule", line, p.audience(line)).
				suggest(p.lift(line), "lint.fix.remove-fragment")
		}
	}),
}

var remarkInRuleCheck = Check{
	ID: "remark-in-rule", Severity: Warning, Title: "A remark is read as part of a rule",
	Explanation: "Only `#` starts a comment, and not `//` or a bracket.",
	run: onUnusualRules(func(p *pass, line *syntax.Line, value string) {
		if at := remarkStart(value); at > 0 {
			span := part(line.Value, at, len(value))
			p.report(line, span, "lint.remark-in-rule", value[at:]).suggest(insert(span.Start, "# "), "lint.fix.comment")
		}
	}),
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

var privatePathCheck = Check{
	ID: "private-path", Severity: Note, Title: "A rule advertises a private-looking path",
	Explanation: "Anyone can read robots.txt. Protect the path with a login.",
	run: onLines(syntax.Disallow, func(p *pass, line *syntax.Line, value string) {
		if looksPrivate(value) {
			p.report(line, line.Value, "lint.private-path", value)
		}
	}),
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
