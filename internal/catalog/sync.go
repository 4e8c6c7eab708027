package catalog

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

var stdSync = library{
	paths: []string{"sync"}, plain: true,
	funcs: rows{
		"Map.Load": builds(cacheGet), "Map.Store Map.Swap": builds(cachePut), "Map.LoadOrStore": builds(cacheGetOrPut),
		"Map.Range": acts(cacheVisit),
		"Pool.Get": builds(func(c *call) value {
			// What is put back is like what New makes.
			if maker := c.Get(c.Arg(0), "New"); abs.IsFunc(maker) {
				return wired(c.Apply(maker, ":I"))
			}
			return nil
		}),
		"*": plain, "Mutex.* RWMutex.* Locker.* WaitGroup.Add Pool.Put Cond.Signal Cond.Broadcast": inert,
		"Mutex.Lock Mutex.Unlock": computes(func(c *call) value {
			c.Slots.Lock(c.Arg(0), strings.HasSuffix(c.Name, ".Lock"))
			return nil
		}),
		// These only matter as a wait, which a deadline must not span.
		"RWMutex.Lock RWMutex.RLock Locker.Lock": computes(func(*call) value { return nil }),
		"Cond.Wait":                              acts(waitsItsTurn),
		"Once.Do": acts(func(c *call) value {
			if done, known := abs.Known(c.Get(c.Arg(0), "<done>")); !done || !known {
				c.Set(c.Arg(0), "<done>", abs.True)
				c.Tasks.Shared(func() { c.Apply(c.Arg(1), ":") })
			}
			return nil
		}),
		"OnceFunc OnceValue OnceValues": acts(func(maker *call) value {
			return maker.Func(func(c *call) (result value) {
				c.Tasks.Shared(func() { result = c.Apply(maker.Arg(0), ":"+string(c.Out)) })
				return result
			})
		}),
		"WaitGroup.Go": acts(func(c *call) value {
			c.Tasks.Go(c.Arg(0), false, func() { c.Apply(c.Arg(1), ":") })
			return nil
		}),
		"WaitGroup.Done": does(func(c *call) value {
			c.Tasks.Signal(c.Arg(0))
			return nil
		}),
		"WaitGroup.Wait": acts(func(c *call) value {
			c.Tasks.Await(c.Arg(0))
			return nil
		}),
	},
}

func waitsItsTurn(c *call) value {
	c.Slots.Take()
	c.Tasks.AwaitEvent()
	return nil
}

var stdAtomic = library{
	paths: []string{"sync/atomic", "go.uber.org/atomic"}, plain: true,
	funcs: rows{
		"*": does(func(c *call) value {
			if len(c.Args) > 1 {
				c.Net.Publish(c.Last())
			}
			if c.Out == "i" {
				return c.Make.Allowance(ir.Int)
			} else if c.Out == "b" && strings.Contains(c.Name, "Swap") && !c.ByThirdParty() {
				if !c.Surveying() {
					return c.Make.Allowance(ir.Bool) // if dirty.Swap(false) { flush() }
				}
				c.Slots.MayTake() // if busy.CompareAndSwap(false, true) { go work() }
			}
			return nil
		}),
		"Pointer.Store Pointer.Swap Pointer.CompareAndSwap Value.Store Value.Swap Value.CompareAndSwap": builds(func(c *call) value {
			c.Net.Publish(c.Last())
			c.Set(c.Arg(0), heldField, c.Last())
			return nil
		}),
		"Pointer.Load Value.Load": builds(func(c *call) value { return wired(c.Get(c.Arg(0), heldField)) }),
	},
}

const heldField = "<held>"

// wired returns what another goroutine may have replaced, if it is an object. A
// flag or a time says nothing once it is stored, and neither does nil.
func wired(held value) value {
	if slices.ContainsFunc(abs.Alternatives(held), func(v value) bool { return abs.TypeOf(abs.Concrete(v)) == "" }) {
		return nil
	}
	return abs.Hedge(held)
}

// limitField holds the size of a group or a semaphore.
const limitField = "<limit>"

// limitsTasks reports whether a group of this size has a limit. One that is set on some path counts, unless it is the size of the input.
func limitsTasks(size value) bool {
	return size != abs.Zero && !isNegative(size) && !abs.IsSizeOfInput(size)
}

var xSync = library{
	paths: []string{"golang.org/x/sync/..."},
	funcs: rows{
		"*": plain,
		// errgroup
		"WithContext": builds(func(c *call) value {
			ctx, _ := c.Contexts.WithCancel(c.Arg(0))
			return abs.Results(c.New("golang.org/x/sync/errgroup:Group"), ctx)
		}),
		"Group.SetLimit": sets(limitField),
		"Group.Go Group.TryGo": acts(func(c *call) value {
			group := c.Arg(0)
			c.Tasks.Go(group, limitsTasks(c.Get(group, limitField)), func() {
				err := c.Apply(c.Arg(1), ":e")
				if failed, known := abs.Known(abs.Failed(err)); failed && known {
					c.Set(group, errField, err)
				}
			})
			return nil
		}),
		"Group.Wait": acts(func(c *call) value {
			c.Tasks.Await(c.Arg(0))
			if err := c.Get(c.Arg(0), errField); err != abs.Zero && !abs.IsUnknown(err) {
				return err
			}
			return nil
		}),
		// singleflight
		"Group.Do Group.DoChan": acts(func(c *call) (result value) {
			c.Tasks.Shared(func() { result = c.Apply(c.Arg(2), ":Ie") })
			if len(c.Out) == 1 {
				return nil
			}
			return result
		}),
		// semaphore
		"NewWeighted": builds(func(c *call) value { return c.NewWith("", fields{limitField: c.Arg(0)}) }),
		"Weighted.Acquire Weighted.TryAcquire": acts(func(c *call) value {
			if !c.Tasks.IsOwn(c.Arg(0)) && !abs.IsSizeOfInput(c.Get(c.Arg(0), limitField)) {
				c.Slots.Acquire(c.Arg(0))
			}
			return nil
		}),
		"Weighted.Release": does(func(c *call) value {
			c.Slots.Release(c.Arg(0))
			return nil
		}),
	},
}

var xRate = library{
	paths: []string{"golang.org/x/time/rate"},
	funcs: rows{
		"*":                          plain,
		"Limiter.Wait Limiter.WaitN": acts(waitsItsTurn),
		"Limiter.Allow Limiter.AllowN": does(func(c *call) value {
			c.Slots.Take()
			return c.Make.Allowance(ir.Bool)
		}),
	},
}
