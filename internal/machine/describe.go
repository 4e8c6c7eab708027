package machine

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/model"
)

// describeRoot adds the operations of a finished survey to the trace: all, or
// only those that are new.
func (m *Machine) describeRoot(all bool) {
	limited := map[id]bool{}
	for _, o := range m.root.ops {
		limited[o.position] = limited[o.position] || len(o.lineage.limits) > 0
		if source := o.lineage.source; source != nil && (o.isStream() || !o.supplied().IsValid()) {
			source.lasting = true
		}
	}
	var seen [][3]model.Site
	for _, o := range m.root.ops {
		key := [3]model.Site{o.path.LastIn(m.pkg), o.path.Last(), o.outermostRetry()}
		if o.isStream() || o.handedOut {
			m.streamed[o.client.site()] = true
		}
		// A callback from another package that stays there is that package's matter.
		if !key[0].IsValid() || !all && m.seenOps[key] || o.inBackground() {
			continue
		}
		seen = append(seen, key)
		// A library that picks one of its own clients has its reasons for the one without a limit.
		if limited[o.position] && o.lineage.client != nil && !o.path.Last().Own && !o.client.site().Own {
			o.lineage.vague = unseenOrigin
		}
		m.closeAbandoned(o)
		call := m.describe(o)
		entry := m.entryOf(o.scope)
		entry.Calls = append(entry.Calls, call)
	}
	for _, key := range seen {
		m.seenOps[key] = true
	}
	for _, c := range m.root.cuts {
		key := [3]model.Site{c.Path.LastIn(m.pkg)}
		if key[0].IsValid() && !m.seenOps[key] {
			m.seenOps[key] = true
			entry := m.entryOf(c.scope)
			entry.Cuts = append(entry.Cuts, c.Cut)
		}
	}
}

// entryOf returns the entry that the code in scope s belongs to.
func (m *Machine) entryOf(s *scope) *model.Entry {
	for !s.detaches() && s.kind != routeScope {
		s = s.parent
	}
	if s.entry == nil {
		site := s.frame.path(s.in).LastOwn()
		s.entry = &model.Entry{Kind: model.EntryWorker, Name: "goroutine in " + site.Func, Site: site}
	}
	if len(s.entry.Calls) == 0 && len(s.entry.Cuts) == 0 {
		m.trace.Entries = append(m.trace.Entries, s.entry)
	}
	return s.entry
}

// reconcile applies what one path has shown to the others.
func (m *Machine) reconcile() {
	for _, call := range m.trace.Calls() {
		// Code that polls for one caller is a poll, even if another is content with any answer.
		call.Retries = slices.DeleteFunc(call.Retries, func(r *model.Retry) bool {
			return m.polls[[2]model.Site{r.Path.Last(), call.Path.LastOwn()}] && r.Use.Func == call.Path.LastOwn().Func
		})
		bound := &call.Bound
		bound.Streams = bound.Client.IsValid() && m.streamed[bound.Client]
		if bound.Streams && bound.Gap == model.GapConnection {
			*bound = model.Bound{Kind: model.BoundUnknown, Why: "the connection is long-lived and has no deadline"}
		}
	}
}

// closeAbandoned bounds an operation in a goroutine whose waiter gives up on it
// and then closes its connection or cancels its context.
func (m *Machine) closeAbandoned(o *operation) {
	task := o.scope.nearest(taskScope)
	if task == nil || len(o.lineage.limits) > 0 || !m.root.ended[o.conn] && !slices.ContainsFunc(o.lineage.cancellers, func(c *Cell) bool { return m.root.ended[c] }) {
		return
	}
	if task.limit != nil {
		watchdog := *task.limit
		watchdog.Kind = model.LimitWatchdog
		o.lineage.limits = []*limit{&watchdog}
	} else if task.abandoned && o.conn != nil {
		o.lineage.vague = max(o.lineage.vague, callersOrigin)
	}
}

func (o *operation) outermostRetry() (site model.Site) {
	for s := o.scope; s != nil; s = s.parent {
		if retry := s.retries[o.position]; retry != nil {
			site = retry.Policy
		}
	}
	return site
}

// inBackground reports whether a third party runs the operation in a goroutine
// of its own, which is no call of the user's.
func (o *operation) inBackground() bool {
	s := o.scope
	for !s.detaches() {
		s = s.parent
	}
	return s.kind == taskScope && !slices.ContainsFunc(o.path[min(s.frame.depth, len(o.path)-1):], func(site model.Site) bool { return site.Own })
}

func (m *Machine) describe(o *operation) *model.Call {
	call := &model.Call{Op: ShortName(o.name), Protocol: o.Protocol, Path: o.path, Bound: o.bound(), Live: o.live(m.root.stopSignals), FanOut: o.fanOut(), Breaker: o.state.admitted}
	call.Reached = o.reached(m.pkg)
	call.Open = o.lineage.origin >= callersOrigin && !o.lineage.detached
	call.Client, call.Streamed = o.client.site(), o.streamed
	limits := o.limits()
	call.Limits, call.Earlier = publish(limits), publish(o.earlier(limits))
	for s := o.scope; s != nil; s = s.parent {
		if retry := cmp.Or(s.retries[o.position], s.retries[0]); retry != nil {
			layer := *retry
			layer.Outside = len(limits)
			if i := slices.IndexFunc(limits, func(l *limit) bool { return l.born > s.born }); i >= 0 {
				layer.Outside = i
			}
			call.Retries = slices.Insert(call.Retries, 0, &layer)
		}
		call.Breaker = call.Breaker || s.kind == breakerScope
		call.OnRequest = call.OnRequest || s.entry != nil && s.entry.Kind == model.EntryHandler
		if s.detaches() {
			break
		}
	}
	return call
}

func (o *operation) reached(pkg string) model.Site {
	dispatches := false
	for f, in := o.frame, o.in; f != nil; f, in = f.caller, f.from {
		if f.fn.Site.Pkg != pkg || !f.fn.Site.Own {
			continue
		}
		if ir.BaseName(in.Name) != "ServeHTTP" && (in.Op != ir.Apply || !handlesRequests(f.fn)) || f.caller == nil {
			if route := o.scope.nearest(routeScope); dispatches && route != nil && route.entry.Site.Pkg == pkg {
				return route.entry.Site
			}
			return f.fn.SiteAt(in.At)
		}
		dispatches = true
	}
	return o.path.LastIn(pkg)
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

// ShortName returns a name as source code would spell it: "http.Client.Do".
func ShortName(name string) string {
	pkg, rest, _ := strings.Cut(name, ":")
	pkg = strings.TrimSuffix(strings.TrimPrefix(path.Base(majorVersion.ReplaceAllString(pkg, "")), "go-"), "-go")
	// An unexported type means nothing to the user: redis.Get, not redis.cmdable.Get.
	if owner, method, ok := strings.Cut(rest, "."); ok && owner != "" && owner[0] >= 'a' {
		rest = method
	}
	return strings.TrimSuffix(pkg, ".go") + "." + rest
}

func publish(limits []*limit) []*model.Limit {
	var published []*model.Limit
	for _, l := range limits {
		published = append(published, &l.Limit)
	}
	return published
}

func (o *operation) bound() model.Bound {
	l := &o.lineage
	switch {
	case len(l.limits) > 0 && o.Caveat != "":
		return model.Bound{Kind: model.BoundUnknown, Why: o.Caveat}
	case len(l.limits) > 0:
		return model.Bound{Kind: model.Limited}
	case o.isStream():
		return model.Bound{Kind: model.LongLived, Why: cmp.Or(o.LongLived, "a stream that is read until it is cancelled")}
	case l.vague == callersOrigin:
		return model.Bound{Kind: model.CallersDuty, Why: "the caller supplies its context, client or connection"}
	case o.conn != nil && !o.client.site().Own && !o.path.Last().Own:
		return model.Bound{Kind: model.BoundUnknown, Why: "a library manages the deadlines of its own connection"}
	case l.vague == unseenOrigin:
		return model.Bound{Kind: model.BoundUnknown, Why: "its context, client or connection comes from code that cannot be seen"}
	}
	bound := model.Bound{Kind: model.Unbounded, Client: o.client.site()}
	switch {
	case o.conn != nil:
		bound.Gap, bound.Why = model.GapConnection, "no deadline is set on the connection"
		return bound
	case l.origin == noContext:
		bound.Gap, bound.Why = model.GapNoContext, "it gets no context"
	case l.origin == ownType:
		bound.Gap, bound.Why = model.GapContext, "its context is of a type that reports no deadline, as a bare *gin.Context is"
	case l.source != nil && l.source.deaf:
		bound.Gap, bound.Why = model.GapNoContext, "its client does not obey the context"
	case l.origin == served && !l.detached:
		bound.Gap, bound.Why = model.GapContext, "the server puts no deadline on the request's context"
	default:
		bound.Gap, bound.Why = model.GapContext, "its context has no deadline"
	}
	if l.source != nil && l.origin != noContext {
		bound.Context, bound.Supplied = l.source.made.site(), o.supplied()
	}
	if l.client != nil {
		if bound.Setting = l.client.setting; bound.Client.Own {
			bound.Gap = model.GapClient
		}
	}
	return bound
}

// supplied returns the call for which the context without a deadline was made,
// if a deadline around that call is the cure.
func (o *operation) supplied() model.Site {
	source := o.lineage.source
	if source.frame == nil || source.lasting && source.frame != o.frame || o.lineage.origin == served && !o.lineage.detached {
		return model.Site{}
	}
	for s := o.scope; s != source.scope; s = s.parent {
		// A loop or goroutine that may run for ever needs a deadline for each call.
		if s == nil || s.detaches() || s.kind == routeScope || s.kind == loopScope && !s.finite && s.retries[o.position] == nil {
			return model.Site{}
		}
	}
	for f, in := o.frame, o.in; f != nil; f, in = f.caller, f.from {
		if f == source.frame && (!o.lineage.cancellable || f == o.frame) {
			return f.fn.SiteAt(in.At)
		}
	}
	return model.Site{}
}

// limits returns all the limits that apply, outermost first.
func (o *operation) limits() []*limit {
	limits := slices.Clone(o.lineage.limits)
	for s := o.scope; s != nil; s = s.parent {
		if s.limit != nil && (s.limit.Kind != model.LimitWrite || !o.state.lifted) {
			limits = append(limits, s.limit)
		}
		if s.detaches() {
			break
		}
	}
	slices.SortStableFunc(limits, func(a, b *limit) int { return cmp.Compare(a.born, b.born) })
	return limits
}

// earlier returns the timeouts of the calls before this one that share its outer limit.
func (o *operation) earlier(limits []*limit) []*limit {
	var outer *limit
	for _, l := range limits[:max(len(limits)-1, 0)] {
		if l.Length > 0 && (outer == nil || l.Length < outer.Length) {
			outer = l
		}
	}
	var earlier []*limit
	for h := o.state.earlier; h != nil && outer != nil; h = h.prev {
		theirs := h.op.limits()
		at := slices.Index(theirs, outer)
		if at < 0 || h.op.state.flag != 0 && h.op.state.flag == ^o.state.flag {
			continue
		}
		var shortest *limit
		for _, l := range theirs[at+1:] {
			if l.Length > 0 && l.Kind != model.LimitLibrary && (shortest == nil || l.Length < shortest.Length) {
				shortest = l
			}
		}
		if shortest != nil && !slices.Contains(limits, shortest) && !slices.Contains(earlier, shortest) {
			earlier = slices.Insert(earlier, 0, shortest)
		}
	}
	return earlier
}

// live returns the context that a function holds while it waits for the
// operation: one that it fails to pass on, if there is one.
func (o *operation) live(stopSignals map[id]bool) *model.LiveContext {
	var best *model.LiveContext
	for _, h := range o.holders {
		if !o.awaitedBy(h.frame) {
			break
		}
		if stopSignals[h.root] && len(h.outer) == 0 && h.live.Passed != model.Fine {
			continue
		}
		live := h.live
		live.Limits = publish(h.outer)
		if live.Passed == model.Fine {
			best = cmp.Or(best, &live)
			continue
		}
		if source := o.lineage.source; source != nil && o.lineage.origin != noContext {
			live.Instead, live.Stored = source.made.site(), !source.frame.within(h.frame)
		}
		return &live
	}
	return best
}

// awaitedBy reports whether f waits for the operation as part of its own work.
func (o *operation) awaitedBy(f *frame) bool {
	for s := o.scope; s != f.scope && s != nil; s = s.parent {
		if s.detaches() || s.kind == cleanupScope || s.kind == taskScope && (s.abandoned || !s.waiter.within(f)) {
			return false
		}
	}
	return !o.state.afterDone
}

// fanOut returns the loop that starts a goroutine around the operation for each item.
func (o *operation) fanOut() *model.FanOut {
	var task *scope
	bounded := false
	for s := o.scope; s != nil && s.kind != entryScope && s.kind != routeScope && !o.isStream(); s = s.parent {
		switch {
		case s.kind == taskScope:
			task, bounded = s, bounded || s.bounded
		case s.kind == loopScope && task == nil && !s.finite && s.retries[o.position] == nil:
			return nil // the goroutine is a worker with a life of its own
		case s.kind != loopScope || task == nil:
		case task.waitedIn != nil && task.waitedIn.within(s):
			task = nil // each turn waits for its own goroutines
		case s.fed && !s.paced:
			fan := &model.FanOut{Loop: s.place.site(), Spawn: task.frame.path(task.in), Limited: cmp.Or(o.Pooled, model.Fault)}
			// A semaphore that is made for one item limits nothing.
			if bounded || o.state.slot > s.born && (o.state.slotIn == nil || o.state.slotIn.born < s.born || o.state.slotIn.shared || o.state.slotIn.made.fn == nil) {
				fan.Limited = model.Fine
			} else if (o.state.maybeSlot > s.born || o.state.picked) && fan.Limited == model.Fault {
				fan.Limited = model.Unknown
			}
			return fan
		}
	}
	return nil
}
