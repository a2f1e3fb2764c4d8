//go:build wasip1

package main

import (
	"errors"

	"github.com/crawlrules/crawlrules/wasm/internal/smalljson"
)

var encoder smalljson.Encoder

// answer runs an operation on up to three arguments, and outputs its result: as
// it is if that is bytes, or else as JSON.
func answer(a, b, c uint32, operation func(a, b, c []byte) (any, error)) (status int32) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case error:
			status = fail(errors.New("internal error: " + fault.Error()))
		default:
			status = fail(errors.New("internal error"))
		}
	}()
	first, second, third, _, err := arguments(a, b, c, 0)
	if err != nil {
		return fail(err)
	}
	collectIfDoubled() // these allocate far more than their input
	result, err := operation(first, second, third)
	if err != nil {
		return fail(err)
	}
	if raw, isRaw := result.([]byte); isRaw {
		output = append(output[:0], raw...) // raw may be part of the input
	} else {
		output = encoder.Append(output[:0], result)
	}
	return 0
}

// answerWith is answer for up to two arguments and then options, which it fills in first.
func answerWith(options any, a, b, optionsSize uint32, operation func(a, b []byte) (any, error)) int32 {
	return answer(a, b, optionsSize, func(first, second, optionsText []byte) (any, error) {
		if err := readOptions(optionsText, options); err != nil {
			return nil, err
		}
		return operation(first, second)
	})
}

// readOptions takes no text for no options.
func readOptions(text []byte, options any) error {
	if len(text) == 0 {
		return nil
	}
	const tableOfLists = 2
	value, err := smalljson.Parse(string(text), tableOfLists)
	if err == nil {
		err = smalljson.Fill(options, value)
	}
	if err != nil {
		return errors.New("options: " + err.Error())
	}
	return nil
}
