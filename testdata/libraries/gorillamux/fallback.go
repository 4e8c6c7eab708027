package gorillamux

import (
	"net/http"
	"time"

	"github.com/gorilla/mux"
)

func ServesWhatNoRouteTakes() error {
	r := mux.NewRouter()
	r.Use(deadline)
	r.NotFoundHandler = http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		db.PingContext(r.Context()) // want notimeout/context
	})
	return (&http.Server{Handler: r, ReadHeaderTimeout: time.Second}).ListenAndServe() // want notimeout/fine
}

func LooksTheRouteUpFirst() error {
	routes := http.NewServeMux()
	routes.HandleFunc("/ping", func(_ http.ResponseWriter, r *http.Request) {
		db.PingContext(r.Context()) // want notimeout/context
	})
	lookup := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler, _ := routes.Handler(r)
		handler.ServeHTTP(w, r)
	})
	return (&http.Server{Handler: lookup, ReadHeaderTimeout: time.Second}).ListenAndServe() // want notimeout/fine
}
