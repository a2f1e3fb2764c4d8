package client

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

const (
	life = 24 * time.Hour // of any answer that a site gives
	// A site that has been unreachable for some time is asked again after that time, within these bounds.
	soonestRetry, latestRetry = time.Minute, time.Hour

	longestDelay = 1 << 32 // seconds; more would overflow a Duration
	longestHost  = 1 << 10 // the DNS allows 253 bytes, but those may be escaped
)

// entry is what the cache keeps of an origin.
type entry struct {
	Robots
	size         int
	expires      time.Time
	failingSince time.Time
}

// fetch asks a site, and gives what holds from now on. The previous entry may be nil.
func (c *Client) fetch(ctx context.Context, origin string, previous *entry) *entry {
	status, body, err := c.get(ctx, origin+"/robots.txt")
	now := c.options.Clock.Now()
	e := &entry{size: len(origin) + len(body), expires: now.Add(life)}
	e.Matcher = match.FromResponse(status, body, c.agent)
	switch match.AvailabilityOf(status) {
	case match.Served:
		hints := match.Resolve(c.agent).Hints(body, origin)
		e.Sitemaps, e.Delay = hints.Sitemaps, time.Duration(min(hints.Delay, longestDelay)*float64(time.Second))
	case match.Unreachable:
		if previous = cmp.Or(previous, &entry{}); previous.Stale || match.AvailabilityOf(previous.Status) == match.Served {
			e.Robots, e.size = previous.Robots, previous.size
			e.Stale = true
		}
		e.failingSince = cmp.Or(previous.failingSince, now)
		e.expires = now.Add(min(max(now.Sub(e.failingSince), soonestRetry), latestRetry))
	}
	e.Status, e.Err = status, err
	return e
}

// get gives the status 0 if no whole answer came, as part of a file could allow what the rest forbids.
func (c *Client) get(ctx context.Context, address string) (status int, body []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("User-Agent", c.options.UserAgent)
	response, err := c.http.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	if match.AvailabilityOf(response.StatusCode) == match.Served {
		if body, err = io.ReadAll(io.LimitReader(response.Body, syntax.MaxFileBytes)); err != nil {
			return 0, nil, err
		}
	}
	return response.StatusCode, body, nil
}

// withRedirectLimit keeps the client's own check, which may guard a private network.
func withRedirectLimit(client http.Client) http.Client {
	own := client.CheckRedirect
	client.CheckRedirect = func(next *http.Request, earlier []*http.Request) error {
		if len(earlier) > match.MaxRedirects {
			return http.ErrUseLastResponse
		}
		if own == nil {
			return nil
		}
		// A crawler often turns redirects off for its pages. Here that would allow everything.
		if err := own(next, earlier); !errors.Is(err, http.ErrUseLastResponse) {
			return err
		}
		return nil
	}
	return client
}

var usualPorts = map[string]string{"http": ":80", "https": ":443"}

// originOf reads no further than the host, as url.Parse refuses paths that crawlers meet.
func originOf(address string) (origin, host string, err error) {
	scheme, authority, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(authority, "/?#"); end >= 0 {
		authority = authority[:end]
	}
	u, err := url.Parse(scheme + "://" + authority)
	if err != nil || usualPorts[u.Scheme] == "" || u.Hostname() == "" || len(u.Host) > longestHost {
		return "", "", errors.New(strconv.Quote(address[:min(len(address), 80)]) + " is not a whole http or https URL")
	}
	authority = strings.TrimSuffix(strings.TrimSuffix(u.Host, ":"), usualPorts[u.Scheme])
	return u.Scheme + "://" + strings.ToLower(authority), strings.ToLower(u.Hostname()), nil
}
