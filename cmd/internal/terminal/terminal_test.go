package terminal

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		`/café/"日本" \ 🍵`:                    `/café/"日本" \ 🍵`,
		"a\x1b[2J\r\n\t\x7f":                `a\x1b[2J\r\n\t\x7f`,
		"\u009b\u202e\u200b":                `\u009b\u202e\u200b`,
		" \u00a0::error::a":                 " \u00a0:" + `\x3aerror::a`,
		"/a##[error]b ##vso[task.complete]": `/a##\x5berror]b ##vso\x5btask.complete]`,
		"http://[::1]/?a[]=## [b]":          "http://[::1]/?a[]=## [b]",
		"caf\xe9":                           `caf\xe9`,
	} {
		if got := Safe(text); got != want {
			t.Errorf("Safe(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestJSONIsSafeAndKeepsTheValue(t *testing.T) {
	for _, text := range []string{"/plain?a&b", `"\`, "é🍵", "##[error]", "::a", "\x1b\x7f\u009b\u202e\U000E0041"} {
		encoded := AppendJSONString(nil, text)
		var decoded string
		if err := json.Unmarshal(encoded, &decoded); err != nil || decoded != text || Safe(string(encoded)) != string(encoded) {
			t.Errorf("%q is encoded as %q (%v)", text, encoded, err)
		}
	}
}

func TestNoColourOffATerminal(t *testing.T) {
	if got := StyleFor(&strings.Builder{}).Red("blocked"); got != "blocked" {
		t.Errorf("got %q", got)
	}
}

func TestCount(t *testing.T) {
	for n, want := range map[int]string{1: "1 URL", 999: "999 URLs", 1_234_567: "1,234,567 URLs"} {
		if got := Count(n, "URL"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
