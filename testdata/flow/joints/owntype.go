package joints

import (
	"context"
	"database/sql"
	"time"
)

// A tagged context carries a request's name to a logger, and nothing else.
type tagged struct {
	context.Context
	name string
}

func (*tagged) Deadline() (time.Time, bool) { return time.Time{}, false } // want call/none

func tag(name string) context.Context {
	return &tagged{context.Background(), name} // want notimeout/joint `type reports no deadline.*2 calls`
}

func Hire(db *sql.DB) { db.ExecContext(tag("hire"), "INSERT INTO staff VALUES (1)") } // want notimeout/context

func Retire(db *sql.DB) { db.ExecContext(tag("retire"), "DELETE FROM staff WHERE id = 1") } // want notimeout/context

type endless struct{ context.Context }

func (endless) Deadline() (time.Time, bool) { return time.Time{}, false } // want call/none

func CloseYear(db *sql.DB) {
	ctx := endless{context.Background()}                   // want notimeout/joint `type reports no deadline.*2 calls`
	db.ExecContext(ctx, "DELETE FROM leave WHERE id = 1")  // want notimeout/context
	db.ExecContext(ctx, "DELETE FROM shifts WHERE id = 1") // want notimeout/context
}
