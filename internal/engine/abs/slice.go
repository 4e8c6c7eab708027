package abs

import (
	"slices"
	"strconv"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
)

// MakeSlice returns make([]T, size).
func (h *Heap) MakeSlice(size Value) Value {
	n := NumberOf(size, ir.Int)
	if (n.Marks&Guess == 0 || n.Marks&Counted != 0) && 0 <= n.N && n.N <= caps.Elements {
		return &Slice{array: new(h.variable(ir.Struct, nil)), length: int(n.N), marks: n.Marks & (Guess | Input)}
	}
	return h.NewUnknown(ir.Slice, n.Marks&Input)
}

// NewSlice returns a slice of the elements.
func (h *Heap) NewSlice(elements []Value, marks Marks) *Slice {
	if len(elements) > caps.Elements {
		if slices.ContainsFunc(elements[caps.Elements:], Refers) {
			h.env.Overflow()
		}
		elements, marks = elements[:caps.Elements], marks|Guess
	}
	// An element gets a cell only when its address is taken.
	contents := &Record{Base: Zero, Fields: make([]Field, len(elements))}
	for i, v := range elements {
		contents.Fields[i] = Field{elementName(i), v}
	}
	h.Steps += len(elements) / 2
	return &Slice{array: new(h.variable(ir.Struct, contents)), length: len(elements), marks: marks}
}

var elementNames = func() (names [caps.Elements]string) {
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	return names
}()

func elementName(i int) string {
	if uint(i) < caps.Elements {
		return elementNames[i]
	}
	return strconv.Itoa(i)
}

func (c *Cell) element(i int) *Cell { return c.Kid(elementName(i), "", 0) }

// loadElement is Load(array.element(i)), but makes no cell. Lists that are in order need no search.
func (h *Heap) loadElement(array *Cell, i int) Value {
	name := elementName(i)
	if i < len(array.kids) && array.kids[i].name == name {
		return h.Load(array.kids[i])
	} else if kid := array.find(name); kid != nil {
		return h.Load(kid)
	}
	contents, hash := h.Shallow(array), Hash(name)
	h.Footprint.add(hash)
	h.Footprint.add(wholeField(hash))
	if r, ok := contents.(*Record); ok && i < len(r.Fields) && r.Fields[i].Name == name {
		return r.Fields[i].Value
	}
	return h.project(contents, name, hash, "", 0)
}

// Refers reports whether v is a function or an object, which code may run on.
func Refers(v Value) bool {
	switch Concrete(v).(type) {
	case *Closure, *Cell, *Record:
		return true
	}
	return false
}

// anyElement names the part of an unknown slice that stands for each of its elements.
const anyElement = "[]"

// Elements returns the elements of all that a slice can be. One unknown stands for
// those of an unknown slice.
func (h *Heap) Elements(v Value) []Value {
	switch v := Unbox(v).(type) {
	case Constant:
		return nil
	case *OneOf:
		var all []Value
		for _, alt := range v.alternatives() {
			all = append(all, h.Elements(alt)...)
		}
		return all
	case *Slice:
		elements := make([]Value, v.length)
		for i := range elements {
			elements[i] = h.loadElement(v.array, v.offset+i)
		}
		h.Steps += len(elements) / 4
		return elements
	default:
		return []Value{h.Project(v, anyElement, "", 0)}
	}
}

// Length returns len(v).
func (h *Heap) Length(v Value) Value {
	switch v := v.(type) {
	case Constant:
		return Int(0)
	case Text:
		return Int(len(v))
	case *Slice:
		n := &Number{N: int64(v.length), Marks: v.marks, ID: v.Identity()}
		if v.marks&Guess != 0 {
			n.Marks |= Counted | Sized
		}
		return n
	case *OneOf:
		var joined Value
		for _, alt := range v.alternatives() {
			joined = h.Join(joined, h.Length(alt), 0)
		}
		return joined
	}
	n := h.Derived(ir.Int, Mix(v.Identity(), 5), Inherited(v))
	n.lengthOf, _ = v.(*Unknown)
	return n
}

// Append returns append(x, y...), with more marks if its elements are known.
func (h *Heap) Append(x, y Value, more Marks) Value {
	_, knownX := Chief(x).(*Slice)
	_, knownY := Chief(y).(*Slice)
	if _, text := y.(Text); text || !knownX && !knownY {
		if x == Zero && !text {
			return y
		}
		return h.Computed(ir.Slice, "append", x, y)
	}
	marks := (MarksOf(x)|MarksOf(y))&(Spreading|Guess) | more
	if !knownX && Chief(x) != Zero || !knownY && Chief(y) != Zero {
		marks |= Guess
	}
	return h.NewSlice(append(h.Elements(x), h.Elements(y)...), marks)
}

// CopyElements is the built-in copy.
func (h *Heap) CopyElements(to, from Value) {
	if dst, ok := to.(*Slice); ok {
		for i, v := range h.Elements(from) {
			if i < dst.length {
				h.Store(dst.array.element(dst.offset+i), v)
			}
		}
	}
}

// Scramble fills a buffer with random bytes.
func (h *Heap) Scramble(buffer Value) {
	element := func() *Cell { return h.CellAt(buffer).Kid(anyElement, "", 0) }
	if s, ok := buffer.(*Slice); ok {
		element = func() *Cell { return s.array.element(s.offset) }
	}
	h.Store(element(), h.NewUnknown(ir.Int, Random))
}

// Fill has a buffer hold bytes that are not known.
func (h *Heap) Fill(buffer Value, marks Marks) {
	for _, alt := range Alternatives(buffer) {
		if s, ok := alt.(*Slice); ok {
			h.Store(s.array, h.NewUnknown(ir.Struct, marks))
		}
	}
}

// exactIndex returns an index that is known.
func exactIndex(v Value) (int, bool) {
	n := NumberOf(v, ir.Int)
	return int(n.N), n.Marks&Random == 0 && (n.Marks&Guess == 0 || n.Marks&Counted != 0)
}

// ElementAddress returns &container[index].
func (h *Heap) ElementAddress(container, index Value) Value {
	if choice, ok := container.(*OneOf); ok {
		var joined Value
		for _, alt := range choice.alternatives() {
			joined = h.Join(joined, h.ElementAddress(alt, index), 0)
		}
		return joined
	}
	i, exact := exactIndex(index)
	s, ok := container.(*Slice)
	if !ok {
		c := h.CellAt(container)
		contents := h.Shallow(c)
		if isUnknown(contents) {
			// A retry may wind its counter back to the first item.
			if exact && (MarksOf(index)&Stepped == 0 || i == 0 && h.Numbers.Began != 0) {
				return c.element(i)
			}
			return h.Holding(h.Derived(0, Mix(c.id, index.Identity()), MarksOf(contents)&^Replaced|MarksOf(index)&Random|Opaque))
		}
		s = &Slice{array: c, length: c.Length}
		if r, ok := contents.(*Record); ok {
			s.length = max(s.length, len(r.Fields))
		}
	}
	if exact && (i < s.length || s.marks&Guess == 0) {
		return s.array.element(s.offset + i)
	}
	var joined Value
	for _, v := range h.Elements(s) {
		joined = h.Blend(joined, v, 0)
	}
	// A string or number from a table may be another one each time.
	switch Chief(joined).(type) {
	case nil, Constant, Text, *Number:
		joined = h.Derived(0, Mix(s.Identity(), index.Identity()), Inherited(s, index)|Opaque)
	}
	return h.Holding(joined)
}

// Subslice returns x[low:high], or with a nil high x[low:].
func (h *Heap) Subslice(class ir.Class, x, low, high Value) Value {
	s, ok := Chief(x).(*Slice)
	if array, isArray := x.(*Cell); isArray {
		s, ok = &Slice{array: array, length: array.Length}, array.value == nil
	}
	window := high != nil
	if !window {
		high = Zero
	}
	from, exactFrom := exactIndex(low)
	if to, exactTo := exactIndex(high); ok && exactFrom && exactTo {
		if !window {
			to = s.length
		}
		if 0 <= from && from <= to && to <= caps.Elements {
			return &Slice{s.array, s.offset + from, to - from, s.marks}
		}
	}
	if ok && class == ir.Slice && !window {
		if step := h.anyStep(s); step != nil {
			return h.NewSlice([]Value{step}, s.marks|Guess)
		}
	}
	part := h.Computed(class, "slice", x, low, high)
	// items[i:end] is a batch and items[:limit] a sample, but items[:kept] only a filter.
	if window && class == ir.Slice && (low != Zero || MarksOf(high)&Stepped == 0) {
		part.Marks &^= Input
	}
	return part
}

// anyStep returns what an element of a list of functions can be, as in the rest of a table from any
// position on. It is nil for other lists.
func (h *Heap) anyStep(list *Slice) (step Value) {
	for _, element := range h.Elements(list) {
		if !IsFunc(element) {
			return nil
		}
		step = h.Blend(step, element, 0)
	}
	return step
}

// IsEmpty reports whether a list is nil, or is made and has no element that is seen.
func IsEmpty(list Value) bool {
	s, made := list.(*Slice)
	return Chief(list) == Zero || made && s.length == 0
}
