package handmade

import (
	"net/http"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

func FirstTen(c *http.Client, urls []string) {
	for i, u := range urls {
		if i >= 10 {
			break
		}
		go get(c, u)
	}
}

func AllButTheFirstTen(c *http.Client, urls []string) {
	for i, u := range urls { // want nobulkhead/fan-out
		if i < 10 {
			continue
		}
		go get(c, u)
	}
}

func Swaps(c *http.Client, urls <-chan string) {
	var busy atomic.Bool
	for u := range urls { // want nobulkhead/unknown
		if busy.CompareAndSwap(false, true) {
			go func() {
				defer busy.Store(false)
				get(c, u)
			}()
		}
	}
}

func SlidingWindowOfSignals(c *http.Client, urls []string) {
	done := make(chan struct{})
	for i, u := range urls { // want nobulkhead/unknown
		if i >= 8 {
			<-done
		}
		go func() {
			get(c, u)
			done <- struct{}{}
		}()
	}
}

type Refresher struct {
	mu   sync.Mutex
	busy bool
}

func (r *Refresher) set(busy bool) (was bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	was, r.busy = r.busy, busy
	return was
}

func (r *Refresher) SetsAFlag(c *http.Client, urls <-chan string) {
	for u := range urls { // want nobulkhead/unknown
		if !r.set(true) {
			go func() {
				defer r.set(false)
				get(c, u)
			}()
		}
	}
}

func StartsOnce(c *http.Client, urls []string) {
	var once sync.Once
	for _, u := range urls { // want nobulkhead/unknown
		once.Do(func() { go get(c, u) })
	}
}

func SetsUpOnce(c *http.Client, urls []string) {
	var once sync.Once
	for _, u := range urls { // want nobulkhead/fan-out
		go func() {
			once.Do(func() {})
			get(c, u)
		}()
	}
}

func LeavesItsGroup(c *http.Client, urls []string) {
	var group errgroup.Group
	group.SetLimit(4)
	for _, u := range urls { // want nobulkhead/fan-out
		group.Go(func() error {
			go get(c, u)
			return nil
		})
	}
	group.Wait()
}
