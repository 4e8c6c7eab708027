package interp

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Frame is one activation of a function.
type Frame struct {
	abs.Object
	Func   *ir.Func
	Caller *Frame
	From   *ir.Instr // the call in Caller
	At     *ir.Instr // the instruction being run
	Depth  int
	Stack  abs.ID // identifies the chain of calls that led here
	// Note is the Observer's.
	Note FrameNote

	*callee
	*activity
}

// A callee is what a frame runs. A large program keeps a million frames after they have
// returned, so most share their function's.
type callee struct {
	code *function
	// Value is the name of the function value through which it was called, if any.
	Value string
	// Functions are the names of the function values among its arguments.
	Functions []string
}

func calleeOf(code *function, args []abs.Value, c *abs.Closure) *callee {
	var names []string
	for _, arg := range args {
		if function, ok := arg.(*abs.Closure); ok {
			names = append(names, function.Name)
		}
	}
	if c == nil && names == nil {
		return &code.plain
	} else if c == nil {
		return &callee{code: code, Functions: names}
	}
	return &callee{code, c.Name, names}
}

// A FrameNote is what the Observer keeps with a frame.
type FrameNote interface {
	Twin(c *abs.Copier) FrameNote
}

// An activity is what a frame needs only while it runs.
type activity struct {
	Args    []abs.Value
	Closure *abs.Closure

	regs     []abs.Value
	pending  []*Arrival // by block
	returned *Arrival
	deferred []deferredCall
	given    *narrowing // what its caller knows
	vouched  *narrowing // see leave
	rank     int32      // of the path that calls it
	forced   bool       // explore even the branches that cannot be taken
	last     bool       // it is the last attempt of a retry by recursion
	repeats  bool       // its calls are not made again, and keep their last results
	retry    *Repetition
	reprieve reprieve
}

type deferredCall struct {
	in   *ir.Instr
	args []abs.Value
}

// spares are the activities of calls that have returned, kept for those to come.
type spares []*activity

func (s *spares) take(fn *ir.Func) *activity {
	var a *activity
	if last := len(*s) - 1; last >= 0 {
		a, *s = (*s)[last], (*s)[:last]
	} else {
		a = new(activity)
	}
	*a = activity{regs: zeroed(a.regs, fn.Regs), pending: zeroed(a.pending, len(fn.Blocks)), deferred: a.deferred[:0]}
	return a
}

func zeroed[T any](spare []T, n int) []T {
	spare = slices.Grow(spare[:0], n)[:n]
	clear(spare)
	return spare
}

// Here returns the place of the current instruction. It is the zero Place outside any function.
func (f *Frame) Here() abs.Place {
	if f == nil {
		return abs.Place{}
	}
	return abs.Place{Func: f.Func, At: f.At.At}
}

// Own reports whether the frame runs the user's code.
func (f *Frame) Own() bool { return f.Func.Site.Own }

// InThirdParty reports whether the code that runs is not the user's.
func (m *Machine) InThirdParty() bool { return m.Frame != nil && !m.Frame.Own() }

// Path returns the calls that lead to the instruction in.
func (f *Frame) Path(in *ir.Instr) trace.Path {
	path := make(trace.Path, f.Depth+1)
	for ; f != nil; f, in = f.Caller, f.From {
		path[f.Depth] = f.Func.SiteAt(in.At)
	}
	return path
}

// Within reports whether f is outer or was called from it.
func (f *Frame) Within(outer *Frame) bool {
	for f != nil && f.Depth > outer.Depth {
		f = f.Caller
	}
	return f == outer
}

// Position identifies an instruction along with the calls that led to it.
func (f *Frame) Position(in *ir.Instr) abs.ID {
	return abs.Mix(f.Stack, abs.ID(in.At.Line)<<20|abs.ID(in.At.Col))
}

// StackOf returns the Stack that a call of fn by the current instruction has.
func (f *Frame) StackOf(fn *ir.Func) abs.ID { return abs.Mix(f.Position(f.At), abs.Hash(fn.Name)) }

// Twin returns the counterpart of a frame, which may be nil.
func (f *Frame) Twin(c *abs.Copier) *Frame {
	// A note can lead to a frame further in, whose callers must all be in their places by then.
	twin, made := f.twinChain(c)
	for t := twin; made > 0; t, made = t.Caller, made-1 {
		if t.Note != nil {
			t.Note = t.Note.Twin(c)
		}
	}
	return twin
}

// twinChain also returns how many frames it has copied. They still have their originals' notes.
func (f *Frame) twinChain(c *abs.Copier) (twin *Frame, made int) {
	twin = abs.Twin(c, f, func(twin *Frame) {
		caller, outer := f.Caller.twinChain(c)
		if !c.IsNew(f.Caller.Born) {
			twin.From = caller.At
		}
		twin.link(caller)
		made = outer + 1
	})
	return twin, made
}

func (f *Frame) link(caller *Frame) {
	f.Caller, f.Depth, f.Stack = caller, caller.Depth+1, abs.Mix(caller.Position(f.From), f.code.hash)
}

func (m *Machine) newFrame(code *function, args []abs.Value, c *abs.Closure) *Frame {
	fn := code.fn
	f := &Frame{Object: m.Heap.NewObject(), Func: fn, Stack: code.hash, callee: calleeOf(code, args, c), activity: m.spares.take(fn)}
	f.Args, f.Closure = args, c
	if m.Frame != nil {
		f.From = m.Frame.At
		f.link(m.Frame)
	}
	if c != nil {
		copy(f.regs[len(fn.Params):], c.Bindings)
	}
	return f
}

// Start runs a function that nothing in sight calls. With forced, it explores even
// the branches that seem impossible. Before it returns, it calls then with the
// results, as if the function's end made a call.
func (m *Machine) Start(fn *ir.Func, args []abs.Value, c *abs.Closure, forced bool, then func(results abs.Value)) {
	f := m.newFrame(m.code.of(fn), args, c)
	f.forced = forced
	if results := m.run(f); !m.Dead && then != nil {
		m.Frame, f.At, f.activity = f, &ir.Instr{Op: ir.Return}, &activity{Args: args, Closure: c}
		then(results)
		m.Frame, f.activity = f.Caller, nil
	}
}

// run runs the function of f to its end and returns its results.
func (m *Machine) run(f *Frame) abs.Value {
	conditions, known := m.Conditions, m.known
	m.Frame, f.given, f.rank, m.Ended = f, known, m.Rank, false
	f.code.active++
	if f.Func.Deadline > 0 || f.Func.Attempts > 0 {
		m.observer.Declared(func() { m.runToEnd(f) })
	} else {
		m.runToEnd(f)
	}
	result := abs.Zero
	if !m.Dead {
		if result = abs.Tuple(f.returned.Values); len(f.returned.Values) == 1 {
			result = f.returned.Values[0]
		}
		if m.Ended && (f.Own() || f.Func.Params.Has(ir.Context)) {
			conditions.EndContext() // it returns only once that has ended
		}
		m.Rank, m.Conditions, m.known = f.rank, conditions, f.vouched.limitsSince(nil, m.known.limitsSince(known, known))
	}
	f.code.active--
	m.spend(f.returned)
	m.Frame, m.spares, f.activity = f.Caller, append(m.spares, f.activity), nil
	return result
}

func (m *Machine) runToEnd(f *Frame) {
	if f.Func.Recursive && m.Surveying() {
		m.recursion(f)
	} else {
		m.body(f, f.Args)
	}
	if m.Resume(f.returned); !m.Dead && len(f.deferred) > 0 {
		m.observer.Deferred(func() { m.runDeferred(f) })
	}
}

func (m *Machine) body(f *Frame, args []abs.Value) {
	copy(f.regs[:len(f.Func.Params)], args)
	f.returned = nil
	clear(f.pending)
	if mark := m.bookmarks.enter(f); mark != nil {
		m.goOn(f, mark)
		m.blocks(f, mark.block+1, len(f.Func.Blocks))
	} else if f.Func.Blocks[0].Heads == 0 {
		m.block(f, 0) // at once, which spares a fork
		m.blocks(f, 1, len(f.Func.Blocks))
	} else {
		f.pending[0] = m.Depart()
		m.blocks(f, 0, len(f.Func.Blocks))
	}
	for m.reprieved(f) {
		m.blocks(f, 0, len(f.Func.Blocks))
	}
}

func (m *Machine) runDeferred(f *Frame) {
	// A deferred call may wrap the error. Only a rehearsal cares how.
	for i, r := range f.Func.Named {
		if m.Reached && r >= 0 && f.Func.Results.At(i) == ir.Error {
			variable := m.Heap.CellAt(m.get(f, r))
			m.Heap.Store(variable, f.returned.Values[i])
			defer func() { f.returned.Values[i] = m.Heap.Load(variable) }()
		}
	}
	for _, d := range slices.Backward(f.deferred) {
		f.At = d.in
		// It may have been deferred on another path, so it cannot end this one.
		before := m.Depart()
		if m.call(d.in, d.args); m.Dead {
			m.Resume(before)
		}
		m.spend(before)
	}
}
