package interp

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Bookmarks spare the plays of one operation the way to its first attempt, which is the same however
// that ends. The first play leaves one in each function on the way, and the others go on from there.
type Bookmarks struct {
	way    []bookmark // from the loop's function inwards
	base   int        // the depth of that
	head   int        // the block that heads the loop
	left   int        // how many have been left
	closed bool       // the first play is over
	// calling is 1 + the index of the one whose call has begun, and has not come to a function yet.
	calling int
	inner   *Frame // that which is to leave the next
}

// A bookmark is a function just before the call that leads to the operation.
type bookmark struct {
	stack abs.ID
	call  *ir.Instr

	block, instr int
	born         abs.Serial
	activity     activity
	path         Arrival
	signs        trace.Signs
	watched      bool
}

// NewBookmarks returns those for the way from a loop in outer to an instruction of f.
func NewBookmarks(outer, f *Frame, in *ir.Instr) *Bookmarks {
	b := &Bookmarks{way: make([]bookmark, f.Depth-outer.Depth+1), base: outer.Depth}
	for ; f != nil && f.Depth >= outer.Depth; f, in = f.Caller, f.From {
		b.way[f.Depth-b.base] = bookmark{stack: f.Stack, call: in}
	}
	return b
}

// WithBookmarks runs the first turn of a play, which reports whether it came to the operation.
func (m *Machine) WithBookmarks(b *Bookmarks, turn func() bool) {
	if !m.memo.off {
		m.bookmarks = b
	}
	if !turn() && !b.closed {
		b.left = 0
	}
	m.bookmarks, b.closed, b.calling, b.inner = nil, true, 0, nil
}

// Detour notes that a model has a hand in the current call. What it makes would be new in each play.
func (m *Machine) Detour() {
	if m.bookmarks != nil {
		m.bookmarks.calling = 0
	}
}

// leaveBookmark is told of each call that the frame Bookmarks.inner makes.
func (m *Machine) leaveBookmark(f *Frame, block, instr int) {
	b := m.bookmarks
	mark := &b.way[b.left]
	if f.At != mark.call {
		return
	}
	b.inner = nil
	// An inner loop keeps state of its own.
	for i := range f.Func.Loops {
		if l := &f.Func.Loops[i]; l.Head <= block && block < l.End && (b.left > 0 || l.Head > b.head) {
			return
		}
	}
	mark.block, mark.instr, mark.born, mark.activity = block, instr, f.Born, f.clone()
	mark.path, mark.signs, mark.watched = Arrival{Path: m.Path, Heap: m.Heap.Fork()}, m.Signs, m.Heap.Footprint.Watched
	b.left++
	b.calling = b.left
}

// enter is told that the body of f begins. It returns the bookmark to go on from, or nil.
func (b *Bookmarks) enter(f *Frame) *bookmark {
	if b == nil || b.calling == 0 {
		return nil
	}
	next := b.calling
	switch b.calling = 0; {
	case next == len(b.way) || b.way[next].stack != f.Stack:
	case !b.closed:
		b.inner = f
	case next < b.left:
		return &b.way[next]
	}
	return nil
}

// begin is told that a turn of r begins. It returns the bookmark to go on from, or nil.
func (b *Bookmarks) begin(r *Repetition) *bookmark {
	switch {
	case b == nil:
	case !b.closed:
		b.head, b.inner = r.Loop.Head, r.Frame
	case b.left > 0:
		return &b.way[0]
	}
	return nil
}

// goOn runs the rest of the block in which a bookmark of f lies.
func (m *Machine) goOn(f *Frame, mark *bookmark) {
	*f.activity, f.Born, m.bookmarks.calling = mark.activity.clone(), mark.born, f.Depth-m.bookmarks.base+1
	m.Resume(&mark.path)
	m.Signs, m.Heap.Footprint.Watched = m.Signs|mark.signs, m.Heap.Footprint.Watched || mark.watched
	m.blockFrom(f, mark.block, mark.instr)
}

// clone returns a copy that shares nothing which running it would change.
func (a *activity) clone() activity {
	twin := *a
	twin.regs, twin.pending, twin.deferred, twin.returned = slices.Clone(a.regs), slices.Clone(a.pending), slices.Clone(a.deferred), a.returned.clone()
	for i, waiting := range a.pending {
		twin.pending[i] = waiting.clone()
	}
	return twin
}

func (a *Arrival) clone() *Arrival {
	if a == nil {
		return nil
	}
	return &Arrival{a.Path, a.Heap, slices.Clone(a.Values)}
}
