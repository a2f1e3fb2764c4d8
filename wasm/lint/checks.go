package lint

var checks = []*Check{
	// Harm
	&siteClosedCheck, &fusedGroupsCheck, &droppedRulesCheck, &renderBlockedCheck, &previewsBlockedCheck,
	&aiSearchBlockedCheck, &cancelledBlockCheck, &trainingConsentCheck, &hashInRuleCheck,

	// Lines that do nothing
	&outsideGroupCheck, &fullURLCheck, &missingSlashCheck, &joinedLinesCheck, &emptyDisallowCheck,
	&overruledAllowCheck, &duplicateRuleCheck, &shadowedRuleCheck, &noindexCheck, &ignoredDelayCheck,
	&invalidDelayCheck, &invalidSignalCheck, &misspeltFieldCheck, &missingColonCheck, &unknownFieldCheck, &invalidLineCheck,
	&misspeltAgentCheck, &invalidAgentCheck, &invisibleCheck,

	// The file
	&htmlCheck, &utf16Check, &notRobotsCheck, &invalidUTF8Check, &bomCheck, &tooLargeCheck, &longLineCheck,
	&fileNameCheck, &noSitemapCheck, &relativeSitemapCheck, &localSitemapCheck, &privatePathCheck,

	// Where parsers disagree
	&dialectSplitCheck, &blankInGroupCheck, &starFirstCheck,
}
