package survey

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/trace"
)

// A stage plays one repetition for one subject.
type stage struct {
	*rehearsals
	subject  *effects.Operation
	own      int // the fuel that is left for its plays
	turnCost int // the steps for each attempt in the last of them

	// Its first play sets these.
	route     *effects.Route
	began     abs.Serial
	bookmarks *interp.Bookmarks
}

// play implements classify.Subject.Play.
func (s *stage) play(cause *trace.Cause, status, attempts int) *trace.Play {
	m := s.w.M
	if s.route == nil {
		s.route, s.began = effects.RouteTo(s.subject, s.r.Scope), m.Heap.Tick()
		s.bookmarks = interp.NewBookmarks(s.r.Scope.Frame, s.subject.Innermost, s.subject.InnermostIn)
	}
	p := &effects.Play{Play: trace.Play{Cause: cause}, Scope: s.r.Scope, Route: new(*s.route), Status: status, Began: s.began}
	// Most operations behind a large loop are on error paths, where no play comes.
	if cause == nil {
		if i := slices.IndexFunc(s.missed, func(earlier *effects.Play) bool { return earlier.Agrees(p.Route) }); i >= 0 {
			return &s.missed[i].Play
		}
		p.Watch()
	}
	fuel, began := min(s.own, s.fuel), m.Heap.Steps
	if attempts <= caps.ShortPlay {
		p.Wanted = attempts
	} else if attempts == caps.LongAttempts {
		fuel = min(fuel, caps.LongPlay)
	}
	allow := m.Fuel.Own
	if task := s.r.Scope.Nearest(effects.TaskScope); task != nil && !task.Frame.Own() && !s.r.Scope.Frame.Own() {
		allow = m.Fuel.Part // see caps.ForeignTask
	}
	allow(fuel, func() {
		s.w.Stage(p, s.start, func(start *interp.Arrival) { s.turns(p, start, attempts) })
	})
	s.own, s.fuel = s.own-(m.Heap.Steps-began), s.fuel-(m.Heap.Steps-began)
	if s.turnCost = (m.Heap.Steps - began) / max(len(p.Attempts), 1); cause == nil && len(p.Attempts) == 0 {
		s.missed = append(s.missed, p)
	}
	return &p.Play
}

// sketch implements classify.Subject.Sketch.
func (s *stage) sketch(attempts int) *trace.Play {
	callee := calleeOf(s.r.Scope, group{s.subject})
	if callee == nil || s.turnCost < caps.Sketch {
		return nil
	}
	call := s.callAsSubject(callee)
	return call.Play(&call.Causes[0], 0, attempts)
}

// turns runs p until its subject has been attempted some number of times. Unless
// that is all that is wanted, it then checks whether a counter would ever stop it.
func (s *stage) turns(p *effects.Play, start *interp.Arrival, attempts int) {
	m, next := s.w.M, start
	var previous []abs.Value
	for idle := 0; len(p.Attempts) < attempts; {
		if m.Fuel.Spent() {
			p.Signs |= trace.MayStop | trace.Starved
			return
		} else if idle > caps.IdleTurns {
			p.Signs |= trace.MayStop
			return
		}
		from := next
		if from == start {
			m.WithBookmarks(s.bookmarks, func() bool { next = s.playTurn(p, from); return p.Hit })
		} else {
			next = s.playTurn(p, from)
		}
		if previous = from.Values; next == nil {
			// A turn that ran out of fuel shows nothing about where the attempts end.
			if m.Fuel.Spent() {
				p.Signs |= trace.MayStop
			} else if !m.Mode.Over {
				p.Signs |= trace.Stopped
			}
			return
		}
		if idle++; p.Hit {
			idle = 0
		} else if idle == 1 && len(p.Attempts) == 1 {
			p.Rest = effects.WaitOf(next)
		}
		// A turn that leaves all as it was would only be played again and again.
		if len(p.Attempts) == 0 && !interp.Advanced(from, next) {
			idle = caps.IdleTurns + 1
		} else if len(p.Attempts) > caps.ShortPlay && p.Hit && !interp.Advanced(from, next) {
			break
		}
	}
	if cmp.Or(p.Signs&trace.MayStop, m.Signs&trace.MayStop) != 0 || p.Wanted > 0 {
		return
	}
	m.Heap.Numbers.Loose++
	seen, wide := len(p.Attempts), m.Widen(next)
	for i, v := range next.Values {
		if abs.Same(v, previous[i]) {
			wide.Values[i] = v // a counter that this failure does not step
		}
	}
	if next = s.playTurn(p, wide); next == nil || s.playTurn(p, next) == nil {
		p.Signs |= trace.MayStop
	}
	p.Attempts = p.Attempts[:seen]
}

func (s *stage) playTurn(p *effects.Play, from *interp.Arrival) (next *interp.Arrival) {
	m := s.w.M
	p.Hit, m.Signs = false, m.Signs&^trace.Exits
	left := false
	// However long a turn is, fuel must be left to see the next one begin.
	m.Fuel.Part(caps.Turn, func() { next, left = s.turn(new(*from)) })
	if next == nil || m.Mode.Over || p.Hit && !next.Reached {
		return nil
	}
	if next.Reached = false; left || m.Signs&trace.Exits != 0 {
		p.Signs |= trace.MayStop
	}
	return next
}
