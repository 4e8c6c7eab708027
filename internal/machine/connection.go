package machine

import (
	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/model"
)

func (m *Machine) connectionDeadline(conn *Cell, write bool) (l lineage) {
	name := readField
	if write {
		name = writeField
	}
	// A deadline that is set on some path counts: the test is likely for "is one configured".
	for _, set := range alternatives(m.load(conn.kid(name, "", ir.Context))) {
		if set != Zero {
			l.add(m.lineageOf(set, 0))
		}
	}
	return l
}

// SetDeadline sets a connection's deadline for reads, writes or both to a time.
func (c *Call) SetDeadline(conn, at Value, reads, writes bool) {
	// <-ctx.Done(); conn.SetDeadline(time.Now()) ends the calls as Close would.
	if m := c.m; m.woken != nil && !isDuration(m.woken) && m.scope.nearest(taskScope) != nil {
		m.guard(conn)
	}
	set := Zero
	switch at := first(at).(type) {
	case constant:
	case *deadline:
		set = at.of
	default:
		if r, ok := at.(*record); !ok || r.base != Zero {
			ctx := c.m.newContext(nil)
			ctx.limit = c.m.newLimit(model.LimitConnection, at, c.m.frame.here())
			set = ctx
		}
	}
	if reads {
		c.Set(conn, readField, set)
	}
	if writes {
		c.Set(conn, writeField, set)
	}
}

// Exchange runs f, whose reads wait for the answer to a request. Even in a loop,
// they are not a connection's read loop.
func (c *Call) Exchange(f func() Value) (result Value) {
	c.m.inside(&scope{kind: exchangeScope}, func() { result = f() })
	return result
}

// Relay runs f, which copies from one stream to another for as long as they last.
func (c *Call) Relay(f func()) { c.m.inside(&scope{kind: relayScope}, f) }

// DialsWithDeadline reports whether a dial function of the user's returns
// connections on which reads have a deadline.
func (c *Call) DialsWithDeadline(dial Value) bool {
	m := c.m
	function, ok := first(dial).(*closure)
	if !ok || m.program.Func(function.name) == nil || !m.surveying() {
		return false
	}
	return Remember(c, dialHook(function.name), func() bool { return c.setsReadDeadline(function) })
}

type dialHook string

func (c *Call) setsReadDeadline(function *closure) (has bool) {
	m := c.m
	before := m.forkHeap()
	c.Trial(func() {
		conn := Result(m.apply(function, "", nil, signature{out: "Ie"}), 0)
		if !m.dead && c.IsUsers(conn) {
			// A wrapper may set the deadline when it is read.
			c.Invoke("net:Conn.Read", "Il:ie", conn, c.Unknown(ir.Slice))
		}
		for _, change := range changes(commonAncestor(before, m.heap), m.heap, before) {
			has = has || change.cell.name == readField && change.cell.value != Zero
		}
		has = has || !m.dead && c.Seen(conn) && m.cellAt(conn).findKid(readField) != nil && len(m.connectionDeadline(m.cellAt(conn), false).limits) > 0
	})
	return has
}
