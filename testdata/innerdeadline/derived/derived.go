// Package derived has limits that are parsed, doubled, set on a connection or waited for through a WaitGroup.
package derived

import (
	"context"
	"database/sql"
	"io"
	"math/rand/v2"
	"net"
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

func TimeoutDoublesEachAttempt(ctx context.Context, db *sql.DB) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	limit := time.Second
	for i := range 4 {
		try, stop := context.WithTimeout(ctx, limit) // want innerdeadline/attempts
		err = db.PingContext(try)
		stop()
		if err == nil {
			return nil
		}
		limit *= 2
		time.Sleep(rand.N(10 * time.Millisecond << i))
	}
	return err
}

func readBanner(ctx context.Context, addr string) ([]byte, error) {
	var dialer net.Dialer
	conn, err := dialer.DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	conn.SetDeadline(time.Now().Add(30 * time.Second)) // want innerdeadline/detached
	return io.ReadAll(conn)
}

func ConnectionOutlastsContext(ctx context.Context, addr string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	return readBanner(ctx, addr)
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
