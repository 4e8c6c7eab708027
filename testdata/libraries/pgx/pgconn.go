package pgx

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

func Below(conn *pgx.Conn) {
	conn.PgConn().Exec(context.Background(), "DELETE FROM carts") // want notimeout/context
	conn.PgConn().WaitForNotification(context.Background())       // want notimeout/fine
}

func RollBack(tx pgx.Tx) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	tx.Rollback(ctx) // want notimeout/fine
}

// The deadline that Begin lacks would bound Rollback too.
func RollBackLikeBegin(conn *pgx.Conn) {
	ctx := context.Background()
	tx, _ := conn.Begin(ctx) // want notimeout/context
	tx.Rollback(ctx)
}
