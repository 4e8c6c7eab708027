package catalog

import (
	"strings"
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// cenkalti/backoff. Its policies are objects with state, as in the library, so
// they behave the same under Retry and in a loop that calls NextBackOff.
const (
	permanentTag  = "permanent"
	retryAfterTag = "retry after"
	delegateField = "<delegate>"
	stopBackOff   = -1
)

var backoffRows = rows{
	"*":                     plain,
	"Permanent":             tags(permanentTag),
	"NewExponentialBackOff": builds(newExponentialBackOff),
	"NewConstantBackOff": builds(func(c *call) value {
		return c.NewWith(ir.PackageOf(c.Name)+":ConstantBackOff", fields{"Interval": c.Arg(0)})
	}),
	"ExponentialBackOff.NextBackOff": builds(nextExponential),
	"ExponentialBackOff.Reset": builds(func(c *call) value {
		c.Set(c.Arg(0), "<step>", abs.Int(0))
		c.Set(c.Arg(0), "<elapsed>", abs.Duration(0))
		return nil
	}),
	"ConstantBackOff.NextBackOff": builds(gets("Interval")),
	"ZeroBackOff.NextBackOff":     builds(func(*call) value { return abs.Duration(0) }),
	"StopBackOff.NextBackOff":     builds(func(*call) value { return abs.Duration(stopBackOff) }),
	"NewTicker NewTickerWithTimer": builds(func(c *call) value {
		policy := c.Arg(0)
		return c.NewWith("", fields{"C": c.Timers.New(c.Func(func(c *call) value { return nextBackOff(c, policy) }))})
	}),
}

var backoffV4 = library{
	paths: []string{"github.com/cenkalti/backoff", "github.com/cenkalti/backoff/v3", "github.com/cenkalti/backoff/v4"},
	funcs: with(backoffRows, rows{
		"WithInitialInterval":     option("InitialInterval"),
		"WithRandomizationFactor": option("RandomizationFactor"),
		"WithMultiplier":          option("Multiplier"),
		"WithMaxInterval":         option("MaxInterval"),
		"WithMaxElapsedTime":      option("MaxElapsedTime"),
		"WithRetryStopDuration":   option("Stop"),
		"WithClockProvider":       ignoredOption,
		"WithMaxRetries":          decoratesBackOff("<max retries>"),
		"WithContext":             decoratesBackOff(effects.ContextField),
		"decorator.NextBackOff": builds(func(c *call) value {
			next := func() value { return nextBackOff(c, c.Get(c.Arg(0), delegateField)) }
			if ctx := c.Get(c.Arg(0), effects.ContextField); ctx != abs.Zero {
				return c.If(abs.Failed(c.Contexts.Err(ctx)), always(abs.Duration(stopBackOff)), next)
			}
			return countDown(c, c.Arg(0), next, always(abs.Duration(stopBackOff)))
		}),
		"decorator.Reset": builds(func(c *call) value {
			c.Set(c.Arg(0), "<retries>", abs.Int(0))
			return resetBackOff(c, c.Get(c.Arg(0), delegateField))
		}),
		"Retry RetryNotify RetryNotifyWithTimer RetryWithData RetryNotifyWithData RetryNotifyWithTimerAndData": acts(func(c *call) value {
			return retryWithBackOff(c, effects.Policy{}, c.Arg(0), c.Arg(1))
		}),
	}),
}

var backoffV5 = library{
	paths: []string{"github.com/cenkalti/backoff/v5"},
	funcs: with(backoffRows, rows{
		"WithBackOff":        option("BackOff"),
		"WithMaxTries":       option("MaxTries"),
		"WithMaxElapsedTime": option("MaxElapsedTime"),
		"WithNotify":         ignoredOption,
		"RetryAfter": builds(func(c *call) value {
			return c.NewError(abs.Error{Tag: retryAfterTag, Detail: c.Numbers.Scale(abs.Duration(time.Second), c.Arg(0))})
		}),
		"Retry": acts(func(c *call) value {
			options := c.NewWith("", fields{"BackOff": newExponentialBackOff(c), "MaxElapsedTime": abs.Duration(15 * time.Minute)})
			if !applyOptions(c, options, c.Arg(2)) {
				c.Set(options, "BackOff", c.Make.Unknown(ir.Interface))
			}
			policy := effects.Policy{Context: c.Arg(0), Timed: abs.IsSet(c.Get(options, "MaxElapsedTime"))}
			if tries := c.Get(options, "MaxTries"); abs.IsSet(tries) {
				policy.Attempts = tries
			}
			return retryWithBackOff(c, policy, c.Arg(1), c.Get(options, "BackOff"))
		}),
	}),
}

func newExponentialBackOff(c *call) value {
	policy := c.NewWith(ir.PackageOf(c.Name)+":ExponentialBackOff", fields{
		"InitialInterval": abs.Duration(500 * time.Millisecond), "RandomizationFactor": abs.Float(0.5),
		"Multiplier": abs.Float(1.5), "MaxInterval": abs.Duration(time.Minute),
	})
	if !isBackoffV5(c) {
		c.Set(policy, "MaxElapsedTime", abs.Duration(15*time.Minute))
		c.Set(policy, "Stop", abs.Duration(stopBackOff))
	}
	if len(c.Args) == 1 && !applyOptions(c, policy, c.Arg(0)) {
		return c.Make.Unknown(ir.Pointer)
	}
	return policy
}

func nextExponential(c *call) value {
	policy := c.Arg(0)
	step, known := abs.IntOf(c.Get(policy, "<step>"))
	if !c.Seen(policy) && abs.IsUnknown(c.Get(policy, "Multiplier")) {
		return c.Make.Unknown(ir.Duration)
	} else if !known {
		step = 0
	}
	c.Set(policy, "<step>", abs.Int(int(step)+1))
	wait := exponentialInterval(c, policy, int(step))
	if abs.IsSet(c.Get(policy, "RandomizationFactor")) && abs.IsSet(wait) {
		wait = c.Numbers.Jitter(wait)
	}
	limit := c.Get(policy, "MaxElapsedTime")
	switch {
	case !abs.IsSet(limit):
	case c.Get(policy, "Stop") != abs.Zero || !strings.Contains(c.Name, "/v4:"):
		c.Net.MayGiveUp()
	default:
		// When the time is up, v4 returns its Stop field: in a literal without one, a wait of zero.
		interval, _ := abs.IntOf(exponentialInterval(c, policy, int(step)))
		elapsed, _ := abs.IntOf(c.Get(policy, "<elapsed>"))
		c.Set(policy, "<elapsed>", abs.Duration(time.Duration(elapsed+interval)))
		if most, known := abs.IntOf(limit); known && elapsed+interval > most {
			return abs.Duration(0)
		}
	}
	return wait
}

func isBackoffV5(c *call) bool { return strings.Contains(c.Name, "/v5:") }

func exponentialInterval(c *call, policy value, step int) value {
	initial, factor, limit := c.Get(policy, "InitialInterval"), c.Get(policy, "Multiplier"), c.Get(policy, "MaxInterval")
	// A literal that lacks either field has an interval of zero after its first, where v5 starts again.
	switch collapses := factor == abs.Zero || limit == abs.Zero; {
	case collapses && isBackoffV5(c):
		return initial
	case collapses:
		return abs.Duration(0)
	case step == 0:
		return c.Numbers.Grow(initial, factor, 0)
	}
	return c.Numbers.Min(c.Numbers.Grow(initial, factor, step), limit)
}

func decoratesBackOff(field string) row {
	return builds(func(c *call) value {
		return c.NewWith(ir.PackageOf(c.Name)+":decorator", fields{delegateField: c.Arg(0), field: c.Arg(1)})
	})
}

// countDown calls next while a decorator has retries left, and then stop.
func countDown(c *call, decorator value, next, stop func() value) value {
	used := c.Get(decorator, "<retries>")
	n, _ := abs.IntOf(used)
	c.Set(decorator, "<retries>", abs.Int(int(n)+1))
	limit := c.Get(decorator, "<max retries>")
	if _, known := abs.IntOf(limit); !known {
		c.Net.MayGiveUp()
		return next()
	}
	return c.If(abs.Less(abs.Int(int(n)), limit), next, stop)
}

func nextBackOff(c *call, policy value) value {
	return c.Invoke(":interface.NextBackOff", "I:d", policy)
}

func resetBackOff(c *call, policy value) value {
	if abs.IsUnknown(policy) {
		return abs.Zero
	}
	return c.Invoke(":interface.Reset", "I:", policy)
}

// undecorated returns the innermost policy behind any decorators.
func undecorated(c *call, policy value) value {
	for i := 0; i < maxWrappers && c.Seen(policy) && c.Get(policy, delegateField) != abs.Zero; i++ {
		policy = c.Get(policy, delegateField)
	}
	return policy
}

// hasTag reports whether an error carries a library's mark, as a tag or as the named type.
func hasTag(c *call, err value, tag, typ string) (detail, ok value) {
	detail, tagged := c.Errors.Tagged(err, tag)
	found, typed := c.Errors.As(err, "*"+ir.PackageOf(c.Name)+":"+typ, nil)
	if is, known := abs.Known(typed); is && known {
		return c.Get(found, "Duration"), typed
	}
	return detail, tagged
}

func retryWithBackOff(c *call, policy effects.Policy, operation, backOff value) value {
	results := len(c.Out)
	resetBackOff(c, backOff)
	policy.Name, policy.Built = trace.ShortName(c.Name), c.Site(undecorated(c, backOff))
	policy.Try = func() value { return c.Apply(operation, ":"+string(c.Out)) }
	policy.Again = func(result value) value {
		err := lastResult(result, results)
		_, permanent := hasTag(c, err, permanentTag, "PermanentError")
		return abs.All(abs.Failed(err), abs.Not(permanent))
	}
	policy.Wait = func(_ int, result value) value {
		if policy.Timed {
			c.Net.MayGiveUp()
		}
		wait := nextBackOff(c, backOff)
		if n, known := abs.IntOf(wait); known && n == stopBackOff {
			return abs.Results(wait, abs.True)
		}
		hint, hinted := hasTag(c, lastResult(result, results), retryAfterTag, "RetryAfterError")
		return c.If(hinted, always(hint), always(wait))
	}
	return untagged(c, c.Net.Retry(policy), permanentTag)
}

// untagged returns the results of a retry, with a library's mark taken off the error.
func untagged(c *call, results value, tag string) value {
	last := len(c.Out) - 1
	inner, tagged := c.Errors.Tagged(abs.Result(results, last), tag)
	switch is, known := abs.Known(tagged); {
	case !is || !known:
		return results
	case last == 0:
		return inner
	}
	return abs.Results(abs.Result(results, 0), inner)
}
