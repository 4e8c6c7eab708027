package interp

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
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
	switch v.(type) {
	case *abs.OneOf, *abs.Unknown, abs.Composite:
		for k := n; k != nil && n.depth-k.depth < caps.RecentTests; k = k.prev {
			if k.from == v {
				return n.apply(k.to)
			}
		}
	}
	return v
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
func (m *Machine) narrowVariables(f *Frame, t *abs.Test, branches ...*Arrival) {
	if t == nil {
		return
	}
	subject, ok := t.Subject.(*abs.OneOf)
	if !ok {
		return
	}
	var variables []*abs.Cell
	for _, v := range f.regs {
		if c, ok := v.(*abs.Cell); ok && c.Direct() == subject && c.Parent() == nil && c.Key == "" && !c.Shared {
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
