// Package linked has fresh contexts that follow the live one, or come after its end.
package linked

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

func CancelledByAfterFunc(ctx context.Context, db *sql.DB) error {
	linked, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	return db.PingContext(linked) // want lostdeadline/fine
}

func CancelledByGoroutine(ctx context.Context, db *sql.DB) error {
	linked, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	go func() {
		select {
		case <-ctx.Done():
			cancel()
		case <-linked.Done():
		}
	}()
	return db.PingContext(linked) // want lostdeadline/fine
}

func AfterErrIsSet(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, "CALL rebuild()") // want lostdeadline/fine
	if ctx.Err() != nil {
		fresh, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		db.ExecContext(fresh, "CALL abort()")
	}
	return err
}

func AfterLoopOnErr(ctx context.Context, db *sql.DB) {
	for ctx.Err() == nil {
		db.ExecContext(ctx, "CALL heartbeat()") // want lostdeadline/fine
		time.Sleep(time.Second)
	}
	fresh, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	db.ExecContext(fresh, "CALL leave()")
}

func AfterCallWasCancelled(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, "CALL rebuild()") // want lostdeadline/fine
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		fresh, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		db.ExecContext(fresh, "CALL abort()")
	}
	return err
}

func CancelledByEitherOfTwo(ctx, shutdown context.Context, db *sql.DB) error {
	linked, cancel := context.WithCancel(context.Background())
	defer cancel()
	stopRequest := context.AfterFunc(ctx, cancel)
	stopShutdown := context.AfterFunc(shutdown, cancel)
	defer stopRequest()
	defer stopShutdown()
	return db.PingContext(linked) // want lostdeadline/fine
}
