package flow

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"slices"
	"testing"
	"time"

	"fixtures/programs/sim"
)

func TestPollsGoOn(t *testing.T) {
	for _, status := range []int{http.StatusNotFound, http.StatusConflict, http.StatusForbidden, http.StatusLocked} {
		sim.Each(t, func(t *testing.T, f func(string) error) {
			ready := time.Now().Add(9 * time.Second)
			sim.Serve(t, func(w http.ResponseWriter, _ *http.Request) {
				if time.Now().Before(ready) {
					w.WriteHeader(status)
				}
			})
			sim.Must(t, f(sim.URL))
		}, Poll, PollByHelper, PollByLibrary)
	}
}

func TestFallbackIsReached(t *testing.T) {
	for _, status := range []int{http.StatusBadRequest, http.StatusBadGateway} {
		sim.Each(t, func(t *testing.T, f func(context.Context, string) (string, error)) {
			sim.Statuses(t, status)
			ctx, cancel := context.WithTimeout(t.Context(), time.Microsecond)
			defer cancel()
			if answer, err := f(ctx, sim.URL); answer != "stale" {
				t.Errorf("got %q: %v", answer, err)
			}
		}, Fallback, FallbackAtOnce, FallbackOnLastTurn)
	}
}

func TestSuccessResetsThePause(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(string, func() bool)) {
		const days = 30
		sim.Statuses(t, slices.Repeat([]int{0, http.StatusOK}, days)...)
		day, last := 0, time.Now()
		f(sim.URL, func() bool {
			if away := time.Since(last); away > 200*time.Millisecond {
				t.Fatalf("stayed away for %v on day %d", away, day)
			}
			day, last = day+1, time.Now()
			return day < days
		})
	}, Consume, Rest)
}

func TestBufferIsDrained(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(string, []string) error) {
		var got bytes.Buffer
		sim.Serve(t, func(_ http.ResponseWriter, r *http.Request) { got.ReadFrom(r.Body) })
		if err := f(sim.URL, []string{"a", "b", "c"}); got.String() != "abc" {
			t.Errorf("sent %q: %v", &got, err)
		}
	}, ShipByMethod, ShipInLoop, ShipByHelper)
}

func TestKeyStandsForOneRequest(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(string)) {
		sent := map[string]string{}
		sim.Serve(t, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			key, request := r.Header.Get("Idempotency-Key"), r.Header.Get("Offer")+string(body)
			if before, ok := sent[key]; ok && before != request {
				t.Errorf("one key for %q and %q", before, request)
			}
			sent[key] = request
			w.WriteHeader(http.StatusPaymentRequired)
		})
		if f(sim.URL); len(sent) < 2 {
			t.Errorf("got %d keys", len(sent))
		}
	}, Bid, BidByMethod, BidInHeader, BidOnEach)
}

func TestAnotherHeaderIsTried(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(string) error) {
		sim.Statuses(t, http.StatusBadRequest, http.StatusOK)
		sim.Must(t, f(sim.URL))
	}, Downgrade)
}

func TestClockEndsTheRetry(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(string) error) {
		sim.Serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "60")
			w.WriteHeader(http.StatusTooManyRequests)
		})
		began := time.Now()
		if f(sim.URL); time.Since(began) > 10*time.Second {
			t.Errorf("took %v", time.Since(began))
		}
	}, WithinSeconds)
}
