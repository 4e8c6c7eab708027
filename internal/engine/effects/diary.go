package effects

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A diary lists, in the order of the survey and for all of its paths at once,
// what the code of one root waits for. It is the evidence on which fixes rest:
// nothing in it steers the interpreter.
type diary struct {
	notes []note
	// answers and contents give the operations whose answer can be read through a
	// value, and those whose answer the value is a copy of.
	answers, contents map[abs.ID][]*Operation
	ties              []tie
	operations        int // how many there have been
}

// A deed is something that the code does.
type deed struct {
	waits     trace.Waits
	at        abs.Serial
	op        *Operation // of WaitsNetwork, unless it has been merged
	canceller *abs.Cell  // if it ends a context
}

// A note is a deed, with where it is done.
type note struct {
	deed
	scope *Scope
	// If it stands for what was done further in, folded is what fold gave for that.
	folded   trace.Waits
	isFolded bool
}

// harmless are the things after which a context is still as alive as it was.
const harmless = trace.Spawns | trace.Reports | trace.KeepsContext | trace.WaitsLock | trace.WaitsInput

// A trail is the deeds of one path, the latest first. Where paths have met, it forks.
type trail struct {
	deed
	scope       abs.Serial // when that of the deed began
	prev, other *trail
	position    abs.ID // of the operation that is made here, if any
	walk        *byte  // stands for the last walk that came here
}

func joinTrails(a, b *trail) *trail {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	}
	return &trail{deed: deed{at: max(a.at, b.at)}, prev: a, other: b}
}

// since yields the deeds of a trail from a moment on. With an operation, it leaves
// out what comes before that on each path, in whichever turn of a loop.
func (t *trail) since(at abs.Serial, o *Operation) iter.Seq[deed] {
	return func(yield func(deed) bool) {
		if t == nil || t.at < at {
			return
		}
		walk, notes := new(byte), 0
		work := append(make([]*trail, 0, 2*caps.Trail+1), t)
		for i := 0; i < len(work); i++ {
			switch t := work[i]; {
			case t == nil || t.at < at || t.walk == walk || o != nil && t.position == o.Position:
			case notes == caps.Trail:
				yield(deed{waits: trace.WaitsUnseen})
				return
			case !yield(t.deed):
				return
			default:
				t.walk, notes, work = walk, notes+1, append(work, t.prev, t.other)
			}
		}
	}
}

// A Conduct is what a call of a library function does, as far as fixes care.
type Conduct struct {
	// Waits leaves out the operations, pauses and goroutines that its model makes.
	Waits trace.Waits
	// Use is what it does with an answer among its arguments; empty if it only looks at it.
	Use trace.UseKind
	// Talks reports that it blocks on something that is not seen, unless its model makes an operation.
	Talks bool
	// Ties reports that its first result is the answer to the operations that it makes.
	Ties bool
	// Saves reports that it writes the data in its arguments to a file or a stream.
	Saves bool
}

func (w *World) note(waits trace.Waits) { w.record(note{deed: deed{waits: waits}}) }

func (w *World) record(n note) {
	m := w.M
	if !m.Surveying() || m.Frame == nil || n.waits == 0 && n.canceller == nil && n.folded == 0 {
		return
	}
	n.at, n.scope = cmp.Or(n.at, m.Heap.Now()), cmp.Or(n.scope, w.scope)
	// A function that does one thing again and again needs one note for it.
	if last := w.notes().trail; last != nil && n.deed == (deed{waits: last.waits, at: n.at}) && !n.isFolded && n.scope.Born == last.scope && last.op == nil && last.at >= m.Frame.Born {
		return
	}
	notes := w.edit()
	w.Root.diary.notes, notes.trail = append(w.Root.diary.notes, n), &trail{deed: n.deed, scope: n.scope.Born, prev: notes.trail}
	if n.waits&^harmless != 0 || n.canceller != nil {
		notes.loud = n.at
	}
	if n.op != nil && n.waits == trace.WaitsNetwork {
		for f := m.Frame; f != nil && noteOf(f).operations < 2; f = f.Caller {
			noteOf(f).operations++
		}
		return
	}
	for f := m.Frame; f != nil && n.waits&^noteOf(f).waits != 0; f = f.Caller {
		noteOf(f).waits |= n.waits
	}
}

func (w *World) noteOperation(o *Operation) {
	n := note{deed: deed{waits: trace.WaitsNetwork, op: o, at: o.Born}, scope: o.Scope}
	if o.LongLived != "" {
		n.waits |= trace.WaitsPeer
	}
	w.Root.diary.operations++
	if w.record(n); w.M.Surveying() {
		o.onTrail = w.notes().trail
		o.onTrail.position = o.Position
	}
}

// noteRepeat marks the trail where the next turn of a loop makes an operation again.
func (w *World) noteRepeat(name string) {
	m, n := w.M, w.edit()
	n.trail = &trail{deed: deed{at: m.Heap.Now()}, prev: n.trail, position: abs.Mix(m.Frame.Position(m.Frame.At), abs.Hash(name))}
}

// noteUnseen notes a call that is not followed.
func (w *World) noteUnseen(args ...abs.Value) {
	w.note(trace.WaitsUnseen)
	w.useAnswers(trace.UseEscapes, args...)
}

// noteUnmodelled notes a call of a function that has neither a body nor a model.
func (w *World) noteUnmodelled(name string, role ir.Role, args []abs.Value, sig interp.Signature) {
	switch out := sig.Out; {
	case !w.M.Surveying():
	case role == ir.Unlisted:
		w.noteUnseen(args...)
	case role == ir.Computes || role == ir.Inert:
		// It can only hand an answer on through a result.
		if out.Has(ir.Pointer) || out.Has(ir.Interface) || out.Has(ir.Conn) || out.Has(ir.Response) || out.Has(ir.Function) || out.Has(ir.Struct) {
			w.useAnswers(trace.UseEscapes, args...)
		}
	default:
		w.observeModel(w.newCall(name, args, sig), func(*Call) abs.Value { return nil })
	}
}

// observeModel runs a model, and notes the conduct of its function.
func (w *World) observeModel(c *Call, run Model) abs.Value {
	if !w.M.Surveying() {
		return run(c)
	}
	d := &w.Root.diary
	conduct, first, operations := w.library.Conduct(c), len(w.Root.Operations), d.operations
	w.note(conduct.Waits)
	used := w.useAnswers(conduct.Use, c.Args...)
	if conduct.Saves {
		w.use(trace.UseStreams, w.heldBy(d.contents, 0, c.Args...))
	}
	result := run(c)
	switch {
	case conduct.Talks && d.operations == operations:
		w.note(trace.WaitsUnseen)
	case conduct.Ties:
		w.tie(slices.Clone(w.Root.Operations[first:]), abs.Result(result, 0))
	case conduct.Use == trace.UseWraps && !d.hold(tie{holder: abs.Result(result, 0), ops: used}):
		w.use(trace.UseEscapes, used)
	case conduct.Use == trace.UseWhole && c.Out.At(0) == ir.Slice:
		d.hold(tie{abs.Result(result, 0), used, true})
	}
	return result
}

// noteArms notes a receive or a select. A timer's arm is noted as a sleep if it is taken.
func (w *World) noteArms(nonblocking bool, arms ...*arm) {
	timed := slices.ContainsFunc(arms, func(a *arm) bool { return a.timer != nil })
	if !timed && !nonblocking {
		w.note(trace.WaitsOthers)
	}
	for _, a := range arms {
		switch {
		case a.timer != nil:
		case a.done != nil || nonblocking:
			w.note(trace.Watches)
		case timed:
			w.note(trace.WaitsOthers)
		}
	}
}

func (w *World) noteCancel(canceller *abs.Cell) {
	n := note{deed: deed{waits: trace.Cancels, canceller: canceller}}
	if w.scope.Kind == CleanupScope {
		n.waits = 0
	}
	w.record(n)
}

// since returns the notes from a moment on.
func (d *diary) since(at abs.Serial) []note {
	return d.notes[sort.Search(len(d.notes), func(i int) bool { return d.notes[i].at >= at }):]
}

// in returns the notes that were made in a scope, which may be nil.
func (d *diary) in(s *Scope) []note {
	if s == nil {
		return nil
	}
	notes := d.since(s.Born)
	if end := slices.IndexFunc(notes, func(n note) bool { return !n.scope.Within(s) }); end >= 0 {
		return notes[:end]
	}
	return notes
}

// deeds yields those of the notes that were made in a scope, which may be nil.
func (d *diary) deeds(s *Scope) iter.Seq[deed] {
	return func(yield func(deed) bool) {
		for _, n := range d.in(s) {
			if !yield(n.deed) {
				return
			}
		}
	}
}

// release lets go of merged operations, and of the scopes inside outer that no other lies in. Nothing asks what is done in those.
func (d *diary) release(first int, kept []*Operation, outer *Scope) {
	needed := map[*Scope]bool{}
	for _, o := range kept {
		for _, s := range [...]*Scope{o.Scope, o.answer.readIn} {
			for ; s != nil && s.Born > outer.Born && !needed[s]; s = s.Parent {
				needed[s] = true
			}
		}
	}
	notes := d.notes[:first]
	for i, n := range d.notes[first:] {
		s := n.scope
		for s.Born > outer.Born && !needed[s] {
			s = s.Parent
		}
		if s != n.scope || n.op != nil && n.op.merged {
			n.folded, n.isFolded, n.scope, n.op = fold(d.notes[first+i:][:1], s), true, s, nil
		}
		if last := len(notes) - 1; last >= first && notes[last].joins(n) {
			notes[last].waits, notes[last].folded = notes[last].waits|n.waits, notes[last].folded|n.folded
		} else {
			notes = append(notes, n)
		}
	}
	d.notes = slices.Delete(d.notes, len(notes), len(d.notes))
}

// joins reports whether one note can stand for n and the next.
func (n note) joins(next note) bool {
	return n.isFolded && next.isFolded && n.scope == next.scope && n.canceller == nil && next.canceller == nil
}
