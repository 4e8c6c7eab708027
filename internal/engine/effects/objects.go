package effects

import (
	"maps"
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A library's object is a variable with fields. A model may use the real fields,
// which the user's code also reads and writes, or make up its own.

func (c *Call) newObject(typ string) *abs.Cell {
	cell := c.w.M.Heap.NewCell(ir.Struct, typ)
	cell.Made, cell.For = c.w.M.Frame.Here(), c.w.M.Frame.OnBehalfOf()
	return cell
}

// New returns a pointer to a new zero value of the named struct type.
func (c *Call) New(typ string) abs.Value { return c.newObject(typ) }

// NewDefault is New for the default client in a library's variable.
func (c *Call) NewDefault(typ string) abs.Value {
	client := c.newObject(typ)
	client.Lent = true
	return client
}

// NewWith is like New, with some fields set.
func (c *Call) NewWith(typ string, fields map[string]abs.Value) abs.Value {
	object := c.newObject(typ)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		c.w.M.Heap.Write(object.Kid(name, "", 0), fields[name])
	}
	return object
}

// NewLike returns a new object whose fields start as those of value, which may be unknown.
func (c *Call) NewLike(typ string, value abs.Value) abs.Value {
	object := c.newObject(typ)
	c.w.M.Heap.Write(object, value)
	return object
}

// Clone returns a new object with the fields of the one that pointer points to.
func (c *Call) Clone(pointer abs.Value) abs.Value {
	h := c.w.M.Heap
	original, contents := h.CellAt(pointer), c.Load(pointer)
	clone := h.NewCell(ir.Struct, original.Type)
	clone.Made, clone.For = h.MadeAt(original), original.For
	h.Write(clone, contents)
	return clone
}

// Load returns *pointer.
func (c *Call) Load(pointer abs.Value) abs.Value { return c.w.M.Heap.Through(pointer, c.w.M.Heap.Load) }

// Store sets *pointer.
func (c *Call) Store(pointer, v abs.Value) { c.w.M.Store(pointer, v, abs.Place{}) }

// Get follows a path of fields from a struct or a pointer to one.
func (c *Call) Get(v abs.Value, fields ...string) abs.Value {
	for _, name := range fields {
		v = get(c.w.M.Heap, v, name)
	}
	return v
}

func get(h *abs.Heap, v abs.Value, name string) (joined abs.Value) {
	switch v := abs.Unbox(v).(type) {
	case *abs.OneOf:
		for _, alt := range abs.Alternatives(v) {
			joined = h.Join(joined, get(h, alt, name), 0)
		}
		return joined
	case *abs.Record, abs.Constant:
		return h.Project(v, name, "", 0)
	default:
		return h.Load(h.CellAt(v).Kid(name, "", 0))
	}
}

// Set sets a field of the object that pointer points to.
func (c *Call) Set(pointer abs.Value, field string, v abs.Value) { c.w.set(pointer, field, v) }

func (w *World) set(pointer abs.Value, field string, v abs.Value) {
	m := w.M
	m.Store(m.Heap.Through(pointer, func(cell *abs.Cell) abs.Value { return cell.Kid(field, "", 0) }), v, m.Frame.Here())
}

// Add appends to the list in a field of an object.
func (c *Call) Add(pointer abs.Value, field string, values ...abs.Value) {
	c.Set(pointer, field, c.Make.Slice(append(c.List(pointer, field), values...)...))
}

// List returns the known elements of the list in a field of an object.
func (c *Call) List(object abs.Value, field string) []abs.Value {
	if list, ok := abs.Chief(c.Get(object, field)).(*abs.Slice); ok {
		return c.Elements(list)
	}
	return nil
}

// Elements returns the elements of a slice. One unknown stands for those of an unknown slice.
func (c *Call) Elements(v abs.Value) []abs.Value { return c.w.M.Heap.Elements(v) }

// Entries returns what a map holds under constant string keys, and whether that is all.
func (c *Call) Entries(table abs.Value) (keys []string, values []abs.Value, complete bool) {
	return c.w.M.Heap.Entries(table)
}

// Decode has unknown data fill in what pointer points to. from is its source.
func (c *Call) Decode(pointer, from abs.Value) {
	h, marks := c.w.M.Heap, abs.MarksOf(from)&(abs.Reply|abs.Input|abs.Failure)|c.w.foreign()
	for _, target := range abs.Alternatives(pointer) {
		// Given the address of an interface that holds a pointer, a decoder fills in what that points to.
		if variable, ok := abs.Unbox(target).(*abs.Cell); ok {
			for _, held := range abs.Alternatives(h.Shallow(variable)) {
				if _, boxed := held.(*abs.Boxed); boxed {
					h.Forget(held, marks)
				}
			}
		}
		h.Forget(target, marks)
	}
}

// Global returns the value of a package variable that holds a pointer or an interface.
func (c *Call) Global(name string) abs.Value { return c.w.M.Heap.Load(c.w.M.Global(name, ir.Pointer)) }

// IsUsers reports whether v can be something whose methods have summaries, rather than models.
func (c *Call) IsUsers(v abs.Value) bool { return c.w.isUsers(v) }

func (w *World) isUsers(v abs.Value) bool {
	return slices.ContainsFunc(abs.Alternatives(v), func(alt abs.Value) bool { return w.M.Program.Type(abs.TypeOf(alt)) != nil })
}

// HasMethod reports whether v is of a type that is summarised, and has a method of that name.
func (c *Call) HasMethod(v abs.Value, method string) bool {
	typ, _ := abs.DynamicType(v)
	return c.IsUsers(v) && interp.HasMethod(c.w.M.Program, typ, method).Value
}

// Seen reports whether the making of an object was seen, so that the fields
// that are not set are known to be zero.
func (c *Call) Seen(object abs.Value) bool {
	h := c.w.M.Heap
	cell, isCell := abs.Concrete(object).(*abs.Cell)
	return vagueness(h, object) == 0 && (!isCell || !copiesUnseen(h.Shallow(cell)))
}

// copiesUnseen reports whether a struct may be a copy, with some fields changed, of one that is not seen.
func copiesUnseen(contents abs.Value) bool {
	r, ok := abs.Chief(contents).(*abs.Record)
	return ok && slices.ContainsFunc(abs.Alternatives(r.Base), abs.IsUnknown)
}

// Site returns where an object was made, if that is known.
func (c *Call) Site(object abs.Value) trace.Site {
	switch object := abs.Concrete(object).(type) {
	case *abs.Cell:
		return c.w.M.Heap.MadeAt(object).Site()
	case *abs.Record:
		return object.Made.Site()
	}
	return trace.Site{}
}

// SetSite returns where a field of an object was last set, or else where it was made.
func (c *Call) SetSite(object abs.Value, field string) trace.Site {
	return c.w.setAt(object, field).Site()
}

func (w *World) setAt(object abs.Value, field string) abs.Place {
	h := w.M.Heap
	cell := h.CellAt(object)
	for _, at := range [2]abs.Place{h.SetAt(cell, field), h.MadeAt(cell)} {
		if at.Func != nil {
			return at
		}
	}
	return w.M.Frame.Here()
}

// Current returns what a pointer can be, less an object that stands for those of
// other calls when this call has made its own at the same place. Both come from a
// cache, and only the second shows the settings that go with this call's key.
func (c *Call) Current(pointer abs.Value) abs.Value {
	objects := abs.Alternatives(pointer)
	return c.Make.OneOf(slices.DeleteFunc(slices.Clone(objects), func(v abs.Value) bool {
		standIn, ok := v.(*abs.Cell)
		return ok && standIn.Shared && slices.ContainsFunc(objects, func(w abs.Value) bool {
			own, ok := w.(*abs.Cell)
			return ok && !own.Shared && own.Made == standIn.Made
		})
	}))
}
