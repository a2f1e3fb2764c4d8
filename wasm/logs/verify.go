package logs

import (
	"iter"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/bots"
)

// Proof is what the address of a request shows about the crawler that it claims to be from.
type Proof uint8

// The proofs.
const (
	Unchecked Proof = iota // there is nothing to check it against
	Verified               // it is the operator's
	Unlisted               // the operator does not list it now, which need not mean a fake
	Proxied                // it is a proxy's, which hides the crawler's own
	proofs
)

// Verifier checks an address, and must not keep its text. Where a slow look-up
// might say more, it answers provisionally: see Analysis.Unsettled.
type Verifier func(bot *bots.Bot, address string) (proof Proof, provisional bool)

// MaxUnsettled is how many provisional answers are remembered. Any more stand as they are.
const MaxUnsettled = 20_000

const maxAddress = 64

type claim struct {
	crawler *crawler
	address string
}

type claimCounts struct {
	proof                Proof
	requests, disallowed int
}

func (a *Analysis) putOff(c *crawler, q *crawl, binding bool) {
	counts := a.addresses[claim{c, q.address}]
	if counts == nil {
		if len(a.addresses) == MaxUnsettled || len(q.address) > maxAddress {
			a.unsettled++
			return
		}
		counts = &claimCounts{proof: q.proof}
		a.addresses[claim{c, strings.Clone(q.address)}] = counts
	}
	if counts.requests++; binding && q.now != 0 {
		counts.disallowed++
	}
}

// Unsettled yields, in no order, the addresses for which Verify answered
// provisionally, for the caller to look up side by side and then Settle.
func (a *Analysis) Unsettled() iter.Seq2[*bots.Bot, string] {
	return func(yield func(*bots.Bot, string) bool) {
		for claim := range a.addresses {
			if !yield(claim.crawler.bot, claim.address) {
				return
			}
		}
	}
}

// Settle asks Verify again about the unsettled addresses, and takes its answers as final.
func (a *Analysis) Settle() {
	for claim, counts := range a.addresses {
		c := claim.crawler
		proof, _ := a.verify(c.bot, claim.address)
		c.proofs[counts.proof] -= counts.requests
		c.proofs[proof] += counts.requests
		c.binding[counts.proof] -= counts.disallowed
		c.binding[proof] += counts.disallowed
	}
	clear(a.addresses)
}
