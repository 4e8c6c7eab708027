package effects

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
)

// An event changes what is known of a root, or of a scope that may be older than
// the current call. Events are listed so that a replay can have them happen again.
type event struct {
	kind  eventKind
	scope *Scope    // where it happens
	cell  *abs.Cell // the channel, group, connection or canceller
	value abs.Value // the context
	task  *Scope
	// request is when the innermost call began that has used the network by the time of a pause.
	request abs.Serial
}

type eventKind uint8

const (
	signalled eventKind = iota // the goroutine reports to whoever waits on cell
	awaited                    // the code waits on cell
	joined                     // the goroutine waits for task
	ended                      // cell is closed or cancelled
	stopsOn                    // the code waits for value to end
	paced                      // time passes
	blocked                    // a third party waits on a channel; value has that, and the context that ends the wait
	lost                       // a third party makes a request that cannot be followed, and may have no limit
	stayed                     // a third party's call needs no network with the handle that it has
	tends                      // see noteTending; value is the project
)

// happen has an event happen in the current scope, unless it has one of its own.
func (w *World) happen(e event) {
	if e.scope == nil {
		e.scope = w.scope
	}
	r, task := w.Root, e.scope.Nearest(TaskScope)
	switch e.kind {
	case signalled:
		for s := e.scope; s != nil && s.Born > e.cell.Born && s.Kind != EntryScope && w.Play == nil; s = s.Parent {
			if s.Kind == LoopScope {
				s.list(&s.sends, e.cell)
			}
		}
		if task == nil {
			break
		}
		if tasks := r.reporters[e.cell]; len(tasks) == 0 || tasks[len(tasks)-1] != task {
			r.reporters[e.cell] = append(tasks, task)
		}
		// A supervisor starts a goroutine for each one that has ended.
		if loop := task.Parent.Nearest(LoopScope); loop != nil && loop.source == e.cell {
			task.Bounded = true
		}
	case joined:
		if task != nil && !slices.Contains(task.awaits, e.task) {
			task.awaits = append(task.awaits, e.task)
		}
	case ended:
		r.Ended[e.cell] = true
	case stopsOn:
		if task == nil {
			r.StopSignals[e.value.Identity()] = true
		}
	case paced:
		// A pause that is part of a request, as after a rate limit, does not pace the loop around that.
		for f := w.M.Frame; f != nil && e.request == 0; f = f.Caller {
			if f.Note != nil && noteOf(f).operations > 0 {
				e.request = f.Born
			}
		}
		if loop := e.scope.Nearest(LoopScope); loop != nil && e.request < loop.Born {
			loop.Paced = true
		}
	case tends:
		r.tended[e.value] = true
	case awaited, blocked, lost, stayed:
	}
	if w.M.Surveying() {
		r.events = append(r.events, e)
	}
}
