package machine

import (
	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/model"
)

// A scope is something that encloses the code being run and bears on its
// operations. Much about it is known only afterwards, such as whether anyone
// waits for a goroutine, so operations keep their scope and are described last.
type scope struct {
	kind    scopeKind
	parent  *scope
	frame   *frame
	in      *ir.Instr // the instruction of frame that opens it
	place   place
	born    serial
	firstOp int // its operations start here in root.ops

	name  string // of a facade or a handler
	limit *limit // of a limit, or the timer that a task races against

	// Loops and retries.
	fed       bool  // it has a turn for each item of an input of any size
	source    *Cell // the channel that it takes its items from
	recursive bool
	finite    bool // it is a range over a slice
	paced     bool // it waits for time to pass, or for clients
	retries   map[id]*model.Retry

	// Tasks.
	waiter    *frame   // the function that waits for it
	awaits    []*scope // the tasks that it waits for in turn
	waitedIn  *scope
	answer    *Cell // the channel that the waiter receives from, if it does so only once
	abandoned bool  // the waiter gives up when its context ends
	bounded   bool  // it belongs to a group of limited size

	entry *model.Entry
	hook  bool // the entry dials or carries data for a caller that has limits of its own
}

type scopeKind uint8

const (
	entryScope    scopeKind = iota // a root, a callback or a handler
	routeScope                     // one route of a router
	loopScope                      // also the calls of a function by an iterator
	retryScope                     // a recursion, a library's retry, or a declared one
	taskScope                      // a goroutine
	limitScope                     // a time limit that no context carries
	facadeScope                    // a library call that reaches the network through the user's code
	exchangeScope                  // a request and its answer on an open connection
	relayScope                     // a copy between two connections
	breakerScope                   // a circuit breaker
	cleanupScope                   // deferred or shared work, which is not the caller's to time
)

func (m *Machine) enter(s *scope) *scope {
	m.serial++
	s.parent, s.frame, s.born, s.firstOp = m.scope, m.frame, m.serial, len(m.root.ops)
	if m.frame != nil {
		s.in = m.frame.at
	}
	m.scope = s
	return s
}

// inside runs f in scope s.
func (m *Machine) inside(s *scope, f func()) {
	m.enter(s)
	f()
	m.scope = s.parent
}

// detaches reports whether what runs in s goes on without the code around it.
func (s *scope) detaches() bool {
	return s.kind == entryScope || s.kind == taskScope && s.waiter == nil
}

func (s *scope) within(outer *scope) bool {
	for s != nil && s.born > outer.born {
		s = s.parent
	}
	return s == outer
}

// nearest returns the innermost scope of a kind in the current goroutine, or nil.
func (s *scope) nearest(kind scopeKind) *scope {
	for ; s != nil && s.kind != kind; s = s.parent {
		if s.kind == entryScope || s.kind == taskScope {
			return nil
		}
	}
	return s
}

// repeatsSince reports whether the current goroutine has since entered something
// that may run s many times: a loop, a retry or poll, or code that cannot be seen.
func (s *scope) repeatsSince(since serial) bool {
	for ; s != nil && s.born > since && s.kind != taskScope; s = s.parent {
		if s.kind == loopScope || s.kind == retryScope || s.kind == entryScope {
			return true
		}
	}
	return false
}

// handler returns the innermost scope that answers a request, or nil.
func (s *scope) handler() *scope {
	for s != nil && (s.entry == nil || s.entry.Kind != model.EntryHandler) {
		s = s.parent
	}
	return s
}

// feed notes that the innermost loop takes an item of the input, if the loop is in f.
func (s *scope) feed(f *frame, fed bool) {
	if loop := s.nearest(loopScope); fed && loop != nil && loop.frame == f {
		loop.fed = true
	}
}

// enterDeclared opens the scopes that directives declare around a function.
func (m *Machine) enterDeclared(f *frame) {
	if f.fn.Deadline > 0 {
		l := m.newLimit(model.LimitDeclared, Duration(f.fn.Deadline), place{fn: f.fn})
		m.enter(&scope{kind: limitScope, limit: l})
	}
	if f.fn.Attempts > 1 {
		m.enter(&scope{kind: retryScope, place: place{fn: f.fn}, retries: map[id]*model.Retry{0: {
			Form: model.FormDeclared, Path: f.path(&ir.Instr{}), Policy: f.fn.Site, Attempts: model.Attempts(f.fn.Attempts),
		}}})
	}
}
