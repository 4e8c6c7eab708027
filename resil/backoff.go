package resil

import (
	"context"
	"math/rand/v2"
	"time"
)

const (
	defaultBase = 100 * time.Millisecond
	defaultCap  = 10 * time.Second
)

// jitter returns a random duration in [0, n). Tests replace it to seed it.
var jitter = rand.N[time.Duration]

// A Backoff is exponential backoff with full jitter, which spreads out clients
// that failed at the same moment. The zero value is ready to use.
type Backoff struct {
	Base time.Duration // the longest wait at attempt 0; default 100ms
	Cap  time.Duration // the longest wait at any attempt; default 10s
}

// Delay returns a random duration from 0 to min(Cap, Base × 2^attempt).
// A negative attempt counts as 0.
func (b Backoff) Delay(attempt int) time.Duration {
	return jitter(b.ceiling(attempt))
}

// Wait pauses for [Backoff.Delay], or until ctx is done, when it returns
// ctx.Err(). A pause that would reach the deadline of ctx is not begun: Wait
// returns [context.DeadlineExceeded] at once.
func (b Backoff) Wait(ctx context.Context, attempt int) error {
	return sleep(ctx, b.Delay(attempt))
}

func (b Backoff) ceiling(attempt int) time.Duration {
	base, limit := orDefault(b.Base, defaultBase), orDefault(b.Cap, defaultCap)
	attempt = max(attempt, 0)
	if base > limit>>attempt { // base<<attempt > limit, without the overflow
		return limit
	}
	return base << attempt
}

// sleep pauses for d under the rules of [Backoff.Wait].
func sleep(ctx context.Context, d time.Duration) error {
	if err := outlasts(ctx, d); err != nil {
		return err
	}
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-ctx.Done():
	}
	return ctx.Err()
}

// outlasts returns nil if ctx is live and has more than d left, and otherwise
// the error that it has ended with or will end with.
func outlasts(ctx context.Context, d time.Duration) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= d {
		return context.DeadlineExceeded
	}
	return nil
}
