package interp

import (
	"testing"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

type pointingNote struct{ to *Frame }

func (n *pointingNote) Twin(c *abs.Copier) FrameNote { return &pointingNote{n.to.Twin(c)} }

// A function can hold a context that a callee of its callee has made.
func TestTwinOfAFrameThatItsCallerPointsInto(t *testing.T) {
	h, call := abs.NewHeap(nil), new(ir.Instr)
	frame := func(caller *Frame) *Frame {
		f := &Frame{Object: h.NewObject(), From: call, At: call, callee: &callee{code: new(function)}}
		if caller != nil {
			f.link(caller)
		}
		return f
	}
	inputs := func() *abs.Inputs {
		in := new(abs.Inputs)
		in.Reset(h, new(abs.Footprint))
		return in
	}
	top := frame(nil)
	deep, since := frame(frame(top)), h.Tick()
	holder := frame(top)
	middle := frame(holder)
	holder.Note = &pointingNote{frame(middle)}

	moulder := inputs().Moulding(since)
	moulded := middle.Twin(moulder)
	caster := inputs().Casting(moulder.Mould(), 0)
	caster.Map(&top.Object, deep)
	cast := moulded.Twin(caster)

	maker := cast.Caller.Note.(*pointingNote).to
	if maker.Caller != cast || maker.Depth != 5 || maker.Stack != frame(cast).Stack {
		t.Errorf("the innermost frame has depth %d, want 5 and a place below its caller's twin", maker.Depth)
	}
}
