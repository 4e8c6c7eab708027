package effects

import (
	"cmp"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Context is a context.Context. Clients derive one as well, to pass on their
// timeout or the lack of it.
type Context struct {
	abs.Object
	Made  abs.Place
	Frame *interp.Frame
	Scope *Scope
	Deaf  bool // it is detached because the library does not obey its parent
	// Setting is the field in which client had no timeout, if client could be seen. In
	// a root, see Contexts.Unless.
	Setting string
	Cleared abs.Place // where that field is given a zero, if it is

	id       abs.ID
	parent   abs.Value // nil in a root
	origin   trace.Origin
	limit    *Limit
	detached bool // the parent's deadline does not apply
	// late is set in a connection's deadline that a goroutine sets after a wait. Other goroutines have none until then.
	late bool
	// canceller is set if the context can be cancelled. It may hold a watchdog.
	canceller  *abs.Cell
	client     abs.Value
	field      abs.Place // the declaration of the field that is client, if it is one
	key, value abs.Value // of context.WithValue
	switches   abs.Value // of a watchdog: see Task
	flat       *Lineage  // if set, all that is known of it
}

// Identity implements abs.Value.
func (c *Context) Identity() abs.ID { return c.id }

// Maker returns the function that makes the context for a call in user, by itself
// in its function literals, or through helpers that return it. It may be nil.
func (c *Context) Maker(user *interp.Frame) *interp.Frame {
	f := c.Frame
	for f != nil && f.Caller != nil && !user.Within(f) && (f.Func.Results.Has(ir.Context) || strings.HasPrefix(f.Func.Name, f.Caller.Func.Name+"$")) {
		f = f.Caller
	}
	return f
}

// The hidden fields of a canceller or a connection.
const (
	watchdogField  = "<watchdog>"
	cancelledField = "<cancelled>"
)

func (w *World) newContext(parent abs.Value) *Context {
	m := w.M
	return &Context{Object: m.Heap.NewObject(), id: m.Heap.Fresh(), parent: parent, Frame: m.Frame, Scope: w.scope, Made: m.Frame.Here()}
}

// A deadline is the time at which a context ends.
type deadline struct{ of abs.Value }

func (d *deadline) Identity() abs.ID { return d.of.Identity() + 1 }

// A Lineage is what a context has inherited.
type Lineage struct {
	Limits     []*Limit // outermost first
	Root       abs.Value
	Linked     []abs.Value // the roots of other contexts whose end cancels this one
	Cancellers []*abs.Cell
	Source     *Context // the link that has no deadline to inherit
	Client     *Context // the link of a client that has no timeout
	Origin     trace.Origin
	Vague      trace.Origin // CallersOrigin or UnseenOrigin if a limit may be out of sight

	Cancellable, Detached bool
	cancelled             bool // in a rehearsal
	obscured              bool // not only its root is Vague
	sent                  bool // see Contexts.Sent
}

// RootID identifies the root, and is zero if there is no context.
func (l *Lineage) RootID() abs.ID {
	if l.Root == nil {
		return 0
	}
	return l.Root.Identity()
}

// Follows reports whether the context ends when one with the given root does.
func (l *Lineage) Follows(root abs.ID) bool {
	return l.RootID() == root || slices.ContainsFunc(l.Linked, func(v abs.Value) bool { return v.Identity() == root })
}

// danger orders lineages from the safest to the one that is surely unbounded.
// Of two that have limits, the one that can last longer is the worse.
func (l *Lineage) danger() int64 {
	const unlimited = 1 << 62
	switch {
	case len(l.Limits) > 0:
		return int64(l.Limits[len(l.Limits)-1].Longest)
	case l.Vague == trace.CallersOrigin:
		return unlimited
	case l.Vague == trace.UnseenOrigin:
		return unlimited + 1
	case l.Unset() == nil:
		return unlimited + 2
	}
	return unlimited + 3 // it also says where the cure lies
}

// add takes on the limits of something else that ends the call.
func (l *Lineage) add(other Lineage) {
	for _, limit := range other.Limits {
		if !slices.Contains(l.Limits, limit) {
			l.Limits = append(slices.Clip(l.Limits), limit)
		}
	}
	l.obscured = l.obscured || other.Vague != 0
	if l.Vague = max(l.Vague, other.Vague); other.Root != nil {
		l.Linked = append(slices.Clip(l.Linked), other.Root)
	}
	l.Linked = append(slices.Clip(l.Linked), other.Linked...)
}

// tracer finds the lineage of contexts. Each step uses up some of its links, one to a watchdog many.
type tracer struct {
	w     *World
	links int
	// forks has the lineages below the first fork, since middleware that may wrap a context doubles the ways to its parent.
	forks map[*Context]Lineage
}

const guardLinks = caps.Lineage / 8

// lineageOf traces a context to its root. Of several, it takes the worst.
func (w *World) lineageOf(ctx abs.Value) Lineage { return tracer{w: w, links: caps.Lineage}.trace(ctx) }

func (t tracer) less(links int) tracer { return tracer{t.w, t.links - links, t.forks} }

func (t tracer) trace(ctx abs.Value) Lineage {
	t.w.M.Heap.Steps++
	switch ctx := ctx.(type) {
	case *Context:
		if ctx.flat != nil {
			return *ctx.flat
		}
		l, known := t.forks[ctx]
		if !known {
			if l = t.inherit(ctx); t.forks != nil {
				t.forks[ctx] = l
			}
		}
		return l
	case *abs.OneOf:
		if t.forks == nil {
			t.forks = map[*Context]Lineage{}
		}
		var worst Lineage
		for i, alt := range abs.Alternatives(ctx) {
			if l := t.less(1).trace(alt); i == 0 || l.danger() > worst.danger() {
				worst = l
			}
		}
		return worst
	case *abs.Boxed, *abs.Cell:
		if l, ok := t.ask(ctx); ok {
			return l
		}
	}
	origin := trace.UnseenOrigin
	if abs.MarksOf(ctx)&abs.Callers != 0 {
		origin = trace.CallersOrigin
	}
	return Lineage{Origin: origin, Vague: origin, Root: ctx, Cancellable: true}
}

// ask has a type of the user's say what it is by its Deadline method.
func (t tracer) ask(ctx abs.Value) (Lineage, bool) {
	m := t.w.M
	// A type without a summary of that method would put the same question back.
	if t.links <= 0 || m.Frame == nil || slices.ContainsFunc(t.w.asked, func(v abs.Value) bool { return abs.Same(v, ctx) }) {
		return Lineage{}, false
	}
	t.w.asked = append(t.w.asked, ctx)
	defer func() { t.w.asked = t.w.asked[:len(t.w.asked)-1] }()
	answer := abs.Value(abs.Tuple{abs.Zero, &abs.Truth{}})
	m.Trial(func() {
		if result := m.Invoke("context:Context.Deadline", []abs.Value{ctx}, interp.Signature{In: "c", Out: "Sb"}); !m.Dead {
			answer = result
		}
	})
	if inner, ok := abs.Chief(abs.Result(answer, 0)).(*deadline); ok {
		return t.less(4).trace(inner.of), true
	}
	return ownType(ctx), abs.TruthOf(abs.Result(answer, 1)).Is(false)
}

func ownType(root abs.Value) Lineage {
	return Lineage{Origin: trace.OwnType, Root: root, Cancellable: true, Detached: true}
}

// Unset returns the setting that would mend the context, or nil. None does if the code has detached it.
func (l *Lineage) Unset() *trace.Unset {
	root, ok := l.Root.(*Context)
	if !ok || root.Setting == "" || !root.Made.Own() || l.Source != nil && l.Source != root {
		return nil
	}
	return &trace.Unset{Owner: root.Made.Site(), Name: root.Setting, Origin: root.origin}
}

func (t tracer) inherit(c *Context) Lineage {
	if c.origin == trace.OwnType {
		return ownType(c)
	}
	h := t.w.M.Heap
	l := Lineage{Origin: c.origin, Root: c, Source: c, Cancellable: c.origin == trace.Served}
	if c.parent != nil && t.links <= 0 {
		l.Vague = trace.UnseenOrigin
	} else if c.parent != nil {
		l = t.less(1).trace(c.parent)
	}
	if c.detached {
		l = Lineage{Origin: l.Origin, Root: l.Root, Source: c, Detached: true}
	}
	if c.limit != nil {
		l.Limits = append(slices.Clip(l.Limits), c.limit)
	}
	if c.canceller != nil {
		l.Cancellable, l.Cancellers = true, append(slices.Clip(l.Cancellers), c.canceller)
		l.cancelled = l.cancelled || h.Peek(c.canceller, cancelledField) == abs.True
		guard := t.watchdog(c.canceller, false)
		// One that ends with a request, if later, lacks only what that lacks.
		if l.add(guard); guard.Origin == trace.Served && (l.Detached || l.Origin == trace.Background) {
			l.Origin, l.Source, l.Detached = guard.Origin, guard.Source, false
		}
	}
	if c.client != nil {
		switch vague := vagueness(h, c.client); {
		case isIncoming(c.client):
			l.Vague, l.sent = either(l.Vague, vague), true
		case vague != 0:
			l.Vague, l.obscured = either(l.Vague, vague), true
		case l.Client == nil || !l.Client.clientPlace(h).Own():
			l.Client = c
		}
	}
	return l
}

// either returns how vague a limit is that can come from a context or from a client. If the caller
// supplies one of them, it can set a limit there, and the call is judged again where it does.
func either(a, b trace.Origin) trace.Origin {
	if a == trace.CallersOrigin || b == trace.CallersOrigin {
		return trace.CallersOrigin
	}
	return max(a, b)
}

// clientPlace returns where the client without a timeout is made. A copy whose
// timeout is cleared is a client of its own.
func (c *Context) clientPlace(h *abs.Heap) abs.Place {
	client := h.CellAt(c.client)
	if client.Made.Func != nil && h.Peek(client, c.Setting) != nil {
		return client.Made
	}
	return h.MadeAt(client)
}

// Obtained returns where the user's code gets the client without a timeout, if a library
// makes or lends it, or if it is the zero value of a field.
func (l *Lineage) Obtained() abs.Place {
	if l.Client != nil {
		if client, ok := abs.Concrete(l.Client.client).(*abs.Cell); ok {
			return cmp.Or(client.For, l.Client.field)
		}
	}
	return abs.Place{}
}

// vagueness returns zero if the making of an object was seen.
func vagueness(h *abs.Heap, object abs.Value) trace.Origin {
	contents := object
	if c, ok := abs.Concrete(object).(*abs.Cell); ok {
		contents = abs.Chief(h.Shallow(c))
		if _, unseen := contents.(*abs.Unknown); !unseen {
			return 0
		}
	}
	if abs.MarksOf(contents)&abs.Callers != 0 {
		return trace.CallersOrigin
	}
	return trace.UnseenOrigin
}
