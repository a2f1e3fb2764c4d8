package accesslog

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const (
	header   = "ExampleBot/1.0 (+https://example.org/bot)"
	combined = `192.0.2.1 - - [02/Jan/2027:15:04:05 +0000] "GET /a?b=1&c HTTP/1.1" 200 512 "-" "` + header + `"`
	tail     = `"GET /a?b=1&c HTTP/1.1" 200 512 "-" "` + header + `"`
	caddy    = `{"level":"info","ts":1798902245.95,"logger":"http.log.access.log0","msg":"handled request","request":{"remote_ip":"10.0.0.1","client_ip":"192.0.2.1",` +
		`"method":"GET","host":"example.com","uri":"/a?b=1&c","headers":{"Accept":["a","b"],"User-Agent":["` + header + `"],"status":["1"]},"tls":{"server_name":"x"}},` +
		`"size":512,"status":200,"resp_headers":{"Server":["Caddy"]}}`
	iisFields = "#Software: Microsoft Internet Information Services 10.0\n#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query c-ip cs(User-Agent) sc-status sc-bytes\n"
)

// oneRequest is the same request in each format. The name is the format, and the host if the line has one.
var oneRequest = []struct{ name, text string }{
	{"combined", combined},
	{"combined", "\uFEFF\x00\x00" + combined + " \r"},
	{"combined", combined + ` "198.51.100.1, 10.0.0.1"`},
	{"combined", `192.0.2.1 - jo smith [02/Jan/2027:07:04:05 -0800] ` + tail},
	{"combined", `192.0.2.1, 10.0.0.1 - - [2027-01-02T16:04:05+01:00] ` + tail},
	{"combined", `192.0.2.1 - [192.0.2.1] - - [02/Jan/2027:15:04:05 +0000] ` + tail + ` 90 0.002 [default-web-80] [] 10.0.0.2:80 512 0.002 200 ab12`},
	{"combined", `Jan  2 15:04:05 web.example.net nginx[12]: ` + combined},
	{"combined", `2027-01-02T15:04:05.1Z stdout F ` + combined},
	{"combined", `{"log":"` + strings.NewReplacer(`"`, `\"`, "&", `\u0026`).Replace(combined) + `\n","stream":"stdout","time":"2027-01-02T15:04:06Z"}`},
	{"combined example.com:80", "example.com:80 " + combined},
	{"combined", "10.0.0.9:80 " + combined},
	{"combined example.com", `192.0.2.1 example.com - [02/Jan/2027:15:04:05 +0000] ` + tail},
	{"combined example.com", `192.0.2.1 - - [02/Jan/2027:15:04:05 +0000] example.com ` + tail},
	{"combined example.com", combined + ` "-" host="example.com" rt=0.1`},
	{"combined example.com", strings.Replace(combined, "/a", "http://example.com/a", 1)},
	{"traefik", combined + ` 1 "web@docker" "http://10.0.0.2:80" 0ms`},
	{"nginx-proxy-manager example.com", `[02/Jan/2027:15:04:05 +0000] - 200 200 - GET https example.com "/a?b=1&c" [Client 192.0.2.1] [Length 512] [Gzip -] [Sent-to app] "` + header + `" "-"`},
	{"nginx-proxy-manager example.com", `[02/Jan/2027:15:04:05 +0000] 200 - GET https example.com "/a?b=1&c" [Client 192.0.2.1] [Length 512] [Gzip -] "` + header + `" "-"`},
	{"haproxy example.com", `<134>Jan  2 15:04:05 lb haproxy[7]: 192.0.2.1:5 [02/Jan/2027:15:04:05.954] web app/a 0/0/0/1/1 200 512 - - ---- 1/1/0/0/0 0/0 {example.com|` + header + `} "GET /a?b=1&c HTTP/1.1"`},
	{"haproxy example.com", `192.0.2.1:5 [02/Jan/2027:15:04:05.954] web~ app/a 0/0/0/1/1 200 +512 - - ---- 1/1/0/0/0 0/0 {en|` + header + `|https://a.example/|10.0.0.1} {text/html} "GET https://example.com/a?b=1&c HTTP/2.0"`},
	{"alb example.com:443", `h2 2027-01-02T15:04:05.186641Z app/lb/50dc 192.0.2.1:2817 10.0.0.1:80 0.000 0.001 0.000 200 200 34 512 "GET https://example.com:443/a?b=1&c HTTP/2.0" "` + header + `" - - arn "Root=1" "-"`},
	{"s3 s3.amazonaws.com", `79a5 site [02/Jan/2027:15:04:05 +0000] 192.0.2.1 - 3E57 REST.GET.OBJECT a "GET /site/a?b=1&c HTTP/1.1" 200 - 512 512 7 6 "-" "` + header + `" - id= SigV4 - - s3.amazonaws.com TLSv1.2`},
	{"cloudfront example.com", "#Version: 1.0\n#Fields: date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(User-Agent) cs-uri-query x-host-header\n" +
		"2027-01-02\t15:04:05\tLAX1\t512\t192.0.2.1\tGET\td1.cloudfront.net\t/a\t200\t" + strings.ReplaceAll(header, " ", "%2520") + "\tb=1&c\texample.com"},
	{"json example.com", `{"time_iso8601":"2027-01-02T15:04:05+00:00","remote_addr":"192.0.2.1","host":"example.com","request_method":"GET","request_uri":"/a?b=1&c","status":"200","body_bytes_sent":"512","http_user_agent":"` + header + `"}`},
	{"json", `{ "time_local": "02/Jan/2027:15:04:05 +0000", "ip": "192.0.2.1", "uri": "/index.php", "request": "GET /a?b=1\x26c HTTP/1.1", "status": 200, "bytes_sent": 512, "user_agent": "` + header + `", "host": null }`},
	{"json", `{"@timestamp":"2027-01-02 15:04:05","ip":"192.0.2.1","method":"GET","uri":"\/a","args":"b=1&c","status":200,"bytes":512,"user_agent":"` + header + `"}`},
	{"caddy example.com", caddy},
	{"json example.com", "1.79890224595e+09\tinfo\thttp.log.access\thandled request\t{" + strings.Split(caddy, `"handled request",`)[1]},
	{"caddy example.com", "caddy-1  | " + caddy},
	{"caddy example.com", `{"log":"` + strings.ReplaceAll(caddy, `"`, `\"`) + `\n","stream":"stderr"}`},
	{"traefik-json example.com", `{"ClientHost":"192.0.2.1","DownstreamContentSize":512,"DownstreamStatus":200,"RequestHost":"example.com","RequestMethod":"GET","RequestPath":"/a?b=1\u0026c","StartUTC":"2027-01-02T15:04:05.8Z","request_User-Agent":"` + header + `","time":"2027-01-02T15:04:09Z"}`},
	{"cloudflare example.com", `{"ClientIP":"192.0.2.1","ClientRequestHost":"example.com","ClientRequestMethod":"GET","ClientRequestURI":"/a?b=1&c","ClientRequestPath":"/a","ClientRequestUserAgent":"` + header + `","EdgeResponseBytes":512,"EdgeResponseStatus":200,"EdgeStartTimestamp":1798902245123456789,"ParentRayID":"00"}`},
	{"google-cloud example.com", `{"httpRequest":{"remoteIp":"192.0.2.1","requestMethod":"GET","requestUrl":"https://example.com/a?b=1&c","responseSize":"512","status":200,"userAgent":"` + header + `"},"resource":{"labels":{"url":"x"}},"timestamp":"2027-01-02T15:04:05.1Z"}`},
	{"vercel example.com", `{"proxy":{"timestamp":1798902245123,"method":"GET","host":"example.com","path":"/a?b=1&c","userAgent":["` + header + `"],"statusCode":200,"clientIp":"192.0.2.1","responseByteSize":512},"timestamp":1798902249000,"host":"x.vercel.app","path":"/[page]","requestId":"r1"}`},
	{"netlify example.com", `{"log_type":"traffic","timestamp":"2027-01-02T15:04:05Z","client_ip":"192.0.2.1","method":"GET","url":"https://example.com/a?b=1&c","status_code":200,"response_size":512,"user_agent":"` + header + `"}`},
	{"fastly example.com", `{"timestamp":"2027-01-02T15:04:05+0000","client_ip":"192.0.2.1","host":"example.com","url":"/a?b=1&c","request_method":"GET","request_user_agent":"` + header + `","response_status":200,"response_body_size":512}`},
}

// readLast returns what the last line of a text is, and its request with the target in path.
func readLast(text string) (kind Kind, q Request) {
	var r Reader
	for line := range strings.SplitSeq(text, "\n") {
		kind, _ = r.Read(line, &q)
	}
	q.path, q.query, q.escapes, q.ID = r.Target(&q), "", 0, ""
	return kind, q
}

func TestEachFormatGivesTheSameRequest(t *testing.T) {
	for _, c := range oneRequest {
		format, host, _ := strings.Cut(c.name, " ")
		kind, got := readLast(c.text)
		want := Request{Format: got.Format, Time: 1798902245, Address: "192.0.2.1", Host: host, Method: "GET", Header: header, Status: 200, Bytes: 512, path: "/a?b=1&c"}
		if kind != Parsed || got != want || got.Format.String() != format {
			t.Errorf("%s\n got kind %d, %+v\nwant %s, %+v", c.text, kind, got, format, want)
		}
	}
}

func TestIISColumnsMayChange(t *testing.T) {
	_, q := readLast(iisFields + "2027-01-02 15:04:05 10.0.0.1 GET /a b=1 192.0.2.1 A+B 200 5\n#Fields: date time cs(User-Agent) cs-uri-stem sc-status\n2027-01-02 15:04:05 Example+Bot /b+c 404")
	if want := (Request{Format: W3C, Time: 1798902245, Header: "Example Bot", Status: 404, path: "/b+c"}); q != want {
		t.Errorf("got %+v, want %+v", q, want)
	}
}

func TestEscapes(t *testing.T) {
	const start = `192.0.2.1 - - [02/Jan/2027:15:04:05 +0000] `
	for _, line := range []string{
		start + `"GET /caf\xc3\xa9?x=\"y\" HTTP/1.1" 200 2 "\"" "a \"b\" 😀|\\"`,
		start + `"GET /caf\xC3\xA9?x=\x22y\x22 HTTP/1.1" 200 2 "-" "a \x22b\x22 😀|\x5C"`,
		start + `"GET /café?x="y" HTTP/1.1" 200 2 "-" "a \"b\" 😀|\\" 1 "-" "-" 0ms`,
		`1.2.3.4:5 [02/Jan/2027:15:04:05.954] a b/c 0/0/0/1/1 200 2 - - ---- 1/1/0/0/0 0/0 {a #22b#22 😀#7C\} "GET /caf#C3#A9?x=#22y#22 HTTP/1.1"`,
		`{"uri":"/caf\u00e9?x=\"y\"","status":200,"ua":"a \"b\" \ud83d\ude00|\\"}`,
	} {
		if _, q := readLast(line); q.path != `/café?x="y"` || q.Header != `a "b" 😀|\` {
			t.Errorf("%s\ngives %q and %q", line, q.path, q.Header)
		}
	}
}

func TestARequestOutlivesLaterLines(t *testing.T) {
	const line = `{"host":"%s","request_uri":"%s","status":200}`
	var r Reader
	var first, later Request
	r.Read(fmt.Sprintf(line, "a.example", `/\u0061`), &first)
	r.Read(fmt.Sprintf(line, "b.example", "/b"), &later)
	if target := r.Target(&first); target != "/a" || first.Host != "a.example" {
		t.Errorf("got %q on %q", target, first.Host)
	}
}

func TestOfTwoNamesOfOneRankTheFirstCounts(t *testing.T) {
	const line = `{"uri":"/%d","path":"/same","status":200}` + "\n"
	if _, q := readLast(strings.TrimSpace(fmt.Sprintf(line+line+line, 1, 2, 3))); q.path != "/3" {
		t.Errorf("got %q", q.path)
	}
}

func TestLinesThatAreNoRequests(t *testing.T) {
	for text, want := range map[string]Kind{
		" \r":                      Blank,
		"\x16\x03\x01":             Junk,
		combined[:len(combined)-4]: Cut,
		combined[:60]:              Cut,
		combined[:99] + combined:   Cut,
		combined + "\r" + combined: Cut,
		caddy + caddy:              Junk,
		"2027/01/02 15:04:05.1\tERROR\thttp.log.error\tfailed\t" + caddy: Junk,
		caddy[:200]:                 Cut,
		iisFields + "2027-01-02 15": Cut,
		iisFields + "nonsense":      Junk,
		`{"level":"info","ts":1798902245,"msg":"serving"}`:                                   Junk,
		strings.Replace(caddy, "http.log.access", "http.log.error", 1):                       Junk,
		`2027/01/02 15:04:05 [error] 7#7: *1 open() "/a" failed, request: "GET /a HTTP/1.1"`: Junk,
		`{"proxy":{"path":"/","statusCode":-1,"clientIp":"192.0.2.1"}}`:                      Internal,
		`{"ClientRequestURI":"/","EdgeResponseStatus":200,"ParentRayID":"7f1b2c3d4e5f6a7b"}`: Internal,
		`{"uri":"/","status":200,"ParentRayID":"7f1b2c3d4e5f6a7b","log_type":"cdn"}`:         Internal,
	} {
		if got, _ := readLast(text); got != want {
			t.Errorf("%q is of kind %d, want %d", text, got, want)
		}
	}
}

func TestTimesAgreeWithPackageTime(t *testing.T) {
	for seconds := 366 * Day; seconds < 9_900_000_000; seconds += 999_983 {
		at := time.Unix(int64(seconds), 0).In(time.FixedZone("", (seconds%49-24)*1800))
		for _, layout := range []string{time.RFC3339, "02/Jan/2006:15:04:05 -0700"} {
			if got := anyTime(at.Format(layout)); got != seconds {
				t.Fatalf("%s: got %d, want %d", at.Format(layout), got, seconds)
			}
		}
		if got, want := FormatTime(seconds), at.UTC().Format(time.RFC3339); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestAClockReadsEachTimeAsIfItWereTheFirst(t *testing.T) {
	times := []string{
		"2027-01-02T15:04:05Z", "2027-01-02T15:04:59.123Z", "2027-01-02T15:04:06+01:00", "2027-01-02T15:04:07.5+01:30",
		"2027-01-02T15:04:08 -0100", "2027-01-02T15:04:60Z", "2027-01-02T15:04:61Z", "2027-01-02T15:04:xxZ",
		"2027-01-02T15:05:05Z", "2027-01-03T15:04:05Z", "2027-13-02T15:04:05Z", "02/Jan/2027:15:04:09 +0000",
		"1798902245", "1798902299.5", "1798902300000", "17989022xx", "1.79890e09", "1.79890e08", "[2027-01-02T15:04:05Z]",
	}
	for _, first := range times {
		for _, second := range times {
			var c clock
			c.readValue(first)
			if got, want := c.readValue(second), anyTime(second); got != want {
				t.Errorf("%s after %s: got %d, want %d", second, first, got, want)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range oneRequest {
		f.Add(c.text + "\n" + c.text)
	}
	f.Add(`{"url":"https://example.com\1","status":200}`)
	f.Add(iisFields + "2027-01-02 15:04:05 10.0.0.1 GET /a b=1 192.0.2.1 A+B 200 5")
	f.Fuzz(func(t *testing.T, text string) {
		kind, q := readLast(text)
		// The layout of earlier lines saves time, and must change nothing.
		if last := text[strings.LastIndexByte(text, '\n')+1:]; !strings.Contains(text, "#Fields") {
			if aloneKind, alone := readLast(last); aloneKind != kind || kind == Parsed && alone != q {
				t.Errorf("alone, the last line gives %d, %+v, and not %d, %+v", aloneKind, alone, kind, q)
			}
		}
		if kind == Parsed && (q.Time < 0 || q.Bytes < 0 || q.path != "" && q.path[0] != '/') {
			t.Errorf("%+v", q)
		}
	})
}

// Whatever a client sends, it can change no other field of its line.
func FuzzClientText(f *testing.F) {
	f.Add(`a" 404 1 "-" "Googlebot`, `\`, `" [Client 1.2.3.4] REST.`)
	f.Add("", `]},"host":"x`, `a"]}`)
	f.Fuzz(func(t *testing.T, path, referer, agent string) {
		if agent == "-" {
			return
		}
		escape := func(text string) string {
			var out strings.Builder
			for _, c := range []byte(text) {
				switch {
				case c == '"' || c == '\\':
					out.Write([]byte{'\\', c})
				case c < ' ' || c > '~':
					fmt.Fprintf(&out, `\x%02x`, c)
				default:
					out.WriteByte(c)
				}
			}
			return out.String()
		}
		for _, layout := range []string{
			`192.0.2.1 - - [02/Jan/2027:15:04:05 +0000] "GET /%s HTTP/1.1" 200 512 "%s" "%s"`,
			`{"remote_addr":"192.0.2.1","request_uri":"/%s","status":200,"referer":"%s","user_agent":"%s","size":512}`,
			`{"request":{"remote_ip":"192.0.2.1","uri":"/%s","headers":{"X-User-Agent":["%s"],"User-Agent":["%s"]}},"size":512,"status":200}`,
		} {
			kind, q := readLast(fmt.Sprintf(layout, escape(path), escape(referer), escape(agent)))
			if kind != Parsed || q.path != "/"+path || q.Header != agent || q.Status != 200 || q.Bytes != 512 || q.Address != "192.0.2.1" || q.Host != "" {
				t.Errorf("kind %d, %+v", kind, q)
			}
		}
	})
}
