package abs

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/ir"
)

// forgetDepth is how many pointers code that cannot be seen is taken to write through.
const forgetDepth = 2

// Forget forgets what code that cannot be seen may have changed through v.
// Fields that were not set become unknown, and those that were become defaults.
// With the mark Replaced, the objects in its fields are forgotten too.
func (h *Heap) Forget(v Value, marks Marks) { h.forget(v, marks, 0) }

// Overwrite notes that code which cannot be seen may have assigned to what pointer points to.
func (h *Heap) Overwrite(pointer Value, class ir.Class) {
	for _, alt := range Alternatives(pointer) {
		if c, ok := alt.(*Cell); ok {
			before := h.Load(c)
			if after := h.Unsettled(before, class); after != before {
				h.Store(c, after)
			}
		}
	}
}

// Unsettled returns v as it is after code that cannot be seen may have changed
// it, though nothing that it points to.
func (h *Heap) Unsettled(v Value, class ir.Class) Value { return h.unsettled(v, class, 0, forgetDepth) }

// Stale returns v, which is some state, as other turns or goroutines may have left it. A test of it
// explores both ways. Where they meet, that of v wins, so nothing that follows from v is lost.
func (h *Heap) Stale(v Value, class ir.Class) Value {
	list, isList := v.(*Slice)
	switch {
	case isList && list.length > 0:
		return list.Marked(Guess)
	case isList:
		return list.Marked(Soft)
	case IsUnknown(v):
		return v
	case class == ir.Slice && Chief(v) == Zero:
		return h.NewSlice(nil, Soft)
	case class == ir.Bool:
		if t := TruthOf(v); t.Firm == Certain {
			return Hedge(t)
		}
	case class == ir.Int, class == ir.Float:
		n := NumberOf(v, class)
		return n.With(n.Marks | Soft)
	case class == ir.String, v == Zero:
		return Hedge(v)
	}
	return v
}

func (h *Heap) forget(v Value, marks Marks, depth int) {
	switch v := Unbox(v).(type) {
	case *OneOf:
		for _, alt := range v.alternatives() {
			h.forget(alt, marks, depth)
		}
	case *Slice:
		if depth == 0 {
			for _, element := range h.Elements(v) {
				// rows.Scan(&a, &b) also fills in a library's struct, such as a string that may be null.
				if _, isInterface := element.(*Boxed); isInterface && marks&(Reply|Input) != 0 {
					h.forget(element, marks, 0)
				} else if isInterface {
					h.forget(element, marks, 1)
				}
			}
		}
	case *Cell:
		library := v.Type != "" && h.env.IsLibrarys(v.Type)
		if v.Class == ir.Chan || library && depth > 0 {
			return
		} else if library {
			marks &^= Replaced
		}
		before := h.Load(v)
		if after := h.unsettled(before, v.Class, marks, depth); after != before {
			h.Store(v, after)
		}
	}
}

// unsettled returns v itself if there is nothing left to forget.
func (h *Heap) unsettled(v Value, class ir.Class, marks Marks, depth int) Value {
	switch v := v.(type) {
	case *Record:
		h.Steps += len(v.Fields)
		r := &Record{Base: h.unsettled(v.Base, ir.Struct, marks, depth), Type: v.Type, Made: v.Made, Fields: make([]Field, len(v.Fields))}
		changed := r.Base != v.Base
		for i, f := range v.Fields {
			r.Fields[i] = Field{f.Name, h.unsettled(f.Value, 0, marks, depth)}
			changed = changed || r.Fields[i].Value != f.Value
		}
		if !changed {
			return v
		}
		return r
	case *Unknown:
		if marks&Spreading&^v.Marks == 0 {
			return v
		}
	case *Number:
		if more := Soft | marks&Spreading; !v.IsZero() && v.Marks&more == more {
			return v
		} else if !v.IsZero() {
			return v.With(v.Marks | more)
		}
	case Text:
		if marks&Spreading == 0 && v != "" {
			return Hedge(v)
		}
	case Constant, *Truth, Tuple:
	case *Slice:
		switch {
		case marks&Spreading != 0 || v.length == 0: // like nil, an empty list is no default
		case v.marks&Guess != 0:
			return v
		default:
			return v.Marked(Guess)
		}
	default:
		if marks&Replaced != 0 && h.isStrategy(v) {
			return h.orUnknown(v, class, marks&^Replaced|Callers)
		} else if marks&Replaced != 0 {
			return h.NewUnknown(class, marks|Callers)
		}
		if _, pointer := v.(*Cell); pointer && depth < forgetDepth {
			h.forget(v, marks, depth+1)
		}
		return v
	}
	return h.NewUnknown(class, marks&^Replaced)
}

// isStrategy reports whether v is a function, or an object that like one only works
// something out. A client is none: the option that replaces it is what gives it a timeout.
func (h *Heap) isStrategy(v Value) bool {
	b, ok := Chief(v).(*Boxed)
	return IsFunc(v) || ok && h.env.IsPlain(b.Type)
}

// orUnknown returns a function or an object that is a default: another may have been put in its place.
func (h *Heap) orUnknown(v Value, class ir.Class, marks Marks) Value {
	if slices.ContainsFunc(Alternatives(v), IsUnknown) {
		return v
	}
	return h.Join(v, h.NewUnknown(class, marks), 0)
}

// Defaults returns what v can be but for what a caller may put in its place, unless that is all.
func Defaults(v Value) []Value {
	all := Alternatives(v)
	if len(all) == 1 {
		return all
	}
	known := slices.DeleteFunc(slices.Clone(all), IsCallers)
	if len(known) == 0 {
		return all
	}
	return known
}
