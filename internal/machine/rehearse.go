package machine

import (
	"slices"

	"github.com/resilint/resilint/internal/model"
)

const (
	maxSubjects = 24 // operations rehearsed in one repetition
	// shortPlay is enough attempts to see how the waits change, longPlay to see a
	// 64-bit shift overflow.
	shortPlay     = 5
	longPlay      = 70
	longPlaySteps = 60_000
)

// rehearse finds out which operations in scope s the repetition retries, and how.
func (m *Machine) rehearse(s *scope, r *repetition) {
	var subjects []*operation
	// Of the operations behind one call of the user's, the last is what it is for.
	ops := slices.Clone(m.root.ops[s.firstOp:])
	ops = slices.DeleteFunc(ops, func(o *operation) bool { return !o.retryable(s) })
	for i, o := range ops {
		if i+1 < len(ops) && o.position != ops[i+1].position && o.doubles(ops[i+1]) {
			continue
		}
		if len(subjects) < maxSubjects && !slices.ContainsFunc(subjects, o.doubles) && (r.policy != nil && r.policy.Built.Own || m.worthRehearsing(s, o)) {
			subjects = append(subjects, o)
		}
	}
	if subjects == nil {
		return
	}
	if m.root.rehearsed > rootSteps {
		m.cut("the entry has too many loops to check for retries")
		return
	}
	start := m.steps
	here, loose, at := m.depart(), m.loose, m.frame.at
	m.loose, s.retries = 0, map[id]*model.Retry{}
	var backoffs []model.Site
	var polls []*rehearsal
	allowance := rehearsalSteps
	if s.frame.fn.Site.Pkg != m.pkg {
		allowance /= 2 // its own package has had a longer look
	}
	m.withSteps(allowance, func() {
		for _, o := range subjects {
			h := &rehearsal{m: m, repetition: r, scope: s, subject: o}
			past := m.pastOf(s, r, o)
			if past.times >= maxAlike {
				if past.retry != nil {
					retry := *past.retry
					retry.Path, retry.Use = r.path, h.use()
					s.retries[o.position] = &retry
				}
				continue
			}
			if h.run(); h.failures != nil {
				retry := h.describe()
				past.note(retry)
				s.retries[o.position] = retry
				if pause := retry.Failures[0].Pause; pause.Growth == model.Exponential {
					backoffs = append(backoffs, pause.Site)
				}
			} else if past.note(nil); h.polled != nil {
				polls = append(polls, h)
				m.polls[[2]model.Site{r.path.Last(), o.path.LastOwn()}] = true
			}
		}
		// A failure that waits like a success is no poll if the same wait backs off
		// for another failure: there, the backoff is reset too early.
		for _, h := range polls {
			if slices.Contains(backoffs, h.polled.attempts[1].wait.place.site()) {
				delete(m.polls, [2]model.Site{r.path.Last(), h.subject.path.LastOwn()})
				if h.keep(h.polled); h.failures != nil {
					s.retries[h.subject.position] = h.describe()
				}
			}
		}
	})
	for _, o := range ops {
		if i := slices.IndexFunc(subjects, o.doubles); i >= 0 && slices.Equal(o.path, subjects[i].path) && s.retries[o.position] == nil {
			if retry := s.retries[subjects[i].position]; retry != nil {
				s.retries[o.position] = retry
			}
		}
	}
	m.root.limit, m.root.rehearsed = m.root.limit+m.steps-start, m.root.rehearsed+m.steps-start
	m.loose, m.frame.at = loose, at
	m.resume(here)
}

// maxAlike is how often, in one package, a repetition of an operation turns out
// the same before that is taken for granted.
const maxAlike = 3

// A past is how the rehearsals of one repetition and operation have turned out.
type past struct {
	retry *model.Retry // the last result
	times int          // in a row
}

func (p *past) note(retry *model.Retry) {
	if old := p.retry; (old == nil) != (retry == nil) || retry != nil &&
		(old.Attempts != retry.Attempts || old.Request != retry.Request || old.Policy != retry.Policy || !slices.Equal(old.Failures, retry.Failures)) {
		p.times = 0
	}
	p.retry = retry
	p.times++
}

func (m *Machine) pastOf(s *scope, r *repetition, o *operation) *past {
	key := mix(hash(s.frame.fn.Name), id(s.place.at.Line))
	if p := r.policy; p != nil {
		if key = mix(key, hash(p.Name+p.Built.Key())); p.Attempts != nil {
			key = mix(key, p.Attempts.identity())
		}
	}
	if o.HTTP != nil {
		key = mix(key, hash(o.HTTP.Method))
	}
	// A call in the package itself may bring its own settings, so each one counts.
	for i, site := range o.path {
		if i >= s.frame.depth || i == s.frame.depth-1 && site.Pkg == m.pkg {
			key = mix(key, mix(hash(site.File), id(site.Line)))
		}
	}
	if m.pasts[key] == nil {
		m.pasts[key] = new(past)
	}
	return m.pasts[key]
}

func (m *Machine) worthRehearsing(s *scope, o *operation) bool {
	if slices.ContainsFunc(o.path[min(s.frame.depth, len(o.path)-1):], func(site model.Site) bool { return site.Own }) {
		return true
	}
	// A third party's own retry gets no findings. It matters as a layer under the
	// user's, and one look at it is enough for the inventory.
	for outer := s.parent; outer != nil && !outer.detaches(); outer = outer.parent {
		if (outer.kind == retryScope || outer.kind == loopScope && !outer.finite && !outer.fed) && outer.frame.fn.Site.Own {
			return true
		}
	}
	key := mix(hash(s.frame.fn.Name), mix(id(s.place.at.Line), hash(o.path.LastOwn().Key())))
	first := m.pasts[key] == nil
	m.pasts[key] = new(past)
	return first
}

// A rehearsal is the plays of one subject in one repetition.
type rehearsal struct {
	m *Machine
	*repetition
	scope   *scope
	subject *operation
	route   map[id]bool // see play

	success  *play
	failures []*play // those that go round as retries
	partial  bool    // the steps ran out before every failure was played
	polled   *play   // one that goes round as a success does
}

func (h *rehearsal) play(cause *model.Cause, status, attempts int) *play {
	return h.m.stage(h.repetition, &play{scope: h.scope, subject: h.subject.position, route: h.route, cause: cause, status: status}, attempts, attempts > shortPlay)
}

func (p *play) goesRound() bool { return len(p.attempts) > 1 }

func (p *play) sameTarget() bool { return p.attempts[0].target == p.attempts[1].target }

func (p *play) sameRequest() bool {
	return p.sameTarget() && p.attempts[0].payload == p.attempts[1].payload
}

func (h *rehearsal) run() {
	h.route = map[id]bool{}
	for f := h.subject.innermost; f.caller != nil; f = f.caller {
		h.route[f.stack], h.route[f.caller.positionOf(f.from)] = true, true
	}
	h.success = h.play(nil, 200, 2)
	// The code may be waiting for another kind of success.
	for _, status := range []int{201, 202, 204} {
		if h.success.goesRound() && h.success.statusRead && h.success.sameRequest() {
			if p := h.play(nil, status, 2); !p.goesRound() {
				h.success = p
			}
		}
	}
	if len(h.success.attempts) == 0 || h.success.unfinished {
		return
	}
	for i := range h.subject.Causes {
		cause := &h.subject.Causes[i]
		if cause.Kind == model.Status && !h.success.statusRead || cause.Kind == model.BodyBroken && h.subject.HTTP != nil && !h.success.bodyRead {
			continue
		}
		p := h.play(cause, 200, 2)
		switch {
		case p.unfinished:
			h.partial = true
		case !p.goesRound():
		case !p.sameTarget() || h.success.goesRound() && !p.sameRequest():
			if i == 0 {
				return // a batch, or failover
			}
		case h.polls(p):
			if i == 0 {
				h.polled = p
				return
			}
		case !h.mends(p):
			h.keep(p)
		}
	}
	// Going round on "not found" alone is polling for it to appear.
	logical := func(p *play) bool {
		return p.cause.Logical() && (!p.cause.Absent() || p.cause.Kind == model.NoRows && len(h.failures) > 1)
	}
	if !slices.ContainsFunc(h.failures, logical) {
		h.failures = slices.DeleteFunc(h.failures, func(p *play) bool { return p.cause.Absent() })
	}
	if len(h.failures) == 0 {
		h.failures = nil
	}
}

// keep plays a failure at length: the first to its end, the rest until their waits show.
func (h *rehearsal) keep(p *play) {
	// Most failures take the same way round, which need be watched only once.
	for _, seen := range h.failures {
		if a, b := p.attempts[1].wait, seen.attempts[1].wait; a.length != nil && b.length != nil && a.place == b.place &&
			a.length.n == b.length.n && a.length.marks == b.length.marks && p.handedHint == seen.handedHint {
			p.like, h.failures = seen, append(h.failures, p)
			return
		}
	}
	attempts, limit := shortPlay, h.m.limit
	if h.failures == nil {
		attempts, h.m.limit = longPlay, min(limit, h.m.steps+longPlaySteps)
	}
	if p := h.play(p.cause, 200, attempts); p.goesRound() {
		h.failures = append(h.failures, p)
	}
	h.m.limit = limit
}

// polls reports whether going round after a failure is just the loop's ordinary turn.
func (h *rehearsal) polls(p *play) bool {
	if !h.success.goesRound() {
		// Without a pause, sending something else is trying something else.
		return !p.sameRequest() && p.attempts[1].wait.length == nil
	}
	failed, succeeded := p.attempts[1].wait, h.success.attempts[1].wait
	switch {
	case failed.length == nil && (failed.event || p.cut):
		return true
	case failed.length == nil && succeeded.length == nil && !succeeded.event:
		// Neither waits. A count of calls is a batch; an endless loop spins on failure.
		long := h.play(p.cause, 200, shortPlay+1)
		return h.success.sameRequest() && (long.stopped || long.mayStop)
	case failed.length == nil || succeeded.length == nil || failed.last != succeeded.last || failed.place != succeeded.place:
		return false
	case h.subject.isStream():
		return false // it ends only when it breaks, so going round is reconnecting
	}
	return h.subject.Protocol != model.Dial || describePause(h.play(p.cause, 200, shortPlay)).Growth != model.Exponential
}

// mends reports whether the code does something about a failure that could make
// the next attempt succeed: a new token, a version read again, another key.
func (h *rehearsal) mends(p *play) bool {
	before, after := p.attempts[0], p.attempts[1]
	switch p.cause.String() {
	case "401", "403", "Unauthenticated", "PermissionDenied":
		if len(h.play(p.cause, 200, 3).attempts) == 2 && h.failures == nil {
			return true // one resend
		}
		fallthrough
	case "404", "409", "412", "NotFound", "AlreadyExists", "FailedPrecondition", "Aborted", string(model.Constraint):
		if after.others || after.credentials != before.credentials {
			return true
		}
	}
	return p.cause.Logical() && !p.sameRequest()
}

func (h *rehearsal) describe() *model.Retry {
	long := h.failures[0]
	retry := &model.Retry{Form: h.form, Path: h.path, Policy: h.path.Last(), Use: h.use(), Partial: h.partial, Request: describeRequest(h.failures)}
	retry.Ongoing = h.success.goesRound()
	switch {
	case long.stopped:
		retry.Attempts = model.Attempts(len(long.attempts) + h.before)
	case !long.mayStop:
		retry.Attempts = model.Unlimited
	}
	for _, p := range h.failures {
		retry.Ended, retry.Budget = retry.Ended || p.ended, retry.Budget || p.budget
		pause := describePause(p)
		if p.like != nil {
			// Only the long play is known to go on until the wait overflows.
			pause = describePause(p.like)
			pause.Overflow, pause.Uncapped = 0, false
		}
		pause.Deaf = pause.Deaf && slices.ContainsFunc(h.subject.holders, func(held holder) bool { return h.scope.frame.within(held.frame) || h.policy != nil })
		if h.policy != nil {
			pause.Site = model.Site{}
		}
		retry.Failures = append(retry.Failures, model.Failure{Cause: *p.cause, Sure: p.attempts[1].sure, Pause: pause})
	}
	if p := h.policy; p != nil {
		retry.Library, retry.Client, retry.Builtin = p.Name, p.Client, p.Builtin
		retry.Budget, retry.Ended = retry.Budget || p.Budget, retry.Ended || p.Timed
		if p.Built.IsValid() {
			retry.Policy = p.Built
		}
		if p.Client {
			retry.Use = retry.Policy
		}
	}
	return retry
}

// use returns the call that asks for the subject to be retried.
func (h *rehearsal) use() model.Site {
	top := h.scope.frame
	f, in := h.subject.frame, h.subject.in
	if f.depth < top.depth {
		return h.path.Last() // the retry lies inside the subject's transport
	}
	var closures []*closure
	for ; f.depth > top.depth; f, in = f.caller, f.from {
		if f.closure != nil {
			closures = append(closures, f.closure)
		}
	}
	// A helper gets the operation as an argument, maybe through other helpers.
	for passed := f; passed.caller != nil; passed = passed.caller {
		if !slices.ContainsFunc(passed.args, func(arg Value) bool { c, ok := arg.(*closure); return ok && slices.Contains(closures, c) }) {
			break
		}
		f, in = passed.caller, passed.from
	}
	return f.fn.SiteAt(in.At)
}

func describeRequest(failures []*play) model.Request {
	before, after := failures[0].attempts[0], failures[0].attempts[1]
	r := before.request
	if r == nil {
		return model.Request{}
	}
	request := model.Request{Method: r.Method, Built: r.Built, KeySet: r.KeySet}
	request.SpentBody = slices.ContainsFunc(failures, func(p *play) bool { return p.attempts[1].spentBody && p.attempts[1].sure })
	switch {
	case r.Key == nil && before.payloadMarks&keyed != 0:
		request.Key = model.KeyStable
	case r.Key == nil && !r.KeyUnknown:
		request.Key = model.KeyMissing
	case r.Key == nil:
	case before.key == after.key:
		request.Key = model.KeyStable
	case after.keyMarks&(random|clock) != 0 || after.keyMarks&opaque == 0:
		request.Key = model.KeyFresh
	}
	return request
}
