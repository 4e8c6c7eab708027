package abs

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/ir"
)

// An Environment answers for what the heap does not hold.
type Environment interface {
	// Stored returns what a package variable, or a field of an object whose making
	// was not seen, can hold. See ir.Instr.Key.
	Stored(key string, class ir.Class, global bool) Value
	// IsLibrarys reports whether models, not summaries, look after the objects of a type.
	IsLibrarys(typ string) bool
	// IsPlain reports whether the methods of a type are in sight, and none can reach the network.
	IsPlain(typ string) bool
	// Overflow is told that some functions or objects did not fit in a slice.
	Overflow()
}

// A Heap holds the variables of one path at a time, and makes values.
type Heap struct {
	Numbers Arithmetic
	// Steps measures the work done.
	Steps int
	// Footprint gains what is read and written.
	Footprint Footprint
	// Watch names the fields whose reading sets Footprint.Watched.
	Watch [2]string

	env     Environment
	serial  Serial
	draft   *OneOf  // see union
	scratch scratch // see takeScratch
	journal
	eras
}

// NewHeap returns an empty heap.
func NewHeap(env Environment) *Heap {
	h := &Heap{env: env}
	h.Numbers.h, h.head = h, new(Snapshot)
	h.pristine = h.head
	return h
}

// Now returns the serial of the latest event.
func (h *Heap) Now() Serial { return h.serial }

// Tick returns the serial of a new event.
func (h *Heap) Tick() Serial {
	h.serial++
	return h.serial
}

// Fresh returns an identity that nothing else has.
func (h *Heap) Fresh() ID { return Mix(h.Tick(), 1) }

// NewObject returns the Object of something that is made now.
func (h *Heap) NewObject() Object { return Object{Born: h.Tick(), era: h.era} }

// Derived returns an unknown with the given identity.
func (h *Heap) Derived(class ir.Class, id ID, marks Marks) *Unknown {
	return &Unknown{Object: h.NewObject(), ID: id, Marks: marks, Class: class}
}

// NewUnknown returns an unknown that is like no other.
func (h *Heap) NewUnknown(class ir.Class, marks Marks) *Unknown {
	return h.Derived(class, h.Fresh(), marks)
}

// A Cell is a variable, or a field or element of one. As a Value it is the
// pointer to that variable.
type Cell struct {
	Object
	id    ID
	value Value // nil until written; the parent's value then shows through
	kids  []*Cell

	parent *Cell
	name   string
	hash   ID // of name
	*Origin

	Key    string // see ir.Instr.Key; for a package variable, its name
	Set    *Place // where a duration was last stored in it, if one was
	Class  ir.Class
	Shared bool // it was made by a writer's run, and outlives the entry
	Lent   bool // it is a library's default client, of which each mention gets a copy

	dirty  int32 // 1 + its place among the soiled
	listed int32 // see appendChanges
}

// An Origin says how a variable came to be. Most cells are fields or copies, which share
// theirs, so only the maker of a NewCell or a Global may fill it in.
type Origin struct {
	Type   string
	Length int   // of an array; positive in a buffered channel
	Made   Place // where it was allocated
	For    Place // the user's code that got it from a library, if it is a library's making

	of       *Unknown // the pointer, if that is all that is known of the cell
	typeHash ID       // of Type, once it has been asked for
}

var noOrigin Origin

// withOrigin returns a cell that has an Origin of its own.
func withOrigin(cell Cell, origin Origin) *Cell {
	both := &struct {
		cell   Cell
		origin Origin
	}{cell, origin}
	both.cell.Origin = &both.origin
	return &both.cell
}

// Identity implements Value.
func (c *Cell) Identity() ID { return c.id }

// Parent returns the variable of which c is a part, or nil.
func (c *Cell) Parent() *Cell { return c.parent }

// IsAllocated reports whether the making of c was seen.
func (c *Cell) IsAllocated() bool {
	for c.parent != nil {
		c = c.parent
	}
	return c.of == nil && c.era != eternal
}

// Direct returns what was last stored in c itself, or nil.
func (c *Cell) Direct() Value { return c.value }

// Name returns the name of a field or element.
func (c *Cell) Name() string { return c.name }

// NewCell returns a new variable that holds zero.
func (h *Heap) NewCell(class ir.Class, typ string) *Cell {
	return withOrigin(h.variable(class, nil), Origin{Type: typ})
}

// NewCellFrom is like NewCell, for an origin that other variables may share.
func (h *Heap) NewCellFrom(class ir.Class, origin *Origin) *Cell {
	c := h.variable(class, nil)
	c.Origin = origin
	return &c
}

func (h *Heap) variable(class ir.Class, v Value) Cell {
	o := h.NewObject()
	return Cell{Object: o, id: Mix(o.Born, 1), value: v, Origin: &noOrigin, Class: class, Shared: h.era > 0}
}

// Global returns a new cell for a package variable.
func Global(name string, class ir.Class) *Cell {
	return withOrigin(Cell{Object: Eternal(), id: Hash(name), hash: Hash(name), Key: name, Class: class}, Origin{})
}

// Holding returns a new cell with v in it.
func (h *Heap) Holding(v Value) *Cell { return new(h.variable(ir.Other, v)) }

func (c *Cell) find(name string) *Cell {
	for _, kid := range c.kids {
		if kid.name == name {
			return kid
		}
	}
	return nil
}

// Has reports whether any code has used the field of c called name.
func (c *Cell) Has(name string) bool { return c.find(name) != nil }

// Kid returns the field or element of c called name.
func (c *Cell) Kid(name, key string, class ir.Class) *Cell {
	kid := c.find(name)
	if kid == nil {
		kid = &Cell{Object: c.Object, parent: c, name: name, hash: Hash(name), Origin: &noOrigin, Shared: c.Shared}
		kid.id = Mix(c.id, kid.hash)
		if c.kids == nil && c.Class == ir.Struct && c.Length == 0 {
			c.kids = make([]*Cell, 0, 4)
		}
		c.kids = append(c.kids, kid)
	}
	if kid.Class == 0 || key != "" {
		kid.Key, kid.Class = key, class
	}
	return kid
}

// Peek returns what was stored in the field of c called name, or nil.
func (h *Heap) Peek(c *Cell, name string) Value {
	h.touchPath(c)
	if kid := c.find(name); kid != nil {
		h.Footprint.add(kid.hash)
		return kid.value
	}
	h.Footprint.Touch(name)
	return nil
}

// SetAt returns where the field of c called name was last set, if that is known.
func (h *Heap) SetAt(c *Cell, name string) Place {
	h.Footprint.Touch(name)
	if kid := c.find(name); kid != nil && kid.Set != nil {
		return *kid.Set
	}
	return Place{}
}

// CellAt returns the cell that the chief alternative of a pointer points to.
func (h *Heap) CellAt(pointer Value) *Cell {
	if c, ok := pointer.(*Cell); ok {
		return c
	}
	switch p := Concrete(pointer).(type) {
	case *Cell:
		return p
	case *Unknown:
		return p.pointee()
	}
	// A nil pointer: the code that sets it was not seen.
	return h.Holding(h.NewUnknown(ir.Other, Opaque))
}

// pointeeName names the part of an unknown pointer that it first points to.
const pointeeName ID = 2

func (u *Unknown) pointee() *Cell {
	if u.target == nil {
		u.target = withOrigin(Cell{Object: u.Object, id: u.ID, value: u.part(pointeeName)}, Origin{of: u})
	}
	return u.target
}

// Through applies f to each cell that pointer can point to and joins the results.
func (h *Heap) Through(pointer Value, f func(*Cell) Value) Value {
	switch p := Unbox(pointer).(type) {
	case *OneOf:
		var result Value
		for _, alt := range p.alternatives() {
			result = h.Blend(result, f(h.CellAt(alt)), 0)
		}
		return result
	default:
		return f(h.CellAt(p))
	}
}

// Shallow returns the value of c, without what was stored in its fields since.
func (h *Heap) Shallow(c *Cell) Value {
	h.Footprint.add(c.hash)
	switch {
	case c.value != nil:
		h.touchPath(c.parent)
		return c.value
	case c.parent != nil:
		return h.project(h.Shallow(c.parent), c.name, c.hash, c.Key, c.Class)
	case c.Key != "":
		return h.env.Stored(c.Key, c.Class, true)
	}
	return Zero
}

// Load returns the value of c.
func (h *Heap) Load(c *Cell) Value {
	if c.name == h.Watch[0] || c.name == h.Watch[1] {
		h.Footprint.Watched = true
	}
	h.touchWhole(c)
	v := h.Shallow(c)
	var fields []Field
	for i, kid := range c.kids {
		if kid.Written() {
			fields = append(slices.Grow(fields, len(c.kids)-i), Field{kid.name, h.Load(kid)})
		}
	}
	if fields == nil && (c.Type == "" || v != Zero) {
		return v
	}
	r := &Record{Base: v, Fields: fields, Type: c.Type, Made: c.Made}
	if old, ok := v.(*Record); ok {
		r.Base, r.Type, r.Made = old.Base, old.Type, old.Made
		for _, f := range old.Fields {
			if lookupField(fields, f.Name) == nil {
				r.Fields = append(r.Fields, f)
			}
		}
	}
	h.Steps += len(r.Fields) / 4
	return r
}

// Written reports whether anything was stored in c or in a part of it.
func (c *Cell) Written() bool {
	if c.value != nil {
		return true
	}
	for _, kid := range c.kids {
		if kid.Written() {
			return true
		}
	}
	return false
}

// Project returns a field of a struct value.
func (h *Heap) Project(v Value, name, key string, class ir.Class) Value {
	hash := Hash(name)
	h.Footprint.add(hash)
	return h.project(v, name, hash, key, class)
}

func (h *Heap) project(v Value, name string, hash ID, key string, class ir.Class) Value {
	switch v := v.(type) {
	case Constant:
		return Zero
	case *Record:
		if found := lookupField(v.Fields, name); found != nil {
			return found
		}
		return h.project(v.Base, name, hash, key, class)
	case *OneOf:
		var joined Value
		for _, alt := range v.values {
			if alt != other {
				joined = h.Join(joined, h.project(alt, name, hash, key, class), v.marks)
			}
		}
		return joined
	case *Unknown:
		if key != "" && v.Marks&(Failure|Reply) == 0 {
			stored := h.env.Stored(key, class, false)
			// What comes with a context, such as a transaction, may hold that very one.
			if v.Marks&Carried != 0 && MarksOf(stored)&Given != 0 && !slices.ContainsFunc(Alternatives(stored), isKnown) {
				return h.Derived(class, Mix(v.ID, hash), MarksOf(stored)&^Given)
			}
			// The items of a work list all have this field, but what a rehearsal sends of each is its own.
			if v.Marks&Opaque == 0 || h.Numbers.Began == 0 || !h.isData(stored, class) {
				return stored
			}
		}
		part := v.part(hash)
		if part.Class == 0 {
			part.Class = class
		}
		return part
	}
	return h.Derived(class, Mix(v.Identity(), hash), Inherited(v))
}

// isData reports whether v points to an object that is neither a library's nor has methods that matter.
func (h *Heap) isData(v Value, class ir.Class) bool {
	typ := TypeOf(v)
	return class == ir.Pointer && (typ == "" && !IsUnknown(v) || h.env.IsPlain(typ) && !h.env.IsLibrarys(typ))
}

func isKnown(v Value) bool { return !IsUnknown(v) }

// Store writes v to c, which replaces what was stored in its fields.
func (h *Heap) Store(c *Cell, v Value) {
	h.touchWhole(c)
	h.clearKids(c)
	h.Write(c, v)
	if h.probe != nil {
		h.probe.note(c, v)
	}
}

func (h *Heap) clearKids(c *Cell) {
	for _, kid := range c.kids {
		if kid.value != nil {
			h.Write(kid, nil)
		}
		h.clearKids(kid)
	}
}

// MadeAt returns where the object in c was made.
func (h *Heap) MadeAt(c *Cell) Place {
	if r, ok := Chief(h.Shallow(c)).(*Record); ok && r.Made.Func != nil {
		return r.Made
	}
	return c.Made
}
