package machine

import (
	"slices"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/model"
)

// A range over a slice of known elements, such as options or middleware, is run
// element by element while it stays within these.
const (
	maxTurns     = 128
	maxTurnSteps = 60_000
)

// loop runs a loop that a path has arrived at.
func (m *Machine) loop(f *frame, loop *ir.Loop) {
	entry := f.take(loop.Head)
	s := m.enter(&scope{kind: loopScope, place: place{f.fn, loop.At}, finite: loop.Indexed})
	next := entry
	if loop.Indexed {
		next = m.unroll(f, loop, s, next)
	}
	if next != nil && m.play != nil && !loop.Items {
		next = m.firstTurn(f, loop, next)
	}
	if next != nil {
		m.anyTurn(f, loop, next)
	}
	// A loop that uses the network is taken to run at least once, unless it is over a list of settings.
	usesNetwork := len(m.root.ops) > s.firstOp
	if usesNetwork && (s.fed || !loop.Items) {
		for _, a := range f.pending[loop.End:] {
			if a != nil {
				a.sent = max(a.sent, s.born)
			}
		}
	}
	if usesNetwork && m.surveying() && !loop.Items {
		m.rehearseLoop(f, loop, s, entry)
	}
	m.scope = s.parent
}

// repeat runs body as any turn of a loop, s, whose own code is not followed.
func (m *Machine) repeat(s *scope, body func()) {
	s.kind, s.place = loopScope, m.frame.here()
	m.loose++
	m.inside(s, func() { m.aside(body) })
	m.loose--
}

// turn runs the loop once and returns the path that goes round, if one does.
func (m *Machine) turn(f *frame, loop *ir.Loop, a *arrival) *arrival {
	m.arrive(f, loop.Head, a)
	m.block(f, loop.Head)
	m.blocks(f, loop.Head+1, loop.End)
	return f.take(loop.Head)
}

// unroll runs the turns for which the test of the index can be decided.
func (m *Machine) unroll(f *frame, loop *ir.Loop, s *scope, next *arrival) *arrival {
	head := &f.fn.Blocks[loop.Head]
	loose, start := m.loose, m.steps
	for turns := 0; next != nil && turns < maxTurns && m.steps-start < maxTurnSteps; turns++ {
		// The index is exact even inside a loop whose own counters are not.
		m.loose = 0
		m.muted++
		m.arrive(f, loop.Head, next)
		for i := range len(head.Instrs) - 1 {
			f.at = &head.Instrs[i]
			if v := m.instr(f, f.at); f.at.Dst >= 0 {
				f.regs[f.at.Dst] = v
			}
		}
		m.muted--
		t := m.truthOf(m.get(f, head.Instrs[len(head.Instrs)-1].Args[0]))
		s.fed = s.fed || t.marks&input != 0
		if m.dead || t.firm != certain && t.marks&counted == 0 {
			break
		}
		if f.fn.Site.Pkg == m.pkg && m.surveying() {
			m.visit(f.fn)[loop.Head] = true
		}
		edge := &head.Edges[1]
		if t.value {
			edge = &head.Edges[0]
		}
		m.follow(f, edge, m.depart())
		m.blocks(f, loop.Head+1, loop.End)
		next = f.take(loop.Head)
	}
	m.loose = loose
	return next
}

// firstTurn runs a turn with the values that the loop starts with. A rehearsal
// needs it to see that a retry ends with the failure, not with the nil that its
// error variable held before the first attempt.
func (m *Machine) firstTurn(f *frame, loop *ir.Loop, entry *arrival) *arrival {
	loose := m.loose
	m.loose = 0
	next := m.turn(f, loop, entry)
	m.loose = loose
	return next
}

// anyTurn runs one turn that stands for all the rest.
func (m *Machine) anyTurn(f *frame, loop *ir.Loop, a *arrival) {
	m.loose++
	defer func() { m.loose-- }()
	before := slices.Clone(f.pending[loop.End:])
	next := m.turn(f, loop, m.widen(m.widenCells(f, loop, a)))
	if next == nil {
		return
	}
	// for i := 0; i < len(items); i += len(items) / shares
	if loop.Indexed && !loop.Items && slices.ContainsFunc(next.values, m.scalesWithInput) {
		m.scope.fed = false
	}
	// The test at the head may end the loop after that turn.
	if head := &f.fn.Blocks[loop.Head]; slices.ContainsFunc(head.Edges, func(e ir.Edge) bool { return leaves(loop, e) }) {
		m.muted++
		m.arrive(f, loop.Head, next)
		m.block(f, loop.Head)
		m.muted--
		clear(f.pending[loop.Head:loop.End])
	}
	if !slices.Equal(before, f.pending[loop.End:]) || m.play != nil {
		return
	}
	// Something that was not seen, such as another goroutine, must end the loop.
	for i := loop.Head; i < loop.End; i++ {
		for j, edge := range f.fn.Blocks[i].Edges {
			if leaves(loop, edge) {
				m.follow(f, &f.fn.Blocks[i].Edges[j], &arrival{state: next.state, heap: next.heap})
			}
		}
	}
}

func (m *Machine) scalesWithInput(index Value) bool {
	if captured, ok := index.(*Cell); ok {
		index = m.shallow(captured)
	}
	n, ok := index.(*number)
	return ok && n.marks&input != 0
}

func leaves(loop *ir.Loop, e ir.Edge) bool { return e.To < loop.Head || e.To >= loop.End }

// widenCells is widen for the counters that live in cells, as a closure makes them.
func (m *Machine) widenCells(f *frame, loop *ir.Loop, a *arrival) *arrival {
	m.arrive(f, loop.Head, a)
	pointers := slices.Clone(a.values)
	for _, b := range f.fn.Blocks[loop.Head:loop.End] {
		for i := range b.Instrs {
			if in := &b.Instrs[i]; in.Op == ir.Store && in.Args[0] >= 0 {
				pointers = append(pointers, f.regs[in.Args[0]])
			}
		}
	}
	for _, p := range pointers {
		if c, ok := p.(*Cell); ok && c.class == ir.Int {
			n := *m.numberOf(m.load(c), ir.Int)
			n.id, n.marks = n.identity(), n.marks|guess
			m.write(c, &n)
		}
	}
	return m.depart(a.values...)
}

// widen forgets which turn of a loop it is.
func (m *Machine) widen(a *arrival) *arrival {
	wide := &arrival{a.state, a.heap, slices.Clone(a.values)}
	for i, v := range wide.values {
		switch v := v.(type) {
		case *number:
			n := *v
			n.id, n.marks = v.identity(), n.marks|guess
			wide.values[i] = &n
		case *truth:
			if m.play == nil {
				wide.values[i] = &truth{}
			}
		case Text:
			wide.values[i] = m.derived(ir.String, v.identity(), 0)
		case constant:
			if m.play == nil {
				wide.values[i] = hedge(v)
			}
		}
	}
	return wide
}

// rehearseLoop finds out whether the loop retries the operations in it.
func (m *Machine) rehearseLoop(f *frame, loop *ir.Loop, s *scope, entry *arrival) {
	regs, pending, deferred := slices.Clone(f.regs), f.pending, f.deferred
	f.pending = make([]*arrival, len(pending))
	// err := try(); for err != nil { err = try() }
	before := 0
	entry = &arrival{entry.state, entry.heap, slices.Clone(entry.values)}
	for i, v := range entry.values {
		if _, hedged := v.(*oneOf); (hedged || isClass(v, ir.Error)) && testedForNil(f.fn, loop, i) {
			before, entry.values[i] = 1, m.join(Zero, &Error{id: m.fresh(), vague: true}, 0)
		}
	}
	m.rehearse(s, &repetition{
		form: model.FormLoop, start: entry, before: before, path: f.path(&ir.Instr{At: loop.At}),
		turn: func(a *arrival) (*arrival, bool) {
			clear(f.pending)
			next := m.turn(f, loop, a)
			return next, slices.ContainsFunc(f.pending, func(a *arrival) bool { return a != nil })
		},
	})
	f.regs, f.pending, f.deferred = regs, pending, deferred
}

// testedForNil reports whether a loop's condition compares a parameter of its head.
func testedForNil(fn *ir.Func, loop *ir.Loop, param int) bool {
	r := fn.Blocks[loop.Head].Params[param]
	// The condition may have two parts.
	return slices.ContainsFunc(fn.Blocks[loop.Head:min(loop.Head+2, loop.End)], func(b ir.Block) bool {
		return slices.ContainsFunc(b.Instrs, func(in ir.Instr) bool { return in.Op == ir.Binary && in.Args[0] == r })
	})
}

// A recursion is the state of a function that may retry by calling itself.
type recursion struct {
	path model.Path // to the first recursive call
	next *arrival   // in a rehearsal, the paths that called it
}

// surveyRecursive runs the body of f, then finds out whether it is a retry.
func (m *Machine) surveyRecursive(f *frame) {
	f.recursion = new(recursion)
	entry := m.depart(f.args...)
	s := m.enter(&scope{kind: retryScope, recursive: true})
	m.body(f, f.args)
	if f.recursion.path != nil && len(m.root.ops) > s.firstOp {
		regs, returned, deferred := slices.Clone(f.regs), f.returned, f.deferred
		m.rehearse(s, &repetition{
			form: model.FormRecursion, start: entry, path: f.recursion.path,
			turn: func(a *arrival) (*arrival, bool) {
				m.resume(a)
				f.recursion.next = nil
				m.body(f, a.values)
				return f.recursion.next, f.returned != nil
			},
		})
		f.regs, f.returned, f.deferred = regs, returned, deferred
	}
	m.scope = s.parent
}

// maxRetryCycle is the most functions that a retry by recursion goes through.
const maxRetryCycle = 4

// recur handles a call of the function that active is running already.
func (m *Machine) recur(active *frame, args []Value) {
	switch r := active.recursion; {
	case r == nil:
	case m.play != nil && m.play.scope.frame == active && m.play.scope.kind == retryScope:
		r.next = m.merge(r.next, m.depart(args...))
		m.dead = true
	case r.path == nil && m.surveying() && m.frame.depth-active.depth < maxRetryCycle:
		r.path = m.frame.path(m.frame.at)
	}
}

// lastRecursion runs an inner retry by recursion once more, as if any call could
// be its last, so that it ends with the failure.
func (m *Machine) lastRecursion(active *frame, args []Value, c *closure) Value {
	if active.last {
		m.dead = true
		return Zero
	}
	f := m.newFrame(active.fn, m.widen(&arrival{values: args}).values, c)
	f.stack, f.last = active.stack, true
	return m.run(f)
}
