module github.com/crawlrules/crawlrules/docs/tests

go 1.26.0

require (
	github.com/yuin/goldmark v1.8.8
	golang.org/x/tools v0.53.0
	mvdan.cc/sh/v3 v3.15.0
)

require (
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/term v0.48.0 // indirect
)
