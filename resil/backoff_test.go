//go:build go1.25

package resil

import (
	"context"
	"math"
	"testing"
	"time"
)

func TestDelayIsUniformUpToTheCeiling(t *testing.T) {
	seed(t, 1)
	for _, tc := range []struct {
		backoff Backoff
		attempt int
		ceiling time.Duration
	}{
		{Backoff{}, 0, 100 * time.Millisecond},
		{Backoff{}, 3, 800 * time.Millisecond},
		{Backoff{}, 7, 10 * time.Second},
		{Backoff{}, 64, 10 * time.Second},
		{Backoff{}, math.MaxInt, 10 * time.Second},
		{Backoff{}, math.MinInt, 100 * time.Millisecond},
		{Backoff{Base: -1, Cap: -1}, 1, 200 * time.Millisecond},
		{Backoff{Base: time.Hour, Cap: time.Second}, 0, time.Second},
		{Backoff{Base: 1, Cap: math.MaxInt64}, 62, 1 << 62},
		{Backoff{Base: 1, Cap: math.MaxInt64}, 63, math.MaxInt64},
	} {
		var quarters [4]int
		for range 2000 {
			d := tc.backoff.Delay(tc.attempt)
			if d < 0 || d >= tc.ceiling {
				t.Fatalf("%+v.Delay(%d) = %v, want 0 to %v", tc.backoff, tc.attempt, d, tc.ceiling)
			}
			quarters[d/(tc.ceiling/4+1)]++
		}
		for _, n := range quarters {
			if n < 400 || n > 600 {
				t.Errorf("%+v.Delay(%d) fills the quarters of %v unevenly: %v", tc.backoff, tc.attempt, tc.ceiling, quarters)
			}
		}
	}
}

func TestWait(t *testing.T) {
	const pause = time.Second
	for _, tc := range []struct {
		name string
		ctx  func(*testing.T, time.Duration) context.Context
		ends time.Duration
		took time.Duration
		err  error
	}{
		{"time enough", withTimeout, pause + 1, pause, nil},
		{"would reach the deadline", withTimeout, pause, 0, context.DeadlineExceeded},
		{"already expired", withTimeout, 0, 0, context.DeadlineExceeded},
		{"cancelled", cancelledAfter, pause / 2, pause / 2, context.Canceled},
	} {
		runBubble(t, tc.name, func(t *testing.T) {
			jitter = func(ceiling time.Duration) time.Duration { return ceiling }
			start := time.Now()
			wantErr(t, Backoff{Base: pause}.Wait(tc.ctx(t, tc.ends), 0), tc.err)
			wantEqual(t, "wait", time.Since(start), tc.took)
		})
	}
}
