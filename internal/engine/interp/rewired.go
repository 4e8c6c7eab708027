package interp

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// secondTurn surveys a loop once more if its first turn hands the next another request, client, connection
// or function to call. Only the calls that this shows in a new light are kept.
func (r *Repetition) secondTurn(first []abs.Value, next *Arrival) {
	m, f := r.m, r.Frame
	if !f.Own() || !m.Surveying() || !r.isRewired(first, next.Values) {
		return
	}
	// The calls of one turn do not add up with those of another.
	start := &Arrival{Path: r.entry.Path, Heap: next.Heap, Values: m.Widen(next).Values}
	saved := f.setAside()
	f.returned = nil
	m.observer.Again(func() { r.turn(start) })
	*f.activity = saved
}

// isRewired reports whether a call in the loop is given one of its variables that has new wiring after a turn.
func (r *Repetition) isRewired(before, after []abs.Value) bool {
	blocks := r.Frame.Func.Blocks[r.Loop.Head:r.Loop.End]
	for _, b := range blocks {
		for i := range b.Instrs {
			in := &b.Instrs[i]
			for n := 0; in.IsCall() && n < len(in.Args); n++ {
				if at := slices.Index(blocks[0].Params, in.Args[n]); at >= 0 && r.m.isNewWiring(before[at], after[at], in.In.At(n)) {
					return true
				}
			}
		}
	}
	return false
}

// isNewWiring reports whether after can be a function or a library's object that before cannot.
func (m *Machine) isNewWiring(before, after abs.Value, class ir.Class) bool {
	return slices.ContainsFunc(abs.Alternatives(after), func(v abs.Value) bool {
		typ := abs.TypeOf(abs.Concrete(v))
		wiring := class == ir.Function || typ != "" && class != ir.Response && class != ir.Error && m.stores.IsLibrarys(typ)
		return wiring && v != abs.Zero && !abs.IsUnknown(v) && !slices.ContainsFunc(abs.Alternatives(before), func(old abs.Value) bool { return abs.Same(old, v) })
	})
}
