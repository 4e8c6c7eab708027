package interp

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Repetition is a loop or a recursive function that is being run.
type Repetition struct {
	Frame *Frame
	Loop  *ir.Loop // nil for a recursion
	// Calls lead from Frame to the first recursive call, if there has been one.
	Calls []abs.Place
	// Round has the notes of the last path that went round a loop, if one did.
	Round Notes

	m          *Machine
	entry      *Arrival
	costlyHead bool // in the latest turn
	// In the rehearsal of a recursion, the paths that have called it.
	rehearsed bool
	next      *Arrival
}

func (r *Repetition) runLoop() {
	m, loop := r.m, r.Loop
	r.entry = r.Frame.take(loop.Head)
	m.observer.Begin(r)
	next := r.entry
	if loop.Indexed {
		next = r.unroll(next)
	}
	// A rehearsal needs the first turn to see that a retry ends with the failure,
	// not with the nil that its error variable held before the first attempt.
	if next != nil && m.Mode.Rehearsing && !loop.Items {
		loose := m.Heap.Numbers.Loose
		m.Heap.Numbers.Loose = 0
		next = r.turn(next)
		m.Heap.Numbers.Loose = loose
	}
	if next != nil {
		m.Heap.Numbers.Loose++
		r.anyTurn(next)
		m.Heap.Numbers.Loose--
	}
	m.observer.End(r)
}

// Exits yields the paths that have left a loop.
func (r *Repetition) Exits(yield func(*Arrival) bool) {
	for _, a := range r.Frame.pending[r.Loop.End:] {
		if a != nil && !yield(a) {
			return
		}
	}
}

// turn runs the loop once and returns the path that goes round, if one does.
func (r *Repetition) turn(a *Arrival) *Arrival {
	m, f, loop := r.m, r.Frame, r.Loop
	m.arrive(f, loop.Head, a)
	start := m.Heap.Steps + m.memo.saved
	m.block(f, loop.Head)
	r.costlyHead = m.Heap.Steps+m.memo.saved-start > caps.Costly
	return r.rest(loop.Head)
}

// rehearsedTurn is turn for a play, which may go on from a bookmark.
func (r *Repetition) rehearsedTurn(a *Arrival) *Arrival {
	mark := r.m.bookmarks.begin(r)
	if mark == nil {
		return r.turn(a)
	}
	r.m.goOn(r.Frame, mark)
	return r.rest(mark.block)
}

// rest runs the loop's blocks after one, and returns the path that goes round, if one does.
func (r *Repetition) rest(block int) *Arrival {
	r.m.blocks(r.Frame, block+1, r.Loop.End)
	next := r.Frame.take(r.Loop.Head)
	if next != nil {
		r.Round = next.Notes
	}
	return next
}

// unroll runs the turns for which the test of the index can be decided, as in a
// range over options or middleware.
func (r *Repetition) unroll(next *Arrival) *Arrival {
	m, f, loop := r.m, r.Frame, r.Loop
	head := &f.Func.Blocks[loop.Head]
	loose, until := m.Heap.Numbers.Loose, m.Heap.Steps+caps.Unrolled
	if !f.Own() || m.General != 0 {
		until -= caps.Unrolled - caps.Lean
	}
	var length int64
	for turns := 0; next != nil && turns <= caps.Elements && m.Heap.Steps < until && !m.Fuel.Spent(); turns++ {
		// The index is exact even inside a loop whose own counters are not.
		m.Heap.Numbers.Loose = 0
		m.Mode.Muted++
		t := r.test(next)
		m.Mode.Muted--
		if t.Marks&abs.Input != 0 {
			m.observer.Feed(true)
		}
		if m.Dead || t.Firm != abs.Certain && t.Marks&abs.Counted == 0 {
			break
		}
		// A work list that grows on a guess would never be used up.
		if turns == 0 {
			length = r.guessedLength()
		} else if r.guessedLength() > length {
			break
		}
		// The head of for i := range len(items) is also its body.
		if m.Surveying() && slices.ContainsFunc(head.Instrs, func(in ir.Instr) bool { return in.IsCall() }) {
			t = r.test(next)
		}
		edge := &head.Edges[1]
		if t.Value {
			edge = &head.Edges[0]
		}
		m.follow(f, edge, m.Depart())
		next = r.rest(loop.Head)
	}
	m.Heap.Numbers.Loose = loose
	return next
}

// test runs the head of the loop, and returns what it branches on.
func (r *Repetition) test(a *Arrival) *abs.Truth {
	m, f := r.m, r.Frame
	instrs := f.Func.Blocks[r.Loop.Head].Instrs
	m.arrive(f, r.Loop.Head, a)
	for i := range len(instrs) - 1 {
		f.At = &instrs[i]
		if v := m.instr(f, f.At); f.At.Dst >= 0 {
			f.regs[f.At.Dst] = v
		}
	}
	m.Heap.Steps += len(instrs)
	return abs.TruthOf(m.get(f, instrs[len(instrs)-1].Args[0]))
}

// guessedLength returns the length that the head of the loop has just tested, if that counts only the elements seen.
func (r *Repetition) guessedLength() (length int64) {
	instrs := r.Frame.Func.Blocks[r.Loop.Head].Instrs
	for i := range instrs {
		if in := &instrs[i]; in.Op == ir.Builtin && in.Dst >= 0 {
			if n, ok := r.Frame.regs[in.Dst].(*abs.Number); ok && n.Marks&abs.Counted != 0 {
				length = n.N
			}
		}
	}
	return length
}

// anyTurn runs one turn that stands for all the rest.
func (r *Repetition) anyTurn(a *Arrival) {
	m, f, loop := r.m, r.Frame, r.Loop
	before := slices.Clone(f.pending[loop.End:])
	start := m.Widen(r.widenCells(a))
	if !m.Mode.Rehearsing {
		r.widenLists(start.Values)
	}
	first := slices.Clone(start.Values)
	next := r.turn(start)
	if next == nil {
		return
	}
	r.secondTurn(first, next)
	// for i := 0; i < len(items); i += len(items) / shares
	if loop.Indexed && !loop.Items && slices.ContainsFunc(next.Values, r.scalesWithInput) {
		m.observer.Feed(false)
	}
	// The test at the head may end the loop after that turn.
	if slices.ContainsFunc(f.Func.Blocks[loop.Head].Edges, r.leaves) {
		m.Mode.Muted++
		m.arrive(f, loop.Head, next)
		// In for work() {}, the test is the whole turn, which has just been run for any turn.
		f.repeats = r.costlyHead && !m.Mode.Rehearsing
		m.block(f, loop.Head)
		f.repeats = false
		m.Mode.Muted--
		clear(f.pending[loop.Head:loop.End])
	} else if !m.Mode.Rehearsing {
		r.fillLists(first, next.Values)
	}
	if !slices.Equal(before, f.pending[loop.End:]) || m.Mode.Rehearsing {
		return
	}
	// Something that was not seen, such as another goroutine, must end the loop.
	for edge := range r.exitEdges {
		m.follow(f, edge, &Arrival{Path: next.Path, Heap: next.Heap})
	}
}

// widenLists lets the lists that go round the loop be longer than they are when it starts.
func (r *Repetition) widenLists(values []abs.Value) {
	blocks := r.Frame.Func.Blocks[r.Loop.Head:r.Loop.End]
	for _, b := range blocks {
		for i := range b.Instrs {
			if in := &b.Instrs[i]; in.Op == ir.Builtin && in.In.At(0) == ir.Slice {
				if at := slices.Index(blocks[0].Params, in.Args[0]); at >= 0 {
					values[at] = r.m.Heap.Stale(values[at], ir.Slice)
				}
			}
		}
	}
}

// fillLists is for the paths that leave in the middle of a turn, with a list that is still empty
// and that the rest of the turn appends to. They may well have been round before.
func (r *Repetition) fillLists(first, next []abs.Value) {
	head := &r.Frame.Func.Blocks[r.Loop.Head]
	for i, list := range first {
		grown, appended := next[i].(*abs.Slice)
		if !appended || !abs.IsEmpty(list) || abs.IsEmpty(grown) {
			continue
		}
		filled := r.m.Heap.NewUnknown(ir.Slice, abs.MarksOf(grown)&abs.Input)
		// An exit may have met a path that goes past the loop, so the value does not tell which it is.
		for edge := range r.exitEdges {
			for at, reg := range edge.Args {
				if exit := r.Frame.pending[edge.To]; exit != nil && reg == head.Params[i] && abs.IsEmpty(exit.Values[at]) {
					exit.Values[at] = filled
				}
			}
		}
	}
}

// exitEdges yields the edges that leave the loop.
func (r *Repetition) exitEdges(yield func(*ir.Edge) bool) {
	for _, b := range r.Frame.Func.Blocks[r.Loop.Head:r.Loop.End] {
		for i := range b.Edges {
			if r.leaves(b.Edges[i]) && !yield(&b.Edges[i]) {
				return
			}
		}
	}
}

func (r *Repetition) scalesWithInput(index abs.Value) bool {
	if captured, ok := index.(*abs.Cell); ok {
		index = r.m.Heap.Shallow(captured)
	}
	n, ok := index.(*abs.Number)
	return ok && n.Marks&(abs.Input|abs.Sized) == abs.Input|abs.Sized
}

func (r *Repetition) leaves(e ir.Edge) bool { return e.To < r.Loop.Head || e.To >= r.Loop.End }

// widenCells is Widen for the counters that live in cells, as a closure makes them.
func (r *Repetition) widenCells(a *Arrival) *Arrival {
	m, f := r.m, r.Frame
	m.arrive(f, r.Loop.Head, a)
	widen := func(pointer abs.Value) {
		if c, ok := pointer.(*abs.Cell); ok && c.Class == ir.Int {
			m.Heap.Write(c, m.Heap.Numbers.Of(m.Heap.Load(c), ir.Int).Widened())
		}
	}
	for _, v := range a.Values {
		widen(v)
	}
	for _, b := range f.Func.Blocks[r.Loop.Head:r.Loop.End] {
		for i := range b.Instrs {
			if in := &b.Instrs[i]; in.Op == ir.Store && in.Args[0] >= 0 {
				widen(f.regs[in.Args[0]])
			}
		}
	}
	return m.Depart(a.Values...)
}

// Widen forgets which turn of a loop it is.
func (m *Machine) Widen(a *Arrival) *Arrival {
	wide := a.clone()
	for i, v := range wide.Values {
		switch v := v.(type) {
		case *abs.Number:
			wide.Values[i] = v.Widened()
		case *abs.Truth:
			if !m.Mode.Rehearsing {
				wide.Values[i] = &abs.Truth{}
			}
		case abs.Text:
			// A rehearsal sends the same text again, but in a survey a test of it may go either way.
			id := v.Identity()
			if !m.Mode.Rehearsing {
				id = abs.Mix(id, 1)
			}
			wide.Values[i] = m.Heap.Derived(ir.String, id, 0)
		case abs.Constant:
			if !m.Mode.Rehearsing {
				wide.Values[i] = abs.Hedge(v)
			}
		}
	}
	return wide
}

// A Turn runs a repetition once. It returns the path that goes round, and whether another one leaves.
type Turn func(from *Arrival) (again *Arrival, left bool)

// Again lets rehearse run the repetition anew, from start, which has seen some
// attempts already. Afterwards the frame is as it was.
func (r *Repetition) Again(rehearse func(start *Arrival, attempts int, turn Turn)) {
	f := r.Frame
	saved := f.setAside()
	if r.Loop == nil {
		r.rehearsed = true
		rehearse(r.entry, 0, r.recursiveTurn)
		r.rehearsed = false
	} else {
		start, attempts := r.afterFailure()
		rehearse(start, attempts, func(a *Arrival) (*Arrival, bool) {
			clear(f.pending)
			next := r.rehearsedTurn(a)
			if slices.ContainsFunc(f.pending, func(a *Arrival) bool { return a != nil && a.Reached }) {
				r.m.Signs |= trace.Left
			}
			return next, slices.ContainsFunc(f.pending, func(a *Arrival) bool { return a != nil })
		})
	}
	*f.activity = saved
}

// setAside returns the frame's activity, for the caller to put back, and leaves it a copy to run a turn on.
func (f *Frame) setAside() activity {
	saved := *f.activity
	f.regs, f.pending, f.deferred = slices.Clone(f.regs), make([]*Arrival, len(f.pending)), slices.Clip(f.deferred)
	return saved
}

// afterFailure returns the path that enters a loop such as that of
// err := try(); for err != nil { err = try() }, and the attempts that came before.
func (r *Repetition) afterFailure() (entry *Arrival, attempts int) {
	h := r.m.Heap
	entry = r.entry.clone()
	for i, v := range entry.Values {
		if _, hedged := v.(*abs.OneOf); (hedged || abs.IsClass(v, ir.Error)) && r.testsForNil(i) {
			attempts, entry.Values[i] = 1, h.Join(abs.Zero, &abs.Error{Object: h.NewObject(), ID: h.Fresh(), Vague: true}, 0)
		}
	}
	return entry, attempts
}

// testsForNil reports whether a loop's condition compares a parameter of its head.
func (r *Repetition) testsForNil(param int) bool {
	blocks, loop := r.Frame.Func.Blocks, r.Loop
	reg := blocks[loop.Head].Params[param]
	// The condition may have two parts.
	return slices.ContainsFunc(blocks[loop.Head:min(loop.Head+2, loop.End)], func(b ir.Block) bool {
		return slices.ContainsFunc(b.Instrs, func(in ir.Instr) bool { return in.Op == ir.Binary && slices.Contains(in.Args, reg) })
	})
}

// Advanced reports whether the turn of a loop from one path to the next may have changed what later turns do.
func Advanced(from, to *Arrival) bool {
	for i, v := range to.Values {
		if abs.Advances(from.Values[i], v) {
			return true
		}
	}
	return abs.Advanced(from.Heap, to.Heap)
}
