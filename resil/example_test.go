package resil_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"github.com/resilint/resilint/resil"
)

func ExampleNewTransport() {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer server.Close()

	// Make the client once: it remembers how each host has been doing.
	client := &http.Client{Transport: resil.NewTransport(resil.TransportConfig{
		Timeout:    10 * time.Second,
		TryTimeout: 3 * time.Second,
	})}

	resp, err := client.Get(server.URL)
	if err != nil {
		log.Panic(err)
	}
	defer func() { _ = resp.Body.Close() }()
	fmt.Println(resp.Status, "after", requests.Load(), "requests")
	// Output: 200 OK after 2 requests
}

func ExampleDeadline() {
	handler := resil.Deadline(time.Minute)(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		deadline, _ := r.Context().Deadline()
		fmt.Println("time left:", time.Until(deadline).Round(10*time.Second))
	}))

	req := httptest.NewRequest(http.MethodGet, "/", nil)
	handler.ServeHTTP(httptest.NewRecorder(), req)

	req.Header.Set("X-Deadline-Remaining", "20000") // as a Transport would
	handler.ServeHTTP(httptest.NewRecorder(), req)
	// Output:
	// time left: 1m0s
	// time left: 20s
}

func ExampleRetry() {
	// Share the policy, and so the budget, among all calls to the dependency.
	policy := resil.Policy{Budget: resil.NewBudget(resil.BudgetConfig{})}

	attempts := 0
	stock, err := resil.Retry(context.Background(), policy, func(context.Context) (int, error) {
		if attempts++; attempts == 1 {
			return 0, resil.Transient(errors.New("deadlock detected"))
		}
		return 42, nil
	})
	fmt.Println(stock, err, attempts)
	// Output: 42 <nil> 2
}

func ExampleBackoff_Wait() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	backoff := resil.Backoff{Base: time.Millisecond}
	for attempt := 1; attempt <= 2; attempt++ {
		fmt.Println("attempt", attempt, "failed")
		if err := backoff.Wait(ctx, attempt); err != nil {
			return // cancelled, or no time for another attempt
		}
	}
	// Output:
	// attempt 1 failed
	// attempt 2 failed
}

func ExampleStopRetrying() {
	w := httptest.NewRecorder()
	resil.StopRetrying(w)
	w.WriteHeader(http.StatusServiceUnavailable)

	err := resil.CheckResponse(w.Result())
	fmt.Println(err)
	fmt.Println("retry:", resil.IsTransient(err))
	// Output:
	// HTTP 503 Service Unavailable
	// retry: false
}

func ExampleNewIdempotencyKey() {
	key := resil.NewIdempotencyKey() // outside the retry

	// The server charges once for each key, but its first answer is lost.
	charged := make(map[string]bool)
	_, err := resil.Retry(context.Background(), resil.Policy{}, func(context.Context) (string, error) {
		if !charged[key] {
			charged[key] = true
			return "", resil.Transient(errors.New("connection lost"))
		}
		return "receipt", nil
	})
	fmt.Println("charges:", len(charged), "error:", err)
	// Output: charges: 1 error: <nil>
}

func ExampleBreaker() {
	breaker := resil.NewBreaker(resil.BreakerConfig{Failures: 2})
	for range 3 {
		fmt.Println(breaker.Do(context.Background(), func(context.Context) error {
			return resil.Transient(errors.New("database is down"))
		}))
	}
	// Output:
	// database is down
	// database is down
	// resil: circuit breaker is open
}

func ExampleBulkhead() {
	ctx := context.Background()
	bulkhead := resil.NewBulkhead(1)
	if err := bulkhead.Acquire(ctx); err != nil {
		log.Panic(err)
	}
	call := func(context.Context) error { return nil }

	fmt.Println(bulkhead.Do(ctx, call))
	bulkhead.Release()
	fmt.Println(bulkhead.Do(ctx, call))
	// Output:
	// resil: bulkhead is full
	// <nil>
}
