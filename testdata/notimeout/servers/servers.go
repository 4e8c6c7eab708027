// Package servers starts HTTP servers, and calls out from their handlers.
package servers

import (
	"context"
	"database/sql"
	"net"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/resilint/resilint/resil"
)

func PackageFunction(h http.Handler) error {
	return http.ListenAndServe(":8080", h) // want notimeout/server
}

func WriteAndIdleOnly(h http.Handler, ln net.Listener) error {
	srv := &http.Server{Handler: h, WriteTimeout: time.Minute, IdleTimeout: time.Minute} // want notimeout/server
	return srv.Serve(ln)
}

type embedding struct {
	http.Server
	name string
}

func EmbeddedAndStartedInTwoWays(secure bool) error {
	srv := embedding{name: "feeds"} // want notimeout/server `set ReadHeaderTimeout`
	srv.Addr = ":8080"
	if secure {
		return srv.ListenAndServeTLS("cert.pem", "key.pem")
	}
	return srv.ListenAndServe()
}

func EmbeddedWithLimit() error {
	srv := &embedding{name: "feeds"} // want notimeout/fine
	srv.ReadHeaderTimeout = time.Second
	return srv.ListenAndServe()
}

func ReadTimeoutSetLater(h http.Handler) error {
	var srv http.Server // want notimeout/fine
	srv.Handler = h
	srv.ReadTimeout = time.Minute
	return srv.ListenAndServeTLS("cert.pem", "key.pem")
}

func WriteTimeoutIsNoDeadline(db *sql.DB) error {
	mux := http.NewServeMux()
	mux.HandleFunc("/ready", func(w http.ResponseWriter, r *http.Request) {
		db.PingContext(r.Context()) // want notimeout/context
	})
	srv := &http.Server{Handler: mux, ReadTimeout: time.Second, WriteTimeout: time.Second} // want notimeout/fine
	return srv.ListenAndServe()
}

func withDeadline(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func OwnMiddleware(db *sql.DB) error {
	mux := http.NewServeMux()
	mux.HandleFunc("/ready", func(w http.ResponseWriter, r *http.Request) { db.PingContext(r.Context()) }) // want notimeout/fine
	srv := &http.Server{Handler: withDeadline(mux), ReadHeaderTimeout: time.Second}                        // want notimeout/fine
	return srv.ListenAndServe()
}

func RouteOutsideTheGroup(db *sql.DB) error {
	router := chi.NewRouter()
	router.Group(func(api chi.Router) {
		api.Use(middleware.Timeout(time.Second))
		api.Get("/orders", func(w http.ResponseWriter, r *http.Request) { db.ExecContext(r.Context(), "SELECT 1") }) // want notimeout/fine
	})
	router.Get("/ready", func(w http.ResponseWriter, r *http.Request) {
		db.PingContext(r.Context()) // want notimeout/context
	})
	srv := &http.Server{Handler: router, ReadHeaderTimeout: time.Second} // want notimeout/fine
	return srv.ListenAndServe()
}

func ResilMiddleware(db *sql.DB) error {
	ready := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { db.PingContext(r.Context()) }) // want notimeout/fine
	srv := &http.Server{Handler: resil.Deadline(time.Second)(ready), ReadHeaderTimeout: time.Second}        // want notimeout/fine
	return srv.ListenAndServe()
}

func HandlerMountedElsewhere(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { db.PingContext(r.Context()) } // want notimeout/fine
}
