package interp

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/trace"
)

// A Path is what is known about one way through the code, besides its heap.
type Path struct {
	// Rank counts the fallbacks and error branches taken. Where paths meet, the
	// lowest wins: what an error path leaves behind is not used afterwards.
	Rank int32
	Dead bool
	Conditions
	Notes Notes

	// In a rehearsal only.
	Reached bool   // the path has been through the operation in this turn
	Doubt   *Doubt // branches on a test of the failure that could not be worked out
	Asked   *Doubt // branches on what another operation of this attempt answered

	known *narrowing
}

// Conditions are what the tests in the active functions say about a path.
type Conditions struct {
	AfterDone bool // a context has ended, so what follows is clean-up
	Ended     bool // that is so on every way here, and thus for the caller too
	Erred     bool // the user's code has found an error
	Untimed   bool // a third party has found that the entry's caller sets no duration
	Picked    bool // it is taken only for one kind of input
	Decided   Decisions
}

// EndContext notes that the path has waited for the end of a context.
func (c *Conditions) EndContext() { c.AfterDone, c.Ended = true, true }

// Notes are what the Observer knows about a path. They are immutable.
type Notes interface {
	Merge(other Notes) Notes
}

// An Arrival is a path that waits at a block or at the end of a function.
type Arrival struct {
	Path
	Heap   *abs.Snapshot
	Values []abs.Value
}

// Depart returns the current path, to be resumed later with some values.
func (m *Machine) Depart(values ...abs.Value) *Arrival {
	return m.arrival(m.Path, m.Heap.Fork(), values)
}

// arrival makes one, from a spent one if it can. Every jump takes one.
func (m *Machine) arrival(path Path, heap *abs.Snapshot, values []abs.Value) *Arrival {
	last := len(m.spent) - 1
	if last < 0 {
		return &Arrival{path, heap, values}
	}
	a := m.spent[last]
	a.Path, a.Heap, a.Values, m.spent = path, heap, values, m.spent[:last]
	return a
}

// spend says that nothing refers to a any more. It may be nil.
func (m *Machine) spend(a *Arrival) {
	if a != nil {
		m.spent = append(m.spent, a)
	}
}

// absorb is Merge for a path b to which nothing else refers.
func (m *Machine) absorb(a, b *Arrival) *Arrival {
	merged := m.Merge(a, b)
	if merged != b {
		m.spend(b)
	}
	return merged
}

// Resume goes on with the path a. If there is none, the current path ends.
func (m *Machine) Resume(a *Arrival) {
	if a == nil {
		m.Dead = true
		return
	}
	m.Heap.Switch(a.Heap)
	m.Path = a.Path
}

// resumeLast is Resume for a path that is not resumed again.
func (m *Machine) resumeLast(a *Arrival) {
	m.Resume(a)
	m.spend(a)
}

// Exit ends the current path as the end of the program does.
func (m *Machine) Exit() {
	if m.Mode.Probing && (m.stores.exited == nil || m.Rank <= m.stores.exited.Rank) {
		m.stores.exited = m.Depart()
	}
	m.Dead = true
	m.Signs |= trace.Exits
}

// Merge returns a path that stands for both, either of which may be nil. It may switch the heap.
func (m *Machine) Merge(a, b *Arrival) *Arrival {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case a.Reached != b.Reached:
		// A rehearsal asks what happens given that the operation ran.
		if a.Reached {
			return a
		}
		return b
	case a.Rank < b.Rank:
		return m.outrank(a, b)
	case b.Rank < a.Rank:
		return m.outrank(b, a)
	}
	var choice abs.Marks
	if a.Doubt != b.Doubt {
		choice = abs.Failure
	} else if a.Asked != b.Asked {
		choice = abs.Reply
	}
	merged := m.arrival(a.merge(&b.Path), nil, make([]abs.Value, len(a.Values)))
	for i := range a.Values {
		if merged.Values[i] = tellsEnd(a, b, i); merged.Values[i] == nil {
			merged.Values[i] = m.Heap.Join(a.Values[i], b.Values[i], choice)
		}
	}
	merged.Heap = m.Heap.Merge(a.Heap, b.Heap, choice, false)
	return merged
}

func (p Path) merge(q *Path) Path {
	p.AfterDone, p.Ended, p.Picked = p.AfterDone || q.AfterDone, p.Ended && q.Ended, p.Picked && q.Picked
	p.Erred, p.Untimed = p.Erred && q.Erred, p.Untimed && q.Untimed
	p.Decided.last = p.Decided.last.common(q.Decided.last)
	if p.Notes != q.Notes {
		p.Notes = p.Notes.Merge(q.Notes)
	}
	p.Doubt, p.Asked, p.known = mergeDoubts(p.Doubt, q.Doubt), mergeDoubts(p.Asked, q.Asked), p.known.common(q.known)
	return p
}

// tellsEnd returns the join of value i of two paths if that is a boolean which says
// whether a context has ended, as the result of sleep(ctx) does. Otherwise it is nil.
func tellsEnd(a, b *Arrival, i int) abs.Value {
	if a.AfterDone == b.AfterDone {
		return nil
	}
	if a.AfterDone {
		a, b = b, a
	}
	going, _ := a.Values[i].(*abs.Truth)
	ended, _ := b.Values[i].(*abs.Truth)
	if going == nil || ended == nil || going.Firm != abs.Certain || !ended.Is(!going.Value) {
		return nil
	}
	return &abs.Truth{Value: going.Value, Firm: abs.Likely, Marks: abs.Ending}
}

// Split divides the current path by a test. Either result may be nil.
func (m *Machine) Split(t *abs.Truth) (ifTrue, ifFalse *Arrival) {
	if t.Marks&(abs.Tally|abs.Stepped) != 0 {
		m.observer.Test(t)
	}
	if t.Firm == abs.Certain && t.Arm == nil {
		if t.Value {
			return m.Depart(), nil
		}
		return nil, m.Depart()
	}
	ifFalse = m.Depart()
	if t.Arm != nil {
		m.observer.Take(t.Arm)
	}
	ifTrue = m.Depart()
	if t.Test != nil && t.When {
		teach(t.Test, &ifTrue.Path, &ifFalse.Path)
	} else if t.Test != nil {
		teach(t.Test, &ifFalse.Path, &ifTrue.Path)
	}
	unexpected := &ifTrue
	if t.Value {
		unexpected = &ifFalse
	}
	switch rehearsing := m.Mode.Rehearsing; {
	// In a rehearsal, nothing goes wrong but the operation.
	case t.Firm == abs.Certain, rehearsing && (t.Firm == abs.Likely || t.Firm == abs.Expected && m.Reached):
		m.spend(*unexpected)
		*unexpected = nil
	case t.Firm == abs.Expected && t.Marks&abs.Soft != 0 && !rehearsing:
		// Each backend that a setting can choose is as good as the default one.
	case t.Firm != abs.Open:
		(*unexpected).Rank++
		(*unexpected).Untimed = m.Untimed || t.Marks&abs.Callers != 0 && m.InThirdParty()
		if t.Marks&abs.Ending != 0 {
			(*unexpected).EndContext()
		}
	case rehearsing && t.Marks&abs.Failure != 0:
		ifTrue.Doubt, ifFalse.Doubt = branchOn(m.Doubt, m.Heap.Tick())
	case rehearsing && t.Marks&abs.Reply != 0 && m.Signs&trace.Others != 0 && !m.Reached:
		ifTrue.Asked, ifFalse.Asked = branchOn(m.Asked, m.Heap.Tick())
	}
	return ifTrue, ifFalse
}

// Each runs f for every value on a path of its own, and joins the results.
func (m *Machine) Each(values []abs.Value, f func(abs.Value) abs.Value) abs.Value {
	if len(values) == 1 {
		return f(values[0])
	}
	start := m.Depart()
	var end *Arrival
	for _, v := range values {
		m.Resume(start)
		if result := f(v); !m.Dead {
			end = m.absorb(end, m.Depart(result))
		}
	}
	m.spend(start)
	result := abs.Zero
	if end != nil {
		result = end.Values[0]
	}
	m.resumeLast(end)
	return result
}

// Aside runs f as something that may or may not have happened by the time the
// current path goes on.
func (m *Machine) Aside(f func()) {
	before := m.Depart()
	switch f(); {
	case m.Dead:
	case m.Reached && !before.Reached:
		before.Reached, before.Doubt, before.Heap = true, m.Doubt, m.Heap.Fork()
	default:
		before.Heap = m.Heap.Merge(before.Heap, m.Heap.Fork(), 0, false)
	}
	m.resumeLast(before)
}

// Quietly runs f for what it does to the heap. If it never returns, the path goes on as if it had not run.
func (m *Machine) Quietly(f func()) {
	before := m.Depart()
	m.Mode.Muted++
	f()
	if m.Mode.Muted--; !m.Dead {
		before.Heap = m.Heap.Fork()
	}
	m.resumeLast(before)
}

// Trial runs f for its result, and then goes on as if it had not run.
func (m *Machine) Trial(f func()) {
	before := m.Depart()
	m.Mode.Muted++
	f()
	m.Mode.Muted--
	m.resumeLast(before)
}
