package survey

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/classify"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Repeats implements effects.Observer. It finds out which of the operations in a
// repetition are retried, and how.
func (s *survey) Repeats(r *effects.Repetition) {
	groups := subjectsOf(r)
	if groups == nil {
		return
	}
	m := s.w.M
	here, at := m.Depart(), m.Frame.At
	r.Again(func(start *interp.Arrival, before int, turn interp.Turn) {
		h := &rehearsals{w: s.w, r: r, start: start, before: before, turn: turn, fuel: caps.Repetition, calls: map[abs.ID]classify.Verdict{}, failures: map[[2]abs.ID]*trace.Play{}}
		if m.General != 0 && (r.Policy == nil || !m.Frame.Own()) {
			h.known, h.given = s.verdicts, given(m)
			groups = slices.DeleteFunc(groups, h.recall)
		}
		crowds, rest := crowdsOf(r.Scope, groups)
		for _, c := range crowds {
			rest = append(rest, h.playCall(c)...)
		}
		subjects := make([]classify.Subject, len(rest))
		for i, g := range rest {
			subjects[i] = h.subject(g[0])
		}
		for i, verdict := range classify.Repetition(subjects) {
			if callee := calleeOf(r.Scope, rest[i]); verdict.Unsure && verdict.Retry == nil && callee != nil {
				// The call that leads to it may be enough to tell.
				h.fuel = max(h.fuel, caps.Turn)
				if h.playCall(&crowd{callee, rest[i : i+1]}) == nil {
					continue
				}
			}
			h.apply(verdict, rest[i])
		}
	})
	m.Frame.At = at
	m.Resume(here)
}

// rehearsals are those of one repetition.
type rehearsals struct {
	w        *effects.World
	r        *effects.Repetition
	start    *interp.Arrival
	before   int // the attempts that are made before start
	turn     interp.Turn
	fuel     int                         // what is left for them
	calls    map[abs.ID]classify.Verdict // see playCall
	failures map[[2]abs.ID]*trace.Play   // see callAsSubject
	missed   []*effects.Play             // those that never came to their subject
	// known, if not nil, has the verdicts of earlier runs of the repetition.
	known map[abs.ID]classify.Verdict
	given abs.ID
}

// given identifies the durations and functions that the user's code has passed down in a general run. Nothing
// else is known of its callers, apart from their contexts, so those that agree in these get the same verdicts.
func given(m *interp.Machine) (id abs.ID) {
	for f := m.Frame; f != nil && f.Born > m.General; f = f.Caller {
		for i := 0; f.Own() && i < len(f.Func.Params); i++ {
			if class := f.Func.Params.At(i); class == ir.Duration || class == ir.Function {
				id = abs.Mix(id, m.Heap.Setting(f.Args[i]))
			}
		}
	}
	return id
}

// key identifies an operation by the way to it from the repetition, and by what can end it.
func (h *rehearsals) key(o *effects.Operation) abs.ID {
	l, scope := &o.Lineage, h.r.Scope
	id := abs.Mix(abs.Mix(abs.Hash(o.Called), abs.Hash(o.Method)), abs.Bits(len(l.Limits) > 0, l.Vague != 0, l.Origin == trace.Served))
	for f, in := o.Innermost, o.InnermostIn; f != nil && f.Depth >= scope.Frame.Depth; f, in = f.Caller, f.From {
		id = abs.Mix(id, abs.Place{Func: f.Func, At: in.At}.ID())
	}
	return abs.Mix(abs.Mix(id, h.given), scope.Place.ID())
}

// recall applies the known verdict for a group, if there is one.
func (h *rehearsals) recall(g group) bool {
	verdict, ok := h.known[h.key(g[0])]
	if ok {
		h.apply(verdict, g)
	}
	return ok
}

func (h *rehearsals) subject(o *effects.Operation) classify.Subject {
	stage := &stage{rehearsals: h, subject: o, own: caps.Rehearsals}
	return classify.Subject{
		Protocol: o.Protocol, Causes: o.Causes, Method: o.Method, Stream: isSession(o), Standing: isStanding(h.r.Scope, o),
		Presumed: o.Unseen != "", Batch: h.r.Scope.Batch, Play: stage.play, Sketch: stage.sketch,
	}
}

// callAsSubject returns the call that a frame runs as one operation. It has one way to fail, so those plays are kept.
func (h *rehearsals) callAsSubject(callee *interp.Frame) classify.Subject {
	subject := h.subject(effects.AsOperation(callee))
	play := subject.Play
	subject.Play = func(cause *trace.Cause, status, attempts int) *trace.Play {
		key := [2]abs.ID{callee.Stack, abs.ID(attempts)}
		if cause == nil {
			return play(cause, status, attempts)
		} else if h.failures[key] == nil {
			h.failures[key] = play(cause, status, attempts)
		}
		return h.failures[key]
	}
	return subject
}

// playCall rehearses the call that leads to a crowd, as one operation that can fail in
// any way: the repetition sees no more than that. It returns the groups that this does not settle.
func (h *rehearsals) playCall(c *crowd) (rest []group) {
	verdict, played := h.calls[c.callee.Stack]
	if !played {
		verdict = classify.Repetition([]classify.Subject{h.callAsSubject(c.callee)})[0]
		h.calls[c.callee.Stack] = verdict
	}
	if verdict.Outcome == trace.Retries || verdict.Unsure {
		return c.groups
	}
	for _, g := range c.groups {
		// What would be a poll is a reconnection for these.
		if o := g[0]; verdict.Outcome == trace.Polls && (isSession(o) || o.Protocol == trace.Dial) && o.Frame.Own() {
			rest = append(rest, g)
		} else {
			h.apply(verdict, g)
		}
	}
	return rest
}

func (h *rehearsals) apply(verdict classify.Verdict, groups ...group) {
	layer := effects.Layer{Scope: h.r.Scope, Outcome: verdict.Outcome, Unsure: verdict.Unsure}
	if verdict.Retry != nil {
		layer.Retry = complete(*verdict.Retry, h.r, h.before)
		layer.Scope.Retries = append(layer.Scope.Retries, layer.Retry)
	}
	for _, g := range groups {
		if h.known != nil {
			h.known[h.key(g[0])] = verdict
		}
		for _, o := range g {
			o.Layers = append(o.Layers, layer)
		}
	}
}

// complete adds what the form of a repetition says to its retry.
func complete(retry trace.Retry, r *effects.Repetition, before int) *trace.Retry {
	if retry.Form = trace.FormLoop; retry.Attempts > 0 {
		retry.Attempts += trace.Attempts(before)
	}
	if r.Scope.Recursive {
		retry.Form = trace.FormRecursion
	}
	if p := r.Policy; p != nil {
		retry.Form, retry.Library, retry.Policy, retry.Client, retry.Builtin = trace.FormLibrary, p.Name, p.Built, p.Client, p.Builtin
		retry.Budget, retry.Ended = retry.Budget || p.Budget, retry.Ended || p.Timed
		retry.Failures = slices.Clone(retry.Failures)
		for i := range retry.Failures {
			retry.Failures[i].Pause.Site = trace.Site{}
		}
	}
	return &retry
}

// isSession reports whether an operation ends only when it breaks. An answer that is
// decoded piece by piece under a time limit is just a long one.
func isSession(o *effects.Operation) bool {
	return o.LongLived != "" || reading(o).IsStream() && len(o.Lineage.Limits) == 0
}
