package effects

import (
	"iter"
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Testify tells a call what the diary has on its operation. task is the goroutine of its FanOut.
func (r *Root) Testify(call *trace.Call, o *Operation, task *Scope) {
	d := &r.diary
	call.Exchange, call.Besides = d.exchange(o), o.besides()
	if f, held := o.offer(); held != nil && held.Root != abs.Zero && held.RootID() != o.Lineage.RootID() && !o.Conditions.AfterDone && !o.unquiet && o.Alike == 0 {
		call.Past = d.past(o, f, held)
	}
	if task != nil {
		call.FanOut.Waits = d.taskWaits(task)
	}
	// Nothing is known of what else happens on the paths that were merged into this one.
	if o.Alike > 0 {
		call.Exchange.Meanwhile |= trace.WaitsUnseen
		for i := range call.Besides {
			call.Besides[i] |= trace.WaitsUnseen
		}
	}
}

func (d *diary) exchange(o *Operation) trace.Exchange {
	a := &o.answer
	e := trace.Exchange{
		Brief: o.brief, Handshake: o.handshake, ReadOnly: o.readOnly, Remote: o.remote, Extent: o.extent, Patience: o.patience,
		Tied: a.tied, Uses: a.uses, ReturnedTo: a.returnedTo, Meanwhile: d.meanwhile(o, 0),
	}
	if a.reader != nil {
		e.Reader = *a.reader
	}
	if loop := o.Scope.Nearest(LoopScope); loop != nil && !loop.Finite && !loop.Fed {
		retry := o.RetryIn(loop)
		e.Paces = retry == nil && !loop.Paced || retry != nil && retry.Ongoing
	}
	return e
}

// meanwhile returns what else happens under the limits of o, in the scopes that began after since.
func (d *diary) meanwhile(o *Operation, since abs.Serial) trace.Waits {
	a := &o.answer
	waits := a.meanwhile | waitsBeside(o, a.reads.since(max(o.Born, a.from), o)) | waitsBeside(o, d.deeds(a.readIn))
	// The user's transports and interceptors run under the call's limits too.
	for s := o.Scope; s != nil && s.Born > since && s.Frame != nil && s.Frame.Depth >= o.Frame.Depth; s = s.Parent {
		if s.Kind == facadeScope && s.Frame != o.Innermost {
			waits |= waitsBeside(o, d.deeds(s))
		}
	}
	return waits
}

// waitsBeside returns what the deeds wait for, other than the call that o is shown as.
func waitsBeside(o *Operation, deeds iter.Seq[deed]) (waits trace.Waits) {
	for n := range deeds {
		if n.op == nil || n.op.Frame.Position(n.op.In) != o.Frame.Position(o.In) {
			waits |= n.waits
		}
	}
	return waits
}

func (o *Operation) besides() []trace.Waits {
	all := make([]trace.Waits, o.Frame.Depth+1)
	for f := o.Frame; f != nil; f = f.Caller {
		note := noteOf(f)
		if all[f.Depth] = note.waits; note.operations > 1 {
			all[f.Depth] |= trace.WaitsNetwork
		}
	}
	for s := o.Scope; s != nil && s.Kind != EntryScope; s = s.Parent {
		if s.Kind == LoopScope || s.Kind == RetryScope {
			for i := range min(s.Frame.Depth+1, len(all)) {
				all[i] |= trace.Loops
			}
			break
		}
	}
	return all
}

// EntryKeepsContext reports whether a function that leads to o in its entry, or one that this calls, stores a context.
func (o *Operation) EntryKeepsContext(entry *Scope) bool {
	for f := o.Frame; f != nil && f.Born > entry.Born; f = f.Caller {
		if noteOf(f).waits&trace.KeepsContext != 0 {
			return true
		}
	}
	return false
}

// offer returns the nearest function of the user's around o that has a context, and that context.
func (o *Operation) offer() (*interp.Frame, *Held) {
	for f := o.Frame; f != nil && o.LongLived == ""; f = f.Caller {
		if held := HeldBy(f); f.Own() && len(held) > 0 {
			return f, &held[0]
		}
	}
	return nil, nil
}

// liveFrom returns the moment from which the context that f holds can have ended.
func (h *Held) liveFrom(f *interp.Frame) abs.Serial {
	switch {
	case !h.Cancellable && len(h.Limits) == 0:
		return f.Born
	case h.Source != nil && h.Source.Frame != nil:
		return h.Source.Frame.Born
	}
	return 0
}

func (d *diary) past(o *Operation, holder *interp.Frame, context *Held) (past trace.Past) {
	from := context.liveFrom(holder)
	for s := o.Scope; s != nil && s.Born >= from; s = s.Parent {
		switch s.Kind {
		case CleanupScope:
			return past
		case TaskScope:
			// It may run when its starter has gone on, or when a sibling has failed.
			if s.Detaches() || s.Abandoned || len(context.Cancellers) > 0 && !o.readOnly {
				return past
			}
		case EntryScope, RouteScope:
			from = s.Born
		}
	}
	for f := o.Frame; f != nil && f.Born >= from; f = f.Caller {
		if f.Func.Params.Has(ir.Error) {
			return past
		}
	}
	ends := func(n deed) bool { return n.canceller != nil && slices.Contains(context.Cancellers, n.canceller) }
	for _, n := range slices.AppendSeq(slices.Collect(o.Notes.trail.since(from, nil)), d.deeds(o.Scope.outermostLoop(from))) {
		switch {
		case ends(n):
			return trace.Past{}
		case n.waits&^harmless == 0, n.op != nil && n.op.Position == o.Position:
		case n.at > o.Born && n.waits&^(trace.WaitsTime|trace.Watches) == 0: // the pause of a retry
		case n.op != nil && n.waits == trace.WaitsNetwork && len(past.Calls) < caps.Earlier:
			past.Calls = append(past.Calls, trace.EarlierCall{Path: n.op.Frame.Path(n.op.In), ReadOnly: n.op.readOnly})
		default:
			return trace.Past{}
		}
	}
	// The trail leaves out what other goroutines have done.
	if len(context.Cancellers) > 0 && slices.ContainsFunc(d.since(from), func(n note) bool { return n.at < o.Born && ends(n.deed) }) {
		return trace.Past{}
	}
	past.Quiet = true
	return past
}

// taskWaits returns all that a goroutine does.
func (d *diary) taskWaits(task *Scope) trace.Waits {
	if task.waits == 0 {
		task.waits = fold(d.in(task), task)
	}
	return task.waits
}

// fold returns what the notes in a scope wait for, with the loops in it that they
// lie in, and without the pauses of bounded retries.
func fold(notes []note, within *Scope) (all trace.Waits) {
	for _, n := range notes {
		waits := n.waits
		if n.isFolded {
			waits = n.folded
		}
		if waits == 0 {
			continue
		}
		if o := n.op; o != nil && (o.LongLived != "" || o.Streamed || o.Conn != nil) {
			waits |= trace.WaitsPeer
		}
		for s := n.scope; s != within && s != nil; s = s.Parent {
			switch {
			case s.isBoundedRetry():
				waits &^= trace.WaitsTime
			case s.Kind == LoopScope && s.Finite:
				waits |= trace.Loops
			case s.Kind == LoopScope || s.Kind == RetryScope && (s.Retries != nil || s.Calls != nil):
				waits |= trace.Loops | trace.Endless
				// A loop that reads the messages of a stream stays, though it is also the retry of the dial.
				consumes := n.op != nil && n.op.LongLived != "" && n.op.Conn != nil && s.Kind == LoopScope && s.Frame.Own()
				if consumes || waits&(trace.WaitsTime|trace.WaitsOthers|trace.WaitsPeer) != 0 && s.isWorker() {
					waits |= trace.Resides
				}
			}
		}
		all |= waits
	}
	return all
}

func (s *Scope) isBoundedRetry() bool {
	return s.Declared > 0 || len(s.Retries) > 0 && !slices.ContainsFunc(s.Retries, func(r *trace.Retry) bool { return r.Attempts <= 0 || r.Ongoing })
}

func (s *Scope) isWorker() bool {
	return s.Kind == LoopScope && (s.Frame.Own() || s.Paced) && !slices.ContainsFunc(s.Retries, func(r *trace.Retry) bool { return !r.Ongoing })
}
