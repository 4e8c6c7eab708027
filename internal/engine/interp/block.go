package interp

import (
	"go/token"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

func (m *Machine) get(f *Frame, r ir.Reg) abs.Value {
	if r < 0 {
		return f.code.consts[^r]
	}
	v := f.regs[r]
	switch {
	case v == nil:
		// Its definition was skipped along with a branch.
		return m.Heap.NewUnknown(ir.Other, abs.Opaque)
	case m.known != nil:
		return m.known.apply(v)
	}
	return v
}

func (m *Machine) getAll(f *Frame, regs []ir.Reg) []abs.Value {
	if len(regs) == 0 {
		return nil
	}
	values := make([]abs.Value, len(regs))
	for i, r := range regs {
		values[i] = m.get(f, r)
	}
	return values
}

// blocks runs the blocks in a range that some path has arrived at.
func (m *Machine) blocks(f *Frame, from, to int) {
	for i := from; i < to; i++ {
		if heads := f.Func.Blocks[i].Heads; heads > 0 {
			loop := &f.Func.Loops[heads-1]
			if f.pending[i] != nil {
				(&Repetition{m: m, Frame: f, Loop: loop}).runLoop()
			}
			i = loop.End - 1
		} else if a := f.take(i); a != nil {
			m.arrive(f, i, a)
			m.spend(a)
			m.block(f, i)
		}
	}
}

func (f *Frame) take(block int) *Arrival {
	a := f.pending[block]
	f.pending[block] = nil
	return a
}

func (m *Machine) arrive(f *Frame, block int, a *Arrival) {
	m.Resume(a)
	for i, r := range f.Func.Blocks[block].Params {
		f.regs[r] = a.Values[i]
	}
}

// block runs one block and passes the path on.
func (m *Machine) block(f *Frame, index int) { m.blockFrom(f, index, 0) }

func (m *Machine) blockFrom(f *Frame, index, first int) {
	b := &f.Func.Blocks[index]
	m.Heap.Steps += len(b.Instrs) - first + 1
	for i := first; i < len(b.Instrs); i++ {
		in := &b.Instrs[i]
		f.At = in
		switch in.Op {
		case ir.Branch:
			t := abs.TruthOf(m.get(f, in.Args[0]))
			if f.forced && in.Args[0] >= 0 && t.Firm == abs.Certain {
				t = &abs.Truth{Value: t.Value, Firm: abs.Likely, Arm: t.Arm}
			}
			if !f.Own() && m.Rank == 0 && !m.Mode.Rehearsing {
				t = avoidingPanic(t, f.Func, b)
			} else if m.Rank == 0 && m.Surveying() && in.Args[0] >= 0 {
				m.noteTest(f, index, t)
			}
			ifTrue, ifFalse := m.Split(t)
			if in.Token == token.NEQ && ifTrue != nil {
				ifTrue.Erred = true
			} else if in.Token == token.EQL && ifFalse != nil {
				ifFalse.Erred = true
			}
			m.narrowVariables(f, t.Test, ifTrue, ifFalse)
			m.follow(f, &b.Edges[0], ifTrue)
			m.follow(f, &b.Edges[1], ifFalse)
			return
		case ir.Return:
			m.leave(f, m.getAll(f, in.Args))
			return
		}
		if f.repeats && in.IsCall() {
			continue
		}
		if m.bookmarks != nil && m.bookmarks.inner == f {
			m.leaveBookmark(f, index, i)
		}
		v := m.instr(f, in)
		if m.Detour(); m.Dead {
			f.reprieve.noteEnd(index)
			return
		} else if in.Dst >= 0 {
			f.regs[in.Dst] = v
		}
	}
	if len(b.Edges) == 0 {
		m.Exit() // a panic
		f.reprieve.noteEnd(index)
		return
	}
	m.follow(f, &b.Edges[0], m.Depart())
}

// follow passes on a path, which may be nil. The caller may not use it again.
func (m *Machine) follow(f *Frame, edge *ir.Edge, a *Arrival) {
	if a != nil {
		m.known = a.known
		a.Values = m.getAll(f, edge.Args)
		f.pending[edge.To] = m.absorb(f.pending[edge.To], a)
	}
}

// leave ends a path at a return statement.
func (m *Machine) leave(f *Frame, results []abs.Value) {
	last := len(results) - 1
	fallible := f.Func.Results.At(last) == ir.Error
	m.observer.Returns(results, fallible && (isError(m.Program, results[last]) || m.Rank > f.rank && results[last] != abs.Zero))
	a := m.arrival(m.Path, m.Heap.Last(), results)
	if len(f.Func.Blocks) > 1 {
		a.Heap = m.Heap.Fork()
	}
	// if name == "" { return nil, errNoName } is as much an error path as if err != nil.
	if fallible && !m.Reached {
		switch results[last].(type) {
		case *abs.Error, *abs.Boxed:
			a.Rank++
		}
	}
	// In the play of a success, an answer whose content is rejected is a failure too.
	if fallible && m.Mode.Succeeding && m.Reached {
		if e, made := results[last].(*abs.Error); made && (e.Marks&abs.Reply != 0 || !f.Own() || fetches(f.Func) && e.Born > f.Born) {
			a.Rank++
		} else if m.holdsRefusal(results[last]) {
			a.Rank++
		}
	}
	// A predicate that tests the size of an input is there for its caller to refuse a large one.
	if f.Func.Results == ir.Classes(ir.Bool) {
		f.vouched = m.known.limitsSince(f.given, f.vouched)
	}
	f.returned = m.absorb(f.returned, a)
}

// holdsRefusal reports whether err is of a type of its own, and is made of the answer because a flag
// in that says so, as in if a.Error != nil { return a.Error }. That of a poll follows a test of a state.
func (m *Machine) holdsRefusal(err abs.Value) bool {
	if _, own := err.(*abs.Boxed); !own || !m.Decided.OnFlag() {
		return false
	}
	_, marks := m.Heap.Fingerprint(err)
	return marks&abs.Reply != 0
}

// fetches reports whether fn is there to return data. Its error then says that it has
// none, where that of a poll's condition says "not yet".
func fetches(fn *ir.Func) bool {
	return len(fn.Results) > 1 && fn.Results.At(0) != ir.Bool && !strings.Contains(fn.Name, "$")
}
