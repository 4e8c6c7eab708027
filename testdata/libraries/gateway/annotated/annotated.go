package annotated

import (
	"database/sql"
	"net/http"
	"time"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
)

var db, _ = sql.Open("pgx", "")

// Serve has a handler that begins as the generated ones do.
func Serve() error {
	mux := runtime.NewServeMux()
	mux.HandlePath("GET", "/ready", func(_ http.ResponseWriter, r *http.Request, _ map[string]string) {
		ctx, _ := runtime.AnnotateIncomingContext(r.Context(), mux, r, "/shop.Shop/Ready")
		db.PingContext(ctx) // want notimeout/context
	})
	return (&http.Server{Handler: mux, ReadTimeout: time.Second}).ListenAndServe() // want notimeout/fine
}
