package catalog

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A failsafe-go policy is its builder, and the package of its type says what it
// does. An attempt gives a value and an error.
const (
	failsafePath    = "github.com/failsafe-go/failsafe-go"
	policiesField   = "<policies>"
	handlesField    = "<failure conditions>"
	abortsField     = "<abort conditions>"
	checkedField    = "<errors checked>"
	failsafeNoDelay = -1
)

var failsafe = library{
	paths: []string{failsafePath},
	funcs: rows{
		"*":       plain,
		"With":    builds(func(c *call) value { return newExecutor(c, c.Arg(0)) }),
		"WithAny": builds(func(c *call) value { return newExecutor(c, c.Make.Slice(c.Arg(0))) }),
		"Executor.Compose Executor.ComposeAny": builds(func(c *call) value {
			executor := c.Clone(c.Arg(0))
			c.Add(executor, policiesField, c.Arg(1))
			return executor
		}),
		"Executor.WithContext":                                  builds(func(c *call) value { return withContext(c, c.Arg(0), c.Arg(1)) }),
		"Executor.OnDone Executor.OnSuccess Executor.OnFailure": builds(passes(0)),
		"Executor.Get Executor.GetWithExecution":                acts(failsafeExecute),
		"Executor.Run Executor.RunWithExecution":                acts(func(c *call) value { return abs.Result(failsafeExecute(c), 1) }),
		"Executor.RunAsync Executor.RunAsyncWithExecution Executor.GetAsync Executor.GetAsyncWithExecution": acts(func(c *call) value {
			result := c.New(failsafePath + ":ExecutionResult")
			c.Tasks.Go(result, false, func() { failsafeExecute(c) })
			return result
		}),
		"ExecutionResult.Get ExecutionResult.Result ExecutionResult.Error": acts(func(c *call) value {
			c.Tasks.Await(c.Arg(0))
			return nil
		}),
		"*.Context":    builds(gets(effects.ContextField)),
		"*.LastResult": does(gets("<result>")),
		"*.LastError":  does(gets(errField)),
		"*.Attempts":   does(gets("<attempts>")),
	},
}

// policyRows are what the packages of all policies have in common.
var policyRows = rows{
	"*":       plain,
	"*.Build": builds(func(c *call) value { return c.Clone(c.Arg(0)) }),
}

var failsafePolicies = library{
	paths: []string{failsafePath + "/..."},
	funcs: with(policyRows, rows{
		"*.AcquirePermit *.AcquirePermitWithMaxWait *.TryAcquirePermit": acts(func(c *call) value {
			if strings.Contains(c.Name, "/circuitbreaker:") {
				c.Net.PassBreaker()
				return nil
			}
			return waitsItsTurn(c)
		}),
	}),
	rest: func(name string, _ ir.Classes) (row, bool) {
		return builds(func(c *call) value {
			policy := c.New(ir.PackageOf(c.Name) + ":Builder")
			if c.In.At(0) == ir.Duration {
				c.Set(policy, "Timeout", c.Arg(0))
			}
			return policy
		}), strings.HasPrefix(name, "New")
	},
}

var failsafeRetry = library{
	paths: []string{failsafePath + "/retrypolicy"},
	funcs: with(policyRows, rows{
		"NewBuilder NewWithDefaults": builds(newFailsafeRetry),

		"*.WithMaxAttempts": sets("attempts"),
		"*.WithMaxRetries": builds(func(c *call) value {
			attempts := c.Numbers.Step(c.Arg(1), 1)
			if n, known := abs.IntOf(c.Arg(1)); known && n == -1 {
				attempts = c.Arg(1)
			}
			c.Set(c.Arg(0), "attempts", attempts)
			return nil
		}),
		"*.WithMaxDuration":               sets("maxDuration"),
		"*.WithBudget":                    sets("budget"),
		"*.WithDelay":                     sets("delay"),
		"*.WithDelayFunc":                 sets("delayFunc"),
		"*.WithBackoff":                   sets("delay", "maxDelay"),
		"*.WithBackoffFactor":             sets("delay", "maxDelay", "factor"),
		"*.WithRandomDelay":               sets("jitter", "delay"),
		"*.WithJitter *.WithJitterFactor": sets("jitter"),

		"*.HandleIf":          failsafeCondition(handlesField, failsafeAsks),
		"*.HandleErrors":      failsafeCondition(handlesField, failsafeErrorIs),
		"*.HandleErrorTypes":  failsafeCondition(handlesField, failsafeErrorAs),
		"*.HandleResult":      failsafeCondition(handlesField, failsafeResultIs),
		"*.AbortIf":           failsafeCondition(abortsField, failsafeAsks),
		"*.AbortOnErrors":     failsafeCondition(abortsField, failsafeErrorIs),
		"*.AbortOnErrorTypes": failsafeCondition(abortsField, failsafeErrorAs),
		"*.AbortOnResult":     failsafeCondition(abortsField, failsafeResultIs),
	}),
}

var failsafeHTTP = library{
	paths: []string{failsafePath + "/failsafehttp"}, network: true,
	funcs: rows{
		"*":         plain,
		"DelayFunc": builds(failsafeRetryAfter),
		"NewRetryPolicyBuilder": builds(func(c *call) value {
			policy := newFailsafeRetryOf(c, func(c *call) value { return retriedOverHTTP(c, c.Arg(0), c.Arg(1)) })
			c.Set(policy, "delayFunc", c.Func(failsafeRetryAfter))
			return policy
		}),
		"NewRoundTripper NewRoundTripperWithExecutor": builds(func(c *call) value {
			return c.NewWith(ir.PackageOf(c.Name)+":roundTripper", fields{"base": c.Arg(0), "executor": failsafeExecutorArg(c)})
		}),
		"NewRoundTripperWithLevel": builds(func(c *call) value { return abs.Or(c.Arg(0), c.Global("net/http:DefaultTransport")) }),
		"roundTripper.RoundTrip": talks(func(c *call) value {
			return failsafeSend(c, c.Arg(1), func(request value) value { return roundTrip(c, c.Get(c.Arg(0), "base"), request) })
		}),
		"NewRequest NewRequestWithExecutor": builds(func(c *call) value {
			return c.NewWith(ir.PackageOf(c.Name)+":Request", fields{"request": c.Arg(0), clientField: c.Arg(1), "executor": failsafeExecutorArg(c)})
		}),
		"Request.Do": talks(func(c *call) value {
			return failsafeSend(c, c.Get(c.Arg(0), "request"), func(request value) value { return clientDo(c, c.Get(c.Arg(0), clientField), request) })
		}),
		"NewHandlerWithLevel": builds(passes(0)),
		"NewHandler NewHandlerWithExecutor": builds(func(maker *call) value {
			executor := failsafeExecutorArg(maker)
			return handlerFunc(maker, func(c *call, writer, request value) {
				failsafeRun{c: c, executor: executor}.under(requestContext(c, request), func(ctx value) value {
					c.Contexts.HandOn(ctx)
					serveHTTP(c, maker.Arg(0), writer, withContext(c, request, ctx))
					return abs.Results(abs.Zero, abs.Zero)
				})
			})
		}),
	},
}

var failsafeGRPC = library{
	paths: []string{failsafePath + "/failsafegrpc"},
	funcs: rows{
		"*": does(passesThrough),
		"NewRetryPolicyBuilder": builds(func(c *call) value {
			return newFailsafeRetryOf(c, func(c *call) value {
				return hasCode(c, c.Arg(1), codeUnavailable, codeDeadlineExceeded, codeResourceExhausted)
			})
		}),
		"NewUnaryClientInterceptor NewUnaryClientInterceptorWithExecutor": builds(func(maker *call) value {
			executor := failsafeExecutorArg(maker)
			return maker.Func(func(c *call) value {
				return abs.Result(failsafeRun{c: c, executor: executor, client: true}.under(c.Arg(0), func(ctx value) value {
					return abs.Results(c.Arg(3), invokeNext(c, ctx))
				}), 1)
			})
		}),
	},
}

func newExecutor(c *call, policies value) value {
	return c.NewWith(failsafePath+":Executor", fields{policiesField: c.Make.Slice(c.Elements(policies)...), effects.ContextField: c.Contexts.Background()})
}

// failsafeExecutorArg returns the executor that the last argument is, or has the policies for.
func failsafeExecutorArg(c *call) value {
	if strings.HasSuffix(c.Name, "WithExecutor") {
		return c.Last()
	}
	return newExecutor(c, c.Last())
}

func newFailsafeRetry(c *call) value {
	return c.NewWith(failsafePath+"/retrypolicy:Builder", fields{"attempts": abs.Int(3), "factor": abs.Int(2)})
}

// newFailsafeRetryOf returns a builder that handles what a condition on the result and error picks.
func newFailsafeRetryOf(c *call, condition effects.Model) value {
	policy := newFailsafeRetry(c)
	c.Add(policy, handlesField, c.Func(condition))
	c.Set(policy, checkedField, abs.True)
	return policy
}

// failsafeCondition adds a test of the result and error to the list in a field.
func failsafeCondition(field string, test func(c *call, given, result, err value) value) row {
	return builds(func(maker *call) value {
		maker.Add(maker.Arg(0), field, maker.Func(func(c *call) value { return test(c, maker.Arg(1), c.Arg(0), c.Arg(1)) }))
		if field == handlesField && ir.BaseName(maker.Name) != "HandleResult" {
			maker.Set(maker.Arg(0), checkedField, abs.True)
		}
		return maker.Arg(0)
	})
}

func failsafeAsks(c *call, predicate, result, err value) value {
	return c.Apply(predicate, "?e:b", result, err)
}

func failsafeResultIs(_ *call, wanted, result, _ value) value { return abs.Equal(result, wanted) }

func failsafeErrorIs(c *call, targets, _, err value) value {
	is := abs.False
	for _, target := range c.Elements(targets) {
		is = abs.Any(is, c.Errors.Is(err, target))
	}
	return is
}

// failsafeErrorAs does not work out a test by type, which the library makes by reflection.
func failsafeErrorAs(c *call, _, _, err value) value {
	return abs.All(abs.Failed(err), c.Computed(ir.Bool, err))
}

func failsafeRetryAfter(c *call) value {
	return c.If(statusIs(c, c.Get(c.Arg(0), "<result>"), 429, 503), func() value { return c.Make.Reply(ir.Duration) }, always(abs.Duration(failsafeNoDelay)))
}

// failsafeExecute calls the function that it is given under the receiver's policies.
func failsafeExecute(c *call) value {
	return failsafeRun{c: c, executor: c.Arg(0)}.under(c.Get(c.Arg(0), effects.ContextField), func(ctx value) value {
		var execution []value
		sig := ":"
		if strings.HasSuffix(c.Name, "WithExecution") {
			execution, sig = []value{c.NewLike(failsafePath+":Execution", c.Make.Unknown(ir.Struct))}, "I:"
			c.Set(execution[0], effects.ContextField, ctx)
		}
		if strings.HasPrefix(ir.BaseName(c.Name), "Run") {
			return abs.Results(abs.Zero, c.Apply(c.Arg(1), sig+"e", execution...))
		}
		return c.Apply(c.Arg(1), sig+"?e", execution...)
	})
}

// failsafeSend sends a request under the policies of the receiver, which buffers the body.
func failsafeSend(c *call, request value, send func(request value) value) value {
	return c.OnBehalf(func() value {
		run := failsafeRun{c: c, executor: c.Get(c.Arg(0), "executor"), client: true}
		ctx := requestContext(c, request)
		if own := c.Get(run.executor, effects.ContextField); c.Contexts.HasDeadline(own) {
			ctx = c.Contexts.Obscure(ctx)
		}
		return run.under(ctx, func(ctx value) value {
			c.Net.Rewind(innermost(c, c.Get(request, "Body")))
			return send(withContext(c, request, ctx))
		})
	})
}

// A failsafeRun is one use of an executor. With client, that covers all of a client's calls.
type failsafeRun struct {
	c        *call
	executor value
	client   bool
}

// under runs attempt under the executor's policies, the first outermost.
func (r failsafeRun) under(ctx value, attempt func(ctx value) value) value {
	if !r.c.Seen(r.executor) {
		return attempt(r.c.Contexts.Obscure(ctx))
	}
	for _, policy := range slices.Backward(r.c.List(r.executor, policiesField)) {
		inner := attempt
		attempt = func(ctx value) value { return r.apply(policy, ctx, inner) }
	}
	return attempt(ctx)
}

func (r failsafeRun) apply(policy, ctx value, inner func(ctx value) value) value {
	c := r.c
	switch strings.TrimPrefix(ir.PackageOf(abs.TypeOf(policy)), failsafePath+"/") {
	case "retrypolicy":
		return r.retry(policy, ctx, inner)
	case "circuitbreaker", "adaptivethrottler":
		return c.Net.Guarded(policy, func() value { return inner(ctx) })
	case "bulkhead", "ratelimiter", "adaptivelimiter":
		c.Slots.Take()
	case "timeout":
		// It cancels the execution's context, and then still waits for the attempt.
		if r.client {
			return inner(c.Contexts.ThroughClient(ctx, policy, "Timeout"))
		}
		return inner(c.Contexts.WithLimit(ctx, trace.LimitContext, c.Get(policy, "Timeout")))
	case "fallback":
		inner(ctx)
		return abs.Results(c.Make.Unknown(ir.Other), abs.Zero)
	case "hedgepolicy", "cachepolicy":
	default:
		return inner(c.Contexts.Obscure(ctx))
	}
	return inner(ctx)
}

func (r failsafeRun) retry(settings, ctx value, inner func(ctx value) value) value {
	c := r.c
	policy := effects.Policy{
		Name: "failsafe-go", Built: c.Site(settings), Client: r.client, Context: ctx, Attempts: c.Get(settings, "attempts"),
		Budget: abs.IsSet(c.Get(settings, "budget")), Timed: abs.IsSet(c.Get(settings, "maxDuration")),
		Try:  func() value { return inner(ctx) },
		Wait: func(n int, result value) value { return failsafeDelay(c, settings, n, result) },
	}
	if n, known := abs.IntOf(policy.Attempts); known && n == -1 {
		policy.Attempts = nil
	}
	policy.Again = func(result value) value {
		err := abs.Result(result, 1)
		anyOf := func(field string) value {
			holds := abs.False
			for _, condition := range c.List(settings, field) {
				holds = abs.Any(holds, c.Apply(condition, "?e:b", abs.Result(result, 0), err))
			}
			return holds
		}
		failed := abs.Any(anyOf(handlesField), abs.All(abs.Failed(err), abs.Not(c.Get(settings, checkedField))))
		return abs.All(failed, abs.Not(anyOf(abortsField)))
	}
	return c.Net.Retry(policy)
}

func failsafeDelay(c *call, settings value, n int, result value) value {
	wait := c.Get(settings, "delay")
	if limit := c.Get(settings, "maxDelay"); abs.IsSet(limit) {
		wait = c.Numbers.Min(c.Numbers.Grow(wait, c.Get(settings, "factor"), n), limit)
	}
	if compute := c.Get(settings, "delayFunc"); abs.IsSet(compute) {
		attempt := c.NewWith(failsafePath+":ExecutionAttempt", fields{
			"<result>": abs.Result(result, 0), errField: abs.Result(result, 1), "<attempts>": c.Numbers.Step(abs.Int(n), 1),
		})
		computed := c.Apply(compute, "I:d", attempt)
		if d, known := abs.IntOf(computed); !known || d != failsafeNoDelay {
			wait = computed
		}
	}
	if abs.IsSet(wait) && abs.IsSet(c.Get(settings, "jitter")) {
		return c.Numbers.Jitter(wait)
	}
	return wait
}
