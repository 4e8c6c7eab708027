package catalog

import (
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

const unrecoverableTag = "unrecoverable"

// The arguments of a delay function are the attempt, counted from 1, the error and the config.
var avastRetry = library{
	paths: []string{"github.com/avast/retry-go", "github.com/avast/retry-go/v3", "github.com/avast/retry-go/v4"},
	funcs: rows{
		"*":             ignoredOption,
		"Do DoWithData": acts(avastDo),
		"Unrecoverable": tags(unrecoverableTag),
		"IsRecoverable": builds(avastRecoverable),
		"Error.*":       pure,

		"Attempts":  option("attempts"),
		"Delay":     option("delay"),
		"MaxDelay":  option("maxDelay"),
		"MaxJitter": option("maxJitter"),
		"DelayType": option("delayType"),
		"RetryIf":   option("retryIf"),
		"Context":   option(effects.ContextField),
		"AttemptsForError": optionFunc(func(c *call, config value, args []value) {
			if n, known := abs.IntOf(args[0]); !known || n <= 1 {
				c.Add(config, "<final errors>", args[1])
			}
		}),
		"UntilSucceeded": optionFunc(func(c *call, config value, _ []value) { c.Set(config, "attempts", abs.Int(0)) }),

		"FixedDelay":             builds(func(c *call) value { return c.Get(c.Arg(2), "delay") }),
		"BackOffDelay":           builds(avastBackOff),
		"RandomDelay":            builds(avastRandom),
		"FullJitterBackoffDelay": builds(func(c *call) value { return c.Numbers.Jitter(avastBackOff(c)) }),
		"CombineDelay": builds(func(maker *call) value {
			return maker.Func(func(c *call) value {
				sum := abs.Duration(0)
				for _, delay := range c.Elements(maker.Arg(0)) {
					sum = c.Numbers.Sum(sum, c.Apply(delay, "iep:d", c.Args...))
				}
				return sum
			})
		}),
	},
}

func avastRecoverable(c *call) value {
	_, unrecoverable := c.Errors.Tagged(c.Arg(0), unrecoverableTag)
	return abs.Not(unrecoverable)
}

func avastBackOff(c *call) value {
	n, _ := abs.IntOf(c.Arg(0))
	return c.Numbers.Grow(c.Get(c.Arg(2), "delay"), abs.Int(2), int(n)-1)
}

func avastRandom(c *call) value { return c.Numbers.Jitter(c.Get(c.Arg(2), "maxJitter")) }

func avastDo(c *call) value {
	config := c.NewWith("", fields{
		"attempts": abs.Int(10), "delay": abs.Duration(100 * time.Millisecond), "maxJitter": abs.Duration(100 * time.Millisecond),
		"retryIf":   c.Func(avastRecoverable),
		"delayType": c.Func(func(c *call) value { return c.Numbers.Sum(avastBackOff(c), avastRandom(c)) }),
	})
	try := func() value { return c.Apply(c.Arg(0), ":"+string(c.Out)) }
	if !applyOptions(c, config, c.Arg(1)) {
		return try()
	}
	results := len(c.Out)
	policy := effects.Policy{Name: trace.ShortName(c.Name), Try: try}
	if attempts := c.Get(config, "attempts"); abs.IsSet(attempts) {
		policy.Attempts = attempts
	}
	if ctx := c.Get(config, effects.ContextField); ctx != abs.Zero {
		policy.Context = ctx
	}
	policy.Again = func(result value) value {
		err := lastResult(result, results)
		return c.If(abs.Failed(err), func() value {
			again := c.Apply(c.Get(config, "retryIf"), "e:b", err)
			// A RetryIf overrides Unrecoverable, except when the attempts are unlimited.
			if _, unrecoverable := c.Errors.Tagged(err, unrecoverableTag); policy.Attempts == nil {
				return abs.All(again, abs.Not(unrecoverable))
			}
			for _, final := range c.List(config, "<final errors>") {
				again = abs.All(again, abs.Not(c.Errors.Is(err, final)))
			}
			return again
		}, always(abs.False))
	}
	policy.Wait = func(n int, result value) value {
		wait := abs.Classed(c.Apply(c.Get(config, "delayType"), "iep:d", c.Numbers.Step(abs.Int(n), 1), lastResult(result, results), config), ir.Duration)
		if limit := c.Get(config, "maxDelay"); abs.IsSet(limit) {
			return c.Numbers.Min(wait, limit)
		}
		return wait
	}
	return untagged(c, c.Net.Retry(policy), unrecoverableTag)
}
