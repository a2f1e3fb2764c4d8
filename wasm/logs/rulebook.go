package logs

import (
	"sync/atomic"

	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/match"
)

// rulebook is a robots.txt, with the matchers of the catalogue's crawlers. Nil is no file.
type rulebook struct {
	*match.File
	known []atomic.Pointer[match.Matcher]
}

func newRulebook(robots []byte) *rulebook {
	if robots == nil {
		return nil
	}
	return &rulebook{match.Parse(robots), make([]atomic.Pointer[match.Matcher], len(bots.All()))}
}

func (r *rulebook) matcher(sender client) *match.Matcher {
	switch {
	case r == nil:
		return nil
	case sender.bot != nil:
		known := &r.known[sender.index]
		if known.Load() == nil {
			known.Store(r.For(sender.name))
		}
		return known.Load()
	case sender.name == OtherNames:
		return r.For("*")
	}
	return r.For(sender.name)
}

// rule returns the rule on a line as the file has it.
func (r *rulebook) rule(line int) string {
	l := &r.Lines[line-1]
	return r.Source[l.Key.Start:l.Value.End]
}

func (r *rulebook) delay(m *match.Matcher) (seconds float64) {
	if r != nil {
		seconds, _ = m.Agent().CrawlDelay(r.File.File)
	}
	return seconds
}
