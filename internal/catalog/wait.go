package catalog

import (
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// kubernetesWait retries a condition while it returns false and no error.
var kubernetesWait = library{
	paths: []string{"k8s.io/apimachinery/pkg/util/wait"},
	funcs: rows{
		"*":      plain,
		"Jitter": builds(func(c *call) value { return c.Numbers.Jitter(c.Arg(0)) }),
		"ExponentialBackoff ExponentialBackoffWithContext": acts(func(c *call) value {
			policy := waitBackoff(c, c.ArgOf(ir.Struct))
			return waitFor(c, policy, c.ArgOf(ir.Context))
		}),
		"Backoff.Step": builds(func(c *call) value {
			backoff := c.Arg(0)
			step, _ := abs.IntOf(c.Get(backoff, "<step>"))
			steps := c.Get(backoff, "Steps")
			wait := waitStep(c, backoff, int(step))
			// Without steps left, the wait stays as it is.
			if n, known := abs.IntOf(steps); !known || n > 0 {
				c.Set(backoff, "<step>", abs.Int(int(step)+1))
				c.Set(backoff, "Steps", c.Numbers.Step(steps, -1))
			}
			return wait
		}),
		"PollUntilContextTimeout": acts(func(c *call) value {
			return waitFor(c, waitPoll(c), c.Contexts.WithLimit(c.Arg(0), trace.LimitContext, c.Arg(2)))
		}),
		"Until NonSlidingUntil JitterUntil BackoffUntil Forever UntilWithContext NonSlidingUntilWithContext JitterUntilWithContext BackoffUntilWithContext": acts(func(c *call) value {
			c.Tasks.Repeatedly(func() { c.Apply(c.ArgOf(ir.Function), "c:", c.Arg(0)) })
			return nil
		}),
		"Group.Start Group.StartWithContext Group.StartWithChannel": acts(func(c *call) value {
			c.Tasks.Go(c.Arg(0), false, func() { c.Apply(c.Last(), "?:", c.Arg(1)) })
			return nil
		}),
	},
	rest: func(name string, _ ir.Classes) (row, bool) {
		return acts(func(c *call) value { return waitFor(c, waitPoll(c), c.ArgOf(ir.Context)) }), strings.HasPrefix(name, "Poll")
	},
}

func waitPoll(c *call) effects.Policy {
	return effects.Policy{Timed: true, Wait: func(int, value) value { return c.ArgOf(ir.Duration) }}
}

// waitBackoff is the policy of a wait.Backoff. Reaching its Cap ends the retries.
func waitBackoff(c *call, backoff value) effects.Policy {
	return effects.Policy{Built: c.Site(backoff), Attempts: c.Get(backoff, "Steps"), Wait: func(n int, _ value) value {
		stop := abs.False
		if limit, known := abs.IntOf(c.Get(backoff, "Cap")); known && limit > 0 {
			next, known := abs.IntOf(c.Numbers.Grow(c.Get(backoff, "Duration"), c.Get(backoff, "Factor"), n+1))
			stop = abs.Bool(known && next > limit)
		}
		return abs.Results(waitStep(c, backoff, n), stop)
	}}
}

func waitStep(c *call, backoff value, n int) value {
	wait := c.Numbers.Grow(c.Get(backoff, "Duration"), abs.Or(c.Get(backoff, "Factor"), abs.Int(1)), n)
	if limit := c.Get(backoff, "Cap"); abs.IsSet(limit) {
		wait = c.Numbers.Min(wait, limit)
	}
	if abs.IsSet(c.Get(backoff, "Jitter")) {
		return c.Numbers.Jitter(wait)
	}
	return wait
}

// waitFor runs the condition among the arguments under a policy. ctx may be nil.
func waitFor(c *call, policy effects.Policy, ctx value) value {
	condition := c.ArgOf(ir.Function)
	policy.Name, policy.Context = trace.ShortName(c.Name), ctx
	policy.Try = func() value {
		if ctx == nil {
			return c.Apply(condition, ":be")
		}
		return c.Apply(condition, "c:be", ctx)
	}
	policy.Again = func(result value) value {
		return abs.Not(abs.Any(abs.Result(result, 0), abs.Failed(abs.Result(result, 1))))
	}
	result := c.Net.Retry(policy)
	if pending, known := abs.Known(policy.Again(result)); pending && known {
		return c.NewError(abs.Error{Text: "timed out waiting for the condition"})
	}
	return abs.Result(result, 1)
}
