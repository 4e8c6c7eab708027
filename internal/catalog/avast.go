package catalog

import (
	"time"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/machine"
	"github.com/resilint/resilint/internal/model"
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
		"Context":   option(machine.ContextField),
		"AttemptsForError": optionFunc(func(c *call, config value, args []value) {
			if n, known := c.IntOf(args[0]); !known || n <= 1 {
				c.Add(config, "<final errors>", args[1])
			}
		}),
		"UntilSucceeded": optionFunc(func(c *call, config value, _ []value) { c.Set(config, "attempts", machine.Int(0)) }),

		"FixedDelay":             builds(func(c *call) value { return c.Get(c.Arg(2), "delay") }),
		"BackOffDelay":           builds(avastBackOff),
		"RandomDelay":            builds(avastRandom),
		"FullJitterBackoffDelay": builds(func(c *call) value { return c.Jitter(avastBackOff(c)) }),
		"CombineDelay": builds(func(maker *call) value {
			return maker.Func(func(c *call) value {
				sum := machine.Duration(0)
				for _, delay := range c.Elements(maker.Arg(0)) {
					sum = c.Sum(sum, c.Apply(delay, "iep:d", c.Args...))
				}
				return sum
			})
		}),
	},
}

func avastRecoverable(c *call) value {
	_, unrecoverable := c.Tagged(c.Arg(0), unrecoverableTag)
	return c.Not(unrecoverable)
}

func avastBackOff(c *call) value {
	n, _ := c.IntOf(c.Arg(0))
	return c.Grow(c.Get(c.Arg(2), "delay"), machine.Int(2), int(n)-1)
}

func avastRandom(c *call) value { return c.Jitter(c.Get(c.Arg(2), "maxJitter")) }

func avastDo(c *call) value {
	config := c.NewWith("", fields{
		"attempts": machine.Int(10), "delay": machine.Duration(100 * time.Millisecond), "maxJitter": machine.Duration(100 * time.Millisecond),
		"retryIf":   c.Func(avastRecoverable),
		"delayType": c.Func(func(c *call) value { return c.Sum(avastBackOff(c), avastRandom(c)) }),
	})
	try := func() value { return c.Apply(c.Arg(0), ":"+string(c.Out)) }
	if !applyOptions(c, config, c.Arg(1)) {
		return try()
	}
	results := len(c.Out)
	policy := machine.Policy{Name: model.ShortName(c.Name), Try: try}
	if attempts := c.Get(config, "attempts"); c.IsSet(attempts) {
		policy.Attempts = attempts
	}
	if ctx := c.Get(config, machine.ContextField); ctx != machine.Zero {
		policy.Context = ctx
	}
	policy.Again = func(result value) value {
		err := lastResult(result, results)
		return c.If(c.Failed(err), func() value {
			again := c.Apply(c.Get(config, "retryIf"), "e:b", err)
			// A RetryIf overrides Unrecoverable, except when the attempts are unlimited.
			if _, unrecoverable := c.Tagged(err, unrecoverableTag); policy.Attempts == nil {
				return c.All(again, c.Not(unrecoverable))
			}
			for _, final := range c.List(config, "<final errors>") {
				again = c.All(again, c.Not(c.Is(err, final)))
			}
			return again
		}, always(machine.False))
	}
	policy.Wait = func(n int, result value) value {
		wait := c.Classed(c.Apply(c.Get(config, "delayType"), "iep:d", c.Step(machine.Int(n), 1), lastResult(result, results), config), ir.Duration)
		if limit := c.Get(config, "maxDelay"); c.IsSet(limit) {
			return c.Min(wait, limit)
		}
		return wait
	}
	return untagged(c, c.Retry(policy), unrecoverableTag)
}
