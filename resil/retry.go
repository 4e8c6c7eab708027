package resil

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	defaultAttempts      = 3
	defaultMaxRetryAfter = 30 * time.Second
)

// A Policy says how often and how soon to retry.
// The zero value is ready to use.
type Policy struct {
	// Attempts is the most tries to make, the first included. Default 3.
	Attempts int

	// Backoff gives the pause before each retry. The first retry is attempt 1.
	Backoff Backoff

	// Budget limits the retries of all the calls that share it. If it is nil,
	// [Retry] has no such limit and [Transport] keeps a budget for each host.
	Budget *Budget

	// MaxRetryAfter is the longest pause that a server may ask for. If it asks
	// for more, the call gives up rather than come back early. Default 30s.
	MaxRetryAfter time.Duration
}

// Retry calls op until it succeeds, it fails with an error that is not
// transient (see [IsTransient]), the policy allows no more attempts, or ctx
// leaves no time for one. op must be safe to repeat. To limit one attempt, it
// can derive a context with a timeout.
//
// Retry returns the results of the last call of op. If it stopped early, the
// error wraps both the last error and the reason, such as [ErrBudgetExhausted]
// or the error of ctx. If ctx has already ended, op is not called.
func Retry[T any](ctx context.Context, p Policy, op func(context.Context) (T, error)) (T, error) {
	if err := outlasts(ctx, 0); err != nil {
		var zero T
		return zero, err
	}
	p.Budget.recordCall()
	for attempt := 1; ; attempt++ {
		v, err := op(ctx)
		if err == nil {
			return v, nil
		}
		pause, final := p.next(ctx, attempt, err)
		if final != nil {
			return v, final
		}
		if reason := sleep(ctx, pause); reason != nil {
			return v, giveUp(reason, err)
		}
	}
}

// next decides what follows when the given attempt, counted from 1, has failed
// with err: either a pause and a retry, or the call's final error.
func (p Policy) next(ctx context.Context, attempt int, err error) (pause time.Duration, final error) {
	if attempt >= orDefault(p.Attempts, defaultAttempts) || !IsTransient(err) {
		return 0, err
	}

	if status := asStatus(err); status != nil && status.RetryAfter > 0 {
		asked := min(status.RetryAfter, century)
		if limit := orDefault(p.MaxRetryAfter, defaultMaxRetryAfter); asked > limit {
			return 0, giveUp(fmt.Errorf("resil: server asks for a pause of %v, over the limit of %v", asked, limit), err)
		}
		// Clients that were all told the same time must not all return at it.
		spread := max(p.Backoff.ceiling(attempt), asked/10)
		pause = asked + jitter(min(spread, century))
	} else {
		pause = p.Backoff.Delay(attempt)
	}

	if reason := outlasts(ctx, pause); reason != nil {
		return 0, giveUp(reason, err)
	}
	// Last, so that only a retry that will be made is paid for.
	if !p.Budget.allowRetry() {
		return 0, giveUp(ErrBudgetExhausted, err)
	}
	return pause, nil
}

// giveUp joins the reason for not retrying to the last error, if there is one.
func giveUp(reason, last error) error {
	switch {
	case last == nil:
		return reason
	case errors.Is(last, reason):
		return last
	}
	return &giveUpError{reason, last}
}

type giveUpError struct{ reason, last error }

func (e *giveUpError) Error() string   { return fmt.Sprintf("%v (not retried: %v)", e.last, e.reason) }
func (e *giveUpError) Unwrap() []error { return []error{e.last, e.reason} }

// Timeout serves url.Error.Timeout and os.IsTimeout, which do not unwrap.
func (e *giveUpError) Timeout() bool { return isTimeout(e.last) || isTimeout(e.reason) }
