package effects

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Repetition is code that may run its operations more than once.
type Repetition struct {
	Scope      *Scope
	Operations []*Operation
	Policy     *Policy // of a library
	// Again lets rehearse run it anew, from start, which has seen some attempts already.
	Again func(rehearse func(start *interp.Arrival, attempts int, turn interp.Turn))
}

// A Play is a rehearsal that is under way.
type Play struct {
	trace.Play
	Scope *Scope
	*Route
	Status int  // of a success
	Wanted int  // if positive, the play ends at this attempt
	Hit    bool // the subject has been attempted in this turn
	// Began is when the subject's first play began. The others go on from where that has been.
	Began abs.Serial

	returns []abs.Place // see noteReturn
}

// Stage runs turns, which plays a repetition, as the rehearsal p. It is given the
// path to start on.
func (w *World) Stage(p *Play, start *interp.Arrival, turns func(*interp.Arrival)) {
	m, h := w.M, w.M.Heap
	numbers, watched, signs := h.Numbers, h.Footprint.Watched, m.Signs
	w.Play, m.Mode, m.Signs = p, interp.Mode{Rehearsing: true, Succeeding: p.Cause == nil}, 0
	h.Numbers.Loose, h.Numbers.Began, h.Footprint.Watched = 0, p.Began, false
	path := w.newPath()
	path.Rank = start.Rank
	m.Independently(func() { turns(&interp.Arrival{Path: path, Heap: start.Heap, Values: start.Values}) })
	if p.Signs |= m.Signs; h.Footprint.Watched {
		p.Signs |= trace.StatusRead
	}
	w.Play, m.Mode, m.Signs, h.Numbers, h.Footprint.Watched = nil, interp.Mode{}, signs, numbers, watched
}

// WaitOf returns what a path has waited since the last attempt.
func WaitOf(a *interp.Arrival) trace.Wait { return a.Notes.(*Notes).wait.transcript() }

// mayGoRound reports whether a goroutine that is started now may bring about the next
// attempt: by a recursive call, or by a send on a channel that the loop waits on.
func (w *World) mayGoRound() bool {
	p, m := w.Play, w.M
	if !m.Reached || !m.Frame.Own() {
		return false
	}
	m.Depends(0)
	return slices.Contains(p.Scope.Calls, m.Frame.Here()) || p.Cause != nil && p.Scope.feedsItself()
}

// attempt performs an operation in a rehearsal.
func (w *World) attempt(op *Op, name string) Outcome {
	p, m, h := w.Play, w.M, w.M.Heap
	if !p.isSubject(m.Frame, name, madeBy) {
		m.Signs |= trace.Others
		if op.Conn != nil {
			op.LongLived = w.scope.longLived(op.LongLived, h.CellAt(op.Conn), op.Write)
		}
		if op.LongLived != "" {
			w.kit.Tasks.AwaitEvent()
			// A message on the loop's own stream is an item, like one from a channel.
			if !m.Reached && m.Frame.Own() && op.Conn != nil && !op.Write && !p.madeInTurn(h.CellAt(op.Conn)) {
				m.Depends(0)
				w.edit().wait.item = true
			}
		}
		return Outcome{Status: 200, Handle: abs.Zero}
	}
	if m.Depends(0); !p.Hit {
		if w.notes().wait.token && len(p.Attempts) > 0 {
			m.Signs |= trace.Budgeted
		}
		p.Attempts = append(p.Attempts, w.observe(op))
		m.Mode.Over = p.Wanted > 0 && len(p.Attempts) >= p.Wanted
	}
	if r := op.HTTP; r != nil && r.Body != nil && p.Cause != nil && p.Cause.Kind != trace.Refused {
		h.Store(h.CellAt(r.Body).Kid(spentField, "", ir.Bool), abs.True)
	}
	p.Hit, m.Signs = true, m.Signs&^trace.Others
	m.Reached, m.Doubt, m.Asked, w.edit().wait = true, nil, nil, wait{}
	return Outcome{Failure: p.Cause, Status: p.Status, Handle: abs.Zero}
}

func (w *World) observe(op *Op) trace.Attempt {
	m, h := w.M, w.M.Heap
	a := trace.Attempt{Wait: w.notes().wait.transcript(), Sure: m.Doubt == nil && m.Signs&trace.Skipped == 0, Others: m.Signs&trace.Others != 0, Asked: m.Asked != nil}
	a.Pick, m.Pick = m.Pick, 0
	target, payload := w.requestAsWritten(op)
	var origin, content abs.Marks
	a.Target, origin = h.Fingerprint(target...)
	a.Payload, content = h.Fingerprint(payload...)
	a.Numbered = origin&(abs.Stepped|abs.Reply|abs.Opaque) == abs.Stepped
	if (origin|content)&(abs.Opaque|abs.Reply) == abs.Opaque {
		a.Order = w.order()
	}
	a.Credentials, _ = h.Fingerprint(op.Credentials...)
	a.Options, _ = h.Fingerprint(op.Options...)
	if op.Protocol == trace.Dial && origin&abs.Reply != 0 {
		a.Target, a.Payload = 0, 0 // an address that is looked up again is that of the same service
	}
	if origin&(abs.Random|abs.Clock) != 0 {
		a.Target, a.Payload = 0, abs.Mix(a.Payload, a.Target) // any host of a list, or a URL with a nonce or the time
	}
	r := op.HTTP
	if r == nil {
		return a
	}
	_, body := h.Fingerprint(op.Payload...)
	_, address := h.Fingerprint(op.Target...)
	a.HTTP = &trace.Sent{
		Method: r.Method, Built: r.Built, KeySet: r.KeySet, HasKey: r.Key != nil, MayHaveKey: r.KeyUnknown,
		KeyInBody: body&abs.Keyed != 0, Digested: (body|address)&abs.Digested != 0,
		BodyUnseen: r.BodyUnseen, SpentBody: r.Body != nil && w.isSpent(h.CellAt(r.Body)),
	}
	if r.Key != nil {
		a.Key, origin = h.Fingerprint(r.Key)
		a.HTTP.KeyUnseen = origin&abs.Volatile == abs.Opaque
	}
	return a
}

// order returns trace.Attempt.Order.
func (w *World) order() abs.ID {
	callee := w.M.Frame
	for callee.Depth > w.Play.Scope.Frame.Depth+1 {
		callee = callee.Caller
	}
	if callee.Depth <= w.Play.Scope.Frame.Depth || !callee.Own() {
		return 0
	}
	var receiver abs.ID
	var args []abs.Value
	for i, arg := range callee.Args {
		// A receiver's state, such as a token, is no part of what is asked for.
		if i == 0 && callee.Func.Method && callee.Func.Params.At(0) == ir.Pointer {
			receiver = arg.Identity()
		} else if callee.Func.Params.At(i) != ir.Context {
			args = append(args, arg)
		}
	}
	id, _ := w.M.Heap.Fingerprint(args...)
	return abs.Mix(id+receiver, callee.Stack)
}

// isSpent reports whether a request has used up a reader.
func (w *World) isSpent(reader abs.Value) bool {
	switch abs.Concrete(reader).(type) {
	case *abs.Cell, *abs.Unknown:
		return w.M.Heap.Peek(w.M.Heap.CellAt(reader), spentField) == abs.True
	}
	return false
}

// requestAsWritten returns the target and payload of an operation. If a third
// party's code makes it, they are the arguments that this code was given: what it
// adds, such as signatures and trace headers, does not make the request a new one.
func (w *World) requestAsWritten(op *Op) (target, payload []abs.Value) {
	// A third party's loop that is given a request sends that one, whichever node it picks.
	if f := w.Play.Scope.Frame; !f.Own() && f.Func.Params.Has(ir.Request) && op.HTTP != nil {
		return nil, op.Payload
	}
	var entered *interp.Frame
	for f := w.M.Frame; f.Depth > w.Play.Scope.Frame.Depth && !f.Own(); f = f.Caller {
		entered = f
	}
	if entered == nil || entered.Func.Params.Has(ir.Request) {
		return op.Target, op.Payload
	}
	for i, arg := range entered.Args {
		switch {
		case entered.Func.Params.At(i) == ir.String:
			target = append(target, arg)
		case i > 0 || !entered.Func.Method:
			payload = append(payload, arg)
		case abs.IsClass(arg, ir.Pointer):
			target = append(target, arg) // clients[i].Get(key)
		}
	}
	return target, payload
}

// noteReturn notes a return statement of the package's that is reached after the subject.
func (p *Play) noteReturn(at abs.Place) {
	if p.returns = append(p.returns, at); len(p.Attempts) == 1 {
		if site := at.Site(); !slices.Contains(p.Returns, site) {
			p.Returns = append(p.Returns, site)
		}
	}
}

// AsOperation returns the call that f runs as a subject that is known by its signature alone.
func AsOperation(f *interp.Frame) *Operation {
	kind := &Kind{Protocol: trace.Other, Unseen: trace.Unfollowed, Causes: []trace.Cause{{Kind: trace.Refused}}}
	return &Operation{Kind: kind, Innermost: f.Caller, InnermostIn: f.From, Position: abs.Mix(f.Caller.Position(f.From), abs.Hash(f.Func.Name))}
}

// madeInTurn reports whether the repetition is seen to make an object.
func (p *Play) madeInTurn(c *abs.Cell) bool {
	return c.IsAllocated() && !c.Shared && c.Born > p.Scope.Born
}

// outlives reports whether a variable serves more than one run of the repetition.
func (p *Play) outlives(cell *abs.Cell) bool {
	if cell.Shared || !cell.IsAllocated() {
		return cell.Born < p.Scope.Frame.Born
	}
	s := p.Scope.Parent
	for s != nil && s.Kind > TaskScope {
		s = s.Parent
	}
	return s == nil || cell.Born < s.Born
}
