package fix

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// maxDepth limits how far fields and calls are followed.
const maxDepth = 4

// tied reports whether a value may stop working when the context of the call that
// made it ends, as a body, rows, a transaction or a stream does.
func tied(t types.Type) bool { return tiedWithin(t, maxDepth) }

func tiedWithin(t types.Type, depth int) bool {
	if t == nil || depth == 0 || isError(t) || member(t, "ProtoReflect") != nil || isType(t, "database/sql.Result", "time.Time") {
		return false
	}
	for _, method := range []string{"Close", "Commit", "Read", "Recv", "Send", "Next", "Done"} {
		if _, ok := member(t, method).(*types.Func); ok {
			return true
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Chan, *types.Signature:
		return depth == maxDepth
	case *types.Interface:
		return depth == maxDepth && !t.Empty()
	case interface{ Elem() types.Type }:
		return tiedWithin(t.Elem(), depth-1)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return tiedWithin(f.Type(), depth-1) })
	}
	return false
}

// yieldsTied reports whether one of the values of x is tied to a context.
func (d *Draft) yieldsTied(x ast.Expr) bool {
	// resty has read the body, unless it is told not to.
	if results := d.resultTypes(x); len(results) > 0 && isType(results[0], restyPath+".Response") {
		return contains(d.file.syntax, func(call *ast.CallExpr) bool { return calls(call, "SetDoNotParseResponse") })
	}
	// The loader may leave out the unexported field that holds a Row's rows.
	return slices.ContainsFunc(d.resultTypes(x), func(t types.Type) bool {
		return tied(t) || namedOf(t) != nil && namedOf(t).Name() == "Row" && member(t, "Scan") != nil
	})
}

// escapes reports whether the value of the expression at c may be in use after its function returns.
func (d *Draft) escapes(c cursor, depth int) bool {
	if !d.yieldsTied(c.Node().(ast.Expr)) {
		return false
	}
	parent := c.Parent()
	switch c.ParentEdgeKind() {
	case edge.ExprStmt_X, edge.BinaryExpr_X, edge.BinaryExpr_Y, edge.AssignStmt_Lhs, edge.DeferStmt_Call, edge.RangeStmt_X:
		return false
	case edge.ParenExpr_X, edge.SelectorExpr_X, edge.UnaryExpr_X, edge.StarExpr_X, edge.CallExpr_Fun:
		return d.escapes(parent, depth)
	case edge.CallExpr_Args:
		return d.keeps(parent, c.ParentEdgeIndex(), depth) || d.escapes(parent, depth)
	case edge.AssignStmt_Rhs, edge.ValueSpec_Values:
		return slices.ContainsFunc(targets(c), func(to ast.Expr) bool {
			v := d.variable(to)
			if v == nil {
				return !is[*ast.Ident](to) && !isError(d.info.TypeOf(to))
			}
			def := d.definer(v)
			local := def.Valid() && v.Kind() == types.LocalVar && function(def) == function(c)
			return !isError(v.Type()) && (local && d.outlives(v, depth-1) || !local && d.yieldsTied(to))
		})
	}
	return true
}

// outlives reports whether the value of a variable may be in use after its function returns.
func (d *Draft) outlives(v *types.Var, depth int) bool {
	if !tied(v.Type()) && member(v.Type(), "Scan") == nil {
		return false
	} else if depth <= 0 {
		return true
	}
	home := function(d.definer(v))
	for use := range d.uses(v) {
		if detached(use, home) || d.escapes(use, depth) {
			return true
		}
	}
	return false
}

// detached reports whether c may run after the function home has returned.
func detached(c, home cursor) bool {
	for around := range c.Enclosing((*ast.GoStmt)(nil), (*ast.FuncLit)(nil)) {
		if around == home || !home.Contains(around) {
			break
		}
		if is[*ast.GoStmt](around.Node()) || around.ParentEdgeKind() != edge.CallExpr_Fun {
			return true
		}
	}
	return false
}

// keeps reports whether the call at c may hold on to argument i after it returns.
// Named functions of other packages are taken to hand it on only through their results.
func (d *Draft) keeps(c cursor, i, depth int) bool {
	call := c.Node().(*ast.CallExpr)
	if c.ParentEdgeKind() == edge.GoStmt_Call {
		return true
	}
	fn := d.functionOf(call.Fun)
	if !fn.Valid() {
		return d.callee(call) == "append" || d.callee(call) == "" && !d.info.Types[call.Fun].IsType()
	}
	param := d.parameter(fn, call, i)
	return param.Name() != "" && param.Name() != "_" && d.outlives(param, depth-1)
}

// parameter returns the variable of fn that gets argument i of call.
func (d *Draft) parameter(fn cursor, call *ast.CallExpr, i int) *types.Var {
	sig := d.signature(fn)
	params := slices.Collect(sig.Params().Variables())
	// T.method(x) passes the receiver as an argument.
	if called, ok := d.info.TypeOf(call.Fun).Underlying().(*types.Signature); ok && sig.Recv() != nil && called.Params().Len() > len(params) {
		params = slices.Insert(params, 0, sig.Recv())
	}
	return params[min(i, len(params)-1)]
}

// feedsWorker reports whether a context, or one derived from it, is kept or used by
// a goroutine, a loop or a wait for its end. A deadline would stop those.
func (d *Draft) feedsWorker(ctx *types.Var, depth int) bool {
	if ctx == nil || ctx.Name() == "" || ctx.Name() == "_" {
		return false
	}
	home := function(d.definer(ctx))
	for use := range d.uses(ctx) {
		if spawn := innermost(use, (*ast.GoStmt)(nil)); depth == 0 || spawn.Valid() && home.Contains(spawn) {
			return true
		}
		switch use.ParentEdgeKind() {
		case edge.AssignStmt_Lhs, edge.BinaryExpr_X:
		case edge.SelectorExpr_X: // <-ctx.Done(), as a statement
			if is[*ast.ExprStmt](statement(use).Node()) && has[*ast.UnaryExpr](statement(use).Node()) {
				return true
			}
		case edge.CallExpr_Args:
			if d.passesToWorker(use.Parent(), use.ParentEdgeIndex(), depth-1) {
				return true
			}
		default:
			return true
		}
	}
	return false
}

// passesToWorker is feedsWorker for the context that is argument i of the call at c.
func (d *Draft) passesToWorker(c cursor, i, depth int) bool {
	call := c.Node().(*ast.CallExpr)
	if fn := d.functionOf(call.Fun); fn.Valid() {
		return d.feedsWorker(d.parameter(fn, call, i), depth)
	}
	given := d.variable(call.Args[i])
	return slices.ContainsFunc(targets(c), func(to ast.Expr) bool {
		v := d.variable(to)
		return isContext(d.info.TypeOf(to)) && (v == nil || v.Kind() == types.PackageVar || v != given && d.feedsWorker(v, depth))
	})
}
