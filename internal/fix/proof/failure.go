package proof

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/fix/source"
	"github.com/resilint/resilint/internal/trace"
)

// A call that gets its caller's context fails whenever that caller gives up. This file shows that the
// failure is then that caller's alone.

// failsAlone reports whether no function of this package on the way to a call ends the program
// on its error, or remembers that for later callers. main may, as its context ends with the program.
func (p *Prover) failsAlone(call *trace.Call) bool {
	return !slices.ContainsFunc(call.Path[call.Start:], func(site trace.Site) bool {
		c, expr := p.CallAt(site)
		return expr != nil && (site.Func != "main" || call.Start > 0) && (p.spreads(source.Chain(c)) || p.keepsError(source.Chain(c)))
	})
}

// spreads reports whether the code that handles the error of the call at c bears on other callers.
func (p *Prover) spreads(c source.Cursor) bool {
	const helpers = 2
	_, test := p.ErrorTest(c, token.NEQ)
	return test != nil && p.bearsOnOthers(test.Body, helpers)
}

// bearsOnOthers reports whether some code, or a function of this package within some calls of it, can
// panic, end the program, or change its receiver or a package variable, as by marking a peer as down.
func (p *Prover) bearsOnOthers(code ast.Node, depth int) bool {
	return source.Contains(code, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			return slices.ContainsFunc(n.Lhs, p.isShared)
		case *ast.IncDecStmt:
			return p.isShared(n.X)
		case *ast.CallExpr:
			if helper := p.FunctionOf(n.Fun); helper.Valid() {
				return depth > 0 && p.bearsOnOthers(helper.Node(), depth-1)
			}
			// Every logging library has these names.
			fn := p.Static(n)
			return p.Callee(n) == "panic" || p.Callee(n) == "os.Exit" || fn != nil && (strings.HasPrefix(fn.Name(), "Fatal") || strings.HasPrefix(fn.Name(), "Panic"))
		}
		return false
	})
}

func (p *Prover) isShared(target ast.Expr) bool {
	return source.Contains(target, func(id *ast.Ident) bool {
		v := p.Variable(id)
		return v != nil && (v.Kind() == types.RecvVar || v.Kind() == types.PackageVar)
	})
}

// keepsError reports whether the error of the call at c is assigned to a field or a package variable.
func (p *Prover) keepsError(c source.Cursor) bool {
	lasts := func(to ast.Expr) bool {
		v := p.Variable(to)
		return source.IsError(p.Info.TypeOf(to)) && (v == nil && types.ExprString(to) != "_" || v != nil && v.Kind() == types.PackageVar)
	}
	if slices.ContainsFunc(source.Targets(c), lasts) {
		return true
	}
	err := p.Result(c, source.IsError)
	return err != nil && slices.ContainsFunc(p.uses(err), func(use source.Cursor) bool {
		return use.ParentEdgeKind() == edge.AssignStmt_Rhs && slices.ContainsFunc(source.Targets(use), lasts)
	})
}

// mayBeNil reports whether the code compares a context with nil, and so lets its caller pass none.
func (p *Prover) mayBeNil(ctx *types.Var) bool {
	return source.IsContext(ctx.Type()) && slices.ContainsFunc(p.uses(ctx), func(use source.Cursor) bool {
		return source.Is[*ast.BinaryExpr](use.Parent().Node())
	})
}
