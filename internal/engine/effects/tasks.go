package effects

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

// Tasks runs goroutines and a library's loops, and tells who waits for whom.
type Tasks struct{ w *World }

// spawn runs f as a goroutine. With bounded, a group limits how many run at once.
func (x Tasks) spawn(bounded bool, f func()) {
	w, m := x.w, x.w.M
	// In a rehearsal all else succeeds, and only what starts the next attempt makes it wait.
	if m.Mode.Probing || w.Play != nil && !w.Play.leadsToSubject(m.Frame) && !w.mayGoRound() {
		return
	}
	w.note(trace.Spawns)
	s := &Scope{Kind: TaskScope, Place: m.Frame.Here(), Task: Task{Bounded: bounded, herald: w.herald()}}
	waited, blind := w.notes().wait, w.Root.blind
	w.inside(s, func() {
		m.Aside(func() {
			n := w.edit()
			n.woken, n.prompted, n.Earlier, n.Reported, m.Picked = nil, false, w.newHistory(), nil, false
			switch {
			case !m.Frame.Own():
				m.Fuel.Part(caps.ForeignTask, f)
			case w.Play != nil && w.Play.leadsToSubject(m.Frame):
				reached := m.Reached
				if f(); m.Reached && !reached && !m.Dead {
					waited = w.notes().wait // since the attempt that it has made
				}
			case w.Play != nil:
				signs := m.Signs
				m.Fuel.Part(caps.Errand, f)
				m.Signs = signs
			default:
				m.Fuel.Own(caps.Entry, f)
			}
			s.outlasts = m.Ended && !m.Dead
		})
	})
	// That is the matter of whoever waits for it.
	s.blind, w.Root.blind = w.Root.blind > blind, blind
	n := w.edit()
	n.spawned, n.wait = s.Born, waited
}

// Go runs f in a goroutine that reports to group. With bounded, the group limits
// how many run at once.
func (x Tasks) Go(group abs.Value, bounded bool, f func()) {
	x.spawn(bounded, func() {
		x.Signal(group)
		f()
	})
}

// Launch notes that the path starts another program.
func (x Tasks) Launch() { x.w.edit().spawned = x.w.M.Heap.Tick() }

// FollowsStart reports whether the function with the repetition s around o, or its
// caller, has started a goroutine or a program before that.
func (o *Operation) FollowsStart(s *Scope) bool {
	caller := cmp.Or(s.Frame.Caller, s.Frame)
	for caller.Caller != nil && caller.Func.Forwards() {
		caller = caller.Caller
	}
	return caller.Born < o.Notes.spawned && o.Notes.spawned < s.Born && !s.spawnedSince(o.Notes.spawned-1)
}

// Signal notes that the current goroutine reports to whoever waits on object.
func (x Tasks) Signal(object abs.Value) {
	if x.w.M.Surveying() {
		x.w.happen(event{kind: signalled, cell: x.w.M.Heap.CellAt(object)})
	}
}

// Await waits for the goroutines that report to group.
func (x Tasks) Await(group abs.Value) {
	if slices.ContainsFunc(x.await(group, true), func(task *Scope) bool { return task.outlasts }) {
		x.w.M.EndContext()
	}
	x.w.prompt()
}

// await notes that the current function waits for the goroutines that report to
// object, and returns them. With patient, nothing else ends the wait.
func (x Tasks) await(object abs.Value, patient bool) (tasks []*Scope) {
	w, m := x.w, x.w.M
	if !m.Surveying() {
		return nil
	}
	cell := m.Heap.CellAt(object)
	w.happen(event{kind: awaited, cell: cell})
	for _, task := range w.Root.reporters[cell] {
		if !w.wouldAwait(task, cell) {
			continue
		}
		if task.blind {
			w.loseSight()
		}
		if m.Depends(task.Born); task.isAwaited() {
			task.Answer, task.Drained = nil, task.Drained && m.Erred
			task.outwaited = task.outwaited || patient && w.scope.Nearest(TaskScope) == task.WaitedIn.Nearest(TaskScope)
			continue
		}
		task.Waiter, task.WaitedIn, task.Drained = m.Frame, w.scope, m.Erred
		if loop := w.scope.Nearest(LoopScope); loop == nil || task.Within(loop) {
			task.Answer = cell
		}
		tasks = append(append(tasks, task), task.awaits...)
		if waiter := w.scope.Nearest(TaskScope); waiter != nil {
			w.happen(event{kind: joined, task: task})
		}
	}
	return tasks
}

// wouldAwait reports whether waiting for cell says anything new of a goroutine that reports to it.
func (w *World) wouldAwait(task *Scope, cell *abs.Cell) bool {
	if task.Born < w.M.General && cell.Born < w.M.General && w.M.Heap.Lasts(cell) {
		return false
	}
	return !w.scope.Within(task) && (!task.isAwaited() && task.WaitedIn != w.scope || task.Answer != nil || task.Drained && !w.M.Erred)
}

// IsOwn reports whether the current goroutine made an object, outside any loop of
// its own that could share it.
func (x Tasks) IsOwn(object abs.Value) bool {
	cell, ok := object.(*abs.Cell)
	task := x.w.task()
	if !ok || cell.Shared || task == nil {
		return false
	}
	x.w.M.Depends(cell.Born)
	return cell.Born > task.Born && x.w.loop() == nil
}

// InLoop reports whether the calling function is in a loop.
func (x Tasks) InLoop() bool { return x.w.ownLoop() != nil }

// Concurrent reports whether the code runs in a goroutine that the entry started.
func (x Tasks) Concurrent() bool { return x.w.task() != nil }

// AwaitEvent notes that the path waits for something other than a known time.
func (x Tasks) AwaitEvent() {
	if x.w.Play != nil && !x.w.notes().wait.event {
		x.w.edit().wait.event = true
	}
}

// TakeItem notes that the enclosing loop takes an item from an input of any size.
func (x Tasks) TakeItem() {
	w := x.w
	control(x).Feed(true)
	if w.Play == nil || w.M.Reached {
		return
	}
	s := w.Play.Scope
	f := s.hostOf(w.M.Frame)
	if f != w.M.Frame {
		w.M.Depends(0)
	}
	if f != s.Frame {
		return
	}
	if loop := f.Func.LoopAround(f.At); loop != nil && loop.At == s.Place.At {
		w.edit().wait.item = true
	}
}

// repeat runs body as any turn of a loop whose own code is not followed.
func (x Tasks) repeat(loop Loop, body func()) {
	m := x.w.M
	m.Heap.Numbers.Loose++
	x.w.inside(&Scope{Kind: LoopScope, Place: m.Frame.Here(), Loop: loop}, func() { m.Aside(body) })
	m.Heap.Numbers.Loose--
}

// Repeatedly runs f as the body of a loop that the library runs at a steady rate.
func (x Tasks) Repeatedly(f func()) { x.repeat(Loop{Paced: true}, f) }

// ForEachItem runs f as the body of the library's loop over an input of any size.
func (x Tasks) ForEachItem(f func()) { x.repeat(Loop{Fed: true, Finite: true}, f) }

// Shared runs f as work that several callers share, so that no one caller's
// deadline is meant to apply to it.
func (x Tasks) Shared(f func()) { x.w.inside(&Scope{Kind: CleanupScope}, f) }
