package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/model"
)

// StopOnLogical makes a retry give up on errors that cannot go away.
func (d *Draft) StopOnLogical(call *model.Call, retry *model.Retry) *analysis.SuggestedFix {
	return d.build("Stop retrying on errors that cannot go away", func() bool {
		if retry.Client {
			return d.stopClient(retry)
		}
		stop := d.stopLoop
		if retry.Form == model.FormLibrary {
			stop = d.stopLibrary
		}
		return stop(call, retry) && (!singlesOutPushback(retry) || d.obey(call, retry))
	})
}

// singlesOutPushback reports whether stopping on the other client errors would make
// the retry of a 429 a new finding: it would then be picked out, and its wait ignored.
func singlesOutPushback(retry *model.Retry) bool {
	_, alike := retry.Retried(model.OtherServerError)
	return ignores(retry, tooManyRequests) && slices.Contains(logicalCauses(retry), model.OtherClientError) && (alike || !ignores(retry, unavailable))
}

// logicalCauses returns the failures on which the retry should stop.
func logicalCauses(retry *model.Retry) (causes []model.Cause) {
	for _, f := range retry.Failures {
		if f.Logical() && f.Sure {
			causes = append(causes, f.Cause)
		}
	}
	return causes
}

func (d *Draft) stopLoop(call *model.Call, retry *model.Retry) bool {
	l, ok := d.loopOf(call, retry)
	if !ok {
		return false
	}
	sign, ok := d.signOf(call, retry, l.attempt, l.below)
	if !ok {
		return false
	}
	arrivesAt := func(c cursor) func(model.Cause) bool {
		return func(cause model.Cause) bool { return d.followLoop(l, &cause, nil).reaches(c) }
	}
	exits := d.roundsAfter(l, logicalCauses(retry))
	if exits == nil {
		return false
	}
	// The best way to stop is the loop's own way to give up.
	limits := d.limitTests(l)
	for _, c := range limits {
		check := c.Node().(*ast.IfStmt)
		if slices.ContainsFunc(exits, func(e exit) bool { return e.pos() < check.End() }) || !d.isLastTurn(l, check.Cond) || !sign.visible(d, check.Body.Pos()) ||
			slices.ContainsFunc(logicalCauses(retry), func(cause model.Cause) bool { return !arrivesAt(c)(cause) }) {
			continue
		}
		if sign.prelude != "" {
			d.before(statement(c), sign.prelude)
		}
		d.insert(check.Cond.End(), " ||\n"+sign.test(c, arrivesAt(c)))
		return true
	}
	if c := d.retryTest(l, exits); c.Valid() && sign.visible(d, c.Node().(*ast.IfStmt).Body.Pos()) {
		if sign.prelude != "" {
			d.before(statement(c), sign.prelude)
		}
		d.insert(c.Node().(*ast.IfStmt).Cond.End(), " &&\n!("+sign.test(c, arrivesAt(c))+")")
		return true
	}
	for _, e := range exits {
		leave, ok := d.leave(l, e, sign, limits == nil && !d.treatsLastTurn(l))
		if !ok || !sign.visible(d, e.pos()) {
			return false
		}
		test := sign.test(e.at, arrivesAt(e.at))
		d.insertAhead(l, e, sign.guard(test, leave), d.pauses(l, retry))
	}
	return true
}

// limitTests returns the if statements that leave the loop depending on the count of attempts.
func (d *Draft) limitTests(l loop) (tests []cursor) {
	for c := range l.body.Preorder((*ast.IfStmt)(nil)) {
		check := c.Node().(*ast.IfStmt)
		if !d.counts(l, check.Cond) || len(check.Body.List) == 0 || function(c) != function(l.body) {
			continue
		}
		last, _ := c.Child(check.Body).LastChild()
		if (is[*ast.ReturnStmt](last.Node()) || is[*ast.BranchStmt](last.Node())) && !d.repeats(l, last) ||
			is[*ast.ExprStmt](last.Node()) && d.neverReturns(last.Node().(*ast.ExprStmt).X) {
			tests = append(tests, c)
		}
	}
	return tests
}

// retryTest returns the if failed && attempt < n { ... } that all the exits are in, if there is one.
func (d *Draft) retryTest(l loop, exits []exit) cursor {
	for c := range exits[0].at.Enclosing((*ast.IfStmt)(nil)) {
		check := c.Node().(*ast.IfStmt)
		cond, ok := check.Cond.(*ast.BinaryExpr)
		if ok && cond.Op != token.LOR && l.body.Contains(c) && d.counts(l, cond) && l.attempt.call.Node().End() <= cond.Pos() && !d.countsLater(l) &&
			!slices.ContainsFunc(exits, func(e exit) bool { return !within(e.pos(), check.Body) }) {
			return c
		}
	}
	return cursor{}
}

// treatsLastTurn reports whether the loop does something only on its last attempt,
// such as noting the failure. A break would skip that.
func (d *Draft) treatsLastTurn(l loop) bool {
	return contains(l.body.Node(), func(check *ast.IfStmt) bool {
		return check.Pos() > l.attempt.call.Node().Pos() && contains(check.Cond, func(x *ast.BinaryExpr) bool {
			return d.counts(l, x) && (check.Else != nil || x.Op == token.EQL || x.Op == token.GEQ)
		})
	})
}

// isLastTurn reports whether cond is attempt == n or the like, or has that as an alternative.
func (d *Draft) isLastTurn(l loop, cond ast.Expr) bool {
	x, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	switch {
	case !ok || x.Op == token.LAND || x.Op == token.NEQ:
		return false
	case x.Op == token.LOR:
		return d.isLastTurn(l, x.X) || d.isLastTurn(l, x.Y)
	}
	// The code below a break may tell failure from success by the count.
	return d.counts(l, x) && !d.countsLater(l)
}

// countsLater reports whether the code below a loop reads the count of attempts.
func (d *Draft) countsLater(l loop) bool {
	for next, ok := l.start().NextSibling(); ok && l.isFor(); next, ok = next.NextSibling() {
		if contains(next.Node(), func(x *ast.BinaryExpr) bool { return d.counts(l, x) }) {
			return true
		}
	}
	return false
}

// leave spells what gives up at an exit. If the loop's header alone limits the
// attempts, a break ends it as the last attempt would.
func (d *Draft) leave(l loop, e exit, s sign, headerLimits bool) (string, bool) {
	bounded := is[*ast.RangeStmt](l.head.Node())
	if head, ok := l.head.Node().(*ast.ForStmt); ok {
		bounded = head.Cond != nil && d.counts(l, head.Cond)
	}
	target := innermost(e.at, (*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.SwitchStmt)(nil), (*ast.TypeSwitchStmt)(nil), (*ast.SelectStmt)(nil))
	if bounded && headerLimits && !l.ongoing && target == l.head && !d.countsLater(l) {
		return "break", true
	}
	if s.resp == nil {
		return d.giveUp(l, s.err.Name())
	}
	leave, ok := d.giveUp(l, rejection(s.resp))
	return d.closing(s.resp, l.body.Node()) + leave, ok
}

// closing spells the closing of a response's body, unless the code in n sees to that.
func (d *Draft) closing(resp *types.Var, n ast.Node) string {
	if !isType(resp.Type(), "net/http.Response") || contains(n, func(s *ast.DeferStmt) bool { return d.refersTo(s, resp) }) {
		return ""
	}
	return resp.Name() + ".Body.Close()\n"
}
