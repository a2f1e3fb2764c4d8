package logs

import (
	"cmp"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
	"strings"
)

const (
	maxKey      = 200  // of a folder, parameter or example
	maxEntries  = 4096 // of one table, so that it stays in a core's cache
	tableBudget = 10 << 20
	entryCost   = 192 // with its slots, and the room that its table keeps for more
)

// seed is random, so no one can aim at a collision. Nothing in a report depends on it.
var seed = maphash.MakeSeed()

// key is a text with its hash, by which alone a table knows it.
type key struct {
	text string
	hash uint64
}

func keyOf(text string) key {
	text = clip(text)
	return key{text, maphash.String(seed, text)}
}

func clip(text string) string { return text[:min(len(text), maxKey)] }

// entry counts the requests for a folder, parameter, rule, page or host.
type entry struct {
	key
	Traffic
	allowed Traffic // what a new rule could save
	urls    uint64  // a bit for the hash of each URL, which tells a few from many
	rule    *ruleDetails
	// approximate says that earlier requests may have been forgotten.
	approximate bool
	// exactIn counts, in a sum of tables, those that have shrunk and kept this entry whole.
	exactIn int32
}

// table counts by key. When it must shrink, it forgets its rarer half.
// It is no map, as entries that lie side by side cost no allocation.
type table struct {
	slots   []uint32 // the position plus one of each entry, at or after the slot for its hash
	entries []entry
	pool    *pool
	size    int
	sorted  int // how many entries at the start are in the order of their texts
	shrunk  bool
	// lossy counts, in a sum of tables, those that have shrunk.
	lossy int32
}

// pool holds its tables within a budget of bytes, by shrinking the largest.
type pool struct {
	tables       []*table
	size, budget int
	shrink       func(*table)
}

func (p *pool) newTable() *table {
	t := &table{pool: p, slots: make([]uint32, 1)}
	p.tables = append(p.tables, t)
	return t
}

// newTable returns a table outside any budget.
func newTable() *table { return (&pool{budget: math.MaxInt}).newTable() }

func (p *pool) makeRoom() {
	largest := 0
	for _, t := range p.tables {
		largest = max(largest, t.size)
	}
	for ; p.size > p.budget*3/4 && largest > 0; largest /= 2 {
		for _, t := range p.tables {
			if t.size > largest/2 {
				p.shrink(t)
			}
		}
	}
}

// find returns the entry for a key, or nil and the slot that it would take.
func (t *table) find(k key) (*entry, *uint32) {
	for i := k.hash; ; i++ {
		slot := &t.slots[i&uint64(len(t.slots)-1)]
		if *slot == 0 {
			return nil, slot
		}
		if e := &t.entries[*slot-1]; e.hash == k.hash {
			return e, slot
		}
	}
}

// count adds to the entry for a key, in a table that is for its commonest keys.
func (t *table) count(k key, traffic Traffic) *entry {
	if len(t.entries) >= maxEntries {
		if e, _ := t.find(k); e == nil {
			forgetRare(t)
		}
	}
	e := t.entry(k)
	e.add(traffic)
	return e
}

// entry finds or adds the entry for a key, which holds until the next call on a table of the pool.
func (t *table) entry(k key) *entry {
	if e, _ := t.find(k); e != nil {
		return e
	}
	if t.pool.size >= t.pool.budget {
		t.pool.makeRoom()
	}
	if len(t.entries) == cap(t.entries) {
		t.entries = append(make([]entry, 0, max(2*len(t.entries), 2)), t.entries...)
		t.fillSlots()
	}
	_, slot := t.find(k)
	t.entries = append(t.entries, entry{key: key{strings.Clone(k.text), k.hash}, approximate: t.shrunk})
	*slot = uint32(len(t.entries))
	t.grow(entryCost + len(k.text))
	return &t.entries[len(t.entries)-1]
}

func (t *table) fillSlots() {
	t.slots = make([]uint32, 1<<bits.Len(uint(2*cap(t.entries))))
	for i := range t.entries {
		_, slot := t.find(t.entries[i].key)
		*slot = uint32(i + 1)
	}
}

func (t *table) grow(bytes int) {
	t.size += bytes
	t.pool.size += bytes
}

// all lists the entries, for the caller to sort or thin out.
func (t *table) all() []*entry {
	list := make([]*entry, len(t.entries))
	for i := range list {
		list[i] = &t.entries[i]
	}
	return list
}

// keep drops all other entries.
func (t *table) keep(kept []*entry) {
	t.grow(-t.size)
	t.entries, t.sorted, t.shrunk = make([]entry, len(kept), 2*len(kept)), 0, true
	for i, e := range kept {
		t.entries[i] = *e
		if t.grow(entryCost + len(e.text)); e.rule != nil {
			t.grow(len(e.rule.examples) * maxKey)
		}
	}
	t.fillSlots()
}

func forgetRare(t *table) {
	rare := t.requestsAt(len(t.entries) / 2)
	t.keep(slices.DeleteFunc(t.all(), func(e *entry) bool { return e.Requests <= rare }))
}

// requestsAt returns the requests of the entry at a position, counting from the rarest.
func (t *table) requestsAt(position int) int {
	// Nearly all entries are rare, and those need no sorting.
	var rare [64]int
	var others []int
	for i := range t.entries {
		if n := t.entries[i].Requests; n < len(rare) {
			rare[n]++
		} else {
			others = append(others, n)
		}
	}
	for n, count := range rare {
		if position -= count; position < 0 {
			return n
		}
	}
	slices.Sort(others)
	return others[position]
}

func (t *table) addAll(other *table) {
	if other.shrunk {
		t.lossy++
	}
	for i := range other.entries {
		e := &other.entries[i]
		sum := t.entry(e.key)
		sum.add(e.Traffic)
		sum.allowed.add(e.allowed)
		sum.urls |= e.urls
		if other.shrunk && !e.approximate {
			sum.exactIn++
		}
	}
}

func (t *table) isApproximate(e *entry) bool { return e.approximate || e.exactIn < t.lossy }

// top returns the commonest entries.
func (t *table) top(most int) (best []*entry) {
	for i := range t.entries {
		e, at := &t.entries[i], len(best)
		for at > 0 && (e.Requests > best[at-1].Requests || e.Requests == best[at-1].Requests && shorterFirst(e.text, best[at-1].text) < 0) {
			at--
		}
		if at < most {
			best = insert(best[:min(len(best), most-1)], at, e)
		}
	}
	return best
}

func shorterFirst(a, b string) int {
	if len(a) != len(b) {
		return cmp.Compare(len(a), len(b))
	}
	return strings.Compare(a, b)
}

// insert is slices.Insert for one item. That would add a kilobyte to crawlrules.wasm for each type.
func insert[T any](list []T, at int, item T) []T {
	list = append(list, item)
	copy(list[at+1:], list[at:])
	list[at] = item
	return list
}
