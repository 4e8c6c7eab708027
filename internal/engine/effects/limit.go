package effects

import (
	"cmp"
	"slices"
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Limit is a time limit, with where and when it began.
type Limit struct {
	abs.Object
	Kind trace.LimitKind
	// Length is the least that it can be, and Longest the most. Both are zero if they are not known.
	Length, Longest time.Duration
	Place           abs.Place

	frame     *interp.Frame // which sets it by the instruction in; nil for the setting of a client
	in        *ir.Instr
	length    abs.Value
	user      abs.ID // the first operation under it
	shared    bool
	published *trace.Limit
}

func (w *World) newLimit(kind trace.LimitKind, length abs.Value, at abs.Place) *Limit {
	m := w.M
	l := &Limit{Object: m.Heap.NewObject(), Kind: kind, Place: at, length: length}
	if n, ok := abs.Chief(length).(*abs.Number); ok {
		if least, most, known := n.Interval(); known && least > 0 {
			l.Length, l.Longest = time.Duration(least), time.Duration(most)
		}
	}
	if f := m.Frame; f != nil && f.At != nil && at == f.Here() && w.Play == nil {
		l.frame, l.in = f, f.At
	}
	return l
}

// AsWatchdog returns the limit of a timer after which the call is ended.
func (l *Limit) AsWatchdog() *Limit {
	watchdog := *l
	watchdog.Kind, watchdog.published = trace.LimitWatchdog, nil
	return &watchdog
}

// Publish returns limits as the trace has them. Calls under one limit share the pointer.
func Publish(limits []*Limit) (published []*trace.Limit) {
	for _, l := range limits {
		if l.published == nil {
			l.published = &trace.Limit{Length: l.Length, Longest: l.Longest, Site: l.Place.Site()}
			if l.frame != nil {
				l.published.Path = l.frame.Path(l.in)
			}
		}
		l.published.Kind, l.published.Shared = l.Kind, l.shared
		published = append(published, l.published)
	}
	return published
}

// Limits returns all the limits that apply, outermost first.
func (b Bounds) Limits() []*Limit {
	limits := slices.Clone(b.limits)
	for s := b.scope; s != nil; s = s.Parent {
		if s.Limit != nil && !s.outwaited && (s.Limit.Kind != trace.LimitWrite || !b.lifted) {
			limits = append(limits, s.Limit)
		}
		// The waiter's deadline ends no call, but a limit on the call must fit in it.
		if l := s.Patience; l != nil && len(b.limits) > 0 && !slices.ContainsFunc(b.limits, func(own *Limit) bool { return own.Place == l.Place }) {
			limits = append(limits, l)
		}
		if s.Detaches() {
			break
		}
	}
	slices.SortStableFunc(limits, func(a, b *Limit) int { return cmp.Compare(a.Born, b.Born) })
	return limits
}

// mayLimit reports whether s or a scope around it may turn out to have a limit.
func (w *World) mayLimit() bool {
	for s := w.scope; s != nil && s.Kind != EntryScope; s = s.Parent {
		if s.Limit != nil || s.Kind == TaskScope {
			return true
		}
	}
	return w.M.General != 0
}

// id identifies a limit by what a finding can say of it.
func (l *Limit) id() abs.ID {
	return abs.Mix(abs.Mix(l.Place.ID(), abs.Hash(string(l.Kind))), abs.Mix(abs.ID(l.Length), abs.ID(l.Longest)))
}
