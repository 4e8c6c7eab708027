// Package opencensus serves through that library's middleware.
package opencensus

import (
	"database/sql"
	"net/http"
	"time"

	"go.opencensus.io/plugin/ochttp"
)

func Bare(db *sql.DB) {
	handler := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		db.ExecContext(r.Context(), "DELETE FROM carts") // want notimeout/context
	})
	(&http.Server{ReadTimeout: time.Second, Handler: &ochttp.Handler{Handler: handler}}).ListenAndServe() // want notimeout/fine
}

func Limited(db *sql.DB) {
	handler := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		db.ExecContext(r.Context(), "DELETE FROM baskets") // want notimeout/fine
	})
	limited := http.TimeoutHandler(&ochttp.Handler{Handler: handler}, time.Second, "")
	(&http.Server{ReadTimeout: time.Second, Handler: limited}).ListenAndServe() // want notimeout/fine
}
