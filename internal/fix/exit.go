package fix

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// An exit is a way to the next attempt or out of a function: a statement, or a block
// whose end is reached.
type exit struct {
	at     cursor
	paused bool
}

// pos returns a position at which the variables of an exit are in scope.
func (e exit) pos() token.Pos {
	if block, ok := e.at.Node().(*ast.BlockStmt); ok {
		return block.Rbrace
	}
	return e.at.Node().Pos()
}

// insertAt inserts statements that run last before an exit is taken.
func (d *Draft) insertAt(e exit, text string) {
	if block, ok := e.at.Node().(*ast.BlockStmt); ok {
		if !d.startsLine(block.Rbrace) {
			text = "\n" + text
		}
		d.insert(block.Rbrace, text+"\n")
		return
	}
	d.before(e.at, text)
}

// insertAhead inserts statements before an exit, and before the pause that leads to it.
func (d *Draft) insertAhead(l loop, e exit, text string, waits []pause) {
	previous, ok := e.at.PrevSibling()
	if is[*ast.BlockStmt](e.at.Node()) {
		previous, ok = e.at.LastChild()
	}
	first := e.at
	for ; ok && listed(previous) && (d.onlyWaits(previous, waits) || d.preparesNext(l, previous)); previous, ok = previous.PrevSibling() {
		first = previous
	}
	switch {
	case ok && listed(previous):
		d.after(previous.Node().End(), text)
	case first.ParentEdgeKind() == edge.BlockStmt_List:
		d.after(first.Parent().Node().Pos()+1, text)
	default:
		d.before(first, text)
	}
}

// preparesNext reports whether a statement is if i < n-1 { ... }, which the last attempt skips.
func (d *Draft) preparesNext(l loop, c cursor) bool {
	check, ok := c.Node().(*ast.IfStmt)
	if !ok || check.Init != nil || check.Else != nil || check.Pos() < l.attempt.call.Node().End() {
		return false
	}
	test, ok := check.Cond.(*ast.BinaryExpr)
	return ok && (test.Op == token.LSS || test.Op == token.NEQ) && d.counts(l, test.X)
}

// onlyWaits reports whether a statement is a pause, prepares one, or makes one under a condition.
func (d *Draft) onlyWaits(c cursor, waits []pause) bool {
	if check, ok := c.Node().(*ast.IfStmt); ok && check.Init == nil && check.Else == nil && len(check.Body.List) > 0 {
		return !slices.ContainsFunc(slices.Collect(c.Child(check.Body).Children()), func(c cursor) bool { return !d.onlyWaits(c, waits) })
	}
	assign, ok := c.Node().(*ast.AssignStmt)
	return slices.ContainsFunc(waits, func(p pause) bool {
		return p.stmt == c || statement(d.cursorOf(p.length)) == c && !is[*ast.IfStmt](c.Node())
	}) ||
		ok && len(assign.Lhs) == 1 && isDuration(d.info.TypeOf(assign.Lhs[0]))
}
