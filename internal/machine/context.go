package machine

import (
	"slices"
	"time"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/model"
)

// A limit is a time limit, with where and when it began.
type limit struct {
	model.Limit
	born   serial
	scope  *scope
	length Value
	user   id // the first operation under it
}

func (m *Machine) newLimit(kind model.LimitKind, length Value, at place) *limit {
	m.serial++
	l := &limit{Limit: model.Limit{Kind: kind, Site: at.site()}, born: m.serial, scope: m.scope, length: length}
	if n, ok := first(length).(*number); ok && n.marks&(guess|random) == 0 && n.n > 0 {
		l.Length = time.Duration(n.n)
	}
	if m.frame != nil && m.frame.at != nil && at == m.frame.here() && m.play == nil {
		l.Path = m.frame.path(m.frame.at)
	}
	return l
}

// A scopedContext is a context.Context. Clients derive one as well, to pass on
// their timeout or the lack of it.
type scopedContext struct {
	id     id
	parent Value // nil in a root
	origin origin
	made   place
	frame  *frame
	scope  *scope

	// lasting is set on a root that also serves a loop, a worker or a stream.
	lasting bool

	limit *limit
	// canceller is set if the context can be cancelled. It may hold a watchdog.
	canceller *Cell
	detached  bool // the parent's deadline does not apply
	deaf      bool // because the library does not obey it

	key, value Value // of context.WithValue

	// client had no timeout in its field setting, or could not be seen.
	client  Value
	setting string
}

func (c *scopedContext) identity() id { return c.id }

// An origin is the kind of context at the root of a chain.
type origin uint8

const (
	noContext     origin = iota // the call takes none
	background                  // context.Background
	served                      // that of a request to a server
	ownType                     // a type whose Deadline method reports none
	callersOrigin               // the entry's caller supplies it
	unseenOrigin
)

// The hidden fields of a canceller or a connection.
const (
	watchdogField  = "<watchdog>"
	cancelledField = "<cancelled>"
)

func (m *Machine) newContext(parent Value) *scopedContext {
	c := &scopedContext{id: m.fresh(), parent: parent, frame: m.frame, scope: m.scope}
	if m.frame != nil {
		c.made = m.frame.here()
	}
	return c
}

// A lineage is what a context has inherited.
type lineage struct {
	limits      []*limit // outermost first
	origin      origin
	root        id
	given       *unknown // the root, if it is the parameter of a function that handles no request
	linked      []id     // the roots of other contexts whose end cancels this one
	cancellers  []*Cell
	cancelled   bool           // in a rehearsal
	source      *scopedContext // the link that has no deadline to inherit
	cancellable bool
	detached    bool
	client      *scopedContext // the link of a client that has no timeout
	vague       origin         // callersOrigin or unseenOrigin if a limit may be out of sight
}

// danger orders lineages from the safest to the one that is surely unbounded.
func (l *lineage) danger() int {
	switch {
	case len(l.limits) > 0:
		return 0
	case l.vague == callersOrigin:
		return 1
	case l.vague == unseenOrigin:
		return 2
	}
	return 3
}

// maxLineage bounds the chain through the user's own context types.
const maxLineage = 64

// lineageOf traces a context to its root. Of several, it takes the worst.
func (m *Machine) lineageOf(ctx Value, depth int) lineage {
	switch ctx := ctx.(type) {
	case *scopedContext:
		return m.inherit(ctx, depth)
	case *oneOf:
		var worst lineage
		for i, alt := range alternatives(ctx) {
			if l := m.lineageOf(alt, depth+maxLineage/8); i == 0 || l.danger() > worst.danger() {
				worst = l
			}
		}
		return worst
	case *boxed, *Cell:
		// A type of the user's says what it is by its Deadline method.
		if depth < maxLineage && m.frame != nil {
			state := m.depart()
			m.muted++
			answer := m.invoke("context:Context.Deadline", []Value{ctx}, signature{in: "c", out: "Sb"}, 0)
			m.muted--
			dead := m.dead
			m.resume(state)
			if inner, ok := first(Result(answer, 0)).(*deadline); ok && !dead {
				return m.lineageOf(inner.of, depth+1)
			}
			if has := m.truthOf(Result(answer, 1)); has.firm == certain && !has.value && !dead {
				return lineage{origin: ownType, root: ctx.identity(), cancellable: true, detached: true}
			}
		}
	}
	l := lineage{origin: unseenOrigin, root: ctx.identity(), cancellable: true}
	if marksOf(ctx)&callers != 0 {
		l.origin = callersOrigin
	}
	if u, ok := ctx.(*unknown); ok && u.marks&given != 0 {
		l.given = u
	}
	l.vague = l.origin
	return l
}

func (m *Machine) inherit(c *scopedContext, depth int) lineage {
	l := lineage{origin: c.origin, root: c.id, source: c, cancellable: c.origin == served}
	if depth > 4*maxLineage {
		l.vague = unseenOrigin
	} else if c.parent != nil {
		l = m.lineageOf(c.parent, depth+1)
	}
	if c.detached {
		l = lineage{origin: l.origin, root: l.root, source: c, detached: true}
	}
	if c.limit != nil {
		l.limits = append(slices.Clip(l.limits), c.limit)
	}
	if c.canceller != nil {
		l.cancellable, l.cancellers = true, append(slices.Clip(l.cancellers), c.canceller)
		if kid := c.canceller.findKid(cancelledField); kid != nil && kid.value == True {
			l.cancelled = true
		}
		l.add(m.watchdog(c.canceller, depth+1))
	}
	if c.client != nil {
		switch vague := m.vagueness(c.client); {
		case vague != 0:
			l.vague = max(l.vague, vague)
		case l.client == nil || !m.madeAt(m.cellAt(l.client.client)).site().Own:
			l.client = c
		}
	}
	return l
}

// add takes on the limits of something else that ends the call.
func (l *lineage) add(other lineage) {
	for _, limit := range other.limits {
		if !slices.Contains(l.limits, limit) {
			l.limits = append(slices.Clip(l.limits), limit)
		}
	}
	l.vague, l.linked = max(l.vague, other.vague), slices.Concat(l.linked, other.linked, []id{other.root})
}

// vagueness returns zero if the making of an object was seen.
func (m *Machine) vagueness(object Value) origin {
	c, ok := first(unbox(object)).(*Cell)
	contents := object
	if ok {
		contents = first(m.shallow(c))
		if _, unseen := contents.(*unknown); !unseen {
			return 0
		}
	}
	if marksOf(contents)&callers != 0 {
		return callersOrigin
	}
	return unseenOrigin
}

// guard notes that object, a connection or a canceller, is ended. A goroutine that
// does so after waiting for a timer or a context is a watchdog.
func (m *Machine) guard(object Value) {
	if m.woken == nil || m.scope.nearest(taskScope) == nil {
		c := m.cellAt(object)
		if m.root.ended[c] = true; m.reached && c.typ == "" {
			m.store(c.kid(cancelledField, "", ir.Bool), True)
		}
		return
	}
	by := m.woken
	if isDuration(by) {
		c := m.newContext(nil)
		c.limit = m.newLimit(model.LimitWatchdog, by, m.scope.nearest(taskScope).place)
		by = c
	}
	m.storeThrough(m.through(object, func(c *Cell) Value { return c.kid(watchdogField, "", 0) }), by, place{})
}

func isDuration(v Value) bool {
	_, known := v.(*number)
	return known || isClass(v, ir.Duration)
}

func isClass(v Value, class ir.Class) bool {
	u, ok := v.(*unknown)
	return ok && u.class == class
}

// watchdog returns the limits of whatever guards c.
func (m *Machine) watchdog(c *Cell, depth int) (all lineage) {
	kid := c.findKid(watchdogField)
	if kid == nil || kid.value == nil || depth > maxLineage {
		return all
	}
	for _, by := range alternatives(kid.value) {
		if by != Zero {
			all.add(m.lineageOf(by, depth+maxLineage/4))
		}
	}
	return all
}

// A deadline is the time at which a context ends.
type deadline struct{ of Value }

func (d *deadline) identity() id { return d.of.identity() + 1 }

// consult notes that the retry being rehearsed stops when ctx ends.
// It reports whether the code has cancelled it.
func (m *Machine) consult(ctx Value) (cancelled bool) {
	if m.play == nil {
		return false
	}
	l := m.lineageOf(ctx, 0)
	m.play.ended = m.play.ended || l.vague != 0 || l.origin == served ||
		slices.ContainsFunc(l.limits, func(l *limit) bool { return l.born < m.play.scope.born })
	return l.cancelled
}
