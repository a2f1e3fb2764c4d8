package serve

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"syscall/js"

	"github.com/crawlrules/crawlrules/wasm/match"
	"github.com/crawlrules/crawlrules/wasm/policy"
)

// worker is a Site for which JavaScript asks the origin, and keeps the merged files.
type worker struct {
	*Site
	// The merge that decide was last given, and its edition. Most Workers have one host.
	lastMerge js.Value
	merged    *Edition
}

// decide gives a position among these where it can, since a number is far cheaper to hand over than JSON.
var decisions = []Decision{{}, {Noindex: true}, {Refuse: true}, {Refuse: true, Noindex: true}}

const needsMerge = -1

// StartWorker is for cmd/worker. It reads the Settings of js/src/worker/program.ts from
// context, and sets that file's Program on context.binding. It returns production's edition,
// or nil if the policy is invalid.
func StartWorker(context js.Value) *Edition {
	binding := context.Get("binding")
	site, err := siteOf(context)
	if invalid, ok := errors.AsType[*policy.Error](err); ok {
		binding.Set("rejection", toJSON(map[string]any{"problems": invalid.Problems, "unmet": invalid.Unmet}))
		return nil
	} else if err != nil {
		panic(err)
	}
	w := &worker{Site: site}
	binding.Set("prepared", toJSON(w.prepared()))
	for name, method := range map[string]func([]js.Value) any{
		"file": w.file, "enter": w.enter, "isStaging": w.isStaging, "decide": w.decide, "merge": w.mergeAnswer,
	} {
		binding.Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any { return method(args) }))
	}
	return site.production
}

func siteOf(context js.Value) (*Site, error) {
	p, err := policy.ParseJSON([]byte(context.Get("policy").String()))
	if err != nil {
		return nil, err
	}
	return newSite(p, Options{
		Environment: context.Get("environment").String(),
		Warn:        func(w policy.Warning) { context.Call("warn", w.Message) },
	}, context.Get("merge").Bool())
}

// prepared is what JavaScript keeps, so that the common requests need no
// call into Go, and are still answered should Go fail.
func (w *worker) prepared() map[string]any {
	staging := w.compiled.Policy().Staging
	return map[string]any{
		"production": w.data(w.production), "staging": w.data(w.staging),
		"decisions": decisions, "refusal": Refusal(), "unavailable": unavailable(),
		"stagingEnvironments": append([]string{}, staging.Environments...), "hostMatters": len(staging.Hosts) > 0,
		"merging": map[string]any{
			"refreshAfter": refreshAfter.Milliseconds(), "waitAfter": waitAfter.Milliseconds(), "retryAfter": retryAfter.Milliseconds(),
			"timeout": originTimeout.Milliseconds(), "maxRedirects": match.MaxRedirects, "agent": originAgent, "identityHeaders": identityHeaders,
			"maxBaseBytes": maxBaseBytes, "maxHosts": maxMergedHosts, "maxBytes": maxMergedBytes,
		},
	}
}

// data leaves out the file itself, which may be long.
func (w *worker) data(e *Edition) map[string]any {
	if e == nil {
		return nil
	}
	return map[string]any{
		"etag": e.etag, "headers": e.Robots(http.MethodGet, "").Headers, "unchanged": e.Robots(http.MethodGet, e.etag).Headers,
		"staging": e.staging, "varies": w.varies(e),
	}
}

func (w *worker) edition(staging js.Value) *Edition {
	if staging.Bool() {
		return w.staging
	}
	return w.production
}

func (w *worker) file(args []js.Value) any { return bytesToJS(w.edition(args[0]).text) }

func (w *worker) enter(args []js.Value) any {
	w.environment = args[0].String()
	w.announce("")
	return true
}

func (w *worker) isStaging(args []js.Value) any { return w.For(args[0].String()) == w.staging }

func (w *worker) decide(args []js.Value) any {
	edition, request := w.edition(args[0]), strings.SplitN(args[1].String(), "\n", 3)
	method, target, userAgent := request[0], request[1], request[2]
	if merge := args[2]; !merge.IsNull() && w.dependsOnBase(edition, method, userAgent) {
		if merge.IsUndefined() {
			return needsMerge
		}
		if !merge.Equal(w.lastMerge) {
			w.lastMerge, w.merged = merge, w.production.withBase(bytesToGo(merge.Get("file")), bytesToGo(merge.Get("base")))
		}
		edition = w.merged
	}
	decision := edition.DecideRequest(method, userAgent, target)
	if position := slices.Index(decisions, decision); position >= 0 {
		return position
	}
	return toJSON(decision)
}

func (w *worker) mergeAnswer(args []js.Value) any {
	base, err := originAnswer{args[0].Int(), args[1].String(), bytesToGo(args[2])}.base()
	if err != nil {
		return map[string]any{"failure": err.Error(), "isPage": errors.Is(err, errPage)}
	}
	merged, warnings, err := w.merge(base)
	if err != nil {
		return map[string]any{"failure": err.Error()}
	}
	messages := make([]any, len(warnings))
	for i, warning := range warnings {
		messages[i] = warning.Message
	}
	return map[string]any{"file": bytesToJS(merged.text), "etag": merged.etag, "warnings": messages, "hasBase": len(base) > 0}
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
