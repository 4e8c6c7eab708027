package survey

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A writer puts what the roots have found into a trace.
type writer struct {
	out    *trace.Trace
	ledger *ledger

	seen     map[[3]abs.ID]bool         // the operations, by the package's call, their own and their retry
	gaps     map[gapKey]bool            // those that are in the trace
	supplied map[*trace.Entry][]pending // those that another path may yet close
	streamed map[trace.Site]bool        // the clients that make long-lived calls
	polls    map[[2]trace.Site]bool     // the repetitions that poll with an operation
	bounded  map[abs.Place]bool         // see noteBounded
	local    []abs.Place                // the calls that need no network with some handle
	remote   map[abs.Place]bool         // those that do with some handle, and have no limit
	timed    map[*ir.Instr]bool         // see noteTimed
	answered map[*ir.Func]bool          // see noteAnswered
	listed   map[*trace.Entry]bool
	wired    []*trace.Entry

	dispatches map[*ir.Instr]int // their places in the trace
}

type gapKey struct {
	reason    trace.Reason
	via, last trace.Site
}

// A pending gap is at a call whose target the caller supplies.
type pending struct {
	trace.Gap
	in *ir.Instr
}

func newWriter(pkg string, l *ledger) *writer {
	return &writer{
		out: &trace.Trace{Pkg: pkg, Duties: map[string]*trace.Duty{}}, ledger: l, dispatches: map[*ir.Instr]int{},
		seen: map[[3]abs.ID]bool{}, gaps: map[gapKey]bool{}, supplied: map[*trace.Entry][]pending{},
		streamed: map[trace.Site]bool{}, polls: map[[2]trace.Site]bool{}, listed: map[*trace.Entry]bool{}, bounded: map[abs.Place]bool{},
		remote: map[abs.Place]bool{}, timed: map[*ir.Instr]bool{}, answered: map[*ir.Func]bool{},
	}
}

// write adds the operations of a finished root to the trace: all, or only those that are new.
func (w *writer) write(root *effects.Root, all, program bool) {
	d := newDescriber(w.out.Pkg, root)
	d.program = program
	w.writeServers(root.Servers)
	w.local = append(w.local, root.Local...)
	var seen [][3]abs.ID
	frames := map[*interp.Frame]bool{}
	for _, o := range root.Operations {
		if o.HandedOut || reading(o).IsStream() && (o.Conn == nil || !isForeignLoop(o)) {
			w.streamed[o.Client.Site()] = true
		}
		via, given := lastIn(w.out.Pkg, o), w.wiredAt(o)
		w.noteAnswered(o, frames)
		w.noteTimed(o)
		if f, in := o.LastOwn(); f != nil {
			if at := (abs.Place{Func: f.Func, At: in.At}); len(o.Lineage.Limits) == 0 {
				w.remote[at] = true
			} else if via.Func == nil && o.Unseen == "" {
				w.noteBounded(at)
			}
		}
		if via.Func == nil && given.Func == nil || inBackground(o) {
			continue
		}
		// Its gap says all but what a retry does with it.
		if o.Unseen == trace.Unresolved && outermostRetry(o) == 0 {
			continue
		}
		key := [3]abs.ID{via.ID(), abs.Place{Func: o.Frame.Func, At: o.In.At}.ID(), outermostRetry(o)}
		if !all && w.seen[key] && !w.ledger.isNew(o.Frame, o.In) {
			continue
		}
		holders := holdersOf(o)
		call := d.describe(o, holders)
		if call.Partial = !all; via.Func == nil {
			if call.Reached = given.Site(); call.Bound.Kind != trace.Unbounded && call.Bound.Kind != trace.BoundUnknown && !repeatsPlugIn(o) {
				continue
			}
		}
		entry := w.entryOf(o.Scope)
		seen, entry.Calls = append(seen, key), append(entry.Calls, call)
		w.writeLayers(entry, o, call)
		w.writeDuty(o, call, obeysCaller(o, holders))
	}
	for _, key := range seen {
		w.seen[key] = true
	}
	for _, o := range root.Gaps {
		if lastIn(w.out.Pkg, o).Func != nil && !inBackground(o) && (all || w.ledger.isNew(o.Frame, o.In)) {
			w.writeGap(o)
		}
	}
	w.writeDispatches(root)
	w.writeRoutes(root, d)
}

func (w *writer) writeServers(servers []*trace.Server) {
	w.out.Servers = append(w.out.Servers, servers...)
	for _, server := range servers {
		if started := server.Path.LastOwn(); started.Pkg != w.out.Pkg && !server.Supplied {
			w.out.Followed = with(w.out.Followed, started)
		}
	}
}

// noteBounded is for a call in another package that cannot wait forever, as this one wires it.
func (w *writer) noteBounded(at abs.Place) {
	if at.Func.Site.Pkg != w.out.Pkg && !w.bounded[at] {
		w.bounded[at], w.out.Bounded = true, append(w.out.Bounded, at.Site())
	}
}

// wiredAt returns where the package wires a callback of another's whose operation has no
// limit, or none in sight, or is repeated behind an interface. All else about such a callback is the other package's matter.
func (w *writer) wiredAt(o *effects.Operation) abs.Place {
	l, entry := &o.Lineage, o.Scope
	if (len(l.Limits) > 0 || l.Vague == trace.CallersOrigin) && !repeatsPlugIn(o) {
		return abs.Place{}
	}
	for entry.Parent != nil {
		entry = entry.Parent
	}
	places := []abs.Place{o.Client, l.Obtained()}
	if l.Source != nil {
		places = append(places, l.Source.Made)
	}
	for _, at := range append(places, entry.Place) {
		if at.Own() && at.Func.Site.Pkg == w.out.Pkg {
			return at
		}
	}
	return abs.Place{}
}

// repeatsPlugIn reports whether a retry or a loop of goroutines comes to o through a dynamic call
// into another package. The package that repeats the call may not have seen what it does.
func repeatsPlugIn(o *effects.Operation) bool {
	depth, spawns := o.Frame.Depth, false
	for s := o.Scope; s != nil && s.Kind != effects.EntryScope; s = s.Parent {
		if spawns = spawns || s.Kind == effects.TaskScope; s.Frame.Own() && (o.RetryIn(s) != nil || spawns && s.Kind == effects.LoopScope && s.Fed) {
			depth = s.Frame.Depth
		}
	}
	for f := o.Frame; f.Depth > depth; f = f.Caller {
		if (f.From.Op == ir.Invoke || f.From.Op == ir.Apply) && f.Caller.Own() && f.Func.Site.Pkg != f.Caller.Func.Site.Pkg {
			return true
		}
	}
	return false
}

// writeLayers notes the polls around a call, and what could not be worked out about its repetitions.
func (w *writer) writeLayers(entry *trace.Entry, o *effects.Operation, call *trace.Call) {
	for i, layer := range o.Layers {
		site := call.Rehearsals[len(o.Layers)-1-i].Site
		if layer.Outcome == trace.Polls {
			w.polls[[2]trace.Site{site, call.Path.LastOwn()}] = true
		}
		// A third party's own loop gets no findings.
		if layer.Unsure && layer.Retry == nil && site.Own {
			w.add(entry, trace.Gap{Path: pathOf(layer.Scope), Reason: trace.Unrehearsed, Callee: call.Op})
		}
	}
	if o.Notes.Earlier.Full() && len(call.Limits) > 1 && trace.Shortest(call.Limits[:len(call.Limits)-1]) != nil {
		w.add(entry, trace.Gap{Path: call.Path, Reason: trace.Unsummed, Callee: call.Op})
	}
}

func (w *writer) writeGap(o *effects.Operation) {
	g := trace.Gap{Path: o.Frame.Path(o.In), Reason: o.Unseen, Supplied: o.Supplied, Callee: trace.ShortName(o.Called)}
	switch {
	case !o.Supplied:
		w.add(w.entryOf(o.Scope), g)
	case o.Frame.Func.Site.Pkg == w.out.Pkg:
		entry := w.entryOf(o.Scope)
		w.supplied[entry] = append(w.supplied[entry], pending{g, o.In})
	}
}

// add lists a gap once, however many entries come to it.
func (w *writer) add(entry *trace.Entry, g trace.Gap) {
	key := gapKey{g.Reason, g.Path.LastIn(w.out.Pkg), g.Path.LastOwn()}
	if key.via.IsValid() && !w.gaps[key] {
		w.gaps[key], entry.Gaps = true, append(entry.Gaps, g)
	}
}

// skipped notes a callback that could not be run.
func (w *writer) skipped(via abs.Place, fn *ir.Func) {
	reason := trace.OutOfFuel
	if len(fn.Blocks) == 0 {
		reason = trace.NotCarried
	}
	w.addApart(via, reason, fn.Name)
}

// addApart lists a gap that lies on no path that was surveyed.
func (w *writer) addApart(at abs.Place, reason trace.Reason, callee string) {
	if at.Func != nil {
		entry := &trace.Entry{Kind: trace.EntryFunction, Name: at.Func.Site.Func, Site: at.Func.Site}
		w.add(w.list(entry), trace.Gap{Path: trace.Path{at.Site()}, Reason: reason, Callee: trace.ShortName(callee)})
	}
}

func (w *writer) entryOf(s *effects.Scope) *trace.Entry { return w.list(entryAround(s)) }

// entryAround returns the entry that the code in scope s belongs to.
func entryAround(s *effects.Scope) *trace.Entry {
	for !s.Detaches() && s.Kind != effects.RouteScope {
		s = s.Parent
	}
	if s.Entry == nil {
		site := s.Frame.Path(s.In).LastOwn()
		s.Entry = &trace.Entry{Kind: trace.EntryWorker, Name: "goroutine in " + site.Func, Site: site}
	}
	return s.Entry
}

func (w *writer) list(entry *trace.Entry) *trace.Entry {
	if !w.listed[entry] {
		w.listed[entry], w.out.Entries = true, append(w.out.Entries, entry)
	}
	return entry
}

// finish applies what one path has shown to the others, and returns the trace.
func (w *writer) finish() *trace.Trace {
	for _, at := range w.local {
		if !w.remote[at] {
			w.noteBounded(at)
		}
	}
	for _, a := range w.ledger.close(w.out) {
		w.addApart(a.place(), trace.Unreached, a.in.Name)
	}
	for _, entry := range w.out.Entries {
		for _, g := range w.supplied[entry] {
			if !w.ledger.accounts[g.in].resolved() {
				w.add(entry, g.Gap)
			}
		}
	}
	w.out.Entries = slices.DeleteFunc(w.out.Entries, func(e *trace.Entry) bool { return len(e.Calls)+len(e.Gaps) == 0 })
	w.finishRoutes()
	for _, call := range w.out.Calls() {
		// Code that polls for one caller is a poll, even if another is content with any answer.
		call.Retries = slices.DeleteFunc(call.Retries, func(r *trace.Retry) bool {
			return w.polls[[2]trace.Site{r.Path.Last(), call.Path.LastOwn()}] && r.Use.Func == call.Path.LastOwn().Func
		})
		bound := &call.Bound
		bound.Streams = bound.Client.IsValid() && w.streamed[bound.Client]
		if bound.Streams && bound.Lack == trace.LacksConnection && !call.Exchange.Handshake {
			*bound = trace.Bound{Kind: trace.BoundUnknown, Reason: trace.Managed, Why: "the connection is long-lived and has no deadline", Client: bound.Client}
		}
	}
	return w.out
}

// lastIn returns the innermost call on the way to o that a package's own code makes.
func lastIn(pkg string, o *effects.Operation) abs.Place {
	for f, in := o.Frame, o.In; f != nil; f, in = f.Caller, f.From {
		if f.Own() && f.Func.Site.Pkg == pkg {
			return abs.Place{Func: f.Func, At: in.At}
		}
	}
	return abs.Place{}
}

func outermostRetry(o *effects.Operation) (id abs.ID) {
	for _, layer := range o.Layers {
		if layer.Retry != nil {
			id = abs.Mix(abs.Hash(layer.Scope.Frame.Func.Name), abs.Mix(layer.Scope.Place.ID(), abs.ID(layer.Retry.Policy.Line)))
		}
	}
	return id
}

// isForeignLoop reports whether a third party repeats the operation by itself, as for the
// lines of one reply, on a connection that it has opened or given a deadline. Whether it looks after its own is judged apart.
func isForeignLoop(o *effects.Operation) bool {
	loop := o.Scope.Nearest(effects.LoopScope)
	return loop != nil && !loop.Frame.Own() && (!o.Client.Own() || len(o.Lineage.Limits) > 0)
}

// inBackground reports whether a third party runs the operation in a goroutine
// of its own, which is no call of the user's.
func inBackground(o *effects.Operation) bool {
	s := o.Scope
	for !s.Detaches() {
		s = s.Parent
	}
	own, _ := o.LastOwn()
	return s.Kind == effects.TaskScope && (own == nil || own.Depth < min(s.Frame.Depth, o.Frame.Depth))
}
