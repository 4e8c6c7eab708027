package resil

import (
	"context"
	"errors"
	"time"

	"github.com/sony/gobreaker/v2"
)

// ErrBreakerOpen is the error of a call that a [Breaker] refused.
var ErrBreakerOpen = errors.New("resil: circuit breaker is open")

const (
	defaultFailures = 10
	defaultCooldown = 5 * time.Second
)

// A BreakerConfig configures a [Breaker]. The zero value is ready to use.
type BreakerConfig struct {
	// Failures is the number of failures in a row that open the breaker.
	// Default 10.
	Failures int

	// Cooldown is how long the breaker stays open before it lets one call
	// through as a probe. Default 5s.
	Cooldown time.Duration
}

// A Breaker is a circuit breaker: it refuses calls to a dependency that keeps
// failing, until a probe succeeds. Keep one for each dependency.
//
// A failure is a transient error (see [IsTransient]), even one that the server
// said not to retry, or a panic. Any other error is an answer and counts as a
// success. A call that its caller cancelled counts as neither, nor does one
// that ran out of the time that a remote client gave it (see [Deadline]).
type Breaker struct {
	cb *gobreaker.CircuitBreaker[struct{}]
}

// These are all that gobreaker is told of an error, because its classifiers
// cannot see the context of the call.
var (
	errCounted = errors.New("failure")
	errIgnored = errors.New("neither success nor failure")
)

// NewBreaker returns a closed breaker.
func NewBreaker(cfg BreakerConfig) *Breaker {
	failures := int64(orDefault(cfg.Failures, defaultFailures))
	// No Interval: gobreaker forgets a call that outlives it, and the calls
	// that hang are the ones that matter most.
	return &Breaker{gobreaker.NewCircuitBreaker[struct{}](gobreaker.Settings{
		Timeout:     orDefault(cfg.Cooldown, defaultCooldown),
		ReadyToTrip: func(c gobreaker.Counts) bool { return int64(c.ConsecutiveFailures) >= failures },
		IsExcluded:  func(verdict error) bool { return errors.Is(verdict, errIgnored) },
	})}
}

// Do calls op and returns its error. It does not call op if the breaker is
// open, when it returns [ErrBreakerOpen], or if ctx has ended.
func (b *Breaker) Do(ctx context.Context, op func(context.Context) error) error {
	if err := outlasts(ctx, 0); err != nil {
		return err
	}
	err := ErrBreakerOpen
	// Execute fails with our own verdict, or else without running the function.
	_, _ = b.cb.Execute(func() (struct{}, error) {
		err = op(ctx)
		return struct{}{}, verdict(ctx, err)
	})
	return err
}

// verdict says what the result of a call shows about the dependency.
func verdict(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.Canceled), clientOutOfTime(ctx):
		return errIgnored
	case isOutage(err):
		return errCounted
	case isCalledOff(err):
		return errIgnored
	}
	return nil
}
