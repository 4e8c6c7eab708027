package machine

import (
	"cmp"

	"github.com/resilint/resilint/internal/model"
)

// spawnsForEachItem reports whether f has started the current goroutine for an item
// of an input, as a crawler does for each link.
func (m *Machine) spawnsForEachItem(f *frame) bool {
	task := m.scope.nearest(taskScope)
	if task == nil || !m.surveying() {
		return false
	}
	loop := task.parent.nearest(loopScope)
	return loop != nil && loop.fed && loop.frame.within(f)
}

// fanOut returns the loop that starts a goroutine around the operation for each item.
func (o *operation) fanOut() *model.FanOut {
	var task *scope
	bounded := false
	for s := o.scope; s != nil && s.kind != entryScope && s.kind != routeScope && !o.isStream(); s = s.parent {
		switch {
		case s.kind == taskScope:
			task, bounded = s, bounded || s.bounded
		case s.kind == loopScope && task == nil && !s.finite && s.retries[o.position] == nil:
			return nil // the goroutine is a worker with a life of its own
		case s.kind != loopScope || task == nil:
		case task.waitedIn != nil && task.waitedIn.within(s):
			task = nil // each turn waits for its own goroutines
		case s.fed && !s.paced:
			fan := &model.FanOut{Loop: s.place.site(), Spawn: task.frame.path(task.in), Limited: cmp.Or(o.Pooled, model.Fault)}
			// A semaphore that is made for one item limits nothing.
			if bounded || o.state.slot > s.born && (o.state.slotIn == nil || o.state.slotIn.born < s.born || o.state.slotIn.shared || o.state.slotIn.made.fn == nil) {
				fan.Limited = model.Fine
			} else if (o.state.maybeSlot > s.born || o.state.picked) && fan.Limited == model.Fault {
				fan.Limited = model.Unknown
			}
			return fan
		}
	}
	return nil
}
