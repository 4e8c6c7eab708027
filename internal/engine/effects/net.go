package effects

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Net notes what happens around network operations.
type Net struct{ w *World }

// StaysLocal notes that the current call needs no network with the handle that it has, though it would with another.
func (x Net) StaysLocal() {
	if m := x.w.M; m.Surveying() && m.Frame.Own() {
		x.w.Root.Local = append(x.w.Root.Local, m.Frame.Here())
	} else if m.Surveying() {
		x.w.happen(event{kind: stayed})
	}
}

// Handle is OnBehalf for a library's handler. If another package's middleware only passes a
// request on to whatever comes next, the line to edit is the one that makes the handler.
func (c *Call) Handle(handler abs.Value, f func() abs.Value) (result abs.Value) {
	s, m := &Scope{Kind: facadeScope, name: c.Name}, c.w.M
	made, caller := m.Heap.MadeAt(m.Heap.CellAt(handler)), m.Frame
	if byName := caller.At.Op == ir.Call && caller.At.Name == c.Name; !byName && made.Own() && made.Func.Site.Pkg != caller.Func.Site.Pkg {
		s.Place = made
	}
	c.w.inside(s, func() { result = f() })
	return result
}

// Handler returns where the library's handler that makes o is made, if that is the line to edit: see Handle.
func (o *Operation) Handler() abs.Place {
	for s := o.Scope; s != nil && s.Born > o.Frame.Born; s = s.Parent {
		if s.Kind == facadeScope && s.Frame == o.Frame {
			return s.Place
		}
	}
	return abs.Place{}
}

// OnBehalf runs f, in which the user's transports or interceptors may run, such
// that the operations in it are shown as this call.
func (c *Call) OnBehalf(f func() abs.Value) (result abs.Value) {
	c.w.inside(&Scope{Kind: facadeScope, name: c.Name}, func() { result = f() })
	return result
}

// LeavesOpen tries out f, and reports whether it makes an operation, and surely puts no limit on any.
func (x Net) LeavesOpen(f func()) bool {
	sent, open := false, true
	x.w.overhear(f, func(op *Op) {
		if sent = true; op.Context != nil {
			l := x.w.lineageOf(op.Context)
			open = open && len(l.Limits) == 0 && l.Vague == 0
		}
	})
	return sent && open
}

// overhear runs f as a trial, and hands its operations to hear.
func (w *World) overhear(f func(), hear func(*Op)) {
	outer := w.tap
	w.tap = func(op *Op) {
		w.M.Depends(0)
		hear(op)
	}
	w.M.Trial(f)
	w.tap = outer
}

// Guarded runs f behind a circuit breaker.
func (x Net) Guarded(breaker abs.Value, f func() abs.Value) (result abs.Value) {
	w := x.w
	// A breaker that is made for one request never sees enough failures to open.
	if cell, ok := breaker.(*abs.Cell); ok && !cell.Shared {
		w.M.Depends(0)
		if handler := w.scope.handler(); handler != nil && cell.Born > handler.Born {
			return f()
		}
	}
	w.inside(&Scope{Kind: BreakerScope}, func() { result = f() })
	return result
}

// PassBreaker notes that the path has asked a circuit breaker for leave to go on.
func (x Net) PassBreaker() {
	x.w.M.Heap.Footprint.Touch(seesOperation)
	x.w.edit().Admitted = true
}

// Consume notes that the answer to the operation with the given handle is read,
// with messages one message at a time.
func (x Net) Consume(handle abs.Value, messages bool) {
	w := x.w
	w.sign(trace.BodyRead)
	for _, alt := range abs.Alternatives(handle) {
		if o, ok := alt.(*Operation); ok && w.M.Surveying() {
			if w.M.Depends(o.Born); w.scope.endlessSince(o.Born) {
				if loop := w.scope.outermostLoop(o.Born); loop.collects && !o.Streamed {
					loop.collected = append(loop.collected, o)
				}
				o.Streamed, o.Decoded, w.scope.Nearest(LoopScope).relays = true, messages, o
				o.noteReader(w.M.Frame)
			}
		}
	}
}

// settleDownloads takes back that answers are streams, if the loop s has only collected them and handed nothing on.
func (w *World) settleDownloads(s *Scope) {
	for _, o := range s.collected {
		if waitsBeside(o, w.Root.diary.deeds(s))&(trace.Delays|trace.Reports|trace.Spawns) == 0 {
			o.Streamed, o.Decoded = false, false
		}
	}
	s.collected = nil
}

func (w *World) sign(s trace.Signs) {
	if w.Play != nil {
		w.M.Signs |= s
	}
}

// CloseAnswer notes that the answer to an operation is closed.
func (x Net) CloseAnswer() {
	if x.w.M.Reached {
		x.w.sign(trace.BodyClosed)
	}
}

// Rewind notes that a reader has data again.
func (x Net) Rewind(reader abs.Value) { x.w.set(reader, spentField, abs.Zero) }

// Publish notes that v is stored where other calls read it. If the failure being
// rehearsed gave it, it may be a time until which they wait.
func (x Net) Publish(v abs.Value) {
	if x.w.M.Reached && abs.MarksOf(v)&(abs.Failure|abs.Clock) == abs.Failure|abs.Clock {
		x.w.sign(trace.HandedHint)
	}
}

// IsPlainFailure reports whether v is part of a failure that is being rehearsed, and
// that is no request to come back later.
func (x Net) IsPlainFailure(v abs.Value) bool {
	p := x.w.Play
	if p == nil || p.Cause == nil || abs.MarksOf(v)&abs.Failure == 0 {
		return false
	}
	x.w.M.Depends(0)
	return !p.Cause.PushesBack()
}

// MayGiveUp notes that the retry being rehearsed has a limit that cannot be worked out.
func (x Net) MayGiveUp() { x.w.sign(trace.MayStop) }

// wrappedAnswer is how many objects an entry may put around an answer that it returns.
const wrappedAnswer = 3

// handOut marks the operations whose answers can be read through v.
func (x Net) handOut(v abs.Value, depth int) {
	for _, alt := range abs.Alternatives(abs.Unbox(v)) {
		switch alt := abs.Unbox(alt).(type) {
		case *Operation:
			alt.HandedOut = true
		case *abs.Cell:
			if r, ok := x.w.M.Heap.Load(alt).(*abs.Record); ok && depth < wrappedAnswer {
				for _, f := range r.Fields {
					x.handOut(f.Value, depth+1)
				}
			}
		}
	}
}
