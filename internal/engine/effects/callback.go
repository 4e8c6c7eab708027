package effects

import (
	"go/token"
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
)

// A Callback is a function, or an object with methods, that code which cannot be
// seen may call. Unless the survey sees it called, it is run after the root, with
// the wiring that the root has given it.
type Callback struct {
	Closure *abs.Closure
	Object  *abs.Boxed
	Serves  abs.Value   // if it answers requests, their context
	Args    []abs.Value // of the Closure, if a model knows them
	// InSight reports that the code which has the Object is followed, and may be seen to call it.
	InSight bool
	// Spare reports that the Object is only put in an interface: see Boxes.
	Spare bool
	// Passed reports that it is handed through an interface of the user's, and so to code that is judged elsewhere.
	Passed bool
	// Via is the last call that the package made on the way to it.
	Via abs.Place
	// Maker is the call that offers it.
	Maker *interp.Frame

	heap    *abs.Snapshot
	settled bool // it was made on an error path or in SettingUp, so later heaps do not hold it
}

// Pending reports whether the callback has not been seen called.
func (cb *Callback) Pending() bool {
	return cb.Closure == nil || cb.Modelled() || cb.Closure.Called == 0
}

// Modelled reports whether the callback is a function of which a model knows what it is called with.
func (cb *Callback) Modelled() bool { return cb.Closure != nil && (cb.Args != nil || cb.Serves != nil) }

// Runs reports whether some operation of the root is made on the way through fn.
func (r *Root) Runs(fn *ir.Func) bool {
	for _, o := range r.Operations[r.indexed:] {
		for f := o.Innermost; f != nil && f.Caller != nil; f = f.Caller {
			r.runs[f.Func] = true
		}
	}
	r.indexed = len(r.Operations)
	return r.runs[fn]
}

// Resume goes to where a callback can be run.
func (w *World) Resume(cb *Callback) { w.M.Resume(&interp.Arrival{Path: w.newPath(), Heap: cb.heap}) }

func (w *World) offer(cb *Callback) {
	m := w.M
	if w.repeatsItself() || cb.Spare && w.isData(cb.Object) {
		return
	}
	cb.heap, cb.settled, cb.Via, cb.Maker = m.Heap.Fork(), m.Rank > 0, w.lastInPackage(m.Frame, m.Frame.At), m.Frame
	w.Root.Callbacks = append(w.Root.Callbacks, cb)
}

// lastInPackage returns the innermost call, up to the instruction in of f, that the package's own code makes.
func (w *World) lastInPackage(f *interp.Frame, in *ir.Instr) abs.Place {
	for ; f != nil; f, in = f.Caller, f.From {
		if f.Own() && f.Func.Site.Pkg == w.pkg {
			return abs.Place{Func: f.Func, At: in.At}
		}
	}
	return abs.Place{}
}

// settleCallbacks lets the callbacks from the given one on, which the function that
// has just returned made, see the heap at its end.
func (w *World) settleCallbacks(first int) {
	r := w.Root
	if len(r.Callbacks) == first {
		return
	}
	pending := slices.DeleteFunc(r.Callbacks[first:], func(cb *Callback) bool { return !cb.Pending() })
	r.Callbacks = r.Callbacks[:first+len(pending)]
	for _, cb := range pending {
		if !cb.settled && !w.M.Dead {
			cb.heap = w.M.Heap.Fork()
		}
	}
	w.M.Heap.Steps += len(pending) / 8
}

// handOver notes that code which cannot be seen gets hold of v. If that calls it to
// answer requests, serves is their context.
func (w *World) handOver(v, serves abs.Value) {
	if !w.M.Surveying() {
		return
	}
	for _, alt := range abs.Alternatives(v) {
		if c, ok := abs.Unbox(alt).(*abs.Closure); ok {
			if c.Handed = w.M.Heap.Tick(); serves != nil {
				w.later(&Callback{Closure: c, Serves: serves})
			}
		} else {
			w.eachObject(alt, caps.Wiring, func(b *abs.Boxed) { w.offer(&Callback{Object: b, Serves: serves}) })
		}
	}
}

// Later has a function run as an entry of its own, with these arguments.
func (c *Call) Later(function abs.Value, args ...abs.Value) {
	for _, alt := range abs.Alternatives(function) {
		if closure := abs.FuncOf(alt); closure != nil && c.Surveying() {
			c.w.later(&Callback{Closure: closure, Args: args})
		}
	}
}

// SettingUp runs f, in which hooks set things up for the functions that it hands to Later. Those see
// the heap as the hooks before them have left it, and the path goes on as if f had not run.
func (c *Call) SettingUp(f func()) {
	m, first := c.w.M, len(c.w.Root.Callbacks)
	before := m.Depart()
	f()
	for _, cb := range c.w.Root.Callbacks[first:] {
		cb.settled = true
	}
	m.Resume(before)
}

// Quietly runs a hook within SettingUp. Its own operations are left to Later.
func (c *Call) Quietly(hook func()) { c.w.M.Quietly(hook) }

func (w *World) later(cb *Callback) {
	if fn := w.M.Program.Header(cb.Closure.Name); fn != nil && fn.Active() {
		w.M.Depends(0)
		cb.Closure.Called = w.M.Heap.Tick()
		w.offer(cb)
	}
}

// Surveying reports whether the call is made to find operations, and not in a rehearsal or a trial.
func (c *Call) Surveying() bool { return c.w.M.Surveying() }

// offerObjects notes that a third party gets hold of the user's objects among some
// arguments. It may call their methods from a queue or by reflection.
func (w *World) offerObjects(args []abs.Value) {
	for _, arg := range args {
		w.eachObject(arg, caps.Wiring, func(b *abs.Boxed) { w.offer(&Callback{Object: b, InSight: true}) })
	}
}

// offerHandlers is for a third party's method that takes handlers of many signatures, as an interface.
// One that has a parameter of the receiver's type will be called with the receiver.
func (w *World) offerHandlers(fn *ir.Func, args []abs.Value) {
	for i := 1; fn.Method && i < len(args); i++ {
		handler, ok := args[i].(*abs.Boxed)
		if !ok || abs.FuncOf(handler.Value) == nil {
			continue
		}
		var given []abs.Value
		for _, slot := range ir.ParseSlots(handler.Methods) {
			if slot.Type == "*"+ir.ReceiverOf(fn.Name) && !slot.Result {
				given = append(given, args[0])
			} else if !slot.Result && slot.Field == "" {
				given = append(given, w.kit.Make.Input(slot.Class))
			}
		}
		if slices.Contains(given, args[0]) {
			w.later(&Callback{Closure: abs.FuncOf(handler.Value), Args: given})
		}
	}
}

// eachObject visits those of the user's with a framework's methods that v is, or that it holds as a list or as a library's settings do.
func (w *World) eachObject(v abs.Value, depth int, visit func(*abs.Boxed)) {
	h := w.M.Heap
	switch v := v.(type) {
	case *abs.Boxed:
		if _, function := v.Value.(*abs.Closure); !function && w.Methods(v.Type) != nil {
			visit(v)
		}
	case *abs.Slice:
		for _, element := range h.Elements(v) {
			if _, boxed := element.(*abs.Boxed); boxed {
				w.eachObject(element, depth, visit)
			}
		}
	case *abs.Record:
		for _, field := range v.Fields {
			if depth > 0 && token.IsExported(field.Name) {
				w.eachObject(field.Value, depth-1, visit)
			}
		}
	}
}

// Methods returns those of a type of the user's that look like a framework's: they
// take a context or a request, or a channel to fill.
func (w *World) Methods(typ string) []*ir.Func { return w.methodsOf(typ, isFrameworks, w.methods) }

func (w *World) methodsOf(typ string, test func(*ir.Func) bool, cache map[string][]*ir.Func) []*ir.Func {
	methods, ok := cache[typ]
	if !ok {
		for _, fn := range w.M.Program.Methods(typ, test) {
			methods = append(methods, w.M.Program.Func(fn.Name))
		}
		cache[typ] = methods
	}
	return methods
}

func isFrameworks(fn *ir.Func) bool {
	return fn.Active() && fn.Site.Own && token.IsExported(ir.BaseName(fn.Name)) && (takesContext(fn) || len(fn.Params) == 2 && fn.Params.At(1) == ir.Chan)
}
