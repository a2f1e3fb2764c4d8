package policy

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/smalljson"
	"github.com/crawlrules/crawlrules/wasm/internal/spell"
	"github.com/crawlrules/crawlrules/wasm/message"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/check"
	"github.com/crawlrules/crawlrules/wasm/policy/internal/report"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/syntax"
)

// ParseJSON reads a policy from JSON. An error is an *Error.
func ParseJSON(data []byte) (*Policy, error) {
	value, err := ReadJSON(data)
	if err != nil {
		return nil, err
	}
	return Decode(value)
}

// ReadJSON gives an untyped value, for a policy that lies within a larger file. Unlike
// json.Unmarshal it refuses a repeated key, whose first value would be lost in silence.
func ReadJSON(data []byte) (any, error) {
	if len(data) > model.MaxBytes {
		return nil, report.Failure("", "policy.too-large", model.MaxBytes>>20)
	}
	value, err := smalljson.Parse(strings.TrimPrefix(string(data), syntax.BOM), model.MaxDepth)
	if err != nil {
		return nil, report.Failure("", "policy.not-json", err.Error())
	}
	return value, nil
}

// Decode reads a policy from what a JSON, TOML or YAML decoder gives for an
// untyped target. Keys ignore case, a string stands for a list of one, and nil
// for an absent key. An error is an *Error. When the shape is wrong it also
// holds the problems that Generate would find in the values, so that all are
// seen at once.
func Decode(value any) (*Policy, error) {
	p, d := &Policy{}, &decoder{}
	if d.value("", value, p); len(d.Problems) > 0 {
		// Whether sitemaps can be made absolute is not known yet.
		check.Policy(p, "https://example.com", &d.Report)
		return nil, d.Err()
	}
	return p, nil
}

// decoder lists the keys itself, as setting fields by reflection would add 30 KB to crawlrules.wasm.
type decoder struct{ report.Report }

// field is a key of a table, and a pointer to where its value goes.
type field struct {
	name   string
	target any
}

// value stores what stands at a key.
func (d *decoder) value(key string, value, target any) {
	if value == nil {
		return
	}
	switch t := target.(type) {
	case *string:
		*t = as[string](d, key, "policy.must-be.string", value)
	case *bool:
		*t = as[bool](d, key, "policy.must-be.bool", value)
	case **bool:
		*t = new(as[bool](d, key, "policy.must-be.bool", value))
	case *float64:
		*t = d.number(key, value)
	case **float64:
		*t = new(d.number(key, value))
	case *[]string:
		*t = d.texts(key, value)
	case *[]Group:
		*t = tables[Group](d, key, value)
	case *[]Indexing:
		*t = tables[Indexing](d, key, value)
	case *[]Expect:
		*t = tables[Expect](d, key, value)
	case *Policy:
		d.table(key, value, []field{
			{"comment", &t.Comment}, {"site", &t.Site}, {"presets", &t.Presets}, {"disallow", &t.Disallow}, {"allow", &t.Allow},
			{"block", &t.Block}, {"except", &t.Except}, {"crawlDelay", &t.CrawlDelay}, {"sitemaps", &t.Sitemaps},
			{"noindex", &t.Noindex}, {"enforce", &t.Enforce}, {"extra", &t.Extra}, {"signals", &t.Signals}, {"groups", &t.Groups},
			{"indexing", &t.Indexing}, {"expect", &t.Expect}, {"staging", &t.Staging}, {"$schema", new(string)},
		})
	case *Signals:
		d.table(key, value, []field{{"search", &t.Search}, {"aiInput", &t.AIInput}, {"aiTrain", &t.AITrain}, {"use", &t.Use}})
	case *Staging:
		d.table(key, value, []field{{"hosts", &t.Hosts}, {"environments", &t.Environments}, {"mode", (*string)(&t.Mode)}})
	case *Expect:
		d.table(key, value, []field{{"agents", &t.Agents}, {"allowed", &t.Allowed}, {"blocked", &t.Blocked}})
	// In a faulty table, the absence of a required key follows from what was just reported, so it gets a stand-in.
	case *Group:
		faulty := d.table(key, value, []field{
			{"agents", &t.Agents}, {"comment", &t.Comment}, {"inherit", &t.Inherit}, {"disallow", &t.Disallow},
			{"allow", &t.Allow}, {"crawlDelay", &t.CrawlDelay}, {"extra", &t.Extra},
		})
		if faulty && t.Agents == nil {
			t.Agents = []string{"*"}
		}
	case *Indexing:
		faulty := d.table(key, value, []field{{"paths", &t.Paths}, {"agents", &t.Agents}, {"directives", &t.Directives}})
		if faulty && (t.Paths == nil || t.Directives == nil) {
			*t = Indexing{Paths: []string{"/"}, Directives: []string{"all"}}
		}
	}
}

// as reports a value that is not of the right type.
func as[T any](d *decoder, key, id string, value any) T {
	typed, isRight := value.(T)
	if !isRight {
		d.Fail(key, id, describe(value))
	}
	return typed
}

func (d *decoder) table(key string, value any, fields []field) (faulty bool) {
	before, prefix, id := len(d.Problems), key+".", "policy.must-be.keys"
	if key == "" {
		prefix, id = "", "policy.must-be.policy"
	}
	entries, spelling := as[map[string]any](d, key, id, value), make([]string, len(fields))
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		switch i := slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.name, name) }); {
		case d.Full():
		case i < 0:
			d.unknownKey(prefix, name, fields)
		case spelling[i] != "":
			d.Fail(prefix+fields[i].name, "policy.given-twice", report.Quote(spelling[i]), report.Quote(name))
		default:
			spelling[i] = name
			d.value(prefix+fields[i].name, entries[name], fields[i].target)
		}
	}
	return len(d.Problems) > before
}

// otherNames are what robots.txt and other tools call our keys.
var otherNames = map[string]string{"useragent": "agents", "user-agent": "agents", "useragents": "agents", "rules": "groups"}

func (d *decoder) unknownKey(prefix, name string, fields []field) {
	var known []string
	for _, f := range fields {
		if f.name != "$schema" { // which only editors read
			known = append(known, f.name)
		}
	}
	meant := otherNames[strings.ToLower(name)]
	if !slices.Contains(known, meant) {
		meant = spell.Nearest(name, known)
	}
	if quoted := report.Quote(name).String(); name == "" || quoted != `"`+name+`"` {
		name = quoted
	}
	if meant != "" {
		d.Fail(prefix+name, "policy.unknown-key.guess", report.Key(meant))
	} else {
		d.Fail(prefix+name, "policy.unknown-key", strings.Join(known, ", "))
	}
}

func tables[Table any](d *decoder, key string, value any) (list []Table) {
	for i, entry := range d.list(key, "policy.must-be.tables", value) {
		list = append(list, *new(Table))
		d.value(report.Item(key, i), entry, &list[i])
	}
	return list
}

func (d *decoder) texts(key string, value any) []string {
	if text, isText := value.(string); isText {
		return []string{text}
	}
	entries := d.list(key, "policy.must-be.strings", value)
	texts := make([]string, len(entries))
	for i, entry := range entries {
		var isText bool
		if texts[i], isText = entry.(string); !isText {
			d.Fail(report.Item(key, i), "policy.must-be.string", describe(entry))
		}
	}
	return texts
}

func (d *decoder) list(key, id string, value any) []any {
	entries := as[[]any](d, key, id, value)
	if len(entries) > model.MaxEntries {
		d.Fail(key, "policy.too-many-entries", model.MaxEntries)
		return nil
	}
	return entries
}

func (d *decoder) number(key string, value any) float64 {
	switch n := value.(type) {
	case int:
		return float64(n)
	case int64:
		return float64(n)
	case uint64:
		return float64(n)
	}
	return as[float64](d, key, "policy.must-be.number", value)
}

func describe(value any) message.Message {
	switch v := value.(type) {
	case nil:
		return message.New("policy.type.nothing")
	case string:
		return message.New("policy.type.this-string", report.Quote(v))
	case bool:
		return message.Message{Value: strconv.FormatBool(v)}
	case float64, int, int64, uint64:
		return message.New("policy.type.number")
	case []any:
		return message.New("policy.type.list")
	case map[string]any:
		return message.New("policy.type.table")
	}
	return message.New("policy.type.other")
}
