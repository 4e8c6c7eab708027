package catalog

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

const (
	sethvargoPath = "github.com/sethvargo/go-retry"
	retryableTag  = "retryable"
)

// A Backoff is an object whose field "<next>" gives the next wait and whether to stop.
var sethvargoRetry = library{
	paths: []string{sethvargoPath},
	funcs: rows{
		"*":              plain,
		"RetryableError": tags(retryableTag),
		"NewConstant":    builds(func(c *call) value { return sethvargoBase(c, c.Arg(0), 1) }),
		"NewExponential": builds(func(c *call) value { return sethvargoBase(c, c.Arg(0), 2) }),
		"NewFibonacci":   builds(func(c *call) value { return sethvargoBase(c, c.Arg(0), goldenRatio) }),
		"Constant":       acts(func(c *call) value { return sethvargoDo(c, sethvargoBase(c, c.Arg(1), 1)) }),
		"Exponential":    acts(func(c *call) value { return sethvargoDo(c, sethvargoBase(c, c.Arg(1), 2)) }),
		"Fibonacci":      acts(func(c *call) value { return sethvargoDo(c, sethvargoBase(c, c.Arg(1), goldenRatio)) }),
		"Do DoValue":     acts(func(c *call) value { return sethvargoDo(c, c.Arg(1)) }),

		"WithJitter WithJitterPercent WithFullJitter": sethvargoDecorator(func(c *call, _, wait value) value { return c.Numbers.Jitter(wait) }),
		"WithCappedDuration":                          sethvargoDecorator(func(c *call, limit, wait value) value { return c.Numbers.Min(wait, limit) }),
		"WithMaxDuration": sethvargoDecorator(func(c *call, _, wait value) value {
			c.Net.MayGiveUp()
			return wait
		}),
		"WithMaxRetries": builds(func(maker *call) value {
			backoff := maker.NewWith(sethvargoPath+":backoff", fields{delegateField: maker.Arg(1), "<max retries>": maker.Arg(0)})
			maker.Set(backoff, "<next>", maker.Func(func(c *call) value {
				return countDown(c, backoff, func() value { return sethvargoNext(c, maker.Arg(1)) }, always(abs.Results(abs.Duration(0), abs.True)))
			}))
			return backoff
		}),
		"backoff.Next":     builds(func(c *call) value { return c.Apply(c.Get(c.Arg(0), "<next>"), ":db") }),
		"BackoffFunc.Next": builds(func(c *call) value { return c.Apply(c.Arg(0), ":db") }),
	},
}

// goldenRatio is the factor by which Fibonacci numbers grow.
const goldenRatio = 1.618

func sethvargoNext(c *call, backoff value) value {
	return c.Invoke(":interface.Next", "I:db", backoff)
}

func sethvargoBase(c *call, base value, factor float64) value {
	backoff := c.New(sethvargoPath + ":backoff")
	c.Set(backoff, "<next>", c.Func(func(c *call) value {
		step, _ := abs.IntOf(c.Get(backoff, "<step>"))
		c.Set(backoff, "<step>", abs.Int(int(step)+1))
		return abs.Results(c.Numbers.Grow(base, abs.Float(factor), int(step)), abs.False)
	}))
	return backoff
}

func sethvargoDecorator(change func(c *call, setting, wait value) value) row {
	return builds(func(maker *call) value {
		return maker.NewWith(sethvargoPath+":backoff", fields{delegateField: maker.Last(), "<next>": maker.Func(func(c *call) value {
			next := sethvargoNext(c, maker.Last())
			return abs.Results(change(c, maker.Arg(0), abs.Classed(abs.Result(next, 0), ir.Duration)), abs.Result(next, 1))
		})})
	})
}

// sethvargoDo retries only the errors that are marked.
func sethvargoDo(c *call, backoff value) value {
	return untagged(c, c.Net.Retry(effects.Policy{
		Name: trace.ShortName(c.Name), Built: c.Site(undecorated(c, backoff)), Context: c.Arg(0),
		Try: func() value { return c.Apply(c.Arg(2), "c:"+string(c.Out), c.Arg(0)) },
		Again: func(result value) value {
			_, retryable := c.Errors.Tagged(lastResult(result, len(c.Out)), retryableTag)
			return retryable
		},
		Wait: func(int, value) value { return sethvargoNext(c, backoff) },
	}), retryableTag)
}
