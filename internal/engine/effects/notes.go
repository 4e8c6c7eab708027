package effects

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
)

// Notes are what is known about a path. They are immutable: see World.edit.
type Notes struct {
	Reported  *abs.Cell  // the channel that the goroutine last sent on or closed
	Slot      abs.Serial // when the path last passed something that limits concurrency
	SlotIn    *abs.Cell  // that something, if it can be given back
	MaybeSlot abs.Serial // the same for a call that cannot be seen
	Earlier   *History
	Admitted  bool // a circuit breaker has let it pass
	Lifted    bool // the handler has lifted the server's WriteTimeout

	slotSent bool       // the slot was taken by a send
	woken    abs.Value  // the timer or context that the goroutine last waited for
	prompted bool       // the goroutine has waited for another's word, which may come at any time
	spawned  abs.Serial // when the path last started a goroutine or a program
	stopped  abs.Serial // see noteStop
	sent     abs.Serial // when it last used the network, or may have
	trail    *trail
	loud     abs.Serial // when the trail last gained something that is not harmless
	wait     wait       // in a rehearsal
}

func (w *World) newPath() interp.Path { return interp.Path{Notes: &Notes{Earlier: w.newHistory()}} }

func (w *World) notes() *Notes { return w.M.Notes.(*Notes) }

// edit gives the current path notes of its own, to be changed at once.
func (w *World) edit() *Notes {
	n := *w.notes()
	w.M.Notes = &n
	return &n
}

// Merge implements interp.Notes.
func (n *Notes) Merge(other interp.Notes) interp.Notes {
	a, b := *n, other.(*Notes)
	if a.woken == nil {
		a.woken = b.woken
	}
	if a.Reported != b.Reported {
		a.Reported = nil
	}
	if b.Slot > a.Slot {
		a.Slot, a.SlotIn, a.slotSent = b.Slot, b.SlotIn, b.slotSent
	}
	if b.Earlier.total > a.Earlier.total {
		a.Earlier = b.Earlier
	}
	a.Admitted, a.Lifted = a.Admitted || b.Admitted, a.Lifted || b.Lifted
	a.prompted, a.stopped = a.prompted || b.prompted, min(a.stopped, b.stopped)
	a.MaybeSlot, a.sent, a.spawned = max(a.MaybeSlot, b.MaybeSlot), min(a.sent, b.sent), min(a.spawned, b.spawned)
	a.trail, a.loud, a.wait = joinTrails(a.trail, b.trail), max(a.loud, b.loud), mergeWaits(a.wait, b.wait)
	return &a
}

// A History lists the time-limited calls on a path, the latest first. Its last
// node stands for none.
type History struct {
	abs.Object
	Prev *History
	Bounds
	Decided interp.Decisions

	total int64
	count int
}

// Bounds are the limits of an operation.
type Bounds struct {
	limits []*Limit // of its context, client and connection
	scope  *Scope
	lifted bool
}

func (w *World) newHistory() *History { return &History{Object: w.M.Heap.NewObject()} }

// Full reports whether later calls have been left out.
func (h *History) Full() bool { return h.count >= caps.History }

// follow makes h the node after prev.
func (h *History) follow(prev *History) {
	if prev.Full() {
		h.Prev, h.Bounds, h.Decided, h.total, h.count = prev.Prev, prev.Bounds, prev.Decided, prev.total, prev.count
		return
	}
	h.Prev, h.count, h.total = prev, prev.count+1, prev.total+int64(h.limits[len(h.limits)-1].Length)
}
