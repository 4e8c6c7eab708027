package survey

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A holder is a function with a live context among its parameters.
type holder struct {
	frame *interp.Frame
	call  abs.Place // that it makes on the way to the operation
	*effects.Held
	passed trace.Verdict
}

// holdersOf returns the callers that have a live context, innermost first, and
// whether the operation's context derives from it.
func holdersOf(o *effects.Operation) (found []holder) {
	op := &o.Lineage
	if o.LongLived != "" || o.Conn != nil && len(op.Limits) == 0 || o.Incidental {
		return nil
	}
	// If a third party drops a context that it was given, the user has not.
	var handed []abs.ID
	for f, in := o.Innermost, o.InnermostIn; f != nil; f, in = f.Caller, f.From {
		if !f.Own() {
			for _, held := range effects.HeldBy(f) {
				handed = append(handed, held.RootID())
			}
		}
		held, passed := o.Passes(f)
		if !f.Own() || f.Depth > o.Frame.Depth || held == nil {
			continue
		}
		h := holder{f, abs.Place{Func: f.Func, At: in.At}, held, trace.Fault}
		if passed {
			h.passed = trace.Fine
		} else if slices.Contains(handed, held.RootID()) || o.Unseen != "" || waitsOnOwnContext(o) || mayBeOverwritten(held, op) || op.Origin == trace.UnseenOrigin ||
			op.Origin == trace.CallersOrigin && op.Source == nil && !op.Detached && !hasStoredContext(o) {
			h.passed = trace.Unknown
		}
		found = append(found, h)
	}
	return found
}

// mayBeOverwritten reports whether the context of an unseen request may be what an operation follows after all.
// Middleware can replace it in place, and so leave it with another root.
func mayBeOverwritten(held *effects.Held, op *effects.Lineage) bool {
	return held.Request && abs.IsUnknown(held.Root) && (op.Origin == trace.Served && !op.Detached || slices.ContainsFunc(op.Linked, abs.IsUnknown))
}

// waitsOnOwnContext reports whether a third party that is given a context is seen to
// wait for the end of one that the user has not made. It may well wait for both.
func waitsOnOwnContext(o *effects.Operation) bool {
	source := o.Lineage.Source
	return o.Awaited && o.InnermostIn.In.Has(ir.Context) && (source == nil || !source.Made.Own())
}

// hasStoredContext reports whether the operation's context was there before its entry began.
// If the entry stores one too, an object that has gone out of sight may hold that.
func hasStoredContext(o *effects.Operation) bool {
	entry := o.Scope
	for entry.Kind != effects.EntryScope {
		entry = entry.Parent
	}
	root, ok := o.Lineage.Root.(*abs.Unknown)
	return ok && root.Marks&abs.Given != 0 && root.Born < entry.Born && !o.EntryKeepsContext(entry)
}

// live returns the context that a function holds while it waits for the
// operation: one that it fails to pass on, if there is one. See trace.Call for stopper.
func (d *describer) live(o *effects.Operation, holders []holder) (_ *trace.LiveContext, stopper trace.Site) {
	var best *holder
	for i := range holders {
		h, around := &holders[i], o.Scope.Around(holders[i].frame)
		dropsRequest := h.Request && h.passed != trace.Fine
		// A goroutine that outlives its handler must not use the request's context.
		if task := around.Nearest(effects.TaskScope); !isAwaited(o, h.frame, around) || dropsRequest && task != nil && task.Detaches() {
			break
		}
		if h.passed == trace.Fine {
			if best == nil || best.Limits == nil && h.Limits != nil {
				best = h
			}
			continue
		}
		if !d.root.StopSignals[h.RootID()] || len(h.Limits) > 0 {
			best = h
			break
		}
		if best == nil {
			stopper = cmp.Or(stopper, h.call.Site())
		}
	}
	if best == nil {
		return nil, stopper
	}
	live := &trace.LiveContext{Holder: best.call.Site(), Passed: best.passed, Limits: effects.Publish(best.Limits)}
	if best.passed == trace.Fine {
		return live, stopper
	}
	if live.Request = best.Request; o.Optional {
		live.Passed = trace.Unknown
	}
	if source := o.Lineage.Source; source != nil && o.Lineage.Origin != trace.NoContext {
		// A client that does not obey its context hides where that was made.
		if root, ok := o.Lineage.Root.(*effects.Context); ok && source.Deaf {
			source = root
		}
		live.Instead, live.Stored = source.Made.Site(), !source.Frame.Within(best.frame)
	}
	for _, h := range holders {
		if h.passed == trace.Fine && h.frame.Depth > best.frame.Depth && h.frame.Caller.Own() {
			live.Swapped = h.frame.Caller.Func.SiteAt(h.frame.From.At)
		}
	}
	return live, stopper
}

// isAwaited reports whether f, which was called in the scope around, waits for the
// operation as part of its own work.
func isAwaited(o *effects.Operation, f *interp.Frame, around *effects.Scope) bool {
	serves := false   // a goroutine that goes on to take clients has only been waited for until it is ready
	consumes := false // one that takes jobs from a queue, and is stopped after an error, has not worked for the caller
	for s := o.Scope; s != around && s != nil; s = s.Parent {
		serves = serves || s.Kind == effects.LoopScope && s.Paced && s.Fed
		consumes = consumes || s.Kind == effects.LoopScope && s.Fed && !s.Finite
		if s.Detaches() || s.Kind == effects.CleanupScope ||
			s.Kind == effects.TaskScope && (serves || consumes && s.Drained || s.Abandoned || !waitsFor(f, s, around) || s.Answer != nil && s.Answer == o.Notes.Reported) {
			return false
		}
	}
	return !o.Conditions.AfterDone
}

// waitsFor reports whether f waits for a goroutine itself, or for another that does.
func waitsFor(f *interp.Frame, task, around *effects.Scope) bool {
	for range caps.Chain {
		if task.Waiter == nil || !task.Waiter.Within(f) {
			return false
		}
		if task = task.WaitedIn.Nearest(effects.TaskScope); task == nil || task == around.Nearest(effects.TaskScope) {
			return true
		}
	}
	return false
}
