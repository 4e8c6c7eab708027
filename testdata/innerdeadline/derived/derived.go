// Package derived has limits that are parsed from text, or waited for through a WaitGroup.
package derived

import (
	"context"
	"database/sql"
	"os"
	"sync"
	"time"
)

func setting(name, fallback string) time.Duration {
	text := os.Getenv(name)
	if text == "" {
		text = fallback
	}
	d, _ := time.ParseDuration(text)
	return d
}

func DefaultIsText(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	ctx, stop := context.WithTimeout(ctx, setting("PING_TIMEOUT", "30s")) // want innerdeadline/longer
	defer stop()
	return db.PingContext(ctx)
}

func TimerBesideWaitGroup(db *sql.DB) error {
	var wg sync.WaitGroup
	wg.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second) // want innerdeadline/longer
		defer cancel()
		db.PingContext(ctx)
	})
	done := make(chan struct{})
	go func() {
		wg.Wait()
		close(done)
	}()
	select {
	case <-done:
		return nil
	case <-time.After(2 * time.Second):
		return os.ErrDeadlineExceeded
	}
}
