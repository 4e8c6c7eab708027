package classify

import (
	"regexp"
	"slices"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

// This file tells retries from the loops that only look like them.

// endsLike reports whether two waits end with the same pause.
func endsLike(a, b trace.Wait) bool {
	return a.Timed && b.Timed && a.Last == b.Last && a.Site == b.Site
}

// awaitsOnly reports whether "not found" is the only answer that goes round. The
// code is then polling for something to appear.
func (h *rehearsal) awaitsOnly() bool {
	return !slices.ContainsFunc(h.failures, func(f failure) bool {
		answered := f.Cause.Kind == trace.Status || f.Cause.Kind == trace.Code
		return (f.Cause.Logical() || answered && f.Attempts[1].Sure) && !f.Cause.Absent() || f.Cause.Kind == trace.NoRows && len(h.failures) > 1
	})
}

// awaitsState reports whether a conflict is all that goes round, after a pause. The
// code then polls until another party has done its part.
func (h *rehearsal) awaitsState() bool {
	return len(h.failures) == 1 && *h.failures[0].Cause == trace.Cause{Kind: trace.Status, Code: statusConflict} && h.failures[0].Attempts[1].Wait.Timed
}

// discards reports whether the code closes the answer to a GET unread.
func (h *rehearsal) discards() bool {
	return trace.Fetches(h.Method) && h.success.Shows(trace.BodyClosed) && !h.success.Shows(trace.BodyRead)
}

// probes reports whether the code only waits for a server to come up: it sends a
// GET until a time runs out, and throws the answer away.
func (h *rehearsal) probes() bool {
	long := h.failures[0]
	// What backs off, and tells one status from another, is a retry.
	if Pause(long.Play).Growth != trace.Fixed && !slices.ContainsFunc(h.failures, func(f failure) bool { return f.Cause.Absent() }) {
		return false
	}
	return h.discards() && isTimed(long.Play)
}

func isTimed(long *trace.Play) bool {
	return !long.Shows(trace.Stopped|trace.Counted) && long.Shows(trace.Ended|trace.MayStop)
}

// A Setting is what a rehearsal does not see of a retry.
type Setting struct {
	HangsUp bool // its operation is a dial whose connection is closed unused
	Unread  bool // it is a GET whose answer is only closed or dropped, if only after the loop
	Started bool // a program or a goroutine has just been started
	To      trace.Destination
}

// AwaitsServer reports whether a retry is a probe after all.
func AwaitsServer(r *trace.Retry, s Setting) bool {
	pause := r.Failures[0].Pause
	if r.Ongoing || pause.Growth == trace.NoPause || trace.IsUnitless(pause.First) {
		return false
	}
	timed := r.Attempts == trace.AttemptsUnknown || r.Attempts == trace.Unlimited && r.Ended
	steady := pause.Growth == trace.Fixed
	child := isChild(s.To.Addresses)
	switch {
	case s.HangsUp:
		return s.Started || timed && (steady || r.Ended)
	case r.Discards || s.Unread:
		return s.Started || child || steady && r.Timed
	}
	return steady && child && trace.Reads(s.To.Method)
}

var loopback = regexp.MustCompile(`^https?://(127\.0\.0\.1|localhost|\[::1\]):$`)

// isChild reports whether the addresses are on this host, at a port that is picked as the
// program runs. That is a server of its own making, which no other client waits for.
func isChild(addresses []trace.Address) bool {
	return addresses != nil && !slices.ContainsFunc(addresses, func(a trace.Address) bool {
		return len(a) < 2 || a[0].Kind != trace.Literal || !loopback.MatchString(a[0].Text) || a[1].Kind != trace.Hole
	})
}

// reconnects reports whether p is a dial, or a write on a standing connection, that backs off.
// That is a retry even if the address is worked out anew, or the code also goes round on an answer that it dislikes.
func (h *rehearsal) reconnects(p *trace.Play) bool {
	return (h.Protocol == trace.Dial || h.Standing) && p.Attempts[1].Wait.Timed && (!sameTarget(p) || goesRound(h.success)) &&
		Pause(h.play(p.Cause, caps.ShortPlay)).Growth == trace.Exponential
}

// rotates reports whether p pauses, and comes back to a host that has failed it.
func (h *rehearsal) rotates(p *trace.Play) bool {
	if sameTarget(p) || goesRound(h.success) || !p.Attempts[1].Wait.Timed {
		return false
	} else if h.failures != nil {
		return !sameTarget(h.failures[0].Play)
	}
	attempts := h.play(p.Cause, caps.ShortPlay).Attempts
	return len(attempts) > 2 && slices.ContainsFunc(attempts[2:], func(a trace.Attempt) bool { return a.Target == attempts[0].Target })
}

// polls reports whether going round after a failure is just the loop's ordinary turn.
func (h *rehearsal) polls(p *trace.Play) bool {
	failed := p.Attempts[1].Wait
	if failed.Item || failed.Tick && h.Stream {
		return true // a consumer, or a stream for each tick
	}
	if !goesRound(h.success) {
		// Without a pause, sending something else is trying something else.
		return h.keepsTicking(failed) || h.setsUpLazily(failed) || !sameRequest(p) && !failed.Timed
	}
	switch succeeded := h.success.Attempts[1].Wait; {
	case h.Batch: // it sends no more for a failure, however it waits
	case !failed.Timed && (failed.Event || p.Shows(trace.Skipped)):
		return true
	case !failed.Timed && failed.Throttled && succeeded.Throttled:
	case !failed.Timed && !succeeded.Timed && p.Attempts[1].Asked && h.success.Attempts[1].Asked:
		// Another's answer has given it more work.
	case !failed.Timed && !succeeded.Timed && p.Shows(trace.Budgeted) && h.success.Shows(trace.Budgeted):
		// Each turn uses up a token or a flag that another has to supply.
	case !failed.Timed && !succeeded.Timed && !succeeded.Event:
		// Neither waits. A count of calls is a batch; an endless loop spins on failure.
		return sameRequest(h.success) && h.play(p.Cause, caps.ShortPlay+1).Shows(trace.Stopped|trace.MayStop)
	case !endsLike(failed, succeeded) && !h.keepsItsPace(failed):
		return false
	}
	return !h.Stream // a stream ends only when it breaks, so going round is reconnecting
}

// failsOver reports whether a failure goes straight on to a peer that is picked anew, and something ends the attempts.
func (h *rehearsal) failsOver(p *trace.Play) bool {
	if next := p.Attempts[1]; next.Pick == 0 || next.Wait.Timed {
		return false
	}
	long := h.play(p.Cause, caps.ShortPlay+1)
	// The way to the first attempt may have been skipped.
	return long.Shows(trace.Stopped|trace.MayStop) && (len(long.Attempts) < 3 || long.Attempts[1].Pick != long.Attempts[2].Pick)
}

// keepsItsPace reports whether a failure has a pause of its own that is just as long as that of
// a success. If a success leads to other calls, those may hold a session, and the loop reconnects.
func (h *rehearsal) keepsItsPace(failed trace.Wait) bool {
	next := h.success.Attempts[1]
	return failed.Timed && next.Wait.Timed && failed.Period != 0 && failed.Period == next.Wait.Period && !next.Others
}

// keepsPaceWith reports whether a call that is not seen only goes round with the turns of
// another's poll. It may be no request at all, as when it fetches that one's error.
func (h *rehearsal) keepsPaceWith(others []rehearsal) bool {
	return h.Presumed && h.failures != nil && slices.ContainsFunc(others, func(other rehearsal) bool {
		return other.polled != nil && other.failures == nil && endsLike(other.polled.Attempts[1].Wait, h.failures[0].Attempts[1].Wait)
	})
}

// keepsTicking reports whether a ticker drives a loop that a success does not end. Its play has
// only been lost in an inner loop, where that of a dial would be using the connection.
func (h *rehearsal) keepsTicking(failed trace.Wait) bool {
	return failed.Tick && h.Protocol != trace.Dial && !h.success.Shows(trace.Left|trace.Exits)
}

// setsUpLazily reports whether the loop dials, or takes some other step, only until that has succeeded,
// and then goes on waiting as it does after a failure.
func (h *rehearsal) setsUpLazily(failed trace.Wait) bool {
	ready := h.success.Rest
	return h.Protocol == trace.Dial && failed.Event && ready.Event || endsLike(failed, ready) && failed.Length <= ready.Length
}

// mends reports whether the code does something about a failure that could make
// the next attempt succeed: a new token, a version read again, another key.
func (h *rehearsal) mends(p *trace.Play) bool {
	before, after := p.Attempts[0], p.Attempts[1]
	switch p.Cause.String() {
	case "401", "403", "Unauthenticated", "PermissionDenied":
		if h.failures == nil && len(h.play(p.Cause, 3).Attempts) == 2 {
			return true // one resend
		}
		fallthrough
	case "404", "409", "412", "NotFound", "AlreadyExists", "FailedPrecondition", "Aborted", string(trace.Constraint):
		if after.Others || after.Credentials != before.Credentials {
			return true
		}
	}
	return p.Cause.Logical() && !sameRequest(p)
}
