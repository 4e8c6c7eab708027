package lower

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/ir"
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
		name = l.pkg.Path() + ":" + fn.Name()
	}
	l.names[fn] = name
	return name
}

func (l *lowerer) class(t types.Type) ir.Class {
	class, ok := l.classes[t]
	if !ok {
		name := TypeName(t)
		if s, isSlice := t.(*types.Slice); isSlice {
			name = "[]" + TypeName(s.Elem())
		}
		if class, ok = l.Catalog.Class(name); !ok {
			class = structuralClass(t)
		}
		l.classes[t] = class
	}
	return class
}

func structuralClass(t types.Type) ir.Class {
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return ir.Other
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		switch info := t.Info(); {
		case info&types.IsBoolean != 0:
			return ir.Bool
		case info&types.IsInteger != 0:
			return ir.Int
		case info&types.IsFloat != 0:
			return ir.Float
		case info&types.IsString != 0:
			return ir.String
		}
	case *types.Signature:
		return ir.Function
	case *types.Pointer:
		return ir.Pointer
	case *types.Interface:
		return ir.Interface
	case *types.Struct, *types.Array:
		return ir.Struct
	case *types.Slice:
		return ir.Slice
	case *types.Map:
		return ir.Map
	case *types.Chan:
		return ir.Chan
	}
	return ir.Other
}

func (l *lowerer) tupleClasses(tuple *types.Tuple) ir.Classes {
	classes := make([]byte, tuple.Len())
	for i := range classes {
		classes[i] = byte(l.class(tuple.At(i).Type()))
	}
	return ir.Classes(classes)
}

func classesOf[V ssa.Value](l *lowerer, values []V) ir.Classes {
	classes := make([]byte, len(values))
	for i, v := range values {
		classes[i] = byte(l.class(v.Type()))
	}
	return ir.Classes(classes)
}

// pointee returns what t points to, or t itself.
func pointee(t types.Type) types.Type {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

// fieldOf returns field i of the struct that t is or points to, with the
// struct's name. The field is nil if t is a type parameter.
func fieldOf(t types.Type, i int) (owner string, field *types.Var) {
	t = pointee(t)
	if s, ok := t.Underlying().(*types.Struct); ok {
		field = s.Field(i)
	}
	return TypeName(t), field
}

// fieldKey returns the key of a field if only this package can write it.
func (l *lowerer) fieldKey(owner string, field *types.Var) string {
	if owner == "" || field.Pkg() != l.pkg {
		return ""
	}
	switch class := l.class(field.Type()); {
	case class == ir.String, class == ir.Slice && !l.isIntSlice(field.Type()), class == ir.Error, class == ir.Other:
		return ""
	case field.Exported() && (l.pkg.Name() != "main" && !field.Embedded() || class.Scalar() || class == ir.Slice || class == ir.Struct || class == ir.Map):
		// Decoders fill in exported data. But nobody imports main to wire it.
		return ""
	}
	return owner + "." + field.Name()
}

// isIntSlice reports whether t could be a list of statuses.
func (l *lowerer) isIntSlice(t types.Type) bool {
	elem := t.Underlying().(*types.Slice).Elem()
	return l.class(elem) == ir.Int && TypeName(elem) != ":byte" && TypeName(elem) != ":uint8"
}

// isLibraryEmbed reports whether a field is embedded in a catalogued type. The
// catalog treats both as one object: a sqlx.DB is its sql.DB.
func (l *lowerer) isLibraryEmbed(field *types.Var) bool {
	return field != nil && field.Embedded() && field.Pkg() != l.pkg && l.Catalog.Covers(field.Pkg().Path())
}
