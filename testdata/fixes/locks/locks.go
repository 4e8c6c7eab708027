// Package locks has retries that ignore Retry-After, with and without a mutex in hand.
package locks

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"
)

var (
	client = &http.Client{Timeout: time.Second}
	mu     sync.Mutex
	closed bool
)

func Holding() error {
	mu.Lock()
	if closed {
		mu.Unlock()
		return nil
	}
	defer mu.Unlock()
	return refresh()
}

func refresh() error {
	for i := range 3 {
		resp, err := client.Head("http://a.test")
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return err
		}
		time.Sleep(rand.N(time.Second << i)) // no fix: all others would wait too
	}
	return errors.New("gave up")
}

func Released(closing bool) error {
	mu.Lock()
	closed = closing
	mu.Unlock()
	for i := range 3 {
		resp, err := client.Head("http://a.test")
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return err
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return errors.New("gave up")
}
