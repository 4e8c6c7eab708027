package excused

import (
	"context"
	"net/http"
	"sync"
	"time"
)

// Only another goroutine waits for the worker, and the caller for neither.
func StartsAWorkerThatIsDrainedLater(ctx context.Context, urls <-chan string) {
	var workers sync.WaitGroup
	workers.Go(func() {
		for url := range urls {
			(&http.Client{Timeout: time.Second}).Get(url)
		}
	})
	go func() {
		<-ctx.Done()
		workers.Wait()
	}()
}

func WaitsThroughAnotherGoroutine(ctx context.Context, url string) {
	var workers sync.WaitGroup
	workers.Go(func() { (&http.Client{Timeout: time.Second}).Get(url) }) // want lostdeadline/omitted
	done := make(chan struct{})
	go func() {
		workers.Wait()
		close(done)
	}()
	<-done
}
