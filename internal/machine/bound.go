package machine

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/model"
)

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
	case o.optional && !o.client.site().Own:
		return model.Bound{Kind: model.BoundUnknown, Why: "the library makes this call only under some conditions"}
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
