package effects

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Many clients have a goroutine of their own read the connection, and a call waits on a
// channel for its reply. This file makes an operation of that wait.

// listenedField is set in a connection that a third party reads in a goroutine.
const listenedField = "<listened>"

// noteListener is told of an operation that is about to be made.
func (w *World) noteListener(op *Op) {
	if op.Conn != nil && !op.Write && !w.M.Frame.Own() && w.task() != nil {
		w.M.Heap.Store(w.M.Heap.CellAt(op.Conn).Kid(listenedField, "", ir.Bool), abs.True)
	}
}

// inForeignReadLoop reports whether a third party's goroutine is handling one of many
// messages. Whoever hears from it there does not wait for it to end.
func (w *World) inForeignReadLoop() bool {
	if w.M.Frame.Own() || w.task() == nil {
		return false
	}
	loop := w.loop()
	return loop != nil && loop.listens
}

// noteTending is told that the path waits for a time, or is not followed. If that is
// in a third party's goroutine, it may be what ends that library's calls.
func (w *World) noteTending() {
	if f := w.M.Frame; w.M.Surveying() && !f.Own() && w.task() != nil {
		w.happen(event{kind: tends, value: abs.Text(ir.ProjectOf(f.Func.Site.Pkg))})
	}
}

// Neglects reports whether a third party has opened the connection of o in sight, and
// has nothing running that could end a call on it.
func (r *Root) Neglects(o *Operation) bool {
	if o.Conn == nil || o.Client.Func == nil || o.Conn.Shared || !o.Conn.IsAllocated() {
		return false
	}
	// The SDK may have had another library dial for it, or read for it.
	tended := r.tended[abs.Text(ir.ProjectOf(o.Client.Func.Site.Pkg))]
	for f := o.Innermost; f != nil && !f.Own(); f = f.Caller {
		tended = tended || r.tended[abs.Text(ir.ProjectOf(f.Func.Site.Pkg))]
	}
	return !tended
}

// block notes that a third party waits on a channel that no goroutine in sight reports to.
// Beside it, there may be a timer and the end of a context.
func (x channels) block(a, timer, done *arm) {
	w := x.w
	if !w.M.Surveying() || w.M.Frame.Own() {
		return
	}
	if timer != nil && w.ownLoop() != nil {
		w.loseSight() // it may be a tick or a limit
		return
	}
	until := w.kit.Contexts.None()
	if done != nil {
		until = done.done
	}
	if timer != nil {
		until = w.kit.Contexts.limited(until, trace.LimitTimer, timer.timer, w.M.Heap.CellAt(timer.channel).Made)
	}
	w.happen(event{kind: blocked, value: abs.Tuple{a.channel, until}})
}

// A blockage is the waits on channels in one call into a third party's code.
type blockage struct {
	until abs.Value // the contexts that end them; nil if there are none
	reply bool      // a channel was made for this call
	queue bool      // another may be a pool or a semaphore, with the work done out of sight
	lost  bool      // beside those, a request that may have no limit could not be followed
	local bool      // it has been followed to a call that needs no network
}

// waitLikeness is the same for two waits of a run that are one to its callers. What the
// run has made is known by its place, since each path to a wait may have made its own.
func (w *World) waitLikeness(k *abs.Copier, wait abs.Value) abs.ID {
	channel, l := w.M.Heap.CellAt(abs.Result(wait, 0)), w.lineageOf(abs.Result(wait, 1))
	id := abs.Mix(abs.Bits(l.Cancellable, l.Detached, channel.Length != 0, channel.IsAllocated()), abs.ID(l.Origin)<<8|abs.ID(l.Vague))
	if id = abs.Mix(id, channel.Made.ID()); !k.IsNew(channel.Born) {
		id = abs.Mix(id, channel.Identity())
	}
	if u, ok := l.Root.(*abs.Unknown); ok && !k.IsNew(u.Born) || l.Source != nil && !k.IsNew(l.Source.Born) {
		id = abs.Mix(id, l.RootID())
	} else if l.Source != nil {
		id = abs.Mix(id, l.Source.Made.ID())
	}
	for _, limit := range l.Limits {
		id = abs.Mix(id, limit.id())
	}
	return id
}

// takeBlockage removes the waits from the events of a call that began at a serial.
func (w *World) takeBlockage(firstEvent int, began abs.Serial) (b blockage) {
	r, h := w.Root, w.M.Heap
	rest := slices.DeleteFunc(r.events[firstEvent:], func(e event) bool {
		switch {
		case e.kind != blocked && e.kind != lost && e.kind != stayed:
			return false
		case e.scope.spawnedSince(began):
			return true
		case e.kind != blocked:
			b.lost, b.local = b.lost || e.kind == lost, b.local || e.kind == stayed
			return true
		}
		switch channel := h.CellAt(abs.Result(e.value, 0)); {
		case channel.IsAllocated() && channel.Born > began:
			b.reply = true
		case channel.Length != 0:
			b.queue = true
			return true
		}
		b.until = h.Join(b.until, abs.Result(e.value, 1), 0)
		return true
	})
	r.events = r.events[:firstEvent+len(rest)]
	return b
}

// awaitReply performs the wait of a call that has returned as an operation, and reports
// whether it did. The call has made some operations itself. With blind, some of it was not followed.
func (x calls) awaitReply(fn *ir.Func, args []abs.Value, result abs.Value, b blockage, made []*Operation, blind bool) bool {
	w := x.w
	if b.until == nil {
		return false
	}
	client := clientSearch{heap: w.M.Heap, seen: map[*abs.Cell]bool{}}
	if b.reply {
		client.visit(append(abs.Tuple{result}, args...), 0)
	}
	if client.conn == nil && (len(made) > 0 || blind || b.queue) {
		return false
	}
	op := Op{Protocol: trace.Other, Context: b.until, Causes: []trace.Cause{{Kind: trace.TimedOut}, {Kind: trace.Broken}}, Pooled: trace.Unknown, awaited: true}
	if client.conn != nil {
		op.Conn = client.conn
	}
	// The goroutine may apply a limit of its own, unless it is seen to have none.
	// And a call that reads something itself may only have waited for its turn.
	reads := slices.ContainsFunc(made, func(o *Operation) bool { return !o.write && o.Protocol != trace.Dial && o.LongLived == "" })
	var probe Operation
	if w.traceLimits(&probe, &op); len(probe.Lineage.Limits) == 0 && probe.Lineage.Vague != trace.CallersOrigin {
		if client.conn == nil {
			op.Unseen = trace.Unfollowed
		} else if client.timed || reads {
			op.Unseen = trace.Managed
		}
	}
	x.performAs(fn, args, op)
	return true
}

// performAs has an operation stand for what a call of fn does out of sight.
func (x calls) performAs(fn *ir.Func, args []abs.Value, op Op) {
	x.w.runModel(func(c *Call) abs.Value {
		c.Perform(op)
		return nil
	}, fn.Name, nil, args, interp.Signature{In: fn.Params, Out: fn.Results})
}

// accepts reports whether fn has the form of a listener's Accept: it is told nothing, and returns what has come.
func accepts(fn *ir.Func) bool {
	return fn.Method && strings.HasPrefix(ir.BaseName(fn.Name), "Accept") && strings.Trim(string(fn.Params[1:]), string(ir.Context)) == "" && len(fn.Results) == 2
}

// A clientSearch looks through a third party's objects.
type clientSearch struct {
	heap *abs.Heap
	seen map[*abs.Cell]bool

	conn  *abs.Cell // the first that a goroutine reads
	timed bool      // they hold a duration, which a goroutine may read later than it was followed
}

func (s *clientSearch) visit(v abs.Value, depth int) {
	s.heap.Steps++
	switch v := abs.Unbox(v).(type) {
	case abs.Tuple:
		for _, part := range v {
			s.visit(part, depth)
		}
	case *abs.OneOf:
		s.visit(abs.Tuple(abs.Alternatives(v)), depth)
	case *abs.Record:
		for _, field := range v.Fields {
			s.visit(field.Value, depth)
		}
	case *abs.Cell:
		if s.seen[v] || depth > caps.Chain {
			return
		}
		s.seen[v] = true
		if listened := s.heap.Peek(v, listenedField); s.conn == nil && listened != nil && listened != abs.Zero {
			s.conn = v
		}
		s.visit(s.heap.Load(v), depth+1)
	default:
		s.timed = s.timed || depth > 0 && abs.IsDuration(v) && abs.IsSet(v)
	}
}
