package machine

import (
	"strconv"

	"github.com/resilint/resilint/internal/ir"
)

// maxElements is how many elements of a slice are tracked.
const maxElements = 512

func (m *Machine) make(f *frame, class ir.Class, size Value) Value {
	n := m.numberOf(size, ir.Int)
	switch {
	case class == ir.Chan:
		c := m.newCell(class, "")
		if c.made = f.here(); isSizeOfInput(size) {
			c.length = -1 // room for every item holds nothing back
		} else if !isZero(n) {
			c.length = 1
		}
		return c
	case class != ir.Slice:
		return m.newCell(class, "")
	case (n.marks&guess == 0 || n.marks&counted != 0) && 0 <= n.n && n.n <= maxElements:
		return &slice{array: m.newCell(ir.Struct, ""), length: int(n.n), marks: n.marks & (guess | input)}
	}
	return m.newUnknown(class, n.marks&input)
}

func (m *Machine) newSlice(elements []Value, marks marks) *slice {
	if len(elements) > maxElements {
		elements, marks = elements[:maxElements], marks|guess
	}
	array := m.newCell(ir.Struct, "")
	array.kids = make([]*Cell, len(elements))
	cells := make([]Cell, len(elements))
	for i, v := range elements {
		cells[i] = Cell{id: mix(array.id, id(i)), born: array.born, value: v, parent: array, name: strconv.Itoa(i), shared: array.shared}
		array.kids[i] = &cells[i]
	}
	m.steps += len(elements) / 4
	return &slice{array: array, length: len(elements), marks: marks}
}

// elements returns the elements of a slice. One unknown stands for all of an
// unknown slice.
func (m *Machine) elements(v Value) []Value {
	switch v := first(unbox(v)).(type) {
	case constant:
		return nil
	case *slice:
		elements := make([]Value, v.length)
		for i := range elements {
			// newSlice puts the cells in order, which spares the search.
			if at := v.offset + i; at < len(v.array.kids) && v.array.kids[at].name == strconv.Itoa(at) {
				elements[i] = m.load(v.array.kids[at])
			} else {
				elements[i] = m.load(v.array.element(at))
			}
		}
		return elements
	default:
		return []Value{m.project(v, "[]", "", 0)}
	}
}

func (m *Machine) length(v Value) Value {
	switch v := first(v).(type) {
	case constant:
		return Int(0)
	case Text:
		return Int(len(v))
	case *slice:
		n := &number{n: int64(v.length), marks: v.marks, id: v.identity()}
		if v.marks&guess != 0 {
			n.marks |= counted
		}
		return n
	}
	n := m.derived(ir.Int, mix(v.identity(), 5), marksOf(v)&spreading)
	n.lengthOf, _ = v.(*unknown)
	return n
}

// isSizeOfInput reports whether v is just the length of an input of any size. A
// number that the input only holds, or a capped length, is a setting.
func isSizeOfInput(v Value) bool {
	n, ok := v.(*unknown)
	return ok && n.lengthOf != nil && n.marks&input != 0
}

func (m *Machine) append(x, y Value) Value {
	_, knownX := first(x).(*slice)
	_, knownY := first(y).(*slice)
	if _, text := y.(Text); text || !knownX && !knownY {
		if x == Zero && !text {
			return y
		}
		return m.computed(ir.Slice, "append", []Value{x, y})
	}
	all := (marksOf(x) | marksOf(y)) & (spreading | guess)
	if !knownX && first(x) != Zero || !knownY && first(y) != Zero {
		all |= guess
	}
	// What is appended in a loop over the input is as large as the input.
	for s := m.scope; s != nil && s.frame == m.frame; s = s.parent {
		if s.kind == loopScope && s.fed {
			all |= input | guess
		}
	}
	m.appended = m.newSlice(append(m.elements(x), m.elements(y)...), all)
	return m.appended
}

// collected returns v as it is stored at pointer. What a callback or a helper appends
// to an older variable, for each row or message that a loop reads, is as large as the input.
func (m *Machine) collected(pointer, v Value) Value {
	if grown, ok := v.(*slice); ok && grown == m.appended {
		if loop := m.scope.nearest(loopScope); loop != nil && loop.fed && !loop.finite && m.cellAt(pointer).born < loop.born {
			grown.marks |= input | guess
		}
	}
	return v
}

func (m *Machine) copyElements(to, from Value) {
	if dst, ok := to.(*slice); ok {
		for i, v := range m.elements(from) {
			if i < dst.length {
				m.store(dst.array.element(dst.offset+i), v)
			}
		}
	}
}

// exactIndex returns an index that is known.
func (m *Machine) exactIndex(v Value) (int, bool) {
	n := m.numberOf(v, ir.Int)
	return int(n.n), n.marks&random == 0 && (n.marks&guess == 0 || n.marks&counted != 0)
}

func (m *Machine) elementAddress(container, index Value) *Cell {
	s, ok := first(container).(*slice)
	if !ok {
		c := m.cellAt(container)
		if _, isUnknown := m.shallow(c).(*unknown); isUnknown {
			// A retry may wind its counter back to the first item.
			if i, exact := m.exactIndex(index); exact && (marksOf(index)&stepped == 0 || i == 0 && m.play != nil) {
				return c.element(i)
			}
			return m.holding(m.derived(0, mix(c.id, index.identity()), marksOf(m.shallow(c))&^replaced|opaque))
		}
		s = &slice{array: c, length: c.length}
		if r, ok := m.shallow(c).(*record); ok {
			s.length = max(s.length, len(r.fields))
		}
	}
	if i, exact := m.exactIndex(index); exact && (i < s.length || s.marks&guess == 0) {
		return s.array.element(s.offset + i)
	}
	var joined Value
	for _, v := range m.elements(s) {
		joined = m.blend(joined, v, 0)
	}
	// A string or number from a table may be another one each time.
	switch first(joined).(type) {
	case nil, constant, Text, *number:
		joined = m.derived(0, mix(s.identity(), index.identity()), s.marks&spreading|marksOf(index)&spreading|opaque)
	}
	return m.holding(joined)
}

func (m *Machine) subslice(in *ir.Instr, x, low, high Value) Value {
	s, ok := first(x).(*slice)
	if array, isArray := x.(*Cell); isArray {
		s, ok = &slice{array: array, length: array.length}, array.value == nil
	}
	from, exactFrom := m.exactIndex(low)
	if to, exactTo := m.exactIndex(high); ok && exactFrom && exactTo {
		if in.Flags&ir.Window == 0 {
			to = s.length
		}
		if 0 <= from && from <= to && to <= maxElements {
			return &slice{s.array, s.offset + from, to - from, s.marks}
		}
	}
	part := m.computed(in.Class, "slice", []Value{x, low, high})
	// items[i:end] is a batch and items[:limit] a sample, but items[:kept] only a filter.
	if in.Flags&ir.Window != 0 && in.Class == ir.Slice && (low != Zero || marksOf(high)&stepped == 0) {
		part.marks &^= input
	}
	return part
}

// anyKey is where a map keeps what was stored under keys that are not known.
const anyKey = "*"

func mapKey(key Value) string {
	switch key := unbox(key).(type) {
	case Text:
		return "=" + string(key)
	case *unknown:
		if key.exact {
			return "=" + key.text
		}
	case *number:
		if key.marks&guess == 0 {
			return "=" + strconv.FormatInt(key.n, 10)
		}
	}
	return anyKey
}

// keepOthers returns what to store in a map so as not to lose the values of
// other unknown keys.
func (m *Machine) keepOthers(table, key, v Value) Value {
	if kid := m.cellAt(table).findKid(anyKey); kid != nil && mapKey(key) == anyKey {
		return m.join(kid.value, v, 0)
	}
	return v
}

func (m *Machine) lookup(table, key Value, class ir.Class) (Value, *truth) {
	if first(table) == Zero {
		// Whatever fills the map has not been seen.
		return m.derived(class, key.identity(), opaque), &truth{marks: marksOf(key) & spreading}
	}
	c, name := m.cellAt(table), mapKey(key)
	if kid := c.findKid(name); name != anyKey && kid != nil && kid.value != nil {
		return m.load(kid), True.(*truth)
	}
	var found Value
	entries := 0
	for _, kid := range c.kids {
		if kid.value != nil {
			entries++
			if name == anyKey || kid.name == anyKey {
				found = m.blend(found, m.load(kid), marksOf(key)&spreading)
			}
		}
	}
	present := &truth{marks: (marksOf(key) | marksOf(m.shallow(c))) & spreading}
	if found != nil {
		if _, flag := found.(*truth); flag {
			return present, present
		}
		// What a writer's run has put in a cache need not be there yet.
		if object, ok := first(found).(*Cell); ok && object.shared && m.library.Covers(ir.PackageOf(object.typ)) {
			found = m.join(found, Zero, 0)
		}
		return hedge(found), present
	}
	// A literal table is complete. An empty map is filled elsewhere.
	if entries > 0 && m.shallow(c) == Zero {
		return Zero, False.(*truth)
	}
	return m.derived(class, mix(c.id, key.identity()), present.marks), present
}

// nextItem returns the next (ok, key, value) of a range over a map or string.
func (m *Machine) nextItem(table Value) Value {
	size := marksOf(table) & spreading
	m.scope.feed(m.frame, size&input != 0)
	v, _ := m.lookup(table, m.newUnknown(ir.Other, size), 0)
	return tuple{&truth{}, m.newUnknown(0, size), v}
}
