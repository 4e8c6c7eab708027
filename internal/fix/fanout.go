package fix

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/model"
)

// inFlight is how many goroutines a fixed loop runs at once.
const inFlight = 16

// LimitFanOut limits the goroutines that a loop has in flight. The loop then waits
// for them, so they must not wait for it, or for each other.
func (d *Draft) LimitFanOut(fan *model.FanOut) *analysis.SuggestedFix {
	return d.build("Limit the goroutines in flight", func() bool {
		head, spawn := d.find(fan.Loop), d.find(fan.Spawn.LastOwn())
		if !head.Valid() || !spawn.Valid() || !head.Contains(spawn) {
			return false
		}
		start, stmt := statement(head), innermost(spawn, (*ast.GoStmt)(nil), (*ast.ExprStmt)(nil))
		if !start.Valid() || !stmt.Valid() || function(stmt) != function(head) || !d.joinsAfter(start) || d.coordinates(function(head).Node(), stmt.Node()) {
			return false
		}
		var work ast.Expr
		switch stmt := stmt.Node().(type) {
		case *ast.GoStmt:
			work = stmt.Call.Fun
		case *ast.ExprStmt:
			switch call, _ := ast.Unparen(stmt.X).(*ast.CallExpr); d.callee(stmt.X) {
			case "golang.org/x/sync/errgroup.Group.Go":
				return d.setLimit(call, start)
			case "sync.WaitGroup.Go":
				work = call.Args[0]
			}
		}
		lit, ok := work.(*ast.FuncLit)
		if !ok {
			return false
		}
		slots := d.declare(start, "slots")
		d.before(start, code("%s := $make(chan struct{}, %d)", slots, inFlight))
		d.before(stmt, slots+" <- struct{}{}")
		d.after(lit.Body.Lbrace+1, code("defer func() { <-%s }()", slots))
		return true
	})
}

// joinsAfter reports whether the function waits for a group after the loop.
func (d *Draft) joinsAfter(loop cursor) bool {
	for c := range function(loop).Preorder((*ast.CallExpr)(nil)) {
		call := c.Node().(*ast.CallExpr)
		if name := d.callee(call); call.Pos() > loop.Node().End() && function(c) == function(loop) &&
			(name == "sync.WaitGroup.Wait" || name == "golang.org/x/sync/errgroup.Group.Wait") {
			return true
		}
	}
	return false
}

// coordinates reports whether the goroutine that spawn starts may block on a channel,
// or on a lock that fn holds.
func (d *Draft) coordinates(fn, spawn ast.Node) bool {
	return contains(fn, func(call *ast.CallExpr) bool { return calls(call, "Lock", "RLock") && !within(call.Pos(), spawn) }) ||
		contains(spawn, func(call *ast.CallExpr) bool { return calls(call, "Wait") }) ||
		contains(spawn, func(u *ast.UnaryExpr) bool { return u.Op == token.ARROW }) ||
		contains(spawn, func(id *ast.Ident) bool {
			v := d.variable(id)
			if v == nil {
				return false
			}
			_, isChan := v.Type().Underlying().(*types.Chan)
			// make(chan T, len(items)) has room for all.
			made, _ := d.valueOf(id).(*ast.CallExpr)
			return isChan && (made == nil || d.callee(made) != "make" || len(made.Args) != 2 || d.callee(made.Args[1]) != "len")
		})
}

// setLimit limits a group that is made beside the loop, and has no other goroutines.
func (d *Draft) setLimit(spawn *ast.CallExpr, loop cursor) bool {
	group := d.variable(receiver(spawn))
	if group == nil || group.Kind() != types.LocalVar || statement(d.definer(group)).Parent() != loop.Parent() {
		return false
	}
	for use := range d.uses(group) {
		if call, ok := use.Parent().Parent().Node().(*ast.CallExpr); !ok || call != spawn && !calls(call, "Wait") {
			return false
		}
	}
	d.before(loop, code("%s.SetLimit(%d)", group.Name(), inFlight))
	return true
}
