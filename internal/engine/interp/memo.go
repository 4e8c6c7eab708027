package interp

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Recorder lets the Observer's part of a run be replayed.
type Recorder interface {
	// Surroundings adds what a call can learn of the code around it.
	Surroundings(in *abs.Inputs)
	// Record is called before a run.
	Record() Recording
}

// A Recording is the Context of the Copier that moulds a run.
type Recording interface {
	// Finish is called after the run, if its Effects are wanted. Those of a general
	// run need only have what its further callers can make a difference to.
	Finish(c *abs.Copier, general bool) Effects
}

// Effects are what a run has done that only the Observer knows of.
type Effects interface {
	// Fits reports whether they can be replayed here.
	Fits(c *abs.Copier) bool
	// Replay has them happen again, after the heap has been brought up to date.
	Replay(c *abs.Copier)
}

// memo remembers runs by their inputs.
type memo struct {
	m     *Machine
	spare []*abs.Inputs // see read
	shelf shelf
	dependence
	saved int // the steps of the runs that were replayed
	off   bool
}

// A dependence is what the current run has relied on besides its inputs.
type dependence struct {
	unrepeatable bool
	oldest       abs.Serial // if unrepeatable, for the runs that began after this
	cycles       []*Frame   // the active frames that it would have run again
}

// A table holds the runs of one function.
type table struct {
	names   abs.Footprint // all that they have used
	version int           // counts the changes to names
	runs    map[abs.ID][]*run
	// credit is the steps that replays have saved, less those spent to make them possible.
	credit, cost int
	general      bool // see runGeneral
}

// A run is the outcome of one call, ready to be cast for other inputs.
type run struct {
	shelving
	mould   *abs.Mould
	caller  *Frame
	user    abs.Place // the last call of the user's on the way to it
	cycles  []*function
	result  abs.Value
	writes  []write
	called  []*abs.Closure
	handed  []*abs.Closure
	effects Effects
	dead    bool
	ends    bool // see Conditions.Ended
	watched bool
	general bool
	partial bool // see abs.Inputs
	// It returns on one branch only of a test of the failure, or of another answer.
	doubts, asks bool
	signs        trace.Signs
	cost         int
	// identity, if not zero, is that of the inputs, which a rehearsal needs to be the same.
	identity abs.ID
}

type write struct {
	abs.Write
	set *abs.Place
}

// Depends notes that the current run relies on something that was born at since
// and is no input, so that only the calls that began before then can be replayed.
func (m *Machine) Depends(since abs.Serial) {
	if d := &m.memo.dependence; !d.unrepeatable || since < d.oldest {
		d.unrepeatable, d.oldest = true, since
	}
}

// Independently runs f, which starts from the current state and leaves nothing
// behind but what it has learnt of that state.
func (m *Machine) Independently(f func()) {
	outer := m.memo.dependence
	m.memo.dependence = dependence{}
	f()
	m.memo.dependence = outer
}

// Forgetful has the machine run every call anew, and every play from its start. That must change nothing but the cost.
func (m *Machine) Forgetful() { m.memo.off = true }

// ForgetRuns drops those that are remembered so far.
func (m *Machine) ForgetRuns() { m.memo.shelf.clear(-1) }

func (d *dependence) cycle(active *Frame) {
	if !slices.Contains(d.cycles, active) {
		d.cycles = append(d.cycles, active)
	}
}

// Reuse is like Run, but replays an earlier run that had the same inputs, if there is one.
func (m *Machine) Reuse(fn *ir.Func, args []abs.Value, c *abs.Closure) abs.Value {
	code, h := m.code.of(fn), m.Heap
	mode, start := abs.Bits(m.Mode.Rehearsing), h.Steps
	t := code.tables[mode]
	if t == nil && code.costly {
		t = &table{runs: map[abs.ID][]*run{}}
		code.tables[mode] = t
	}
	if m.isCostly(code) && !fn.Params.Has(ir.Response) {
		return m.runGeneral(code, args, c)
	}
	var result abs.Value
	remembers, l := t != nil && !m.memo.off && t.pays(), lookup{table: t, args: args, closure: c}
	defer m.memo.release(&l)
	if remembers {
		if result = m.memo.replay(&l); result != nil {
			return result
		}
	}
	switch {
	case m.Fuel.Spent() && m.Surveying() && !m.isFree(fn):
		return m.runGeneral(code, args, c)
	case remembers && !m.Fuel.Spent():
		result = m.memo.record(&l, fn)
	default:
		result = m.Run(fn, args, c)
	}
	if code.costly = code.costly || h.Steps-start > caps.Memo; m.Surveying() {
		code.runs, code.spent = code.runs+1, code.spent+h.Steps-start
	}
	return result
}

// pays reports whether looking for a run is worth its cost. A function whose
// inputs never repeat is still tried now and then.
func (t *table) pays() bool {
	if t.credit < -t.cost-caps.Lean {
		t.credit += caps.Memo / 8
		return false
	}
	return true
}

// forgetPartial drops the runs whose shapes may have left out what new names lead to.
func (k *memo) forgetPartial(t *table) {
	for shape, runs := range t.runs {
		if !t.general || slices.ContainsFunc(runs, func(r *run) bool { return r.partial }) {
			k.shelf.drop(t, shape)
		}
	}
}

// A lookup is a call that is looked for in a table.
type lookup struct {
	*table
	args    []abs.Value
	closure *abs.Closure
	// Once they have been read: its inputs, and the table's version then.
	inputs *abs.Inputs
	readAt int
}

// take returns empty inputs, with the room that earlier ones have needed.
func (k *memo) take(names *abs.Footprint) (in *abs.Inputs) {
	if last := len(k.spare) - 1; last >= 0 {
		in, k.spare = k.spare[last], k.spare[:last]
	} else {
		in = new(abs.Inputs)
	}
	in.Reset(k.m.Heap, names)
	return in
}

func (k *memo) release(l *lookup) {
	if l.inputs != nil {
		k.spare, l.inputs = append(k.spare, l.inputs), nil
	}
}

// read walks the inputs of a call.
func (k *memo) read(l *lookup) {
	k.release(l)
	m, in := k.m, k.take(&l.names)
	if !l.general {
		in.Soiled()
	}
	walkCall(in, l.args, l.closure)
	in.Add(3, abs.Bits(m.Mode.Probing, m.Mode.Muted > 0, m.Heap.Numbers.Loose > 0, m.Reached, m.Signs&trace.Others != 0, m.Frame.Own()))
	m.observer.Surroundings(in)
	l.inputs, l.readAt = in, l.version
}

// replay returns the result of a call that it could replay, or nil.
func (k *memo) replay(l *lookup) abs.Value {
	t := l.table
	if len(t.runs) == 0 {
		return nil
	}
	m, start := k.m, k.m.Heap.Steps
	defer func() { t.credit -= m.Heap.Steps - start }()
	k.read(l)
	in := l.inputs
	for _, r := range t.runs[in.Shape] {
		if r.identity != 0 && r.identity != in.Identity || slices.ContainsFunc(r.cycles, func(f *function) bool { return !m.isRunning(f) }) {
			continue
		}
		var renew abs.Marks
		if m.Mode.Rehearsing {
			renew = abs.Volatile
		}
		if c := in.Casting(r.mould, renew); c != nil {
			if c.Map(&r.caller.Object, m.Frame); r.effects.Fits(c) {
				t.credit, k.saved = t.credit+r.cost, k.saved+r.cost
				k.shelf.use(r)
				result := k.cast(t, r, c)
				c.Close()
				return result
			}
			c.Close()
		}
	}
	return nil
}

func (m *Machine) isRunning(code *function) bool { return code.active > 0 && m.innermost(code) != nil }

func (m *Machine) innermost(code *function) *Frame {
	f := m.Frame
	for f != nil && f.code != code {
		f = f.Caller
	}
	return f
}

func (k *memo) cast(t *table, r *run, c *abs.Copier) abs.Value {
	m, h := k.m, k.m.Heap
	c.From, c.To = r.user, m.Frame.LastOwn()
	watched := h.Footprint.Watched || r.watched
	h.Footprint.Merge(&t.names)
	h.Footprint.Watched, m.Signs = watched, m.Signs|r.signs
	for _, head := range r.cycles {
		k.cycle(m.innermost(head))
	}
	result := c.Value(r.result)
	for _, w := range r.writes {
		cell := c.Cell(w.Cell)
		if h.Write(cell, c.Value(w.Value)); w.set != nil {
			cell.Set = w.set
		}
	}
	h.Steps += len(r.writes)
	for _, f := range r.called {
		c.Closure(f).Called = h.Tick()
	}
	for _, f := range r.handed {
		c.Closure(f).Handed = h.Tick()
	}
	r.effects.Replay(c)
	if r.doubts {
		m.Doubt, _ = branchOn(m.Doubt, h.Tick())
	}
	if r.asks {
		m.Asked, _ = branchOn(m.Asked, h.Tick())
	}
	if r.ends {
		m.EndContext()
	}
	m.Dead = r.dead
	return result
}

// record runs a call, and remembers the run if it can be replayed.
func (k *memo) record(l *lookup, fn *ir.Func) abs.Value {
	m, h, t := k.m, k.m.Heap, l.table
	h.Tick()
	entry, since, start := m.Depart(), h.Now(), h.Steps
	footprint, outer, signs := h.Footprint, k.dependence, m.Signs
	h.Footprint, k.dependence, m.Signs = abs.Footprint{}, dependence{}, signs&trace.Others
	recording := m.observer.Record()
	m.Ended = false

	result := m.Run(fn, l.args, l.closure)

	ends := m.Ended
	m.Ended = ends || entry.Ended
	r := &run{ends: ends, general: t.general, caller: m.Frame, user: m.Frame.LastOwn(), dead: m.Dead, watched: h.Footprint.Watched, signs: m.Signs, cost: h.Steps - start}
	if t.cost = max(t.cost, r.cost); t.names.Merge(&h.Footprint) {
		t.version++
		k.forgetPartial(t)
	}
	for _, active := range k.cycles {
		if active.Born <= since {
			r.cycles = append(r.cycles, active.code)
			outer.cycle(active)
		}
	}
	// What a general run does to the rest of the program need be done only once.
	repeatable := !k.unrepeatable || k.oldest > since || t.general
	samePath := m.known == entry.known && m.Reached == entry.Reached
	r.doubts, r.asks = m.Doubt != entry.Doubt, m.Asked != entry.Asked
	if repeatable && (r.cost > caps.Memo || t.general) && !m.Mode.Over && (m.Dead && !m.Mode.Probing || !m.Dead && samePath) {
		if l.inputs == nil || l.readAt != t.version {
			exit, exitSigns := m.Depart(), m.Signs
			m.Resume(entry)
			m.Signs = signs
			k.read(l)
			m.resumeLast(exit)
			m.Signs = exitSigns
		}
		if began := h.Steps; k.mould(r, l.inputs, since, entry.Heap, result, recording) {
			r.shelving = shelving{table: t, shape: l.inputs.Shape, size: h.Steps - began}
			k.shelf.put(r)
		}
		t.credit -= h.Steps - start - r.cost
	}
	m.spend(entry)
	inner := k.dependence
	if k.dependence, m.Signs = outer, m.Signs|signs; inner.unrepeatable {
		m.Depends(inner.oldest)
	}
	h.Footprint.Merge(&footprint)
	return result
}

// mould copies the outcome of a run into r, and reports whether all of it has a counterpart.
func (k *memo) mould(r *run, in *abs.Inputs, since abs.Serial, before *abs.Snapshot, result abs.Value, recording Recording) bool {
	c := in.Moulding(since)
	defer c.Close()
	c.Context, r.partial = recording, in.Partial
	if r.result = abs.Zero; !r.dead {
		r.result = c.Value(result)
		for _, w := range k.m.Heap.WritesSince(before) {
			if c.IsOld(w.Cell) && (!r.general || !k.m.Heap.Lasts(w.Cell)) {
				r.writes = append(r.writes, write{abs.Write{Cell: c.Cell(w.Cell), Value: c.Value(w.Value)}, w.Cell.Set})
			}
		}
	}
	// A rehearsal tells a retry from a new request by identities, so they must be
	// the very ones that running the call would give.
	if k.m.Mode.Rehearsing && c.Identities {
		r.identity, c.Failed = in.Identity, c.Failed || c.Marks&in.Marks&abs.Volatile != 0
	}
	for v := range in.Objects {
		f, ok := v.(*abs.Closure)
		if !ok {
			continue
		}
		if f.Called > since {
			r.called = append(r.called, c.Closure(f))
		}
		if f.Handed > since {
			r.handed = append(r.handed, c.Closure(f))
		}
	}
	r.effects = recording.Finish(c, r.general)
	r.mould = c.Mould()
	return !c.Failed || r.general
}
