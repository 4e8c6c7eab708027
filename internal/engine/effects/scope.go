package effects

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Scope is something that encloses the code being run and bears on its
// operations. Much about it is known only afterwards, such as whether anyone
// waits for a goroutine, so operations keep their scope and are described last.
type Scope struct {
	abs.Object
	Kind   ScopeKind
	Parent *Scope
	Frame  *interp.Frame
	In     *ir.Instr // the instruction of Frame that opens it
	Place  abs.Place
	Limit  *Limit       // of a limit, or the timer that a task races against
	Entry  *trace.Entry // of an entry or a route

	Loop
	Task

	route         *trace.Route
	name          string // of a facade
	hook          bool   // see RunEntry
	firstOp       int    // while it is open, its operations start here in Root.Operations
	firstCallback int    // of an entry, the same in Root.Callbacks
}

// Loop is what is known of a loop or a retry.
type Loop struct {
	Capped    bool // see ir.Loop
	Batch     bool // likewise
	Fed       bool // it has a turn for each item of an input of any size
	Finite    bool // it is a range over a slice
	Paced     bool // it waits for time to pass, or for clients
	Recursive bool
	// Calls lead from Frame to the recursive call.
	Calls []abs.Place
	// Declared is the attempts that a directive declares.
	Declared int
	// Retries are what its rehearsals have found.
	Retries []*trace.Retry

	collected []*Operation // the answers that it reads, if it collects
	collects  bool         // see ir.Loop
	source    *abs.Cell    // the channel that it takes its items from
	// Of the channels that are older than it, those that it waits on, and that it or its goroutines send on.
	receives, sends []*abs.Cell
	// A turn writes to asks before it listens to anything, so what it then reads is a reply.
	asks    *abs.Cell
	listens bool
	relays  *Operation // whose answer each turn reads a piece of
}

// Asks reports whether a turn of the loop begins with a write to a connection.
func (l *Loop) Asks(conn *abs.Cell) bool { return l.asks == conn }

// Task is what is known of a goroutine.
type Task struct {
	Waiter    *interp.Frame // the function that waits for it
	WaitedIn  *Scope
	Answer    *abs.Cell // the channel that the waiter receives from, if it does so only once
	Abandoned bool      // the waiter gives up when its context ends
	Patience  *Limit    // the deadline of that context
	Drained   bool      // it is waited for only after an error
	Bounded   bool      // it belongs to a group of limited size

	// herald is what the goroutine that starts this one has waited for first, as a context, if anything.
	herald abs.Value
	// switches are the channels by which others can call it off: a timer's that they stop, or one that they close.
	switches abs.Tuple

	outlasts  bool        // it ends only after a context has
	farewell  *abs.Cell   // the channel by which it then says so
	outwaited bool        // its waiter goes on waiting once its timer has fired
	blind     bool        // a third party's code has gone out of sight in it
	awaits    []*Scope    // the tasks that it waits for in turn
	waits     trace.Waits // what it did, if that was replayed
}

// A ScopeKind classifies a Scope.
type ScopeKind uint8

// The kinds of scope.
const (
	EntryScope    ScopeKind = iota // a root, a callback or a handler
	RouteScope                     // one route of a router
	LoopScope                      // also the calls of a function by an iterator
	RetryScope                     // a recursion, a library's retry, or a declared one
	TaskScope                      // a goroutine
	BreakerScope                   // a circuit breaker
	CleanupScope                   // deferred or shared work, which is not the caller's to time
	limitScope                     // a time limit that no context carries
	facadeScope                    // a library call that reaches the network through the user's code
	exchangeScope                  // a request and its answer on an open connection
	relayScope                     // a copy between two connections
)

func (w *World) enter(s *Scope) {
	w.M.Detour()
	s.Object, s.Parent, s.Frame, s.firstOp = w.M.Heap.NewObject(), w.scope, w.M.Frame, len(w.Root.Operations)
	if s.Frame != nil {
		s.In = s.Frame.At
	}
	w.scope = s
}

// inside runs f in scope s.
func (w *World) inside(s *Scope, f func()) {
	w.enter(s)
	f()
	w.scope = s.Parent
}

// Detaches reports whether what runs in s goes on without the code around it.
func (s *Scope) Detaches() bool {
	return s.Kind == EntryScope || s.Kind == TaskScope && !s.isAwaited()
}

// isAwaited reports whether the code that has started a goroutine waits for it, if only through
// others. One beside it that nobody waits for, such as the next to use a semaphore, holds up nothing.
func (s *Scope) isAwaited() bool {
	for range caps.Chain {
		if s.Waiter == nil {
			return false
		}
		waiter := s.WaitedIn.Nearest(TaskScope)
		if waiter == nil || s.Within(waiter) {
			return true
		}
		s = waiter
	}
	return false
}

// Within reports whether s is outer or lies in it.
func (s *Scope) Within(outer *Scope) bool {
	for s != nil && s.Born > outer.Born {
		s = s.Parent
	}
	return s == outer
}

// Nearest returns the innermost scope of a kind in the goroutine of s, or nil.
func (s *Scope) Nearest(kind ScopeKind) *Scope {
	for ; s != nil && s.Kind != kind; s = s.Parent {
		if s.Kind == EntryScope || s.Kind == TaskScope {
			return nil
		}
	}
	return s
}

// Around returns the scope in which a frame on the way to s was called.
func (s *Scope) Around(f *interp.Frame) *Scope {
	for s != nil && s.Born > f.Born {
		s = s.Parent
	}
	return s
}

// repeatsSince reports whether the current goroutine has since entered something
// that may run s many times: a loop, a retry or poll, or code that cannot be seen.
func (s *Scope) repeatsSince(since abs.Serial) bool {
	for ; s != nil && s.Born > since && s.Kind != TaskScope; s = s.Parent {
		if s.Kind == LoopScope || s.Kind == RetryScope || s.Kind == EntryScope {
			return true
		}
	}
	return false
}

// spawnedSince reports whether s lies in a goroutine that was started after since.
func (s *Scope) spawnedSince(since abs.Serial) bool {
	task := s.Nearest(TaskScope)
	return task != nil && task.Born > since
}

// endlessSince reports whether s lies in a loop that began after since and is not over a collection.
func (s *Scope) endlessSince(since abs.Serial) bool {
	for s = s.Nearest(LoopScope); s != nil && s.Born > since; s = s.Parent.Nearest(LoopScope) {
		if !s.Finite {
			return true
		}
	}
	return false
}

// outermostLoop returns the outermost loop around s that began after since, or nil.
func (s *Scope) outermostLoop(since abs.Serial) (loop *Scope) {
	for ; s != nil && s.Born > since; s = s.Parent {
		if s.Kind == LoopScope {
			loop = s
		}
	}
	return loop
}

// handler returns the innermost scope that answers a request, or nil.
func (s *Scope) handler() *Scope {
	for s != nil && (s.Entry == nil || s.Entry.Kind != trace.EntryHandler) {
		s = s.Parent
	}
	return s
}

// The names under which a footprint says that a run has looked at its surroundings.
const (
	seesTask      = "<task>"
	seesLoop      = "<loop>"
	seesSlot      = "<slot>"
	seesOperation = "<operation's surroundings>"
)

// task returns the current goroutine, or nil in that of the entry.
func (w *World) task() *Scope {
	w.M.Heap.Footprint.Touch(seesTask)
	return w.inSight(TaskScope)
}

// loop returns the innermost loop in the current goroutine, or nil.
func (w *World) loop() *Scope {
	w.M.Heap.Footprint.Touch(seesLoop)
	return w.inSight(LoopScope)
}

// inSight is like Scope.Nearest, but a general run does not see the scopes of its caller.
func (w *World) inSight(kind ScopeKind) *Scope {
	if s := w.scope.Nearest(kind); s != nil && s.Born > w.M.General {
		return s
	}
	return nil
}

// hostOf returns the frame that the code of f counts as part of: a function without
// branches is part of its caller. It goes no further out than the frame of s.
func (s *Scope) hostOf(f *interp.Frame) *interp.Frame {
	for len(f.Func.Blocks) == 1 && f.Caller != nil && s.Frame != f {
		f = f.Caller
	}
	return f
}

// ownLoop returns the innermost loop if it is in the host of the current function, or nil.
func (w *World) ownLoop() *Scope {
	f := w.scope.hostOf(w.M.Frame)
	if len(w.M.Frame.Func.Blocks) == 1 {
		w.M.Heap.Footprint.Touch(seesLoop)
	}
	for s := w.scope; s != nil && s.Frame == f && s.Kind != TaskScope; s = s.Parent {
		if s.Kind == LoopScope {
			w.M.Depends(s.Born)
			return s
		}
	}
	return nil
}
