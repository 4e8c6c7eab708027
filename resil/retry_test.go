//go:build go1.25

package resil

import (
	"context"
	"math"
	"os"
	"testing"
	"time"
)

// script makes an operation that returns errs in turn, repeating the last, and
// the number of the attempt.
func script(errs ...error) func(context.Context) (int, error) {
	n := 0
	return func(context.Context) (int, error) {
		n++
		return n, errs[min(n, len(errs))-1]
	}
}

func TestRetry(t *testing.T) {
	for _, tc := range []struct {
		name     string
		policy   Policy
		errs     []error
		attempts int
	}{
		{"success", Policy{}, []error{nil}, 1},
		{"recovers", Policy{}, []error{errFlaky, errFlaky, nil}, 3},
		{"default attempts", Policy{}, []error{errFlaky}, 3},
		{"one attempt", Policy{Attempts: 1}, []error{errFlaky}, 1},
		{"logical error", Policy{}, []error{errFlaky, errLogical}, 2},
		{"timeout of one try", Policy{}, []error{context.DeadlineExceeded, nil}, 2},
		{"told to stop", Policy{}, []error{Transient(&StatusError{Code: 503, Stop: true})}, 1},
		{"pause at the limit", Policy{}, []error{&StatusError{Code: 429, RetryAfter: 30 * time.Second}, nil}, 2},
		{"pause over the limit", Policy{}, []error{&StatusError{Code: 429, RetryAfter: 31 * time.Second}}, 1},
		{"endless pause", Policy{}, []error{&StatusError{Code: 429, RetryAfter: math.MaxInt64}}, 1},
	} {
		runBubble(t, tc.name, func(t *testing.T) {
			n, err := Retry(t.Context(), tc.policy, script(tc.errs...))
			wantEqual(t, "attempts", n, tc.attempts)
			wantErr(t, err, tc.errs[len(tc.errs)-1])
		})
	}
}

func TestRetryStopsEarly(t *testing.T) {
	slow := Policy{Backoff: Backoff{Base: time.Hour, Cap: time.Hour}}
	runBubble(t, "already expired", func(t *testing.T) {
		n, err := Retry(withTimeout(t, 0), slow, script(nil))
		wantEqual(t, "attempts", n, 0)
		wantErr(t, err, context.DeadlineExceeded)
	})
	runBubble(t, "cancelled in the pause", func(t *testing.T) {
		start := time.Now()
		_, err := Retry(cancelledAfter(t, time.Second), slow, script(errFlaky))
		wantErr(t, err, errFlaky, context.Canceled)
		wantEqual(t, "wait", time.Since(start), time.Second)
	})
	runBubble(t, "no time for the pause", func(t *testing.T) {
		start, p := time.Now(), slow
		p.Budget = NewBudget(BudgetConfig{Floor: 1})
		_, err := Retry(withTimeout(t, time.Second), p, script(errFlaky))
		wantErr(t, err, errFlaky, context.DeadlineExceeded)
		wantEqual(t, "os.IsTimeout", os.IsTimeout(err), true)
		wantEqual(t, "wait", time.Since(start), 0)
		wantEqual(t, "budget is unspent", p.Budget.allowRetry(), true)
	})
	runBubble(t, "budget", func(t *testing.T) {
		n, err := Retry(t.Context(), Policy{Budget: NewBudget(BudgetConfig{Floor: 1})}, script(errFlaky))
		wantEqual(t, "attempts", n, 2)
		wantErr(t, err, errFlaky, ErrBudgetExhausted)
		wantEqual(t, "message", err.Error(), "flaky (not retried: resil: retry budget exhausted)")
	})
}

func TestRetryAddsJitterToRetryAfter(t *testing.T) {
	bubble(t, func(t *testing.T) {
		const asked = 20 * time.Second
		shortest, longest := time.Hour, time.Duration(0)
		for range 100 {
			start := time.Now()
			_, err := Retry(t.Context(), Policy{}, script(statusError(503, "Retry-After", "20"), nil))
			wantErr(t, err, nil)
			shortest, longest = min(shortest, time.Since(start)), max(longest, time.Since(start))
		}
		if shortest < asked || longest > asked+asked/10 || longest-shortest < asked/20 {
			t.Errorf("pauses from %v to %v, want them spread over 20s to 22s", shortest, longest)
		}
	})
}
