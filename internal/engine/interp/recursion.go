package interp

import (
	"go/token"
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// recursion surveys the body of a function that may retry by calling itself.
func (m *Machine) recursion(f *Frame) {
	f.retry = &Repetition{m: m, Frame: f, entry: m.Depart(f.Args...)}
	m.observer.Begin(f.retry)
	m.body(f, f.Args)
	m.observer.End(f.retry)
}

func (r *Repetition) recursiveTurn(a *Arrival) (again *Arrival, left bool) {
	r.m.Resume(a)
	r.next = nil
	if r.m.body(r.Frame, a.Values); r.Frame.returned != nil && r.Frame.returned.Reached {
		r.m.Signs |= trace.Left
	}
	return r.next, r.Frame.returned != nil
}

// reentered returns the activation that a call of code would only repeat, or nil.
func (m *Machine) reentered(code *function, args []abs.Value, c *abs.Closure) *Frame {
	var outer *Frame
	nesting, links := 0, 0
	for f := m.Frame; nesting < code.active && f != nil; f = f.Caller {
		if f.code != code && f.last {
			break // the functions around it belong to the attempt before
		} else if f.code != code {
			continue
		}
		if nesting++; !f.wiredOtherwise(args, c) && (nesting > 1 || !m.observer.Unrolls(f)) {
			return f
		}
		// A chain that was built before it began to run has an end.
		if c != nil && c.Born < f.Born {
			links++
		}
		if nesting-links >= caps.Nesting {
			m.observer.Gap(trace.TooDeep, code.fn.Name)
			return f
		}
		outer = f
	}
	if code.active == 0 {
		code.nested = 0
	} else if nesting-links >= caps.Tangle {
		if code.nested++; code.nested > caps.Branches {
			m.Depends(outer.Born)
			m.observer.Gap(trace.TooDeep, code.fn.Name)
			return outer
		}
	}
	return nil
}

// wiredOtherwise reports whether a call of f's function is another link in a chain,
// such as one of middleware, rather than a recursion.
func (f *Frame) wiredOtherwise(args []abs.Value, c *abs.Closure) bool {
	// A method value is made anew each time, and is the same if its receiver is.
	if c != nil && f.Closure != nil && c.ID != f.Closure.ID && (!f.Func.Method || args[0].Identity() != f.Args[0].Identity()) {
		return true
	}
	for i := 0; i < len(f.Func.Params) && !f.Func.Recursive; i++ {
		class := f.Func.Params.At(i)
		if (class == ir.Function || class == ir.Handler || i == 0 && f.Func.Method) && args[i].Identity() != f.Args[i].Identity() && !abs.IsUnknown(args[i]) {
			return true
		} else if class == ir.Int && abs.Order(token.GTR, args[i], f.Args[i]).Is(true) && indexesBy(f.Func, ir.Reg(i)) {
			return true // links[i].Intercept(chain, i+1)
		}
	}
	return false
}

func indexesBy(fn *ir.Func, param ir.Reg) bool {
	for in := range fn.Instrs() {
		if in.Op == ir.IndexAddr && in.Args[1] == param {
			return true
		}
	}
	return false
}

// recur stands in for a call of the function that active is running already.
func (m *Machine) recur(active *Frame, args []abs.Value, c *abs.Closure) abs.Value {
	m.memo.cycle(active)
	near := m.Frame.Depth-active.Depth < caps.RetryCycle
	switch r := active.retry; {
	case r == nil:
	case r.rehearsed:
		m.Depends(active.Born)
		r.next = m.Merge(r.next, m.Depart(args...))
		m.Dead = true
	case near && m.Surveying():
		if m.Depends(active.Born); r.Calls == nil {
			for f, in := m.Frame, m.Frame.At; f != active.Caller; f, in = f.Caller, f.From {
				r.Calls = slices.Insert(r.Calls, 0, abs.Place{Func: f.Func, At: in.At})
			}
		}
	}
	if last := m.observer.Recurs(active, args); m.Dead || !last {
		return m.UnknownResults(active.Func.Results, m.Heap.Fresh(), abs.Opaque, nil)
	}
	// An inner retry runs once more, as if any call could be its last, so that it ends with the failure.
	if m.Depends(active.Born); active.last {
		m.Dead = true
		return abs.Zero
	}
	f := m.newFrame(active.code, m.Widen(&Arrival{Values: args}).Values, c)
	f.Stack, f.last = active.Stack, true
	return m.run(f)
}
