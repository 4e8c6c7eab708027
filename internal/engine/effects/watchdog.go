package effects

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A watchdog is a goroutine that waits for a timer or a context, and then closes a connection or cancels a context.

// armedField says, in one of a watchdog's switches, whether it is still on.
const armedField = "<armed>"

// guard notes that object, a connection or a canceller, is ended, which a watchdog may be doing.
func (w *World) guard(object abs.Value) {
	m, by := w.M, w.notes().woken
	c := m.Heap.CellAt(object)
	var task *Scope
	if by != nil || c.Born < m.Frame.Born {
		task = w.task()
	}
	// A goroutine does not guard what it has made itself.
	if by == nil || task == nil || c.Born > task.Born {
		if w.happen(event{kind: ended, cell: c}); m.Reached && c.Type == "" {
			m.Heap.Store(c.Kid(cancelledField, "", ir.Bool), abs.True)
		}
		return
	}
	if by = w.firstWait(task, c, by); abs.IsDuration(by) {
		m.Depends(task.Born)
		by = w.kit.Contexts.limited(nil, trace.LimitWatchdog, by, task.Place)
	}
	// The new link knows its scope: see isOwnGuard.
	link := w.newContext(by)
	if task.switches != nil {
		m.Depends(task.Born)
		link.switches = slices.Clip(task.switches)
	}
	for _, channel := range task.switches {
		w.set(channel, armedField, abs.True)
	}
	m.Store(m.Heap.Through(object, func(c *abs.Cell) abs.Value { return c.Kid(watchdogField, "", 0) }), link, abs.Place{})
}

// noteSwitches notes the channels of a select or a receive by which a watchdog can be called off.
func (w *World) noteSwitches(arms ...*arm) {
	if !slices.ContainsFunc(arms, func(a *arm) bool { return a.timer != nil || a.done != nil }) {
		return
	}
	for _, a := range arms {
		if channel, ok := a.channel.(*abs.Cell); ok && a.done == nil && !a.sends {
			w.noteSwitch(channel)
		}
	}
}

func (w *World) noteSwitch(channel *abs.Cell) {
	if task := w.task(); task != nil && w.M.Surveying() && channel.Born < task.Born && w.loop() == nil {
		w.M.Depends(task.Born)
		task.switches = append(task.switches, channel)
	}
}

// flip turns the watchdogs on or off that a channel is a switch of.
func (w *World) flip(channel, armed abs.Value) {
	if c, ok := channel.(*abs.Cell); ok && w.M.Heap.Peek(c, armedField) != nil {
		w.set(c, armedField, armed)
	}
}

// isCalledOff reports whether a watchdog has been turned off on every way here.
func (w *World) isCalledOff(by abs.Value) bool {
	link, ok := by.(*Context)
	if !ok || link.switches == nil {
		return false
	}
	return slices.ContainsFunc(link.switches.(abs.Tuple), func(channel abs.Value) bool {
		return w.M.Heap.Peek(w.M.Heap.CellAt(channel), armedField) == abs.False
	})
}

// watchdog returns the limits of whatever guards c, a canceller or a connection.
func (t tracer) watchdog(c *abs.Cell, connection bool) (all Lineage) {
	guards := t.w.M.Heap.Peek(c, watchdogField)
	if guards == nil || t.links <= caps.Lineage-4*guardLinks {
		return all
	}
	for _, by := range abs.Alternatives(guards) {
		if by != abs.Zero && !t.w.isCalledOff(by) && (!connection || !t.w.isOwnGuard(by)) {
			l := t.less(guardLinks).trace(by)
			if all.add(l); l.Origin == trace.Served && !l.Detached {
				all.Origin, all.Source = l.Origin, l.Source
			}
		}
	}
	return all
}

// isOwnGuard reports whether the goroutine that ends a connection is the current one, or has
// since started it. It is then past its wait, and will not cut this call short.
func (w *World) isOwnGuard(by abs.Value) bool {
	link, ok := by.(*Context)
	if !ok || link.Scope == nil {
		return false
	}
	task := link.Scope.Nearest(TaskScope)
	if task == nil || !w.scope.Within(task) {
		return false
	}
	w.M.Depends(task.Born)
	return true
}
