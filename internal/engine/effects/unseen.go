package effects

import (
	"cmp"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// calls implements interp.Library, and Follow.
type calls struct{ w *World }

func (x calls) Model(name string, in ir.Classes) (any, ir.Role) {
	run, role := x.w.library.Model(name, in)
	if run == nil {
		return nil, role
	}
	return run, role
}

func (x calls) RunModel(run any, name string, closure *abs.Closure, args []abs.Value, sig interp.Signature) abs.Value {
	var bound []abs.Value
	if closure != nil {
		bound = closure.Bindings
	}
	// A working program has made the client that seems nil, out of sight.
	if sig.In.At(0) == ir.Pointer && abs.Chief(args[0]) == abs.Zero && !x.w.M.Reached && ir.ReceiverOf(name) != "" {
		args = append([]abs.Value{x.w.M.Heap.NewUnknown(ir.Pointer, 0)}, args[1:]...)
	}
	return x.w.runModel(run.(Model), name, bound, args, sig)
}

func (x calls) Global(name string) func() abs.Value {
	if run := x.w.library.Global(name); run != nil {
		return func() abs.Value { return run(x.w.newCall(name, nil, interp.Signature{})) }
	}
	return nil
}

func (x calls) Covers(pkg string) bool { return x.w.library.Covers(pkg) }

func (x calls) Unseen(name string, role ir.Role, args []abs.Value, sig interp.Signature) abs.Value {
	w, m := x.w, x.w.M
	if role = role.For(sig.In, sig.Out); role == ir.TalksRole {
		return w.runModel(w.library.BySignature(trace.Unmodelled), name, nil, args, sig)
	} else if role == ir.Unlisted && x.relays(name) {
		return w.runModel(w.library.BySignature(trace.Unfollowed), name, nil, args, sig)
	}
	w.noteUnmodelled(name, role, args, sig)
	if role == ir.Unlisted && x.visits(name, args, sig) {
		return m.UnknownResults(sig.Out, m.Heap.Fresh(), abs.Inherited(args...)|abs.Opaque, args[:1])
	}
	if role == ir.Inert && len(sig.Out) == 0 {
		return abs.Zero
	}
	if role != ir.Inert && role != ir.Unlisted {
		x.mayChange(name, role, args, sig)
	}
	if sig.In.At(0) == ir.Interface && sig.Out.At(0) == ir.Interface {
		if wrapper := w.library.Wrap(w.newCall(name, args, sig)); wrapper != nil {
			return wrapper
		}
	}
	if role == ir.Computes || role == ir.Inert {
		id, marks := m.Heap.Fingerprint(args...)
		if m.Reached && sig.In.Has(ir.Function) {
			marks |= abs.Failure // the function may look at it
		}
		return m.UnknownResults(sig.Out, abs.Mix(abs.Hash(name), id), marks, args)
	}
	if i := sig.In.Index(ir.Duration); i >= 0 && i < len(args) && abs.MarksOf(args[i])&abs.Failure != 0 {
		w.sign(trace.HandedHint)
	}
	if role == ir.Unlisted {
		x.release(args, sig, 0)
	}
	if sig.Chained {
		return w.newCall(name, nil, sig).Return(args[0])
	}
	marks := abs.Inherited(args...) | abs.Opaque
	if sig.Out.Has(ir.Duration) {
		marks |= w.foreign()
	}
	return m.UnknownResults(sig.Out, m.Heap.Fresh(), marks, args)
}

// relays reports whether the current call hands a library's client to the function of this name.
func (x calls) relays(name string) bool {
	in := x.w.M.Frame.At
	return in != nil && in.Flags&ir.Relays != 0 && in.Name == name
}

// mayChange forgets what a function without a model may change, though it has no bearing on the network:
// the variables of its callback and, if it only returns an error as a decoder does, the struct that it fills in.
func (x calls) mayChange(name string, role ir.Role, args []abs.Value, sig interp.Signature) {
	w, m := x.w, x.w.M
	if sig.In.Has(ir.Function) {
		m.MayCall(args...)
	}
	if sig.Out != ir.Classes(ir.Error) || len(args) == 0 {
		return
	}
	var filled abs.Value
	// The standard library's decoders have models.
	if last, pkg := len(args)-1, ir.PackageOf(name); sig.In.At(last) == ir.Interface && (w.library.Covers(pkg) || role == ir.Plain && strings.Contains(pkg, ".")) {
		filled = args[last] // token.Claims(&claims)
	} else if role == ir.Plain && sig.In == ir.Classes(ir.Pointer)+ir.Classes(ir.Slice) {
		filled = args[0] // message.Unpack(data)
	}
	if target, ok := abs.Unbox(filled).(*abs.Cell); ok && !w.library.Covers(ir.PackageOf(target.Type)) {
		m.Heap.Forget(target, w.foreign())
	}
}

// foreign returns the mark of a value that the current code loses.
func (w *World) foreign() abs.Marks {
	if w.M.InThirdParty() {
		return abs.Foreign
	}
	return 0
}

func (x calls) Unresolved(method string, target abs.Value, args []abs.Value, sig interp.Signature) abs.Value {
	m, makers := x.w.M, x.makers(method, target)
	if makers == nil {
		return x.unresolved(method, target, args, sig)
	}
	// What another receiver would do to the arguments has no bearing on what these make of them.
	before := m.Depart()
	unseen := x.unresolved(method, target, args, sig)
	m.Resume(before)
	return m.Each(append(makers, target), func(receiver abs.Value) abs.Value {
		if receiver == target {
			return unseen
		}
		return x.invokeOn(receiver, method, args, sig)
	})
}

func (x calls) unresolved(method string, target abs.Value, args []abs.Value, sig interp.Signature) abs.Value {
	w, m := x.w, x.w.M
	if run := w.library.Unresolved(sig.In, sig.Out); run != nil {
		return w.runModel(run, "", nil, append([]abs.Value{target}, args...), interp.Signature{In: ir.Classes(ir.Other) + sig.In, Out: sig.Out})
	}
	// In the user's own code such a request is a gap, which a package that chooses its target can close.
	if requests := sig.In.Has(ir.Context); !m.Frame.Own() || !requests {
		if name := w.library.Mirrored(method, sig.In, sig.Out, m.Program.Libraries()); name != "" {
			sig.In = ir.Classes(ir.Other) + sig.In
			run, _ := w.library.Model(name, sig.In)
			if requests {
				run = w.behindInterface(run)
			}
			return w.runModel(run, name, nil, append([]abs.Value{target}, args...), sig)
		}
	}
	if m.Reached && m.Frame.Own() && (method == "" || sig.In.Has(ir.Context) && sig.Out.Has(ir.Error)) {
		w.sign(trace.Hooked)
	}
	w.noteUnseen(args...)
	w.useAnswers(trace.UseEscapes, target)
	if len(args) == 1 {
		if body, ok := args[0].(*abs.Closure); ok && body.Yield {
			return x.iterate(target, body)
		}
	}
	if !abs.IsUnknown(target) || !x.tryImplementations(method, args, sig) {
		x.account(method, target, args, sig)
	}
	if result := x.inject(method, target, args, sig); result != nil {
		return result
	}
	var replace abs.Marks
	if method == "" {
		// for _, option := range options { option(c) }: what a caller's option sets is the caller's.
		if replace = abs.MarksOf(target) & abs.Callers; len(args) == 1 {
			replace |= abs.Replaced
		}
	}
	first := len(w.Root.Callbacks)
	if x.release(args, sig, replace); !w.main && m.Frame.Own() && method != "" && ir.ProjectOf(ir.PackageOf(method)) == ir.ProjectOf(w.pkg) {
		for _, cb := range w.Root.Callbacks[first:] {
			cb.Passed = true
		}
	}
	marks := abs.Inherited(args...) | abs.Inherited(target) | abs.Opaque
	// deps.Store(tenant).Get(id): whoever supplies deps supplies the store, or a list of them.
	if out := sig.Out.At(0); out == ir.Slice && m.Frame.Own() || (out == ir.Interface || out == ir.Pointer) && strings.Trim(string(sig.In), keyClasses) == "" {
		marks |= abs.MarksOf(abs.Unbox(target)) & abs.Callers
	}
	return m.UnknownResults(sig.Out, m.Heap.Fresh(), marks, args)
}

// keyClasses are those of the arguments that pick an object, and do not set it up.
const keyClasses = string(ir.String) + string(ir.Int)

// behindInterface returns the model of a method whose receiver may be a wrapper that sets a deadline.
func (w *World) behindInterface(run Model) Model {
	return func(c *Call) abs.Value {
		ctx := c.In.Index(ir.Context)
		c.Args[ctx] = w.kit.Contexts.ThroughClient(c.Args[ctx], w.M.Heap.NewUnknown(ir.Pointer, abs.MarksOf(c.Arg(0))&abs.Callers), "")
		return run(c)
	}
}

// inject performs a dynamic call that looks like a request as an operation, so that
// a retry around it is judged. It returns nil unless a rehearsal makes it fail or succeed.
func (x calls) inject(method string, target abs.Value, args []abs.Value, sig interp.Signature) abs.Value {
	w, m := x.w, x.w.M
	name := cmp.Or(method, injectedFunction)
	switch {
	case !m.Frame.Own() || !sig.Out.Has(ir.Error):
		return nil
	case w.Play != nil && !w.Play.isSubject(m.Frame, name, madeBy):
		return nil
	case w.Play == nil && (!m.Surveying() || !w.observer.Counts(m.Frame.At) && !sig.In.Has(ir.Context)):
		return nil
	}
	sig.In = ir.Classes(ir.Other) + sig.In
	result := w.runModel(w.library.BySignature(trace.Unresolved), name, nil, append([]abs.Value{target}, args...), sig)
	if w.Play == nil {
		return nil
	}
	return result
}

const injectedFunction = ":an injected function"

// account leaves a gap for a dynamic call that can reach the network.
func (x calls) account(method string, target abs.Value, args []abs.Value, sig interp.Signature) {
	w, m := x.w, x.w.M
	switch marks := abs.MarksOf(abs.Unbox(target)); {
	case !m.Surveying():
	case !m.Frame.Own():
		x.accountForeign(method, target, args, sig)
	case !w.observer.Counts(m.Frame.At):
	case marks&abs.Crowded != 0:
		w.gap(trace.TooMany, method)
	case method != "" || marks&abs.Callers == 0:
		// A function that the caller supplies is judged where it is made.
		w.gap(trace.Unresolved, method).Supplied = marks&abs.Callers != 0
	}
}

// accountForeign is account for a third party's code, which gets no gaps.
func (x calls) accountForeign(method string, target abs.Value, args []abs.Value, sig interp.Signature) {
	w, in := x.w, x.w.M.Frame.At
	direct := in.Op == ir.Invoke && in.Name == method
	switch typ := abs.TypeOf(target); {
	case !ir.CanStall(sig.In, sig.Out) && sig.Out != "":
	case direct && typ != "" && w.M.Program.Type(typ) == nil && !w.library.Covers(ir.PackageOf(typ)) && !sig.In.Has(ir.Context):
		// Its package was not read because it does not use the network.
	case direct && prints(sig) && !sig.In.Has(ir.Context) && w.observer.Implementations(in) == nil:
	case (direct || in.Op == ir.Apply && method == "") && w.observer.StaysLocal(in):
	default:
		if w.loseSight(); sig.In.Has(ir.Context) && sig.Out.Has(ir.Error) {
			w.maySend() // as through an interceptor that is not seen
		}
		if direct && ir.CanStall(sig.In, sig.Out) && w.scope.Nearest(CleanupScope) == nil && w.observer.Implementations(in) != nil {
			ctx := w.kit.Contexts.None()
			if i := sig.In.Index(ir.Context); i >= 0 {
				ctx = args[i]
			}
			if l := w.lineageOf(ctx); len(l.Limits) == 0 && l.Vague != trace.CallersOrigin {
				w.happen(event{kind: lost})
			}
		}
	}
}

// release hands the arguments of a call to code that cannot be seen.
func (x calls) release(args []abs.Value, sig interp.Signature, marks abs.Marks) {
	x.mayWait(args, sig)
	x.w.M.MayCall(args...)
	for _, arg := range args {
		if x.w.handOver(arg, nil); !prints(sig) {
			x.w.M.Heap.Forget(arg, marks|x.w.foreign())
		}
	}
}

// prints reports whether a signature is that of Printf, which changes none of its operands.
func prints(sig interp.Signature) bool {
	return sig.Out == "" && strings.HasSuffix(string(sig.In), string(ir.String)+string(ir.Slice))
}

// The classes in the signature of something that logs or counts, and in the results of something that waits.
const (
	dataClasses = string(ir.String) + string(ir.Slice) + string(ir.Map)
	waitResults = string(ir.Error) + string(ir.Bool) + string(ir.Chan) + string(ir.Function)
)

// mayWait notes that a call that cannot be seen looks as if it waits, for time
// to pass or for its turn: b.Wait(ctx), clock.Sleep(d), gate.Enter().
func (x calls) mayWait(args []abs.Value, sig interp.Signature) {
	if strings.ContainsAny(string(sig.In), dataClasses) || strings.Trim(string(sig.Out), waitResults) != "" {
		return
	}
	kit := &x.w.kit
	kit.Slots.MayTake()
	if i := sig.In.Index(ir.Duration); i >= 0 && i < len(args) && abs.MarksOf(args[i])&abs.Clock == 0 {
		kit.Timers.sleep(x.w.M.Heap.NewUnknown(ir.Duration, abs.Opaque|abs.Inherited(args[i])), false)
	} else if i < 0 {
		kit.Tasks.AwaitEvent()
	}
}
