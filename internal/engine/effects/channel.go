package effects

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// The hidden fields of the channels that libraries make.
const (
	timerField      = "<timer>" // a duration, or a function that returns the next one
	sentField       = "<sent>"  // in a rehearsal, the result of an attempt, or an item that is put back
	delayField      = "<delay>" // how long a goroutine has waited to send that; true if none has, false once it is taken
	spentTimerField = "<fired>" // in a rehearsal, whether a timer that fires once has done so since it was set
	doneField       = "<done>"  // the context whose end closes the channel
)

// channels runs the instructions on channels.
type channels struct{ w *World }

func (x channels) run(in *ir.Instr, args []abs.Value) abs.Value {
	switch in.Op {
	case ir.Make:
		return x.make(args[0])
	case ir.Receive:
		return x.receive(in, args[0])
	case ir.Select:
		return x.choose(in, args)
	case ir.Send:
		x.send(args[0], args[1])
	default:
		x.report(args[0]) // close
		x.w.flip(args[0], abs.False)
		x.w.noteStop()
	}
	return nil
}

func (x channels) make(size abs.Value) abs.Value {
	c := x.w.M.Heap.NewCell(ir.Chan, "")
	if c.Made = x.w.M.Frame.Here(); abs.IsSizeOfInput(size) {
		c.Length = -1 // room for every item holds nothing back
	} else if !abs.NumberOf(size, ir.Int).IsZero() {
		c.Length = 1
	}
	x.offerPromise(c)
	return c
}

// report is Signal for a send or a close, which a receiver need not wait past.
func (x channels) report(channel abs.Value) {
	if w := x.w; w.M.Surveying() {
		cell := w.M.Heap.CellAt(channel)
		if !w.inForeignReadLoop() {
			w.kit.Tasks.Signal(cell)
		}
		w.edit().Reported = cell
		if task := w.scope.Nearest(TaskScope); task != nil && w.M.Ended {
			w.M.Depends(task.Born)
			task.farewell = cell
		}
	}
}

// send sends v, which is nil if it is not known.
func (x channels) send(channel, v abs.Value) {
	w := x.w
	c := w.M.Heap.CellAt(channel)
	if w.useAnswers(trace.UseEscapes, v); c.Length >= 0 {
		w.note(trace.WaitsOthers)
		w.kit.Slots.pass(c, true) // slots <- struct{}{}
	} else {
		w.note(trace.Reports)
	}
	if x.report(c); w.Play == nil {
		x.promise(c, v)
	} else if v != nil {
		x.deliver(c, v)
	}
}

// An arm is one case of a select, or a plain receive.
type arm struct {
	channel abs.Value
	in      *ir.Instr // the select or receive
	timer   abs.Value // set if the channel is a timer's
	done    abs.Value // set if it is a context's
	sends   bool
	data    bool // it carries data, not ticks or tokens
	// What the other cases of the select are.
	besideTimer, besideDone, nonblocking bool
}

func (a *arm) Identity() abs.ID { return a.channel.Identity() }

func (x channels) newArm(in *ir.Instr, channel abs.Value, data bool) *arm {
	a, h := &arm{channel: channel, in: in, data: data}, x.w.M.Heap
	if c, ok := abs.Chief(channel).(*abs.Cell); ok {
		a.timer, a.done = h.Peek(c, timerField), h.Peek(c, doneField)
	}
	return a
}

// take has the path go through an arm.
func (x channels) take(a *arm) {
	w, m := x.w, x.w.M
	m.Frame.At = a.in
	switch {
	case a.sends:
		x.send(a.channel, nil)
	case a.done != nil:
		m.EndContext()
		w.wake(a.done)
		w.noteStop()
		w.maySend() // giving up is no way to succeed without the network
		if u, ok := a.done.(*abs.Unknown); ok && !a.besideTimer && !a.nonblocking {
			w.happen(event{kind: stopsOn, value: u})
		}
	case a.timer != nil && a.nonblocking && w.Play != nil:
		// Beside a default, nothing waits for the timer.
	case a.timer != nil:
		d := abs.Chief(a.timer)
		if next, ok := d.(*abs.Closure); ok {
			d = m.Apply(next, "", nil, interp.Signature{Out: ir.Classes(ir.Duration)})
		}
		if w.wake(d); w.Play != nil && m.Heap.Peek(m.Heap.CellAt(a.channel), spentTimerField) != nil {
			w.set(a.channel, spentTimerField, abs.True)
		}
		if w.kit.Timers.sleep(d, a.besideDone); x.drivesRehearsal(a) {
			w.edit().wait.tick = true
		}
	default:
		x.takeValue(a)
	}
}

func (x channels) takeValue(a *arm) {
	w := x.w
	c := w.M.Heap.CellAt(a.channel)
	// A third party that waits for its goroutine may be waiting for the network.
	if a.data && !a.nonblocking && !w.M.Frame.Own() {
		w.maySend()
	}
	if !a.nonblocking && !a.besideTimer {
		w.awaitWord(c)
	}
	loop := w.ownLoop()
	// To look whether it is time to stop is not to wait for work.
	if loop != nil && w.Play == nil && (a.data || !a.nonblocking) {
		loop.list(&loop.receives, c)
	}
	switch {
	case a.data && loop != nil && !loop.Fed:
		loop.Fed, loop.source = true, c
	case a.data && !a.nonblocking || c.Length > 0 || c.Made.Func == nil:
		w.kit.Slots.pass(c, false) // <-tokens
	case loop != nil && loop.Fed && a.in.Op == ir.Receive && w.M.Frame.Own():
		w.kit.Slots.MayTake() // if running == limit { <-done }
	}
	if w.Play != nil && !x.collect(a, c) {
		wait := &w.edit().wait
		// Beside a timer it only cuts a pause short, unless it is what leads to the attempt.
		wait.event = wait.event || (!a.besideTimer || !w.M.Reached) && !a.nonblocking && x.sentOn(a.channel) == nil
		wait.token = wait.token || a.nonblocking
		wait.item = wait.item || a.data && !w.M.Reached && x.drivesRehearsal(a)
	}
}

// drivesRehearsal reports whether the loop being rehearsed waits on a channel that it did not make.
func (x channels) drivesRehearsal(a *arm) bool {
	p := x.w.Play
	return p != nil && x.w.M.Frame == p.Scope.Frame && x.w.M.Heap.CellAt(a.channel).Born < p.Scope.Born
}

func (x channels) received(channel abs.Value, class ir.Class) abs.Value {
	if v := cmp.Or(x.sentOn(channel), x.promised(channel, class)); v != nil {
		return v
	}
	marks := abs.Opaque | abs.Input
	if class == ir.Error && x.awaitsFirstFailure(channel) {
		h := x.w.M.Heap
		return h.Join(abs.Zero, &abs.Error{Object: h.NewObject(), ID: h.Fresh(), Vague: true}, 0)
	}
	if x.w.M.Reached {
		marks |= abs.Failure // it may be the result of the operation
	}
	return x.w.M.Heap.NewUnknown(class, marks)
}

// await returns the goroutines that an arm waits for. If none is in sight, one that
// is not may be doing the work of the call.
func (x channels) await(a, timer, done *arm) []*Scope {
	tasks := x.w.kit.Tasks.await(a.channel, timer == nil && done == nil)
	if tasks == nil && a.timer == nil && a.done == nil {
		x.block(a, timer, done)
	}
	if len(tasks) == 1 && tasks[0].farewell == a.channel && a.in.Op == ir.Receive && !a.data {
		x.w.M.EndContext()
	}
	return tasks
}

func (x channels) receive(in *ir.Instr, channel abs.Value) abs.Value {
	w := x.w
	a := x.newArm(in, channel, in.Flags&ir.Signal == 0)
	if a.done != nil && w.M.Reached {
		// pause, _ := context.WithTimeout(ctx, d); <-pause.Done()
		if limits := w.lineageOf(a.done).Limits; len(limits) > 0 && limits[len(limits)-1].Born > w.M.Heap.Numbers.Began {
			a.done, a.timer, a.besideDone = nil, limits[len(limits)-1].length, true
		}
	}
	w.noteArms(false, a)
	w.noteSwitches(a)
	x.await(a, nil, nil)
	class, ok := in.Class, &abs.Truth{}
	if in.Flags&ir.CommaOk != 0 {
		class = 0
	}
	// After a success, a range over the results comes to its end.
	if a.timer != nil || x.sentOn(channel) != nil && (!w.M.Mode.Succeeding || w.M.Heap.Numbers.Loose == 0) {
		ok = abs.Probably(true)
	}
	v := x.received(channel, class)
	if x.take(a); in.Flags&ir.CommaOk == 0 {
		return v
	}
	return abs.Tuple{v, ok}
}

// A selection is the index that a select yields.
type selection struct {
	arms        []*arm // nil for a case that cannot be taken
	nonblocking bool
}

func (s *selection) Identity() abs.ID { return abs.ID(len(s.arms)) }

// Is returns whether the select takes case i, given that it took no earlier one.
func (s *selection) Is(i int64) *abs.Truth {
	if i < 0 || int(i) >= len(s.arms) || s.arms[i] == nil {
		return abs.Sure(false)
	}
	t := &abs.Truth{Value: true, Firm: abs.Certain, Arm: s.arms[i]}
	if s.nonblocking || slices.ContainsFunc(s.arms[i+1:], func(later *arm) bool { return later != nil }) {
		t.Firm = abs.Open
	}
	return t
}

func (x channels) choose(in *ir.Instr, channels []abs.Value) abs.Value {
	w, s := x.w, &selection{nonblocking: in.Flags&ir.Nonblocking != 0}
	var timer, done *arm
	for i, channel := range channels {
		a := x.newArm(in, channel, in.In.At(i) != ir.Bool)
		a.sends, s.arms = in.N>>i&1 != 0, append(s.arms, a)
		if a.timer != nil {
			timer = a
		} else if a.done != nil {
			done = a
		}
	}
	w.noteArms(s.nonblocking, s.arms...)
	w.noteSwitches(s.arms...)
	results, ready := abs.Tuple{s, &abs.Truth{}}, -1
	arms := slices.Clone(s.arms)
	for i, a := range arms {
		a.besideTimer, a.besideDone, a.nonblocking = timer != nil, done != nil, s.nonblocking
		if a.sends {
			continue
		}
		var class ir.Class
		if in.In.At(i) == ir.Error {
			class = ir.Error
		}
		if results = append(results, x.received(a.channel, class)); !s.nonblocking {
			x.race(x.await(a, timer, done), timer, done)
		}
		if ready < 0 && x.isPutBack(a) {
			ready = i
		}
		if a.timer != nil && w.Play != nil && len(arms) > 1 && w.M.Heap.Peek(w.M.Heap.CellAt(a.channel), spentTimerField) == abs.True {
			s.arms[i] = nil
		}
		// In a rehearsal the context lasts, but it is noted if it need not.
		if a.done != nil && w.Play != nil && (len(arms) > 1 || s.nonblocking) {
			if s.arms[i] = nil; w.consult(a.done) {
				ready = i
			}
		}
	}
	if ready >= 0 {
		clear(s.arms)
		s.arms[ready], s.nonblocking = arms[ready], false
	}
	return results
}

// race notes what else a select waits for beside the results of tasks.
func (x channels) race(tasks []*Scope, timer, done *arm) {
	w := x.w
	for _, task := range tasks {
		if task.Abandoned = done != nil; task.Abandoned {
			if limits := w.lineageOf(done.done).Limits; len(limits) > 0 && !w.isGrace(task, limits[len(limits)-1].Born) {
				deadline := limits[len(limits)-1]
				w.M.Depends(deadline.Born) // a replay would not know its length
				task.Patience = w.newLimit(trace.LimitTimer, deadline.length, deadline.Place)
				task.Patience.Born = task.Born
			}
		}
		// A timer in a loop is a tick, not a limit.
		if loop := w.scope.Nearest(LoopScope); timer != nil && (loop == nil || task.Within(loop)) && !w.isGrace(task, w.M.Heap.CellAt(timer.channel).Born) {
			task.Limit = w.newLimit(trace.LimitTimer, timer.timer, w.M.Heap.CellAt(timer.channel).Made)
			task.Limit.Born = task.Born
		}
	}
}
