// Package unlimited starts a goroutine for each item, with nothing or the wrong thing to limit them.
package unlimited

import (
	"bufio"
	"context"
	"database/sql"
	"io"
	"iter"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

var client = &http.Client{Timeout: 5 * time.Second}

func ping(url string) error {
	resp, err := client.Head(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func WaitGroup(urls []string) {
	var wg sync.WaitGroup
	for _, url := range urls { // want nobulkhead/fan-out
		wg.Go(func() { ping(url) })
	}
	wg.Wait()
}

func GroupWithNegativeLimit(urls map[string]string) error {
	var g errgroup.Group
	g.SetLimit(-1)
	for _, url := range urls { // want nobulkhead/fan-out
		g.Go(func() error { return ping(url) })
	}
	return g.Wait()
}

func LinesOfAFile(r io.Reader) {
	lines := bufio.NewScanner(r)
	for lines.Scan() { // want nobulkhead/fan-out
		go ping(lines.Text())
	}
}

func RangeOverFunction(urls iter.Seq[string]) {
	for url := range urls { // want nobulkhead/fan-out
		go ping(url)
	}
}

func ResultChannelIsNoLimit(urls []string) {
	results := make(chan error, 8)
	for _, url := range urls { // want nobulkhead/fan-out
		go func() { results <- ping(url) }()
	}
	for range urls {
		<-results
	}
}

func SemaphoreForEachItem(urls []string) {
	for _, url := range urls { // want nobulkhead/fan-out
		slots := make(chan struct{}, 8)
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			ping(url)
		}()
	}
}

func ReleasedBeforeTheCall(urls []string) {
	slots := make(chan struct{}, 8)
	for _, url := range urls { // want nobulkhead/fan-out
		go func() {
			slots <- struct{}{}
			<-slots
			ping(url)
		}()
	}
}

func MutexOnlyAroundResults(urls []string) {
	var mu sync.Mutex
	errs := map[string]error{}
	for i := 0; i < len(urls); i++ { // want nobulkhead/fan-out
		go func() {
			err := ping(urls[i])
			mu.Lock()
			defer mu.Unlock()
			errs[urls[i]] = err
		}()
	}
}

func IdleConnectionsAreNoLimit(ctx context.Context, dsn string, ids <-chan int) {
	db, _ := sql.Open("pgx", dsn)
	db.SetMaxIdleConns(4)
	for id := range ids { // want nobulkhead/fan-out
		go db.ExecContext(ctx, "CALL refresh($1)", id)
	}
}

func LimitIsTheInputsSize(urls []string) error {
	var g errgroup.Group
	g.SetLimit(len(urls))
	for _, url := range urls { // want nobulkhead/fan-out
		g.Go(func() error { return ping(url) })
	}
	return g.Wait()
}

func SemaphoreForEachGoroutine(ctx context.Context, urls []string) {
	for _, url := range urls { // want nobulkhead/fan-out
		go func() {
			semaphore.NewWeighted(8).Acquire(ctx, 1)
			ping(url)
		}()
	}
}
