package serve

import (
	"bufio"
	"cmp"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
)

// ServeHTTP answers with the robots.txt of the request's host, whatever the path.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e := s.For(r.Host)
	if s.origin != nil && !e.staging && isFetch(r.Method) {
		if r.Context().Value(askingOrigin{}) != nil {
			http.NotFound(w, r) // the origin is the site itself
			return
		}
		if e = s.mergedFor(r); e != nil && e.unstored {
			e = s.askAsVisitor(r)
		}
		if e == nil {
			unavailable().write(w)
			return
		}
	}
	e.ServeHTTP(w, r)
}

// ServeHTTP answers with the edition's robots.txt, whatever the host and path.
func (e *Edition) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e.Robots(r.Method, strings.Join(r.Header.Values("If-None-Match"), ",")).write(w)
}

// Middleware answers /robots.txt, and hands next every other request that the
// policy does not refuse. It adds X-Robots-Tag where the policy asks for it.
func (s *Site) Middleware(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		target := requestTarget(r)
		if isRobots(target) {
			s.ServeHTTP(w, r)
			return
		}
		e := s.For(r.Host)
		if s.dependsOnBase(e, r.Method, r.UserAgent()) && r.Context().Value(askingOrigin{}) == nil {
			e = cmp.Or(s.mergedFor(r), e) // every merge disallows what the policy's own file does
		}
		decision := e.DecideRequest(r.Method, r.UserAgent(), target)
		if decision.Noindex || decision.ForAll != "" || decision.ForNamed != "" {
			tagged := &taggingWriter{ResponseWriter: w, decision: decision}
			defer tagged.tag() // for a handler that writes nothing
			w = tagged
		}
		if decision.Refuse {
			Refusal().write(w)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// requestTarget prefers the bytes that the client sent, which are what it
// compared with the rules: net/url escapes some characters anew.
func requestTarget(r *http.Request) string {
	if strings.HasPrefix(r.RequestURI, "/") {
		return r.RequestURI
	}
	return r.URL.RequestURI()
}

func (a Answer) write(w http.ResponseWriter) {
	for name, value := range a.Headers {
		w.Header().Set(name, value)
	}
	if a.Body != "" {
		w.Header().Set("Content-Length", strconv.Itoa(len(a.Body)))
	}
	w.WriteHeader(a.Status)
	_, _ = io.WriteString(w, a.Body) // an error means that the client has left
}

// taggingWriter adds its header last, so that a handler's own cannot replace it.
type taggingWriter struct {
	http.ResponseWriter
	decision Decision
	tagged   bool
}

func (w *taggingWriter) tag() {
	if !w.tagged {
		w.tagged = true
		w.decision.Tag(w.Header())
	}
}

func (w *taggingWriter) WriteHeader(status int) {
	if status >= http.StatusOK {
		w.tag()
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w *taggingWriter) Write(data []byte) (int, error) {
	w.tag()
	return w.ResponseWriter.Write(data)
}

// Flush and Hijack are for handlers that assert them; Unwrap is for all the rest.
func (w *taggingWriter) Flush() {
	w.tag()
	_ = http.NewResponseController(w.ResponseWriter).Flush() // the next Write reports a failure
}

func (w *taggingWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return http.NewResponseController(w.ResponseWriter).Hijack()
}

func (w *taggingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
