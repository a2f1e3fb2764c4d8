package fetch

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"time"
)

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func get(t *testing.T, client *Client, address string) error {
	body, err := client.Open(t.Context(), address)
	if err == nil {
		defer body.Close()
		_, err = io.ReadAll(body)
	}
	return err
}

// Addresses are only classified here; none is dialled.
func TestIsPrivate(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "127.0.0.1 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 224.0.0.1 255.255.255.255 " +
			":: ::1 fe80::1%eth0 fd00::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::",
		false: "203.0.113.7 172.32.0.1 2001:db8::1 ::ffff:203.0.113.7 64:ff9b::203.0.113.7",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if got := isPrivate(netip.AddrPortFrom(netip.MustParseAddr(address), 80)); got != want {
				t.Errorf("isPrivate(%s) = %v", address, got)
			}
		}
	}
}

func TestAPublicSiteCannotPointAtAPrivateOne(t *testing.T) {
	requests := 0
	inner := serve(t, func(http.ResponseWriter, *http.Request) { requests++ })
	public := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) })
	options := Options{Private: func(peer netip.AddrPort) bool { return peer.String() != public.Listener.Addr().String() }}

	for _, target := range []string{inner.URL, strings.Replace(inner.URL, "127.0.0.1", "localhost", 1)} {
		if err := get(t, New(options), public.URL+"?to="+target); !errors.As(err, new(*PrivateError)) || requests > 0 {
			t.Errorf("a redirect to %s: got %v after %d requests", target, err, requests)
		}
	}

	// The user may name a private site, and it stays reachable.
	client := New(options)
	inner.Config.SetKeepAlivesEnabled(false)
	for _, address := range []string{inner.URL, public.URL + "?to=" + inner.URL} {
		if err := get(t, client, address); err != nil {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestFiveRedirectsAreFollowed(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if left, _ := strconv.Atoi(r.URL.Path[1:]); left > 0 {
			http.Redirect(w, r, strconv.Itoa(left-1), http.StatusMovedPermanently)
		}
		_, _ = io.WriteString(w, "User-agent: *")
	})
	for path, want := range map[string]error{"/5": nil, "/6": ErrRedirects} {
		if err := get(t, New(Options{}), server.URL+path); !errors.Is(err, want) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestASilentOrDrippingServerTimesOut(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/half" {
			_, _ = io.WriteString(w, "User-agent: *\n")
			w.(http.Flusher).Flush()
		}
		for r.URL.Path == "/drip" && r.Context().Err() == nil {
			_, _ = io.WriteString(w, "#")
			w.(http.Flusher).Flush()
			time.Sleep(time.Millisecond)
		}
		<-r.Context().Done()
	})
	for _, path := range []string{"/", "/half", "/drip"} {
		err := get(t, New(Options{Timeout: 50 * time.Millisecond}), server.URL+path)
		if err == nil || !strings.Contains(err.Error(), "no complete answer within 50ms") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
