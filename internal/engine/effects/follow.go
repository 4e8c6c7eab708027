package effects

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

func (x calls) Follow(fn *ir.Func, args []abs.Value, closure *abs.Closure) abs.Value {
	w, m := x.w, x.w.M
	switch {
	case w.Play != nil:
		return x.followInPlay(fn, args, closure)
	case !m.Surveying():
		return m.Reuse(fn, args, closure)
	case x.isSurveyed(fn, args):
		w.noteUnseen(args...)
		w.Root.Shortcuts = append(w.Root.Shortcuts, m.Frame.Here())
		return m.UnknownResults(fn.Results, m.Heap.Fresh(), abs.Opaque, nil)
	}
	r := w.Root
	firstOp, firstGap, firstCallback, blind, tidy, sent := len(r.Operations), len(r.Gaps), len(r.Callbacks), r.blind, r.tidy, w.notes().sent
	firstEvent, firstServer, firstNote, began := len(r.events), len(r.Servers), len(r.diary.notes), m.Heap.Now()
	if r.tidy = 0; !fn.Site.Own && m.Frame.Own() {
		w.offerObjects(args)
		w.offerHandlers(fn, args)
	}
	result := m.Reuse(fn, args, closure)
	if x.addsNothing(fn, args) {
		r.Callbacks = r.Callbacks[:firstCallback]
	}
	w.settleCallbacks(firstCallback)
	if !fn.Site.Own && len(r.Operations) > firstOp && fn.Traits&ir.Applies == 0 && !slices.ContainsFunc(r.Operations[firstOp:], x.callsBack) {
		w.talkers[fn] = true
	}
	if !fn.Site.Own && !m.Dead && w.notes().sent == sent {
		x.markOptional(r.Operations[firstOp:])
	}
	if !fn.Site.Own && m.Frame.Own() {
		if b := w.takeBlockage(firstEvent, began); !m.Dead && len(r.Gaps) == firstGap && len(r.Servers) == firstServer {
			x.complete(fn, args, result, b, r.Operations[firstOp:], r.blind > blind || len(r.Operations) == firstOp && x.refuses(fn, result))
		}
	}
	if m.Frame.Own() {
		r.blind = blind
	}
	w.mergeAlike(firstOp, firstGap, firstNote)
	r.tidy = max(r.tidy, tidy)
	return result
}

// refuses reports whether a client's call seems sure to fail before it sends anything. A working
// program makes no such call, so its arguments are not seen as they are.
func (x calls) refuses(fn *ir.Func, result abs.Value) bool {
	last := len(fn.Results) - 1
	return x.w.M.Rank == 0 && fn.Traits&ir.Network != 0 && fn.Results.At(last) == ir.Error && abs.TruthOf(abs.Failed(abs.Result(result, last))).Is(true)
}

// complete adds the operation that a call into a third party's code makes out of sight, if there may be one.
func (x calls) complete(fn *ir.Func, args []abs.Value, result abs.Value, b blockage, operations []*Operation, blind bool) {
	if b.local && len(operations) == 0 {
		x.w.kit.Net.StaysLocal()
		return
	}
	if !blind && b == (blockage{local: b.local}) {
		return
	}
	client, made := x.w.observer.IsClientCall(fn) || x.relays(fn.Name), x.waitedFor(operations)
	switch {
	case !client && !x.w.observer.MayAwaitReply(fn):
	case accepts(fn):
		x.performAs(fn, args, Op{Protocol: trace.Other, LongLived: "it waits for a client", Accepts: true})
	case x.awaitReply(fn, args, result, b, made, blind):
	case client && (len(made) == 0 || b.lost && !slices.ContainsFunc(made, (*Operation).lacksLimit)):
		x.bySignature(fn, args)
	}
}

// lacksLimit reports whether an operation is seen not to be fine, or not known to be.
func (o *Operation) lacksLimit() bool {
	return len(o.Lineage.Limits) == 0 && o.LongLived == "" && o.Lineage.Vague != trace.CallersOrigin && o.Scope.Nearest(TaskScope) == nil
}

// bySignature performs a call into a third party's code as one operation.
func (x calls) bySignature(fn *ir.Func, args []abs.Value) abs.Value {
	return x.w.runModel(x.w.library.BySignature(trace.Unfollowed), fn.Name, nil, args, interp.Signature{In: fn.Params, Out: fn.Results})
}

// waitedFor returns those of the operations of the current call that it waits for.
func (x calls) waitedFor(operations []*Operation) []*Operation {
	return slices.DeleteFunc(slices.Clone(operations), func(o *Operation) bool {
		s := o.Scope
		for s != x.w.scope && !s.Detaches() {
			s = s.Parent
		}
		return s != x.w.scope
	})
}

// markOptional is for a third party's function that can also succeed without the
// network. Whether its own operations happen hangs on settings that are not seen.
// That says nothing of those that its caller makes instead, over another transport.
func (x calls) markOptional(operations []*Operation) {
	for _, o := range operations {
		o.Optional = o.Optional || !x.callsBack(o)
	}
	if len(x.waitedFor(operations)) > 0 {
		x.w.maySend()
	}
}

// callsBack reports whether the current call reaches an operation through the user's code.
func (x calls) callsBack(o *Operation) bool {
	own, _ := o.LastOwn()
	return own != nil && own.Depth > x.w.M.Frame.Depth
}

// addsNothing reports whether a function has had a costly survey in its own package,
// with arguments that said as much as these.
func (x calls) addsNothing(fn *ir.Func, args []abs.Value) bool {
	if !fn.Vast || fn.Site.Pkg == x.w.pkg || fn.Wanting && !fn.Method && x.w.M.HasSetVariable(fn.Site.Pkg) {
		return false
	}
	for i, arg := range args {
		if _, unseen := arg.(*abs.Unknown); !unseen && !fn.Params.At(i).Scalar() || fn.Params.At(i) == ir.Duration {
			return false
		}
	}
	return true
}

// isSurveyed reports whether a call from a root can only repeat that survey.
func (x calls) isSurveyed(fn *ir.Func, args []abs.Value) bool {
	return x.addsNothing(fn, args) && x.w.scope.Kind == EntryScope && x.w.M.Frame.Caller == nil &&
		!slices.ContainsFunc([]byte(fn.Results), func(class byte) bool { return !ir.Class(class).Scalar() && ir.Class(class) != ir.Error })
}

func (x calls) followInPlay(fn *ir.Func, args []abs.Value, closure *abs.Closure) abs.Value {
	m, p := x.w.M, x.w.Play
	// A reader of the user's own type may be refilled or rewound by any of its methods.
	if fn.Method && fn.Site.Own && ir.BaseName(fn.Name) != "Close" && x.w.isSpent(args[0]) {
		x.w.kit.Net.Rewind(args[0])
	}
	switch {
	case p.isSubject(m.Frame, fn.Name, standsIn):
		return x.bySignature(fn, args)
	case p.has(m.Frame.StackOf(fn)) || p.Scope.Frame.Func == fn:
		m.Depends(0)
		return m.Run(fn, args, closure)
	case x.isBystander(fn):
		m.Signs |= trace.Others
		return m.UnknownResults(fn.Results, m.Heap.Fresh(), abs.Reply|abs.Input|abs.Opaque, nil)
	case m.Cost(fn) > caps.Costly && (fn.Results == "" || !judges(fn)) && !fn.Params.Has(ir.Function):
		return x.standIn(fn, args)
	}
	return m.Reuse(fn, args, closure)
}

// standIn is for a call in a rehearsal that does too much to be a pause or a test of the failure.
func (x calls) standIn(fn *ir.Func, args []abs.Value) abs.Value {
	m := x.w.M
	if fn.Traits&ir.Waits != 0 {
		x.w.kit.Tasks.AwaitEvent()
	}
	if fn.Traits&(ir.Network|ir.Impure) == 0 {
		id, marks := m.Heap.Fingerprint(args...)
		return m.UnknownResults(fn.Results, abs.Mix(abs.Hash(fn.Name), id), marks, args)
	} else if fn.Traits&ir.Network != 0 {
		m.Signs |= trace.Others
	}
	return m.UnknownResults(fn.Results, m.Heap.Fresh(), abs.Inherited(args...)|abs.Opaque, nil)
}

// judges reports whether a function may decide whether to retry, or do the retrying.
func judges(fn *ir.Func) bool {
	return strings.ContainsAny(string(fn.Params), string(ir.Error)+string(ir.Response)+string(ir.Function))
}

// isBystander reports whether a call that does not lead to the subject of a
// rehearsal only leads to other operations. They all succeed, so there is nothing to watch.
func (x calls) isBystander(fn *ir.Func) bool {
	f := x.w.M.Frame
	switch {
	case f.At.Op == ir.Invoke && fn.Active() && x.w.Play.has(f.Position(f.At)):
		return true // another implementation of the interface
	case fn.Size <= caps.Bystander && fn.Site.Own, fn.Traits&ir.Network == 0 && !x.w.talkers[fn]:
		return false
	}
	return !fn.Site.Own && (fn.Size > caps.Bystander || !judges(fn)) || fn.Traits&ir.Waits == 0 && !judges(fn)
}
