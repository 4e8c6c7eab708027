package catalog

import (
	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/machine"
	"github.com/resilint/resilint/internal/model"
)

var stdContext = library{
	paths:   []string{"context", "golang.org/x/net/context"},
	classes: map[string]ir.Class{"Context": ir.Context},
	funcs: rows{
		"*":                          plain,
		"Background TODO":            builds(func(c *call) value { return c.Background() }),
		"WithValue":                  builds(func(c *call) value { return c.WithValue(c.Arg(0), c.Arg(1), c.Arg(2)) }),
		"WithoutCancel":              builds(func(c *call) value { return c.Detach(c.Arg(0)) }),
		"WithCancel WithCancelCause": builds(cancellable),
		"WithTimeout WithTimeoutCause WithDeadline WithDeadlineCause": builds(func(c *call) value {
			return machine.Tuple(c.WithCancel(c.WithLimit(c.Arg(0), model.LimitContext, c.Arg(1))))
		}),
		"AfterFunc": acts(func(c *call) value {
			c.After(c.Arg(0), c.Arg(1))
			return c.Func(func(*call) value { return nil })
		}),
		"Context.Deadline":  does(func(c *call) value { return c.Deadline(c.Arg(0)) }),
		"Context.Done":      does(func(c *call) value { return c.Done(c.Arg(0)) }),
		"Context.Err Cause": does(func(c *call) value { return c.Err(c.Arg(0)) }),
		"Context.Value": does(func(c *call) value {
			// What is not found may have been put there by middleware that was passed over.
			if held := c.ContextValue(c.Arg(0), c.BoxedType(c.Arg(1)), c.Arg(1)); held != machine.Zero && !c.IsUnknown(held) {
				return held
			}
			return c.Computed(ir.Interface, c.Args...)
		}),
		// These are called when the function value itself cannot be seen.
		"CancelFunc CancelCauseFunc": does(func(*call) value { return nil }),
	},
}

func cancellable(c *call) value { return machine.Tuple(c.WithCancel(c.Arg(0))) }

var stdSignal = library{
	paths: []string{"os/signal"}, plain: true,
	funcs: rows{"*": plain, "NotifyContext": builds(cancellable)},
}
