package abs

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/ir"
)

// A OneOf is a set of values, of which the path taken decides one.
type OneOf struct {
	values []Value
	marks  Marks
	weight int32 // once it has been asked for
}

// Identity implements Value.
func (o *OneOf) Identity() (id ID) {
	for _, v := range o.values {
		id += Mix(v.Identity(), 7)
	}
	return id
}

func isConstant(v Value) bool {
	_, ok := v.(Constant)
	return ok
}

// Alternatives returns what v can be, leaving out nil unless that is all. The
// result is not to be changed.
func Alternatives(v Value) []Value {
	choice, ok := v.(*OneOf)
	if !ok {
		return []Value{v}
	}
	return choice.alternatives()
}

var onlyZero = []Value{Zero}

// alternatives relies on the constants being last.
func (o *OneOf) alternatives() []Value {
	n := len(o.values)
	for n > 0 && isConstant(o.values[n-1]) {
		n--
	}
	if n == 0 {
		return onlyZero
	}
	return o.values[:n:n]
}

// IsHedged reports whether o may also be something else: see Hedge.
func (o *OneOf) IsHedged() bool { return slices.Contains(o.values, other) }

// Among returns the value that is one of some of o's alternatives.
func (o *OneOf) Among(values []Value) Value {
	if len(values) == 1 {
		return values[0]
	}
	return &OneOf{values: values, marks: o.marks}
}

// Chief returns the alternative that says most about v, for a consumer that can
// take only one. Which that is does not depend on the order in which paths met.
func Chief(v Value) Value {
	choice, ok := v.(*OneOf)
	if !ok {
		return v
	}
	values := choice.alternatives()
	chief := values[0]
	for _, alt := range values[1:] {
		if precedes(alt, chief) {
			chief = alt
		}
	}
	return chief
}

// Newest returns the alternative that was made last, or v if none is an object.
func Newest(v Value) Value {
	newest, born := v, Serial(0)
	for _, alt := range Alternatives(v) {
		if c, ok := Unbox(alt).(*Cell); ok && c.Born > born {
			newest, born = alt, c.Born
		}
	}
	return newest
}

// precedes puts what is known before what is not, and then the older first.
func precedes(a, b Value) bool {
	a, b = Unbox(a), Unbox(b)
	_, unknownA := a.(*Unknown)
	if _, unknownB := b.(*Unknown); unknownA != unknownB {
		return unknownB
	}
	x, okX := a.(interface{ object() *Object })
	y, okY := b.(interface{ object() *Object })
	return okX && okY && x.object().Born < y.object().Born
}

func (o *Object) object() *Object { return o }

// Concrete returns the chief value inside an interface value.
func Concrete(v Value) Value { return Chief(Unbox(Chief(v))) }

// Hedge returns v such that tests on it go its way but explore the other too.
func Hedge(v Value) Value {
	switch v := v.(type) {
	case *Truth:
		return &Truth{Value: v.Value, Firm: min(v.Firm, Likely), Marks: v.Marks}
	case *Number, *Unknown, *Slice, *Record, Tuple:
		return v
	case *OneOf:
		if v.IsHedged() {
			return v
		}
		return &OneOf{values: append(slices.Clip(v.values), other), marks: v.marks}
	}
	return &OneOf{values: []Value{v, other}}
}

// DynamicType returns the type of an interface value or object, with any star,
// and the concrete value. The type is empty if it is not known.
func DynamicType(v Value) (string, Value) {
	switch v := v.(type) {
	case *Boxed:
		return v.Type, v.Value
	case *Cell:
		if v.Type != "" {
			return "*" + v.Type, v
		}
	case *Record:
		return v.Type, v
	}
	return "", v
}

// TypeOf returns the name of the type of v, without any star. It is empty if that is not known.
func TypeOf(v Value) string {
	v = Chief(v)
	if c, ok := v.(*Cell); ok {
		return c.Type
	}
	typ, _ := DynamicType(v)
	return strings.TrimPrefix(typ, "*")
}

// IsUnknown reports whether nothing is known about anything that v can be.
func IsUnknown(v Value) bool {
	_, ok := Concrete(v).(*Unknown)
	return ok
}

// IsCallers reports whether v is an unknown that a caller supplies.
func IsCallers(v Value) bool { return IsUnknown(v) && MarksOf(v)&Callers != 0 }

// IsClass reports whether v is an unknown value of a class.
func IsClass(v Value, class ir.Class) bool {
	u, ok := v.(*Unknown)
	return ok && u.Class == class
}

// Classed tells an unknown its class, which shows only when it is used.
func Classed(v Value, class ir.Class) Value {
	if u, ok := v.(*Unknown); ok && (u.Class == 0 || u.Class == ir.Other) {
		u.Class = class
	}
	return v
}

// FuncOf returns the function that v can be, or nil if its code is not known.
func FuncOf(v Value) *Closure {
	c, _ := Concrete(v).(*Closure)
	return c
}

// FuncName returns the name of the function that FuncOf gives, or "".
func FuncName(v Value) string {
	if c := FuncOf(v); c != nil {
		return c.Name
	}
	return ""
}

// IsFunc reports whether v can be a function whose code is known.
func IsFunc(v Value) bool { return FuncOf(v) != nil }

// IsSet reports whether v can be anything but zero. An unknown value counts as set.
func IsSet(v Value) bool {
	switch v := v.(type) {
	case Constant:
		return false
	case *OneOf:
		return slices.ContainsFunc(v.alternatives(), IsSet)
	case *Number:
		return !v.IsZero() && v.Marks&MayBeZero == 0
	case *Truth:
		return v.Value || v.Firm == Open
	case Text:
		return v != ""
	}
	return true
}

// Or returns v if it is set, and otherwise fallback.
func Or(v, fallback Value) Value {
	if IsSet(v) {
		return v
	}
	return fallback
}
