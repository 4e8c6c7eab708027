// Package again holds retry helpers and backoff types for another package.
package again

import (
	"context"
	"math/rand/v2"
	"time"
)

// Evenly calls op up to n times, pause apart.
func Evenly[T any](n int, pause time.Duration, op func() (T, error)) (v T, err error) {
	for range n {
		if v, err = op(); err == nil {
			break
		}
		time.Sleep(pause)
	}
	return v, err
}

// Politely calls op up to five times, with full jitter.
func Politely[T any](ctx context.Context, op func(context.Context) (T, error)) (T, error) {
	for attempt := 0; ; attempt++ {
		v, err := op(ctx)
		if err == nil || attempt == 4 {
			return v, err
		}
		select {
		case <-ctx.Done():
			return v, ctx.Err()
		case <-time.After(rand.N(time.Second << attempt)):
		}
	}
}

// A Backoff remembers how long it last waited.
type Backoff struct {
	Min, Max time.Duration
	Jitter   bool
	last     time.Duration
}

// Next returns the next pause.
func (b *Backoff) Next() time.Duration {
	b.last = min(max(2*b.last, b.Min), b.Max)
	if b.Jitter {
		return rand.N(b.last)
	}
	return b.last
}

// Reset starts again from Min.
func (b *Backoff) Reset() { b.last = 0 }
