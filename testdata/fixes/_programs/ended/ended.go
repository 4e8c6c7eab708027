// Package ended makes calls after the context at hand has ended, and so must not get it.
package ended

import (
	"context"
	"database/sql"
	"io"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"fixtures/programs/ended/store"
)

var client = &http.Client{Timeout: time.Minute}

func touch(ctx context.Context, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func AfterWait(ctx context.Context, url string) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return touch(ctx, url) })
	if err := group.Wait(); err != nil {
		return err
	}
	_, err := client.Head(url) // found
	return err
}

func AfterWaitInHelper(ctx context.Context, url string) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return touch(ctx, url) })
	if err := group.Wait(); err != nil {
		return err
	}
	return seal(ctx, url)
}

func seal(ctx context.Context, url string) error {
	_, err := client.Head(url) // found
	return err
}

func AfterWaitElsewhere(ctx context.Context, url string) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return touch(ctx, url) })
	if err := group.Wait(); err != nil {
		return err
	}
	return store.Seal(ctx, url)
}

func AfterCancel(ctx context.Context, url string) error {
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	return touch(context.Background(), url) // found
}

func AfterCancelElsewhere(_ context.Context, url string) error {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return store.Unlock(ctx, url)
}

type job struct{ stop context.CancelFunc }

func (j *job) Finish(ctx context.Context, url string) error {
	j.stop()
	_, err := client.Head(url) // found
	return err
}

func AfterStoredCancel(ctx context.Context, url string) error {
	ctx, cancel := context.WithCancel(ctx)
	return (&job{cancel}).Finish(ctx, url)
}

func AfterShutdown(ctx context.Context, url string) error {
	<-ctx.Done()
	_, err := http.Head(url) // found
	return err
}

func await(ctx context.Context) {
	for ctx.Err() == nil {
		time.Sleep(time.Second)
	}
}

func AfterShutdownInHelper(ctx context.Context, url string) error {
	await(ctx)
	_, err := http.Head(url) // found
	return err
}

func AfterServing(ctx context.Context, url string, l net.Listener) error {
	server := &http.Server{ReadHeaderTimeout: time.Second, Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		touch(r.Context(), url)
	})}
	context.AfterFunc(ctx, func() { server.Close() })
	server.Serve(l)
	_, err := http.Head(url) // found
	return err
}

func AfterUnseenWork(ctx context.Context, url string, work func(context.Context)) error {
	work(ctx)
	_, err := client.Head(url) // found
	return err
}

func Deferred(ctx context.Context, url string) (err error) {
	defer func() { _, err = client.Head(url) }()
	<-ctx.Done()
	return nil
}

// Fallback asks a mirror once the origin has used up the caller's time.
func Fallback(ctx context.Context, url string) error {
	if err := touch(ctx, url+"/slow"); err == nil {
		return nil
	}
	_, err := client.Head(url) // found
	return err
}

func Record(ctx context.Context, db *sql.DB) error {
	if _, err := db.ExecContext(ctx, "SELECT slow FROM a"); err != nil {
		_, err = db.Exec("UPDATE jobs SET failed = true WHERE id = $1", 1) // found
		return err
	}
	return nil
}

func RecordEitherWay(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, "SELECT slow FROM a")
	return record(ctx, db, err == nil)
}

func record(ctx context.Context, db *sql.DB, ok bool) error {
	_, err := db.ExecContext(context.Background(), "INSERT INTO outcomes VALUES ($1)", ok) // found
	return err
}

func RecordElsewhere(ctx context.Context, db *sql.DB) error {
	if _, err := db.ExecContext(ctx, "SELECT slow FROM a"); err != nil {
		return store.Mark(ctx, db)
	}
	return nil
}

// Open's caller limits the wait for the answer, and not the reading of it.
func Open(ctx context.Context, url string) (io.ReadCloser, error) {
	resp, err := client.Get(url) // found
	if err != nil {
		return nil, err
	}
	return resp.Body, nil
}

func ReadLater(url string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
	resp, err := begin(ctx, url)
	cancel()
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}

func begin(ctx context.Context, url string) (*http.Response, error) { return client.Get(url) } // found

func ReadOutside(url string) ([]byte, error) {
	var resp *http.Response
	send := func() error {
		req, err := http.NewRequestWithContext(context.Background(), http.MethodGet, url, nil)
		if err != nil {
			return err
		}
		resp, err = http.DefaultTransport.RoundTrip(req) // found
		return err
	}
	if err := send(); err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}

func ReadElsewhere(url string) ([]byte, error) {
	resp, err := store.Get(context.Background(), url) // found
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}
