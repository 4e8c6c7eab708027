// Package catalog limits each of its statements.
package catalog

import (
	"context"
	"database/sql"
	"time"
)

type Index struct {
	db      *sql.DB
	timeout time.Duration
}

func New(db *sql.DB) *Index { return &Index{db: db, timeout: 45 * time.Second} }

func (ix *Index) Rebuild(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, ix.timeout)
	defer cancel()
	_, err := ix.db.ExecContext(ctx, "REINDEX TABLE products")
	return err
}

type Config struct{ Timeout time.Duration }

func Prune(ctx context.Context, db *sql.DB, cfg Config) error {
	ctx, cancel := context.WithTimeout(ctx, cfg.Timeout)
	defer cancel()
	_, err := db.ExecContext(ctx, "DELETE FROM products WHERE retired")
	return err
}
