package catalog

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

var stdContext = library{
	paths:   []string{"context", "golang.org/x/net/context"},
	classes: map[string]ir.Class{"Context": ir.Context},
	funcs: rows{
		"*":                          plain,
		"Background TODO":            builds(func(c *call) value { return c.Contexts.Background() }),
		"WithValue":                  builds(func(c *call) value { return c.Contexts.WithValue(c.Arg(0), c.Arg(1), c.Arg(2)) }),
		"WithoutCancel":              builds(func(c *call) value { return c.Contexts.Detach(c.Arg(0)) }),
		"WithCancel WithCancelCause": builds(cancellable),
		"WithTimeout WithTimeoutCause WithDeadline WithDeadlineCause": builds(func(c *call) value {
			return abs.Results(c.Contexts.WithCancel(c.Contexts.WithLimit(c.Arg(0), trace.LimitContext, c.Arg(1))))
		}),
		"AfterFunc": acts(func(c *call) value {
			return c.Closure(c.Name, stopsAfterFunc, c.Timers.AfterDone(c.Arg(0), c.Arg(1)))
		}),
		"Context.Deadline":  does(func(c *call) value { return c.Contexts.Deadline(c.Arg(0)) }),
		"Context.Done":      does(func(c *call) value { return c.Contexts.Done(c.Arg(0)) }),
		"Context.Err Cause": does(func(c *call) value { return c.Contexts.Err(c.Arg(0)) }),
		"Context.Value": does(func(c *call) value {
			keyType, _ := abs.DynamicType(c.Arg(1))
			switch held := c.Contexts.Value(c.Arg(0), keyType, c.Arg(1)); {
			case held != abs.Zero && !abs.IsUnknown(held):
				return held
			case held == abs.Zero && keyType != "" && c.Contexts.IsMadeInSight(c.Arg(0)):
				return abs.Hedge(abs.Zero)
			}
			// What is not found may have been put there by middleware that was passed over.
			carried := c.Computed(ir.Interface, c.Args...)
			if u, ok := carried.(*abs.Unknown); ok {
				u.Marks |= abs.Carried | abs.MarksOf(c.Arg(0))&abs.Callers
			}
			return carried
		}),
		// These are called when the function value itself cannot be seen.
		"CancelFunc CancelCauseFunc": does(func(*call) value { return nil }),
	},
}

func stopsAfterFunc(c *call) value {
	c.Timers.Stop(c.Bound[0])
	return nil
}

func cancellable(c *call) value { return abs.Results(c.Contexts.WithCancel(c.Arg(0))) }

var stdSignal = library{
	paths: []string{"os/signal"}, plain: true,
	funcs: rows{
		"*": plain, "NotifyContext": builds(cancellable),
		"Notify": does(func(c *call) value {
			c.Timers.RelaySignals(c.Arg(0))
			return nil
		}),
	},
}

var stdPprof = library{
	paths: []string{"runtime/pprof"}, plain: true,
	funcs: rows{
		"*":          plain,
		"WithLabels": builds(passes(0)),
		"Do":         acts(func(c *call) value { return c.Apply(c.Arg(2), "c:", c.Arg(0)) }),
	},
}
