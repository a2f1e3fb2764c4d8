package bots

// index finds keys without regard to case. A map would need a lower-case copy of each word.
type index struct {
	entries []entry // sorted by key
	// slots has the position plus one of each key's first entry, at or after the slot for the key.
	slots [2048]uint16
}

type entry struct {
	key   string // in lower case
	rest  string // for a header name, what follows its first word, in lower case
	bot   uint16 // position in catalogue
	opens bool   // for a header name, that it counts only at the start of the header
}

func newIndex(entries []entry) *index {
	x := &index{entries: entries}
	for i, e := range entries {
		if slot := x.slot(e.key); *slot == 0 {
			*slot = uint16(i + 1)
		}
	}
	return x
}

// slot returns the slot of a word, which is zero if the word is no key.
func (x *index) slot(word string) *uint16 {
	var at uint
	if last := len(word) - 1; last >= 0 {
		at = uint(last)*499 + uint(word[0]|0x20)*67 + uint(word[last/2]|0x20)*13 + uint(word[last]|0x20)
	}
	for ; ; at++ {
		slot := &x.slots[at%uint(len(x.slots))]
		if *slot == 0 || len(word) == len(x.entries[*slot-1].key) && hasPrefixFold(word, x.entries[*slot-1].key) {
			return slot
		}
	}
}

// find returns the entries whose key is word.
func (x *index) find(word string) []entry {
	first := int(*x.slot(word)) - 1
	if first < 0 {
		return nil
	}
	end := first + 1
	for end < len(x.entries) && x.entries[end].key == x.entries[first].key {
		end++
	}
	return x.entries[first:end]
}

// hasPrefixFold reports whether text, put in lower case, starts with lower.
func hasPrefixFold(text, lower string) bool {
	if len(text) < len(lower) {
		return false
	}
	for i := range len(lower) {
		if c := text[i]; c != lower[i] && (c-'A' >= 26 || c|0x20 != lower[i]) {
			return false
		}
	}
	return true
}
