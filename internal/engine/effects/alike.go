package effects

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/trace"
)

// mergeAlike keeps one of the operations, and of the gaps, that the call which has
// just returned reaches in several ways but under the same conditions. The number
// of paths can grow exponentially; that of verdicts cannot.
func (w *World) mergeAlike(firstOp, firstGap, firstNote int) {
	r := w.Root
	// Root.tidy is the most that one callee has kept, so the work is amortised.
	n, few := len(r.Operations)-firstOp+len(r.Gaps)-firstGap, caps.Distinct
	if len(r.Operations) > firstOp && r.Operations[len(r.Operations)-1].Innermost.Depth-w.M.Frame.Depth > caps.Distinct {
		few = 1 // each has a long path to copy
	}
	if n <= few || n < r.tidy*5/4 {
		return
	}
	r.Operations, r.Gaps = w.distinct(r.Operations, firstOp), w.distinct(r.Gaps, firstGap)
	if r.tidy = len(r.Operations) - firstOp + len(r.Gaps) - firstGap; r.tidy < n {
		r.diary.release(firstNote, r.Operations[firstOp:], w.scope)
	}
}

func (w *World) distinct(operations []*Operation, first int) []*Operation {
	kept, seen := operations[:first], make(map[abs.ID]*Operation, len(operations)-first)
	for _, o := range operations[first:] {
		likeness := w.likeness(o, w.scope, w.M.Frame.Depth)
		if twin := seen[likeness]; twin != nil {
			o.giveWayTo(twin)
		} else {
			seen[likeness], kept = o, append(kept, o)
		}
	}
	w.M.Heap.Steps += 8 * (len(operations) - first)
	clear(operations[len(kept):])
	return kept
}

// giveWayTo merges o into its twin. Trails forget it, or they would keep its frames and contexts to the end of the root.
func (o *Operation) giveWayTo(twin *Operation) {
	if twin.Alike, o.merged = min(twin.Alike+o.Alike+1, manyAlike), true; o.onTrail != nil {
		o.onTrail.op = nil
	}
}

const manyAlike = 1 << 30

// likeness identifies all that a finding on o can name or hang on, inside a scope and below a depth of calls.
// Without a scope, it is the same in entries of one kind.
func (w *World) likeness(o *Operation, outer *Scope, depth int) (id abs.ID) {
	add := func(ids ...abs.ID) {
		for _, part := range ids {
			id = abs.Mix(id, part)
		}
	}
	add(abs.Hash(string(o.Unseen)), w.lastInPackage(o.Frame, o.In).ID())
	if own, in := o.LastOwn(); own != nil {
		add(abs.Place{Func: own.Func, At: in.At}.ID())
	}
	for s := o.Scope; s != outer && s != nil; s = s.Parent {
		if s.Entry != nil && outer != nil {
			add(s.Born)
		} else if s.Entry != nil {
			add(abs.Hash(string(s.Entry.Kind)))
		}
	}
	if o.Protocol == "" {
		return id // a gap
	}
	l, n := &o.Lineage, o.Notes
	add(abs.Hash(o.Called), abs.Hash(o.Method), abs.Hash(o.LongLived), o.Client.ID(), o.Channel.ID(), o.Obtained().ID(), abs.ID(o.patience), abs.ID(o.extent)<<16|abs.ID(l.Origin)<<8|abs.ID(l.Vague))
	add(abs.Bits(o.Optional, o.Incidental, o.Streamed, o.Decoded, o.Flushed, o.Conditions.AfterDone, n.Admitted, n.Lifted, l.Detached, l.Cancellable, o.brief, o.readOnly, o.remote))
	if o.Frame.Own() {
		add(abs.Place{Func: o.Innermost.Func, At: o.InnermostIn.At}.ID())
	}
	if o.answer.tied && o.answer.returnedTo <= depth {
		add(o.Born) // what becomes of its answer is still to be seen
	}
	for _, limit := range l.Limits {
		add(limit.id())
	}
	// A call that is not resolved is judged only for what a retry does with it.
	if add(o.scopeLikeness(outer)); o.Unseen != trace.Unresolved {
		add(o.contextLikeness(depth))
	}
	return id
}

// contextLikeness identifies where the context of o comes from, and who drops another.
func (o *Operation) contextLikeness(depth int) (id abs.ID) {
	source, holder := o.Lineage.Source, false
	var maker *interp.Frame
	if source != nil {
		id, maker = source.Made.ID(), source.Maker(o.Frame)
	}
	for f, in := o.Frame, o.In; f != nil && f.Depth > depth; f, in = f.Caller, f.From {
		held, passed := o.Passes(f)
		drops := held != nil && !passed && f.Own() && !holder
		if drops || f == maker && f.Own() && len(o.Lineage.Limits) == 0 {
			id, holder = abs.Mix(id, abs.Place{Func: f.Func, At: in.At}.ID()), holder || drops
		}
	}
	return id
}

// scopeLikeness identifies the goroutines, retries and limits around o.
func (o *Operation) scopeLikeness(outer *Scope) (id abs.ID) {
	var kinds uint32
	var task *Scope
	for s := o.Scope; s != outer && s != nil; s = s.Parent {
		switch {
		case s.Limit != nil:
			id = abs.Mix(id, s.Limit.id())
		case s.Kind == TaskScope && s.Frame.Own():
			task, id = s, abs.Mix(id, abs.Bits(s.Detaches(), s.Abandoned, s.Bounded, o.Notes.Slot > s.Born))
			if s.Detaches() {
				return abs.Mix(id, s.Place.ID())
			}
		case s.Kind == TaskScope && s.Detaches():
			return abs.Mix(id, 1)
		case s.Kind == LoopScope && task != nil && s.Fed && !s.Paced, s.Declared > 0:
			id = abs.Mix(id, abs.Mix(s.Place.ID(), abs.Bits(o.Notes.Slot > s.Born, o.Notes.MaybeSlot > s.Born)))
		case s.Kind == BreakerScope || s.Kind == CleanupScope:
			kinds |= 1 << s.Kind
		}
		if retry := o.RetryIn(s); retry != nil {
			id = abs.Mix(id, abs.Mix(abs.Mix(s.Place.ID(), s.Use(o).ID()), retryLikeness(retry)))
			id = abs.Mix(id, o.asker(s).ID())
		}
	}
	for _, layer := range o.Layers {
		if layer.Unsure {
			id = abs.Mix(id, layer.Scope.Place.ID())
		}
	}
	return abs.Mix(id, abs.ID(kinds))
}

// asker returns the call inside s by which another of the user's packages has o made.
func (o *Operation) asker(s *Scope) abs.Place {
	own, _ := o.LastOwn()
	for f := own; f != nil && f.Caller != nil && f.Caller.Depth > s.Frame.Depth; f = f.Caller {
		if f.Caller.Own() && f.Caller.Func.Site.Pkg != own.Func.Site.Pkg {
			return abs.Place{Func: f.Caller.Func, At: f.From.At}
		}
	}
	return abs.Place{}
}

func retryLikeness(r *trace.Retry) abs.ID {
	id := abs.Mix(abs.ID(r.Attempts), abs.Bits(r.Ended, r.Budget, r.Ongoing, r.Partial, r.Request.SpentBody, r.Discards, r.Timed))
	id = abs.Mix(id, abs.Mix(abs.Hash(string(r.Request.Key)), abs.ID(r.Request.Built.Line<<20|r.Policy.Line)))
	for _, f := range r.Failures {
		p := f.Pause
		id = abs.Mix(id, abs.Mix(abs.ID(f.Code), abs.Mix(abs.Hash(string(p.Growth)), abs.Bits(f.Sure, p.Jitter, p.Hinted, p.Uncapped, p.Overflow > 0))))
	}
	return id
}
