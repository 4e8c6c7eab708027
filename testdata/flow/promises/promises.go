// Package promises waits on a channel for what a goroutine makes.
package promises

import (
	"context"
	"net"
	"net/http"
	"time"
)

func Client(ctx context.Context) {
	made := make(chan *http.Client, 1)
	go func() { made <- &http.Client{} }() // want notimeout/client
	select {
	case client := <-made:
		client.Get("http://backend/")
	case <-ctx.Done():
	}
}

func ClientWithATimeout() {
	made := make(chan *http.Client, 1)
	go func() { made <- &http.Client{Timeout: time.Second} }()
	(<-made).Get("http://backend/") // want notimeout/fine
}

func FirstOfTwo() {
	made := make(chan *http.Client, 2)
	go func() { made <- &http.Client{Timeout: time.Second} }()
	go func() { made <- &http.Client{} }() // want notimeout/client
	(<-made).Get("http://backend/")        // want notimeout/fine
}

func OneIsOutOfSight(pool chan *http.Client) {
	made := make(chan *http.Client, 2)
	go func() { made <- &http.Client{Timeout: time.Second} }()
	go func() { made <- <-pool }()
	(<-made).Get("http://backend/") // want notimeout/unknown
}

// A later turn may receive what a sender that is not yet started has made.
func InALoop(start func(chan<- *http.Client)) {
	made := make(chan *http.Client, 1)
	go func() { made <- &http.Client{Timeout: time.Second} }()
	for client := range made {
		client.Get("http://backend/") // want notimeout/unknown
		start(made)
	}
}

type dialled struct {
	conn net.Conn
	err  error
}

func Connection(address string) {
	done := make(chan dialled, 1)
	go func() {
		conn, err := net.DialTimeout("tcp", address, time.Second) // want notimeout/fine
		done <- dialled{conn, err}
	}()
	result := <-done
	if result.err != nil {
		http.Get("http://alerts/") // want notimeout/call
		return
	}
	result.conn.Write([]byte("hello")) // want notimeout/connection
}
