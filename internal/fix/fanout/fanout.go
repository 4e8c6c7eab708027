// Package fanout limits the goroutines that a loop has in flight.
package fanout

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/fix/edit"
	"github.com/resilint/resilint/internal/fix/proof"
	"github.com/resilint/resilint/internal/fix/source"
	"github.com/resilint/resilint/internal/trace"
)

// inFlight is how many goroutines a fixed loop runs at once.
const inFlight = 16

// independent is all that a goroutine may do if it is to end without help from the
// loop or from a goroutine that has not started.
const independent = trace.WaitsNetwork | trace.WaitsLocal | trace.WaitsLock | trace.Reports | trace.Spawns | trace.Watches | trace.KeepsContext | trace.Loops

// Limit has a loop wait while too many of its goroutines are running.
func Limit(d *edit.Draft, p *proof.Prover, fan *trace.FanOut) bool {
	head, spawn := d.Find(fan.Loop), d.Find(fan.Spawn.LastOwn())
	if !head.Valid() || !spawn.Valid() || !head.Contains(spawn) {
		return false
	}
	start, stmt := source.Statement(head), source.Innermost(spawn, (*ast.GoStmt)(nil), (*ast.ExprStmt)(nil))
	if !start.Valid() || !stmt.Valid() || source.Function(stmt) != source.Function(head) || !joinsAtOnce(d, start) {
		return false
	}
	calls := p.Where(func(c *trace.Call) bool { return slices.Contains(c.Path, fan.Spawn.LastOwn()) })
	if !proof.Every(calls, func(c *trace.Call) bool { return canQueue(c, fan) }) {
		return false
	}
	locks := slices.ContainsFunc(calls, func(c *trace.Call) bool { return c.FanOut.Waits&trace.WaitsLock != 0 })
	if locks && mayHoldLock(d, start, stmt) {
		return false
	}
	for _, c := range calls {
		d.Assume(trace.Premise{Call: c.Path.LastOwn().Key(), Delay: trace.Forever})
	}
	var work ast.Expr
	switch stmt := stmt.Node().(type) {
	case *ast.GoStmt:
		work = stmt.Call.Fun
	case *ast.ExprStmt:
		switch call, _ := ast.Unparen(stmt.X).(*ast.CallExpr); d.Callee(stmt.X) {
		case "golang.org/x/sync/errgroup.Group.Go":
			return setLimit(d, call, start)
		case "sync.WaitGroup.Go":
			work = call.Args[0]
		}
	}
	lit, ok := work.(*ast.FuncLit)
	if !ok {
		return false
	}
	slots := d.Declare(start, "slots")
	d.Before(start, edit.Code("%s := $make(chan struct{}, %d)", slots, inFlight))
	d.Before(stmt, slots+" <- struct{}{}")
	d.After(lit.Body.Lbrace+1, edit.Code("defer func() { <-%s }()", slots))
	return true
}

// canQueue reports whether the goroutine around a call ends by itself, and whether
// it can start late: no limit runs while it waits for its turn.
func canQueue(c *trace.Call, fan *trace.FanOut) bool {
	return c.FanOut != nil && c.FanOut.Loop == fan.Loop && c.FanOut.Waits&^independent == 0 && proof.Ends(c) && !slices.ContainsFunc(c.LimitsAround(), func(l *trace.Limit) bool {
		return l.Kind != trace.LimitClient && l.Kind != trace.LimitLibrary && !slices.Contains(l.Path, fan.Spawn.LastOwn())
	})
}

// mayHoldLock reports whether a loop may hold a mutex while it starts a goroutine. If it
// then waited for a slot, no goroutine that needs that mutex could give one back.
func mayHoldLock(d *edit.Draft, loop, spawn source.Cursor) bool {
	if items, ok := loop.Node().(*ast.RangeStmt); ok {
		if _, iterator := d.Info.TypeOf(items.X).Underlying().(*types.Signature); iterator {
			return true
		}
	}
	return source.Contains(loop.Node(), func(call *ast.CallExpr) bool {
		name := d.Callee(call)
		return strings.HasPrefix(name, "sync.") && strings.HasSuffix(name, "Lock") && !source.Within(call.Pos(), spawn.Node())
	})
}

// joinsAtOnce reports whether all that the function does after the loop, but for
// logging, is to wait for a group. It cannot then be what the goroutines wait for.
func joinsAtOnce(d *edit.Draft, loop source.Cursor) bool {
	for next, ok := loop.NextSibling(); ok; next, ok = next.NextSibling() {
		var first *ast.CallExpr
		for first = range source.All[*ast.CallExpr](next.Node()) {
			break
		}
		if first == nil || source.Is[*ast.GoStmt](next.Node()) || source.Is[*ast.DeferStmt](next.Node()) {
			return false
		}
		if name := d.Callee(first); name == "sync.WaitGroup.Wait" || name == "golang.org/x/sync/errgroup.Group.Wait" {
			return source.Statement(d.CursorOf(first)) == next
		}
		if lib := d.Library(first); !source.Is[*ast.ExprStmt](next.Node()) || lib == nil || lib.Path() != "log" && lib.Path() != "log/slog" {
			return false
		}
	}
	return false
}

// setLimit limits a group that is made beside the loop, and has no other goroutines.
func setLimit(d *edit.Draft, spawn *ast.CallExpr, loop source.Cursor) bool {
	group := d.Variable(source.Receiver(spawn))
	if group == nil || group.Kind() != types.LocalVar || source.Statement(d.Definer(group)).Parent() != loop.Parent() {
		return false
	}
	for use := range d.Uses(group) {
		if call, ok := use.Parent().Parent().Node().(*ast.CallExpr); !ok || call != spawn && !source.Calls(call, "Wait") {
			return false
		}
	}
	d.Before(loop, edit.Code("%s.SetLimit(%d)", group.Name(), inFlight))
	return true
}
