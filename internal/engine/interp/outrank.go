package interp

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// outrank drops the path lesser, but leaves later tests able to go its way.
func (m *Machine) outrank(kept, lesser *Arrival) *Arrival {
	if m.Mode.Rehearsing {
		return kept
	}
	merged := m.arrival(kept.Path, kept.Heap, make([]abs.Value, len(kept.Values)))
	merged.Notes = m.observer.Drops(kept, lesser)
	for i, v := range kept.Values {
		if merged.Values[i] = m.withFallback(kept, lesser, i); merged.Values[i] == nil {
			merged.Values[i] = m.outrankValue(v, lesser.Values[i])
		}
	}
	if m.Mode.Probing {
		// A writer may make its object in a fallback: if c.hc == nil { c.hc = ... }
		merged.Heap = m.Heap.Merge(lesser.Heap, kept.Heap, 0, true)
	}
	return merged
}

// withFallback returns the join of value i of two paths, if the lesser has met an error and goes on with a
// library's object in place of the one that it could not make. Otherwise it is nil.
func (m *Machine) withFallback(kept, lesser *Arrival, i int) abs.Value {
	usual, _ := kept.Values[i].(*abs.Cell)
	fallback, _ := lesser.Values[i].(*abs.Cell)
	if !lesser.Erred || kept.Erred || usual == nil || fallback == nil || usual == fallback || usual.Type == "" || usual.Type != fallback.Type ||
		!m.stores.IsLibrarys(usual.Type) || m.Frame.isReturningError() {
		return nil
	}
	// Its fields go with the lesser's heap, so the kept one gets a copy.
	h := m.Heap
	h.Switch(lesser.Heap)
	contents := h.Load(fallback)
	h.Switch(kept.Heap)
	twin := h.NewCell(fallback.Class, fallback.Type)
	twin.Made, twin.For = fallback.Made, fallback.For
	h.Write(twin, contents)
	return h.Join(usual, twin, 0)
}

// isSetting reports whether v is a duration that cannot be worked out.
func isSetting(v abs.Value) bool {
	if n, ok := v.(*abs.Number); ok {
		return n.Marks&abs.Span != 0 && !isKnown(n)
	}
	return abs.IsClass(v, ir.Duration)
}

func isKnown(n *abs.Number) bool {
	_, _, known := n.Interval()
	return known
}

func (m *Machine) outrankValue(kept, lesser abs.Value) abs.Value {
	_, isTruth := kept.(*abs.Truth)
	if fallback, ok := lesser.(*abs.Number); ok && isSetting(kept) && !fallback.IsZero() && isKnown(fallback) {
		// if d, err := parse(s); err == nil { return d }; return fallback
		return m.Heap.Join(fallback, m.Heap.Derived(ir.Duration, kept.Identity(), abs.Inherited(kept)), 0)
	}
	if _, made := lesser.(*abs.Slice); (made || abs.IsClass(lesser, ir.Slice)) && abs.IsEmpty(kept) && !abs.IsEmpty(lesser) {
		// A list that only the lesser path fills, as of the misses in a cache, need not be empty.
		return m.Heap.NewUnknown(ir.Slice, abs.MarksOf(lesser)&abs.Input)
	}
	if object, ok := kept.(*abs.Cell); ok && lesser == abs.Zero && m.Frame.Own() && m.Surveying() && !m.stores.IsLibrarys(object.Type) {
		return abs.Hedge(kept) // a record that is not found is tested for, and then made
	}
	if lesser == nil || abs.Same(kept, lesser) {
		return kept
	} else if !isTruth && kept != abs.Zero {
		return m.outrankOutcome(kept)
	}
	hedged := abs.Hedge(kept)
	for _, alt := range abs.Alternatives(lesser) {
		// Of an object that only the lesser path makes, the type is kept. Its fields go with that heap.
		if made, ok := alt.(*abs.Boxed); ok && !isTruth && m.isWorthDispatching(made.Type) {
			hedged = m.Heap.Join(hedged, abs.Box(made.Type, m.Heap.NewUnknown(ir.Other, 0)), 0)
		}
	}
	return hedged
}

// outrankOutcome is outrankValue for a count, a status or a list by which the user's code may tell
// later on that something has gone wrong. A function that returns an error tells it by that.
func (m *Machine) outrankOutcome(kept abs.Value) abs.Value {
	if !m.Frame.Own() || m.Mode.Probing || m.Frame.isReturningError() {
		return kept
	}
	switch v := kept.(type) {
	case abs.Text:
		return m.Heap.Stale(v, ir.String)
	case *abs.Slice:
		return m.Heap.Stale(v, ir.Slice)
	case *abs.Number:
		if v.Marks&abs.Span == 0 {
			return m.Heap.Stale(v, ir.Int)
		}
	}
	return kept
}

// isReturningError reports whether the frame stands at a return with an error among its results.
func (f *Frame) isReturningError() bool {
	return f.Func.Results.Has(ir.Error) && f.At.Op == ir.Return
}
