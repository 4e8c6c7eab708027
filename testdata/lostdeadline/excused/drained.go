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

type pool struct {
	urls    chan string
	workers sync.WaitGroup
}

func (p *pool) stop() {
	close(p.urls)
	p.workers.Wait()
}

func StopsItsWorkerIfSetUpFails(ctx context.Context, setUp func() error) error {
	p := &pool{urls: make(chan string)}
	p.workers.Go(func() {
		for url := range p.urls {
			(&http.Client{Timeout: time.Second}).Get(url)
		}
	})
	if err := setUp(); err != nil {
		p.stop()
		return err
	}
	return nil
}

func StopsItsWorkerEitherWay(ctx context.Context, next func() (string, error)) error {
	p := &pool{urls: make(chan string)}
	p.workers.Go(func() {
		for url := range p.urls {
			(&http.Client{Timeout: time.Second}).Get(url) // want lostdeadline/omitted
		}
	})
	url, err := next()
	if err != nil {
		p.stop()
		return err
	}
	p.urls <- url
	p.stop()
	return nil
}
