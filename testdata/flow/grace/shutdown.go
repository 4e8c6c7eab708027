package grace

import (
	"context"
	"math"
	"net"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"time"
)

func AfterASignal() {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		<-signals
		time.Sleep(10 * time.Second)
		cancel()
	}()
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
	http.DefaultClient.Do(request) // want notimeout/context
}

// The word may be that the call begins, or that the program ends.
func AfterAWord(word chan struct{}) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-word
		time.Sleep(10 * time.Second)
		cancel()
	}()
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
	http.DefaultClient.Do(request) // want notimeout/unknown
}

func waitFor(done chan struct{}) {
	select {
	case <-done:
	case <-time.After(5 * time.Second):
	}
}

func DrainAfterASignal() {
	done, signals := make(chan struct{}), make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		defer close(done)
		(&http.Client{Timeout: time.Minute}).Get("http://a/") // want notimeout/fine
	}()
	<-signals
	waitFor(done)
}

func DrainAfterCancel(work func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		request, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
		http.DefaultClient.Do(request) // want notimeout/context
	}()
	work()
	cancel()
	waitFor(done)
}

func DrainAfterServing() {
	done := make(chan struct{})
	go func() {
		defer close(done)
		(&http.Client{Timeout: time.Minute}).Get("http://a/") // want notimeout/fine
	}()
	(&http.Server{ReadTimeout: time.Second}).ListenAndServe() // want notimeout/fine
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	select {
	case <-done:
	case <-ctx.Done():
	}
}

// Here the work begins at the shutdown, and has only the grace.
func FlushAfterASignal() {
	done, signals := make(chan struct{}), make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	<-signals
	go func() {
		defer close(done)
		(&http.Client{Timeout: time.Minute}).Get("http://a/") // want notimeout/fine innerdeadline/longer
	}()
	waitFor(done)
}

// A goroutine that says goodbye and then closes the connection is no watchdog.
func Lingers() {
	conn, err := net.DialTimeout("tcp", "a:1", time.Second) // want notimeout/fine
	if err != nil {
		return
	}
	go func() {
		(&http.Client{Timeout: time.Minute}).Get("http://a/goodbye") // want notimeout/fine
		time.Sleep(time.Second)
		conn.Close()
	}()
	conn.Read(make([]byte, 1)) // want notimeout/connection
}

func UntilItIsReset(keep func(*time.Timer)) {
	ctx, cancel := context.WithCancel(context.Background())
	keep(time.AfterFunc(math.MaxInt64, cancel))
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
	http.DefaultClient.Do(request) // want notimeout/unknown
}

func InALoopOverSignals() {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals)
	go func() {
		for s := range signals {
			if s == os.Interrupt {
				time.Sleep(time.Second)
				cancel()
			}
		}
	}()
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
	http.DefaultClient.Do(request) // want notimeout/context
}

func ByASecondGoroutine() {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals)
	go func() {
		<-signals
		grace, stop := context.WithTimeout(context.Background(), time.Second)
		defer stop()
		go func() {
			<-grace.Done()
			cancel()
		}()

		// What begins after the signal does have the grace as its limit.
		last, end := context.WithCancel(context.Background())
		time.AfterFunc(time.Second, end) // want innerdeadline/fine
		request, _ := http.NewRequestWithContext(last, "GET", "http://a/", nil)
		http.DefaultClient.Do(request) // want notimeout/fine
	}()
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
	http.DefaultClient.Do(request) // want notimeout/context
}

func AfterAGroup(group *sync.WaitGroup) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		group.Wait()
		time.AfterFunc(time.Second, cancel)
	}()
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
	http.DefaultClient.Do(request) // want notimeout/unknown
}
