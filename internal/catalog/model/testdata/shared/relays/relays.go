// Package relays hands a client to libraries that import no network.
package relays

import (
	"context"
	"database/sql"

	"example.com/bucket/query"
)

func Unbounded(db *sql.DB) error {
	return query.Check(context.Background(), db) // want notimeout/context
}

func BoundedByTheLibrary(db *sql.DB) error {
	return query.CheckBriefly(context.Background(), db) // want notimeout/fine
}

type memory struct{}

func (memory) PingContext(context.Context) error { return nil } // want call/none

func NoClient() error { // want call/none
	return query.Check(context.Background(), memory{})
}
