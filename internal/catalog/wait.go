package catalog

import (
	"strings"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/machine"
	"github.com/resilint/resilint/internal/model"
)

// kubernetesWait retries a condition while it returns false and no error.
var kubernetesWait = library{
	paths: []string{"k8s.io/apimachinery/pkg/util/wait"},
	funcs: rows{
		"*":      plain,
		"Jitter": builds(func(c *call) value { return c.Jitter(c.Arg(0)) }),
		"ExponentialBackoff ExponentialBackoffWithContext": acts(func(c *call) value {
			policy := waitBackoff(c, c.ArgOf(ir.Struct))
			return waitFor(c, policy, c.ArgOf(ir.Context))
		}),
		"Backoff.Step": builds(func(c *call) value {
			backoff := c.Arg(0)
			step, _ := c.IntOf(c.Get(backoff, "<step>"))
			steps := c.Get(backoff, "Steps")
			wait := waitStep(c, backoff, int(step))
			// Without steps left, the wait stays as it is.
			if n, known := c.IntOf(steps); !known || n > 0 {
				c.Set(backoff, "<step>", machine.Int(int(step)+1))
				c.Set(backoff, "Steps", c.Step(steps, -1))
			}
			return wait
		}),
		"PollUntilContextTimeout": acts(func(c *call) value {
			return waitFor(c, waitPoll(c), c.WithLimit(c.Arg(0), model.LimitContext, c.Arg(2)))
		}),
		"Until NonSlidingUntil JitterUntil BackoffUntil Forever UntilWithContext NonSlidingUntilWithContext JitterUntilWithContext BackoffUntilWithContext": acts(func(c *call) value {
			c.Repeatedly(func() { c.Apply(c.ArgOf(ir.Function), "c:", c.Arg(0)) })
			return nil
		}),
		"Group.Start Group.StartWithContext Group.StartWithChannel": acts(func(c *call) value {
			c.Go(c.Arg(0), false, func() { c.Apply(c.Last(), "?:", c.Arg(1)) })
			return nil
		}),
	},
	rest: func(name string, _ ir.Classes) (row, bool) {
		return acts(func(c *call) value { return waitFor(c, waitPoll(c), c.ArgOf(ir.Context)) }), strings.HasPrefix(name, "Poll")
	},
}

func waitPoll(c *call) machine.Policy {
	return machine.Policy{Timed: true, Wait: func(int, value) value { return c.ArgOf(ir.Duration) }}
}

// waitBackoff is the policy of a wait.Backoff. Reaching its Cap ends the retries.
func waitBackoff(c *call, backoff value) machine.Policy {
	return machine.Policy{Built: c.Site(backoff), Attempts: c.Get(backoff, "Steps"), Wait: func(n int, _ value) value {
		stop := machine.False
		if limit, known := c.IntOf(c.Get(backoff, "Cap")); known && limit > 0 {
			next, known := c.IntOf(c.Grow(c.Get(backoff, "Duration"), c.Get(backoff, "Factor"), n+1))
			stop = machine.Bool(known && next > limit)
		}
		return machine.Tuple(waitStep(c, backoff, n), stop)
	}}
}

func waitStep(c *call, backoff value, n int) value {
	wait := c.Grow(c.Get(backoff, "Duration"), c.Or(c.Get(backoff, "Factor"), machine.Int(1)), n)
	if limit := c.Get(backoff, "Cap"); c.IsSet(limit) {
		wait = c.Min(wait, limit)
	}
	if c.IsSet(c.Get(backoff, "Jitter")) {
		return c.Jitter(wait)
	}
	return wait
}

// waitFor runs the condition among the arguments under a policy. ctx may be nil.
func waitFor(c *call, policy machine.Policy, ctx value) value {
	condition := c.ArgOf(ir.Function)
	policy.Name, policy.Context = model.ShortName(c.Name), ctx
	policy.Try = func() value {
		if ctx == nil {
			return c.Apply(condition, ":be")
		}
		return c.Apply(condition, "c:be", ctx)
	}
	policy.Again = func(result value) value {
		return c.Not(c.Any(machine.Result(result, 0), c.Failed(machine.Result(result, 1))))
	}
	result := c.Retry(policy)
	if pending, known := c.Known(policy.Again(result)); pending && known {
		return c.NewError(machine.Error{Text: "timed out waiting for the condition"})
	}
	return machine.Result(result, 1)
}
