package abs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/resilint/resilint/internal/engine/ir"
)

// environment has no libraries, and knows nothing of any package variable.
type environment struct{ overflows int }

func (*environment) Stored(key string, class ir.Class, _ bool) Value {
	return &Unknown{Object: Eternal(), ID: Hash(key), Class: class, Marks: Callers}
}
func (*environment) IsLibrarys(string) bool { return false }
func (*environment) IsPlain(string) bool    { return false }
func (e *environment) Overflow()            { e.overflows++ }

func newHeap() *Heap { return NewHeap(new(environment)) }

// object returns a new variable, which describe shows as &name.
func object(h *Heap, name string) *Cell {
	c := h.NewCell(ir.Pointer, "")
	c.name = name
	return c
}

var markNames = strings.Fields(`Random Opaque Failure Reply Input Clock Grows Stepped Tally Ending Keyed Digested Bulk
	Guess Soft Counted Sized Span Presumed varies MayBeZero ranged settable Callers Given Replaced Foreign Carried Cached Moved Crowded`)

func describeMarks(marks Marks) (s string) {
	for i, name := range markNames {
		if marks&(1<<i) != 0 {
			s += "+" + name
		}
	}
	return s
}

// describe writes out all that is known of a value, but for the identities of what is
// unknown, the classes that unknowns learn in use, and the order of alternatives and
// fields. Two values are equivalent if they read the same.
func describe(h *Heap, v Value) string {
	each := func(values []Value) (parts []string) {
		for _, v := range values {
			parts = append(parts, describe(h, v))
		}
		return parts
	}
	switch v := v.(type) {
	case nil:
		return "nothing"
	case Constant:
		return [...]string{"zero", "other"}[v]
	case Text:
		return fmt.Sprintf("%q", string(v))
	case *Number:
		s := fmt.Sprint(v.N)
		if v.IsFloat {
			s = fmt.Sprintf("%.1f", v.F)
		}
		if v.Marks&ranged != 0 {
			s += fmt.Sprintf("[%d,%d]", v.least, v.most)
		}
		return s + describeMarks(v.Marks&^ranged)
	case *Truth:
		if v.Firm == Open {
			return "open" + describeMarks(v.Marks)
		}
		return fmt.Sprint([...]string{Expected: "expected ", Likely: "likely ", Certain: ""}[v.Firm], v.Value, describeMarks(v.Marks))
	case *Unknown:
		return "?" + v.Text + describeMarks(v.Marks)
	case *Cell:
		return "&" + v.name
	case *Closure:
		return "func " + v.Name
	case *Error:
		return "error " + v.Text + describeMarks(v.Marks)
	case *Boxed:
		return v.Type + "(" + describe(h, v.Value) + ")" + describeMarks(v.Marks)
	case Tuple:
		return "(" + strings.Join(each(v), ", ") + ")"
	case *Slice:
		return "[" + strings.Join(each(h.Elements(v)), ", ") + "]" + describeMarks(v.marks)
	case *OneOf:
		values, marks := slices.DeleteFunc(slices.Clone(v.values), isUnknown), v.marks
		if unknowns := slices.DeleteFunc(slices.Clone(v.values), func(v Value) bool { return !isUnknown(v) }); len(unknowns) > 0 {
			// Without their identities they are one, and so is the choice between them.
			values, marks = append(values, &Unknown{Marks: MarksOf(&OneOf{values: unknowns}) | marks, Text: unknowns[0].(*Unknown).Text}), 0
		}
		if len(values) == 1 {
			return describe(h, values[0])
		}
		return "{" + strings.Join(slices.Sorted(slices.Values(each(values))), " | ") + "}" + describeMarks(marks)
	case *Record:
		var fields []string
		for _, f := range v.Fields {
			fields = append(fields, f.Name+": "+describe(h, f.Value))
		}
		if slices.Sort(fields); v.Made.Func != nil {
			fields = append(fields, fmt.Sprintf("made in %s:%d", v.Made.Func.Name, v.Made.At.Line))
		}
		return v.Type + "{" + strings.Join(append(fields, "else "+describe(h, v.Base)), ", ") + "}"
	}
	panic(fmt.Sprintf("cannot describe a %T", v))
}

// An example is a value, and how it should read.
type example struct {
	name string
	got  Value
	want string
}

func check(t *testing.T, h *Heap, examples []example) {
	t.Helper()
	for _, e := range examples {
		if got := describe(h, e.got); got != e.want {
			t.Errorf("%s: got %s, want %s", e.name, got, e.want)
		}
	}
}
