package source

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"path"
	"strings"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
	"github.com/crawlrules/crawlrules/wasm/lint"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// CheckStatus is the id of a finding on how a site answers.
const CheckStatus = "status"

// maxServedBytes is more than crawlers read, so that the rules they lose can be named.
const maxServedBytes = 8 << 20

// Outcome is what a crawler makes of the answer to its request for robots.txt.
type Outcome uint8

// The outcomes.
const (
	Served  Outcome = iota // the body holds the rules
	Missing                // the site has no rules, so everything is allowed
	Hidden                 // the site may have rules that it did not show; to a crawler, everything is allowed
	Failing                // everything is blocked
)

// Download gets the robots.txt that a site's answer amounts to. An error means that no whole answer came.
func Download(ctx context.Context, client *fetch.Client, address string) (*Source, error) {
	s := &Source{Kind: URL, Name: fetch.Redacted(address), FinalURL: address}
	response, err := client.Get(ctx, address)
	if err == nil {
		defer response.Body.Close()
		s.FinalURL, s.Status, s.Header = response.Request.URL.String(), response.StatusCode, response.Header
	}
	switch {
	case errors.Is(err, fetch.ErrRedirects), match.AvailabilityOf(s.Status) == match.Unavailable:
		if s.Outcome = Hidden; s.Status == http.StatusNotFound || s.Status == http.StatusGone {
			s.Outcome = Missing
		}
	case err != nil:
		return nil, err
	case match.AvailabilityOf(s.Status) == match.Unreachable:
		s.Outcome, s.Text = Failing, []byte(policy.ClosedFile())
	default:
		if s.Text, err = io.ReadAll(io.LimitReader(response.Body, maxServedBytes)); err != nil {
			return nil, err
		}
		if len(bytes.TrimSpace(s.Text)) == 0 && !isEmptyFile(address, response) {
			s.Outcome, s.Text = Hidden, nil
		}
	}
	if !s.Served() || isOtherContent(s.Text) {
		s.Warnings = []string{s.Meaning(theSite).String()}
		if s.Outcome != Missing {
			s.Unseen = errors.New(message.New("status.unseen", s.answer(s.Name)).String())
		}
	}
	return s, nil
}

// isEmptyFile tells an empty robots.txt from the empty answer of a firewall, of
// a script that failed, or of a login page.
func isEmptyFile(asked string, response *http.Response) bool {
	return response.StatusCode == http.StatusOK && !strings.Contains(strings.ToLower(response.Header.Get("Content-Type")), "html") &&
		(response.Request.URL.String() == asked || path.Ext(response.Request.URL.Path) == ".txt")
}

// isOtherContent reports whether a text has no group, and is a web page or a message.
func isOtherContent(text []byte) bool {
	file := syntax.Parse(text)
	return len(file.Groups) == 0 && (file.Content() == syntax.WebPage || file.Content() == syntax.OtherContent)
}

// Served is false when Text only stands in for a site's status.
func (s *Source) Served() bool { return s.Outcome == Served }

var theSite = message.New("status.site")

// answer says what a site did in place of showing its rules.
func (s *Source) answer(subject any) message.Message {
	switch {
	case s.Served():
		return message.New("status.page", subject)
	case s.Status == 0:
		return message.New("status.redirects", subject, match.MaxRedirects)
	case s.Outcome == Hidden && s.Status < 300:
		return message.New("status.empty", subject, fetch.StatusText(s.Status))
	}
	return message.New("status.answer", subject, fetch.StatusText(s.Status))
}

// Meaning says how a site that showed no rules answered, and what follows for
// crawlers. The subject of the sentence is a name or a message.
func (s *Source) Meaning(subject any) message.Message {
	switch answer := s.answer(subject); {
	case s.Status == http.StatusTooManyRequests:
		return message.New("status.too-many", answer)
	case s.Outcome == Failing:
		return message.New("status.failing", answer)
	case s.Outcome == Missing:
		return message.New("status.missing", answer)
	default:
		return message.New("status.hidden", answer)
	}
}

// StatusFinding says what a site's status means, where it served no file.
func (s *Source) StatusFinding(check string, severity lint.Severity) lint.Finding {
	wording := s.Meaning(theSite)
	return lint.Finding{Check: check, Severity: severity, Line: 1, Column: 1, Message: wording.String(), Wording: wording}
}
