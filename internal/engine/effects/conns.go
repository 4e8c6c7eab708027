package effects

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Conns keeps the deadlines of connections.
type Conns struct{ w *World }

// The hidden fields of a connection.
const (
	readField  = "<read deadline>"
	writeField = "<write deadline>"
)

func (x Conns) deadline(conn *abs.Cell, write bool) (l Lineage) {
	name := readField
	if write {
		name = writeField
	}
	// A deadline that is set on some path counts: the test is likely for "is one configured".
	for _, set := range abs.Alternatives(x.w.M.Heap.Load(conn.Kid(name, "", ir.Context))) {
		if link, ok := set.(*Context); set != abs.Zero && (!ok || !link.late || x.w.isOwnGuard(link)) {
			l.add(x.w.lineageOf(set))
		}
	}
	return l
}

// SetDeadline sets a connection's deadline for reads, writes or both to a time.
func (x Conns) SetDeadline(conn, at abs.Value, reads, writes bool) {
	w := x.w
	// <-ctx.Done(); conn.SetDeadline(time.Now()) ends the calls as Close would.
	task := w.task()
	if task != nil && w.endedContext() != nil {
		w.guard(conn)
	}
	set := abs.Zero
	switch at := abs.Chief(at).(type) {
	case abs.Constant:
	case *deadline:
		set = at.of
	default:
		if r, ok := at.(*abs.Record); !ok || r.Base != abs.Zero {
			set = w.kit.Contexts.limited(nil, trace.LimitConnection, at, w.M.Frame.Here())
		}
	}
	if set != abs.Zero && task != nil && (task.herald != nil || w.herald() != nil) && w.M.Heap.CellAt(conn).Born < task.Born {
		link := w.newContext(set)
		link.late, set = true, link
	}
	if reads {
		w.set(conn, readField, set)
	}
	if writes {
		w.set(conn, writeField, set)
	}
}

// Close notes that a connection is closed, which a watchdog may be doing.
func (x Conns) Close(conn abs.Value) { x.w.guard(conn) }

// Exchange runs f, whose reads wait for the answer to a request. Even in a loop,
// they are not a connection's read loop.
func (x Conns) Exchange(f func() abs.Value) (result abs.Value) {
	x.w.inside(&Scope{Kind: exchangeScope}, func() { result = f() })
	return result
}

// Relay runs f, which copies from one stream to another for as long as they last.
func (x Conns) Relay(f func()) { x.w.inside(&Scope{Kind: relayScope}, f) }

type dialHook string

// DialsWithDeadline reports whether a dial function of the user's returns
// connections on which reads have a deadline.
func (x Conns) DialsWithDeadline(dial abs.Value) bool {
	function := abs.FuncOf(dial)
	if function == nil || x.w.M.Program.Func(function.Name) == nil || !x.w.M.Surveying() {
		return false
	}
	return remember(x.w, dialHook(function.Name), func() bool { return x.setsReadDeadline(function) })
}

type dialLimit abs.ID

// DialLimits returns the lengths of the limits under which a dial function of the user's dials.
func (x Conns) DialLimits(dial abs.Value) []abs.Value {
	w, m, function := x.w, x.w.M, abs.FuncOf(dial)
	if function == nil || m.Program.Func(function.Name) == nil {
		return nil
	}
	captured, _ := m.Heap.Fingerprint(function.Bindings...)
	return remember(w, dialLimit(abs.Mix(abs.Hash(function.Name), captured)), func() (lengths []abs.Value) {
		w.overhear(func() { m.Apply(function, "", nil, interp.Signature{Out: "Ie"}) }, func(op *Op) {
			if op.Context != nil {
				for _, l := range w.lineageOf(op.Context).Limits {
					lengths = append(lengths, l.length)
				}
			}
		})
		return lengths
	})
}

func (x Conns) setsReadDeadline(function *abs.Closure) (has bool) {
	m, h := x.w.M, x.w.M.Heap
	before := h.Fork()
	m.Trial(func() {
		conn := abs.Result(m.Apply(function, "", nil, interp.Signature{Out: "Ie"}), 0)
		if !m.Dead && x.w.isUsers(conn) {
			// A wrapper may set the deadline when it is read.
			m.Invoke("net:Conn.Read", []abs.Value{conn, x.w.kit.Make.Unknown(ir.Slice)}, interp.Signature{In: "Il", Out: "ie"})
		}
		for _, write := range h.WritesSince(before) {
			has = has || write.Cell.Name() == readField && write.Value != abs.Zero
		}
		has = has || !m.Dead && vagueness(h, conn) == 0 && h.Peek(h.CellAt(conn), readField) != nil && len(x.deadline(h.CellAt(conn), false).Limits) > 0
	})
	return has
}
