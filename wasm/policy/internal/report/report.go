// Package report gathers the problems and warnings of a policy, and words its keys and values.
package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
)

// most is how many problems, and how many warnings, a Report takes.
const most = 200

// Report gathers problems and warnings.
type Report struct {
	Problems []model.Problem
	Warnings []model.Warning
}

// Full reports whether further problems would be dropped.
func (r *Report) Full() bool { return len(r.Problems) > most }

// FullOfWarnings reports whether further warnings would be dropped.
func (r *Report) FullOfWarnings() bool { return len(r.Warnings) >= most }

// Fail adds a problem at a key, or at "" for the policy as a whole. A key keeps
// only its first problem, as later ones follow from it.
func (r *Report) Fail(key, id string, args ...any) {
	if r.Full() || slices.ContainsFunc(r.Problems, func(p model.Problem) bool { return p.Key == key }) {
		return
	}
	wording := message.New(id, args...)
	if len(r.Problems) == most {
		key, wording = "", message.New("policy.more-problems", most)
	}
	r.Problems = append(r.Problems, model.Problem{Key: key, Message: wording.String(), Wording: wording})
}

// Err returns the problems as a *model.Error, or nil.
func (r *Report) Err() error {
	if len(r.Problems) == 0 {
		return nil
	}
	return &model.Error{Problems: r.Problems}
}

// Failure returns an error of one problem.
func Failure(key, id string, args ...any) error {
	var r Report
	r.Fail(key, id, args...)
	return r.Err()
}

// Warn adds a warning of the kind that the message's id names.
func (r *Report) Warn(key, id string, args ...any) {
	r.WarnAs(Kind(id), key, message.New(id, args...))
}

// WarnAs keeps a key's first warning of each kind, as a rule may be copied into many groups.
func (r *Report) WarnAs(kind, key string, wording message.Message) {
	if key != "" {
		for i := range r.Warnings {
			if r.Warnings[i].Key == key && r.Warnings[i].ID == kind {
				return
			}
		}
		wording = message.New("policy.key-first", Key(key), wording)
	}
	r.Add(kind, key, wording)
}

// Add adds a warning as it is worded, unless it is there already.
func (r *Report) Add(kind, key string, wording message.Message) {
	if r.FullOfWarnings() {
		return
	}
	text := wording.String()
	if !slices.ContainsFunc(r.Warnings, func(w model.Warning) bool { return w.Message == text }) {
		r.Warnings = append(r.Warnings, model.Warning{ID: kind, Key: key, Message: text, Wording: wording})
	}
}

// Kind returns the second word of a message's id, which is the id of a warning or import note.
func Kind(id string) string {
	_, rest, _ := strings.Cut(id, ".")
	kind, _, _ := strings.Cut(rest, ".")
	return kind
}

// Item names an entry of a list.
func Item(key string, i int) string { return key + "[" + strconv.Itoa(i) + "]" }

// GroupAgent names an entry of a group's agents.
func GroupAgent(group, i int) string { return Item(Item("groups", group)+".agents", i) }

// Key marks a policy's key in a message, so that a form can put its own label there.
func Key(key string) message.Message { return message.New("policy.key", key) }

// Quote makes a user's text safe and short enough for a message.
func Quote(text string) message.Message {
	const longest = 120
	id := "policy.quoted"
	if len(text) > longest {
		id, text = "policy.quoted.cut", strings.ToValidUTF8(text[:longest], "")
	}
	escaped := strconv.Quote(text)
	return message.New(id, escaped[1:len(escaped)-1])
}

// Commas gives "a, b, c".
func Commas(items []message.Message) message.Message {
	list := items[0]
	for _, item := range items[1:] {
		list = message.New("list.comma", list, item)
	}
	return list
}
