//go:build js && wasm

package main

import (
	"net/http"
	"strings"
	"syscall/js"
)

// ServeHTTP answers the requests for /robots.txt whose method has no prepared
// answer. These get the same in every edition.
func (p *program) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	whole := &wholeBodyWriter{ResponseWriter: w}
	p.site.Edition(false).ServeHTTP(whole, r)
	w.(interface{ WriteRawJSBody(js.Value) }).WriteRawJSBody(js.ValueOf(whole.body.String()))
}

// wholeBodyWriter keeps a body from being streamed. At the end of each stream
// the workers library closes one shared channel, and the second time it panics.
type wholeBodyWriter struct {
	http.ResponseWriter
	body strings.Builder
}

func (w *wholeBodyWriter) Write(data []byte) (int, error) { return w.body.Write(data) }
