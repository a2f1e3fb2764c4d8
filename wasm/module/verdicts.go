//go:build wasip1

package main

import (
	"encoding/binary"
	"errors"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/match"
)

// A handle is a position in matchers. Released ones are reused.
var (
	matchers []*match.Matcher
	released []int32
)

//go:wasmexport compile
func compile(robotsSize, agentSize, dialectSize uint32) int32 {
	return newHandle(200, robotsSize, agentSize, dialectSize)
}

func newHandle(status int, robotsSize, agentSize, dialectSize uint32) int32 {
	robots, agent, dialectName, _, err := arguments(robotsSize, agentSize, dialectSize, 0)
	if err != nil {
		return fail(err)
	}
	dialect, err := match.ParseDialect(view(dialectName))
	if err != nil {
		return fail(err)
	}
	m := match.FromResponse(status, robots, string(agent), dialect)
	if last := len(released) - 1; last >= 0 {
		handle := released[last]
		matchers[handle], released = m, released[:last]
		return handle
	}
	matchers = append(matchers, m)
	return int32(len(matchers) - 1)
}

//go:wasmexport release
func release(handle int32) int32 {
	if m, _ := question(handle, 0); m == nil {
		return failed
	}
	matchers[handle], released = nil, append(released, handle)
	return 0
}

// question returns a handle's matcher and the input, or nil after calling fail.
func question(handle int32, size uint32) (*match.Matcher, string) {
	switch {
	case handle < 0 || int(handle) >= len(matchers) || matchers[handle] == nil:
		fail(errors.New("no matcher has this handle"))
	case int(size) > len(input):
		fail(errPastInput)
	default:
		keepCollecting(int(size))
		return matchers[handle], view(input[:size])
	}
	return nil, ""
}

// refuseLong keeps one URL from taking memory that the instance could never give back.
func refuseLong(url string) bool {
	long := len(url) > 1<<20
	if long {
		fail(errors.New("a URL is longer than 1 MiB"))
	}
	return long
}

//go:wasmexport allowed
func allowed(handle int32, urlSize uint32) int32 {
	m, url := question(handle, urlSize)
	if m == nil || refuseLong(url) {
		return failed
	}
	return int32(bit(m.Allowed(url)))
}

//go:wasmexport allowed_once
func allowedOnce(robotsSize, agentSize, dialectSize, urlSize uint32) int32 {
	robots, agent, dialectName, url, err := arguments(robotsSize, agentSize, dialectSize, urlSize)
	if err != nil {
		return fail(err)
	}
	dialect, err := match.ParseDialect(view(dialectName))
	if err != nil {
		return fail(err)
	}
	if refuseLong(view(url)) {
		return failed
	}
	return int32(bit(match.Allowed(robots, view(agent), view(url), dialect)))
}

//go:wasmexport allowed_many
func allowedMany(handle int32, urlsSize uint32) int32 {
	m, urls := question(handle, urlsSize)
	if m == nil {
		return failed
	}
	output = output[:0]
	for url := range strings.SplitSeq(urls, "\x00") {
		if refuseLong(url) {
			return failed
		}
		output = append(output, bit(m.Allowed(url)))
	}
	return 0
}

//go:wasmexport explain
func explain(handle int32, urlSize uint32) int32 {
	m, url := question(handle, urlSize)
	if m == nil || refuseLong(url) {
		return failed
	}
	v := m.Explain(url)
	output = appendNumbers(output[:0], int(bit(v.Allowed)), v.Line, v.Group.Line)
	for _, text := range [...]string{v.Path, v.Rule, v.Group.Name, v.Group.Choice.String()} {
		output = append(append(output, text...), 0)
	}
	output = append(output, v.Reason()...)
	return 0
}

//go:wasmexport wording
func wording(handle int32, urlSize uint32) int32 {
	m, url := question(handle, urlSize)
	if m == nil || refuseLong(url) {
		return failed
	}
	output = encoder.Append(output[:0], m.Explain(url).Wording())
	return 0
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}

func appendNumbers(b []byte, numbers ...int) []byte {
	for _, n := range numbers {
		b = binary.LittleEndian.AppendUint32(b, uint32(n))
	}
	return b
}
