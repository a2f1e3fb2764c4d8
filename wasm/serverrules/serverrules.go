// Package serverrules writes the configuration with which nginx, Apache, Caddy or
// HAProxy refuses the crawlers that a policy shuts out, and sends its X-Robots-Tag.
package serverrules

import (
	"errors"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// Formats are the servers.
var Formats = []string{"nginx", "apache", "caddy", "haproxy"}

var writers = [...]func(*rules){(*rules).nginx, (*rules).apache, (*rules).caddy, (*rules).haproxy}

// refusal is the body of a 403.
const refusal = "This site does not let your crawler in. See /robots.txt."

// rules are what a server is to do, and the text that tells it so.
type rules struct {
	crawlers
	tags []model.Tag
	text strings.Builder
}

// Write takes a file that c gave, and returns it with a server's rules in place of the robots.txt.
// The rules refuse crawlers whether or not the policy has enforce.
func Write(c *policy.Compiled, file policy.Result, format string) (policy.Result, error) {
	server := slices.Index(Formats, format)
	if server < 0 {
		return policy.Result{}, errors.New(message.New("policy.server-format", format, strings.Join(Formats, ", ")).String())
	}
	r := &rules{crawlers: shutOut(c.Policy(), file.Text, c.ServicesText()), tags: c.Tags(file.Mode)}
	if err := r.checkLengths(); err != nil {
		return policy.Result{}, err
	}

	r.write("# Written by crawlrules generate --format " + format + ". Edit the policy, not this file.\n")
	if file.Mode != policy.Production {
		r.write("# FOR STAGING ONLY: it keeps every host that uses it out of search results.\n")
	}
	writers[server](r)
	file.Text, file.Warnings = stamped(r.text.String()), slices.Clip(file.Warnings)
	warn := func(id string) {
		wording := message.New(id)
		file.Warnings = append(file.Warnings, policy.Warning{ID: strings.TrimPrefix(id, "policy."), Message: wording.String(), Wording: wording})
	}
	if len(r.refused) == 0 && len(r.tags) == 0 {
		warn("policy.no-server-rules")
	}
	if format == "nginx" && len(r.tags) > 0 {
		warn("policy.nginx-headers")
	}
	if file.Mode == policy.Production && len(c.Policy().Staging.Hosts) > 0 {
		warn("policy.server-staging-hosts")
	}
	return file, nil
}

func (r *rules) checkLengths() error {
	const maxGrowth = 16 // no byte of a pattern takes more in its expression
	for _, tag := range r.tags {
		long := tag.Header()
		tooLong := len(long) > maxExpression
		for _, pattern := range tag.Paths {
			if len(pattern)*maxGrowth > maxExpression && len(rawTarget.pattern(pattern)) > maxExpression {
				long, tooLong = pattern, true
			}
		}
		if tooLong {
			wording := message.New("policy.server-too-long", long[:min(len(long), 60)])
			return &policy.Error{Problems: []policy.Problem{{Message: wording.String(), Wording: wording}}}
		}
	}
	return nil
}
