// Package effects gives meaning to what the interpreter runs: contexts and their
// limits, connections, goroutines, timers and network operations. It is also the
// API that library models use, and it knows no library itself.
package effects

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Model stands in for a library function. It returns the call's result, or nil
// for an unknown one.
type Model func(*Call) abs.Value

// A Library says what the functions without a summary do.
type Library interface {
	// Model returns the model of a function, if it has one, and its role.
	Model(name string, in ir.Classes) (Model, ir.Role)
	// Global returns what makes the value of a package variable, if it is known.
	Global(name string) Model
	// Covers reports whether the library stands in for the package's source.
	Covers(pkg string) bool
	// Exercise returns what uses a value that an entry hands to its caller, such
	// as a router or a client, if anything does.
	Exercise(typeName string, class ir.Class) Model
	// Unresolved returns the model for a dynamic call that cannot be resolved but
	// whose signature says what it is, if it does.
	Unresolved(in, out ir.Classes) Model
	// Mirrored returns the library's method of which that of an interface is a copy, or "".
	// The classes leave out the receiver.
	Mirrored(method string, in, out ir.Classes, linked []ir.Library) string
	// BySignature returns the model for a call that uses the network in a way that is not known.
	BySignature(reason trace.Reason) Model
	// Wrap returns the result of an unseen function that puts a reader around an answer, or nil.
	Wrap(*Call) abs.Value
	// Conduct says what a call does that only fixes care about.
	Conduct(*Call) Conduct
}

// An Observer steers the survey.
type Observer interface {
	// Reaches is told of each call in the user's code that the survey comes to, and
	// Loses of one that it could not follow.
	Reaches(in *ir.Instr)
	Loses(in *ir.Instr, reason trace.Reason)
	// Counts reports whether a call of the user's can reach the network by itself.
	Counts(in *ir.Instr) bool
	// Implementations returns the methods in sight that a call through an interface can reach the network by.
	Implementations(in *ir.Instr) []*ir.Func
	// IsClosed reports whether those are the user's, in a program that has no others.
	IsClosed(in *ir.Instr) bool
	// Makers returns the user's methods that a call through an interface can have make its result.
	Makers(in *ir.Instr) []*ir.Func
	// StaysLocal reports whether a dynamic call is known by what it can call not to use the network.
	StaysLocal(in *ir.Instr) bool
	// OnlyComputes reports whether no function of a third party's package uses the network.
	OnlyComputes(fn *ir.Func) bool
	// IsClientCall reports whether a third party's function may use the network for its caller.
	IsClientCall(fn *ir.Func) bool
	// MayAwaitReply reports whether one that cannot fail may yet wait for an answer from the network.
	MayAwaitReply(fn *ir.Func) bool
	// Repeats is told of a repetition that has been surveyed and has operations in it.
	Repeats(r *Repetition)
	// IsStale reports whether the root has been surveyed before, and has so far come to no new call.
	IsStale() bool
	// Reenters is told of a loop, or a link of a chain, that was surveyed from inside a call that it makes.
	Reenters(fn *ir.Func)
}

// A World is the state of one package's survey.
type World struct {
	M    *interp.Machine
	Root *Root
	Play *Play // set during a rehearsal

	kit      Kit
	pkg      string
	main     bool
	library  Library
	observer Observer
	scope    *Scope

	tap        func(*Op)         // see LeavesOpen
	asked      []abs.Value       // the contexts whose Deadline methods are running
	nested     int               // models that are running other models
	hooks      map[string]bool   // the functions that transports call to dial
	talkers    map[*ir.Func]bool // the third parties' functions that have been seen to use the network
	methods    map[string][]*ir.Func
	wanting    map[string][]*ir.Func
	unwired    map[string]int // by type: see isData
	remembered map[any]any
	seenEvents map[eventKey]bool // room for lastingEvents
}

// A Root is the survey of one function and of all that it starts.
type Root struct {
	Operations []*Operation
	Gaps       []*Operation
	Shortcuts  []abs.Place // the calls that are left to the survey of another package
	Local      []abs.Place // the user's calls that turn out to need no network
	Callbacks  []*Callback
	Servers    []*trace.Server
	Drains     []*trace.Limit // see trace.Trace
	Signs      trace.Signs    // of all its code
	// StopSignals are the contexts that the code waits to end. They say how long
	// something lives, not how long a call may take.
	StopSignals map[abs.ID]bool
	Ended       map[*abs.Cell]bool  // the connections that are closed, and the cancellers that are used
	Freed       map[abs.Serial]bool // the slots that are given back while their goroutine runs

	routes    []*trace.Route
	mounts    map[*trace.Route]bool // those that only lead to others
	reporters map[*abs.Cell][]*Scope
	tended    map[abs.Value]bool // see noteTending
	served    map[abs.ID]bool    // the routes, with the limits around them
	runs      map[*ir.Func]bool  // see Runs, which has been through indexed operations
	indexed   int
	shown     map[abs.ID]*Operation // see World.sift
	events    []event
	diary     diary
	blind     int // how often a third party's code has gone out of sight
	tidy      int // see mergeAlike
}

func newRoot() *Root {
	return &Root{
		StopSignals: map[abs.ID]bool{}, Ended: map[*abs.Cell]bool{}, Freed: map[abs.Serial]bool{},
		reporters: map[*abs.Cell][]*Scope{}, served: map[abs.ID]bool{}, runs: map[*ir.Func]bool{}, mounts: map[*trace.Route]bool{},
		tended: map[abs.Value]bool{}, shown: map[abs.ID]*Operation{},
	}
}

// New returns the world of a package.
func New(pkg interp.Package, program *ir.Program, library Library, observer Observer) *World {
	w := &World{pkg: pkg.Path, main: pkg.Main, library: library, observer: observer, hooks: map[string]bool{}, talkers: map[*ir.Func]bool{}, methods: map[string][]*ir.Func{}, wanting: map[string][]*ir.Func{}, unwired: map[string]int{}, remembered: map[any]any{}, seenEvents: map[eventKey]bool{}}
	w.M = interp.New(pkg, program, watcher{calls{w}, control{w}, recorder{w}})
	w.M.Heap.Watch, w.M.Tells = [2]string{StatusField, "Status"}, "Method"
	w.kit = Kit{&w.M.Heap.Numbers, Values{w}, Errors{w}, Contexts{w}, Timers{w}, Tasks{w}, Slots{w}, Conns{w}, Net{w}, Servers{w}}
	return w
}

// watcher is the world as the interpreter sees it.
type watcher struct {
	calls
	control
	recorder
}

// NewRoot starts on a root, with the heap as it was before any.
func (w *World) NewRoot() {
	w.M.Heap.Reset()
	w.M.Path, w.M.Frame, w.M.Signs, w.scope, w.Root = w.newPath(), nil, 0, nil, newRoot()
}

// RunEntry runs the code of an entry. With hook, it dials or carries data for a
// caller that has limits of its own. Of an object's method, or a function that
// a model calls, via is its Callback.Via.
func (w *World) RunEntry(entry *trace.Entry, via abs.Place, hook bool, run func()) {
	w.runEntry(&Scope{Kind: EntryScope, Entry: entry, Place: via, hook: hook, firstCallback: len(w.Root.Callbacks)}, run)
	w.Root.Signs = w.M.Signs
}

// repeatsItself reports whether the servers and callbacks that the code sets up now were run by an earlier root.
func (w *World) repeatsItself() bool {
	stale := w.observer.IsStale()
	if stale {
		w.M.Depends(0)
	}
	return stale
}

// IsDialHook reports whether the code has given a function to a transport, to dial with.
func (w *World) IsDialHook(fn *ir.Func) bool { return w.hooks[fn.Name] }

// Settle lets the callbacks that an entry has made see the heap at its end.
func (w *World) Settle(abs.Value) { w.settleCallbacks(w.scope.firstCallback) }

// Exercise uses the clients and routers that an entry returns, as its caller will.
func (w *World) Exercise(results abs.Value) {
	m := w.M
	if w.Settle(results); w.repeatsItself() {
		return
	}
	for i := range len(m.Frame.Func.Results) {
		class := m.Frame.Func.Results.At(i)
		if class != ir.Response {
			w.kit.Net.handOut(abs.Result(results, i), 0)
		}
		for _, v := range abs.Alternatives(abs.Result(results, i)) {
			if use := w.library.Exercise(abs.TypeOf(v), class); use != nil && v != abs.Zero {
				before := m.Depart()
				w.runModel(use, "", nil, []abs.Value{v}, interp.Signature{})
				m.Resume(before)
			}
		}
	}
}
