package effects

import (
	"go/token"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// control implements interp.Control, but for Follow.
type control struct{ w *World }

func (x control) Reaches(in *ir.Instr) { x.w.observer.Reaches(in) }

// Gap leaves it to the signature of the user's call whether a third party's mere dispatching leads to the network.
func (x control) Gap(reason trace.Reason, callee string) {
	w := x.w
	if reason == trace.OutOfFuel && w.M.Surveying() && !w.M.Frame.Own() && onlyDispatches(w.M.Program.Header(callee)) {
		w.loseSight()
	} else {
		w.gap(reason, callee)
	}
}

// onlyDispatches reports whether fn is a third party's, and shows no sign of the network itself.
func onlyDispatches(fn *ir.Func) bool {
	return fn != nil && !fn.Site.Own && fn.Traits&ir.Network == 0 && !takesContext(fn)
}

func (x control) Ceiling(fn *ir.Func) int {
	if x.w.observer.OnlyComputes(fn) && !takesContext(fn) {
		return caps.Computation
	}
	return caps.ForeignCeiling
}

func (x control) Declared(body func()) {
	w, fn, outer := x.w, x.w.M.Frame.Func, x.w.scope
	if fn.Deadline > 0 {
		w.enter(&Scope{Kind: limitScope, Limit: w.newLimit(trace.LimitDeclared, abs.Duration(fn.Deadline), abs.Place{Func: fn})})
	}
	if fn.Attempts > 1 {
		w.enter(&Scope{Kind: RetryScope, Place: abs.Place{Func: fn}, Loop: Loop{Declared: fn.Attempts}})
	}
	body()
	w.scope = outer
}

func (x control) Deferred(calls func()) { x.w.inside(&Scope{Kind: CleanupScope}, calls) }

func (x control) Go(goroutine func()) { x.w.kit.Tasks.spawn(false, goroutine) }

func (x control) Channel(in *ir.Instr, args []abs.Value) abs.Value { return channels(x).run(in, args) }

func (x control) Take(a abs.Value) { channels(x).take(a.(*arm)) }

func (x control) Test(t *abs.Truth) {
	w := x.w
	if t.Marks&abs.Tally != 0 && w.Play == nil {
		w.kit.Slots.Take() // if running.Add(1) > limit { continue }
	} else if t.Marks&abs.Tally != 0 {
		w.sign(trace.Budgeted)
	}
	// for page := 2; page <= total; page++
	if t.Marks&abs.Reply != 0 && w.Play == nil && testsOrder(w.M.Frame) {
		x.Feed(true)
	}
	if p := w.Play; p != nil && len(p.Attempts) == 1 && w.M.Frame == p.Scope.Frame {
		p.Counters = abs.Mix(p.Counters, w.M.Frame.Here().ID())
	}
	if w.M.Heap.Numbers.Loose == 0 && t.Firm == abs.Open && t.Marks&(abs.Stepped|abs.Clock) == abs.Stepped {
		w.sign(trace.Counted)
	}
}

// testsOrder reports whether f branches on which of two values is less. Marks spread
// to all that is made from a counter, so they alone do not show that turns are counted.
func testsOrder(f *interp.Frame) bool {
	for in := range f.Func.Instrs() {
		if in.Op == ir.Binary && slices.Contains(f.At.Args, in.Dst) {
			return in.Token != token.EQL && in.Token != token.NEQ
		}
	}
	return false
}

func (x control) Closure(c *abs.Closure) {
	if m := x.w.M; m.Surveying() {
		if fn := m.Program.Header(c.Name); fn != nil && fn.Active() && fn.Site.Own {
			x.w.offer(&Callback{Closure: c})
		}
	}
}

func (x control) Stores(cell *abs.Cell, v abs.Value) abs.Value {
	w := x.w
	if hook, ok := v.(*abs.Closure); ok {
		if owner := cell.Parent(); owner != nil && strings.Contains(cell.Name(), "Dial") && w.M.Program.Type(owner.Type) == nil {
			w.hooks[hook.Name] = true
		}
		return v
	}
	if cell.Parent() == nil && w.Play == nil {
		if loop := w.loop(); loop != nil && cell.Born < loop.Born {
			w.kit.Slots.MayTake() // it may count the goroutines that are running
		}
	}
	// A count of attempts that is kept in a field starts at zero.
	if n, ok := v.(*abs.Number); ok && w.Play != nil && cell.Key != "" && w.M.Heap.Numbers.Loose == 0 {
		if before := w.M.Heap.Shallow(cell); abs.IsUnknown(before) && n.N == abs.NumberOf(before, ir.Int).N+1 {
			v = w.M.Heap.Numbers.Step(abs.Zero, 1)
		}
	}
	if n, ok := v.(*abs.Number); ok && w.Play != nil && n.Marks&abs.Grows == 0 && w.Play.outlives(cell) {
		return n.With(n.Marks | abs.Tally)
	}
	return v
}

func (x control) Keeps(pointer, v abs.Value, class ir.Class) {
	if flag, ok := pointer.(*abs.Cell); ok && class == ir.Bool && abs.TruthOf(v).Is(true) && x.w.M.Surveying() && x.w.M.Frame.Own() {
		if loop := x.w.loop(); loop != nil && flag.Born < loop.Born {
			x.w.kit.Slots.MayTake() // it may say that a goroutine is running
		}
	}
	if c, ok := pointer.(*abs.Cell); ok && c.Parent() == nil && c.Key == "" && !c.Shared {
		return // a local variable
	}
	if x.w.useAnswers(escapeOf(v), v); class == ir.Context {
		x.w.note(trace.KeepsContext)
	}
}

func (x control) Returns(results []abs.Value, fails bool) {
	w, m := x.w, x.w.M
	if m.Reached && fails && m.Frame.Caller == w.Play.Scope.Frame && w.Play.has(m.Frame.Stack) {
		m.Signs |= trace.Erred
	}
	if m.Reached && m.Frame.Func.Site.Pkg == w.pkg {
		w.Play.noteReturn(m.Frame.Here())
	} else if m.Surveying() {
		w.returnAnswers(results)
		w.noteCodes(results)
		if fails && !m.Frame.Own() {
			w.maySend() // to refuse its arguments is no way to succeed without the network
		}
	}
}

func (x control) Drops(kept, dropped *interp.Arrival) interp.Notes {
	x.w.dropAnswers(kept.Values, dropped.Values)
	n, lost := kept.Notes.(*Notes), dropped.Notes.(*Notes)
	if n.trail == lost.trail || lost.trail == nil || n.trail != nil && n.trail.prev == lost.trail {
		return n
	}
	both := *n
	both.trail, both.loud = joinTrails(n.trail, lost.trail), max(n.loud, lost.loud)
	return &both
}

func (x control) Gathers(variable *abs.Cell) bool {
	w := x.w
	if variable != nil {
		loop := w.loop()
		return loop != nil && loop.Fed && !loop.Finite && variable.Born < loop.Born
	}
	for s := w.scope; s != nil && s.Frame == w.M.Frame; s = s.Parent {
		if s.Kind == LoopScope && s.Fed {
			return true
		}
	}
	return false
}

func (x control) Feed(fed bool) {
	if loop := x.w.ownLoop(); loop != nil {
		loop.Fed = fed
	}
}

func (x control) Begin(r *interp.Repetition) {
	if r.Loop == nil {
		x.w.enter(&Scope{Kind: RetryScope, Loop: Loop{Recursive: true}})
	} else {
		x.w.enter(&Scope{Kind: LoopScope, Place: abs.Place{Func: r.Frame.Func, At: r.Loop.At}, Loop: Loop{Finite: r.Loop.Indexed, Capped: r.Loop.Capped, Batch: r.Loop.Batch, collects: r.Loop.Collects}})
	}
}

func (x control) End(r *interp.Repetition) {
	w, s := x.w, x.w.scope
	w.settleDownloads(s)
	// A loop that uses the network is taken to run at least once, unless it is over a list of settings,
	// or over items of which only some need the network.
	if r.Loop != nil && len(w.Root.Operations) > s.firstOp && (!r.Loop.Items || s.Fed && (r.Round == nil || r.Round.(*Notes).sent >= s.Born)) {
		for a := range r.Exits {
			n := *a.Notes.(*Notes)
			n.sent, a.Notes = max(n.sent, s.Born), &n
		}
	}
	if s.Calls = r.Calls; w.M.Surveying() && (r.Loop != nil && (!r.Loop.Items || s.feedsItself()) || r.Calls != nil) {
		w.repeated(nil, r.Again)
	}
	w.scope = s.Parent
}

// Again keeps the operations that the loop has not made before, and those that are now seen to have no limit.
func (x control) Again(turn func()) {
	r, first := x.w.Root, len(x.w.Root.Operations)
	isBare := func(o *Operation) bool { return len(o.Lineage.Limits) == 0 && o.Lineage.Vague == 0 }
	bare := map[abs.ID]bool{}
	for _, o := range r.Operations[x.w.scope.firstOp:] {
		bare[o.Position] = bare[o.Position] || isBare(o)
	}
	turn()
	added := slices.DeleteFunc(r.Operations[first:], func(o *Operation) bool {
		was, made := bare[o.Position]
		return made && (was || !isBare(o))
	})
	r.Operations = r.Operations[:first+len(added)]
}

func (x control) Recurs(active *interp.Frame, args []abs.Value) bool {
	w, m := x.w, x.w.M
	if loop := w.scope.Nearest(LoopScope); m.Surveying() && loop != nil {
		w.observer.Reenters(loop.Frame.Func)
	}
	// If a link of a chain comes back to its dispatcher, the rest of the chain is not seen from there.
	for f := m.Frame; m.Surveying() && !active.Func.Recursive && f.Depth > active.Depth; f = f.Caller {
		if f.From.Op == ir.Invoke {
			w.observer.Reenters(f.Func)
		}
	}
	w.noteUnseen(args...)
	return m.Reached && w.Play.has(active.Stack)
}

// Unrolls reports whether active has started the current goroutine for an item of
// an input, as a crawler does for each link.
func (x control) Unrolls(active *interp.Frame) bool {
	task := x.w.scope.Nearest(TaskScope)
	if task == nil || !x.w.M.Surveying() {
		return false
	}
	loop := task.Parent.Nearest(LoopScope)
	return loop != nil && loop.Fed && loop.Frame.Within(active)
}

func (x control) Apart(f func()) {
	w := x.w
	root, scope, play := w.Root, w.scope, w.Play
	w.M.Path, w.Root, w.scope, w.Play = w.newPath(), newRoot(), nil, nil
	w.inside(&Scope{Kind: EntryScope}, f)
	w.Root, w.scope, w.Play = root, scope, play
}
