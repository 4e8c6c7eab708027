package survey

import (
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A descent lists the callbacks whose runs have made another, the latest first.
type descent struct {
	fn   *ir.Func
	prev *descent
}

// recurs reports whether running fn would only go on with a recursion, as when each
// link of a chain makes the next.
func (d *descent) recurs(fn *ir.Func) bool {
	runs := 0
	for ; d != nil; d = d.prev {
		if d.fn == fn {
			runs++
		}
	}
	return runs >= caps.Generations
}

// runCallbacks runs those of the root, and those that they make. The objects that are still in sight
// wait for the others, which may show how they are called.
func (s *survey) runCallbacks() {
	root := s.w.Root
	descents := make([]*descent, len(root.Callbacks))
	costs := map[*interp.Frame]int{}
	var later []int
	for next := 0; next < len(root.Callbacks) || len(later) > 0; {
		i := next
		if next == len(root.Callbacks) {
			i, later = later[0], later[1:]
		} else if next++; root.Callbacks[i].InSight {
			later = append(later, i)
			continue
		}
		cb, from := root.Callbacks[i], descents[i]
		functions, receiver := s.targetsOf(cb)
		for _, fn := range functions {
			if from.recurs(fn) || cb.InSight && root.Runs(fn) || !cb.Modelled() && cb.Serves == nil && s.modelled[fn] {
				continue
			}
			start := s.w.M.Heap.Steps
			s.callBack(cb, fn, receiver)
			s.charge(costs, cb.Maker, s.w.M.Heap.Steps-start)
			for made := (&descent{fn, from}); len(descents) < len(root.Callbacks); {
				descents = append(descents, made)
			}
		}
	}
}

// charge adds the cost of a callback to the calls that made it. One without arguments
// has had the same survey as if it were a root.
func (s *survey) charge(costs map[*interp.Frame]int, maker *interp.Frame, steps int) {
	for f := maker; f != nil; f = f.Caller {
		if fn := f.Func; fn.Params == "" && fn.FreeVars == 0 && fn.Site.Pkg == s.Path {
			costs[f] += steps
			fn.Vast = fn.Vast || costs[f] > caps.Vast
		}
	}
}

func (s *survey) targetsOf(cb *effects.Callback) (functions []*ir.Func, receiver abs.Value) {
	switch c := cb.Closure; {
	case !cb.Pending():
		return nil, nil
	case c != nil:
		return []*ir.Func{s.Program.Func(c.Name)}, c.Receiver
	case cb.Spare:
		return s.w.Wanting(cb.Object.Type), cb.Object.Value
	}
	return s.w.Methods(cb.Object.Type), cb.Object.Value
}

func (s *survey) callBack(cb *effects.Callback, fn *ir.Func, receiver abs.Value) {
	m, c := s.w.M, cb.Closure
	if len(fn.Blocks) == 0 || m.Heap.Steps > 2*s.budget {
		s.skipped(cb.Via, fn)
		return
	}
	s.w.Resume(cb)
	kind, from := trace.EntryFunction, abs.Callers
	if !cb.Spare && !cb.Passed && (s.Main || c == nil || cb.Modelled() || c.Handed != 0 && !handlesRequests(fn)) {
		kind, from = trace.EntryCallback, 0
	}
	args := m.Parameters(fn, from)
	if cb.Object != nil && strings.HasPrefix(cb.Object.Type, "*") && fn.Params.At(0) == ir.Struct {
		receiver = m.Heap.Through(receiver, m.Heap.Load)
	}
	if receiver != nil {
		args[0] = receiver
	}
	if cb.Modelled() {
		copy(args[max(len(args)-len(cb.Args), 0):], cb.Args)
		s.modelled[fn] = true
	}
	if cb.Serves != nil {
		if kind, s.modelled[fn] = trace.EntryHandler, true; fn.Params.Has(ir.Context) {
			args[fn.Params.Index(ir.Context)] = cb.Serves
		}
	}
	m.Once(fn, args, c, func(args []abs.Value) {
		s.entered[fn] = true
		entry := newEntry(fn, kind)
		entry.Indirect = c != nil
		s.runEntry(entry, fn, cb.Via, func() { m.Start(fn, args, c, false, s.w.Settle) })
	})
}
