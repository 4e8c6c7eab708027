// Package carried has objects that hold the context with which they come, beside one that holds an older one.
package carried

import (
	"context"
	"database/sql"
)

type Unit struct {
	ctx context.Context
	tx  *sql.Tx
}

func Begin(ctx context.Context, db *sql.DB) *Unit {
	tx, _ := db.BeginTx(ctx, nil) // want lostdeadline/fine
	return &Unit{ctx, tx}
}

type key struct{}

func FromTheContext(ctx context.Context) {
	u := ctx.Value(key{}).(*Unit)
	u.tx.ExecContext(u.ctx, "DELETE FROM carts") // want lostdeadline/unknown
}

func BesideTheContext(_ context.Context, u *Unit) {
	u.tx.ExecContext(u.ctx, "DELETE FROM carts") // want lostdeadline/unknown
}

func (u *Unit) OfTheReceiver(context.Context) {
	u.tx.ExecContext(u.ctx, "DELETE FROM carts") // want lostdeadline/omitted
}
