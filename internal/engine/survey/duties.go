package survey

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A call through an interface and the methods behind it are often in packages that do not see
// each other. This file writes down each side, for a driver that sees them all.

// writeDispatches notes the calls through interfaces that a root has not resolved.
func (w *writer) writeDispatches(root *effects.Root) {
	performed := map[*ir.Instr]bool{}
	for _, o := range root.Operations {
		if o.Unseen != trace.Unresolved || o.InnermostIn.Op != ir.Invoke {
			continue
		}
		l := &o.Lineage
		performed[o.InnermostIn] = true
		bare := len(l.Limits) == 0 && (l.Vague != trace.CallersOrigin || l.Detached || !passesOwnContext(holdersOf(o)))
		if w.dispatch(o, bare); bare {
			continue
		}
		path := o.Innermost.Path(o.InnermostIn)
		passes := trace.Dispatch{Site: path.Last(), Method: o.InnermostIn.Name}
		w.eachDuty(path, effects.Publish(l.Limits), func(duty *trace.Duty) { duty.Passes = with(duty.Passes, passes) })
	}
	for _, o := range root.Gaps {
		if o.InnermostIn.Op == ir.Invoke && o.Innermost.Own() && !performed[o.InnermostIn] {
			w.dispatch(o, true)
		}
	}
	for _, at := range root.Shortcuts {
		w.eachDuty(trace.Path{at.Site()}, nil, func(duty *trace.Duty) { duty.Other = with(duty.Other, at.Site()) })
	}
}

// passesOwnContext reports whether an operation gets the context of the innermost function that holds one.
func passesOwnContext(holders []holder) bool {
	return len(holders) > 0 && holders[0].passed == trace.Fine
}

// obeysCaller reports whether a deadline on the context that an operation's function is given would end it.
func obeysCaller(o *effects.Operation, holders []holder) bool {
	return o.Caveat == "" && o.Conn == nil && !o.Lineage.Detached && passesOwnContext(holders)
}

// debtOf returns what an operation needs from the caller of its root.
func debtOf(o *effects.Operation, holders []holder) trace.Debt {
	switch {
	case o.Lineage.Vague != trace.CallersOrigin || o.In.Op == ir.Return: // a client that is returned is only tried out
		return ""
	case obeysCaller(o, holders):
		return trace.OwedDeadline
	}
	return trace.OwedClient
}

func (w *writer) dispatch(o *effects.Operation, bare bool) {
	i, listed := w.dispatches[o.InnermostIn]
	if !listed {
		site := abs.Place{Func: o.Innermost.Func, At: o.InnermostIn.At}.Site()
		i, w.out.Dispatches = len(w.out.Dispatches), append(w.out.Dispatches, trace.Dispatch{Site: site, Method: o.InnermostIn.Name})
		w.dispatches[o.InnermostIn] = i
	}
	d := &w.out.Dispatches[i]
	d.Bare, d.Limited = d.Bare || bare, d.Limited || len(o.Lineage.Limits) > 0
	kind := entryAround(o.Scope).Kind
	d.Serves, d.Works = d.Serves || kind == trace.EntryHandler, d.Works || kind == trace.EntryWorker
}

// noteTimed notes an operation whose client is seen to have a timeout. Its method needs no more from a caller.
func (w *writer) noteTimed(o *effects.Operation) {
	f, in := o.LastOwn()
	if f != nil && o.Unseen == "" && !w.timed[in] && slices.ContainsFunc(o.Lineage.Limits, func(l *effects.Limit) bool { return l.Kind == trace.LimitClient }) {
		w.timed[in], w.out.Timed = true, append(w.out.Timed, f.Func.SiteAt(in.At))
	}
}

// noteAnswered notes the functions on the way to an operation whose context and client are not its root's caller's.
// A call in them that is not reached as well cannot happen for this caller.
func (w *writer) noteAnswered(o *effects.Operation, seen map[*interp.Frame]bool) {
	if o.Unseen == trace.Unresolved || o.Lineage.Vague == trace.CallersOrigin && len(o.Lineage.Limits) == 0 {
		return
	}
	for f := o.Frame; f.Caller != nil && !seen[f]; f = f.Caller {
		if seen[f] = true; f.Own() && !w.answered[f.Func] {
			w.answered[f.Func], w.out.Answered = true, append(w.out.Answered, f.Func.Site.Pkg+":"+f.Func.Site.Func)
		}
	}
}

// writeDuty notes what a call needs from the callers of the methods on its path. See obeysCaller for obeys.
func (w *writer) writeDuty(o *effects.Operation, call *trace.Call, obeys bool) {
	if call.Bound.Kind == trace.LongLived || o.Unseen == trace.Unresolved {
		return
	}
	w.eachDuty(call.Path, call.Limits, func(duty *trace.Duty) {
		if obeys {
			duty.Context = with(duty.Context, call.Path.LastOwn())
		} else {
			duty.Other = with(duty.Other, call.Path.LastOwn())
		}
	})
}

// eachDuty visits the package's methods on a path, but for those within which a limit is set.
func (w *writer) eachDuty(path trace.Path, limits []*trace.Limit, visit func(*trace.Duty)) {
	for i, site := range path {
		within := func(l *trace.Limit) bool {
			return l.Ends() && (l.Kind == trace.LimitClient || l.Kind == trace.LimitLibrary || len(l.Path) > i && slices.Equal(l.Path[:i], path[:i]))
		}
		// A function literal counts as part of the method around it.
		if site.Pkg != w.out.Pkg || !strings.Contains(site.Func, ".") || i > 0 && path[i-1].Func == site.Func && path[i-1].Pkg == site.Pkg ||
			slices.ContainsFunc(limits, within) {
			continue
		}
		if w.out.Duties[site.Func] == nil {
			w.out.Duties[site.Func] = new(trace.Duty)
		}
		visit(w.out.Duties[site.Func])
	}
}

func with[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
