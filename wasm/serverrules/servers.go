package serverrules

import (
	"slices"
	"strconv"
	"strings"
)

// A tag's header goes between quotes as it is: the policy's checks leave it only
// letters, digits, spaces and _ - . : , +

const (
	refusalComment = "\n# Refuse the crawlers that may fetch nothing: on GET and HEAD, and never on /robots.txt.\n" +
		"# A name counts only as a whole product. Search engines and other exempt names get in whatever stands beside them.\n"
	tagComment = "\n# Tell crawlers how to index pages.\n"
)

func (r *rules) write(text string) { r.text.WriteString(text) }

// writeEach writes each value between two texts.
func (r *rules) writeEach(before string, values []string, after string) {
	for _, value := range values {
		r.write(before + value + after)
	}
}

// nginx reads $request and $request_uri, as an internal redirect changes $uri and even $request_method.
func (r *rules) nginx() {
	r.write("# Include it in the site's server block, above its own rewrite and return lines:\n#   include /etc/nginx/crawlrules.conf;\n")
	if len(r.refused) > 0 {
		const header, refuse, admit = `if ($http_user_agent ~ "`, "\") { set $crawlrules_refuse 1; }\n", "\") { set $crawlrules_refuse 0; }\n"
		r.write(refusalComment + "set $crawlrules_refuse 0;\n")
		r.writeEach(header, products(r.refused), refuse)
		r.writeEach(header, r.exemptions(), admit)
		r.write(`if ($request !~ "^(?:GET|HEAD) ` + admit + `if ($request_uri ~ "^` + rawTarget.robots() + admit)
	}
	if len(r.tags) > 0 {
		r.write(tagComment)
		variables := make([]string, len(r.tags))
		for i, tag := range r.tags {
			variables[i] = "$" + tagName(i)
			r.write("set " + variables[i] + " \"\";\n")
			r.writeEach(`if ($request_uri ~ "`, rawTarget.expressions(tag.Paths), `") { set `+variables[i]+` "`+tag.Header()+"\"; }\n")
		}
		r.write("\n# nginx takes add_header from one block only, the innermost that has any. So copy the lines\n" +
			"# below into each location that has its own, and copy the http block's into the server block.\n")
		r.writeEach("add_header X-Robots-Tag ", variables, " always;\n")
	}
	if len(r.refused) > 0 {
		r.write("\nif ($crawlrules_refuse) { return 403 \"" + refusal + "\"; }\n")
	}
}

// apache reads THE_REQUEST, which no rewrite changes. It needs no mod_rewrite, whose
// rules depend on their order, and req_novary keeps User-Agent out of every page's Vary.
func (r *rules) apache() {
	r.write("# Include it in the site's <VirtualHost>, or paste it into .htaccess:\n#   Include /etc/apache2/crawlrules.conf\n")
	if len(r.refused) > 0 {
		const header = "req_novary('User-Agent')"
		r.write(refusalComment +
			`<If "%{THE_REQUEST} =~ m#^(?:GET|HEAD) # && %{THE_REQUEST} !~ m#` + requestLine.start + requestLine.robots() + "# \\\n" +
			"  && (" + header + " =~ m#" + strings.Join(products(r.refused), "# \\\n   || "+header+" =~ m#") + "#)")
		r.writeEach(" \\\n  && "+header+" !~ m#", r.exemptions(), "#")
		r.write("\">\n  Require all denied\n</If>\n")
	}
	if len(r.tags) > 0 {
		r.write("\n# Tell crawlers how to index pages. This needs mod_headers.\n")
	}
	for _, tag := range r.tags {
		r.write(`Header always add X-Robots-Tag "` + tag.Header() + `" "expr=%{THE_REQUEST} =~ m#` +
			strings.Join(requestLine.expressions(tag.Paths), "# \\\n  || %{THE_REQUEST} =~ m#") + "#\"\n")
	}
}

// caddy refuses in a handle block, as a site's own handle blocks would run before a bare respond.
func (r *rules) caddy() {
	const uri, header = "vars_regexp {http.request.orig_uri} `", "header_regexp User-Agent `"
	notRobots := "\tnot " + uri + "^" + caddyTarget.robots() + "`\n"
	r.write("# Import it at the top of the site's block in the Caddyfile:\n#   import /etc/caddy/crawlrules.caddy\n")
	if len(r.refused) > 0 {
		r.write(refusalComment + "@crawlrules_refused {\n\tmethod GET HEAD\n" + notRobots + "\t" + header + product(r.refused) + "`\n")
		r.writeEach("\tnot "+header, r.exemptions(), "`\n")
		r.write("}\nhandle @crawlrules_refused {\n\trespond \"" + refusal + "\" 403\n}\n")
	}
	if len(r.tags) > 0 {
		r.write(tagComment)
	}
	for i, tag := range r.tags {
		r.write("@" + tagName(i) + " {\n\t" + uri + strings.Join(caddyTarget.expressions(tag.Paths), "|") + "`\n")
		if slices.ContainsFunc(tag.Paths, reachesRobots) {
			r.write(notRobots)
		}
		r.write("}\nheader @" + tagName(i) + " +X-Robots-Tag \"" + tag.Header() + "\"\n")
	}
}

// haproxy reads req.fhdr, as req.hdr would cut the header at its commas.
func (r *rules) haproxy() {
	const target, header = " var(txn.crawlrules_target) -m reg '", " req.fhdr(user-agent) -m reg '"
	r.write("# Paste it into the site's frontend, above its own http-request lines. It needs HAProxy 2.2.\n" +
		"http-request set-var(txn.crawlrules_target) pathq\n")
	if len(r.refused) > 0 {
		r.write(refusalComment)
		r.writeEach("acl crawlrules_refused"+header, products(r.refused), "'\n")
		r.writeEach("acl crawlrules_exempt"+header, r.exemptions(), "'\n")
		r.write("acl crawlrules_exempt" + target + "^" + rawTarget.robots() + "'\n" +
			`http-request return status 403 content-type text/plain string "` + refusal + "\" if METH_GET crawlrules_refused !crawlrules_exempt\n")
	}
	if len(r.tags) > 0 {
		r.write(tagComment)
	}
	for i, tag := range r.tags {
		r.writeEach("acl "+tagName(i)+target, rawTarget.expressions(tag.Paths), "'\n")
		r.write(`http-after-response add-header X-Robots-Tag "` + tag.Header() + `" if ` + tagName(i) + "\n")
	}
}

func tagName(i int) string { return "crawlrules_tag" + strconv.Itoa(i+1) }
