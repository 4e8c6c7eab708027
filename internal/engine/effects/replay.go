package effects

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/trace"
)

// recorder implements interp.Recorder.
type recorder struct{ w *World }

func (x recorder) Surroundings(in *abs.Inputs) {
	w, m, n := x.w, x.w.M, x.w.notes()
	task, loop := w.inSight(TaskScope), w.inSight(LoopScope)
	const path = 100
	in.Add(path, abs.Bits(w.Play != nil && w.Play.Cause != nil, n.wait.event, n.wait.token, w.scope.Kind == CleanupScope && w.scope.Born > m.General))
	if matched := m.Decided.Matched(); matched != "" && in.Uses(seesMatch) {
		in.Add(path+1, matched.Identity())
	}
	if task != nil && in.Uses(seesTask) {
		in.Add(path+2, abs.Bits(true, n.prompted, w.hasSent(), task.herald != nil))
		in.Walk(path+3, n.woken)
	}
	if loop != nil && in.Uses(seesLoop) {
		in.Add(path+4, abs.Bits(loop.Fed && !loop.Finite, loop.listens))
	}
	if w.holdsSlot() && in.Uses(seesSlot) {
		in.Add(path+5, abs.Bits(n.slotSent))
		in.Walk(path+6, n.SlotIn)
	}
	if in.Uses(seesOperation) {
		in.Add(path+7, abs.Bits(m.AfterDone, m.Untimed, m.Picked, n.Admitted, n.Lifted, w.mayLimit()))
	}
	// What is done with an answer is noted in its operation, which no replay would reach.
	if d := &w.Root.diary; len(d.answers) > 0 && m.Surveying() {
		for v := range in.Objects {
			if d.answers[v.Identity()] != nil || d.contents[v.Identity()] != nil {
				in.Add(path+8, m.Heap.Fresh())
			}
		}
	}
}

// A recording is the state of the world before a run.
type recording struct {
	w       *World
	scope   *Scope
	began   abs.Serial
	notes   *Notes
	decided interp.Decisions
	// The lengths of the lists that the run adds to.
	operations, gaps, callbacks, events, diary, ties, returns, blind int

	tasks []*Scope // those that have been copied
}

// An outcome is what a run has added to the world.
type outcome struct {
	w       *World
	scope   *Scope // in which it ran
	before  *Notes
	decided interp.Decisions

	after            *Notes // nil if it never returned
	operations, gaps []*Operation
	callbacks        []Callback
	events           []event
	returns          []abs.Place
	blind            bool
	digest           digest
}

func (x recorder) Record() interp.Recording {
	w, root := x.w, x.w.Root
	r := &recording{
		w: w, began: w.M.Heap.Now(), scope: w.scope, notes: w.notes(), decided: w.M.Decided, blind: root.blind,
		operations: len(root.Operations), gaps: len(root.Gaps), callbacks: len(root.Callbacks), events: len(root.events),
		diary: len(root.diary.notes), ties: len(root.diary.ties),
	}
	if w.Play != nil {
		r.returns = len(w.Play.returns)
	}
	return r
}

// Finish implements interp.Recording.
func (r *recording) Finish(k *abs.Copier, general bool) interp.Effects {
	w, root := r.w, r.w.Root
	before := *r.notes
	before.trail = nil // it would keep all that the root has done so far
	out := &outcome{w: w, scope: r.scope, before: &before, decided: r.decided, blind: root.blind > r.blind}
	if !w.M.Dead {
		out.after = w.notes().twin(k)
	}
	for _, cb := range root.Callbacks[r.callbacks:] {
		// One that an error path or a general run made has been offered with inputs like these.
		if cb.Pending() && !general && (!cb.settled || w.M.Rank > 0) {
			out.callbacks = append(out.callbacks, cb.twin(k))
		}
	}
	ties := r.heldAnswers(k)
	if w.M.Surveying() {
		w.mergeAlike(r.operations, r.gaps, r.diary)
	}
	operations, gaps := root.Operations[r.operations:], root.Gaps[r.gaps:]
	if general {
		operations, gaps = representatives(r.began, operations), representatives(r.began, gaps)
	}
	// An operation's limits are worked out already. A lock that it holds would bring along all that the lock guards.
	k.Hollow = true
	out.operations, out.gaps = twins(k, operations, (*Operation).twin), twins(k, gaps, (*Operation).twin)
	k.Hollow = false
	for i := 0; i < len(operations) && len(operations) < len(root.Operations)-r.operations; i++ {
		out.operations[i].Alike++
	}
	out.events, out.digest = r.lastingEvents(k), r.digest(k, ties)
	for i := 0; i < len(r.tasks); i++ {
		for _, task := range r.tasks[i].awaits {
			if k.Has(&task.Object) {
				twin := r.tasks[i].twin(k)
				twin.awaits = append(twin.awaits, task.twin(k))
			}
		}
	}
	for i := r.returns; w.Play != nil && i < len(w.Play.returns); i++ {
		if at := w.Play.returns[i]; !slices.Contains(out.returns, at) {
			out.returns = append(out.returns, at)
		}
	}
	return out
}

func (cb *Callback) twin(k *abs.Copier) Callback {
	twin := Callback{Closure: k.Closure(cb.Closure), Serves: k.Value(cb.Serves), InSight: cb.InSight, Spare: cb.Spare, Passed: cb.Passed}
	if cb.Object != nil {
		twin.Object = k.Value(cb.Object).(*abs.Boxed)
	}
	return twin
}

// lastingEvents returns the events of the run that bear on something that outlasts it.
func (r *recording) lastingEvents(k *abs.Copier) (events []event) {
	seen := r.w.seenEvents
	defer clear(seen)
	for _, e := range r.w.Root.events[r.events:] {
		task := e.scope.Nearest(TaskScope)
		inner := task != nil && k.IsNew(task.Born)
		switch {
		case e.cell != nil && !k.HasCell(e.cell), e.kind == awaited && !k.IsOld(e.cell):
			continue
		case e.kind == signalled && inner:
			// Only a goroutine with operations matters to whoever waits for it.
			if e.scope = task; !k.Has(&task.Object) {
				continue
			}
		case e.kind == joined && !k.Has(&e.task.Object), e.kind == stopsOn && !outlasts(k, e.value.(*abs.Unknown)):
			continue
		case inner && e.kind != ended && e.kind != awaited && e.kind != tends, e.kind == paced && (k.IsNew(e.request) || e.scope.outermostLoop(r.scope.Born) != nil):
			continue
		default:
			e.scope = r.scope
		}
		key := eventKey{event: e}
		if e.kind == blocked {
			key.value, key.wait = nil, r.w.waitLikeness(k, e.value)
		}
		if !seen[key] {
			seen[key], events = true, append(events, e.twin(k))
		}
	}
	return events
}

// An eventKey is the same for events of which a replay needs only one.
type eventKey struct {
	event
	wait abs.ID
}

func outlasts(k *abs.Copier, u *abs.Unknown) bool { return !k.IsNew(u.Born) || k.Has(&u.Object) }

func (e event) twin(k *abs.Copier) event {
	return event{kind: e.kind, scope: e.scope.twin(k), cell: k.Cell(e.cell), value: k.Value(e.value), task: e.task.twin(k)}
}

// Fits implements interp.Effects. A run that waited for no goroutine does not fit where it would.
func (out *outcome) Fits(k *abs.Copier) bool {
	w := out.w
	for _, e := range out.events {
		if e.kind != awaited {
			continue
		}
		if cell := k.Cell(e.cell); slices.ContainsFunc(w.Root.reporters[cell], func(task *Scope) bool { return w.wouldAwait(task, cell) }) {
			return false
		}
	}
	k.Map(&out.scope.Object, w.scope)
	k.Map(&out.before.Earlier.Object, w.notes().Earlier)
	return true
}

// Replay implements interp.Effects.
func (out *outcome) Replay(k *abs.Copier) {
	w, m, now := out.w, out.w.M, out.w.notes()
	for i := range out.callbacks {
		cb := out.callbacks[i].twin(k)
		w.offer(&cb)
	}
	out.digest.begin(w, k)
	for _, o := range out.operations {
		w.add(out.place(o, now, k))
	}
	for _, o := range out.gaps {
		gap := out.place(o, now, k)
		gap.show()
		w.Root.Gaps = append(w.Root.Gaps, gap)
	}
	w.Root.tidy = max(w.Root.tidy, len(out.operations)+len(out.gaps))
	for _, e := range out.events {
		w.happen(e.twin(k))
	}
	m.Heap.Steps += len(out.events)
	out.digest.end(w, k)
	for _, at := range out.returns {
		w.Play.noteReturn(at)
	}
	if out.blind {
		w.Root.blind++
	}
	if out.after != nil {
		after, noted := out.after.twin(k), w.notes()
		out.rebase(after, out.after, now, k, false)
		after.trail, after.loud, m.Notes = noted.trail, noted.loud, after
	}
}

// place returns the counterpart of an operation, in a call that began with the notes now.
func (out *outcome) place(o *Operation, now *Notes, k *abs.Copier) *Operation {
	t, task := o.twin(k), o.Scope.Nearest(TaskScope)
	out.rebase(t.Notes, o.Notes, now, k, task != nil && k.IsNew(task.Born))
	t.Notes.trail, t.answer.from = now.trail, out.w.M.Heap.Now()+1
	t.Conditions.Decided = o.Conditions.Decided.Rebased(out.decided, out.w.M.Decided)
	return t
}

// rebase gives the counterpart t of the notes n what the run left as it found it.
// A goroutine starts with some of its own.
func (out *outcome) rebase(t, n, now *Notes, k *abs.Copier, spawned bool) {
	if n.Slot == out.before.Slot {
		t.Slot, t.SlotIn, t.slotSent = now.Slot, now.SlotIn, now.slotSent
	}
	if !spawned && n.Reported == out.before.Reported {
		t.Reported = now.Reported
	}
	if !spawned && n.woken == out.before.woken {
		t.woken = now.woken
	}
	if !spawned && n.prompted == out.before.prompted {
		t.prompted = now.prompted
	}
	for _, s := range [...][3]*abs.Serial{{&t.MaybeSlot, &n.MaybeSlot, &now.MaybeSlot}, {&t.spawned, &n.spawned, &now.spawned}, {&t.stopped, &n.stopped, &now.stopped}, {&t.sent, &n.sent, &now.sent}, {&t.loud, &n.loud, &now.loud}} {
		if !k.IsNew(*s[1]) {
			*s[0] = *s[2]
		}
	}
	t.Admitted, t.Lifted = now.Admitted || n.Admitted && !out.before.Admitted, now.Lifted || n.Lifted && !out.before.Lifted
	t.wait = now.wait
	t.wait.event, t.wait.token = n.wait.event, n.wait.token
}

// A digest stands for the notes that a run has made in the diary.
type digest struct {
	waits, folded trace.Waits
	cancels       []deed
	ties          []tie
}

// heldAnswers returns the values that outlast the run and hold one of its answers.
func (r *recording) heldAnswers(k *abs.Copier) (ties []tie) {
	for _, t := range r.w.Root.diary.ties[r.ties:] {
		cell, isCell := t.holder.(*abs.Cell)
		if isCell && k.HasCell(cell) || !isCell && k.Has(&t.holder.(*abs.Unknown).Object) {
			ties = append(ties, t)
		}
	}
	return ties
}

func (r *recording) digest(k *abs.Copier, ties []tie) (d digest) {
	notes := r.w.Root.diary.notes[r.diary:]
	for _, n := range notes {
		if n.op == nil || !k.Has(&n.op.Object) {
			d.waits |= n.waits
		}
		if cancel := (deed{waits: n.waits, canceller: n.canceller}); n.canceller != nil && k.HasCell(n.canceller) {
			if cancel.canceller = k.Cell(n.canceller); !slices.Contains(d.cancels, cancel) {
				d.cancels = append(d.cancels, cancel)
			}
		}
	}
	d.folded = fold(notes, r.scope)
	r.w.M.Heap.Steps += len(notes) / 2
	for _, t := range ties {
		d.ties = append(d.ties, t.twin(k))
	}
	return d
}

// closeEvidence works into t, the counterpart of o, what a replay will not have in its diary.
func (r *recording) closeEvidence(o, t *Operation, k *abs.Copier) {
	a := &t.answer
	a.meanwhile, a.reads, a.readIn = r.w.Root.diary.meanwhile(o, r.scope.Born), nil, nil
	if a.tied && a.returnedTo <= r.w.M.Frame.Depth && !r.w.M.Dead {
		a.meanwhile |= waitsBeside(o, r.w.notes().trail.since(max(o.Born, o.answer.from), o))
	}
	t.unquiet = o.unquiet || k.IsNew(o.Notes.loud) || o.Scope.outermostLoop(r.scope.Born) != nil
}

// begin notes the contexts that the run ends, which may be before any of its operations.
func (d *digest) begin(w *World, k *abs.Copier) {
	for _, n := range d.cancels {
		w.record(note{deed: deed{waits: n.waits, canceller: k.Cell(n.canceller), at: k.Began()}})
	}
}

func (d *digest) end(w *World, k *abs.Copier) {
	w.record(note{deed: deed{waits: d.waits}, folded: d.folded, isFolded: true})
	w.M.Heap.Tick()
	for _, t := range d.ties {
		w.Root.diary.hold(t.twin(k))
	}
}
