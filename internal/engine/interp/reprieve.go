package interp

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// A working program does not refuse to run. If a test seems sure to have it panic or exit, as when a router
// takes two routes for one, the values are too coarse, and all that follows would be lost with that path.

// avoidingPanic returns the outcome of a third party's test.
func avoidingPanic(t *abs.Truth, fn *ir.Func, b *ir.Block) *abs.Truth {
	if taken, _ := edgesOf(b, t); t.Firm == abs.Certain && fn.Blocks[taken.To].Panics() {
		return abs.TruthOf(abs.Bool(!t.Value))
	}
	return t
}

func edgesOf(b *ir.Block, t *abs.Truth) (taken, other *ir.Edge) {
	if t.Value {
		return &b.Edges[0], &b.Edges[1]
	}
	return &b.Edges[1], &b.Edges[0]
}

// A reprieve is the way that the user's latest sure test did not go. It is taken if the
// other ends the program at once, and the function has no way left to return.
type reprieve struct {
	from         Arrival
	taken, other *ir.Edge
	due          bool
}

// noteTest is told of a test at the end of a block of f, before the path divides.
func (m *Machine) noteTest(f *Frame, block int, t *abs.Truth) {
	inLoop := func(l ir.Loop) bool { return l.Head <= block && block < l.End }
	if t.Firm == abs.Certain && t.Arm == nil && !f.reprieve.due && !slices.ContainsFunc(f.Func.Loops, inLoop) {
		f.reprieve.from = Arrival{Path: m.Path, Heap: m.Heap.Fork()}
		f.reprieve.taken, f.reprieve.other = edgesOf(&f.Func.Blocks[block], t)
	}
}

// noteEnd is told that the path has ended in a block.
func (r *reprieve) noteEnd(block int) { r.due = r.due || r.taken != nil && r.taken.To == block }

// reprieved takes a reprieve that is due, and reports whether it did.
func (m *Machine) reprieved(f *Frame) bool {
	r := &f.reprieve
	if !r.due || f.returned != nil {
		return false
	}
	m.follow(f, r.other, m.arrival(r.from.Path, r.from.Heap, nil))
	*r = reprieve{}
	return true
}
