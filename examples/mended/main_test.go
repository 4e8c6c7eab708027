package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

// visit sends one request to a shop in front of backend, and returns the answer.
func visit(t *testing.T, method, path string, backend http.HandlerFunc) string {
	t.Helper()
	gateway := httptest.NewServer(backend)
	defer gateway.Close()
	front := httptest.NewServer(newShop(gateway.URL).routes())
	defer front.Close()

	req, err := http.NewRequestWithContext(t.Context(), method, front.URL+path, nil)
	if err != nil {
		t.Fatal(err)
	}
	resp, err := front.Client().Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(text))
}

func TestPageGivesUpOnStalledBackend(t *testing.T) {
	got := visit(t, http.MethodGet, "/page?item=tea", func(_ http.ResponseWriter, r *http.Request) {
		<-r.Context().Done()
	})
	if got != "no reviews" {
		t.Errorf("got %q, want no reviews", got)
	}
}

func TestUnknownItemIsNotRetried(t *testing.T) {
	var calls atomic.Int32
	got := visit(t, http.MethodGet, "/cart?item=tea", func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		http.NotFound(w, r)
	})
	if got != "no price" || calls.Load() != 1 {
		t.Errorf("got %q after %d calls, want no price after 1", got, calls.Load())
	}
}

func TestRetriedChargeKeepsItsKey(t *testing.T) {
	keys := make(chan string, 3)
	got := visit(t, http.MethodPost, "/order?item=tea", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/charge" {
			return
		}
		keys <- r.Header.Get("Idempotency-Key")
		if len(keys) == 1 {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		item, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, "paid for %s", item)
	})
	if got != "paid for tea" {
		t.Fatalf("got %q, want paid for tea", got)
	}
	if first, second := <-keys, <-keys; first == "" || first != second {
		t.Errorf("got keys %q and %q, want one key twice", first, second)
	}
}
