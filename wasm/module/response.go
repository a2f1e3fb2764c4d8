//go:build wasip1

package main

import (
	"errors"
	"strconv"

	"github.com/crawlrules/crawlrules/wasm/match"
)

// statusAfter reads the fourth argument, which is an HTTP status in digits.
func statusAfter(a, b, c, size uint32) (int, error) {
	_, _, _, digits, err := arguments(a, b, c, size)
	status, invalid := strconv.Atoi(view(digits))
	if err == nil && invalid != nil {
		err = errors.New("a status must be a whole number")
	}
	return status, err
}

//go:wasmexport from_response
func fromResponse(bodySize, agentSize, dialectSize, statusSize uint32) int32 {
	status, err := statusAfter(bodySize, agentSize, dialectSize, statusSize)
	if err != nil {
		return fail(err)
	}
	return newHandle(status, bodySize, agentSize, dialectSize)
}

//go:wasmexport read_response
func readResponse(bodySize, agentSize, originSize, statusSize uint32) int32 {
	return answer(bodySize, agentSize, originSize, func(body, agent, origin []byte) (any, error) {
		status, err := statusAfter(bodySize, agentSize, originSize, statusSize)
		availability := match.AvailabilityOf(status)
		if availability != match.Served {
			body = nil
		}
		return struct {
			Availability string      `json:"availability"`
			Hints        match.Hints `json:"hints"`
		}{availability.String(), match.Resolve(string(agent)).Hints(body, string(origin))}, err
	})
}
