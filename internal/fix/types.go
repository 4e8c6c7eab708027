package fix

import (
	"go/ast"
	"go/types"
	"slices"
)

// namedOf returns the name of t or of what it points to, or nil.
func namedOf(t types.Type) *types.TypeName {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// isType reports whether t, or what it points to, has one of the names, such as "net/http.Client".
func isType(t types.Type, names ...string) bool {
	named := namedOf(t)
	return named != nil && named.Pkg() != nil && slices.Contains(names, named.Pkg().Path()+"."+named.Name())
}

func isError(t types.Type) bool {
	return t != nil && types.Identical(t, types.Universe.Lookup("error").Type())
}

func isContext(t types.Type) bool { return isType(t, "context.Context") }

func isDuration(t types.Type) bool { return isType(t, "time.Duration") }

func isRequest(t types.Type) bool { return isType(t, "net/http.Request") }

// member returns the exported field or method of t that has the name, or nil.
func member(t types.Type, name string) types.Object {
	if t == nil {
		return nil
	}
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return obj
}

// resultTypes returns the types of the values that x yields.
func (d *Draft) resultTypes(x ast.Expr) (results []types.Type) {
	tuple, ok := d.info.TypeOf(x).(*types.Tuple)
	if !ok {
		return []types.Type{d.info.TypeOf(x)}
	}
	for v := range tuple.Variables() {
		results = append(results, v.Type())
	}
	return results
}

// spreads reports whether call is f(g()), in which g yields all of several arguments.
func (d *Draft) spreads(call *ast.CallExpr) bool {
	return len(call.Args) == 1 && len(d.resultTypes(call.Args[0])) > 1
}

// argument returns the last argument of call whose parameter has a matching type, or nil.
func (d *Draft) argument(call *ast.CallExpr, match func(types.Type) bool) ast.Expr {
	sig, ok := d.info.TypeOf(call.Fun).Underlying().(*types.Signature)
	if !ok || d.spreads(call) {
		return nil
	}
	for i, arg := range slices.Backward(call.Args) {
		if i < sig.Params().Len() && match(sig.Params().At(i).Type()) {
			return arg
		}
	}
	return nil
}
