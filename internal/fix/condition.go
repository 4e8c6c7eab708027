package fix

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/resilint/resilint/internal/model"
)

func isBool(v constant.Value, want bool) bool {
	return v.Kind() == constant.Bool && constant.BoolVal(v) == want
}

func compare(x constant.Value, op token.Token, y constant.Value) constant.Value {
	if x.Kind() != constant.Int || y.Kind() != constant.Int {
		return constant.MakeUnknown()
	}
	return constant.MakeBool(constant.Compare(x, op, y))
}

// answered reports whether the step has yielded a response, and no error.
func (f *flow) answered() bool {
	return f.cause == nil || f.step.resp != nil && (f.cause.Kind == model.Status || f.cause.Kind == model.BodyBroken)
}

// value evaluates x on a path. A pointer or an error is 0 if it is nil, and else 1.
func (f *flow) value(x ast.Expr, s state) constant.Value {
	x = ast.Unparen(x)
	switch v := f.d.variable(x); {
	case f.d.info.Types[x].Value != nil:
		return f.d.info.Types[x].Value
	case !s.called:
		return constant.MakeUnknown()
	case f.d.info.Types[x].IsNil():
		return presence(false)
	case v != nil && v == f.step.resp:
		return presence(f.answered())
	case v != nil && v == f.step.err && !s.overwritten:
		return presence(!f.answered())
	case v != nil && isError(v.Type()) && v.Kind() != types.PackageVar && (f.cause == nil || f.cause.Kind == model.BodyBroken):
		return presence(f.cause != nil)
	case f.d.isStatus(x, f.step.resp) && f.answered():
		if f.cause != nil && f.cause.Kind == model.Status {
			return constant.MakeInt64(int64(f.cause.Code))
		}
		return constant.MakeInt64(200)
	}
	switch x := x.(type) {
	case *ast.UnaryExpr:
		if v := f.value(x.X, s); x.Op == token.NOT {
			return constant.UnaryOp(x.Op, v, 0)
		}
	case *ast.BinaryExpr:
		return binary(f.value(x.X, s), x.Op, f.value(x.Y, s))
	}
	return constant.MakeUnknown()
}

func presence(set bool) constant.Value {
	if set {
		return constant.MakeInt64(1)
	}
	return constant.MakeInt64(0)
}

func binary(x constant.Value, op token.Token, y constant.Value) constant.Value {
	switch op {
	case token.LAND, token.LOR:
		if decisive := op == token.LOR; isBool(x, decisive) || isBool(y, decisive) {
			return constant.MakeBool(decisive)
		}
		return constant.BinaryOp(x, op, y)
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		return compare(x, op, y)
	case token.QUO:
		if x.Kind() == constant.Int && y.Kind() == constant.Int && constant.Sign(y) != 0 {
			return constant.BinaryOp(x, token.QUO_ASSIGN, y) // integer division
		}
	}
	return constant.MakeUnknown()
}

// isStatus reports whether x is resp.StatusCode, or a variable that holds it.
func (d *Draft) isStatus(x ast.Expr, resp *types.Var) bool {
	x = d.valueOf(x)
	if call, ok := x.(*ast.CallExpr); ok {
		x = call.Fun
	}
	sel, ok := x.(*ast.SelectorExpr)
	return ok && resp != nil && sel.Sel.Name == "StatusCode" && d.variable(sel.X) == resp
}
