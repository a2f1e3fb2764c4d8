//go:build js && wasm

// Command worker is the Go side of the Cloudflare Worker. js/src/worker starts it
// once, in global scope, and js/src/worker/program.ts describes what it exports.
package main

import (
	"encoding/json"
	"errors"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"syscall/js"

	"github.com/syumai/workers"

	"github.com/crawlrules/crawlrules/wasm/policy"
	"github.com/crawlrules/crawlrules/wasm/serve"
)

// program is the state of one instance.
type program struct {
	site serve.Worker
	// The merge that decide was last given, and its edition. Most Workers have one host.
	lastMerge js.Value
	merged    *serve.Edition
}

// decide gives a position among these where it can, since a number is far cheaper to hand over than JSON.
var decisions = []serve.Decision{{}, {Noindex: true}, {Refuse: true}, {Refuse: true, Noindex: true}}

const needsMerge = -1

func main() {
	context := js.Global().Get("context")
	binding := context.Get("binding")

	site, err := newSite(context)
	if invalid, ok := errors.AsType[*policy.Error](err); ok {
		binding.Set("rejection", toJSON(map[string]any{"problems": invalid.Problems, "unmet": invalid.Unmet}))
		return
	} else if err != nil {
		panic(err)
	}

	p, prepared := &program{site: site}, site.Prepared()
	prepared["decisions"] = decisions
	binding.Set("prepared", toJSON(prepared))
	binding.Set("file", js.FuncOf(p.file))
	binding.Set("enter", js.FuncOf(p.enter))
	binding.Set("isStaging", js.FuncOf(p.isStaging))
	binding.Set("decide", js.FuncOf(p.decide))
	binding.Set("merge", js.FuncOf(p.merge))
	runtime.GC() // or an early request would pay for the garbage of start-up
	workers.ServeNonBlock(p)
	workers.Ready()
	select {}
}

func newSite(context js.Value) (serve.Worker, error) {
	p, err := policy.ParseJSON([]byte(context.Get("policy").String()))
	if err != nil {
		return serve.Worker{}, err
	}
	return serve.NewWorker(p, serve.Options{
		Environment: context.Get("environment").String(),
		Warn:        func(w policy.Warning) { context.Call("warn", w.Message) },
	}, context.Get("merge").Bool())
}

func (p *program) file(_ js.Value, args []js.Value) any {
	return bytesToJS(p.site.Edition(args[0].Bool()).Robots(http.MethodGet, "").Body)
}

func (p *program) enter(_ js.Value, args []js.Value) any {
	p.site.Enter(args[0].String())
	return true
}

func (p *program) isStaging(_ js.Value, args []js.Value) any {
	return p.site.For(args[0].String()) == p.site.Edition(true)
}

func (p *program) decide(_ js.Value, args []js.Value) any {
	edition, request := p.site.Edition(args[0].Bool()), strings.SplitN(args[1].String(), "\n", 3)
	method, target, userAgent := request[0], request[1], request[2]
	if merge := args[2]; !merge.IsNull() && p.site.DependsOnBase(edition, method, userAgent) {
		if merge.IsUndefined() {
			return needsMerge
		}
		if !merge.Equal(p.lastMerge) {
			p.lastMerge, p.merged = merge, p.site.Restore(bytesToGo(merge.Get("file")), bytesToGo(merge.Get("base")))
		}
		edition = p.merged
	}
	decision := edition.DecideRequest(method, userAgent, target)
	if position := slices.Index(decisions, decision); position >= 0 {
		return position
	}
	return toJSON(decision)
}

func (p *program) merge(_ js.Value, args []js.Value) any {
	file, outcome := p.site.Merge(args[0].Int(), args[1].String(), bytesToGo(args[2]))
	outcome["file"] = bytesToJS(file)
	return outcome
}

func bytesToGo(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func bytesToJS(text string) js.Value {
	array := js.Global().Get("Uint8Array").New(len(text))
	js.CopyBytesToJS(array, []byte(text))
	return array
}

func toJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}
