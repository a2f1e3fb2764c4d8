// Package accesslog reads the lines of web servers' access logs. It recognises
// the format of each line by its shape, so one log may mix several.
package accesslog

import (
	"strings"
	"unsafe"
)

// Format is a kind of log.
type Format uint8

// The formats. JSON is any object with the usual names of nginx's variables.
const (
	Combined Format = iota
	Common
	Traefik
	ProxyManager
	HAProxy
	ALB
	S3
	CloudFront
	W3C
	JSON
	Caddy
	TraefikJSON
	Cloudflare
	GoogleCloud
	Vercel
	Netlify
	Fastly
	Formats // how many there are
)

func (f Format) String() string {
	return [Formats]string{
		"combined", "common", "traefik", "nginx-proxy-manager", "haproxy", "alb", "s3", "cloudfront", "w3c",
		"json", "caddy", "traefik-json", "cloudflare", "google-cloud", "vercel", "netlify", "fastly",
	}[f]
}

// Kind is what a line turns out to be.
type Kind uint8

// The kinds of line.
const (
	Junk     Kind = iota // of no known format
	Cut                  // starts as a request, and ends too soon
	Blank                // or a directive
	Internal             // a platform's request to itself, which no client made
	Parsed
)

// Request is what a line says. What the line lacks is empty or zero.
type Request struct {
	Format                        Format
	Time                          int // seconds since 1970
	Address, Host, Method, Header string
	Status, Bytes                 int
	// ID is set where one request can have several lines.
	ID string

	// Most requests are not a crawler's, so these stay encoded until Target is called.
	path, query string
	escapes     escapes
}

// Reader reads lines. The text of a Request is part of its line, or else holds until Reset.
type Reader struct {
	// Fields is the latest #Fields directive, which names the columns of the lines after it.
	Fields string

	columns     []role
	columnsOf   string
	layout      layout
	innerLayout layout // of what Docker wraps
	clock       clock
	values      values
	decoded     []byte
	marked
}

// Reset takes back the memory of earlier requests.
func (r *Reader) Reset() { r.decoded = r.decoded[:0] }

// Read fills q from the first line of text, and returns the lines after it.
func (r *Reader) Read(text string, q *Request) (kind Kind, rest string) {
	*q = Request{}
	length := r.take(text)
	if length > MaxLine {
		_, rest, _ = strings.Cut(text, "\n")
		return Junk, rest
	}
	rest = text[min(length+1, len(text)):]
	if kind = r.readAny(q); kind != Parsed {
		return kind, rest
	}
	if q.Header == "-" {
		q.Header = ""
	}
	if r.backslash || q.escapes != backslashes {
		q.Header = r.decodeHeader(q.Header, q.escapes)
	} else {
		q.escapes = noEscapes
	}
	if q.path != "" && q.path[0] != '/' {
		q.splitURL()
	}
	return Parsed, rest
}

func (r *Reader) readAny(q *Request) Kind {
	line := trimStart(r.line)
	start := len(r.line) - len(line)
	switch {
	case line == "":
		return Blank
	case line[0] == '{':
		return r.readJSON(start, q)
	case line[0] == '#' && strings.IndexByte(line, '\r') < 0:
		if fields, found := strings.CutPrefix(line, "#Fields:"); found && fields != r.Fields {
			r.Fields = strings.Clone(fields)
		}
		return Blank
	case r.Fields != "":
		if kind := r.readW3C(line, q); kind != Junk {
			return kind
		}
	}
	kind := r.readText(start, q)
	if kind == Parsed {
		return kind
	}
	// Syslog, Kubernetes, Docker Compose and Caddy's console format put a prefix before JSON.
	if prefix := strings.Index(line, `{"`); prefix > 0 && isBlank(line[prefix-1]) && !strings.Contains(line[:prefix], "http.log.error") {
		*q = Request{}
		if kind = r.readJSON(start+prefix, q); q.Time == 0 {
			q.Time = anyTime(line[:prefix])
		}
	}
	return kind
}

// trimStart removes white space, a byte order mark, and the zeros that rotation leaves at the start of a file.
func trimStart(line string) string {
	line = strings.TrimPrefix(line, "\uFEFF")
	for line != "" && (isBlank(line[0]) || line[0] == 0 && len(line) > 1) {
		line = line[1:]
	}
	return line
}

// setRequestLine takes "GET /a HTTP/1.1". Anything else leaves the request with no target.
func (q *Request) setRequestLine(text string) {
	space := 0
	if strings.HasPrefix(text, "GET") {
		space = len("GET")
	}
	for space < len(text) && 'A' <= text[space] && text[space] <= 'Z' {
		space++
	}
	if space == len(text) || text[space] != ' ' {
		return
	}
	q.Method, q.path = text[:space], text[space+1:]
	last := len(q.path) - len(" HTTP/1.1")
	if last < 0 || q.path[last] != ' ' {
		last = strings.LastIndexByte(q.path, ' ')
	}
	if last >= 0 && strings.HasPrefix(q.path[last:], " HTTP") {
		q.path = q.path[:last]
	}
}

// splitURL takes the host out of an absolute target, and drops a target such as "*".
func (q *Request) splitURL() {
	scheme, rest, found := strings.Cut(q.path, "://")
	if !found {
		scheme, rest, found = strings.Cut(q.path, `:\/\/`)
	}
	if !found || len(scheme) > len("https") {
		if !strings.HasPrefix(q.path, `\/`) {
			q.path = ""
		}
		return
	}
	end := 0
	for end < len(rest) && rest[end] != '/' && rest[end] != '?' && rest[end] != '\\' {
		end++
	}
	q.Host, q.path = rest[:end], rest[end:]
	if q.path == "" {
		q.path = "/"
	}
}

// Target returns the path and query as the client sent them, or "" if it sent none.
func (r *Reader) Target(q *Request) string {
	target := q.path
	if target == "" {
		return ""
	}
	if q.query != "" && q.query != "-" && strings.IndexByte(target, '?') < 0 {
		target = r.join(target, "?", strings.TrimPrefix(q.query, "?"))
	}
	if target = r.decode(target, q.escapes); target[0] != '/' {
		return r.join("/", "", target)
	}
	return target
}

func (r *Reader) join(a, b, c string) string {
	start := len(r.decoded)
	r.decoded = append(append(append(r.decoded, a...), b...), c...)
	return r.since(start)
}

func (r *Reader) since(start int) string { return View(r.decoded[start:]) }

// View saves a copy of bytes that do not change while the text is in use.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// number reads the digits at the start of text. Twelve are a terabyte, and keep any sum in range.
func number(text string) (value, length int) {
	for length < len(text) && isDigit(text[length]) {
		value = value*10 + int(text[length]-'0')
		length++
	}
	if length > 12 {
		value = 0
	}
	return value, length
}

func toNumber(text string) int {
	value, _ := number(text)
	return value
}

func isBlank(c byte) bool { return c <= ' ' && (c == ' ' || c == '\r' || c == '\t' || c == '\n') }

func isDigit(c byte) bool { return c-'0' < 10 }
