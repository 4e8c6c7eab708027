package effects

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Call is a call of a library function, as its Model sees it. Its methods deal
// with the call itself, with objects and with control; the Kit has the rest.
type Call struct {
	Name    string
	Args    []abs.Value // with the receiver first
	In, Out ir.Classes
	Bound   []abs.Value // see Closure
	*Kit

	w *World
}

// A Kit is what models can do, by subject.
type Kit struct {
	Numbers  *abs.Arithmetic
	Make     Values
	Errors   Errors
	Contexts Contexts
	Timers   Timers
	Tasks    Tasks
	Slots    Slots
	Conns    Conns
	Net      Net
	Servers  Servers
}

func (w *World) newCall(name string, args []abs.Value, sig interp.Signature) *Call {
	return &Call{Name: name, Args: args, In: sig.In, Out: sig.Out, Kit: &w.kit, w: w}
}

func (w *World) runModel(run Model, name string, bound, args []abs.Value, sig interp.Signature) abs.Value {
	w.M.Heap.Steps += 4
	w.M.Detour()
	c := w.newCall(name, args, sig)
	c.Bound = bound
	result := w.observeModel(c, run)
	switch t, isTuple := result.(abs.Tuple); {
	case w.M.Dead:
		return abs.Zero
	case result == nil && sig.Chained:
		return c.Return(args[0])
	case result == nil:
		return c.Return()
	case isTuple && len(t) < len(sig.Out):
		return c.Return(t...)
	case !isTuple && len(sig.Out) > 1:
		return c.Return(result)
	}
	return result
}

// Arg returns argument i, or Zero if there is none.
func (c *Call) Arg(i int) abs.Value {
	if i < 0 || i >= len(c.Args) {
		return abs.Zero
	}
	return c.Args[i]
}

// Last returns the last argument: the slice of a variadic function.
func (c *Call) Last() abs.Value { return c.Arg(len(c.Args) - 1) }

// ArgOf returns the first argument of a class, or nil.
func (c *Call) ArgOf(class ir.Class) abs.Value {
	if i := c.In.Index(class); i >= 0 {
		return c.Arg(i)
	}
	return nil
}

func (c *Call) results(given []abs.Value, rest func(i int) abs.Value) abs.Value {
	if len(c.Out) == 1 && len(given) > 0 {
		return given[0]
	} else if len(c.Out) == 1 {
		return rest(0)
	}
	results := make(abs.Tuple, len(c.Out))
	for i := copy(results, given); i < len(results); i++ {
		results[i] = rest(i)
	}
	return results
}

// Return gives the first results of the call. The others are unknown.
func (c *Call) Return(values ...abs.Value) abs.Value {
	m := c.w.M
	return c.results(values, func(i int) abs.Value {
		return m.UnknownResults(c.Out[i:i+1], m.Heap.Fresh(), abs.Inherited(c.Args...)|abs.Opaque, nil)
	})
}

// Answer gives results that come from the network, with err as any error among them.
func (c *Call) Answer(err abs.Value, values ...abs.Value) abs.Value {
	if c.Out == ir.Classes(ir.Error) {
		return err // one row may serve a function and a method that has only the error
	}
	return c.results(values, func(i int) abs.Value {
		if c.Out.At(i) == ir.Error {
			return err
		}
		return c.Make.Reply(c.Out.At(i))
	})
}

// Computed returns an unknown value that depends on the function and the operands only.
func (c *Call) Computed(class ir.Class, operands ...abs.Value) abs.Value {
	return c.w.M.Heap.Computed(class, c.Name, operands...)
}

// Digest returns a hash of the arguments.
func (c *Call) Digest() abs.Value {
	sum := c.w.M.Heap.Computed(c.Out.At(0), c.Name, c.Args...)
	sum.Marks |= abs.Digested
	return sum
}

// NewError completes e and returns it.
func (c *Call) NewError(e abs.Error) abs.Value {
	m := c.w.M
	e.Object, e.ID, e.Marks = m.Heap.NewObject(), m.Heap.Fresh(), abs.Inherited(c.Args...)|abs.Inherited(e.Wraps...)
	// if !answer.OK { return fmt.Errorf("refused: %s", answer.Reason) }. A test of a state is that of a poll.
	if operands, ok := c.Last().(*abs.Slice); ok && m.Decided.OnFlag() {
		e.Marks |= abs.Inherited(m.Heap.Elements(operands)...) & abs.Reply
	}
	if m.Reached {
		e.Marks |= abs.Failure
	}
	return &e
}

// Func returns a function value that runs a model.
func (c *Call) Func(model Model) abs.Value { return c.w.newFunc(c.Name, model) }

// Closure is like Func, for a model that refers to nothing but some values, which it finds in Call.Bound.
// A run that makes or calls such a function can be replayed. The name must be that of no other model.
func (c *Call) Closure(name string, model Model, bound ...abs.Value) abs.Value {
	return c.w.newFunc(name, model, append([]abs.Value{}, bound...)...)
}

func (w *World) newFunc(name string, model Model, bound ...abs.Value) abs.Value {
	h := w.M.Heap
	return &abs.Closure{Object: h.NewObject(), ID: h.Fresh(), Name: name, Native: model, Bindings: bound}
}

// Apply calls a function value. The signature gives the classes of the
// arguments and results, such as "c:e" for func(context.Context) error.
func (c *Call) Apply(function abs.Value, sig string, args ...abs.Value) abs.Value {
	if c.w.M.Dead {
		return abs.Zero
	}
	return c.w.M.Apply(function, "", args, parseSignature(sig))
}

// Invoke calls an interface method, such as "net/http:Handler.ServeHTTP". The
// receiver is the first argument, and the first class of the signature.
func (c *Call) Invoke(method, sig string, args ...abs.Value) abs.Value {
	w, m := c.w, c.w.M
	if !m.Dead && w.nested >= caps.Models {
		m.Depends(0)
		w.gap(trace.TooDeep, method)
	}
	if m.Dead || w.nested >= caps.Models {
		return m.UnknownResults(parseSignature(sig).Out, m.Heap.Fresh(), abs.Opaque, nil)
	}
	w.nested++
	result := m.Invoke(method, args, parseSignature(sig))
	w.nested--
	return result
}

func parseSignature(sig string) interp.Signature {
	in, out, _ := strings.Cut(sig, ":")
	return interp.Signature{In: ir.Classes(in), Out: ir.Classes(out)}
}

// Each runs f for each thing that v can be, and joins the results.
func (c *Call) Each(v abs.Value, f func(abs.Value) abs.Value) abs.Value {
	return c.w.M.Each(abs.Alternatives(v), func(v abs.Value) abs.Value {
		if result := f(v); result != nil {
			return result
		}
		return abs.Zero
	})
}

// If runs then or otherwise, or both if the condition is not known, and joins the results.
func (c *Call) If(condition abs.Value, then, otherwise func() abs.Value) abs.Value {
	m := c.w.M
	if m.Dead {
		return abs.Zero
	}
	ifTrue, ifFalse := m.Split(abs.TruthOf(condition))
	var end *interp.Arrival
	for i, a := range [2]*interp.Arrival{ifTrue, ifFalse} {
		if m.Resume(a); !m.Dead {
			if result := [2]func() abs.Value{then, otherwise}[i](); !m.Dead {
				end = m.Merge(end, m.Depart(result))
			}
		}
	}
	if m.Resume(end); end == nil {
		return abs.Zero
	}
	return end.Values[0]
}

// Trial runs f to see what it does, and then goes on as if it had not run.
func (c *Call) Trial(f func()) { c.w.M.Trial(f) }

// IsOnlyAsked reports whether the caller uses the call's result for nothing but comparisons and some of its methods.
func (c *Call) IsOnlyAsked(methods ...string) bool {
	f := c.w.M.Frame
	uses := func(regs []ir.Reg) bool { return slices.Contains(regs, f.At.Dst) }
	for in := range f.Func.Instrs() {
		if uses(in.Args) && in.Op != ir.Binary && (in.Op != ir.Call || !slices.Contains(methods, ir.BaseName(in.Name))) {
			return false
		}
	}
	return !outlivesBlock(f)
}

// IsKept reports whether the call's result is stored, or assigned to a variable that has other values too.
func (c *Call) IsKept() bool {
	for f := c.w.M.Frame; f != nil && f.At.Dst >= 0; f = f.Caller {
		returned := false
		for in := range f.Func.Instrs() {
			if !slices.Contains(in.Args, f.At.Dst) {
				continue
			} else if in.Op == ir.Store || in.Op == ir.MapStore {
				return true
			}
			returned = returned || in.Op == ir.Return
		}
		if kept := outlivesBlock(f); kept || !returned {
			return kept
		}
		c.w.M.Depends(0)
	}
	return false
}

// outlivesBlock reports whether the result of the current instruction of f is passed to another block.
func outlivesBlock(f *interp.Frame) bool {
	return slices.ContainsFunc(f.Func.Blocks, func(b ir.Block) bool {
		return slices.ContainsFunc(b.Edges, func(e ir.Edge) bool { return slices.Contains(e.Args, f.At.Dst) })
	})
}

// Cached returns what the current call finds in a cache under its second argument, if its
// caller fills that entry by one of some methods. Otherwise it returns nil.
func (c *Call) Cached(methods ...string) abs.Value {
	f := c.w.M.Frame
	stores := func(in *ir.Instr) bool {
		return in.IsCall() && ir.PackageOf(in.Name) == ir.PackageOf(f.At.Name) && slices.Contains(methods, ir.BaseName(in.Name))
	}
	if !f.Func.Refills(f.At, stores) {
		return nil
	}
	return c.Make.unknown(c.Out.At(0), abs.Opaque|abs.Cached)
}

// Release hands a value to code that cannot be seen.
func (c *Call) Release(v abs.Value) {
	calls{c.w}.release([]abs.Value{v}, interp.Signature{In: c.In, Out: c.Out}, 0)
}

// ByThirdParty reports whether the call is made by code that is not the user's.
func (c *Call) ByThirdParty() bool { return c.w.M.InThirdParty() }

// Exit ends the program.
func (c *Call) Exit() { c.w.M.Exit() }

// Matched returns the constant in the test that the code runs under, as in
// if driver == "sqlite" { ... }, or "".
func (c *Call) Matched() string {
	c.w.M.Heap.Footprint.Touch(seesMatch)
	return string(c.w.M.Decided.Matched())
}

const seesMatch = "<matched>"

// Libraries returns the catalogued packages that are imported, directly or not.
func (c *Call) Libraries() []ir.Library { return c.w.M.Program.Libraries() }

// Remember returns what compute gave for the key before, in this package. As with
// context keys, each use has a key type of its own.
func Remember[T any](c *Call, key any, compute func() T) T { return remember(c.w, key, compute) }

func remember[T any](w *World, key any, compute func() T) T {
	v, ok := w.remembered[key].(T)
	if !ok {
		v = compute()
		w.remembered[key] = v
	}
	return v
}
