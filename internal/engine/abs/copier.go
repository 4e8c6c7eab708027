package abs

import (
	"maps"
	"slices"
)

// A Mould is what a Copier has made of the outcome of a run, so that another can
// make it again for other inputs.
type Mould struct {
	since   Serial // what is born after this was made by the run
	serials Serial // how many it takes
	inputs  []reached
}

// A Copier makes the counterparts of values: new objects for those that a run
// made, and for those that it was given, what another run is given in their place.
type Copier struct {
	// Failed reports that something has no counterpart.
	Failed bool
	// Context is for the Composite values to use.
	Context any
	// Identities reports that it has copied unknown values, and Marks are theirs.
	Identities bool
	Marks      Marks
	// Hollow has it copy variables without what they hold, for what needs only to tell them apart.
	Hollow bool
	// What the run made for the user's call at From is now made for the one at To.
	From, To Place

	h     *Heap
	mould *Mould
	scratch

	// In making a mould.
	given []reached
	// In casting from one.
	casting bool
	base    Serial
	salt    ID
	renew   Marks // if not zero, only the values with these marks get new identities
}

type twin struct {
	object *Object
	twin   any
	given  int // 1 + the index of an input that is still to be put in the mould
}

// scratch is what a copier needs only until it is closed.
type scratch struct {
	twins   []twin
	parts   map[*Record]*Record // the counterparts of records, which can be shared many times over
	serials []*Serial           // in making a mould
}

// takeScratch returns one with n twins, and the room that earlier copiers have needed.
func (h *Heap) takeScratch(n int) (s scratch) {
	s, h.scratch = h.scratch, scratch{}
	s.twins = slices.Grow(s.twins, n)[:n]
	return s
}

// Close says that the copier is not needed again.
func (c *Copier) Close() {
	clear(c.twins)
	clear(c.serials)
	c.h.scratch, c.scratch = scratch{twins: c.twins[:0], serials: c.serials[:0]}, scratch{}
}

// Moulding returns a copier for the outcome of a run that began at since.
func (in *Inputs) Moulding(since Serial) *Copier {
	c := &Copier{h: in.h, mould: &Mould{since: since}, given: in.reached, scratch: in.h.takeScratch(len(in.reached))}
	for i, r := range in.reached {
		c.twins[i], r.object.slot = twin{r.object, r.whole, i + 1}, int32(i)
	}
	return c
}

// Mould finishes the work of a copier from Moulding.
func (c *Copier) Mould() *Mould {
	// Serials keep their order but close up, or each level of calls would double them.
	slices.SortFunc(c.serials, func(a, b *Serial) int { return int(*a - *b) })
	var last Serial
	for _, s := range c.serials {
		if *s != last {
			last = *s
			c.mould.serials++
		}
		*s = c.mould.since + c.mould.serials
	}
	return c.mould
}

// Casting returns a copier from a mould to these inputs, or nil if they do not
// fit. With renew, only the unknown values that have one of its marks are new ones.
func (in *Inputs) Casting(mould *Mould, renew Marks) *Copier {
	h := in.h
	c := &Copier{h: h, mould: mould, casting: true, salt: h.Fresh(), base: h.serial, renew: renew, scratch: h.takeScratch(len(mould.inputs))}
	h.serial += mould.serials
	for i, old := range mould.inputs {
		// The walks mostly go in the same order.
		at := int(old.slot)
		if at >= len(in.reached) || in.reached[at].path != old.path {
			if at = slices.IndexFunc(in.reached, func(r reached) bool { return r.path == old.path }); at < 0 {
				return nil
			}
		}
		c.twins[i], old.object.slot = twin{object: old.object, twin: in.reached[at].whole}, int32(i)
	}
	return c
}

// Objects yields the values among the inputs that are one of a kind.
func (in *Inputs) Objects(yield func(Value) bool) {
	for _, r := range in.reached {
		if v, ok := r.whole.(Value); ok && !yield(v) {
			return
		}
	}
}

// IsNew reports whether the run made the thing that was born at s.
func (c *Copier) IsNew(s Serial) bool { return s > c.mould.since }

// Began returns the serial after which the counterparts of what the run made are born.
func (c *Copier) Began() Serial { return c.base }

// Serial turns *s into its counterpart, if the run made it.
func (c *Copier) Serial(s *Serial) {
	switch {
	case !c.IsNew(*s):
	case c.casting:
		*s += c.base - c.mould.since
	default:
		c.serials = append(c.serials, s)
	}
}

// ID returns the counterpart of the identity of something that the run made.
func (c *Copier) ID(id ID) ID {
	if c.casting {
		return Mix(id, c.salt)
	}
	return id
}

// Map says that the counterpart of whatever has the Object o is to.
func (c *Copier) Map(o *Object, to any) {
	o.slot, c.twins = int32(len(c.twins)), append(c.twins, twin{object: o, twin: to})
}

// Mapped returns what Map was told for o, or nil.
func (c *Copier) Mapped(o *Object) any {
	if known := c.find(o); known != nil {
		return known.twin
	}
	return nil
}

// Has reports whether whatever has the Object o is older than the run, or has been copied.
func (c *Copier) Has(o *Object) bool {
	return c.find(o) != nil || !c.IsNew(o.Born) || c.h.lasts(o)
}

func (c *Copier) find(o *Object) *twin {
	if i := int(o.slot); i < len(c.twins) && c.twins[i].object == o {
		return &c.twins[i]
	}
	return nil
}

// Twin returns the counterpart of v, whose Object is o. If that is a new copy,
// fill is called to give it the counterparts of its parts.
func Twin[T any, P interface {
	*T
	object() *Object
}](c *Copier, v P, fill func(P)) P {
	if v == nil {
		return nil
	}
	o := v.object()
	if known := c.find(o); known != nil {
		if known.given > 0 {
			input := c.given[known.given-1]
			input.slot = int32(known.given - 1)
			c.mould.inputs, known.given = append(c.mould.inputs, input), 0
		}
		return known.twin.(P)
	}
	if !c.IsNew(o.Born) || c.h.lasts(o) {
		return v
	}
	c.h.Steps++
	made := *v
	twin := P(&made)
	c.Map(o, twin)
	c.Serial(&twin.object().Born)
	if twin.object().era = 0; c.casting {
		twin.object().era = c.h.era
	}
	fill(twin)
	return twin
}

// Values returns the counterparts of values.
func (c *Copier) Values(values []Value) []Value {
	if values == nil {
		return nil
	}
	twins := make([]Value, len(values))
	for i, v := range values {
		twins[i] = c.Value(v)
	}
	return twins
}

// Value returns the counterpart of v, which may be nil.
func (c *Copier) Value(v Value) Value {
	switch v := v.(type) {
	case *Number:
		if v.Marks&(Guess|Clock|Random) == 0 {
			return v
		}
		n := *v
		n.ID = c.unknownID(v.ID, v.Marks)
		return &n
	case *Truth:
		if v.Test == nil && v.Arm == nil {
			return v
		}
		t := &Truth{Value: v.Value, Firm: v.Firm, Marks: v.Marks, When: v.When}
		if test := v.Test; test != nil {
			t.Test = &Test{Subject: c.Value(test.Subject), Passed: c.Value(test.Passed), Failed: c.Value(test.Failed), Picks: test.Picks, Text: test.Text}
		}
		return t
	case *Unknown:
		return c.unknown(v)
	case *Cell:
		return c.Cell(v)
	case *Record:
		return c.record(v)
	case *Slice:
		return &Slice{c.Cell(v.array), v.offset, v.length, v.marks}
	case *Boxed:
		return &Boxed{v.Type, c.Value(v.Value), v.Marks, v.Methods}
	case *OneOf:
		return c.oneOf(v)
	case Tuple:
		return Tuple(c.Values(v))
	case *Closure:
		return c.Closure(v)
	case *Error:
		return Twin(c, v, func(e *Error) {
			e.ID, e.Wraps, e.Detail = c.ID(e.ID), c.Values(e.Wraps), c.Value(e.Detail)
			e.Types, e.Methods = c.table(e.Types), c.table(e.Methods)
		})
	case Composite:
		return v.Copy(c)
	}
	return v
}

func (c *Copier) unknownID(id ID, marks Marks) ID {
	if c.Identities, c.Marks = true, c.Marks|marks; c.renew != 0 && marks&c.renew == 0 {
		return id
	}
	return c.ID(id)
}

func sortedKeys(table map[string]Value) []string {
	if len(table) == 0 {
		return nil
	}
	return slices.Sorted(maps.Keys(table))
}

func (c *Copier) table(table map[string]Value) map[string]Value {
	twin := maps.Clone(table)
	for _, name := range sortedKeys(table) {
		twin[name] = c.Value(table[name])
	}
	return twin
}

func (c *Copier) oneOf(set *OneOf) Value {
	c.h.Steps += len(set.values) / 4
	return &OneOf{c.Values(set.values), set.marks, set.weight}
}

func (c *Copier) record(r *Record) Value {
	if twin := c.parts[r]; twin != nil {
		return twin
	}
	twin := &Record{Type: r.Type, Made: r.Made, Fields: make([]Field, len(r.Fields))}
	if c.parts == nil {
		c.parts = map[*Record]*Record{}
	}
	c.parts[r], twin.Base = twin, c.Value(r.Base)
	for i, f := range r.Fields {
		twin.Fields[i] = Field{f.Name, c.Value(f.Value)}
	}
	c.h.Steps += len(r.Fields) / 2
	return twin
}

// Closure returns the counterpart of a function.
func (c *Copier) Closure(f *Closure) *Closure {
	return Twin(c, f, func(f *Closure) {
		c.Failed = c.Failed || f.Native != nil && f.Bindings == nil
		f.ID, f.Bindings, f.Receiver = c.ID(f.ID), c.Values(f.Bindings), c.Value(f.Receiver)
		c.Serial(&f.Called)
		c.Serial(&f.Handed)
	})
}

func (c *Copier) unknown(u *Unknown) *Unknown {
	if u == nil {
		return nil
	}
	if u.of != nil && c.find(&u.Object) == nil {
		of := c.unknown(u.of)
		part := of.part(u.name)
		if part.Class == 0 {
			part.Class = u.Class
		}
		return part
	}
	return Twin(c, u, func(twin *Unknown) {
		twin.ID, twin.parts, twin.target = c.unknownID(u.ID, u.Marks), nil, nil
		twin.lengthOf, twin.spelling = c.unknown(u.lengthOf), c.Spelling(u.spelling)
		c.beneath(u, twin)
	})
}

// beneath copies what has been written to the variables that a new unknown leads to.
func (c *Copier) beneath(u, twin *Unknown) {
	if u.target != nil {
		c.contents(u.target, twin.pointee())
	}
	for _, part := range u.parts {
		if part.target != nil || part.parts != nil {
			c.beneath(part, twin.part(part.name))
		}
	}
}

// Cell returns the counterpart of a variable, which may be nil.
func (c *Copier) Cell(cell *Cell) *Cell {
	switch {
	case cell == nil || c.h.lasts(&cell.Object):
		return cell
	case cell.parent != nil:
		return c.Cell(cell.parent).Kid(cell.name, cell.Key, cell.Class)
	case cell.of != nil:
		return c.unknown(cell.of).pointee()
	}
	return Twin(c, cell, func(twin *Cell) {
		twin.id, twin.kids, twin.dirty, twin.Shared = c.ID(cell.id), nil, 0, twin.era > 0
		if twin.For == c.From && twin.For.Func != nil && c.From != c.To {
			twin.Origin = new(*cell.Origin)
			twin.For = c.To
		}
		c.contents(cell, twin)
	})
}

func (c *Copier) contents(cell, twin *Cell) {
	if c.Hollow {
		twin.value = nil
		return
	}
	twin.value, twin.Set = c.Value(cell.value), cell.Set
	for i, kid := range cell.kids {
		if kid.Written() {
			if c.h.Steps++; twin.kids == nil {
				twin.kids = make([]*Cell, 0, len(cell.kids)-i)
			}
			c.contents(kid, twin.Kid(kid.name, kid.Key, kid.Class))
		}
	}
}

// HasCell is Has for a variable.
func (c *Copier) HasCell(cell *Cell) bool {
	for cell.parent != nil {
		cell = cell.parent
	}
	u := cell.of
	if u == nil {
		return c.Has(&cell.Object)
	}
	for u.of != nil {
		u = u.of
	}
	return c.Has(&u.Object)
}

// IsOld reports whether a variable outlasts the run, and was not made by it.
func (c *Copier) IsOld(cell *Cell) bool { return !c.IsNew(cell.Born) || c.h.lasts(&cell.Object) }
