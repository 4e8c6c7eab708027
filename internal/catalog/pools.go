package catalog

import (
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// This file has the pools of goroutines, whose source hands each task over on a channel.

const (
	concPath  = "github.com/sourcegraph/conc"
	antsPath  = "github.com/panjf2000/ants"
	taskField = "<task>"
	// poolContextField is set in a pool that gives its tasks a context.
	poolContextField = "<tasks' context>"
)

var conc = library{
	paths: []string{concPath, concPath + "/pool", concPath + "/stream"},
	funcs: rows{
		"*":                               plain,
		"New NewWithResults NewWaitGroup": builds(func(c *call) value { return c.New(ir.PackageOf(c.Name) + ":Pool") }),
		"*.WithErrors *.WithFirstError *.WithCancelOnError *.WithCollectErrored": builds(passes(0)),
		"*.WithMaxGoroutines": builds(func(c *call) value {
			c.Set(c.Arg(0), limitField, c.Arg(1))
			return c.Arg(0)
		}),
		"*.WithContext": builds(func(c *call) value {
			ctx, _ := c.Contexts.WithCancel(c.Arg(1))
			c.Set(c.Arg(0), poolContextField, ctx)
			return c.Arg(0)
		}),
		"*.Go": acts(func(c *call) value {
			pool := c.Arg(0)
			c.Tasks.Go(pool, !strings.Contains(c.Name, ":WaitGroup.") && limitsTasks(c.Get(pool, limitField)), func() {
				if strings.HasSuffix(c.Name, "ContextPool.Go") {
					runTask(c, c.Arg(1), "c:", abs.Classed(c.Get(pool, poolContextField), ir.Context))
				} else {
					runTask(c, c.Arg(1), ":")
				}
			})
			return nil
		}),
		"*.Wait *.WaitAndRecover": acts(func(c *call) value {
			c.Tasks.Await(c.Arg(0))
			return nil
		}),
	},
}

// runTask runs a function whose result the pool keeps for whoever waits. An answer in it is read out of sight.
func runTask(c *call, task value, sig string, args ...value) {
	result := c.Apply(task, sig, args...)
	if all, several := result.(abs.Tuple); !several || len(all) > 0 {
		c.Net.UseAnswer(abs.Result(result, 0), trace.UseEscapes)
	}
}

// concIter works through a list with a goroutine for each CPU, or as many as it is told, and waits for them.
var concIter = library{
	paths: []string{concPath + "/iter"},
	funcs: rows{
		"*": plain,
		"ForEach ForEachIdx Map MapErr *.ForEach *.ForEachIdx *.Map *.MapErr": acts(func(c *call) value {
			group, args := c.New(""), []value{c.Make.Input(ir.Pointer)}
			if strings.HasSuffix(c.Name, "Idx") {
				args = []value{c.Make.Unknown(ir.Int), args[0]}
			}
			c.Tasks.Go(group, true, func() {
				c.Tasks.ForEachItem(func() { runTask(c, c.Last(), strings.Repeat("?", len(args))+":", args...) })
			})
			c.Tasks.Await(group)
			return nil
		}),
	},
}

// An ants pool of size zero or less has no limit, and nor in effect has the default one.
var ants = library{
	paths: []string{antsPath, antsPath + "/v2"},
	funcs: rows{
		"*": plain,
		"NewPool NewPoolWithFunc NewPoolWithFuncGeneric":                builds(func(c *call) value { return antsPool(c, c.Arg(0)) }),
		"NewMultiPool NewMultiPoolWithFunc NewMultiPoolWithFuncGeneric": builds(func(c *call) value { return antsPool(c, c.Arg(1)) }),
		"Submit": acts(func(c *call) value {
			c.Tasks.Go(c.New(""), false, func() { c.Apply(c.Arg(0), ":") })
			return nil
		}),
		"*.Submit": acts(func(c *call) value {
			c.Tasks.Go(c.Arg(0), limitsTasks(c.Get(c.Arg(0), limitField)), func() { c.Apply(c.Arg(1), ":") })
			return nil
		}),
		"*.Invoke": acts(func(c *call) value {
			if task := c.Get(c.Arg(0), taskField); abs.IsFunc(task) {
				c.Tasks.Go(c.Arg(0), limitsTasks(c.Get(c.Arg(0), limitField)), func() { c.Apply(task, "?:", c.Arg(1)) })
			}
			return nil
		}),
	},
}

func antsPool(c *call, size value) value {
	if n, known := abs.IntOf(size); known && n <= 0 {
		size = abs.Zero
	}
	pool := c.NewWith(ir.PackageOf(c.Name)+":Pool", fields{limitField: size})
	if task := c.ArgOf(ir.Function); task != nil {
		c.Set(pool, taskField, task)
	}
	return pool
}
