// Mended is the shop front of ../faulty without its faults.
package main

import (
	"context"
	"flag"
	"log"
	"net/http"
	"time"

	"github.com/resilint/resilint/resil"
)

// A shop serves pages and orders from the services behind one gateway.
type shop struct {
	backend string
	client  *http.Client
}

func newShop(backend string) *shop {
	// The transport is the only layer that retries. It backs off with jitter,
	// stops on a 4xx, obeys Retry-After, and has a budget and a breaker.
	transport := resil.NewTransport(resil.TransportConfig{Timeout: 5 * time.Second})
	return &shop{backend: backend, client: &http.Client{Transport: transport}}
}

func (s *shop) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /page", s.page)
	mux.HandleFunc("GET /cart", s.cart)
	mux.HandleFunc("POST /order", s.order)
	return resil.Deadline(15 * time.Second)(mux)
}

func main() {
	addr := flag.String("addr", "localhost:8080", "address to listen on")
	backend := flag.String("backend", "http://localhost:8081", "URL of the gateway")
	flag.Parse()

	s := newShop(*backend)
	if err := s.register(context.Background()); err != nil {
		log.Fatal(err)
	}
	go s.watchRates(context.Background())
	server := &http.Server{Addr: *addr, Handler: s.routes(), ReadHeaderTimeout: 5 * time.Second}
	log.Fatal(server.ListenAndServe())
}
