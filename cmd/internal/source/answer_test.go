package source

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/crawlrules/crawlrules/cmd/internal/fetch"
)

func TestAnEndlessFileIsCut(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 1<<16))
		}
	}))
	defer server.Close()
	if got, err := Download(t.Context(), fetch.New(fetch.Options{}), server.URL); err != nil || len(got.Text) != maxServedBytes {
		t.Errorf("got error %v, or the wrong size", err)
	}
}
