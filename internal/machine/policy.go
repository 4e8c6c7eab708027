package machine

import (
	"go/token"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/model"
)

// A Policy is a library's way of retrying.
type Policy struct {
	Name  string
	Built model.Site // where the user configures it, if not at the call
	// Client reports that it belongs to a client, and so covers all of its calls.
	Client  bool
	Builtin bool // see model.Retry
	Budget  bool
	Timed   bool  // it gives up after some time
	Context Value // it gives up when this ends; may be nil

	// Attempts limits the tries, the first included. It is nil if nothing does.
	Attempts Value
	// Try makes one attempt, and Again says whether its result is retried.
	Try   func() Value
	Again func(result Value) Value
	// Wait returns the pause after attempt n, counted from 0. It may return a Tuple
	// of that and whether to stop instead.
	Wait func(n int, result Value) Value
}

// Retry runs a library's retry, and returns the result of its last attempt.
func (c *Call) Retry(p Policy) Value {
	m := c.m
	if !m.surveying() {
		return p.Try()
	}
	start := m.depart(Int(0))
	s := m.enter(&scope{kind: retryScope, place: m.frame.here()})
	result := p.Try()
	m.rehearse(s, &repetition{
		form: model.FormLibrary, policy: &p, start: start, path: m.frame.path(m.frame.at),
		turn: func(a *arrival) (*arrival, bool) { return m.policyTurn(&p, a) },
	})
	m.scope = s.parent
	return result
}

func (m *Machine) policyTurn(p *Policy, a *arrival) (again *arrival, left bool) {
	m.resume(a)
	n := m.numberOf(a.values[0], ir.Int)
	// provided narrows the path to where a condition holds.
	provided := func(condition Value) bool {
		if !m.dead {
			holds, fails := m.split(m.truthOf(condition))
			left = left || fails != nil
			m.resume(holds)
		}
		return !m.dead
	}
	next := m.arithmetic(token.ADD, n, Int(1), ir.Int, false)
	result := p.Try()
	if m.dead || !provided(p.Again(result)) || p.Attempts != nil && !provided(m.order(token.LSS, next, p.Attempts)) {
		return nil, true
	}
	pause := p.Wait(int(n.n), result)
	if t, ok := pause.(tuple); ok && !provided(negate(m.truthOf(t[1]))) || m.dead {
		return nil, true
	}
	if p.Context != nil && m.consult(p.Context) {
		return nil, true
	}
	m.sleep(Result(pause, 0), true)
	return m.depart(next), left
}

// MayGiveUp notes that the retry being rehearsed has a limit that cannot be worked out.
func (c *Call) MayGiveUp() {
	if c.m.play != nil {
		c.m.play.mayStop = true
	}
}
