package effects

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Contexts makes and reads contexts.
type Contexts struct{ w *World }

// The fields in which a request keeps its context, and a framework's context the request.
const (
	ContextField = "ctx"
	RequestField = "Request"
)

func (x Contexts) root(origin trace.Origin) abs.Value {
	ctx := x.w.newContext(nil)
	ctx.origin = origin
	return ctx
}

// Background returns a context that never ends.
func (x Contexts) Background() abs.Value { return x.root(trace.Background) }

// None returns what stands for the context of a call that takes none.
func (x Contexts) None() abs.Value { return x.root(trace.NoContext) }

// Served returns the context that a server gives to a request. Where a third
// party's code starts the server, it counts as made at the user's call.
func (x Contexts) Served() abs.Value {
	ctx := x.w.newContext(nil)
	ctx.origin, ctx.Made = trace.Served, cmp.Or(x.w.M.Frame.LastOwn(), ctx.Made)
	return ctx
}

// Unless notes the setting that would mend a root which has just been made: give it a deadline, or have it
// follow a request. owner is the object that has the setting, or nil if that is made along with the root.
func (x Contexts) Unless(root, owner abs.Value, setting string) abs.Value {
	ctx, h := root.(*Context), x.w.M.Heap
	if ctx.Setting = setting; owner != nil {
		ctx.Made = h.MadeAt(h.CellAt(owner))
	}
	return ctx
}

// Inert returns what a framework's own type is as a context, if it does not follow its request's.
func (x Contexts) Inert() abs.Value { return x.root(trace.OwnType) }

// Detach returns a context that keeps nothing of its parent's deadline.
func (x Contexts) Detach(parent abs.Value) abs.Value {
	ctx := x.w.newContext(parent)
	ctx.detached = true
	return ctx
}

// Deafen returns the context of a call that is given ctx but does not obey it.
func (x Contexts) Deafen(ctx abs.Value) abs.Value {
	deaf := x.w.newContext(ctx)
	deaf.detached, deaf.Deaf = true, true
	return deaf
}

// Obscure returns a context to which code that cannot be seen may have added a deadline.
func (x Contexts) Obscure(parent abs.Value) abs.Value {
	ctx := x.w.newContext(parent)
	ctx.client = x.w.kit.Make.Unknown(ir.Pointer)
	return ctx
}

func (x Contexts) limited(parent abs.Value, kind trace.LimitKind, d abs.Value, at abs.Place) *Context {
	ctx := x.w.newContext(parent)
	if abs.MarksOf(d)&abs.Presumed != 0 && !at.Own() {
		ctx.client = x.w.kit.Make.Unknown(ir.Pointer) // as in Obscure
		return ctx
	}
	if !abs.IsNever(d) {
		ctx.limit = x.w.newLimit(kind, d, at)
	}
	return ctx
}

// WithLimit returns a context that ends after d, which may be unknown.
func (x Contexts) WithLimit(parent abs.Value, kind trace.LimitKind, d abs.Value) abs.Value {
	m := x.w.M
	if until, ok := abs.Chief(d).(*deadline); ok {
		ctx := x.w.newContext(parent)
		ctx.canceller = m.Heap.NewCell(ir.Struct, "")
		m.Heap.Write(ctx.canceller.Kid(watchdogField, "", 0), until.of)
		return ctx
	}
	if kind == trace.LimitContext && wrapsHandler(m.Frame.Func) {
		kind = trace.LimitMiddleware
	}
	return x.limited(parent, kind, d, m.Frame.Here())
}

// wrapsHandler reports whether a function is middleware: it takes a request, and
// passes one on to a handler or function that it was given.
func wrapsHandler(fn *ir.Func) bool {
	if !fn.Params.Has(ir.Request) {
		return false
	}
	for in := range fn.Instrs() {
		if (in.Op == ir.Invoke || in.Op == ir.Apply || in.IsCall() && ir.BaseName(in.Name) == "ServeHTTP") && in.In[1:].Has(ir.Request) && !in.Out.Has(ir.Response) {
			return true
		}
	}
	return false
}

// MiddlewareLimit returns a function that gives a request's context a deadline of
// d, which is shown as set by the current call.
func (x Contexts) MiddlewareLimit(d abs.Value) func(parent abs.Value) abs.Value {
	at := x.w.M.Frame.Here()
	return func(parent abs.Value) abs.Value { return x.limited(parent, trace.LimitMiddleware, d, at) }
}

// ThroughClient returns the context as a client passes it on: limited by the
// timeout in a field of the client, or noting that the client has none.
func (x Contexts) ThroughClient(parent, client abs.Value, field string) (joined abs.Value) {
	w, h := x.w, x.w.M.Heap
	for _, client := range abs.Alternatives(client) {
		d := get(h, client, field)
		n, known := abs.IntOf(d)
		ctx := w.newContext(parent)
		if source := unseenSource(h, client, field); source != nil && !known {
			ctx.client, ctx.Setting = source, field
		} else if !abs.IsSet(d) || known && n <= 0 || abs.IsNever(d) {
			ctx.client, ctx.Setting = client, field
			cell, ok := client.(*abs.Cell)
			if ok && cell.Parent() != nil && cell.Key != "" {
				ctx.field = w.M.Declaration(cell.Key)
			}
			if ok && known && n == 0 && h.Peek(cell, field) != nil {
				ctx.Cleared = h.SetAt(cell, field)
			}
		} else if at := w.setAt(client, field); !known && !at.Own() && abs.MarksOf(d)&(abs.Foreign|abs.Presumed) != 0 {
			ctx.client = w.kit.Make.Unknown(ir.Pointer) // the library's setting is lost, and may be zero
		} else {
			ctx.limit = w.newLimit(trace.LimitClient, d, at)
		}
		joined = h.Join(joined, ctx, 0)
	}
	return joined
}

// unseenSource returns the unknown that a field of an object comes from, if no code in
// sight has set that field: the object is handed in, or is a copy of one, or unseen code had it.
func unseenSource(h *abs.Heap, object abs.Value, field string) (source abs.Value) {
	contents := abs.Unbox(object)
	if _, isStruct := contents.(*abs.Record); !isStruct {
		if contents == abs.Zero || h.Peek(h.CellAt(object), field) != nil {
			return nil
		} else if vagueness(h, object) != 0 {
			return object
		}
		contents = h.Shallow(h.CellAt(object))
	}
	for _, alt := range abs.Alternatives(contents) {
		if r, ok := alt.(*abs.Record); ok && slices.ContainsFunc(r.Fields, func(f abs.Field) bool { return f.Name == field }) {
			return nil
		} else if ok {
			alt = r.Base
		}
		if abs.IsUnknown(alt) {
			source = alt
		}
	}
	return source
}

// WithCancel returns a context and the function that cancels it.
func (x Contexts) WithCancel(parent abs.Value) (ctx, cancel abs.Value) {
	scoped := x.w.newContext(parent)
	scoped.canceller = x.w.M.Heap.NewCell(ir.Struct, "")
	return scoped, x.w.newFunc(cancelFunc, cancels, scoped.canceller)
}

const cancelFunc = "context:WithCancel"

func cancels(c *Call) abs.Value {
	canceller := c.Bound[0].(*abs.Cell)
	c.w.noteCancel(canceller)
	c.w.guard(canceller)
	return nil
}

// Deadline is the Deadline method of a context.
func (x Contexts) Deadline(ctx abs.Value) abs.Value {
	l := tracer{w: x.w, links: caps.Lineage - 4*guardLinks}.trace(ctx)
	has := abs.Bool(len(l.Limits) > 0)
	switch f := x.w.M.Frame; {
	case len(l.Limits) > 0 || l.Vague == 0:
	case l.Vague == trace.UnseenOrigin && x.w.M.Surveying() && dropsFirstResult(f):
		// if _, ok := ctx.Deadline(); !ok { ... } has a deadline either way, if it sets one.
		limited := x.limited(ctx, trace.LimitLibrary, x.w.kit.Make.Setting(ir.Duration), f.Here())
		has = &abs.Truth{Test: &abs.Test{Subject: ctx, Passed: limited}, When: true}
	default:
		has = &abs.Truth{Value: true, Firm: abs.Expected}
	}
	return abs.Tuple{&deadline{ctx}, has}
}

// dropsFirstResult reports whether the current call of f has two results, and only the second is used.
func dropsFirstResult(f *interp.Frame) bool {
	for in := range f.Func.Instrs() {
		if len(in.Args) > 0 && slices.Contains(in.Args, f.At.Dst) && (in.Op != ir.Extract || in.N == 0) {
			return false
		}
	}
	return len(f.At.Out) == 2
}

// HasDeadline reports whether a context is known to have a deadline.
func (x Contexts) HasDeadline(ctx abs.Value) bool { return len(x.w.lineageOf(ctx).Limits) > 0 }

// IsNone reports whether a context only stands for the lack of one.
func (x Contexts) IsNone(ctx abs.Value) bool {
	return !slices.ContainsFunc(abs.Alternatives(ctx), func(alt abs.Value) bool {
		l := x.w.lineageOf(alt)
		return l.Origin != trace.NoContext || len(l.Limits) > 0 || l.Vague != 0
	})
}

// IsMadeInSight reports whether a context derives from Background by steps that are all seen.
func (x Contexts) IsMadeInSight(ctx abs.Value) bool {
	l := x.w.lineageOf(ctx)
	return l.Origin == trace.Background && l.Vague == 0
}

// Done is the Done method of a context.
func (x Contexts) Done(ctx abs.Value) abs.Value {
	h := x.w.M.Heap
	channel := h.NewCell(ir.Chan, "")
	h.Write(channel.Kid(doneField, "", 0), ctx)
	return channel
}

// Err is the Err method of a context.
func (x Contexts) Err(ctx abs.Value) abs.Value {
	if x.w.consult(ctx) {
		return abs.Sentinel("context:Canceled")
	}
	return x.w.M.UnknownResults(ir.Classes(ir.Error), x.w.M.Heap.Fresh(), abs.Ending, nil)
}

// consult notes that the retry being rehearsed stops when ctx ends.
// It reports whether the code has cancelled it.
func (w *World) consult(ctx abs.Value) (cancelled bool) {
	if w.Play == nil {
		return false
	}
	l := w.lineageOf(ctx)
	if l.Vague != 0 || l.Origin == trace.Served || slices.ContainsFunc(l.Limits, func(l *Limit) bool { return l.Born < w.Play.Scope.Born }) {
		w.M.Signs |= trace.Ended
	}
	return l.cancelled
}

// HandOn notes that middleware passes a request with this context on to the rest
// of its chain, which makes the deadlines that it has set those of middleware.
func (x Contexts) HandOn(ctx abs.Value) {
	for _, l := range x.w.lineageOf(ctx).Limits {
		if x.w.M.Depends(l.Born); l.Kind == trace.LimitContext {
			l.Kind = trace.LimitMiddleware
		}
	}
}

// WithValue is context.WithValue.
func (x Contexts) WithValue(parent, key, value abs.Value) abs.Value {
	ctx := x.w.newContext(parent)
	ctx.key, ctx.value = key, value
	return ctx
}

// Value returns what a context holds under a key of the named type: Zero if it is
// known to hold nothing. With a nil key, any key of that type matches.
func (x Contexts) Value(ctx abs.Value, keyType string, key abs.Value) abs.Value {
	x.w.M.Heap.Footprint.Touch(keyType)
	return x.value(ctx, keyType, key, caps.Lineage)
}

func (x Contexts) value(ctx abs.Value, keyType string, key abs.Value, links int) abs.Value {
	h := x.w.M.Heap
	for ; links > 0; links-- {
		if choice, ok := ctx.(*abs.OneOf); ok {
			var found []abs.Value
			for _, alt := range abs.Alternatives(choice) {
				found = append(found, x.value(alt, keyType, key, links-caps.Lineage/3))
			}
			// A join would hide that some hold nothing.
			if joined := h.JoinAll(found); joined == abs.Zero || !slices.Contains(found, abs.Zero) {
				return joined
			}
		}
		link, ok := ctx.(*Context)
		if !ok || link.flat != nil {
			break
		}
		if held, ok := link.key.(*abs.Boxed); ok && held.Type == keyType && (key == nil || abs.Same(held, key)) {
			return link.value
		}
		if ctx = link.parent; ctx == nil {
			return abs.Zero
		}
	}
	return h.Derived(ir.Interface, abs.Mix(ctx.Identity(), abs.Hash(keyType)), abs.MarksOf(ctx)&abs.Callers)
}

func requestContext(h *abs.Heap, request abs.Value) abs.Value {
	return h.Through(request, func(c *abs.Cell) abs.Value {
		if c.Has(RequestField) {
			c = h.CellAt(h.Load(c.Kid(RequestField, "", 0)))
		}
		return h.Load(c.Kid(ContextField, "", ir.Context))
	})
}
