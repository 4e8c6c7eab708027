// Package onedriver links no driver but pgx, which ends a transaction by the context that began it.
package onedriver

import (
	"context"
	"database/sql"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
)

func Commit(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	tx, err := db.BeginTx(ctx, nil) // want notimeout/fine
	if err != nil {
		return err
	}
	return tx.Commit() // want notimeout/fine
}
