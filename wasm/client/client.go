// Package client fetches, keeps and obeys the robots.txt of any number of sites,
// as RFC 9309 asks of a crawler. It makes requests only through its caller's
// HTTP client.
package client

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"sync"
	"time"

	"github.com/crawlrules/crawlrules/wasm/match"
)

// Options configure a Client. The zero value is ready to use.
type Options struct {
	// UserAgent is the header of its requests. The default is the agent.
	UserAgent string
	// Timeout bounds one fetch, with its redirects and body. The default is 30 s.
	Timeout time.Duration
	// The client remembers at most MaxOrigins (by default 10,000), with files of MaxBytes
	// in all (by default 64 MiB). It forgets those first that it has not used for longest.
	MaxOrigins, MaxBytes int
	// Clock replaces the system's for the cache and for Wait, in tests.
	Clock Clock
}

// Clock has the functions of package time that a Client uses.
type Clock interface {
	Now() time.Time
	After(time.Duration) <-chan time.Time
}

type systemClock struct{}

func (systemClock) Now() time.Time                         { return time.Now() }
func (systemClock) After(d time.Duration) <-chan time.Time { return time.After(d) }

// Client answers for one crawler. It is safe for concurrent use. Its methods fail
// only if the URL is not a whole http(s) one, or the context ends: a site's
// failure is a verdict.
type Client struct {
	http    http.Client
	agent   string
	options Options

	mutex    sync.Mutex
	origins  cache[*entry]
	visits   cache[time.Time] // when Wait last returned, by host name
	fetching map[string]*sharedFetch
}

// New returns a client for an agent, which is a product token or a whole
// User-Agent header.
func New(httpClient *http.Client, agent string, options Options) *Client {
	options.UserAgent = cmp.Or(options.UserAgent, agent)
	options.Timeout = cmp.Or(options.Timeout, 30*time.Second)
	if options.Clock == nil {
		options.Clock = systemClock{}
	}
	count, bytes := cmp.Or(options.MaxOrigins, 10_000), cmp.Or(options.MaxBytes, 64<<20)
	return &Client{
		http: withRedirectLimit(*httpClient), agent: agent, options: options,
		origins: newCache[*entry](count, bytes), visits: newCache[time.Time](count, math.MaxInt),
		fetching: map[string]*sharedFetch{},
	}
}

// Robots is what holds for the crawler on one origin. It is shared, and read-only.
type Robots struct {
	*match.Matcher
	Sitemaps []string
	Delay    time.Duration // the Crawl-delay, or 0
	Status   int           // of the latest answer, or 0 if none came
	Err      error         // why none came
	Stale    bool          // the site is unreachable, and this is the last good copy
}

// Allowed reports whether the crawler may fetch a URL.
func (c *Client) Allowed(ctx context.Context, url string) (bool, error) {
	robots, err := c.Robots(ctx, url)
	return err == nil && robots.Allowed(url), err
}

// Explain gives the verdict of Allowed, with the rule and group that decide it.
func (c *Client) Explain(ctx context.Context, url string) (match.Verdict, error) {
	robots, err := c.Robots(ctx, url)
	if err != nil {
		return match.Verdict{}, err
	}
	return robots.Explain(url), nil
}

// Wait returns once the site's delay has passed since it last returned for the
// URL's host. Concurrent callers are let through one at a time, in no set order.
func (c *Client) Wait(ctx context.Context, url string) error {
	robots, err := c.Robots(ctx, url)
	if err != nil || robots.Delay == 0 {
		return err
	}
	_, host, _ := originOf(url) // Robots has accepted it
	for rest := c.visit(host, robots.Delay); rest > 0; rest = c.visit(host, robots.Delay) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-c.options.Clock.After(rest):
		}
	}
	return nil
}

// visit notes a visit if one is due, and otherwise says how long that will take.
func (c *Client) visit(host string, delay time.Duration) (rest time.Duration) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	now := c.options.Clock.Now()
	if last, found := c.visits.get(host); found && now.Sub(last) < delay {
		return delay - now.Sub(last)
	}
	c.visits.put(host, now, 0)
	return 0
}

// sharedFetch goes on for as long as any caller waits for it.
type sharedFetch struct {
	callers int
	cancel  context.CancelFunc
	done    chan struct{}
	robots  *Robots
}

// Robots returns what holds on the origin of a URL. It fetches the robots.txt if it has no fresh answer.
func (c *Client) Robots(ctx context.Context, url string) (*Robots, error) {
	origin, _, err := originOf(url)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	c.mutex.Lock()
	known, _ := c.origins.get(origin)
	if known != nil && c.options.Clock.Now().Before(known.expires) {
		c.mutex.Unlock()
		return &known.Robots, nil
	}
	shared := c.fetching[origin]
	if shared == nil {
		shared = c.startFetch(ctx, origin, known)
	}
	shared.callers++
	c.mutex.Unlock()

	select {
	case <-shared.done:
		return shared.robots, nil
	case <-ctx.Done():
		c.mutex.Lock()
		defer c.mutex.Unlock()
		if shared.callers--; shared.callers == 0 && c.fetching[origin] == shared {
			delete(c.fetching, origin)
			shared.cancel()
		}
		return nil, ctx.Err()
	}
}

// startFetch needs the mutex.
func (c *Client) startFetch(ctx context.Context, origin string, previous *entry) *sharedFetch {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), c.options.Timeout)
	shared := &sharedFetch{cancel: cancel, done: make(chan struct{})}
	c.fetching[origin] = shared
	go func() {
		defer cancel()
		fetched := c.fetch(ctx, origin, previous)
		c.mutex.Lock()
		defer c.mutex.Unlock()
		// A fetch that all its callers gave up says nothing about the site.
		if c.fetching[origin] == shared {
			delete(c.fetching, origin)
			c.origins.put(origin, fetched, fetched.size)
		}
		shared.robots = &fetched.Robots
		close(shared.done)
	}()
	return shared
}
