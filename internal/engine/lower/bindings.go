package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/engine/ir"
)

// noteBinding records the methods that an instruction of the user's puts behind an interface.
func (l *lowerer) noteBinding(in ssa.Instruction) {
	switch in := in.(type) {
	case *ssa.MakeInterface:
		l.bind(in.Type(), in.X.Type())
	case *ssa.ChangeInterface:
		l.bind(in.Type(), in.X.Type())
	case *ssa.ChangeType:
		l.bind(in.Type(), in.X.Type())
	case *ssa.TypeAssert:
		l.bind(in.AssertedType, in.X.Type())
	}
}

// bindInstances does the same for the constraints of what the user's code instantiates.
func (l *lowerer) bindInstances() {
	for id, instance := range l.Info.Instances {
		generic, ok := l.Info.Uses[id]
		if !ok || !l.Own || l.inTest(id.Pos()) {
			continue
		}
		if t, ok := generic.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
			for i := range min(t.TypeParams().Len(), instance.TypeArgs.Len()) {
				l.bind(t.TypeParams().At(i).Constraint(), instance.TypeArgs.At(i))
			}
		}
	}
}

func (l *lowerer) bind(to, from types.Type) {
	iface, ok := to.Underlying().(*types.Interface)
	if !ok {
		return
	}
	for method := range iface.Methods() {
		key := FuncName(method.Origin())
		if pkg := ir.PackageOf(key); pkg == "" || l.Catalog.Covers(pkg) {
			continue
		}
		target, abstract := ir.AnyMethod, false
		found, _, _ := types.LookupFieldOrMethod(from, true, method.Pkg(), method.Name())
		if fn, ok := found.(*types.Func); ok {
			target, abstract = FuncName(fn.Origin()), types.IsInterface(fn.Signature().Recv().Type())
			if !abstract && l.staysLocal(fn.Origin()) {
				target = ir.LocalMethod
			}
		} else if !method.Exported() || l.mentionsProject(method.Signature()) {
			target = ir.AnyOwnMethod
		}
		w := l.writers[key]
		if target == key {
			continue
		} else if w == nil {
			w = &ir.Writers{Key: key}
			l.writers[key] = w
		}
		if i, known := slices.BinarySearch(w.Targets, target); !known {
			if w.Targets = slices.Insert(w.Targets, i, target); abstract {
				w.Abstract = append(w.Abstract, target)
				slices.Sort(w.Abstract)
			}
		}
	}
}

// staysLocal reports whether a method of another project's is known not to lead to the network.
func (l *lowerer) staysLocal(method *types.Func) bool {
	name := FuncName(method)
	if pkg := ir.PackageOf(name); ir.ProjectOf(pkg) == ir.ProjectOf(l.Pkg.Path()) || l.Catalog.Covers(pkg) || l.Catalog.Role(name, "") != ir.Unlisted {
		return false
	}
	// A package that was not read does not use the network.
	fn := l.Imports.Header(name)
	return fn == nil || !fn.Site.Own && !fn.Active()
}

// mentionsProject reports whether a signature has a type that is declared beside this package,
// which a library cannot name.
func (l *lowerer) mentionsProject(sig *types.Signature) bool {
	for _, list := range []*types.Tuple{sig.Params(), sig.Results()} {
		for v := range list.Variables() {
			if ir.ProjectOf(ir.PackageOf(TypeName(v.Type()))) == ir.ProjectOf(l.Pkg.Path()) {
				return true
			}
		}
	}
	return false
}
