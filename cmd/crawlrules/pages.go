package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/source"
	"github.com/crawlrules/crawlrules/cmd/internal/urls"
)

// pages are the real URLs that arguments, --urls and --sitemap name.
type pages struct {
	*app
	arguments, lists, sitemaps []string
	warn                       func(error)
}

// pageFlags adds --urls and --sitemap.
func (a *app) pageFlags(cmd *cobra.Command) *pages {
	p := &pages{app: a, warn: func(warning error) { a.warnf("%v", warning) }}
	cmd.Flags().StringArrayVar(&p.lists, "urls", nil, "read URLs from a list or CSV `FILE`, or from - for standard input")
	cmd.Flags().StringArrayVar(&p.sitemaps, "sitemap", nil, "read URLs from a sitemap or sitemap index at `FILE|URL`")
	return p
}

// given reports whether there is a list or a sitemap.
func (p *pages) given() bool { return len(p.lists)+len(p.sitemaps) > 0 }

// each visits the URLs, up to the first error.
func (p *pages) each(ctx context.Context, visit func(url string) error) error {
	// No argument gets a verdict if another is bad.
	for _, step := range []func(string) error{urls.Validate, visit} {
		for _, url := range p.arguments {
			if err := step(url); err != nil {
				return err
			}
		}
	}
	for _, path := range p.lists {
		if err := p.readList(path, visit); err != nil {
			return err
		}
	}
	for _, location := range p.sitemaps {
		for url, err := range urls.Sitemaps(fetch.New(p.fetch)).Pages(ctx, location) {
			if err == nil {
				err = visit(url)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *pages) readList(path string, visit func(url string) error) error {
	switch {
	case fetch.IsURL(path):
		return errors.New("--urls reads a file; give a URL to check as an argument, and one of a list or sitemap with --sitemap")
	case path == "-":
		if err := p.takeStdin(); err != nil {
			return err
		}
		return urls.List(source.StdinName, p.stdin, p.warn, visit)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return urls.List(path, file, p.warn, visit)
}
