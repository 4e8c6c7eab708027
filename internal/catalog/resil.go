package catalog

import (
	"time"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/machine"
	"github.com/resilint/resilint/internal/model"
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
			c.SleepUnlessDone(c.Arg(1), resilDelay(c, c.Arg(0), c.Arg(2)))
			return nil
		}),
		"Transient":                        tags(transientTag),
		"Permanent":                        tags(permanentTag),
		"IsTransient":                      builds(func(c *call) value { return resilTransient(c, c.Arg(0)) }),
		"TransientStatus":                  builds(func(c *call) value { return resilTransientStatus(c, c.Arg(0)) }),
		"CheckResponse":                    builds(func(c *call) value { return resilCheck(c, c.Arg(0)) }),
		"RetryAfter":                       builds(func(c *call) value { return resilHint(c, c.Arg(0)) }),
		"NewIdempotencyKey":                does(func(c *call) value { return c.Random(ir.String) }),
		"NewBudget NewBreaker NewBulkhead": builds(func(c *call) value { return c.New("") }),
		"Retry": acts(func(c *call) value {
			policy := resilPolicy(c, c.Arg(1), c.Arg(0))
			policy.Try = func() value { return c.Apply(c.Arg(2), "c:?e", c.Arg(0)) }
			return c.Retry(policy)
		}),
		"Breaker.Do": acts(func(c *call) value {
			return c.Guarded(func() value { return c.Apply(c.Arg(2), "c:e", c.Arg(1)) })
		}),
		"Bulkhead.Do": acts(func(c *call) value {
			c.TakeSlot()
			return c.Apply(c.Arg(2), "c:e", c.Arg(1))
		}),
		"Bulkhead.Acquire": acts(func(c *call) value {
			c.TakeSlot()
			return nil
		}),
		"Bulkhead.Middleware": builds(passes(1)),
		"Deadline":            builds(func(c *call) value { return timeoutMiddleware(c, c.Or(c.Arg(0), machine.Duration(30*time.Second))) }),
		"NewTransport":        builds(func(c *call) value { return c.NewLike(resilPath+":Transport", c.Arg(0)) }),
		"Transport.RoundTrip": talks(resilRoundTrip),
	},
}

func resilDelay(c *call, backoff, attempt value) value {
	base := c.Or(c.Get(backoff, "Base"), machine.Duration(100*time.Millisecond))
	n, known := c.IntOf(attempt)
	if !known {
		return c.Jitter(c.Unknown(ir.Duration))
	}
	return c.Jitter(c.Min(c.Grow(base, machine.Int(2), int(n)), c.Or(c.Get(backoff, "Cap"), machine.Duration(10*time.Second))))
}

// resilHint is the wait that a response asks for. Only 429 and 503 are taken to ask.
func resilHint(c *call, response value) value {
	if response == machine.Zero {
		return machine.Duration(0)
	}
	return c.If(statusIs(c, response, 429, 503), func() value { return c.Reply(ir.Duration) }, always(machine.Duration(0)))
}

func resilCheck(c *call, response value) value {
	status := c.Get(response, machine.StatusField)
	if c.IsUnknown(status) {
		return c.Reply(ir.Error)
	}
	return c.If(c.Less(status, machine.Int(400)), always(machine.Zero), func() value {
		detail := c.NewWith(resilPath+":StatusError", fields{"Code": status, "RetryAfter": resilHint(c, response)})
		return c.NewError(machine.Error{Types: fields{resilStatusType: detail}})
	})
}

func resilTransientStatus(c *call, code value) value {
	return statusIs(c, c.NewWith("", fields{machine.StatusField: code}), transientStatuses...)
}

func resilTransient(c *call, err value) value {
	_, permanent := c.Tagged(err, permanentTag)
	_, marked := c.Tagged(err, transientTag)
	detail, hasStatus := c.As(err, resilStatusType, nil)
	return c.All(c.Not(permanent), c.Any(marked, c.All(hasStatus, resilTransientStatus(c, c.Get(detail, "Code"))),
		failedAs(c, err, model.TimedOut), failedAs(c, err, model.Refused), failedAs(c, err, model.Broken)))
}

// resilPolicy is a resil.Policy for attempts whose result is a value and an error.
func resilPolicy(c *call, settings, ctx value) machine.Policy {
	return machine.Policy{
		Name: "resil", Context: ctx, Attempts: c.Or(c.Get(settings, "Attempts"), machine.Int(3)), Budget: c.IsSet(c.Get(settings, "Budget")),
		Again: func(result value) value { return resilTransient(c, machine.Result(result, 1)) },
		Wait: func(n int, result value) value {
			detail, _ := c.As(machine.Result(result, 1), resilStatusType, nil)
			return c.Sum(c.Get(detail, "RetryAfter"), resilDelay(c, c.Get(settings, "Backoff"), machine.Int(n+1)))
		},
	}
}

// resilRoundTrip always has a deadline, a budget, a breaker and a bulkhead. It
// rewinds bodies, and resends no POST that may have been handled, so its retries
// are the library's business.
func resilRoundTrip(c *call) value {
	transport, request := c.Arg(0), c.Arg(1)
	ctx := libraryLimit(c, requestContext(c, request), 30*time.Second)
	if c.IsSet(c.Get(transport, "Timeout")) {
		ctx = c.ThroughClient(requestContext(c, request), transport, "Timeout")
	}
	policy := resilPolicy(c, c.Get(transport, "Policy"), ctx)
	policy.Built, policy.Client, policy.Builtin, policy.Budget = c.Site(transport), true, true, true
	policy.Try = func() value {
		c.Rewind(innermost(c, c.Get(request, "Body")))
		return roundTrip(c, c.Get(transport, "Base"), withContext(c, request, c.ThroughClient(ctx, transport, "TryTimeout")))
	}
	sent := describeRequest(c, request).HTTP
	repeatable := !model.Repeats(sent.Method) || sent.Key != nil || c.IsSet(c.Get(transport, "AddIdempotencyKey"))
	// failure is the error that an attempt amounts to.
	failure := func(result value) value {
		err := machine.Result(result, 1)
		return machine.Tuple(machine.Zero, c.If(c.Failed(err), always(err), func() value { return resilCheck(c, machine.Result(result, 0)) }))
	}
	transient, wait := policy.Again, policy.Wait
	policy.Again = func(result value) value {
		if !repeatable {
			return c.Any(failedAs(c, machine.Result(result, 1), model.Refused), statusIs(c, machine.Result(result, 0), 429))
		}
		return transient(failure(result))
	}
	policy.Wait = func(n int, result value) value { return wait(n, failure(result)) }
	c.TakeSlot()
	return c.Guarded(func() value { return c.Retry(policy) })
}
