package effects

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Held is a context among the parameters of a function.
type Held struct {
	Lineage
	Request bool // a request carries it
}

// A holding is the contexts that a frame was given. Most frames only pass theirs down, and share it.
type holding struct {
	abs.Object
	held []Held
}

// A frameNote is what is known of a frame that has waited for something.
type frameNote struct {
	holding *holding // nil if it has no context
	traced  bool     // holding is worked out, here and in every caller
	// What the diary has on it and its callees.
	waits      trace.Waits
	operations int8 // up to 2
}

func noteOf(f *interp.Frame) *frameNote {
	if f.Note == nil {
		f.Note = new(frameNote)
	}
	return f.Note.(*frameNote)
}

// HeldBy returns the contexts that a frame on the way to an operation was given.
func HeldBy(f *interp.Frame) []Held {
	if h := noteOf(f).holding; h != nil {
		return h.held
	}
	return nil
}

// noteHolders works out the contexts of the active functions.
func (w *World) noteHolders() { w.noteHolder(w.M.Frame) }

func (w *World) noteHolder(f *interp.Frame) {
	if f == nil || noteOf(f).traced {
		return
	}
	note := noteOf(f)
	note.traced = true
	w.noteHolder(f.Caller)
	if c := soleContext(f); c != nil && f.Caller != nil && c == soleContext(f.Caller) {
		note.holding = noteOf(f.Caller).holding
		return
	}
	var held []Held
	for i := range len(f.Func.Params) {
		switch f.Func.Params.At(i) {
		case ir.Context:
			held = append(held, Held{Lineage: w.lineageOf(f.Args[i])})
		case ir.Request:
			held = append(held, Held{w.lineageOf(requestContext(w.M.Heap, f.Args[i])), true})
		}
	}
	switch {
	case held == nil:
	case f.Caller != nil && slices.EqualFunc(held, HeldBy(f.Caller), Held.equals):
		note.holding = noteOf(f.Caller).holding
	default:
		note.holding = &holding{held: held}
	}
}

func (h Held) equals(g Held) bool {
	same := func(a, b abs.Value) bool { return a == nil && b == nil || a != nil && b != nil && abs.Same(a, b) }
	return h.Request == g.Request && h.Source == g.Source && h.Client == g.Client && h.Origin == g.Origin && h.Vague == g.Vague &&
		h.Cancellable == g.Cancellable && h.Detached == g.Detached && h.cancelled == g.cancelled && h.obscured == g.obscured && h.sent == g.sent &&
		same(h.Root, g.Root) && slices.EqualFunc(h.Linked, g.Linked, same) && slices.Equal(h.Limits, g.Limits) && slices.Equal(h.Cancellers, g.Cancellers)
}

// soleContext returns the context that f was given, if it was given just one, and that is known.
func soleContext(f *interp.Frame) (c *Context) {
	params := f.Func.Params
	if i := params.Index(ir.Context); i >= 0 && !params[i+1:].Has(ir.Context) && !params.Has(ir.Request) {
		c, _ = f.Args[i].(*Context)
	}
	return c
}

// IsLive reports whether the context can end while its holder waits.
func (h *Held) IsLive() bool {
	return len(h.Limits) > 0 || h.Vague != 0 || h.Origin == trace.Served && !h.Detached
}

// Passes reports whether f, on the way to the operation, passes it a context that
// it holds. If not, it returns the first live one that it holds, or nil.
func (o *Operation) Passes(f *interp.Frame) (held *Held, passed bool) {
	all := HeldBy(f)
	// In do(ctx, request), a request that cannot end is no stand-in for the context beside it.
	beside := slices.ContainsFunc(all, func(h Held) bool { return !h.Request && h.IsLive() })
	for i := range all {
		if o.Lineage.Follows(all[i].RootID()) && (!beside || !all[i].Request || all[i].IsLive()) {
			return &all[i], true
		}
		if held == nil && all[i].IsLive() {
			held = &all[i]
		}
	}
	return held, false
}

func (n *frameNote) Twin(c *abs.Copier) interp.FrameNote {
	twin := *n
	twin.holding = n.holding.twin(c)
	return &twin
}

func (h *holding) twin(c *abs.Copier) *holding {
	if h == nil {
		return nil
	} else if known, ok := c.Mapped(&h.Object).(*holding); ok {
		return known
	}
	twin := &holding{held: twins(c, h.held, func(held Held, c *abs.Copier) Held { return Held{held.twin(c), held.Request} })}
	c.Map(&h.Object, twin)
	return twin
}
