// Package classify judges what the engine has recorded: retry or poll, stream or
// exchange, bounded or not. It runs no code and keeps no state.
package classify

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

// A Subject is an operation in a loop, a recursion or a retry library.
type Subject struct {
	Protocol trace.Protocol
	// Causes are its ways to fail. The first is the most ordinary one.
	Causes []trace.Cause
	Method string // of an HTTP request
	Stream bool
	// Standing reports that it writes to a connection which is older than the repetition.
	Standing bool
	// Presumed reports that it is known by its signature alone.
	Presumed bool
	// Batch reports that nothing but a count of its turns ends the repetition.
	Batch bool
	// Play runs the repetition until the operation has been attempted some number of
	// times. It fails by cause or, if that is nil, succeeds with an HTTP status.
	Play func(cause *trace.Cause, status, attempts int) *trace.Play
	// Sketch, which may be nil or return nil, is a cheaper Play. In it the call that leads to the operation fails as a whole.
	Sketch func(attempts int) *trace.Play
}

// A Verdict is what a repetition does with one operation.
type Verdict struct {
	Outcome trace.Outcome
	// Retry is set if the Outcome is Retries. It says nothing of where the retry
	// lies, and counts only the attempts that are made in the repetition.
	Retry *trace.Retry
	// Unsure reports that a cap kept some failure from being played to its end.
	Unsure bool
}

// Repetition returns the verdict for each operation in a repetition.
func Repetition(subjects []Subject) []Verdict {
	rehearsals := make([]rehearsal, len(subjects))
	var backoffs []trace.Site
	lengthy := map[way]*trace.Play{}
	for i, subject := range subjects {
		h := &rehearsals[i]
		h.Subject, h.lengthy = subject, lengthy
		if h.outcome = h.run(); h.failures != nil {
			if pause := Pause(h.failures[0].Play); pause.Growth == trace.Exponential {
				backoffs = append(backoffs, pause.Site)
			}
		}
	}
	verdicts := make([]Verdict, len(subjects))
	for i := range rehearsals {
		h := &rehearsals[i]
		// A failure that waits like a success is no poll if the same wait backs off
		// for another failure: there, the backoff is reset too early.
		if h.polled != nil && slices.Contains(backoffs, h.polled.Attempts[1].Wait.Site) {
			h.keep(h.polled)
		}
		if h.keepsPaceWith(rehearsals) {
			h.failures, h.outcome = nil, trace.Polls
		}
		if verdicts[i] = (Verdict{Outcome: h.outcome, Unsure: h.unsure}); h.failures != nil {
			verdicts[i].Outcome, verdicts[i].Retry = trace.Retries, h.retry()
		}
	}
	return verdicts
}

// A rehearsal is the plays of one subject.
type rehearsal struct {
	Subject
	outcome  trace.Outcome // unless it has failures
	success  *trace.Play
	failures []failure   // those that go round as retries
	polled   *trace.Play // one that goes round as a success does
	courses  []trace.Course
	lengthy  map[way]*trace.Play // the long plays of all the subjects

	partial, unsure, varies bool
}

// A failure is a play that goes round, with the long one that shows its waits.
type failure struct {
	*trace.Play
	like *trace.Play
}

const (
	statusOK       = 200
	statusConflict = 409
)

func (h *rehearsal) play(cause *trace.Cause, attempts int) *trace.Play {
	p := h.Play(cause, statusOK, attempts)
	// Whoever gives the same order until it succeeds asks for the same thing, however that is put.
	for i := 1; cause != nil && i < len(p.Attempts) && !goesRound(h.success); i++ {
		if a, first := &p.Attempts[i], p.Attempts[0]; a.Wait.Timed && (a.Numbered || a.Order != 0 && a.Order == first.Order) {
			a.Target, a.Payload = first.Target, first.Payload
		}
	}
	return p
}

func goesRound(p *trace.Play) bool  { return len(p.Attempts) > 1 }
func sameTarget(p *trace.Play) bool { return p.Attempts[0].Target == p.Attempts[1].Target }

func sameRequest(p *trace.Play) bool {
	return sameTarget(p) && p.Attempts[0].Payload == p.Attempts[1].Payload
}

func (h *rehearsal) run() trace.Outcome {
	h.success = h.playSuccess()
	if h.note(h.success); h.success.Shows(trace.Starved) || len(h.success.Attempts) == 0 && h.unsure {
		return trace.Unfinished
	} else if len(h.success.Attempts) == 0 {
		return trace.NotPlayed
	}
	for i := range h.Causes {
		cause := &h.Causes[i]
		if cause.Kind == trace.Status && !h.success.Shows(trace.StatusRead) || cause.Kind == trace.BodyBroken && h.Protocol == trace.HTTP && !h.success.Shows(trace.BodyRead) {
			continue
		}
		p := h.play(cause, 2)
		switch h.note(p); {
		case p.Shows(trace.Starved):
			h.partial = true
		case !goesRound(p):
		case h.reconnects(p), h.rotates(p):
			h.keep(p)
		case h.Standing && (goesRound(h.success) || !p.Attempts[1].Wait.Timed):
			return trace.Moves // a write loop, or the rest of a short write
		case !sameTarget(p) || goesRound(h.success) && !sameRequest(p) || h.failsOver(p):
			if i == 0 {
				return trace.Moves // a batch, or failover
			}
		case h.polls(p):
			if i == 0 {
				h.polled = p
				return trace.Polls
			}
		case !h.mends(p):
			h.keep(p)
		}
	}
	if h.awaitsOnly() {
		h.failures = slices.DeleteFunc(h.failures, func(f failure) bool { return f.Cause.Absent() })
	}
	if len(h.failures) == 0 || h.probes() || h.awaitsState() {
		h.failures = nil
	}
	if h.partial {
		return trace.Unfinished
	}
	return trace.Stops
}

// playSuccess returns the play of the kind of success that the code waits for.
func (h *rehearsal) playSuccess() *trace.Play {
	success := h.play(nil, 2)
	hasStatus := slices.ContainsFunc(h.Causes, func(c trace.Cause) bool { return c.Kind == trace.Status })
	// It may be another than 200, unless the code stops on a failure too.
	for _, status := range []int{201, 202, 204} {
		if hasStatus && goesRound(success) && success.Shows(trace.StatusRead) && sameRequest(success) {
			if p := h.Play(nil, status, 2); !goesRound(p) && goesRound(h.Play(&trace.Cause{Kind: trace.Status, Code: 503}, statusOK, 2)) {
				return p
			}
		}
	}
	return success
}

// note keeps what a short play has shown, whether or not it is a retry.
func (h *rehearsal) note(p *trace.Play) {
	course := trace.Course{Returns: p.Returns, GivesUp: p.Shows(trace.Erred) && !goesRound(p)}
	if p.Cause != nil {
		course.Cause = *p.Cause
	}
	h.courses, h.unsure = append(h.courses, course), h.unsure || p.Shows(trace.Starved|trace.Skipped)
	h.varies = h.varies || h.unsure || goesRound(p) && (!sameRequest(p) || p.Attempts[0].Options != p.Attempts[1].Options || mayRepair(p))
}

// mayRepair reports whether a failure leads to something after which the same request may succeed.
func mayRepair(p *trace.Play) bool {
	return p.Shows(trace.Hooked) || p.Attempts[1].Others && !p.Attempts[0].Others
}

// keep plays a failure at length: the first to its end, the rest until their waits show.
func (h *rehearsal) keep(p *trace.Play) {
	// Most failures take the same way round, which need be watched only once.
	for _, seen := range h.failures {
		if a, b := p.Attempts[1].Wait, seen.Attempts[1].Wait; a.Timed && b.Timed && a.Site == b.Site && a.Length == b.Length &&
			a.Origin == b.Origin && p.Shows(trace.HandedHint) == seen.Shows(trace.HandedHint) {
			h.failures = append(h.failures, failure{p, seen.like})
			return
		}
	}
	var long *trace.Play
	if h.failures == nil {
		long = h.playOut(p)
	} else {
		long = h.play(p.Cause, caps.ShortPlay)
	}
	if goesRound(long) {
		h.failures = append(h.failures, failure{long, long})
	}
}

// A way is how a repetition gets from one attempt to the next.
type way struct {
	wait     trace.Wait
	counters uint64
	signs    trace.Signs
}

// ends are the signs that tell how the attempts end.
const ends = trace.Stopped | trace.MayStop | trace.Counted | trace.Ended | trace.Budgeted

func wayOf(p *trace.Play) way {
	return way{pace(p.Attempts[1]), p.Counters, p.Signs & (ends | trace.HandedHint)}
}

// pace returns the wait before an attempt, less what the operation's own code may add to it.
func pace(a trace.Attempt) trace.Wait {
	a.Wait.Event = false
	return a.Wait
}

// noteLong keeps a play that has taken some way round for long enough to stand for others.
func (h *rehearsal) noteLong(taken way, long *trace.Play) {
	if len(long.Attempts) > caps.ShortPlay && (taken.wait.Timed || taken.counters != 0) {
		h.lengthy[taken] = long
	}
}

// sketchOut keeps the long play of the sketch, if that takes the same way.
func (h *rehearsal) sketchOut(taken way) {
	// A sketch does not know what else its call returns, which may seem a reason to stop.
	var doubt trace.Signs
	if taken.counters == 0 {
		doubt = trace.MayStop &^ taken.signs
	}
	short := h.Sketch(2)
	if short == nil || !goesRound(short) {
		return
	}
	if s := wayOf(short); s.wait == taken.wait && s.counters == taken.counters && s.signs&^doubt&^taken.signs == 0 {
		long := *h.Sketch(caps.LongAttempts)
		if long.Signs &^= doubt; !long.Shows(trace.Starved) {
			h.noteLong(taken, &long)
		}
	}
}

// playOut plays the failure of p to its end. If that of another subject, or a sketch, has taken
// the same way round for a while, it would only go on as that one did.
func (h *rehearsal) playOut(p *trace.Play) *trace.Play {
	taken := wayOf(p)
	if h.lengthy[taken] == nil && h.Sketch != nil && taken.wait.Timed {
		h.sketchOut(taken)
	}
	if seen := h.lengthy[taken]; seen != nil {
		// A play that is more than short also shows whether a counter in some callee would end it.
		attempts, endless := caps.ShortPlay, taken.counters == 0 && taken.signs&trace.MayStop == 0
		if endless {
			attempts++
		}
		short := h.play(p.Cause, attempts)
		if goesRound(short) && (!endless || !short.Shows(trace.MayStop)) &&
			slices.EqualFunc(short.Attempts[1:], seen.Attempts[1:attempts], func(a, b trace.Attempt) bool { return pace(a) == pace(b) }) {
			short.Attempts, short.Signs = append(short.Attempts, seen.Attempts[attempts:]...), short.Signs|seen.Signs&ends
			return short
		}
	}
	long := h.play(p.Cause, caps.LongAttempts)
	h.noteLong(taken, long)
	return long
}

func (h *rehearsal) retry() *trace.Retry {
	retry := &trace.Retry{Partial: h.partial, Request: h.request(), Ongoing: goesRound(h.success), Courses: h.courses, Varies: h.varies, Discards: h.discards()}
	retry.Timed = isTimed(h.failures[0].Play)
	switch long := h.failures[0]; {
	case long.Shows(trace.Stopped):
		retry.Attempts = trace.Attempts(len(long.Attempts))
	case !long.Shows(trace.MayStop):
		retry.Attempts = trace.Unlimited
	}
	for _, f := range h.failures {
		retry.Ended, retry.Budget = retry.Ended || f.Shows(trace.Ended), retry.Budget || f.Shows(trace.Budgeted)
		pause := Pause(f.like)
		if f.like != f.Play {
			// Only the long play is known to go on until the wait overflows.
			pause.Overflow, pause.Uncapped = 0, false
		}
		retry.Failures = append(retry.Failures, trace.Failure{Cause: *f.Cause, Sure: f.Attempts[1].Sure, Pause: pause})
	}
	return retry
}

func (h *rehearsal) request() trace.Request {
	before, after := h.failures[0].Attempts[0], h.failures[0].Attempts[1]
	sent := before.HTTP
	if sent == nil {
		return trace.Request{}
	}
	request := trace.Request{Method: sent.Method, Built: sent.Built, KeySet: sent.KeySet, BodyUnseen: sent.BodyUnseen}
	// Only a refused connection leaves the body unread. If that is not retried, it does not matter what is.
	read := !slices.ContainsFunc(h.failures, func(f failure) bool { return f.Cause.Kind == trace.Refused })
	request.SpentBody = slices.ContainsFunc(h.failures, func(f failure) bool { return f.Attempts[1].HTTP.SpentBody && (f.Attempts[1].Sure || read) })
	switch {
	case !sent.HasKey && sent.KeyInBody:
		request.Key = trace.KeyStable
	case !sent.HasKey && !sent.MayHaveKey && !after.Asked && !sent.Digested:
		request.Key = trace.KeyMissing
	case !sent.HasKey:
	case before.Key == after.Key:
		request.Key = trace.KeyStable
	case !after.HTTP.KeyUnseen:
		request.Key = trace.KeyFresh
	}
	return request
}
