package summary

import (
	"go/types"
	"slices"
	"strings"
	"unicode"
)

// contextTakers remembers the answers of canTakeContext, which reads whole packages.
type contextTakers map[callee]bool

type callee struct {
	fn       *types.Func
	receiver types.Type
}

func (known contextTakers) has(c callee) bool {
	if _, ok := known[c]; !ok {
		known[c] = canTakeContext(c.fn, c.receiver)
	}
	return known[c]
}

// canTakeContext reports whether a library offers a way to give a context to what fn
// does. receiver is the type through which fn is called, if it is a method.
func canTakeContext(fn *types.Func, receiver types.Type) bool {
	if takesContext(fn) {
		return true
	}
	params := fn.Signature().Params()
	for i := range params.Len() {
		t := params.At(i).Type()
		if fn.Signature().Variadic() && i == params.Len()-1 {
			t = t.(*types.Slice).Elem()
		}
		if carriesContext(t) {
			return true
		}
	}
	// Query has QueryContext, DialTimeout has Dialer.DialContext, and Get has Do with a request.
	isForm := func(other *types.Func) bool {
		return takesContext(other) && firstWord(other.Name()) == firstWord(fn.Name()) || takesRequest(other) && other.Signature().Results().Len() == 2
	}
	if receiver != nil {
		return carriesContext(receiver) || slices.ContainsFunc(methods(receiver), isForm)
	}
	return slices.ContainsFunc(functions(fn.Pkg()), isForm)
}

// carriesContext reports whether a value of a library's type can be given a context:
// in a field, by a setter, or as it is made.
func carriesContext(t types.Type) bool {
	named, ok := types.Unalias(pointee(t)).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return false
	}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		for f := range fields.Fields() {
			if f.Exported() && isContext(f.Type()) {
				return true
			}
		}
	}
	// A setter takes nothing else. So do Ping and Close, but they can fail.
	if slices.ContainsFunc(methods(t), func(m *types.Func) bool { return m.Signature().Params().Len() == 1 && makes(m, nil) }) {
		return true
	}
	// Any other method of its own, such as BeginTx, uses the context itself.
	return slices.ContainsFunc(functions(named.Obj().Pkg()), func(f *types.Func) bool { return makes(f, named) && !slices.Contains(methods(t), f) })
}

// makes reports whether fn takes a context and cannot fail, and so keeps the context.
// If t is not nil, its result must be one.
func makes(fn *types.Func, t *types.Named) bool {
	results := fn.Signature().Results()
	switch {
	case !takesContext(fn) || results.Len() > 1:
		return false
	case results.Len() == 0:
		return t == nil
	case t == nil:
		return results.At(0).Type().String() != "error"
	}
	return types.Identical(pointee(results.At(0).Type()), t) || types.IsInterface(t) && types.AssignableTo(results.At(0).Type(), t) && t.Underlying().(*types.Interface).NumMethods() > 0
}

func pointee(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

func isContext(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == "Context" && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == "context"
}

func takesContext(fn *types.Func) bool {
	return slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), func(v *types.Var) bool { return isContext(v.Type()) })
}

// takesRequest reports whether fn takes only a request, or another value that hands out its context.
func takesRequest(fn *types.Func) bool {
	params := fn.Signature().Params()
	return params.Len() == 1 && slices.ContainsFunc(methods(params.At(0).Type()), func(m *types.Func) bool {
		return m.Signature().Results().Len() == 1 && isContext(m.Signature().Results().At(0).Type())
	})
}

// methods returns the exported methods of t, or of a pointer to it.
func methods(t types.Type) (all []*types.Func) {
	if !types.IsInterface(t) {
		t = types.NewPointer(pointee(t))
	}
	for m := range types.NewMethodSet(t).Methods() {
		if m.Obj().Exported() {
			all = append(all, m.Obj().(*types.Func))
		}
	}
	return all
}

// functions returns the exported functions and methods of a package.
func functions(pkg *types.Package) (all []*types.Func) {
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			all = append(all, obj)
		case *types.TypeName:
			if named, ok := obj.Type().(*types.Named); ok && obj.Exported() {
				all = slices.AppendSeq(all, named.Methods())
			}
		}
	}
	return slices.DeleteFunc(all, func(fn *types.Func) bool { return !fn.Exported() })
}

// firstWord returns the Dial of DialTimeout.
func firstWord(name string) string {
	if i := strings.IndexFunc(name[1:], unicode.IsUpper); i >= 0 {
		return name[:i+1]
	}
	return name
}
