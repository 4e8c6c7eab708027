package metamorphic

import (
	"go/ast"
	"go/types"
	"strings"
)

// detours return their argument, after keeping it in various places.
var detours = []string{
	"func %s[T any](v T) T { h := &struct{ held T }{}; h.held = v; return h.held }",
	"func %s[T any](v T) T { var list []T; list = append(list, v); return list[len(list)-1] }",
	`func %s[T any](v T) T { table := map[string]T{"main": v}; return table["main"] }`,
	"func %s[T any](v T) T { get := func() T { return v }; return get() }",
	"func %s[T any](v T) (out T) { func(p *T) { *p = v }(&out); return out }",
}

// takeDetours passes half of all arguments and receivers through a function that returns them.
func takeDetours(p *pkg) {
	for _, f := range p.files {
		for _, call := range nodes[*ast.CallExpr](f.File) {
			for _, arg := range p.operands(call) {
				v := p.Types[arg]
				if _, several := v.Type.(*types.Tuple); several || !v.IsValue() || v.Value != nil || v.IsNil() || !p.Types[call.Fun].IsValue() || !p.sometimes() {
					continue
				}
				// An answer that is stored may be read later, so a loop that gets it is no longer a probe.
				if name := types.TypeString(v.Type, nil); strings.HasSuffix(name, "net/http.Response") || name == "io.ReadCloser" {
					continue
				}
				name := p.newName()
				f.appended = append(f.appended, f.write(arg.Pos(), "\n"+detours[p.rand.IntN(len(detours))]+"\n", name))
				f.changes[arg] = func() text { return join(f.write(arg.Pos(), "%s(", name), f.inside(arg), f.write(arg.End()-1, ")")) }
			}
		}
	}
}

// operands returns the arguments of a call, and its receiver if a copy of that is as good.
func (p *pkg) operands(call *ast.CallExpr) []ast.Expr {
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && p.Types[method.X].IsValue() {
		switch p.TypeOf(method.X).Underlying().(type) {
		case *types.Pointer, *types.Interface:
			return append([]ast.Expr{method.X}, call.Args...)
		}
	}
	return call.Args
}
