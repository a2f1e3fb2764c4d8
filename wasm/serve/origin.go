package serve

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// How the Worker and the Go handler ask an origin for its robots.txt, and keep the merged files.
const (
	refreshAfter   = 5 * time.Minute  // an older merge is still served, while the origin is asked again
	waitAfter      = time.Hour        // from this age on, a request waits for that answer
	retryAfter     = 10 * time.Second // after a failure
	originTimeout  = 8 * time.Second
	maxBaseBytes   = syntax.MaxFileBytes + 1 // enough to tell that a file goes on
	maxMergedHosts = 256
	maxMergedBytes = 4 << 20 // of all hosts' files
	originAgent    = "crawlrules (merges this site's robots.txt)"
)

// identityHeaders are those by which a firewall knows a crawler.
var identityHeaders = []string{"user-agent", "from", "cf-connecting-ip", "x-forwarded-for", "x-real-ip", "signature", "signature-input", "signature-agent"}

// origin keeps each host's merged edition.
type origin struct {
	handler http.Handler
	mutex   sync.Mutex
	hosts   map[string]*mergedHost
}

type mergedHost struct {
	edition *Edition // nil until a merge succeeds
	failure string   // the last that was reported
	used    time.Time
	due     time.Time
	asking  chan struct{} // closed once the origin has answered
}

// size counts only a host that has a file of its own.
func (h *mergedHost) size() int {
	if h.edition == nil || len(h.edition.base) == 0 {
		return 0
	}
	return len(h.edition.text)
}

// askingOrigin marks the context of the site's own request, which a mux may hand back to it.
type askingOrigin struct{}

// mergedFor returns nil until a merge succeeds for the request's host.
func (s *Site) mergedFor(r *http.Request) *Edition {
	o, name, now := s.origin, strings.ToLower(r.Host), time.Now()
	o.mutex.Lock()
	defer o.mutex.Unlock()
	host := o.hosts[name]
	if host == nil {
		host = &mergedHost{}
		o.hosts[name] = host
	}
	host.used = now
	if host.asking == nil && !now.Before(host.due) {
		host.asking = make(chan struct{})
		go s.refresh(host, originRequest(r))
	}
	if asking := host.asking; asking != nil && (host.edition == nil || now.Sub(host.due) > waitAfter-refreshAfter) {
		o.mutex.Unlock()
		select {
		case <-asking:
		case <-r.Context().Done():
		}
		o.mutex.Lock()
	}
	return host.edition
}

// askAsVisitor is for a host that only seems to have no file. The origin may show the site a
// challenge that looks like an ordinary page, and show a crawler the file. So each visitor
// gets what the origin gives that visitor, and no one else does. It returns nil on a failure.
func (s *Site) askAsVisitor(r *http.Request) *Edition {
	request := originRequest(r)
	for _, name := range identityHeaders {
		if values := r.Header.Values(name); len(values) > 0 {
			request.Header[http.CanonicalHeaderKey(name)] = slices.Clone(values)
		}
	}
	base, err := s.origin.ask(request)
	if err != nil && !errors.Is(err, errPage) {
		return nil
	}
	merged, _, err := s.merge(base)
	if err != nil {
		return nil
	}
	return merged.notToBeStored()
}

// originRequest has none of the visitor's headers, as its answer may be served to everyone.
func originRequest(r *http.Request) *http.Request {
	ctx := context.WithValue(context.Background(), askingOrigin{}, true)
	// Only under a server does a reverse proxy panic when its origin breaks off, and not pass half a file for the whole.
	ctx = context.WithValue(ctx, http.ServerContextKey, r.Context().Value(http.ServerContextKey))
	request := (&http.Request{
		Method: http.MethodGet, Host: r.Host, URL: &url.URL{Path: "/robots.txt"}, RequestURI: "/robots.txt", Body: http.NoBody,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1, TLS: r.TLS, RemoteAddr: r.RemoteAddr,
		Header: http.Header{"User-Agent": {originAgent}, "Accept": {"text/plain, */*"}},
	}).WithContext(ctx)
	if proto := r.Header.Get("X-Forwarded-Proto"); proto == "https" {
		request.Header.Set("X-Forwarded-Proto", proto)
	}
	return request
}

func (s *Site) refresh(host *mergedHost, request *http.Request) {
	edition, err := s.askAndMerge(request, host.edition)
	if errors.Is(err, errPage) && host.size() == 0 {
		edition, err = s.production.notToBeStored(), nil
	}
	failure, wait := "", refreshAfter
	if err != nil {
		edition, failure, wait = host.edition, fmt.Sprintf("the robots.txt of %q is not merged: %v", request.Host, err), retryAfter
		if failure != host.failure {
			s.warn(policy.Warning{ID: "origin-failed", Message: failure})
		}
	}
	s.origin.mutex.Lock()
	defer s.origin.mutex.Unlock()
	close(host.asking)
	*host = mergedHost{edition: edition, failure: failure, used: host.used, due: time.Now().Add(wait)}
	s.origin.trim()
}

// askAndMerge returns the last edition again if the origin's file is unchanged.
func (s *Site) askAndMerge(request *http.Request, last *Edition) (*Edition, error) {
	base, err := s.origin.ask(request)
	if err != nil {
		return nil, err
	}
	if last != nil && len(base) > 0 && bytes.Equal(base, last.base) {
		return last, nil
	}
	merged, warnings, err := s.merge(base)
	for _, warning := range warnings {
		s.warn(warning)
	}
	return merged, err
}

// trim keeps the hosts with a file of their own first, since clients can make up the others, and then the latest used.
func (o *origin) trim() {
	size := 0
	for i, name := range slices.SortedFunc(maps.Keys(o.hosts), func(first, second string) int {
		a, b := o.hosts[first], o.hosts[second]
		return cmp.Or(min(b.size(), 1)-min(a.size(), 1), b.used.Compare(a.used))
	}) {
		if size += o.hosts[name].size(); i >= maxMergedHosts || size > maxMergedBytes {
			delete(o.hosts, name)
		}
	}
}

// ask returns the origin's file. It gives up on a handler that outlasts its context.
func (o *origin) ask(request *http.Request) (base []byte, err error) {
	ctx, cancel := context.WithTimeout(request.Context(), originTimeout)
	defer cancel()
	answered := make(chan originAnswer, 1)
	go func() { answered <- o.follow(request.WithContext(ctx)) }()
	select {
	case answer := <-answered:
		if ctx.Err() == nil {
			return answer.base()
		}
	case <-ctx.Done():
	}
	return nil, errors.New("the origin does not answer in time")
}

// follow follows redirects within the host and its www twin; the handler knows no other.
func (o *origin) follow(request *http.Request) originAnswer {
	for redirects := 0; ; redirects++ {
		answer := &recorder{header: http.Header{}}
		answer.record(o.handler, request)
		here := url.URL{Scheme: "https", Host: request.Host, Path: request.URL.Path}
		next, err := here.Parse(answer.header.Get("Location"))
		if answer.status/100 != 3 || err != nil || redirects == match.MaxRedirects ||
			strings.TrimPrefix(next.Host, "www.") != strings.TrimPrefix(request.Host, "www.") {
			return answer.originAnswer
		}
		request = request.Clone(request.Context())
		request.Host, request.RequestURI = next.Host, next.RequestURI()
		request.URL = &url.URL{Path: next.Path, RawPath: next.RawPath, RawQuery: next.RawQuery}
		if next.Scheme == "https" {
			request.Header.Set("X-Forwarded-Proto", "https")
		}
	}
}

// recorder keeps the start of a handler's answer.
type recorder struct {
	originAnswer
	header http.Header
}

func (r *recorder) record(handler http.Handler, request *http.Request) {
	defer func() {
		if recover() != nil {
			r.status = http.StatusInternalServerError
		}
	}()
	handler.ServeHTTP(r, request)
	r.WriteHeader(http.StatusOK)
	r.contentType = r.header.Get("Content-Type")
}

func (r *recorder) Header() http.Header { return r.header }

func (r *recorder) WriteHeader(status int) {
	if r.status == 0 && status >= http.StatusOK {
		r.status = status
	}
}

func (r *recorder) Write(data []byte) (int, error) {
	r.WriteHeader(http.StatusOK)
	r.body = append(r.body, data[:min(len(data), maxBaseBytes-len(r.body))]...)
	return len(data), nil
}
