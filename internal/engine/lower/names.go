package lower

import (
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

func objectName(obj types.Object) string {
	if obj.Pkg() == nil {
		return ":" + obj.Name()
	}
	return obj.Pkg().Path() + ":" + obj.Name()
}

// TypeName returns the name of a named type or of a pointer to one, without
// type arguments. Other types have none.
func TypeName(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		if name := TypeName(t.Elem()); name != "" {
			return "*" + name
		}
	case *types.Named:
		return objectName(t.Obj())
	case *types.Basic:
		return ":" + t.Name()
	}
	return ""
}

// FuncName returns the name of a declared function or method.
func FuncName(fn *types.Func) string {
	recv := fn.Signature().Recv()
	if recv == nil {
		return objectName(fn)
	}
	owner := strings.TrimPrefix(TypeName(recv.Type()), "*")
	if owner == "" {
		owner = ":interface"
	}
	return owner + "." + fn.Name()
}

func (l *lowerer) funcName(fn *ssa.Function) string {
	name, ok := l.names[fn]
	if ok {
		return name
	}
	obj, declared := fn.Object().(*types.Func)
	switch {
	case fn.Parent() != nil:
		name = l.funcName(fn.Parent()) + fn.Name()[strings.LastIndex(fn.Name(), "$"):]
	case declared && (obj.Name() != "init" || obj.Signature().Recv() != nil):
		name = FuncName(obj.Origin())
	default:
		name = l.Pkg.Path() + ":" + fn.Name()
	}
	l.names[fn] = name
	return name
}

func globalName(g *ssa.Global) string { return g.Pkg.Pkg.Path() + ":" + g.Name() }

// boxedName is like TypeName, but tells unnamed types apart.
func boxedName(t types.Type) string {
	t = canonical(t)
	if name := TypeName(t); name != "" {
		return name
	}
	return ":" + strings.ReplaceAll(types.TypeString(t, (*types.Package).Name), "interface{}", "any")
}

// canonical returns t without aliases and names of parameters, so that identical types are spelt alike.
func canonical(t types.Type) types.Type {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()]
	case *types.Pointer:
		return types.NewPointer(canonical(t.Elem()))
	case *types.Slice:
		return types.NewSlice(canonical(t.Elem()))
	case *types.Map:
		return types.NewMap(canonical(t.Key()), canonical(t.Elem()))
	case *types.Signature:
		return types.NewSignatureType(nil, nil, nil, unnamed(t.Params()), unnamed(t.Results()), t.Variadic())
	default:
		return t
	}
}

func unnamed(tuple *types.Tuple) *types.Tuple {
	var vars []*types.Var
	for v := range tuple.Variables() {
		vars = append(vars, types.NewParam(token.NoPos, nil, "", canonical(v.Type())))
	}
	return types.NewTuple(vars...)
}
