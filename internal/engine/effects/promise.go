package effects

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// This file follows a client or a connection over the channel on which a function waits for what its goroutine makes.

const promisedField = "<promised>"

// offerPromise marks a new channel as one whose values are kept, if the function that makes it also waits for data.
func (x channels) offerPromise(c *abs.Cell) {
	f := x.w.M.Frame
	if !f.Own() || x.w.Play != nil {
		return
	}
	for in := range f.Func.Instrs() {
		if in.Op == ir.Receive && in.Flags&ir.Signal == 0 && mayBeWired(in.Class) || in.Op == ir.Select && slices.ContainsFunc([]ir.Class(in.In), mayBeWired) {
			x.w.M.Heap.Store(c.Kid(promisedField, "", 0), abs.Zero)
			return
		}
	}
}

func mayBeWired(class ir.Class) bool { return !class.Scalar() && class != ir.Error }

// promise keeps what a survey sends on c. It is nil if it is not known.
func (x channels) promise(c *abs.Cell, v abs.Value) {
	h := x.w.M.Heap
	sent := h.Peek(c, promisedField)
	if sent == nil || c.Shared {
		return
	} else if v == nil {
		v = h.NewUnknown(ir.Other, 0)
	}
	// Behind a pointer, it is not joined with nothing where a path that sends none meets this one.
	h.Store(c.Kid(promisedField, "", 0), h.Join(sent, h.Holding(v), 0))
}

// promised returns the wiring that a function receives on a channel of its own, or nil. It
// has started every sender by then, unless it receives in a loop.
func (x channels) promised(channel abs.Value, class ir.Class) (joined abs.Value) {
	m, h := x.w.M, x.w.M.Heap
	c, made := channel.(*abs.Cell)
	if !made || x.w.Play != nil || class == ir.Error || !m.Frame.Own() || c.Born < m.Frame.Born {
		return nil
	} else if loop := x.w.ownLoop(); loop != nil && loop.Born > c.Born {
		return nil
	}
	sent := h.Peek(c, promisedField)
	if sent == nil {
		return nil
	}
	for _, alt := range abs.Alternatives(sent) {
		if holder, ok := alt.(*abs.Cell); ok {
			joined = h.Join(joined, h.Load(holder), 0)
		}
	}
	if joined == nil || slices.ContainsFunc(abs.Alternatives(joined), abs.IsUnknown) || !m.IsWired(joined) {
		return nil
	}
	// A path that has failed may have sent something else, or closed the channel.
	return abs.Hedge(h.Unsettled(joined, class))
}
