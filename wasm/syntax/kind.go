package syntax

import (
	"slices"
	"strings"
)

// Kind says what a line is. Every kind from Unknown on is a record: it has a
// key and a value.
type Kind uint8

// The kinds of line.
const (
	Blank   Kind = iota
	Comment      // nothing but a comment
	Invalid      // text that is no record
	Unknown      // a record with a key that is not listed here
	UserAgent
	Allow
	Disallow
	Sitemap
	CrawlDelay
	ContentSignal
	ContentUsage
	License
	CleanParam
	Host
	RequestRate
	VisitTime
	Noindex
)

var keys = [...]string{
	UserAgent: "User-agent", Allow: "Allow", Disallow: "Disallow", Sitemap: "Sitemap",
	CrawlDelay: "Crawl-delay", ContentSignal: "Content-Signal", ContentUsage: "Content-Usage",
	License: "License", CleanParam: "Clean-param", Host: "Host", RequestRate: "Request-rate",
	VisitTime: "Visit-time", Noindex: "Noindex",
}

// Google's parser takes any key that starts with one of these.
var keyPrefixes = [...]struct {
	prefix string
	kind   Kind
}{
	{"user-agent", UserAgent}, {"useragent", UserAgent}, {"user agent", UserAgent},
	{"allow", Allow},
	{"disallow", Disallow}, {"dissallow", Disallow}, {"dissalow", Disallow},
	{"disalow", Disallow}, {"diasllow", Disallow}, {"disallaw", Disallow},
	{"sitemap", Sitemap}, {"site-map", Sitemap},
}

// Key returns the standard spelling of a known record's key, or "".
func (k Kind) Key() string { return keys[k] }

// Keys returns the standard spelling of every known key.
func Keys() []string { return slices.Clone(keys[UserAgent:]) }

// Prefixes returns the beginnings, in lower case, that give any key this kind.
func (k Kind) Prefixes() []string {
	var prefixes []string
	for _, known := range &keyPrefixes {
		if known.kind == k {
			prefixes = append(prefixes, known.prefix)
		}
	}
	return prefixes
}

// IsRecord reports whether lines of this kind have a key and a value.
func (k Kind) IsRecord() bool { return k >= Unknown }

// IsRule reports whether the kind is Allow or Disallow.
func (k Kind) IsRule() bool { return k == Allow || k == Disallow }

// IsDelay reports whether records of this kind limit when a crawler may fetch.
func (k Kind) IsDelay() bool { return k == CrawlDelay || k == RequestRate || k == VisitTime }

// IsSideRecord reports whether the kind is a record that has no part in verdicts.
func (k Kind) IsSideRecord() bool { return k == Unknown || k > Disallow }

// InGroup reports whether a record of this kind speaks only to the crawlers of
// the group that it lies in.
func (k Kind) InGroup() bool {
	switch k {
	case Allow, Disallow, CrawlDelay, ContentSignal, ContentUsage, RequestRate, VisitTime, Noindex:
		return true
	default:
		return false
	}
}

// KindOf returns the kind of record that a key makes.
func KindOf(key string) Kind {
	for _, known := range &keyPrefixes {
		if len(key) >= len(known.prefix) && key[0]|0x20 == known.prefix[0] &&
			strings.EqualFold(key[:len(known.prefix)], known.prefix) {
			return known.kind
		}
	}
	for kind := CrawlDelay; int(kind) < len(keys); kind++ {
		if len(key) == len(keys[kind]) && strings.EqualFold(key, keys[kind]) {
			return kind
		}
	}
	return Unknown
}
