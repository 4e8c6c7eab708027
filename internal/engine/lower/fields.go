package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/engine/ir"
)

// fieldOf returns field i of the struct that t is or points to, with the
// struct's name. The field is nil if t is a type parameter.
func fieldOf(t types.Type, i int) (owner string, field *types.Var) {
	t = pointee(t)
	if s, ok := t.Underlying().(*types.Struct); ok {
		field = s.Field(i)
	}
	return TypeName(t), field
}

// fieldKey returns the key of a field if only this package can write it and
// its writers are worth tracking, and otherwise "".
func (l *lowerer) fieldKey(owner string, field *types.Var) string {
	if owner == "" || field.Pkg() != l.Pkg {
		return ""
	}
	switch class := l.class(field.Type()); {
	case class == ir.String, class == ir.Slice && !l.isPolicySlice(field.Type()), class == ir.Error, class == ir.Other:
		return ""
	case field.Exported() && (l.isExposed(owner) && !field.Embedded() || class.Scalar() || class == ir.Slice || class == ir.Struct || class == ir.Map):
		// Decoders fill in exported data. But only an importer who can get at the struct wires it.
		return ""
	}
	return owner + "." + field.Name()
}

// isPolicySlice reports whether t could be a list of statuses, or of a library's options.
func (l *lowerer) isPolicySlice(t types.Type) bool {
	elem := t.Underlying().(*types.Slice).Elem()
	name := TypeName(elem)
	return l.class(elem) == ir.Int && name != ":byte" && name != ":uint8" ||
		strings.HasSuffix(name, "Option") && l.Catalog.Covers(ir.PackageOf(name))
}

// holdsPlugins reports whether t is a list or a map of implementations of an interface, or of
// hooks: functions that can fail, by themselves or in a struct with their names.
func (l *lowerer) holdsPlugins(t types.Type) bool {
	collection, ok := t.Underlying().(interface{ Elem() types.Type })
	if !ok || !l.class(t).Collection() {
		return false
	}
	switch elem := collection.Elem().Underlying().(type) {
	case *types.Interface:
		return l.class(collection.Elem()) == ir.Interface && elem.NumMethods() > 0
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(elem.Fields()), func(f *types.Var) bool { return l.isHook(f.Type()) })
	}
	return l.isHook(collection.Elem())
}

func (l *lowerer) isHook(t types.Type) bool {
	sig, ok := t.Underlying().(*types.Signature)
	return ok && slices.ContainsFunc(slices.Collect(sig.Results().Variables()), func(v *types.Var) bool { return l.class(v.Type()) == ir.Error })
}

// isLibraryEmbed reports whether a field is embedded in a catalogued type. The
// catalog treats both as one object: a sqlx.DB is its sql.DB.
func (l *lowerer) isLibraryEmbed(field *types.Var) bool {
	return field != nil && field.Embedded() && field.Pkg() != l.Pkg && l.Catalog.Covers(field.Pkg().Path())
}

// isSection reports whether the user's code has read v from a field that a decoder fills with an optional
// struct, such as one backend's settings. A test of it for nil makes a choice.
func (b *body) isSection(v ssa.Value) bool {
	var holder types.Type
	var index int
	if load, ok := v.(*ssa.UnOp); ok {
		v = load.X
	}
	switch v := v.(type) {
	case *ssa.FieldAddr:
		holder, index = v.X.Type(), v.Field
	case *ssa.Field:
		holder, index = v.X.Type(), v.Field
	default:
		return false
	}
	s, ok := pointee(holder).Underlying().(*types.Struct)
	if !ok || !b.fn.Site.Own || s.Tag(index) == "" || strings.Contains(s.Tag(index), `"-"`) {
		return false
	}
	section := s.Field(index).Type()
	_, isStruct := pointee(section).Underlying().(*types.Struct)
	return isStruct && !b.Catalog.Covers(ir.PackageOf(strings.TrimPrefix(TypeName(section), "*")))
}
