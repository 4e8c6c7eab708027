package goose

import (
	"context"
	"database/sql"

	"github.com/pressly/goose/v3"
)

func Up(db *sql.DB, provider *goose.Provider) {
	goose.Up(db, "migrations")        // want notimeout/fine
	provider.Up(context.Background()) // want notimeout/fine
	db.Exec("DELETE FROM carts")      // want notimeout/sql
}
