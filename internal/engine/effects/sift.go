package effects

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

// The routes of a vast program come to the same few operations by countless ways. This file bounds what its root holds.

func (r *Root) isVast() bool { return len(r.Operations) > caps.Inventory }

// runEntry runs f in the scope of an entry or a route.
func (w *World) runEntry(entry *Scope, f func()) {
	r := w.Root
	firstGap, firstNote, firstEvent := len(r.Gaps), len(r.diary.notes), len(r.events)
	if w.inside(entry, f); r.isVast() {
		w.thin(entry, firstGap, firstNote, firstEvent)
	}
	for _, o := range slices.Concat(r.Operations[entry.firstOp:], r.Gaps[firstGap:]) {
		o.settled = true
	}
}

// thin drops what the root can do without of an entry that has ended.
func (w *World) thin(entry *Scope, firstGap, firstNote, firstEvent int) {
	r := w.Root
	r.Operations, r.Gaps = w.sift(entry, r.Operations, entry.firstOp), w.sift(entry, r.Gaps, firstGap)
	r.diary.release(firstNote, r.Operations[entry.firstOp:], entry)
	// Nothing outside the entry waits for what it has made.
	for _, e := range r.events[firstEvent:] {
		if e.kind == signalled && e.cell.Born > entry.Born {
			delete(r.reporters, e.cell)
		}
	}
	r.events = slices.Delete(r.events, firstEvent, len(r.events))
}

// sift keeps, of the operations or gaps of an entry, those that no earlier entry has shown, and those that can take longest.
func (w *World) sift(entry *Scope, all []*Operation, first int) []*Operation {
	fresh := slices.DeleteFunc(slices.Clone(all[first:]), func(o *Operation) bool { return o.settled })
	// A call that is not resolved has its gap to stand for it.
	longest := representatives(entry.Born, slices.DeleteFunc(slices.Clone(fresh), func(o *Operation) bool { return o.Unseen == trace.Unresolved && o.Protocol != "" }))
	for _, o := range fresh {
		likeness := w.likeness(o, nil, -1)
		if twin := w.Root.shown[likeness]; twin == nil {
			w.Root.shown[likeness] = o
		} else if !slices.Contains(longest, o) {
			o.giveWayTo(twin)
		}
	}
	w.M.Heap.Steps += 8 * len(fresh)
	return all[:first+len(slices.DeleteFunc(all[first:], func(o *Operation) bool { return o.merged }))]
}

// EndRoot lets go of what only the running of the root needed, before its operations are described.
func (w *World) EndRoot() {
	w.M.Heap.Reset()
	if w.Root.Callbacks, w.Root.events, w.Root.reporters = nil, nil, nil; w.Root.isVast() {
		w.M.ForgetRuns()
	}
}
