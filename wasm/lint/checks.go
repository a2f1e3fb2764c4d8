package lint

import "github.com/crawlrules/crawlrules/wasm/syntax"

var checks = []Check{
	// Harm
	siteClosedCheck, fusedGroupsCheck, droppedRulesCheck, renderBlockedCheck, previewsBlockedCheck,
	aiSearchBlockedCheck, cancelledBlockCheck, trainingConsentCheck, hashInRuleCheck, sitemapBlockedCheck,

	// Lines that do nothing
	escapedLineEndCheck, outsideGroupCheck, fullURLCheck, hostInPathCheck, missingSlashCheck, literalSyntaxCheck, remarkInRuleCheck,
	joinedLinesCheck, emptyDisallowCheck,
	overruledAllowCheck, duplicateRuleCheck, shadowedRuleCheck, noindexCheck, pageDirectiveCheck, ignoredDelayCheck,
	invalidDelayCheck, invalidSignalCheck, misspeltFieldCheck, missingColonCheck, unknownFieldCheck, invalidLineCheck,
	misspeltAgentCheck, invalidAgentCheck, invisibleCheck,

	// The file
	htmlCheck, utf16Check, notRobotsCheck, invalidUTF8Check, bomCheck, garbledBOMCheck, tooLargeCheck, longLineCheck,
	fileNameCheck, noSitemapCheck, relativeSitemapCheck, localSitemapCheck, relativeLicenseCheck, privatePathCheck,

	// Where parsers disagree
	dialectSplitCheck, blankInGroupCheck, starFirstCheck,

	// Last, as it speaks of the others
	unfinishedCheck,
}

// lineCheck is a check that judges one line at a time.
type lineCheck func(p *pass, line *syntax.Line, value string)

func (p *pass) each(lines []*syntax.Line, check lineCheck) {
	for _, line := range lines {
		check(p, line, p.Value(line))
	}
}

func onLines(kind syntax.Kind, check lineCheck) func(*pass) {
	return func(p *pass) { p.each(p.byKind[kind], check) }
}

func onUnusualLines(check lineCheck) func(*pass) {
	return func(p *pass) { p.each(p.unusual, check) }
}

func onUnusualRules(check lineCheck) func(*pass) {
	return onUnusualLines(func(p *pass, line *syntax.Line, value string) {
		if isObeyed(line) {
			check(p, line, value)
		}
	})
}
