package policy

import (
	"reflect"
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
	p, d := &Policy{}, &decoder{keys: map[reflect.Type][]string{}}
	d.value("", value, reflect.ValueOf(p).Elem())
	if len(d.Problems) > 0 {
		// Whether sitemaps can be made absolute is not known yet.
		check.Policy(p, "https://example.com", &d.Report)
		return nil, d.Err()
	}
	return p, nil
}

type decoder struct {
	report.Report
	keys map[reflect.Type][]string // of each table, from its json tags
}

// value stores what stands at a key in the field for it.
func (d *decoder) value(key string, value any, field reflect.Value) {
	if value == nil {
		return
	}
	switch field.Kind() {
	case reflect.Pointer:
		field.Set(reflect.New(field.Type().Elem()))
		d.value(key, value, field.Elem())
	case reflect.Struct:
		d.table(key, value, field)
	case reflect.Slice:
		if texts, isTexts := field.Addr().Interface().(*[]string); isTexts {
			*texts = d.texts(key, value)
		} else {
			d.tables(key, value, field)
		}
	case reflect.String:
		text, isText := value.(string)
		field.SetString(text)
		d.require(isText, key, "policy.must-be.string", value)
	case reflect.Bool:
		flag, isFlag := value.(bool)
		field.SetBool(flag)
		d.require(isFlag, key, "policy.must-be.bool", value)
	default:
		field.SetFloat(d.number(key, value))
	}
}

func (d *decoder) table(key string, value any, table reflect.Value) {
	entries, isTable := value.(map[string]any)
	known, prefix, id := d.keysOf(table.Type()), key+".", "policy.must-be.keys"
	if key == "" {
		known, prefix, id = append(known, "$schema"), "", "policy.must-be.policy"
	}
	d.require(isTable, key, id, value)
	names := make([]string, 0, len(entries))
	for name := range entries {
		names = append(names, name)
	}
	slices.Sort(names)
	spelling := make([]string, len(known))
	for _, name := range names {
		switch i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) }); {
		case d.Full():
			return
		case i < 0:
			d.unknownKey(prefix, name, known[:table.NumField()])
		case spelling[i] != "":
			d.Fail(prefix+known[i], "policy.given-twice", report.Quote(spelling[i]), report.Quote(name))
		case i == table.NumField(): // $schema, which only editors read
			spelling[i] = name
			d.value(known[i], entries[name], reflect.ValueOf(new(string)).Elem())
		default:
			spelling[i] = name
			d.value(prefix+known[i], entries[name], table.Field(i))
		}
	}
}

func (d *decoder) keysOf(table reflect.Type) []string {
	for i := len(d.keys[table]); i < table.NumField(); i++ {
		key, _, _ := strings.Cut(table.Field(i).Tag.Get("json"), ",")
		d.keys[table] = append(d.keys[table], key)
	}
	return d.keys[table]
}

// otherNames are what robots.txt and other tools call our keys.
var otherNames = map[string]string{"useragent": "agents", "user-agent": "agents", "useragents": "agents", "rules": "groups"}

func (d *decoder) unknownKey(prefix, name string, known []string) {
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

func (d *decoder) tables(key string, value any, list reflect.Value) {
	for i, entry := range d.list(key, "policy.must-be.tables", value) {
		list.Grow(1)
		list.SetLen(i + 1)
		before := len(d.Problems)
		if d.value(report.Item(key, i), entry, list.Index(i)); len(d.Problems) == before {
			continue
		}
		// The absence of a required key follows from what was just reported, so that gets a stand-in.
		switch table := list.Index(i).Addr().Interface().(type) {
		case *Group:
			if table.Agents == nil {
				table.Agents = []string{"*"}
			}
		case *Indexing:
			if table.Paths == nil || table.Directives == nil {
				*table = Indexing{Paths: []string{"/"}, Directives: []string{"all"}}
			}
		}
	}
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
	entries, isList := value.([]any)
	if d.require(isList, key, id, value); len(entries) > model.MaxEntries {
		d.Fail(key, "policy.too-many-entries", model.MaxEntries)
		return nil
	}
	return entries
}

// require reports a value that is not of the right type.
func (d *decoder) require(isRight bool, key, id string, value any) {
	if !isRight {
		d.Fail(key, id, describe(value))
	}
}

func (d *decoder) number(key string, value any) float64 {
	switch n := value.(type) {
	case float64:
		return n
	case int:
		return float64(n)
	case int64:
		return float64(n)
	case uint64:
		return float64(n)
	}
	d.Fail(key, "policy.must-be.number", describe(value))
	return 0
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
