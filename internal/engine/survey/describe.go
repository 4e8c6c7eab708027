package survey

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/classify"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A describer turns the operations of a finished root into calls. It knows what
// they say about each other.
type describer struct {
	pkg  string
	root *effects.Root
	// program reports that the root is a main function.
	program bool

	begins  []begin
	dials   map[abs.Place]bool        // where connections are opened, and not accepted
	unused  map[abs.Place]bool        // see hangsUp
	asks    map[request]bool          // those that write to a connection
	rpcs    map[request]bool          // those that can go out over gRPC
	limited map[abs.ID]bool           // the positions at which some operation has a limit
	cleanup map[abs.Place]bool        // the contexts that are made after another has ended
	lasting map[*effects.Context]bool // those that also serve a loop, a worker or a stream
	streams map[abs.ID]bool           // the positions of the user's calls that open a stream
}

// A request is one of the user's calls into a third party's code.
type request struct {
	frame *interp.Frame
	in    *ir.Instr
}

func requestOf(o *effects.Operation) request {
	f, in := o.LastOwn()
	return request{f, in}
}

// mayReadReply reports whether a third party's read loop may be that over the parts of one
// reply: the call has written first, and has nothing by which to deliver a stream.
func (d *describer) mayReadReply(o *effects.Operation) bool {
	r := requestOf(o)
	return o.Conn != nil && o.LongLived != "" && isForeignLoop(o) && d.asks[r] && r.in != nil && !r.in.In.Has(ir.Function) && !r.in.In.Has(ir.Chan) &&
		o.Scope.Nearest(effects.TaskScope) == o.Scope.Around(r.frame).Nearest(effects.TaskScope)
}

func newDescriber(pkg string, root *effects.Root) *describer {
	d := &describer{
		pkg: pkg, root: root, streams: map[abs.ID]bool{}, asks: map[request]bool{}, rpcs: map[request]bool{},
		dials: map[abs.Place]bool{}, limited: map[abs.ID]bool{}, cleanup: map[abs.Place]bool{}, lasting: map[*effects.Context]bool{},
	}
	for _, o := range root.Operations {
		if o.Protocol == trace.Dial {
			d.dials[abs.Place{Func: o.Innermost.Func, At: o.InnermostIn.At}] = true
		}
		if o.Conn != nil && o.Writes() {
			d.asks[requestOf(o)] = true
		}
		if o.Protocol == trace.GRPC {
			d.rpcs[requestOf(o)] = true
		}
		if len(o.Lineage.Limits) > 0 {
			d.limited[o.Position] = true
		}
		if f, in := o.LastOwn(); f != nil && o.Streamed && reading(o).IsStream() {
			d.streams[f.Position(in)] = true
		}
		source := o.Lineage.Source
		if source != nil && o.Conditions.AfterDone && o.Lineage.Origin == trace.Background {
			d.cleanup[source.Made] = true
		}
		if source != nil && !d.lasting[source] && (reading(o).IsStream() || d.supplied(o).Func == nil) {
			d.lasting[source] = true
		}
	}
	return d
}

func reading(o *effects.Operation) classify.Reading {
	return classify.Reading{LongLived: o.LongLived, InLoop: o.Streamed, Messages: o.Decoded, Cancellable: o.Lineage.Cancellable}
}

func (d *describer) describe(o *effects.Operation, holders []holder) *trace.Call {
	owed := debtOf(o, holders)
	d.reconsider(o)
	l := &o.Lineage
	call := &trace.Call{
		Op: trace.ShortName(o.Name), Protocol: o.Protocol, Path: o.Frame.Path(o.In), Reached: d.reached(o), Bound: classify.Bound(d.exposure(o)),
		Open: l.Origin >= trace.CallersOrigin && !l.Detached, Client: o.Client.Site(), Streamed: o.Streamed, Breaker: o.Notes.Admitted,
	}
	call.Relayed = o.Protocol == trace.HTTP && (o.LongLived != "" && o.Streamed || o.Flushed) && d.root.Signs&trace.Lifts == 0
	if call.To = o.Destination(); !o.Incidental {
		call.Tie = l.Tie()
	}
	call.Obtained, call.Channel = o.Obtained().Site(), o.Channel.Site()
	if !call.Channel.Own && o.Protocol == trace.Other {
		call.Channel = constructorOf(o).Site()
	}
	call.Live, call.Stopper = d.live(o, holders)
	call.Unset = l.Unset()
	if d.joinTransaction(o, call); call.Bound.Kind == trace.CallersDuty {
		call.Bound.Owed = owed
	}
	if o.Unseen == trace.Unresolved {
		call.Bound, call.Live = trace.Bound{Kind: trace.CallersDuty, Why: "it is judged where its implementation is chosen"}, nil
	}
	// The methods of gRPC's own interfaces are no stubs.
	if o.Protocol == trace.GRPC && o.In.Op == ir.Invoke && o.In.In.Has(ir.RPCOptions) && ir.PackageOf(o.In.Name) != ir.PackageOf(o.Called) {
		call.Method = trace.ShortName(o.In.Name)
	}
	limits := o.Bounds().Limits()
	call.Limits, call.Earlier = effects.Publish(limits), effects.Publish(earlier(o, limits))
	// A connection takes no context, so its deadline need only fit the caller's.
	if inner, _ := call.Outlasts(); o.Conn != nil && inner == nil {
		call.Live = nil
	}
	o.Layers = d.withPolls(o)
	for _, layer := range slices.Backward(o.Layers) {
		call.Rehearsals = append(call.Rehearsals, trace.Rehearsal{Site: placeOf(layer.Scope).Site(), Outcome: layer.Outcome})
	}
	noteRetry := func(s *effects.Scope) {
		if retry := retryIn(s, o, holders, limits); retry != nil {
			sent := &retry.Request
			sent.AnyMethod = sent.Method == "" && d.root.Signs&trace.MethodRead == 0 && isTransport(s.Frame.Func)
			// A transport for general use will be given bodies.
			sent.SpentBody = sent.SpentBody && (!sent.BodyUnseen || sent.AnyMethod)
			call.Retries = slices.Insert(call.Retries, 0, retry)
		}
	}
	for s := o.Scope; s != nil; s = s.Parent {
		noteRetry(s)
		call.Breaker = call.Breaker || s.Kind == effects.BreakerScope
		call.OnRequest = call.OnRequest || s.Entry != nil && s.Entry.Kind == trace.EntryHandler
		if s.Detaches() {
			if supervisor := s.Supervisor(); supervisor != nil {
				noteRetry(supervisor)
			}
			break
		}
	}
	var task *effects.Scope
	call.FanOut, task = d.fanOut(o)
	d.root.Testify(call, o, task)
	return call
}

// constructorOf returns the user's earlier call in which a library made the context that it keeps for o.
func constructorOf(o *effects.Operation) abs.Place {
	source := o.Lineage.Source
	if source == nil || source.Made.Own() || o.Lineage.Origin != trace.Background {
		return abs.Place{}
	}
	for f := source.Frame; f != nil && f.Caller != nil; f = f.Caller {
		if f.Caller.Own() && !o.Frame.Within(f) {
			return abs.Place{Func: f.Caller.Func, At: f.From.At}
		}
	}
	return abs.Place{}
}

// reconsider changes what is known of o by what the rest of its root has shown.
func (d *describer) reconsider(o *effects.Operation) {
	l := &o.Lineage
	// What a program has not made in sight, no caller will supply.
	if d.program && l.Vague == trace.CallersOrigin {
		l.Vague = trace.UnseenOrigin
	}
	// A library that picks one of its own clients has its reasons for the one without a limit. Whoever made
	// its object out of sight has picked HTTP or gRPC. Nor is it seen whether, and through which client,
	// its transport makes a request of its own.
	picked := d.limited[o.Position] || o.Protocol == trace.HTTP && d.rpcs[requestOf(o)] && o.Obtained().Func == nil
	if picked && l.Client != nil && !o.Frame.Own() && !o.Client.Own() || o.Incidental {
		l.Vague = trace.UnseenOrigin
	} else if o.Hooked {
		l.Vague = max(l.Vague, trace.CallersOrigin)
	}
	// A client that is returned is only tried out. The doubt belongs to the calls that are made with it.
	if o.In.Op == ir.Return && l.Vague == trace.UnseenOrigin {
		l.Vague = trace.CallersOrigin
	}
	// A context that is made to finish up after another has ended serves the same end on a stop signal.
	if l.Source != nil && d.cleanup[l.Source.Made] && len(l.Limits) > 0 {
		o.Conditions.AfterDone = true
	}
	// The waiter of a goroutine may give up on it, and then close its connection or cancel its context.
	task := o.Scope.Nearest(effects.TaskScope)
	switch ended := func(c *abs.Cell) bool { return d.root.Ended[c] }; {
	case task == nil || len(l.Limits) > 0 || !ended(o.Conn) && !slices.ContainsFunc(l.Cancellers, ended):
	case task.Limit != nil:
		l.Limits = []*effects.Limit{task.Limit.AsWatchdog()}
	case task.Abandoned && o.Conn != nil:
		l.Vague = max(l.Vague, trace.CallersOrigin)
	}
}

func (d *describer) exposure(o *effects.Operation) classify.Exposure {
	l := &o.Lineage
	e := classify.Exposure{
		Reading: reading(o), Limited: len(l.Limits) > 0 || isGivenUpOn(o), Caveat: o.Caveat, Unseen: o.Unseen, Origin: l.Origin, Vague: l.Vague, Detached: l.Detached,
		OnConnection: o.Conn != nil, Neglected: d.dials[o.Client] && d.root.Neglects(o), OwnCall: o.Frame.Own() && !o.Awaited, Optional: o.Optional, Client: o.Client.Site(),
		Incoming: l.IsIncoming(), Framework: l.Unset().Mends(trace.Served),
	}
	if !e.Limited && l.Vague != trace.CallersOrigin && d.mayReadReply(o) {
		e.Unseen = trace.Managed
	}
	// Where the wait for a reply obeys a context, that is what lacks a deadline.
	if o.Awaited && e.Neglected && l.Origin != trace.NoContext {
		e.OnConnection = false
	}
	if l.Source != nil && !e.Limited {
		e.Deaf, e.Context, e.Supplied = l.Source.Deaf, l.Source.Made.Site(), d.supplied(o).Site()
	}
	if l.Origin == trace.OwnType {
		switch own := abs.Concrete(l.Root).(type) {
		case *abs.Cell:
			e.Inert = own.Made.Site()
		case *abs.Record:
			e.Inert = own.Made.Site()
		}
	}
	if e.Setting = o.Setting; l.Client != nil && !e.OnConnection {
		e.Setting, e.Cleared = l.Client.Setting, l.Client.Cleared.Site()
	}
	return e
}

// isGivenUpOn reports whether a third party makes o in a goroutine, and waits for that only until a timer fires.
// The user's call then ends in time, and no setting of theirs would end the goroutine.
func isGivenUpOn(o *effects.Operation) bool {
	own, _ := o.LastOwn()
	for s := o.Scope; own != nil && s != nil && s.Frame != nil && s.Frame.Depth > own.Depth; s = s.Parent {
		if s.Kind == effects.TaskScope && s.Limit != nil && s.Waiter != nil && !s.Waiter.Own() {
			return true
		}
	}
	return false
}

// supplied returns the call for which the context without a deadline was made,
// if a deadline around that call is the cure.
func (d *describer) supplied(o *effects.Operation) abs.Place {
	l, source := &o.Lineage, o.Lineage.Source
	maker := source.Maker(o.Frame)
	if handler := o.Handler(); handler.Own() {
		return handler
	} else if maker == nil || d.lasting[source] && maker != o.Frame || l.Origin == trace.Served && !l.Detached {
		return abs.Place{}
	}
	for s := o.Scope; s != source.Scope; s = s.Parent {
		// A loop or goroutine that may run for ever needs a deadline for each call.
		if s == nil || s.Detaches() || s.Kind == effects.RouteScope || s.Kind == effects.LoopScope && !s.Finite && o.RetryIn(s) == nil {
			return abs.Place{}
		}
	}
	for f, in := o.Frame, o.In; f != nil; f, in = f.Caller, f.From {
		if f == maker && (!l.Cancellable || f == o.Frame) {
			return abs.Place{Func: f.Func, At: in.At}
		}
	}
	return abs.Place{}
}

// earlier returns the timeouts of the calls before o that share its outer limit.
func earlier(o *effects.Operation, limits []*effects.Limit) (all []*effects.Limit) {
	outer := shortest(limits[:max(len(limits)-1, 0)], func(*effects.Limit) bool { return true })
	for h := o.Notes.Earlier; h.Prev != nil && outer != nil; h = h.Prev {
		theirs := h.Limits()
		at := slices.Index(theirs, outer)
		if at < 0 || h.Decided.Excludes(o.Conditions.Decided) {
			continue
		}
		own := shortest(theirs[at+1:], func(l *effects.Limit) bool { return l.Kind != trace.LimitLibrary })
		if own != nil && !slices.Contains(limits, own) && !slices.Contains(all, own) {
			all = slices.Insert(all, 0, own)
		}
	}
	return all
}

func shortest(limits []*effects.Limit, counts func(*effects.Limit) bool) (best *effects.Limit) {
	for _, l := range limits {
		if l.Length > 0 && counts(l) && (best == nil || l.Longest < best.Longest) {
			best = l
		}
	}
	return best
}

// reached returns trace.Call.Reached.
func (d *describer) reached(o *effects.Operation) trace.Site {
	dispatches := false
	for f, in := o.Frame, o.In; f != nil; f, in = f.Caller, f.From {
		if f.Func.Site.Pkg != d.pkg || !f.Own() {
			continue
		}
		if !passesRequestOn(f, in) || f.Caller == nil {
			if route := o.Scope.Nearest(effects.RouteScope); dispatches && route != nil && route.Entry.Site.Pkg == d.pkg {
				return route.Entry.Site
			}
			return f.Func.SiteAt(in.At)
		}
		dispatches = true
	}
	return lastIn(d.pkg, o).Site()
}

func passesRequestOn(f *interp.Frame, in *ir.Instr) bool {
	return ir.BaseName(in.Name) == "ServeHTTP" || in.Op == ir.Apply && handlesRequests(f.Func)
}

// fanOut returns the loop that starts a goroutine around o for each item, and that goroutine.
func (d *describer) fanOut(o *effects.Operation) (*trace.FanOut, *effects.Scope) {
	// The other requests of an SDK's call that opens a stream are part of that.
	if f, in := o.LastOwn(); f != nil && d.streams[f.Position(in)] {
		return nil, nil
	}
	var task *effects.Scope
	bounded, shared, n := false, false, o.Notes
	for s := o.Scope; s != nil && s.Kind != effects.EntryScope && s.Kind != effects.RouteScope && !reading(o).IsStream(); s = s.Parent {
		switch {
		case s.Kind == effects.TaskScope:
			// A group's limit does not cover what its goroutines start and leave behind.
			task, bounded = s, bounded || s.Bounded && (task == nil || !task.Detaches())
		case s.Kind == effects.CleanupScope && s.Frame.Own():
			shared = true // it may be done once for all the items
		case s.Kind == effects.LoopScope && (task == nil || s.Paced) && !s.Finite && (o.RetryIn(s) == nil || o.RetryIn(s).Ongoing):
			return nil, nil // the goroutine is a worker with a life of its own
		case s.Kind != effects.LoopScope || task == nil:
		case task.WaitedIn != nil && task.WaitedIn.Within(s):
			task = nil // each turn waits for its own goroutines
		case s.Fed && !s.Paced && !s.Capped:
			fan := &trace.FanOut{Loop: s.Place.Site(), Spawn: task.Frame.Path(task.In), Limited: cmp.Or(o.Pooled, trace.Fault), Awaited: !task.Detaches()}
			// A semaphore that is made for one item limits nothing.
			if gate := n.SlotIn; bounded || n.Slot > s.Born && !d.root.Freed[n.Slot] && (gate == nil || gate.Born < s.Born || gate.Shared || !gate.IsAllocated()) {
				fan.Limited = trace.Fine
			} else if (n.MaybeSlot > s.Born || o.Conditions.Picked || shared) && fan.Limited == trace.Fault {
				fan.Limited = trace.Unknown
			}
			return fan, task
		}
	}
	return nil, nil
}
