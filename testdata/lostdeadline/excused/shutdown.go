package excused

import (
	"context"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"time"
)

// signOff would fail at once under a context that has ended.
func signOff() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, "DELETE", "http://registry.test/me", nil)
	http.DefaultClient.Do(request)
}

func AfterASignal(context.Context) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	<-signals
	signOff()
}

func AfterServing(context.Context) {
	(&http.Server{ReadTimeout: time.Second}).ListenAndServe()
	signOff()
}

func runUntilDone(ctx context.Context) {
	for ctx.Err() == nil {
		time.Sleep(time.Second)
	}
}

func AfterItsLoop(ctx context.Context) {
	runUntilDone(ctx)
	signOff()
}

func AfterItsWorkers(ctx context.Context) {
	var workers sync.WaitGroup
	workers.Go(func() { runUntilDone(ctx) })
	workers.Wait()
	signOff()
}

func AfterItsWorker(ctx context.Context) {
	done := make(chan struct{})
	go func() {
		<-ctx.Done()
		close(done)
	}()
	<-done
	signOff()
}

func AfterItsWorkerIsReady(ctx context.Context) {
	ready := make(chan struct{})
	go func() {
		close(ready)
		<-ctx.Done()
	}()
	<-ready
	(&http.Client{Timeout: time.Second}).Get("http://registry.test/") // want lostdeadline/omitted
}

// This worker ends by itself, so the context may well be alive.
func AfterSomeWork(ctx context.Context) {
	var workers sync.WaitGroup
	workers.Go(func() {
		if ctx.Err() == nil {
			time.Sleep(time.Second)
		}
	})
	workers.Wait()
	(&http.Client{Timeout: time.Second}).Get("http://registry.test/") // want lostdeadline/omitted
}
