package catalog

import (
	"time"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/machine"
)

// jpillora/backoff only computes waits: the loop is the user's.
var jpilloraBackoff = library{
	paths: []string{"github.com/jpillora/backoff"},
	funcs: rows{
		"Backoff.Duration": builds(func(c *call) value {
			step := c.Get(c.Arg(0), "<step>")
			c.Set(c.Arg(0), "<step>", c.Step(step, 1))
			return jpilloraWait(c, step)
		}),
		"Backoff.ForAttempt": builds(func(c *call) value { return jpilloraWait(c, c.Arg(1)) }),
		"Backoff.Attempt": builds(func(c *call) value {
			return c.Math(ir.Float, false, func(n, _ float64) float64 { return n }, c.Get(c.Arg(0), "<step>"), machine.Zero)
		}),
		"Backoff.Reset": builds(func(c *call) value {
			c.Set(c.Arg(0), "<step>", machine.Int(0))
			return nil
		}),
		"Backoff.Copy": builds(func(c *call) value {
			clone := c.Clone(c.Arg(0))
			c.Set(clone, "<step>", machine.Int(0))
			return clone
		}),
	},
}

func jpilloraWait(c *call, attempt value) value {
	backoff := c.Arg(0)
	n, known := c.IntOf(attempt)
	if !known || !c.Seen(backoff) {
		return c.Unknown(ir.Duration)
	}
	first := c.Or(c.Get(backoff, "Min"), machine.Duration(100*time.Millisecond))
	limit := c.Or(c.Get(backoff, "Max"), machine.Duration(10*time.Second))
	if room, known := c.Known(c.Less(first, limit)); known && !room {
		return limit
	}
	wait := c.Min(c.Grow(first, c.Or(c.Get(backoff, "Factor"), machine.Int(2)), int(n)), limit)
	if c.IsSet(c.Get(backoff, "Jitter")) {
		return c.Jitter(wait)
	}
	return wait
}
