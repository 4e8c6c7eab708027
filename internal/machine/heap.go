package machine

import (
	"strconv"
	"strings"

	"github.com/resilint/resilint/internal/ir"
)

// A serial orders the events of a run.
type serial = uint64

// A Cell is a variable, or a field or element of one. As a Value it is the
// pointer to that variable.
type Cell struct {
	id    id
	born  serial
	value Value // nil until written; the parent's value then shows through
	kids  []*Cell

	parent *Cell
	name   string
	key    string // see ir.Instr.Key; for a global variable, its name

	typ    string
	length int   // of an array; positive in a buffered channel
	made   place // where it was allocated
	set    place // where a duration was last stored in it
	class  ir.Class
	shared bool  // it was made by a writer's run, and outlives the entry
	listed int32 // see appendChanges
}

func (c *Cell) identity() id { return c.id }

func (m *Machine) fresh() id {
	m.serial++
	return mix(m.serial, 1)
}

func (m *Machine) newCell(class ir.Class, typ string) *Cell {
	c := &Cell{id: m.fresh(), class: class, typ: typ, shared: m.probe != nil}
	c.born = m.serial
	return c
}

// derived returns an unknown with the given identity.
func (m *Machine) derived(class ir.Class, identity id, marks marks) *unknown {
	m.serial++
	return &unknown{id: identity, marks: marks, class: class, born: m.serial}
}

func (m *Machine) newUnknown(class ir.Class, marks marks) *unknown {
	return m.derived(class, m.fresh(), marks)
}

func (c *Cell) findKid(name string) *Cell {
	for _, kid := range c.kids {
		if kid.name == name {
			return kid
		}
	}
	return nil
}

// kid returns the field or element called name.
func (c *Cell) kid(name, key string, class ir.Class) *Cell {
	kid := c.findKid(name)
	if kid == nil {
		kid = &Cell{id: mix(c.id, hash(name)), born: c.born, parent: c, name: name, shared: c.shared}
		c.kids = append(c.kids, kid)
	}
	if kid.class == 0 || key != "" {
		kid.key, kid.class = key, class
	}
	return kid
}

func (c *Cell) element(i int) *Cell { return c.kid(strconv.Itoa(i), "", 0) }

// cellAt returns the cell that a pointer points to.
func (m *Machine) cellAt(pointer Value) *Cell {
	switch p := first(unbox(first(pointer))).(type) {
	case *Cell:
		return p
	case *unknown:
		if p.target == nil {
			p.target = &Cell{id: p.id, born: p.born, value: &unknown{id: mix(p.id, 2), marks: p.marks &^ replaced, born: p.born}}
		}
		return p.target
	}
	// A nil pointer: the code that sets it was not seen.
	return m.holding(m.newUnknown(ir.Other, opaque))
}

// holding returns a new cell with v in it.
func (m *Machine) holding(v Value) *Cell {
	c := m.newCell(ir.Other, "")
	c.value = v
	return c
}

// through applies f to each cell that pointer can point to and joins the results.
func (m *Machine) through(pointer Value, f func(*Cell) Value) Value {
	if c, ok := pointer.(*Cell); ok {
		return f(c)
	}
	var result Value
	for _, alt := range alternatives(unbox(pointer)) {
		result = m.blend(result, f(m.cellAt(alt)), 0)
	}
	return result
}

// shallow returns the value of c, without what was stored in its fields since.
func (m *Machine) shallow(c *Cell) Value {
	switch {
	case c.value != nil:
		return c.value
	case c.parent != nil:
		return m.project(m.shallow(c.parent), c.name, c.key, c.class)
	case c.key != "":
		return m.stored(c.key, c.class, true)
	}
	return Zero
}

// load returns the value of c.
func (m *Machine) load(c *Cell) Value {
	if m.play != nil && (c.name == StatusField || c.name == "Status") {
		m.play.statusRead = true
	}
	v := m.shallow(c)
	var fields []field
	for _, kid := range c.kids {
		if kid.written() {
			fields = append(fields, field{kid.name, m.load(kid)})
		}
	}
	if fields == nil && (c.typ == "" || v != Zero) {
		return v
	}
	r := &record{base: v, fields: fields, typ: c.typ, made: c.made}
	if old, ok := v.(*record); ok {
		r.base, r.typ, r.made = old.base, old.typ, old.made
		for _, f := range old.fields {
			if lookupField(fields, f.name) == nil {
				r.fields = append(r.fields, f)
			}
		}
	}
	return r
}

func (c *Cell) written() bool {
	if c.value != nil {
		return true
	}
	for _, kid := range c.kids {
		if kid.written() {
			return true
		}
	}
	return false
}

// project returns a field of a struct value.
func (m *Machine) project(v Value, name, key string, class ir.Class) Value {
	switch v := v.(type) {
	case constant:
		return Zero
	case *record:
		if found := lookupField(v.fields, name); found != nil {
			return found
		}
		return m.project(v.base, name, key, class)
	case *oneOf:
		var joined Value
		for _, alt := range v.values {
			if alt != other {
				joined = m.join(joined, m.project(alt, name, key, class), v.marks)
			}
		}
		return joined
	case *unknown:
		if key != "" && v.marks&(failure|reply) == 0 {
			return m.stored(key, class, false)
		}
		part, _ := lookupField(v.parts, name).(*unknown)
		if part == nil {
			part = &unknown{id: mix(v.id, hash(name)), marks: v.marks &^ replaced, born: v.born}
			v.parts = append(v.parts, field{name, part})
		}
		if part.class == 0 {
			part.class = class
		}
		return part
	}
	return m.derived(class, mix(v.identity(), hash(name)), marksOf(v)&spreading)
}

// store writes v to c, which replaces what was stored in its fields.
func (m *Machine) store(c *Cell, v Value) {
	m.clearKids(c)
	m.write(c, v)
	if m.probe != nil {
		m.probe.note(c, v)
	}
}

func (m *Machine) clearKids(c *Cell) {
	for _, kid := range c.kids {
		if kid.value != nil {
			m.write(kid, nil)
		}
		m.clearKids(kid)
	}
}

// storeThrough writes v through a pointer. If that can point to several
// variables, each is taken to be the one: on the path where it matters, it is.
func (m *Machine) storeThrough(pointer, v Value, at place) {
	targets := alternatives(unbox(pointer))
	for _, alt := range targets {
		c, v := m.cellAt(alt), v
		if n, ok := v.(*number); ok && len(targets) > 1 && (isZero(n) || n.marks&mayBeZero != 0) {
			v = m.blend(m.shallow(c), v, 0)
		}
		if at.at.Line > 0 {
			c.set = at
		}
		if hook, ok := v.(*closure); ok && c.parent != nil && strings.HasPrefix(c.name, "Dial") && m.program.Type(c.parent.typ) == nil {
			m.hooks[hook.name] = true
		}
		if loop := m.scope.nearest(loopScope); loop != nil && marksOf(v)&stepped != 0 && c.born < loop.born && c.parent == nil {
			m.maybeSlot = m.serial + 1 // it may count the goroutines that are running
		}
		if n, ok := v.(*number); ok && m.play != nil && n.marks&(stepped|grows) == stepped && c.born < m.play.outlives {
			counter := *n
			counter.marks |= tally
			v = &counter
		}
		m.store(c, v)
	}
}

// madeAt returns where the object in c was made.
func (m *Machine) madeAt(c *Cell) place {
	if r, ok := first(m.shallow(c)).(*record); ok && r.made.fn != nil {
		return r.made
	}
	return c.made
}

// maxFingerprintDepth bounds the pointers that a fingerprint follows.
const maxFingerprintDepth = 7

// fingerprint is like identity, but for what v refers to: two requests that are
// built the same way have one fingerprint.
func (m *Machine) fingerprint(v Value, depth int) (h id, all marks) {
	all = marksOf(v) & spreading
	add := func(name string, part Value) {
		if depth < maxFingerprintDepth && name != spentField {
			m.steps++
			partID, partMarks := m.fingerprint(part, depth+1)
			h, all = h+mix(hash(name), partID), all|partMarks
		}
	}
	switch v := v.(type) {
	case *scopedContext, *closure, *operation:
	case *boxed:
		h, inner := m.fingerprint(v.value, depth)
		return h, all | inner
	case *Cell:
		if depth < maxFingerprintDepth {
			return m.fingerprint(m.load(v), depth+1)
		}
	case *unknown:
		if h = v.id; v.target != nil {
			for _, kid := range v.target.kids {
				if kid.written() {
					add(kid.name, m.load(kid))
				}
			}
		}
	case *slice:
		for i, element := range m.elements(v) {
			add(strconv.Itoa(i), element)
		}
	case *oneOf:
		for _, alt := range v.values {
			add("", alt)
		}
	case *record:
		h, all = m.fingerprint(v.base, depth+1)
		for _, f := range v.fields {
			add(f.name, f.value)
		}
	default:
		h = v.identity()
	}
	return h, all
}
