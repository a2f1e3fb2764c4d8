//go:build js && wasm

// Command worker is the Go side of the Cloudflare Worker. js/src/worker starts it
// once, in global scope, and js/src/worker/program.ts describes what it exports.
package main

import (
	"net/http"
	"runtime"
	"strings"
	"syscall/js"

	"github.com/syumai/workers"

	"github.com/crawlrules/crawlrules/wasm/serve"
)

func main() {
	production := serve.StartWorker(js.Global().Get("context"))
	if production == nil {
		return
	}
	runtime.GC() // or an early request would pay for the garbage of start-up
	// This gets the requests for /robots.txt whose method has no prepared answer. Every edition gives them the same.
	workers.ServeNonBlock(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		whole := &wholeBodyWriter{ResponseWriter: w}
		production.ServeHTTP(whole, r)
		w.(interface{ WriteRawJSBody(js.Value) }).WriteRawJSBody(js.ValueOf(whole.body.String()))
	}))
	workers.Ready()
	select {}
}

// wholeBodyWriter keeps a body from being streamed. At the end of each stream
// the workers library closes one shared channel, and the second time it panics.
type wholeBodyWriter struct {
	http.ResponseWriter
	body strings.Builder
}

func (w *wholeBodyWriter) Write(data []byte) (int, error) { return w.body.Write(data) }
