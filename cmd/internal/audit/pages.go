package audit

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/cmd/internal/terminal"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

func (a *auditor) checkHomePage(ctx context.Context) {
	home := &page{asked: a.origin.String() + "/"}
	if err := home.fetch(ctx, a.client); err != nil {
		a.reportUnread(homePageCheck.as(a.unlessStaging(lint.Warning)), "audit.home-page", home.asked, err)
		return
	}
	a.judgeOpenPage(home) // even on another host, as the site is found there or not at all
	if !a.isOwn(home.address) {
		a.movedTo = home.url.Scheme + "://" + home.url.Host
		a.report(homePageCheck.as(lint.Note), "audit.home-page.moved", a.movedTo)
		return
	}
	a.judgeResources(home)
	a.noteLinks(home)
}

// checkListedPages reads pages of the sitemap that search engines may fetch.
func (a *auditor) checkListedPages(ctx context.Context) {
	if !a.enabled(pageNoindexCheck, noindexMissingCheck, directiveMissingCheck, resourceBlockedCheck, pageUnreadCheck) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, a.Limits.Time)
	defer cancel()
	unread, examples := 0, []message.Message{}
	for p, err := range a.fetchPages(ctx, a.listed.urls()) {
		if ctx.Err() != nil {
			a.report(incompleteCheck, "audit.incomplete.pages.time", a.Limits.Time.String())
			break
		}
		if p.status == http.StatusTooManyRequests {
			a.report(incompleteCheck, "audit.incomplete.pages", causeOf(err))
			break
		}
		if err != nil {
			if unread++; unread <= mostNamed {
				examples = append(examples, message.New("audit.with-cause", fetch.Redacted(p.asked), causeOf(err)))
			}
		} else if a.isOwn(p.address) {
			a.judgeOpenPage(p)
			a.judgeResources(p)
		}
	}
	if unread > 0 {
		a.report(pageUnreadCheck, "audit.page-unreadable", firstFew(examples, unread))
	}
	if a.listed.total > a.listed.size {
		a.report(incompleteCheck.as(lint.Note), "audit.incomplete.sample", terminal.Number(a.listed.total), terminal.Number(a.listed.size))
	}
}

// judgeOpenPage judges the directives of a page that search engines are meant to list.
func (a *auditor) judgeOpenPage(p *page) {
	if a.judged[p.address] {
		return
	}
	a.OpenPages++
	a.judgeAskedTags(p)
	for _, n := range p.noindex {
		switch {
		case asksFor(a.askedTags(p), n):
		case n.engine == everyEngine && n.inHeader:
			a.tally(pageNoindexCheck, "audit.page-noindex.header", "", p.address)
		case n.engine == everyEngine:
			a.tally(pageNoindexCheck, "audit.page-noindex.tag", "", p.address)
		case n.inHeader:
			a.tally(pageNoindexCheck, "audit.page-noindex.header-to-one", n.engine, p.address)
		default:
			a.tally(pageNoindexCheck, "audit.page-noindex.tag-to-one", n.engine, p.address)
		}
	}
}

// askedTags returns what the policy wants a page to say.
func (a *auditor) askedTags(p *page) []model.Tag {
	switch {
	case a.Intended == nil:
		return nil
	case a.isStaging():
		return a.Intended.Compiled.Tags(a.Intended.Generated.Mode)
	}
	return a.Intended.Compiled.TagsOf(p.address)
}

// judgeAskedTags finds what a page lacks of the policy's noindex and indexing.
func (a *auditor) judgeAskedTags(p *page) {
	a.judged[p.address] = true
	for _, tag := range a.askedTags(p) {
		if tag.IsNoindex() && !p.saysNoindexTo(everyEngine) {
			a.tally(noindexMissingCheck, "audit.noindex-missing", "", p.address)
		} else if !tag.IsNoindex() && !p.carries(tag) {
			a.tally(directiveMissingCheck, "audit.directive-missing", tag.Header(), p.address)
		}
	}
}

// asksFor reports whether one of the tags keeps a page from that engine too.
func asksFor(tags []model.Tag, n noindex) bool {
	return slices.ContainsFunc(tags, func(tag model.Tag) bool {
		return slices.ContainsFunc(directivesIn(cmp.Or(tag.Agent, everyEngine), tag.Directives), func(d directive) bool {
			return d.dropsFrom == everyEngine || d.dropsFrom == n.engine
		})
	})
}
