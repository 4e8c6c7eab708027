package fix

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"

	"github.com/resilint/resilint/internal/model"
)

// A flow is where the code of one function can go after a step has ended in one
// way. It decides tests of errors and statuses, and takes both sides of any other.
type flow struct {
	d     *Draft
	step  step
	cause *model.Cause // nil for success
	loop  *loop        // nil to follow the whole function
	waits []pause

	rounds  []exit   // the ways to the next attempt
	returns []cursor // return statements
	tests   []cursor // if statements
	breaks  []state  // the paths that leave the innermost switch, select or inner loop
}

// A state is what has happened on a path.
type state struct {
	called      bool // the step has been made
	overwritten bool // its error has been replaced
	paused      bool
}

// followLoop follows one turn of a loop.
func (d *Draft) followLoop(l loop, cause *model.Cause, waits []pause) *flow {
	f := &flow{d: d, step: l.attempt, cause: cause, loop: &l, waits: waits}
	// In for ping() != nil { ... }, the attempt comes before the body.
	if states := f.block(l.body, []state{{called: !l.body.Contains(l.attempt.call)}}); l.isFor() {
		f.round(l.body, states)
	}
	return f
}

// follow follows the function that a step is in.
func (d *Draft) follow(s step, cause *model.Cause) *flow {
	f := &flow{d: d, step: s, cause: cause}
	if fn := function(s.call); bodyOf(fn) != nil {
		f.block(fn.Child(bodyOf(fn)), []state{{}})
	}
	return f
}

// roundsAfter returns the ways in which an attempt's failure can lead to the next.
func (d *Draft) roundsAfter(l loop, causes []model.Cause) (exits []exit) {
	for _, cause := range causes {
		for _, e := range d.followLoop(l, &cause, nil).rounds {
			if !slices.Contains(exits, e) {
				exits = append(exits, e)
			}
		}
	}
	return exits
}

// leadsTo reports whether an attempt that ends this way may be followed by the pause.
func (d *Draft) leadsTo(l loop, cause *model.Cause, p pause) bool {
	if p.stmt.Node().End() <= l.attempt.call.Node().Pos() {
		return true // it comes first in the next turn
	}
	return slices.ContainsFunc(d.followLoop(l, cause, []pause{p}).rounds, func(e exit) bool { return e.paused })
}

// returnsAfter returns the return statements that a step's failure can lead to.
func (d *Draft) returnsAfter(s step, causes []model.Cause) (returns []cursor) {
	for _, cause := range causes {
		for _, c := range d.follow(s, &cause).returns {
			if !slices.Contains(returns, c) {
				returns = append(returns, c)
			}
		}
	}
	return returns
}

func (f *flow) round(at cursor, states []state) {
	for _, s := range states {
		if e := (exit{at, s.paused}); s.called && !slices.Contains(f.rounds, e) {
			f.rounds = append(f.rounds, e)
		}
	}
}

func (f *flow) reaches(c cursor) bool {
	return slices.Contains(f.returns, c) || slices.Contains(f.tests, c) || slices.ContainsFunc(f.rounds, func(e exit) bool { return e.at == c })
}

// block runs the statements of a block or clause, and returns the paths that come out of it.
func (f *flow) block(c cursor, states []state) []state {
	for stmt := range c.Children() {
		if listed(stmt) {
			states = f.statement(stmt, states)
		}
	}
	return states
}

func (f *flow) statement(c cursor, states []state) []state {
	called := func() bool { return slices.ContainsFunc(states, func(s state) bool { return s.called }) }
	if f.loop != nil && f.d.repeats(*f.loop, c) {
		f.round(c, states)
		return nil
	}
	switch stmt := c.Node().(type) {
	case *ast.BlockStmt:
		return f.block(c, states)
	case *ast.LabeledStmt:
		return f.statement(c.Child(stmt.Stmt), states)
	case *ast.IfStmt:
		if states = f.effects(stmt.Cond, f.effects(stmt.Init, states)); called() {
			f.tests = append(f.tests, c)
		}
		then, otherwise := f.split(states, func(s state) constant.Value { return f.value(stmt.Cond, s) })
		if then = f.block(c.Child(stmt.Body), then); stmt.Else != nil {
			otherwise = f.statement(c.Child(stmt.Else), otherwise)
		}
		return union(then, otherwise)
	case *ast.SwitchStmt:
		return f.breakable(func() []state { return f.cases(c, stmt, f.effects(stmt.Tag, f.effects(stmt.Init, states))) })
	case *ast.TypeSwitchStmt, *ast.SelectStmt, *ast.ForStmt, *ast.RangeStmt:
		return f.breakable(func() []state { return f.anyBranch(c, states) })
	case *ast.ReturnStmt:
		if states = f.effects(stmt, states); called() {
			f.returns = append(f.returns, c)
		}
		return nil
	case *ast.BranchStmt:
		if stmt.Tok == token.FALLTHROUGH {
			return states
		} else if stmt.Label == nil {
			f.breaks = union(f.breaks, states)
		}
		return nil
	case *ast.ExprStmt:
		if f.d.neverReturns(stmt.X) {
			return nil
		}
	}
	return f.effects(c.Node(), states)
}

func (d *Draft) neverReturns(x ast.Expr) bool {
	return slices.Contains([]string{"panic", "os.Exit", "log.Fatal", "log.Fatalf", "log.Fatalln"}, d.callee(x))
}

func (f *flow) breakable(run func() []state) []state {
	outer := f.breaks
	f.breaks = nil
	states := run()
	states, f.breaks = union(states, f.breaks), outer
	return states
}

func (f *flow) cases(c cursor, stmt *ast.SwitchStmt, states []state) (out []state) {
	var fallback cursor
	for clause := range c.Child(stmt.Body).Children() {
		list := clause.Node().(*ast.CaseClause).List
		if list == nil {
			fallback = clause
		}
		for _, x := range list {
			var taken []state
			taken, states = f.split(states, func(s state) constant.Value {
				if stmt.Tag == nil {
					return f.value(x, s)
				}
				return compare(f.value(stmt.Tag, s), token.EQL, f.value(x, s))
			})
			out = union(out, f.block(clause, taken))
		}
	}
	if fallback.Valid() {
		states = f.block(fallback, states)
	}
	return union(out, states)
}

// anyBranch runs each clause of a select or type switch, or the body of an inner loop.
func (f *flow) anyBranch(c cursor, states []state) (out []state) {
	body, _ := c.LastChild()
	if is[*ast.ForStmt](c.Node()) || is[*ast.RangeStmt](c.Node()) {
		return union(states, f.block(body, states))
	}
	if !is[*ast.SelectStmt](c.Node()) {
		out = states
	} else if slices.ContainsFunc(f.waits, func(p pause) bool { return p.stmt == c }) {
		states = each(states, func(s *state) { s.paused = true })
	}
	for clause := range body.Children() {
		out = union(out, f.block(clause, states))
	}
	return out
}

// effects notes what a simple statement or an expression does. n may be nil.
func (f *flow) effects(n ast.Node, states []state) []state {
	if n == nil {
		return states
	}
	assign, _ := n.(*ast.AssignStmt)
	return each(states, func(s *state) {
		switch {
		case within(f.step.call.Node().Pos(), n):
			*s = state{called: true}
		case slices.ContainsFunc(f.waits, func(p pause) bool { return p.stmt.Node() == n }):
			s.paused = true
		case assign != nil && f.step.err != nil && slices.ContainsFunc(assign.Lhs, func(x ast.Expr) bool { return f.d.variable(x) == f.step.err }):
			s.overwritten = true
		}
	})
}

func each(states []state, change func(*state)) (changed []state) {
	for _, s := range states {
		change(&s)
		changed = union(changed, []state{s})
	}
	return changed
}

func union(a, b []state) []state {
	return slices.Concat(a, slices.DeleteFunc(slices.Clone(b), func(s state) bool { return slices.Contains(a, s) }))
}

// split returns the paths on which a test may hold, and those on which it may not.
func (f *flow) split(states []state, test func(state) constant.Value) (holds, fails []state) {
	for _, s := range states {
		v := test(s)
		if !isBool(v, false) {
			holds = append(holds, s)
		}
		if !isBool(v, true) {
			fails = append(fails, s)
		}
	}
	return holds, fails
}
