//go:build wasip1

package main

import (
	"errors"
	"strconv"
	"unsafe"

	"github.com/crawlrules/crawlrules/wasm/policy"
)

const (
	abiVersion    = 1
	maxInputBytes = 64 << 20
	failed        = -1
)

// The host writes a call's arguments to input, and reads its result from
// output. Both belong to the module, so the host has nothing to free.
var input, output []byte

//go:wasmexport abi_version
func version() int32 { return abiVersion }

//go:wasmexport input
func reserveInput(size uint32) unsafe.Pointer {
	if size > maxInputBytes {
		fail(errors.New("the input is larger than " + strconv.Itoa(maxInputBytes>>20) + " MiB"))
		return nil
	}
	if input == nil || int(size) > len(input) {
		input = make([]byte, max(size, 1))
	}
	return unsafe.Pointer(unsafe.SliceData(input))
}

//go:wasmexport output
func outputAddress() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(output)) }

//go:wasmexport output_size
func outputSize() int32 { return int32(len(output)) }

var errPastInput = errors.New("the arguments are longer than the input buffer")

// arguments cuts the input into parts of these sizes. They hold only during the call.
func arguments(a, b, c, d uint32) (first, second, third, fourth []byte, err error) {
	i, j, k := int(a), int(a)+int(b), int(a)+int(b)+int(c) // int has 64 bits here
	end := k + int(d)
	if end > len(input) {
		return nil, nil, nil, nil, errPastInput
	}
	keepCollecting(end)
	return input[:i:i], input[i:j:j], input[j:k:k], input[k:end:end], nil
}

// view saves a copy of text that is not kept beyond the call.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// failure is the output of a call that returns failed.
type failure struct {
	Message  string           `json:"message"`
	Problems []policy.Problem `json:"problems,omitempty"`
	Unmet    bool             `json:"unmet,omitempty"`
}

func fail(err error) int32 {
	f := failure{Message: err.Error()}
	if invalid, isPolicyError := errors.AsType[*policy.Error](err); isPolicyError {
		f.Problems, f.Unmet = invalid.Problems, invalid.Unmet
	}
	output = encoder.Append(output[:0], f)
	return failed
}
