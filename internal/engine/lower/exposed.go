package lower

import (
	"go/token"
	"go/types"

	"github.com/resilint/resilint/internal/engine/ir"
)

// isExposed reports whether an importer can get at the fields of one of the package's types.
func (l *lowerer) isExposed(typeName string) bool {
	if l.Pkg.Name() == "main" {
		return false
	} else if !l.Own || token.IsExported(ir.BaseName(typeName)) {
		return true
	}
	if l.exposed == nil {
		l.exposed = map[string]bool{}
		for _, name := range l.Pkg.Scope().Names() {
			if obj := l.Pkg.Scope().Lookup(name); obj.Exported() && !l.inTest(obj.Pos()) {
				l.expose(obj.Type())
			}
		}
	}
	return l.exposed[typeName]
}

// expose notes the package's types that a user of t can get hold of.
func (l *lowerer) expose(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for arg := range t.TypeArgs().Types() {
			l.expose(arg)
		}
		if t.Obj().Pkg() != l.Pkg || l.exposed[TypeName(t)] {
			return
		}
		l.exposed[TypeName(t)] = true
		l.expose(t.Underlying())
		for m := range t.Methods() {
			if m.Exported() && !l.inTest(m.Pos()) {
				l.expose(m.Type())
			}
		}
	case *types.Struct:
		for f := range t.Fields() {
			if f.Exported() || f.Embedded() {
				l.expose(f.Type())
			}
		}
	case *types.Interface:
		for m := range t.Methods() {
			l.expose(m.Type())
		}
	case *types.Signature:
		l.expose(t.Params())
		l.expose(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			l.expose(v.Type())
		}
	case interface{ Elem() types.Type }:
		l.expose(t.Elem())
	}
}
