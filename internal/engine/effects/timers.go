package effects

import (
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Timers tells the time and waits for it.
type Timers struct{ w *World }

// A wait is a trace.Wait that is still being added to.
type wait struct {
	length                  *abs.Number
	last                    *abs.Number
	place, loop             abs.Place
	token                   bool // it has taken something from a channel without waiting
	own                     bool // the user's code has waited
	throttled               bool // see orNone
	event, item, tick, deaf bool
}

// mergeWaits keeps the longer wait. A path that skips the pause on an unknown
// condition is likely to be the last attempt's.
func mergeWaits(a, b wait) wait {
	a.token, a.item, a.tick = a.token && b.token, a.item && b.item, a.tick || b.tick
	a.throttled = a.throttled || b.throttled
	b.token, b.item, b.tick, b.throttled = a.token, a.item, a.tick, a.throttled
	switch {
	case a.length == b.length:
		a.event = a.event || b.event
		return a
	case a.length == nil:
		return b.orNone(a)
	case b.length == nil:
		return a.orNone(b)
	}
	if b.length.TellsMore(a.length) {
		a, b = b, a
	}
	if a.length = a.length.With(a.length.Marks | b.length.Marks); a.length.N != b.length.N {
		a.length = a.length.Widened()
	}
	return a
}

// orNone returns what a path has waited if it may also have gone on at once, as none has.
// A rate limiter of the user's, which waits only until some time of day, is then no pause.
func (w wait) orNone(none wait) wait {
	if w.own && w.length.Marks&(abs.Clock|abs.Random|abs.Failure|abs.Grows|abs.Stepped) == abs.Clock {
		none.throttled = true
		return none
	}
	return w
}

var waitOrigins = [...]struct {
	mark   abs.Marks
	origin trace.WaitOrigin
}{
	{abs.Random, trace.WaitRandom}, {abs.Failure, trace.WaitHinted}, {abs.Guess, trace.WaitGuessed}, {abs.Opaque, trace.WaitUnseen},
	{abs.Clock, trace.WaitClock}, {abs.Grows, trace.WaitGrows}, {abs.Stepped, trace.WaitStepped},
}

func (w wait) transcript() trace.Wait {
	t := trace.Wait{Timed: w.length != nil, Site: w.place.Site(), Loop: w.loop.Site(), Deaf: w.deaf, Event: w.event, Item: w.item, Tick: w.tick, Throttled: w.throttled}
	if w.last != nil {
		if t.Last = w.last.N; w.last.Marks&(abs.Random|abs.Clock|abs.Failure|abs.Grows|abs.Stepped) == 0 {
			t.Period = w.last.Identity()
		}
	}
	for i := 0; t.Timed && i < len(waitOrigins); i++ {
		if t.Length = w.length.N; w.length.Marks&waitOrigins[i].mark != 0 {
			t.Origin |= waitOrigins[i].origin
		}
	}
	return t
}

// sleep has the path wait for d. With interruptible, a context can end the wait.
func (x Timers) sleep(d abs.Value, interruptible bool) {
	w, m := x.w, x.w.M
	w.note(trace.WaitsTime)
	w.happen(event{kind: paced})
	w.noteTending()
	// A third party that works a wait out from the time of day may be a rate limiter.
	if !m.Frame.Own() && abs.MarksOf(d)&(abs.Clock|abs.Random) == abs.Clock {
		w.kit.Slots.MayTake()
	}
	if w.Play == nil {
		return
	}
	m.Depends(0) // where it is shown, and the sum, hang on the rest of the turn
	last := m.Heap.Numbers.Of(d, ir.Duration)
	sum := *last
	switch before := w.notes().wait.length; {
	case before == nil || limitsRate(before, &sum):
	case limitsRate(&sum, before):
		return
	default:
		sum.N, sum.Marks = sum.N+before.N, sum.Marks|before.Marks
	}
	// The place to show is the one in the retrying function, not in its helpers.
	f, in := m.Frame, m.Frame.At
	for f.Depth > w.Play.Scope.Frame.Depth {
		f, in = f.Caller, f.From
	}
	wait := &w.edit().wait
	wait.own, wait.loop = m.Frame.Own(), abs.Place{}
	if loop := w.scope.Nearest(LoopScope); loop != nil && loop.Frame.Depth > f.Depth {
		wait.loop = loop.Place
	}
	wait.length, wait.last, wait.place, wait.deaf = &sum, last, abs.Place{Func: f.Func, At: in.At}, !interruptible
}

// limitsRate reports whether a wait is a rate limiter's, worked out from the time
// of day, beside a pause of known length. It is then no part of the backoff.
func limitsRate(wait, pause *abs.Number) bool {
	return wait.Marks&(abs.Clock|abs.Random|abs.Failure) == abs.Clock && pause.Marks&(abs.Clock|abs.Guess) == 0 && pause.N > 0
}

// Sleep waits for d.
func (x Timers) Sleep(d abs.Value) {
	x.w.wake(d)
	x.sleep(d, false)
}

// SleepUnlessDone waits for d or for the end of ctx.
func (x Timers) SleepUnlessDone(ctx, d abs.Value) {
	x.w.consult(ctx)
	x.sleep(d, true)
}

// New returns a channel that fires after d, or after what the function d returns.
func (x Timers) New(d abs.Value) abs.Value {
	h := x.w.M.Heap
	channel := h.NewCell(ir.Chan, "")
	channel.Made = x.w.M.Frame.Here()
	h.Write(channel.Kid(timerField, "", 0), d)
	return channel
}

// Reset changes the duration of a timer's channel.
func (x Timers) Reset(channel, d abs.Value) { x.w.set(channel, timerField, d) }

// Arm has a timer's channel fire once more, and then no more until it is armed again.
func (x Timers) Arm(channel abs.Value) {
	x.w.set(channel, spentTimerField, abs.False)
	x.w.flip(channel, abs.True)
}

// Stop keeps a timer's channel from firing.
func (x Timers) Stop(channel abs.Value) { x.w.flip(channel, abs.False) }

// After runs a function in a goroutine once a duration has passed. It returns a channel for Stop.
func (x Timers) After(d, function abs.Value) abs.Value { return x.later(d, function, true) }

// AfterDone is like After, for the end of a context.
func (x Timers) AfterDone(ctx, function abs.Value) abs.Value { return x.later(ctx, function, false) }

func (x Timers) later(trigger, function abs.Value, timed bool) abs.Value {
	w := x.w
	channel := w.M.Heap.NewCell(ir.Chan, "")
	w.kit.Tasks.spawn(false, func() {
		w.noteSwitch(channel)
		if w.wake(trigger); timed {
			x.sleep(trigger, true)
		}
		w.M.Apply(function, "", nil, interp.Signature{})
	})
	return channel
}

// Now returns the time of day.
func (x Timers) Now() abs.Value { return &abs.Number{Marks: abs.Clock, ID: x.w.M.Heap.Fresh()} }

// Clock returns something that a function works out from times, such as a Unix time.
func (x Timers) Clock(class ir.Class, function string, times ...abs.Value) abs.Value {
	h := x.w.M.Heap
	u := h.Computed(class, function, times...)
	if u.Marks |= abs.Clock; class == ir.Duration {
		u.ID = h.Fresh()
	}
	return u
}

// Until returns the time from now until t.
func (x Timers) Until(t abs.Value) abs.Value {
	h := x.w.M.Heap
	if n, ok := t.(*abs.Number); ok && n.Marks&abs.Clock != 0 {
		return n.With(n.Marks &^ abs.Clock)
	}
	if _, ok := t.(*deadline); ok {
		return &abs.Number{N: int64(time.Second), Marks: abs.Span | abs.Guess | abs.Clock, ID: h.Fresh()}
	}
	return h.NewUnknown(ir.Duration, abs.Inherited(t)|abs.Opaque|abs.Clock)
}
