package logs

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/word"
)

const (
	maxKey      = 200  // of a folder, parameter or example
	maxEntries  = 4096 // of one table, so that it stays in a core's cache
	tableBudget = 10 << 20
	entryCost   = 192 // with its slot in a map
	maxExamples = 3
)

// entry counts the requests for a folder, parameter, rule, page or host.
type entry struct {
	key string
	Traffic
	allowed  Traffic // what a new rule could save
	urls     uint64  // a bit for the hash of each URL, which tells a few from many
	latest   int     // the number of the last request counted
	line     int
	examples []string
	// approximate says that earlier requests may have been forgotten.
	approximate bool
	// exactIn counts, in a sum of tables, those that have shrunk and kept this entry whole.
	exactIn int
}

// table counts by key. When it must shrink, it forgets its rarer half.
type table struct {
	pool    *pool
	entries map[string]*entry
	list    []*entry    // the same
	sorted  int         // how many at the start of list are in the order of their keys
	recent  *[32]*entry // by a few bytes of the key, which is quicker than the map for the commonest
	size    int
	shrunk  bool
	// lossy counts, in a sum of tables, those that have shrunk.
	lossy int
}

// pool holds its tables within a budget of bytes, by shrinking the largest.
type pool struct {
	tables       []*table
	size, budget int
	shrink       func(*table)
}

func (p *pool) newTable() *table {
	t := &table{pool: p}
	p.tables = append(p.tables, t)
	return t
}

func (p *pool) makeRoom() {
	if p.size < p.budget {
		return
	}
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

// entry returns the entry for a key, which holds until the next call on a table of the pool.
func (t *table) entry(key string) *entry {
	slot := 0
	if n := len(key); n > 1 {
		slot = (n + int(key[1])*3 + int(key[n-2])*5) % len(t.recent)
	}
	if t.recent != nil && t.recent[slot] != nil && t.recent[slot].key == key {
		return t.recent[slot]
	}
	e := t.entries[key]
	if e == nil {
		t.pool.makeRoom()
		if t.entries == nil {
			t.entries, t.recent = map[string]*entry{}, new([32]*entry)
		}
		e = &entry{key: strings.Clone(key), approximate: t.shrunk}
		t.entries[e.key], t.list = e, append(t.list, e)
		t.grow(entryCost + len(key))
	}
	t.recent[slot] = e
	return e
}

// count adds to the entry for a key, in a table that is for its commonest keys.
func (t *table) count(key string, traffic Traffic) *entry {
	if key = clip(key); len(t.list) >= maxEntries && t.entries[key] == nil {
		forgetRare(t)
	}
	e := t.entry(key)
	e.add(traffic)
	return e
}

func (t *table) grow(bytes int) {
	t.size += bytes
	t.pool.size += bytes
}

// keep replaces the entries. The map is new, since a Go map never shrinks.
func (t *table) keep(entries []*entry) {
	t.grow(-t.size)
	t.entries, t.shrunk = make(map[string]*entry, 2*len(entries)), true
	t.list, t.sorted = slices.Clone(entries), 0
	clear(t.recent[:])
	for _, e := range entries {
		t.entries[e.key] = e
		t.grow(entryCost + len(e.key) + len(e.examples)*maxKey)
	}
}

// inOrder sorts the list by key. Only the entries added since the last time need sorting.
func (t *table) inOrder() []*entry {
	old, added := t.list[:t.sorted], t.list[t.sorted:]
	if len(added) == 0 {
		return t.list
	}
	slices.SortFunc(added, byKey)
	merged := make([]*entry, 0, len(t.list))
	for _, e := range added {
		for len(old) > 0 && byKey(old[0], e) < 0 {
			merged, old = append(merged, old[0]), old[1:]
		}
		merged = append(merged, e)
	}
	merged = append(merged, old...)
	t.list, t.sorted = merged, len(merged)
	return t.list
}

// byKey skips a common start by the word, as WebAssembly compares text by the byte.
func byKey(a, b *entry) int {
	x, y := a.key, b.key
	for len(x) >= 8 && len(y) >= 8 && word.Load(x) == word.Load(y) {
		x, y = x[8:], y[8:]
	}
	return strings.Compare(x, y)
}

// newTable returns a table outside any budget.
func newTable() *table { return (&pool{budget: math.MaxInt}).newTable() }

func (t *table) addAll(other *table) {
	if other.shrunk {
		t.lossy++
	}
	for _, e := range other.list {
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

func forgetRare(t *table) {
	entries := slices.Clone(t.list)
	rare := requestsAt(entries, len(entries)/2)
	t.keep(slices.DeleteFunc(entries, func(e *entry) bool { return e.Requests <= rare }))
}

// requestsAt returns the requests of the entry at a position, counting from the rarest.
func requestsAt(entries []*entry, position int) int {
	counts := make([]int, len(entries))
	for i, e := range entries {
		counts[i] = e.Requests
	}
	slices.Sort(counts)
	return counts[position]
}

// top returns the commonest entries.
func (t *table) top(most int) []*entry {
	entries := slices.Clone(t.list)
	if len(entries) > most {
		least := requestsAt(entries, len(entries)-most)
		entries = slices.DeleteFunc(entries, func(e *entry) bool { return e.Requests < least })
	}
	slices.SortFunc(entries, func(a, b *entry) int {
		if a.Requests != b.Requests {
			return b.Requests - a.Requests
		}
		return shorterFirst(a.key, b.key)
	})
	return entries[:min(len(entries), most)]
}

// countRule counts requests that the rule on a line forbids, and keeps the shortest targets as examples.
func (t *table) countRule(file *rulebook, line int, target string, traffic Traffic) {
	e := t.count(file.rule(line), traffic)
	e.line, target = line, clip(target)
	at := len(e.examples)
	for at > 0 && shorterFirst(target, e.examples[at-1]) < 0 {
		at--
	}
	if at == maxExamples || at > 0 && e.examples[at-1] == target {
		return
	}
	if len(e.examples) < maxExamples {
		e.examples = append(e.examples, "")
		t.grow(maxKey)
	}
	copy(e.examples[at+1:], e.examples[at:])
	e.examples[at] = strings.Clone(target)
}

func shorterFirst(a, b string) int {
	if len(a) != len(b) {
		return cmp.Compare(len(a), len(b))
	}
	return strings.Compare(a, b)
}

func clip(text string) string { return text[:min(len(text), maxKey)] }
