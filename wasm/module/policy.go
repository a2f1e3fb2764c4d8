//go:build wasip1

package main

import (
	"github.com/crawlrules/crawlrules/wasm/bots"
	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/policy/model"
	"github.com/crawlrules/crawlrules/wasm/serverrules"
)

//go:wasmexport generate
func generate(policySize, optionsSize uint32) int32 { return merge(policySize, optionsSize, 0) }

//go:wasmexport merge
func merge(policySize, optionsSize, baseSize uint32) int32 {
	return answer(policySize, optionsSize, baseSize, func(policyText, optionsText, base []byte) (any, error) {
		options := struct {
			policy.Options
			Format string `json:"format"`
		}{Format: "robots"}
		if err := readOptions(optionsText, &options); err != nil {
			return nil, err
		}
		p, err := policy.ParseJSON(policyText)
		if err != nil {
			return nil, err
		}
		compiled, err := policy.CompileOnto(p, options.BaseURL, base)
		if err != nil {
			return nil, err
		}
		file := compiled.ForBuild(options.Target)
		if options.Format == "robots" {
			return file, nil
		}
		return serverrules.Write(compiled, file, options.Format)
	})
}

//go:wasmexport presets
func presets() int32 { return constant(model.Presets()) }

//go:wasmexport purposes
func purposes() int32 { return constant(bots.Purposes()) }

//go:wasmexport bots
func selectBots(selectorSize uint32) int32 {
	return answer(selectorSize, 0, 0, func(selector, _, _ []byte) (any, error) {
		if len(selector) == 0 {
			return bots.All(), nil
		}
		if selected := bots.Select(string(selector)); selected != nil {
			return selected, nil
		}
		if bot := bots.FromHeader(string(selector)); bot != nil {
			return []*bots.Bot{bot}, nil
		}
		return []*bots.Bot{}, nil
	})
}

//go:wasmexport nearest_bot
func nearestBot(nameSize uint32) int32 {
	return answer(nameSize, 0, 0, func(name, _, _ []byte) (any, error) { return bots.Nearest(string(name)), nil })
}

func constant(value any) int32 {
	return answer(0, 0, 0, func(_, _, _ []byte) (any, error) { return value, nil })
}
