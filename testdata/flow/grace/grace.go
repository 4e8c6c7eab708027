// Package grace has contexts that end a while after their parents do.
package grace

import (
	"context"
	"net/http"
	"time"
)

func byGoroutine(parent context.Context) context.Context {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	go func() {
		<-parent.Done()
		<-time.After(time.Second)
		cancel()
	}()
	return ctx
}

func byTimer(parent context.Context) context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	context.AfterFunc(parent, func() { time.AfterFunc(time.Second, cancel) })
	return ctx
}

// The grace period does not start while the client waits, so it is no limit.
func Endless() error {
	handle := func(_ http.ResponseWriter, r *http.Request) {
		request, _ := http.NewRequestWithContext(byGoroutine(r.Context()), "GET", "http://a/", nil)
		http.DefaultClient.Do(request) // want notimeout/context `the server puts no deadline`
	}
	server := &http.Server{ReadTimeout: time.Second, Handler: http.HandlerFunc(handle)} // want notimeout/fine
	return server.ListenAndServe()
}

func Longer(parent context.Context) {
	parent, cancel := context.WithTimeout(parent, time.Minute)
	defer cancel()
	request, _ := http.NewRequestWithContext(byTimer(parent), "GET", "http://a/", nil)
	http.DefaultClient.Do(request) // want notimeout/fine
}
