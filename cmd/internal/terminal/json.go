package terminal

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf16"
)

// PrintJSON prints a value as one line of JSON.
func PrintJSON(w io.Writer, value any) error {
	line, err := AppendJSON(nil, value)
	if err == nil {
		_, err = w.Write(append(line, '\n'))
	}
	return err
}

// AppendJSON appends a value as one line of JSON, without the line end. What
// Safe would spell out is escaped, which leaves the value the same.
func AppendJSON(out []byte, value any) ([]byte, error) {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return out, err
	}
	return appendSpelt(slices.Grow(out, encoded.Len()), strings.TrimSpace(encoded.String()), func(out []byte, char string) []byte {
		for _, unit := range utf16.Encode([]rune(char)) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
		return out
	}), nil
}

// AppendJSONString is AppendJSON for a string, and much faster on a plain one.
func AppendJSONString(out []byte, text string) []byte {
	if at, _ := nextUnsafe(text, 0); at < len(text) || strings.IndexByte(text, '"') >= 0 || strings.IndexByte(text, '\\') >= 0 {
		out, _ = AppendJSON(out, text) // a string always encodes
		return out
	}
	return append(append(append(out, '"'), text...), '"')
}
