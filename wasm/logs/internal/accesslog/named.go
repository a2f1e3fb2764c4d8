package accesslog

import "strings"

// field is a fact about a request, in a format that names its values.
type field uint8

const (
	ignored field = iota
	timeField
	dateField
	addressField
	hostField
	methodField
	targetField
	queryField
	requestField // a request line, or Caddy's object
	statusField
	bytesField
	headerField
	idField
	parentField
	loggerField
	wrappedField // a line of a container's output
	objectField  // holds more fields
	fieldCount
)

// role is what a name stands for. Of two names for one field, the higher rank wins.
type role struct {
	field  field
	rank   uint8
	format Format // if only one format has this name
}

// roleOf knows the keys of JSON logs and the columns of W3C ones.
func roleOf(name string) role {
	switch name {
	case "time", "time_local", "time_iso8601", "timestamp", "@timestamp", "ts", "msec", "datetime":
		return role{timeField, 1, 0}
	case "StartUTC", "EdgeStartTimestamp":
		return role{timeField, 2, 0}
	case "date":
		return role{dateField, 1, 0}
	case "remote_ip", "remote_addr", "remoteIp", "remoteIP", "remoteAddr", "ip", "c-ip", "ClientHost", "ClientIP", "clientIp":
		return role{addressField, 1, 0}
	case "client_ip":
		return role{addressField, 2, 0}
	case "server_name", "cs(Host)":
		return role{hostField, 1, 0}
	case "host", "vhost", "cs-host", "RequestHost", "ClientRequestHost":
		return role{hostField, 2, 0}
	case "http_host":
		return role{hostField, 3, 0}
	case "x-host-header":
		return role{hostField, 3, CloudFront}
	case "x-edge-location":
		return role{ignored, 0, CloudFront}
	case "method", "request_method", "requestMethod", "cs-method", "RequestMethod", "ClientRequestMethod":
		return role{methodField, 1, 0}
	case "uri", "path", "request_path", "cs-uri-stem", "ClientRequestPath":
		return role{targetField, 1, 0}
	case "url", "request_uri", "request_url", "requestUrl", "cs-uri", "RequestPath", "ClientRequestURI":
		return role{targetField, 2, 0}
	case "args", "query", "query_string", "request_query", "cs-uri-query":
		return role{queryField, 1, 0}
	case "request":
		return role{requestField, 1, 0}
	case "status", "status_code", "statusCode", "response_status", "sc-status":
		return role{statusField, 1, 0}
	case "DownstreamStatus":
		return role{statusField, 1, TraefikJSON}
	case "EdgeResponseStatus":
		return role{statusField, 1, Cloudflare}
	case "bytes", "bytes_sent", "size", "sc-bytes", "response_size", "response_body_size", "responseSize",
		"responseByteSize", "DownstreamContentSize", "EdgeResponseBytes":
		return role{bytesField, 1, 0}
	case "body_bytes_sent":
		return role{bytesField, 2, 0}
	case "User-Agent", "user-agent", "http_user_agent", "user_agent", "userAgent", "useragent", "agent", "ua", "cs(User-Agent)", "request_User-Agent":
		return role{headerField, 1, 0}
	case "ClientRequestUserAgent":
		return role{headerField, 1, Cloudflare}
	case "request_user_agent":
		return role{headerField, 1, Fastly}
	case "log_type":
		return role{ignored, 0, Netlify}
	case "requestId":
		return role{idField, 1, 0}
	case "ParentRayID":
		return role{parentField, 1, Cloudflare}
	case "logger":
		return role{loggerField, 1, 0}
	case "log":
		return role{wrappedField, 1, 0}
	case "httpRequest":
		return role{objectField, 1, GoogleCloud}
	case "proxy":
		return role{objectField, 1, Vercel}
	}
	return role{}
}

// values collects the fields of a line.
type values struct {
	text   [fieldCount]string
	rank   [fieldCount]uint8
	format Format
}

func (v *values) set(r role, text string) {
	if r.rank > v.rank[r.field] && text != "" && text != "-" {
		v.text[r.field], v.rank[r.field] = text, r.rank
	}
}

func (r *Reader) fill(q *Request) Kind {
	text := &r.values.text
	q.Format = r.values.format
	// The request line is what the client sent, while nginx's "uri" may have been rewritten.
	if text[requestField] != "" {
		q.setRequestLine(text[requestField])
	}
	if q.path == "" || r.values.rank[targetField] > 1 {
		q.path, q.query = text[targetField], text[queryField]
	}
	if q.Method == "" {
		q.Method = text[methodField]
	}
	q.Address, q.Host, q.Header = text[addressField], text[hostField], text[headerField]
	q.Status, q.Bytes = toNumber(text[statusField]), toNumber(text[bytesField])
	if q.Time = r.clock.readValue(text[timeField]); q.Time == 0 {
		q.Time = anyTime(r.decode(strings.TrimSpace(r.join(text[dateField], " ", text[timeField])), backslashes))
	}
	switch logger := text[loggerField]; {
	case q.path == "" && (q.Status == 0 || q.Address == ""), q.Status == 0 && q.Header == "" && q.Address == "":
		return Junk
	case strings.HasPrefix(logger, "http.log.access"):
		q.Format = Caddy
	case strings.HasPrefix(logger, "http."): // Caddy's errors repeat the request
		return Junk
	case text[statusField] == "-1", text[parentField] != "" && strings.TrimLeft(text[parentField], "0") != "":
		return Internal
	case q.Format == Vercel:
		q.ID = text[idField]
	case q.Format == CloudFront:
		q.escapes = percents
	}
	return Parsed
}

func (r *Reader) readW3C(line string, q *Request) Kind {
	if r.columnsOf != r.Fields {
		r.columns, r.columnsOf = r.columns[:0], r.Fields
		for _, name := range strings.Fields(r.Fields) {
			r.columns = append(r.columns, roleOf(name))
		}
	}
	separator := " "
	if strings.IndexByte(line, '\t') >= 0 {
		separator = "\t"
	}
	r.values = values{format: W3C}
	more := true
	for _, column := range r.columns {
		if !more {
			if _, length := ISOTime(r.join(r.values.text[dateField], "T", "00:00:00")); length > 0 {
				return Cut
			}
			return Junk
		}
		var text string
		text, line, more = strings.Cut(line, separator)
		r.values.set(column, text)
		if column.format == CloudFront {
			r.values.format = CloudFront
		}
	}
	q.escapes = pluses
	kind := r.fill(q)
	if q.Time == 0 && r.values.text[dateField] != "" {
		*q = Request{}
		return Junk
	}
	return kind
}
