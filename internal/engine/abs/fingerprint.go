package abs

import "github.com/resilint/resilint/internal/engine/ir"

// Transient starts the name of a field that is no part of its object's content.
const Transient = "~"

// fingerprintDepth is how many fields and pointers lie between a request and its payload.
const fingerprintDepth = 7

// Computed returns an unknown that depends on nothing but a function and its operands.
func (h *Heap) Computed(class ir.Class, function string, operands ...Value) *Unknown {
	id, marks := h.Fingerprint(operands...)
	return h.Derived(class, Mix(Hash(function), id), marks)
}

// Fingerprint is like Identity, but for what values refer to: two requests that are
// built the same way have one fingerprint. It also gathers the marks.
func (h *Heap) Fingerprint(values ...Value) (id ID, all Marks) {
	for _, v := range values {
		part, marks := h.fingerprint(v, 0)
		id, all = Mix(id, part), all|marks
	}
	return id, all
}

func (h *Heap) fingerprint(v Value, depth int) (id ID, all Marks) {
	all = Inherited(v)
	add := func(name ID, part Value) {
		if depth < fingerprintDepth {
			h.Steps++
			partID, partMarks := h.fingerprint(part, depth+1)
			id, all = id+Mix(name, partID), all|partMarks
		}
	}
	switch v := v.(type) {
	case *Closure, Composite:
	case *Boxed:
		id, inner := h.fingerprint(v.Value, depth)
		return id, all | inner
	case *Cell:
		// Only a rehearsal compares requests. What lasts is a setting, whatever it holds.
		if depth < fingerprintDepth && (h.Numbers.Began != 0 || depth < 4 && !h.lasts(&v.Object)) {
			return h.fingerprint(h.Load(v), depth+1)
		}
		id = v.id
	case *Unknown:
		if id = v.ID; v.target != nil {
			h.touchWhole(v.target)
			for _, kid := range v.target.kids {
				if kid.Written() && kid.name[:1] != Transient {
					add(kid.hash, h.Load(kid))
				}
			}
		}
	case *Slice:
		for i, element := range h.Elements(v) {
			add(ID(i), element)
		}
	case *OneOf:
		for _, alt := range v.values {
			add(0, alt)
		}
	case *Record:
		id, all = h.fingerprint(v.Base, depth+1)
		for _, f := range v.Fields {
			if f.Name[:1] != Transient {
				add(Hash(f.Name), f.Value)
			}
		}
	default:
		id = v.Identity()
	}
	return id, all
}

// Setting identifies a duration, or a function with the durations, functions and constants that it has captured.
func (h *Heap) Setting(v Value) ID { return h.setting(v, fingerprintDepth) }

func (h *Heap) setting(v Value, depth int) (id ID) {
	if h.Steps++; depth == 0 {
		return 0
	}
	var parts []Value
	switch v := v.(type) {
	case Constant:
		return v.Identity() + 1
	case *Number:
		if v.Marks&(Guess|Clock) == 0 {
			return Mix(v.Identity(), ID(v.Marks))
		}
		return ID(v.Marks)
	case *Closure:
		id, parts = Hash(v.Name), v.Bindings
	case *Cell:
		if v.Class.Scalar() || v.Class == ir.Function {
			parts = []Value{v.value}
		}
	case *OneOf:
		parts = v.values
	}
	for _, part := range parts {
		id = Mix(id, h.setting(part, depth-1))
	}
	return id
}
