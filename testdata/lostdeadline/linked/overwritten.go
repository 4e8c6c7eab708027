package linked

import (
	"context"
	"database/sql"
	"net/http"
)

// The request's context is replaced in place, by one that may well derive from it.
func LinkedToAnOverwrittenRequest(r *http.Request, db *sql.DB, annotate func(context.Context) context.Context) error {
	db.PingContext(r.Context()) // want lostdeadline/fine
	*r = *r.WithContext(annotate(r.Context()))
	linked, cancel := context.WithCancel(context.Background()) // want lostdeadline/unknown
	defer cancel()
	defer context.AfterFunc(r.Context(), cancel)()
	return db.PingContext(linked) // want notimeout/unknown
}
