package summary

import (
	"go/types"
	"slices"
	"strings"
	"unicode"
)

// contextTakers answers canTakeContext, which reads whole packages, and remembers what it has read.
type contextTakers struct {
	carriers map[types.Type]bool
	// forms are the exported functions of a package, or methods of a type, that take a context or a request.
	forms map[any][]*types.Func
}

func newContextTakers() *contextTakers {
	return &contextTakers{carriers: map[types.Type]bool{}, forms: map[any][]*types.Func{}}
}

// canTakeContext reports whether a library offers a way to give a context to what fn
// does. receiver is the type through which fn is called, if it is a method.
func (k *contextTakers) canTakeContext(fn *types.Func, receiver types.Type) bool {
	if takesContext(fn) {
		return true
	}
	params := fn.Signature().Params()
	for i := range params.Len() {
		t := params.At(i).Type()
		if fn.Signature().Variadic() && i == params.Len()-1 {
			t = t.(*types.Slice).Elem()
		}
		if k.carries(t) {
			return true
		}
	}
	// Query has QueryContext, DialTimeout has Dialer.DialContext, and Get has Do with a request.
	isForm := func(other *types.Func) bool {
		return firstWord(other.Name()) == firstWord(fn.Name()) && takesContext(other) || sendsRequest(other)
	}
	if receiver != nil {
		return k.carries(receiver) || slices.ContainsFunc(formsOf(k, pointee(receiver), methods), isForm)
	}
	return slices.ContainsFunc(formsOf(k, fn.Pkg(), functions), isForm)
}

func formsOf[T any](k *contextTakers, owner T, list func(T) []*types.Func) []*types.Func {
	if _, ok := k.forms[owner]; !ok {
		k.forms[owner] = slices.DeleteFunc(list(owner), func(fn *types.Func) bool { return !takesContext(fn) && !sendsRequest(fn) })
	}
	return k.forms[owner]
}

func (k *contextTakers) carries(t types.Type) bool {
	t = pointee(t)
	if _, ok := k.carriers[t]; !ok {
		k.carriers[t] = carriesContext(t)
	}
	return k.carriers[t]
}

// carriesContext reports whether a value of a library's type can be given a context:
// in a field, by a setter, or as it is made.
func carriesContext(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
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

// sendsRequest reports whether fn takes only a request, or another value that hands out its context, and has an answer.
// A transport only carries the requests of others.
func sendsRequest(fn *types.Func) bool {
	params := fn.Signature().Params()
	return fn.Name() != "RoundTrip" && params.Len() == 1 && fn.Signature().Results().Len() == 2 && slices.ContainsFunc(methods(params.At(0).Type()), func(m *types.Func) bool {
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
