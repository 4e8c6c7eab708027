package catalog

import (
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

const (
	resilPath       = "github.com/resilint/resilint/resil"
	resilStatusType = "*" + resilPath + ":StatusError"
	transientTag    = "transient"
)

var transientStatuses = []int{408, 425, 429, 500, 502, 503, 504}

var resil = library{
	paths: []string{resilPath}, network: true,
	funcs: rows{
		"*":             plain,
		"Backoff.Delay": builds(func(c *call) value { return resilDelay(c, c.Arg(0), c.Arg(1)) }),
		"Backoff.Wait": acts(func(c *call) value {
			c.Timers.SleepUnlessDone(c.Arg(1), resilDelay(c, c.Arg(0), c.Arg(2)))
			return nil
		}),
		"Transient":                        tags(transientTag),
		"Permanent":                        tags(permanentTag),
		"IsTransient":                      builds(func(c *call) value { return resilTransient(c, c.Arg(0)) }),
		"TransientStatus":                  builds(func(c *call) value { return resilTransientStatus(c, c.Arg(0)) }),
		"CheckResponse":                    builds(func(c *call) value { return resilCheck(c, c.Arg(0)) }),
		"RetryAfter":                       builds(func(c *call) value { return resilHint(c, c.Arg(0)) }),
		"NewIdempotencyKey":                does(func(c *call) value { return c.Make.Random(ir.String) }),
		"NewBudget NewBreaker NewBulkhead": builds(func(c *call) value { return c.New("") }),
		"Retry": acts(func(c *call) value {
			policy := resilPolicy(c, c.Arg(1), c.Arg(0))
			policy.Try = func() value { return c.Apply(c.Arg(2), "c:?e", c.Arg(0)) }
			return c.Net.Retry(policy)
		}),
		"Breaker.Do": acts(func(c *call) value {
			return c.Net.Guarded(c.Arg(0), func() value { return c.Apply(c.Arg(2), "c:e", c.Arg(1)) })
		}),
		"Bulkhead.Do": acts(func(c *call) value {
			c.Slots.Take()
			return c.Apply(c.Arg(2), "c:e", c.Arg(1))
		}),
		"Bulkhead.Acquire": acts(func(c *call) value {
			c.Slots.Take()
			return nil
		}),
		"Bulkhead.Middleware": builds(passes(1)),
		"Deadline":            builds(func(c *call) value { return timeoutMiddleware(c, abs.Or(c.Arg(0), abs.Duration(30*time.Second))) }),
		"NewTransport":        builds(func(c *call) value { return c.NewLike(resilPath+":Transport", c.Arg(0)) }),
		"Transport.RoundTrip": talks(resilRoundTrip),
	},
}

func resilDelay(c *call, backoff, attempt value) value {
	base := abs.Or(c.Get(backoff, "Base"), abs.Duration(100*time.Millisecond))
	n, known := abs.IntOf(attempt)
	if !known {
		return c.Numbers.Jitter(c.Make.Unknown(ir.Duration))
	}
	return c.Numbers.Jitter(c.Numbers.Min(c.Numbers.Grow(base, abs.Int(2), int(n)), abs.Or(c.Get(backoff, "Cap"), abs.Duration(10*time.Second))))
}

// resilHint is the wait that a response asks for. Only 429 and 503 are taken to ask.
func resilHint(c *call, response value) value {
	if response == abs.Zero {
		return abs.Duration(0)
	}
	return c.If(statusIs(c, response, 429, 503), func() value { return c.Make.Reply(ir.Duration) }, always(abs.Duration(0)))
}

func resilCheck(c *call, response value) value {
	status := c.Get(response, effects.StatusField)
	if abs.IsUnknown(status) {
		return c.Make.Reply(ir.Error)
	}
	return c.If(abs.Less(status, abs.Int(400)), always(abs.Zero), func() value {
		detail := c.NewWith(resilPath+":StatusError", fields{"Code": status, "RetryAfter": resilHint(c, response)})
		return c.NewError(abs.Error{Types: fields{resilStatusType: detail}})
	})
}

func resilTransientStatus(c *call, code value) value {
	return statusIs(c, c.NewWith("", fields{effects.StatusField: code}), transientStatuses...)
}

func resilTransient(c *call, err value) value {
	_, permanent := c.Errors.Tagged(err, permanentTag)
	_, marked := c.Errors.Tagged(err, transientTag)
	detail, hasStatus := c.Errors.As(err, resilStatusType, nil)
	return abs.All(abs.Not(permanent), abs.Any(marked, abs.All(hasStatus, resilTransientStatus(c, c.Get(detail, "Code"))),
		failedAs(c, err, trace.TimedOut), failedAs(c, err, trace.Refused), failedAs(c, err, trace.Broken)))
}

// resilPolicy is a resil.Policy for attempts whose result is a value and an error.
func resilPolicy(c *call, settings, ctx value) effects.Policy {
	return effects.Policy{
		Name: "resil", Context: ctx, Attempts: abs.Or(c.Get(settings, "Attempts"), abs.Int(3)), Budget: abs.IsSet(c.Get(settings, "Budget")),
		Again: func(result value) value { return resilTransient(c, abs.Result(result, 1)) },
		Wait: func(n int, result value) value {
			detail, _ := c.Errors.As(abs.Result(result, 1), resilStatusType, nil)
			return c.Numbers.Sum(c.Get(detail, "RetryAfter"), resilDelay(c, c.Get(settings, "Backoff"), abs.Int(n+1)))
		},
	}
}

// resilRoundTrip always has a deadline, a budget, a breaker and a bulkhead. It
// rewinds bodies, and resends no POST that may have been handled, so its retries
// are the library's business.
func resilRoundTrip(c *call) value {
	transport, request := c.Arg(0), c.Arg(1)
	ctx := libraryLimit(c, requestContext(c, request), 30*time.Second)
	if abs.IsSet(c.Get(transport, "Timeout")) {
		ctx = c.Contexts.ThroughClient(requestContext(c, request), transport, "Timeout")
	}
	policy := resilPolicy(c, c.Get(transport, "Policy"), ctx)
	policy.Built, policy.Client, policy.Builtin, policy.Budget = c.Site(transport), true, true, true
	policy.Try = func() value {
		c.Net.Rewind(innermost(c, c.Get(request, "Body")))
		return roundTrip(c, c.Get(transport, "Base"), withContext(c, request, c.Contexts.ThroughClient(ctx, transport, "TryTimeout")))
	}
	sent := describeRequest(c, request).HTTP
	repeatable := !trace.Repeats(sent.Method) || sent.Key != nil || abs.IsSet(c.Get(transport, "AddIdempotencyKey"))
	// failure is the error that an attempt amounts to.
	failure := func(result value) value {
		err := abs.Result(result, 1)
		return abs.Results(abs.Zero, c.If(abs.Failed(err), always(err), func() value { return resilCheck(c, abs.Result(result, 0)) }))
	}
	transient, wait := policy.Again, policy.Wait
	policy.Again = func(result value) value {
		if !repeatable {
			return abs.Any(failedAs(c, abs.Result(result, 1), trace.Refused), statusIs(c, abs.Result(result, 0), 429))
		}
		return transient(failure(result))
	}
	policy.Wait = func(n int, result value) value { return wait(n, failure(result)) }
	c.Slots.Take()
	return c.Net.Guarded(c.Arg(0), func() value { return c.Net.Retry(policy) })
}
