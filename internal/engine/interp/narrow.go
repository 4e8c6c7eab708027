package interp

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
)

// A narrowing says that on a path, a value is known to be a narrower one.
type narrowing struct {
	prev     *narrowing
	from, to abs.Value
	depth    int
}

func (n *narrowing) with(from, to abs.Value) *narrowing {
	if to == nil {
		return n
	}
	next := &narrowing{prev: n, from: from, to: to, depth: 1}
	if n != nil {
		next.depth += n.depth
	}
	return next
}

// apply returns v as it is known to be.
func (n *narrowing) apply(v abs.Value) abs.Value {
	if n != nil && isNarrowable(v) {
		for k := n; k != nil && n.depth-k.depth < caps.RecentTests; k = k.prev {
			if k.from == v {
				return n.apply(k.to)
			}
		}
	}
	return v
}

func isNarrowable(v abs.Value) bool {
	switch v := v.(type) {
	case *abs.OneOf, *abs.Unknown, abs.Composite:
		return true
	case *abs.Number:
		return v.Marks&abs.MayBeZero != 0
	}
	return false
}

// common returns what both know.
func (n *narrowing) common(k *narrowing) *narrowing {
	for n != k && n != nil && k != nil {
		if n.depth > k.depth {
			n = n.prev
		} else {
			k = k.prev
		}
	}
	if n != k {
		return nil
	}
	return n
}

// limitsSince adds to into what has been learnt of the size of inputs since earlier.
// That is what outlasts the function that tests it.
func (n *narrowing) limitsSince(earlier, into *narrowing) *narrowing {
	for k := n; k != nil && (earlier == nil || k.depth > earlier.depth) && n.depth-k.depth < caps.RecentTests; k = k.prev {
		if _, input := k.from.(*abs.Unknown); input {
			into = into.with(k.from, k.to)
		}
	}
	return into
}

// teach tells the two branches of a test what they know.
func teach(t *abs.Test, passed, failed *Path) {
	passed.Picked = passed.Picked || t.Picks
	switch {
	case t.Flag != 0:
		passed.Decided.add(flag(t.Flag), abs.True)
		failed.Decided.add(flag(t.Flag), abs.False)
	case t.Present != 0:
		passed.Decided.add(flag(t.Present), abs.True)
	case t.Text != "":
		passed.Decided.add(nil, t.Text)
	case t.Subject != nil:
		passed.known, failed.known = passed.known.with(t.Subject, t.Passed), failed.known.with(t.Subject, t.Failed)
	}
}

// narrowVariables tells the branches of a test about the local variables of f that hold
// its subject. They live in the heap only because a function literal captures them.
// A duration is narrowed in a field too, which is where a missing one is given its default.
func (m *Machine) narrowVariables(f *Frame, t *abs.Test, branches ...*Arrival) {
	if t == nil {
		return
	}
	subject := t.Subject
	var holds func(*abs.Cell) bool
	switch subject.(type) {
	case *abs.OneOf:
		holds = func(c *abs.Cell) bool { return c.Direct() == subject && c.Parent() == nil && c.Key == "" }
	case *abs.Number:
		holds = func(c *abs.Cell) bool { return c.Class == ir.Duration && m.Heap.Shallow(c) == subject }
	default:
		return
	}
	var variables []*abs.Cell
	for _, v := range f.regs {
		if c, ok := v.(*abs.Cell); ok && !c.Shared && holds(c) {
			variables = append(variables, c)
		}
	}
	for _, a := range branches {
		if a == nil || variables == nil {
			continue
		}
		if narrowed := a.known.apply(subject); narrowed != subject {
			m.Resume(a)
			for _, c := range variables {
				m.Heap.Write(c, narrowed)
			}
			a.Heap = m.Heap.Fork()
		}
	}
}
