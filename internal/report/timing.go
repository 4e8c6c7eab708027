package report

import (
	"math"
	"slices"
	"time"

	"github.com/resilint/resilint/internal/model"
)

// ending returns the limits that end a call rather than the wait for it.
func ending(limits []*model.Limit) []*model.Limit {
	return slices.DeleteFunc(slices.Clone(limits), func(l *model.Limit) bool { return !l.Ends() })
}

// tightest returns the shortest limit, or the innermost if no length is known.
func tightest(limits []*model.Limit) *model.Limit {
	if shortest := model.Shortest(limits); shortest != nil || len(limits) == 0 {
		return shortest
	}
	return limits[len(limits)-1]
}

// attemptLimit returns the limit that ends one stalled attempt, or nil.
func attemptLimit(c *model.Call) *model.Limit { return tightest(ending(c.Limits)) }

// budget returns the tightest of the limits that span more than one attempt of
// this one call, or nil.
func budget(c *model.Call) *model.Limit {
	var outer []*model.Limit
	for i, l := range c.Limits {
		spansRetries := slices.ContainsFunc(c.Retries, func(r *model.Retry) bool { return i < r.Outside })
		spansLimit := l.Kind == model.LimitContext && slices.ContainsFunc(c.Limits[i+1:], func(inner *model.Limit) bool { return inner.Kind == model.LimitContext })
		if l.Shared || !l.Ends() || l.Kind == model.LimitMiddleware || spansRetries || spansLimit {
			outer = append(outer, l)
		}
	}
	if c.Live != nil {
		outer = append(outer, c.Live.Limits...)
	}
	return tightest(outer)
}

// attempts returns the product of the attempts of all retry layers.
func attempts(c *model.Call) model.Attempts {
	product := model.Attempts(1)
	for _, r := range c.Retries {
		if r.Attempts == model.Unlimited {
			return model.Unlimited
		}
		product = multiply(product, r.Attempts)
	}
	return product
}

// worstCase returns how long the call takes if every attempt stalls, not counting
// the pauses between them. It is zero if there is no known end.
func worstCase(c *model.Call) time.Duration {
	var worst time.Duration
	limits := c.Limits
	// endBy applies the limits from the given one inwards, and uses them up.
	endBy := func(from int) {
		from = min(from, len(limits))
		if l := model.Shortest(ending(limits[from:])); l != nil && (worst == 0 || l.Length < worst) {
			worst = l.Length
		}
		limits = limits[:from]
	}
	for _, r := range slices.Backward(c.Retries) {
		endBy(r.Outside)
		worst = multiply(worst, time.Duration(r.Attempts))
	}
	endBy(0)
	return worst
}

// multiply returns a × b, or zero, which stands for unknown, if either is not a
// positive number or the product overflows.
func multiply[T ~int | ~int64](a, b T) T {
	if a <= 0 || b <= 0 || int64(a) > math.MaxInt64/int64(b) {
		return 0
	}
	return a * b
}
