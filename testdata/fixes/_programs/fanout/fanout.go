// Package fanout starts goroutines that must all run at once.
package fanout

import (
	"context"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"fixtures/programs/fanout/batch"
)

var client = &http.Client{Timeout: time.Minute}

func probe(ctx context.Context, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodHead, url, nil)
	if err != nil {
		return err
	}
	_, err = client.Do(req)
	return err
}

type sink struct{ errs chan error }

func (s sink) put(err error) { s.errs <- err }

func Collect(ctx context.Context, urls []string) {
	s := sink{make(chan error)}
	var wg sync.WaitGroup
	for _, url := range urls { // found
		wg.Go(func() { s.put(probe(ctx, url)) })
	}
	for range urls {
		<-s.errs
	}
	wg.Wait()
}

func Barrier(ctx context.Context, urls []string) {
	var ready, done sync.WaitGroup
	ready.Add(len(urls))
	for _, url := range urls { // found
		done.Go(func() {
			probe(ctx, url)
			batch.Meet(&ready)
		})
	}
	done.Wait()
}

func Workers(ctx context.Context, urls []string) {
	var group errgroup.Group
	for _, url := range urls { // found
		group.Go(func() error {
			defer batch.Stay(ctx)
			return probe(ctx, url)
		})
	}
	group.Wait()
}

func Pollers(ctx context.Context, urls []string) {
	var group errgroup.Group
	for _, url := range urls {
		group.Go(func() error {
			for ctx.Err() == nil {
				probe(ctx, url)
				time.Sleep(time.Minute)
			}
			return nil
		})
	}
	group.Wait()
}

func Callbacks(ctx context.Context, urls []string, then func(context.Context)) {
	var wg sync.WaitGroup
	for _, url := range urls { // found
		wg.Go(func() {
			probe(ctx, url)
			then(ctx)
		})
	}
	wg.Wait()
}

func UnderDeadline(ctx context.Context, urls []string) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	var group errgroup.Group
	for _, url := range urls { // found
		group.Go(func() error { return probe(ctx, url) })
	}
	group.Wait()
}

func UnderDeadlineElsewhere(ctx context.Context, urls []string) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	batch.Probe(ctx, urls)
}

func UnderLock(ctx context.Context, urls []string) {
	var mu sync.Mutex
	var group errgroup.Group
	pending := map[string]bool{}
	for _, url := range urls { // found
		mu.Lock()
		pending[url] = true
		group.Go(func() error {
			err := probe(ctx, url)
			mu.Lock()
			defer mu.Unlock()
			delete(pending, url)
			return err
		})
		mu.Unlock()
	}
	group.Wait()
}
