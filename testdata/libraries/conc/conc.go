package conc

import (
	"context"
	"net/http"
	"time"

	"github.com/sourcegraph/conc"
	"github.com/sourcegraph/conc/iter"
	"github.com/sourcegraph/conc/pool"
	"github.com/sourcegraph/conc/stream"
)

var limited = &http.Client{Timeout: 5 * time.Second}

func WaitGroup(urls []string) {
	var group conc.WaitGroup
	for _, url := range urls { // want nobulkhead/fan-out
		group.Go(func() { limited.Get(url) }) // want notimeout/fine
	}
	group.Wait()
}

func OpenPool(urls []string) {
	p := pool.New()
	for _, url := range urls { // want nobulkhead/fan-out
		p.Go(func() { limited.Get(url) }) // want notimeout/fine
	}
	p.Wait()
}

func LimitedPool(urls []string) {
	p := pool.New().WithMaxGoroutines(8)
	for _, url := range urls { // want nobulkhead/fine
		p.Go(func() { limited.Get(url) }) // want notimeout/fine
	}
	p.Wait()
}

func get(ctx context.Context, url string) (*http.Response, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	return http.DefaultClient.Do(req) // want notimeout/fine lostdeadline/fine
}

func PoolUnderDeadline(urls []string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	p := pool.NewWithResults[*http.Response]().WithMaxGoroutines(8).WithContext(ctx).WithCancelOnError()
	for _, url := range urls { // want nobulkhead/fine
		p.Go(func(ctx context.Context) (*http.Response, error) { return get(ctx, url) })
	}
	p.Wait()
}

func PoolWithoutDeadline(urls []string) {
	p := pool.New().WithContext(context.Background()).WithMaxGoroutines(8)
	for _, url := range urls { // want nobulkhead/fine
		p.Go(func(ctx context.Context) error {
			req, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
			_, err := http.DefaultClient.Do(req) // want notimeout/context
			return err
		})
	}
	p.Wait()
}

func WaitsForAPoolThatDropsItsContext(ctx context.Context, url string) error {
	p := pool.New().WithErrors()
	p.Go(func() error {
		_, err := limited.Get(url) // want notimeout/fine lostdeadline/omitted
		return err
	})
	return p.Wait()
}

func OneForEachCPU(ctx context.Context, urls []string) {
	iter.ForEach(urls, func(url *string) { limited.Get(*url) }) // want notimeout/fine lostdeadline/omitted
}

func OpenStream(urls []string) {
	s := stream.New()
	for _, url := range urls { // want nobulkhead/fan-out
		s.Go(func() stream.Callback {
			limited.Get(url) // want notimeout/fine
			return func() {}
		})
	}
	s.Wait()
}
