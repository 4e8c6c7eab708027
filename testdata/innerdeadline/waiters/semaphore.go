package waiters

import (
	"net/http"
	"time"
)

type copier struct {
	slots  chan struct{}
	client *http.Client
}

func (c *copier) fetch(url string) {
	c.slots <- struct{}{}
	defer func() { <-c.slots }()
	c.client.Get(url)
}

// To give back a slot is not to wait for the goroutine that has taken another.
func ServeCopies() {
	c := &copier{make(chan struct{}, 10), &http.Client{Timeout: 2 * time.Minute}}
	handler := func(http.ResponseWriter, *http.Request) {
		go c.fetch("http://upstream/archive")
		go c.fetch("http://upstream/sums")
	}
	(&http.Server{Handler: http.HandlerFunc(handler), ReadTimeout: time.Second, WriteTimeout: 30 * time.Second}).ListenAndServe()
}

// The handler waits for the consumer, and so for the producer.
func ServeThroughAConsumer() {
	client := &http.Client{Timeout: 2 * time.Minute}
	handler := func(http.ResponseWriter, *http.Request) {
		fetched, done := make(chan error), make(chan struct{})
		go func() {
			_, err := client.Get("http://upstream/archive") // want innerdeadline/detached
			fetched <- err
		}()
		go func() {
			<-fetched
			close(done)
		}()
		<-done
	}
	(&http.Server{Handler: http.HandlerFunc(handler), ReadTimeout: time.Second, WriteTimeout: 30 * time.Second}).ListenAndServe()
}
