package interp

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

func (m *Machine) callStatement(f *Frame, in *ir.Instr, args []abs.Value) abs.Value {
	switch {
	case in.Flags&ir.Defer != 0:
		if !slices.ContainsFunc(f.deferred, func(d deferredCall) bool { return d.in == in }) {
			f.deferred = append(f.deferred, deferredCall{in, args})
		}
	case in.Flags&ir.Go != 0:
		m.observer.Go(func() { m.call(in, args) })
	default:
		return m.call(in, args)
	}
	return nil
}

func (m *Machine) call(in *ir.Instr, args []abs.Value) abs.Value {
	if m.Frame.Own() && m.Surveying() {
		m.observer.Reaches(in)
	}
	sig := Signature{in.In, in.Out, in.Flags&ir.Chained != 0}
	switch in.Op {
	case ir.Invoke:
		return m.Invoke(in.Name, args, sig)
	case ir.Apply:
		return m.Apply(args[0], in.Name, args[1:], Signature{In: in.In[1:], Out: in.Out})
	}
	return m.callTarget(m.code.targetOf(m.Frame, in), args, sig, nil)
}

// callTarget calls a declared function, or the function of closure c.
func (m *Machine) callTarget(t *target, args []abs.Value, sig Signature, c *abs.Closure) abs.Value {
	switch fn := t.fn; {
	case t.model != nil:
		return m.observer.RunModel(t.model, t.name, nil, args, sig)
	case fn == nil:
		return m.observer.Unseen(t.name, t.role, args, sig)
	case len(fn.Blocks) == 0 && fn.Active():
		m.observer.Gap(trace.NotCarried, t.name)
		return m.observer.Unseen(t.name, ir.Unlisted, args, sig)
	case len(fn.Blocks) == 0 && c != nil:
		// What it has captured is as much an input as its arguments.
		return m.observer.Unseen(t.name, ir.Computes, slices.Concat(args, c.Bindings), sig)
	case len(fn.Blocks) == 0:
		return m.observer.Unseen(t.name, ir.Computes, args, sig)
	case m.Mode.Over:
		m.Dead = true
		return abs.Zero
	}
	fn := t.fn
	for len(args) < len(fn.Params) {
		args = append(slices.Clip(args), m.Heap.NewUnknown(fn.Params.At(len(args)), abs.Opaque))
	}
	if active := m.reentered(m.code.of(fn), args, c); active != nil {
		return m.recur(active, args[:len(fn.Params)], c)
	}
	return m.follows(fn, args, c)
}

// follows has the Observer follow a call, under the ceiling of whoever's code it enters.
func (m *Machine) follows(fn *ir.Func, args []abs.Value, c *abs.Closure) (result abs.Value) {
	switch run := func() { result = m.observer.Follow(fn, args, c) }; {
	case fn.Site.Own == m.Frame.Own():
		run()
	case fn.Site.Own:
		m.Fuel.exempt(run)
	default:
		m.Fuel.Under(m.observer.Ceiling(fn), run)
	}
	return result
}

// Run runs a summary for the current instruction, if there is fuel.
func (m *Machine) Run(fn *ir.Func, args []abs.Value, c *abs.Closure) (result abs.Value) {
	if m.Fuel.Spent() && !m.isFree(fn) || m.Frame.Depth >= caps.Depth {
		return m.giveUp(fn, args)
	}
	fuel, f := &m.Fuel, m.newFrame(m.code.of(fn), args, c)
	switch caller := m.Frame; {
	case caller.Own() && !f.Own() && m.Mode.Probing && fn.Results.At(0) == ir.Pointer:
		// The writer of a field is there to make a client, which may take an SDK a long time.
		fuel.Own(caps.Foreign, func() { result = m.run(f) })
	case caller.Own() && !f.Own():
		withheld := fuel.withheld
		fuel.withheld = max(fuel.left()-caps.Foreign, 0)
		fuel.Part(caps.Foreign, func() { result = m.run(f) })
		fuel.withheld = withheld
	case !caller.Own() && f.Own() && fuel.withheld > 0:
		// The user's function is not charged to the third party that calls it back.
		fuel.Own(fuel.withheld, func() { result = m.run(f) })
	case caller.Depth < caps.Shallow && m.Surveying():
		kept := fuel.left() / 4
		fuel.until -= kept
		result = m.run(f)
		fuel.until += kept
	default:
		result = m.run(f)
	}
	return result
}

// isFree reports whether a call costs too little to be worth a gap.
func (m *Machine) isFree(fn *ir.Func) bool {
	return fn.Size < caps.Memo && !fn.Recursive && fn.Traits&(ir.Dispatches|ir.Applies) == 0
}

func (m *Machine) giveUp(fn *ir.Func, args []abs.Value) abs.Value {
	reason, since := trace.TooDeep, abs.Serial(0)
	if m.Fuel.Spent() {
		reason, since = trace.OutOfFuel, m.Fuel.filled
	}
	if m.Depends(since); fn.Active() {
		m.observer.Gap(reason, fn.Name)
	}
	return m.observer.Unseen(fn.Name, ir.Unlisted, args, Signature{In: fn.Params, Out: fn.Results})
}

// Apply calls a function value. typ names its type, if it has a name.
func (m *Machine) Apply(function abs.Value, typ string, args []abs.Value, sig Signature) abs.Value {
	if c, ok := function.(*abs.Closure); ok {
		return m.applyClosure(c, args, sig)
	}
	var functions []abs.Value
	for _, alt := range m.targets(function, sig) {
		functions = append(functions, abs.Alternatives(abs.Unbox(alt))...)
	}
	return m.Each(functions, func(function abs.Value) abs.Value {
		if c, ok := function.(*abs.Closure); ok {
			return m.applyClosure(c, args, sig)
		}
		if model, _ := m.observer.Model(typ, sig.In); model != nil {
			return m.observer.RunModel(model, typ, nil, args, sig)
		}
		return m.observer.Unresolved("", function, args, sig)
	})
}

// targets returns the functions or receivers of a dynamic call. A rehearsal plays a pause
// or a test of the failure as it is by default, just as a setting counts as its default.
func (m *Machine) targets(v abs.Value, sig Signature) []abs.Value {
	if m.Mode.Rehearsing && !sig.Out.Has(ir.Error) {
		return abs.Defaults(v)
	}
	return abs.Alternatives(v)
}

func (m *Machine) applyClosure(c *abs.Closure, args []abs.Value, sig Signature) abs.Value {
	if m.Heap.Footprint.Touch(c.Name); m.Surveying() {
		c.Called = m.Heap.Tick()
	}
	if c.Native != nil {
		return m.observer.RunModel(c.Native, c.Name, c, args, sig)
	}
	if c.Receiver != nil {
		args, sig = append([]abs.Value{c.Receiver}, args...), Signature{In: ir.Classes(ir.Other) + sig.In, Out: sig.Out}
	}
	if c.Dynamic {
		return m.Invoke(c.Name, args, sig)
	}
	return m.callTarget(m.code.target("", c.Name, sig.In), args, sig, c)
}

// Invoke calls the interface method name on args[0].
func (m *Machine) Invoke(name string, args []abs.Value, sig Signature) abs.Value {
	return m.invoke(name, args, sig, 0)
}

func (m *Machine) invoke(name string, args []abs.Value, sig Signature, depth int) abs.Value {
	choice, several := args[0].(*abs.OneOf)
	if !several {
		return m.invokeOn(name, slices.Clone(args), sig, depth)
	}
	// A test such as ctx.Deadline() tells the branches which receivers they can have.
	last, receivers := len(sig.Out)-1, m.targets(choice, sig)
	var answers []*abs.Truth
	result := m.Each(receivers, func(receiver abs.Value) abs.Value {
		result := m.invokeOn(name, append([]abs.Value{receiver}, args[1:]...), sig, depth)
		if sig.Out.At(last) == ir.Bool && !m.Dead {
			answers = append(answers, abs.TruthOf(abs.Result(result, last)))
		}
		return result
	})
	if len(answers) < len(abs.Alternatives(choice)) {
		return result
	}
	if t, ok := abs.Result(result, last).(*abs.Truth); ok {
		if results, ok := result.(abs.Tuple); ok {
			return append(slices.Clone(results[:last]), choice.Sorting(t, answers))
		}
		return choice.Sorting(t, answers)
	}
	return result
}

// invokeOn is invoke for one receiver. It may change args.
func (m *Machine) invokeOn(name string, args []abs.Value, sig Signature, depth int) abs.Value {
	h, method, receiver := m.Heap, ir.BaseName(name), args[0]
	if e, ok := receiver.(*abs.Error); ok {
		return m.invokeError(e, method, sig)
	}
	typ, concrete := abs.DynamicType(receiver)
	owner := strings.TrimPrefix(typ, "*")
	if table := m.Program.Type(owner); table != nil && depth < caps.Chain {
		switch declared, embed := table.Resolve(method); {
		case declared != nil:
			if args[0] = concrete; typ != owner && !declared.Pointer {
				args[0] = h.Through(concrete, h.Load)
			} else if typ == owner && declared.Pointer {
				args[0] = h.Holding(concrete)
			}
			return m.callTarget(m.code.target(owner, method, sig.In), args, sig, nil)
		case embed != nil:
			args[0] = embedded(h, concrete, typ != owner, embed)
			return m.invoke(name, args, sig, depth+1)
		}
	}
	// Models see the concrete value, unless they need its type.
	var own *target
	if typ != "" {
		if own = m.code.target(owner, method, sig.In); own.model != nil {
			args[0] = concrete
			return m.callTarget(own, args, sig, nil)
		}
	}
	if model, role := m.observer.Model(name, sig.In); model != nil {
		return m.observer.RunModel(model, name, nil, args, sig)
	} else if role.Through(sig.In, sig.Out) != ir.Unlisted {
		return m.observer.Unseen(name, role, args, sig)
	}
	if own != nil && own.role != ir.Unlisted {
		return m.observer.Unseen(own.name, own.role, args, sig)
	}
	sig.In = sig.In[min(1, len(sig.In)):]
	return m.observer.Unresolved(name, receiver, args[1:], sig)
}

func (m *Machine) invokeError(e *abs.Error, method string, sig Signature) abs.Value {
	switch {
	case e.Methods[method] != nil:
		return e.Methods[method]
	case method == "Unwrap" && len(e.Wraps) == 1:
		return e.Wraps[0]
	case method == "Error":
		message := m.Heap.Derived(ir.String, e.ID, e.Marks)
		message.Text, message.Whole = e.Text, e.Text != ""
		return message
	}
	return m.UnknownResults(sig.Out, abs.Mix(e.ID, abs.Hash(method)), e.Marks, nil)
}

// embedded returns an embedded field of a struct, or of a pointer to one, as an
// interface value.
func embedded(h *abs.Heap, outer abs.Value, pointer bool, embed *ir.Embed) abs.Value {
	if !pointer {
		outer = h.Holding(outer)
	}
	class := ir.Struct
	if embed.Interface {
		class = ir.Interface
	} else if strings.HasPrefix(embed.Type, "*") {
		class = ir.Pointer
	}
	address := h.Through(outer, func(c *abs.Cell) abs.Value { return c.Kid(embed.Field, embed.Key, class) })
	switch class {
	case ir.Interface:
		return h.Through(address, h.Load)
	case ir.Pointer:
		return abs.Box(embed.Type, h.Through(address, h.Load))
	}
	return abs.Box("*"+embed.Type, address)
}
