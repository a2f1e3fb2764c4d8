package logs

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/logs/internal/accesslog"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// client is the sender of a request. A browser has no name.
type client struct {
	name  string
	bot   *bots.Bot // nil if it is not in the catalogue
	index int       // of bot in bots.All
}

// clients remembers who sent the headers seen lately, since naming a sender
// takes ten times as long as reading a line. Scanners share it without locks.
//
// A slot holds 45 bits of a header's hash, and the answer.
type clients struct {
	robots *rulebook
	slots  [1 << 18]atomic.Uint64
}

// An answer is 0 for a browser, a position in the catalogue plus one, or
// unknownName with the start and length of a name in the header.
const (
	answerBits  = 19
	unknownName = 1 << (answerBits - 1)
	lengthBits  = 6
	maxName     = 1<<lengthBits - 1
	maxHeader   = unknownName >> lengthBits // an unknown name is looked for this far
	slotsPerSet = 4
)

func newClients(robots *rulebook) *clients {
	c := &clients{robots: robots}
	// A new page that is read before it is written costs the system two faults, and stops every core.
	clear(c.slots[:])
	return c
}

const batchSize = 64

// prepare hashes the headers of a batch, and brings their slots into the processor's
// cache. Loads that stand together wait for memory at once, and not in turn.
func (c *clients) prepare(batch []accesslog.Request, hashes *[batchSize]uint64) {
	for i := range batch {
		hashes[i] = maphash.String(seed, batch[i].Header)
	}
	for _, hash := range hashes[:len(batch)] {
		c.slots[hash%uint64(len(c.slots))].Load()
	}
}

// senderOf returns the crawler that an answer other than 0 stands for.
func senderOf(answer int, header string) client {
	if answer < unknownName {
		bot := bots.All()[answer-1]
		return client{bot.Token, bot, answer - 1}
	}
	start := min((answer-unknownName)>>lengthBits, len(header))
	return client{name: header[start:min(start+answer&maxName, len(header))]}
}

func (c *clients) answer(header string, hash uint64) int {
	// The slots of a set differ in their last bits. If all are taken, the last one tried is replaced.
	var slot *atomic.Uint64
	for i := range uint64(slotsPerSet) {
		slot = &c.slots[(hash^i)%uint64(len(c.slots))]
		held := slot.Load()
		if held>>answerBits == hash>>answerBits {
			return int(held & (1<<answerBits - 1))
		}
		if held == 0 {
			break
		}
	}
	answer := c.name(header)
	slot.Store(hash>>answerBits<<answerBits | uint64(answer))
	return answer
}

func (c *clients) name(header string) int {
	bot, start, end := bots.FromHeader(header), 0, 0
	searched := header[:min(len(header), maxHeader-1)]
	if bot == nil {
		start, end = crawlerName(searched)
	}
	// A product in the header that the file names comes before any guess.
	if c.robots != nil && (bot != nil || start < end) {
		m := c.robots.For(header)
		if at := strings.Index(searched, m.Agent().Token); m.Group().Choice == match.Named && at >= 0 {
			bot, start, end = m.Agent().Bot, at, at+len(m.Agent().Token)
		}
	}
	switch {
	case bot != nil:
		return slices.Index(bots.All(), bot) + 1
	case start < end:
		return unknownName | start<<lengthBits | min(end-start, maxName)
	}
	return 0
}

// crawlerName finds the name in a header that looks like a crawler's: one that
// says so, or gives a URL or an e-mail address. For any other it returns an empty span.
func crawlerName(header string) (start, end int) {
	// WordPress gives its site's URL when it calls itself, which it does all day.
	if !mayBeCrawler(header) || strings.HasPrefix(header, "WordPress/") {
		return 0, 0
	}
	var first, afterCompatible, last, contact [2]int
	phrase, previous := 0, "" // a name may have several words, as in "Example Web Spider"
	for ; end < len(header); end++ {
		for start = end; end < len(header) && strings.IndexByte(" \t;,()[]\"'", header[end]) < 0; {
			end++
		}
		token := header[start:end]
		name, _, _ := strings.Cut(token, "/")
		span := [2]int{start, start + len(name)}
		switch domain := domainStart(token); {
		case token == "":
		case domain > 0:
			host, _, _ := strings.Cut(token[domain:], "/")
			if contact[1] == 0 && host != "" {
				contact = [2]int{start + domain, start + domain + len(host)}
			}
		case name == "" || previous == "like":
		case saysCrawler(name) && name[0] >= '0' && bots.Lookup(name) == nil:
			if isGeneric(name) {
				return phrase, span[1]
			}
			return start, span[1]
		case !isLetter(name[0]) || isBrowserWord(name):
		case previous == "compatible":
			afterCompatible = span
		case start == 0, phrase == 0 && name != token:
			first[1] = span[1]
		case name != token && contact[1] == 0:
			last = span
		}
		if token != "" {
			previous = token
		}
		if token == "" || name != token || !isLetter(token[0]) || end == len(header) || header[end] != ' ' {
			phrase = end + 1
		}
	}
	for _, span := range [...][2]int{afterCompatible, first, last, contact} {
		if contact[1] > 0 && span[1] > 0 && bots.Lookup(header[span[0]:span[1]]) == nil {
			return span[0], span[1]
		}
	}
	return 0, 0
}

// mayBeCrawler rules out nearly all browsers in one pass. Each bit of its state
// says that a word of crawlerWords has been read up to that place.
func mayBeCrawler(header string) bool {
	const starts, ends = 0b1_001_001_001_001, 0b1_100_100_100_100
	var state, reached uint16
	for _, c := range []byte(header) {
		state = (state<<1 | starts) & crawlerWords[c]
		reached |= state
	}
	return reached&ends != 0
}

// crawlerWords has, for each byte, the places where it stands in "bot", "cra", "spi", "://" and "@".
var crawlerWords = func() (places [256]uint16) {
	for i, c := range []byte("botcraspi://@") {
		if places[c] |= 1 << i; isLetter(c) {
			places[c&^0x20] |= 1 << i
		}
	}
	return places
}()

// domainStart returns where the domain of a URL or an e-mail address starts, or 0.
func domainStart(token string) int {
	if before, _, found := strings.Cut(token, "://"); found && strings.Contains(before, "http") {
		return len(before) + len("://")
	}
	if before, after, found := strings.Cut(token, "@"); found && before != "" && strings.Contains(after, ".") && isLetter(after[0]) {
		return len(before) + 1
	}
	return 0
}

func saysCrawler(name string) bool {
	name = strings.ToLower(name)
	at := strings.LastIndex(name, "bot")
	endsWord := at >= 0 && (at+3 == len(name) || !isLetter(name[at+3]))
	return endsWord && !strings.Contains(name, "cubot") || // Cubot makes phones
		strings.Contains(name, "crawl") || strings.Contains(name, "spider") || strings.Contains(name, "scrap")
}

func isGeneric(name string) bool {
	return among(strings.ToLower(name), " bot robot crawler spider scraper ")
}

func isBrowserWord(name string) bool {
	return among(name, " Mozilla compatible AppleWebKit Gecko Chrome Safari Firefox Version Mobile MSIE Trident Edg ")
}

// among reports whether a word is in a list that has a space before and after each.
func among(word, list string) bool { return strings.Contains(list, " "+word+" ") }

func isLetter(c byte) bool { return c|0x20-'a' < 26 }
