package classify

import (
	"github.com/resilint/resilint/internal/trace"
)

var (
	refused     = trace.Cause{Kind: trace.Refused}
	unavailable = trace.Cause{Kind: trace.Status, Code: 503}
	badRequest  = trace.Cause{Kind: trace.Status, Code: 400}
	expired     = trace.Cause{Kind: trace.Status, Code: 401}
	notFound    = trace.Cause{Kind: trace.Status, Code: 404}
	cutOff      = trace.Cause{Kind: trace.BodyBroken}
)

// A course is what a repetition does while its operation keeps ending one way.
type course struct {
	attempts int // after which it stops; zero if it never does
	signs    trace.Signs
	rest     trace.Wait
	each     []step
}

// A step fills in attempt i.
type step func(i int, a *trace.Attempt)

// never is the course of an operation that is not reached.
var never = course{attempts: -1}

func times(attempts int, each ...step) course { return course{attempts: attempts, each: each} }
func forever(each ...step) course             { return course{each: each} }

func (c course) showing(signs trace.Signs) course {
	c.signs |= signs
	return c
}

func (c course) resting(wait trace.Wait) course {
	c.rest = wait
	return c
}

func pauseAt(line int, length int64) trace.Wait {
	return trace.Wait{Timed: true, Length: length, Last: length, Period: uint64(length), Site: trace.Site{Line: line}}
}

func waits(wait trace.Wait) step { return func(_ int, a *trace.Attempt) { a.Wait = wait } }

var sleeps = waits(pauseAt(1, second))

func backsOff(i int, a *trace.Attempt) {
	a.Wait = pauseAt(1, second<<max(i-1, 0))
	a.Wait.Origin = trace.WaitGrows
}

func newTarget(i int, a *trace.Attempt)      { a.Target = uint64(i) }
func newPayload(i int, a *trace.Attempt)     { a.Payload = uint64(i) }
func newCredentials(i int, a *trace.Attempt) { a.Credentials = uint64(i) }
func newKey(i int, a *trace.Attempt)         { a.Key = uint64(i) }
func afterOthers(_ int, a *trace.Attempt)    { a.Others = true }
func asked(_ int, a *trace.Attempt)          { a.Asked = true }
func inDoubt(_ int, a *trace.Attempt)        { a.Sure = false }

func (c course) play(cause *trace.Cause, attempts int) *trace.Play {
	p := &trace.Play{Cause: cause, Signs: c.signs, Rest: c.rest}
	if c.attempts != 0 && c.attempts < attempts {
		attempts, p.Signs = c.attempts, p.Signs|trace.Stopped
	}
	for i := 0; i < attempts; i++ {
		a := trace.Attempt{Sure: true}
		for _, fill := range c.each {
			fill(i, &a)
		}
		if i == 0 {
			a.Wait = trace.Wait{}
		}
		p.Attempts = append(p.Attempts, a)
	}
	return p
}

// A script stands in for the code around an operation.
type script struct {
	Subject
	success  course
	statuses map[int]course // the successes other than 200 that take another course
	// failure is the course after a refused connection, and others after the rest.
	failure course
	others  map[trace.Cause]course
}

func (s script) subject() Subject {
	s.Causes = []trace.Cause{refused}
	for _, cause := range []trace.Cause{unavailable, badRequest, expired, notFound, cutOff} {
		if _, ok := s.others[cause]; ok {
			s.Causes = append(s.Causes, cause)
		}
	}
	s.Play = func(cause *trace.Cause, status, attempts int) *trace.Play {
		c, ok := s.statuses[status]
		switch {
		case cause == nil && !ok:
			c = s.success
		case cause == nil:
		case *cause == refused:
			c = s.failure
		default:
			c = s.others[*cause]
		}
		return c.play(cause, attempts)
	}
	return s.Subject
}

func (s script) verdict() Verdict { return Repetition([]Subject{s.subject()})[0] }
