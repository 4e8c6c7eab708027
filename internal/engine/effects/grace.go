package effects

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// A timer limits a call only if it runs from the call's start. One that starts at a shutdown grants some
// grace, and until then the call can last for ever. This file tells the two apart.

// signalsField is set in a channel that gets the signals of the system.
const signalsField = "<signals>"

// RelaySignals notes that a channel gets the signals of the system.
func (x Timers) RelaySignals(channel abs.Value) { x.w.set(channel, signalsField, abs.True) }

// wake notes the timer or context that a goroutine has waited for.
func (w *World) wake(by abs.Value) {
	switch {
	case w.task() == nil, w.endedContext() != nil:
		return
	case !abs.IsDuration(by):
	case w.loop() != nil:
		by = w.M.Heap.NewUnknown(ir.Duration, 0) // it says how often to look, not when to give up
	case w.hasSent():
		return // it lingers after its own work, as before it closes a connection that it has said goodbye on
	case w.notes().prompted, abs.IsNever(by): // such a timer waits to be reset
		by = w.M.Heap.NewUnknown(ir.Context, 0)
	}
	w.edit().woken = by
}

// hasSent reports whether the current goroutine has used the network on every way here.
func (w *World) hasSent() bool {
	task := w.inSight(TaskScope)
	return task != nil && w.notes().sent > task.Born
}

// endedContext returns the context whose end the goroutine has waited for, or nil.
func (w *World) endedContext() abs.Value {
	if woken := w.notes().woken; woken != nil && !abs.IsDuration(woken) {
		return woken
	}
	return nil
}

// herald returns that of a goroutine which is started now. See Task.
func (w *World) herald() abs.Value {
	switch {
	case w.task() == nil:
		return nil
	case w.endedContext() == nil && w.notes().prompted:
		return w.M.Heap.NewUnknown(ir.Context, 0)
	}
	return w.endedContext()
}

// firstWait returns what has to happen first for a goroutine, which has itself waited for by, to end an object.
func (w *World) firstWait(task *Scope, object *abs.Cell, by abs.Value) abs.Value {
	for task.herald != nil {
		starter := task.Parent.Nearest(TaskScope)
		if w.M.Depends(starter.Born); object.Born > starter.Born {
			break
		}
		task, by = starter, task.herald
	}
	return by
}

// awaitWord notes that the path blocks on a channel, with no timer beside it.
func (w *World) awaitWord(channel *abs.Cell) {
	if w.noteStop(); w.M.Heap.Peek(channel, signalsField) == nil {
		w.prompt()
		return
	}
	if w.wake(w.kit.Contexts.Background()); w.loop() == nil {
		w.M.EndContext()
	}
}

// prompt notes that the path has waited for something that may come at any time.
func (w *World) prompt() {
	if w.task() != nil && w.loop() == nil {
		w.edit().prompted = true
	}
}

// noteStop notes that the path has waited until it may be time to stop, or has told others so.
func (w *World) noteStop() {
	if w.M.Surveying() {
		w.edit().stopped = w.M.Heap.Tick()
	}
}

// isGrace reports whether a limit on the wait for a goroutine begins after its start, and is waited out only once it is to stop.
func (w *World) isGrace(task *Scope, begins abs.Serial) bool {
	n := w.notes()
	if begins < task.Born || task.Born < n.stopped {
		return task.Born < begins
	}
	for d := range n.trail.since(task.Born, nil) {
		if d.canceller != nil && d.canceller.Born < task.Born {
			return true
		}
	}
	return false
}
