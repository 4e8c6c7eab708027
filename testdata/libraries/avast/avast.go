package avast

import (
	"context"
	"database/sql"
	"time"

	"github.com/avast/retry-go/v4"
)

func Delay(ctx context.Context, db *sql.DB) {
	retry.Do(func() error { return db.PingContext(ctx) }, retry.Delay(time.Second), retry.Context(ctx))
}

func BackOffDelay(ctx context.Context, db *sql.DB) {
	retry.Do(func() error { return db.PingContext(ctx) }, retry.DelayType(retry.BackOffDelay), retry.MaxJitter(time.Second)) // want naiveretry/no-jitter
}

func Absent(ctx context.Context, db *sql.DB, id *int) {
	find := func() error { return db.QueryRowContext(ctx, "SELECT id FROM carts").Scan(id) }
	retry.Do(find) // want retrylogical/sql
	retry.Do(find, retry.AttemptsForError(1, sql.ErrNoRows))
}
