// Package interp runs summaries on abstract values. It follows calls, takes both
// ways at every test that it cannot decide, and joins the values where paths meet.
// It remembers a run by the inputs that it read, and replays it for the next call
// that has the same.
//
// It knows neither the network nor any library: those are its Observer's.
package interp

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Machine runs the functions of one package, with all that they call.
type Machine struct {
	Heap    *abs.Heap
	Program *ir.Program
	Path           // the one that is being run
	Frame   *Frame // the innermost
	Mode    Mode
	// Signs gains what a rehearsal shows besides its attempts.
	Signs trace.Signs
	// Pick is that of the next attempt in a rehearsal. See trace.Attempt.
	Pick abs.ID
	Fuel Fuel
	// Tells names the field whose use is the sign MethodRead.
	Tells string
	// General is when the innermost run with general inputs began, if there is one.
	// It knows nothing of the goroutines that its caller has started, or runs in.
	General abs.Serial

	observer  Observer
	code      code
	stores    stores
	memo      memo
	spares    spares
	bookmarks *Bookmarks // in the first turn of a play
	spent     []*Arrival // see spend
}

// A Mode says what a run is for.
type Mode struct {
	// Rehearsing says that nothing goes wrong but one operation, and Over that
	// the rehearsal has shown all that is wanted of it.
	Rehearsing, Over bool
	// Succeeding says that the operation does not go wrong either.
	Succeeding bool
	// Probing says that a function is run only to see what it stores.
	Probing bool
	// Muted, if positive, says that the code is run only for its result.
	Muted int
}

// A Package is the one whose functions are run.
type Package struct {
	Path string
	Main bool
	// Fuel is the steps past which every allowance is lean.
	Fuel int
}

// New returns a machine for a package of a program.
func New(pkg Package, program *ir.Program, observer Observer) *Machine {
	m := &Machine{Program: program, observer: observer, Fuel: Fuel{budget: pkg.Fuel}}
	m.code = code{m: m, funcs: map[*ir.Func]*function{}, targets: map[targetKey]*target{}}
	m.stores = stores{m: m, pkg: pkg, globals: map[string]*abs.Cell{}, values: map[string]abs.Value{}, probes: map[string]*abs.Probe{}, early: map[string][]string{}}
	m.memo.m, m.Heap = m, abs.NewHeap(&m.stores)
	m.Fuel.heap = m.Heap
	return m
}

// Surveying reports whether what happens goes into the trace.
func (m *Machine) Surveying() bool { return m.Mode == Mode{} }

// A Signature is the classes of a call's arguments and results.
type Signature struct {
	In, Out ir.Classes
	Chained bool // see ir.Chained
}

// An Observer gives meaning to what a Machine does not know, and watches the rest.
type Observer interface {
	Library
	Control
	Recorder
}

// A Library stands in for the code that has no summary.
type Library interface {
	// Model returns the model of a function, or nil, and its role.
	Model(name string, in ir.Classes) (model any, role ir.Role)
	// RunModel runs a model, or the Native of a closure.
	RunModel(model any, name string, closure *abs.Closure, args []abs.Value, sig Signature) abs.Value
	// Global returns what makes the value of a library's variable, or nil.
	Global(name string) func() abs.Value
	// Covers reports whether models stand in for a package's source.
	Covers(pkg string) bool
	// Unseen stands in for a function that has neither a summary nor a model.
	Unseen(name string, role ir.Role, args []abs.Value, sig Signature) abs.Value
	// Unresolved stands in for a call through an interface method, or with an empty
	// name a function value, whose target cannot be seen.
	Unresolved(method string, target abs.Value, args []abs.Value, sig Signature) abs.Value
}

// Control is told of the flow of control.
type Control interface {
	// Reaches is told of each call instruction that a survey comes to.
	Reaches(in *ir.Instr)
	// Follow runs a summary, by Machine.Run or Machine.Reuse, or stands in for it.
	Follow(fn *ir.Func, args []abs.Value, closure *abs.Closure) abs.Value
	// Ceiling returns the most steps that a call of a third party's function may take in all.
	Ceiling(fn *ir.Func) int
	// Gap is told that the current instruction is not followed.
	Gap(reason trace.Reason, callee string)
	// Declared runs the body of a function that has directives.
	Declared(body func())
	// Deferred runs a function's deferred calls.
	Deferred(calls func())
	Go(goroutine func())
	// Channel runs a Send, a Receive, a Select, a close or the making of a channel.
	Channel(in *ir.Instr, args []abs.Value) abs.Value
	// Test is told of a branch on a counter, and Take of one that takes the Arm of a select.
	Test(t *abs.Truth)
	Take(arm abs.Value)
	// Closure is told of a new function value.
	Closure(c *abs.Closure)
	// Boxes is told of a value that is put in an interface.
	Boxes(b *abs.Boxed)
	// Stores returns what to store in a cell, given a counter or a function.
	Stores(cell *abs.Cell, v abs.Value) abs.Value
	// Keeps is told of each store, through a pointer or, if that is nil, in a map.
	Keeps(pointer, v abs.Value, class ir.Class)
	// Returns is told of each return statement, and whether that is on an error path.
	Returns(results []abs.Value, fails bool)
	// Drops is told that one path is dropped where it meets another. It returns the notes of the one that is kept.
	Drops(kept, dropped *Arrival) Notes
	// Gathers reports whether what is appended now, to a variable if that is not
	// nil, is as large as an input.
	Gathers(variable *abs.Cell) bool
	// Feed says whether the innermost loop has a turn for each item of an input.
	Feed(fed bool)
	// Begin and End enclose a loop or a recursive function.
	Begin(r *Repetition)
	End(r *Repetition)
	// Again runs a further turn of the innermost loop.
	Again(turn func())
	// Recurs is told of a call that would only repeat an active one. It reports
	// whether that is to run once more, as the last attempt of a retry.
	Recurs(active *Frame, args []abs.Value) bool
	// Unrolls reports whether a call that repeats an active one is to be followed all the same.
	Unrolls(active *Frame) bool
	// Generalise returns as much of a context or a string as a general run needs, or nil.
	Generalise(v abs.Value, class ir.Class) abs.Value
	// Apart runs f outside all that encloses the current instruction.
	Apart(f func())
}
