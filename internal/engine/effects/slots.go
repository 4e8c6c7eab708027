package effects

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// Slots notes what limits concurrency.
type Slots struct{ w *World }

// take notes that the path passes something that limits concurrency. If that is a
// channel or a mutex, passing it a second time gives the slot back.
func (x Slots) take(gate *abs.Cell) *Notes {
	w := x.w
	w.M.Heap.Footprint.Touch(seesSlot)
	n, held := w.edit(), w.holdsSlot()
	if own := w.loop(); own != nil && own.Born > n.Slot && gate != nil && gate.Class == ir.Chan && gate != n.SlotIn {
		held = false // the goroutine's own loop takes a slot for each turn
	}
	if !held || gate == nil {
		n.Slot, n.SlotIn = w.M.Heap.Tick(), gate
	} else if n.SlotIn == gate {
		n.Slot, n.SlotIn = 0, nil
	}
	return n
}

// holdsSlot reports whether the goroutine has a slot that was taken in the loop that started it.
func (w *World) holdsSlot() bool {
	n, task := w.notes(), w.inSight(TaskScope)
	if task == nil || n.SlotIn == nil {
		return false
	}
	loop := task.Parent.Nearest(LoopScope)
	return loop != nil && n.Slot > loop.Born
}

// pass is take for a send or a receive.
func (x Slots) pass(channel *abs.Cell, sends bool) {
	if sends == x.w.notes().slotSent || !x.free(channel) {
		x.take(channel).slotSent = sends
	}
}

// free reports whether a loop's turn gives back the slot under which it has
// started a goroutine, and notes that the slot then limits nothing.
func (x Slots) free(semaphore *abs.Cell) bool {
	w := x.w
	w.M.Heap.Footprint.Touch(seesSlot)
	n, loop := w.notes(), w.loop()
	if n.SlotIn != semaphore || n.spawned < n.Slot || loop == nil || loop.Born > n.Slot {
		return false
	}
	w.M.Depends(0)
	w.Root.Freed[n.Slot] = true
	n = w.edit()
	n.Slot, n.SlotIn = 0, nil
	return true
}

// MayTake notes that the path passes something that cannot be seen, and may limit concurrency.
func (x Slots) MayTake() {
	if x.w.M.Surveying() {
		x.w.edit().MaybeSlot = x.w.M.Heap.Tick()
	}
}

// Take notes that the path passes something that limits concurrency.
func (x Slots) Take() { x.take(nil) }

// Acquire is Take for a semaphore, whose slot Release gives back.
func (x Slots) Acquire(semaphore abs.Value) {
	gate := x.w.M.Heap.CellAt(semaphore)
	x.take(nil).SlotIn = gate
}

// Release gives back the slot of a semaphore.
func (x Slots) Release(semaphore abs.Value) { x.free(x.w.M.Heap.CellAt(semaphore)) }

// Lock notes that the path locks or unlocks a mutex. One that a goroutine holds
// across a call lets one such call run at a time.
func (x Slots) Lock(mutex abs.Value, locks bool) {
	if w := x.w; w.M.Surveying() && w.task() != nil && (locks || w.notes().SlotIn == w.M.Heap.CellAt(mutex)) {
		x.take(w.M.Heap.CellAt(mutex))
	}
}
