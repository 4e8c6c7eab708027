// Package wired gives network calls to generic helpers in another package.
package wired

import (
	"context"
	"database/sql"
	"os"

	"fixtures/nobulkhead/wired/parallel"
)

func UnlimitedHelper(ctx context.Context, ids []int) {
	db, _ := sql.Open("pgx", os.Getenv("DSN"))
	parallel.Each(ids, func(id int) { db.ExecContext(ctx, "CALL refresh($1)", id) }) // want nobulkhead/fan-out
}

func LimitedHelper(ctx context.Context, ids []int) {
	db, _ := sql.Open("pgx", os.Getenv("DSN"))
	parallel.AtMost(4, ids, func(id int) { db.ExecContext(ctx, "CALL refresh($1)", id) })
}
