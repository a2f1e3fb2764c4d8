// Package fetch gets files over HTTP as a crawler does, and keeps a public site
// from pointing it at a private network.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/crawlrules/crawlrules/cmd/internal/system"
	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// DefaultTimeout is how long a server may keep a client waiting.
const DefaultTimeout = 30 * time.Second

// Error is a failure that is put in our own words, and so can be translated.
type Error struct{ message.Message }

func (e *Error) Error() string { return e.String() }

// ErrRedirects means that a redirect came after match.MaxRedirects others.
var ErrRedirects = &Error{message.New("status.error.redirects", match.MaxRedirects)}

// Options configure a Client. The zero value is ready to use.
type Options struct {
	UserAgent string
	// Timeout bounds the time spent waiting for one response, body included.
	Timeout time.Duration
	// Private replaces the judgement of which addresses are private, for tests.
	Private func(netip.AddrPort) bool
}

// Client fetches one URL that the user gave, and whatever that leads to.
type Client struct {
	http    http.Client
	options Options
	guard
}

// New returns a client. It uses no proxy, which would hide the address dialled.
func New(options Options) *Client {
	if options.Private == nil {
		options.Private = isPrivate
	}
	c := &Client{options: options, guard: guard{private: options.Private}}
	c.http.Transport = &http.Transport{
		DialContext: c.dial, DialTLSContext: system.WithTLS(c.dial),
		ForceAttemptHTTP2: true, MaxIdleConns: 16, MaxResponseHeaderBytes: 1 << 20,
	}
	c.http.CheckRedirect = func(_ *http.Request, earlier []*http.Request) error {
		if len(earlier) > match.MaxRedirects {
			return ErrRedirects
		}
		return nil
	}
	return c
}

// IsURL reports whether text starts as an http or https URL does.
func IsURL(text string) bool {
	scheme, _, found := strings.Cut(text[:min(len(text), len("https://"))], "://")
	return found && (strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http"))
}

// SameHost reports whether two URLs have one host name, whatever their ports.
func SameHost(a, b string) bool { return hostName(a) == hostName(b) }

// hostName reads no further than the host, as url.Parse refuses paths that crawlers accept.
func hostName(address string) string {
	_, host, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(host, "/?#"); end >= 0 {
		host = host[:end]
	}
	return model.HostName(host[strings.LastIndexByte(host, '@')+1:])
}

// Redacted returns a URL without its password, for messages.
func Redacted(address string) string {
	if u, err := url.Parse(address); err == nil && u.User != nil {
		return u.Redacted()
	}
	return address
}

// Get requests a URL. Its errors do not repeat the URL.
func (c *Client) Get(ctx context.Context, address string) (*http.Response, error) {
	request, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	request.Header.Set("User-Agent", cmp.Or(c.options.UserAgent, "crawlrules"))
	ctx, cancel := context.WithCancelCause(ctx)
	body := &timedBody{timeout: cmp.Or(c.options.Timeout, DefaultTimeout), cancel: cancel}
	stop := body.startClock()
	response, err := c.http.Do(request.WithContext(ctx))
	stop()
	if err != nil {
		cancel(nil)
		return nil, errors.Unwrap(err)
	}
	body.body, response.Body = response.Body, body
	return response, nil
}

// Open requests a URL, and takes any status but success for an error.
func (c *Client) Open(ctx context.Context, address string) (io.ReadCloser, error) {
	response, err := c.Get(ctx, address)
	if err != nil {
		return nil, err
	}
	if response.StatusCode/100 != 2 {
		response.Body.Close()
		return nil, StatusError(response.StatusCode)
	}
	return response.Body, nil
}

// StatusError is the error for a status that is not the one wanted.
func StatusError(status int) error {
	return &Error{message.New("status.error.answer", StatusText(status))}
}

// StatusText gives a status as "404 Not Found".
func StatusText(status int) string {
	return strings.TrimSpace(fmt.Sprint(status, " ", http.StatusText(status)))
}

// timedBody has a timeout that runs only while we wait for the server, so that
// a paused pager on our output does not count against it.
type timedBody struct {
	body            io.ReadCloser
	timeout, waited time.Duration
	cancel          context.CancelCauseFunc
}

func (b *timedBody) startClock() (stop func()) {
	began := time.Now()
	timer := time.AfterFunc(b.timeout-b.waited, func() { b.cancel(&Error{message.New("status.error.timeout", b.timeout.String())}) })
	return func() {
		timer.Stop()
		b.waited += time.Since(began)
	}
}

func (b *timedBody) Read(p []byte) (int, error) {
	defer b.startClock()()
	return b.body.Read(p)
}

func (b *timedBody) Close() error {
	defer b.cancel(nil)
	return b.body.Close()
}
