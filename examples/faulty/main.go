// Faulty is a shop front with one of each fault that resilint reports.
// The same service without them is in ../mended.
package main

import (
	"flag"
	"log"
	"net/http"
	"time"
)

// A shop serves pages and orders from the services behind one gateway.
type shop struct {
	backend string
	client  *http.Client
}

func newShop(backend string) *shop {
	return &shop{backend: backend, client: &http.Client{Timeout: 10 * time.Second}}
}

func (s *shop) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /page", s.page)
	mux.HandleFunc("GET /cart", s.cart)
	mux.HandleFunc("POST /order", s.order)
	return mux
}

func main() {
	addr := flag.String("addr", "localhost:8080", "address to listen on")
	backend := flag.String("backend", "http://localhost:8081", "URL of the gateway")
	flag.Parse()

	s := newShop(*backend)
	if err := s.register(); err != nil {
		log.Fatal(err)
	}
	go s.watchRates()
	server := &http.Server{Addr: *addr, Handler: s.routes(), ReadHeaderTimeout: 5 * time.Second}
	log.Fatal(server.ListenAndServe())
}
