package accesslog

import "strings"

// readText reads the formats whose fields stand in a fixed order. All but ALB's have a time in brackets.
func (r *Reader) readText(start int, q *Request) Kind {
	line := r.line
	for from := start; ; {
		open := strings.IndexByte(line[from:], '[')
		if open < 0 {
			return r.readALB(start, q)
		}
		open += from
		from = open + 1
		seconds, length := r.clock.read(line[from:])
		if length == 0 {
			continue
		}
		before := line[start:open]
		after, closed := strings.CutPrefix(line[from+length:], "] ")
		if !closed {
			return Cut
		}
		q.Time = seconds
		at := len(line) - len(after)
		switch {
		case strings.HasPrefix(after, `"`):
		case strings.Contains(after, `" [Client `):
			return r.readProxyManager(at, q)
		case strings.Contains(after, " WEBSITE.") || strings.Contains(after, " REST."):
			return r.readS3(before, at, q)
		case line[from+length-4] == '.':
			return r.readHAProxy(before, at, q)
		}
		return r.readCombined(before, at, q)
	}
}

// readCombined takes what stands before the time, and the position after it. Other fields may stand anywhere between the usual ones.
func (r *Reader) readCombined(before string, at int, q *Request) Kind {
	line, open := r.line, at
	if line[at] != '"' {
		open = r.quote(at)
	}
	// Traefik leaves quotes in a target as they are, so the request ends only where a status follows.
	end := open
	for {
		if end = r.quote(min(end+1, len(line))); len(line) < end+len(`" 200 0`) {
			return Cut
		}
		if status := line[end+1 : end+6]; status[0] == ' ' && status[4] == ' ' && isDigit(status[1]) {
			if q.Status = int(status[1]-'0')*100 + twoDigits(status[2:]); q.Status < notDigits {
				break
			}
		}
	}
	q.setRequestLine(line[open+1 : end])
	q.setClient(before)
	end += len(`" 200 `)
	q.Bytes, _ = number(line[end:])
	if end = r.quote(end); end == len(line) {
		q.Format = Common
		return Parsed
	}
	referrerEnd := r.quote(end + 1)
	header := referrerEnd + len(`" "`)
	if !strings.HasPrefix(line[referrerEnd:], `" "`) {
		header = r.quote(min(referrerEnd+1, len(line))) + 1
	}
	if end = r.quote(min(header, len(line))); end == len(line) {
		return Cut
	}
	// Where a line was cut and the next one ran on, the quote that seems to end the header starts a request.
	rest := line[end+1:]
	if rest != "" && (rest[0] == '\r' || rest[0] > ' ' && rest[0] != '"' && rest[0] != ',') {
		return Cut
	}
	q.Header = line[header:end]
	if strings.HasSuffix(rest, "ms") {
		q.Format = Traefik
	} else if q.Host == "" && open-at+len(rest) > 0 {
		if q.Host = findHost(line[at:open]); q.Host == "" {
			q.Host = findHost(rest)
		}
	}
	return Parsed
}

// setClient reads "address ident user ", perhaps with a host before or after the address, or a prefix such as syslog's.
func (q *Request) setClient(text string) {
	if address, usual := strings.CutSuffix(text, " - - "); usual && strings.IndexByte(address, ' ') < 0 {
		q.Address = address
		return
	}
	previous := ""
	for field := range strings.SplitSeq(text, " ") {
		if isAddress(strings.TrimSuffix(field, ",")) {
			// A server's own address has a port, and comes first.
			if q.Address == "" || isIPv4WithPort(q.Address) {
				q.Address = strings.TrimSuffix(field, ",")
				if isHostName(previous) {
					q.Host = previous
				}
			}
		} else if previous == q.Address && q.Address != "" && q.Host == "" && isHostName(field) {
			q.Host = field
		}
		previous = field
	}
}

// findHost looks for a host among the fields that an owner has added to the format.
func findHost(text string) string {
	for field := range strings.SplitSeq(text, " ") {
		if name, value, named := strings.Cut(field, "="); named && (name == "host" || name == "http_host" || name == "server_name") {
			field = value
		}
		// With a port, it is more likely an upstream server.
		if field = strings.Trim(field, `"`); isHostName(field) && !strings.Contains(field, ":") {
			return field
		}
	}
	return ""
}

// isHostName accepts a name with a dot that ends in a letter, and perhaps a port.
func isHostName(text string) bool {
	name, port, hasPort := strings.Cut(text, ":")
	if _, length := number(port); hasPort && (length == 0 || length < len(port)) {
		return false
	}
	for _, c := range []byte(name) {
		if c|0x20-'a' >= 26 && !isDigit(c) && c != '.' && c != '-' {
			return false
		}
	}
	return strings.Contains(name, ".") && name[len(name)-1] > '9'
}

// isAddress tells an IP address from the other fields of a line, times among them.
func isAddress(text string) bool {
	dots, colons := 0, 0
	for i := range len(text) {
		switch {
		case text[i] == '.':
			dots++
		case text[i] == ':':
			colons++
		case !isDigit(text[i]) && (dots > 0 || hex(text[i:], 1) < 0):
			return false
		}
	}
	return dots == 3 || colons > 2 || strings.Contains(text, "::")
}

func isIPv4WithPort(address string) bool { return strings.Count(address, ":") == 1 }

func withoutPort(address string) string {
	return address[:max(strings.LastIndexByte(address, ':'), 0)]
}

// split cuts line[i:end] at spaces outside quotes, and reports whether it filled all of fields.
func (r *Reader) split(i, end int, fields []string) bool {
	for n := range fields {
		for i < end && r.line[i] == ' ' {
			i++
		}
		if i == end {
			return false
		}
		var field string
		if r.line[i] == '"' {
			field, i = r.quoted(i)
		} else {
			field, _, _ = strings.Cut(r.line[i:end], " ")
			i += len(field)
		}
		if i > end {
			return false
		}
		fields[n] = field
	}
	return true
}

// readHAProxy reads: frontend backend timers status bytes … {captures} "request".
func (r *Reader) readHAProxy(before string, at int, q *Request) Kind {
	var fields [5]string
	after := r.line[at:]
	open := strings.IndexByte(after, '"') // a backslash escapes nothing here
	if open < 0 || !r.split(at, at+open, fields[:]) {
		return Cut
	}
	if strings.Count(fields[2], "/") != 4 {
		return r.readCombined(before, at, q)
	}
	request, _, whole := strings.Cut(after[open+1:], `"`)
	if !whole {
		return Cut
	}
	q.Format, q.escapes = HAProxy, hashes
	before = strings.TrimSuffix(before, " ")
	q.Address = withoutPort(before[strings.LastIndexByte(before, ' ')+1:])
	q.Status, q.Bytes = toNumber(fields[3]), toNumber(strings.TrimPrefix(fields[4], "+"))
	q.setRequestLine(request)
	_, captures, _ := strings.Cut(after[:open], "{")
	captures, _, _ = strings.Cut(captures, "}")
	// Captures have no names, so each is known by its looks.
	best := 0
	for capture := range strings.SplitSeq(captures, "|") {
		if q.Host == "" && isHostName(capture) {
			q.Host = capture
		} else if score := likeHeader(capture); score > best {
			q.Header, best = capture, score
		}
	}
	return Parsed
}

// likeHeader scores a captured value: 0 if it is no User-Agent, and more the surer it is one.
func likeHeader(value string) int {
	first, _, _ := strings.Cut(value, ",")
	_, version, _ := strings.Cut(value, "/")
	switch {
	case value == "" || isAddress(first) || strings.HasPrefix(value, "http") && strings.HasPrefix(version, "/"):
		return 0
	case strings.Contains(value, " ("):
		return 3
	case version != "" && isDigit(version[0]):
		return 2
	case strings.HasPrefix(value, "localhost"):
		return 0
	}
	return 1
}

// readProxyManager reads: … status - METHOD scheme host "uri" [Client ip] [Length n] … "User-Agent" "referer".
func (r *Reader) readProxyManager(at int, q *Request) Kind {
	fields := strings.Fields(r.line[at:r.quote(at)])
	path, at := r.quoted(at)
	header, end := r.quoted(at)
	if end > len(r.line) || len(fields) < len([...]string{"status", "-", "method", "scheme", "host"}) {
		return Cut
	}
	fields = fields[len(fields)-5:]
	_, client, _ := strings.Cut(r.line[at:], "[Client ")
	_, length, _ := strings.Cut(r.line[at:], "[Length ")
	q.Format, q.Status, q.Method, q.Host = ProxyManager, toNumber(fields[0]), fields[2], fields[4]
	q.path, q.Header, q.Bytes = path, header, toNumber(length)
	q.Address, _, _ = strings.Cut(client, "]")
	return Parsed
}

func (r *Reader) readS3(before string, at int, q *Request) Kind {
	var fields [20]string
	if r.split(at, len(r.line), fields[:]); fields[13] == "" {
		return Cut
	}
	q.Format, q.Address, q.Header, q.Host = S3, fields[0], fields[13], fields[19]
	q.Status, q.Bytes = toNumber(fields[6]), toNumber(fields[8])
	q.setRequestLine(fields[5])
	// The bucket starts the target where it is not part of the host.
	if _, bucket, _ := strings.Cut(strings.TrimSpace(before), " "); strings.HasPrefix(q.Host, "s3") && strings.HasPrefix(q.path, "/"+bucket+"/") {
		q.path = q.path[1+len(bucket):]
	}
	return Parsed
}

func (r *Reader) readALB(start int, q *Request) Kind {
	var fields [14]string
	whole := r.split(start, len(r.line), fields[:])
	if q.Time, _ = ISOTime(fields[1]); q.Time == 0 || !strings.HasPrefix(fields[2], "app/") {
		return Junk
	}
	if !whole {
		return Cut
	}
	q.Format, q.Address, q.Header = ALB, withoutPort(fields[3]), fields[13]
	q.Status, q.Bytes = toNumber(fields[8]), toNumber(fields[11])
	q.setRequestLine(fields[12])
	return Parsed
}
