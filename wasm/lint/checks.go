package lint

import (
	"slices"

	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// Check is one kind of fault.
type Check struct {
	ID string `json:"id"`
	// Severity is the highest that its findings have.
	Severity    Severity `json:"severity"`
	method      method
	Title       string `json:"title"`
	Explanation string `json:"explanation"`
}

// Checks returns every check, the most harmful faults first.
func Checks() []Check { return slices.Clone(checks) }

var checks = []Check{
	// Harm
	{"site-closed", Error, onFile(checkSiteClosed).inAnyContent(), "The site is closed to search engines",
		"The usual cause is a staging file that went live. It is a warning if some paths stay open, or if only " +
			"bingbot is shut out."},
	{"fused-groups", Error, onFile(checkFusedGroups), "Two groups are read as one",
		"Only an `Allow` or `Disallow` ends a list of `User-agent` lines, so a group with neither gets the next " +
			"group's rules."},
	{"dropped-star-rules", Warning, onFile(checkDroppedRules), "A named group drops the rules for everyone",
		"A crawler obeys only its own group. Repeat the `*` rules there, or `Allow` the paths that it is meant to have."},
	{"render-blocked", Warning, onFile(checkRenderBlocked), "Stylesheets or scripts are blocked",
		"Search engines need them to render a page. The check goes by usual names; `crawlrules audit` tries those " +
			"that a site loads."},
	{"previews-blocked", Warning, onFile(checkPreviewsBlocked), "Link previews are blocked",
		"Files that let in only search engines often do this by accident."},
	{"ai-search-blocked", Note, onFile(checkAISearchBlocked), "AI search is blocked along with training",
		"Blocking training is enough to refuse it. Blocking AI search also costs visitors."},
	{"cancelled-block", Warning, onFile(checkCancelledBlock), "An Allow cancels a Disallow",
		"Groups with the same name count as one, and `Allow` wins a tie, so a CDN's `Allow: /` undoes `Disallow: /`."},
	{"training-consent", Warning, onFile(checkTrainingConsent), "The file states consent to AI training",
		"A group for `__usage_ai-training` offers every path that it does not disallow."},
	{"hash-in-rule", Warning, onUnusualRules(checkHashInRule), "A # cuts a rule short",
		"`Disallow: /#/admin` is read as `Disallow: /`."},
	{"sitemap-blocked", Warning, onFile(checkSitemapBlocked), "The file blocks its own sitemap",
		"Search engines obey robots.txt when they fetch a sitemap too."},

	// Lines that do nothing
	{"escaped-line-end", Error, onFile(checkEscapedLineEnd).inAnyContent(), "A line end is written as text",
		"`\\n` or `<br>` leaves one long line, whose rules no crawler reads."},
	{"outside-group", Error, onFile(checkOutsideGroup), "A rule comes before any User-agent line",
		"Every crawler skips it."},
	{"full-url", Error, onUnusualRules(checkFullURL), "A rule holds a full URL",
		"Rules are compared only with a URL's path."},
	{"host-in-path", Warning, onFile(checkHostInPath), "A rule starts with a host's name",
		"`/example.com/admin` does not match `/admin`."},
	{"missing-slash", Warning, onUnusualRules(checkMissingSlash), "A rule does not start with a slash",
		"Unless it starts with `*`, it matches nothing."},
	{"literal-syntax", Warning, onFile(checkLiteralSyntax), "A rule uses regex, route or glob syntax",
		"Only `*` and a final `$` are special, and not `[0-9]`, `:id` or `{pdf,zip}`."},
	{"remark-in-rule", Warning, onUnusualRules(checkRemarkInRule), "A remark is read as part of a rule",
		"Only `#` starts a comment, and not `//` or a bracket."},
	{"joined-lines", Error, onUnusualLines(checkJoinedLines), "Several rules share a line",
		"A second field, path or sitemap becomes part of the first, so neither works."},
	{"empty-disallow", Warning, onFile(checkEmptyDisallow), "An empty Disallow allows everything",
		"It is reported where a comment or the crawlers' names suggest that `Disallow: /` was meant."},
	{"overruled-allow", Warning, onFile(checkOverruledAllow), "An Allow never wins",
		"A longer `Disallow` covers it. Stars count, so `Disallow: /*` beats `Allow: /`."},
	{"duplicate-rule", Note, onFile(checkDuplicateRules).repairing(), "A rule is repeated",
		"The same group already has it."},
	{"shadowed-rule", Note, onFile(checkShadowedRules), "A wider Disallow already blocks this",
		"`--fix` keeps the rule, which matters again when the wider one goes."},
	{"noindex", Warning, onLines(syntax.Noindex, checkNoindex), "Noindex does nothing in robots.txt",
		"Leave the page crawlable, and give it a meta tag or an `X-Robots-Tag` header."},
	{"page-directive", Warning, onUnusualLines(checkPageDirective), "A header or meta tag does nothing in robots.txt",
		"`X-Robots-Tag`, `Noarchive` and the like must come with the page."},
	{"ignored-crawl-delay", Warning, onFile(checkIgnoredDelay), "Crawl-delay for a crawler that ignores it",
		"Google, Apple, Amazon and Yandex do not honour it."},
	{"invalid-crawl-delay", Warning, onLines(syntax.CrawlDelay, checkInvalidDelay), "Crawl-delay is not a number",
		"Write seconds with no unit, and a point for any fraction."},
	{"invalid-signal", Warning, onFile(checkInvalidSignal), "A Content-Signal or Content-Usage is misspelt",
		"`Content-Signal` has `search`, `ai-input` and `ai-train` (`yes` or `no`), and `use`. `Content-Usage` has " +
			"`search` and `train-ai` (`y` or `n`)."},
	{"misspelt-field", Error, onUnusualLines(checkMisspeltField).repairing(), "A field's name is misspelt",
		"It is a warning where Google reads the line, as it does `Dissallow`."},
	{"missing-colon", Error, onUnusualLines(checkMissingColon).repairing(), "The colon after a field is missing",
		"It is a warning where Google reads the line, as it does one of two words."},
	{"unknown-field", Note, onUnusualLines(checkUnknownField), "A field that no major crawler reads",
		"Extensions in real use, such as `License` and `Host`, are not reported."},
	{"invalid-line", Warning, onUnusualLines(checkInvalidLine), "A line is neither a field nor a comment",
		"Often it is a path that lost its field, or a comment that lost its `#`."},
	{"misspelt-agent", Warning, onFile(checkMisspeltAgent), "A crawler's name is misspelt",
		"Only letter case may differ."},
	{"invalid-agent", Warning, onLines(syntax.UserAgent, checkInvalidAgent), "A User-agent line is not one name",
		"Lists, wildcards and whole headers do not reach the crawlers that they mention."},
	{"invisible-character", Error, onUnusualLines(checkInvisible), "A line holds an invisible character",
		"Crawlers take a no-break or zero-width space for part of the field or path."},

	// The file
	{"html", Error, onFile(checkHTML).inAnyContent(), "The file is a web page",
		"Serve plain text, or answer 404."},
	{"utf-16", Error, onFile(checkUTF16).inAnyContent(), "The file is saved as UTF-16",
		"Crawlers read only UTF-8."},
	{"not-robots", Error, onFile(checkNotRobots).inAnyContent(), "No line is understood",
		"The file may be an error message, compressed data or a document."},
	{"invalid-utf-8", Warning, onUnusualLines(checkInvalidUTF8), "The file is not valid UTF-8",
		"A path in Latin-1 does not match the URL that crawlers request."},
	{"bom", Note, onFile(checkBOM).repairing(), "The file starts with a byte order mark",
		"Google skips it, but some parsers lose the first line."},
	{"garbled-bom", Warning, onUnusualLines(checkGarbledBOM).inAnyContent(), "A byte order mark has turned into text",
		"Crawlers lose the line that `ï»¿` starts."},
	{"too-large", Error, onFile(checkTooLarge), "The file is over 500 KiB",
		"Crawlers read no further, and a rule that is cut in two blocks more than it says. No fix is safe in such a file."},
	{"long-line", Warning, onUnusualLines(checkLongLine), "A line is too long to be read whole",
		"Google reads its first 16,663 bytes."},
	{"file-name", Error, onFile(checkFileName).inAnyContent(), "The file's name is nearly robots.txt",
		"No crawler asks for `robot.txt` or `Robots.txt`."},
	{"no-sitemap", Note, onFile(checkNoSitemap), "No Sitemap line",
		"It tells every search engine where to find the site's pages."},
	{"relative-sitemap", Warning, onLines(syntax.Sitemap, checkRelativeSitemap), "A Sitemap is not a full URL",
		"It needs the scheme and host."},
	{"local-sitemap", Warning, onLines(syntax.Sitemap, checkLocalSitemap), "A Sitemap is on a host that crawlers cannot reach",
		"Usually a build was not told the site's address."},
	{"relative-license", Warning, onLines(syntax.License, checkRelativeLicense), "A License is not a full URL",
		"It must be the address of an RSL document."},
	{"private-path", Note, onLines(syntax.Disallow, checkPrivatePath), "A rule advertises a private-looking path",
		"Anyone can read robots.txt. Protect the path with a login."},

	// Where parsers disagree
	{"dialect-split", Note, onFile(checkDialectSplit), "Google and RFC 9309 read a line differently",
		"`crawlrules check --dialect` shows either reading."},
	{"blank-line-in-group", Note, onFile(checkBlankInGroup), "A blank line inside a group",
		"Old parsers end the group there."},
	{"star-first", Note, onFile(checkStarFirst), "The group for everyone comes before named groups",
		"Some old parsers obey the first group that fits them."},

	// Last, as it speaks of the others
	{"partly-checked", Note, onFile(checkUnfinished), "The file is too intricate to compare in full",
		"Checks that compare rules or groups have a fixed allowance of work. Checks of single lines, verdicts and " +
			"`diff` are not affected."},
}
