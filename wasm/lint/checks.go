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

func onLines(kind syntax.Kind, check lineCheck) func(*pass) {
	return func(p *pass) { p.each(kind, func(line *syntax.Line, value string) { check(p, line, value) }) }
}

func onUnusualLines(check lineCheck) func(*pass) {
	return func(p *pass) {
		for _, line := range p.unusual {
			check(p, line, p.Value(line))
		}
	}
}

func onUnusualRules(check lineCheck) func(*pass) {
	return onUnusualLines(func(p *pass, line *syntax.Line, value string) {
		if isObeyed(line) {
			check(p, line, value)
		}
	})
}
