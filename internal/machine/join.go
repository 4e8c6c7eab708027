package machine

import (
	"slices"

	"github.com/resilint/resilint/internal/ir"
)

// maxAlternatives is how many different things one value can be. The rest are
// left out, and nothing is concluded about them.
const maxAlternatives = 12

func same(a, b Value) bool {
	switch a := a.(type) {
	case tuple:
		return false
	case *number:
		b, ok := b.(*number)
		return ok && *a == *b
	case *truth:
		b, ok := b.(*truth)
		return ok && *a == *b
	case *boxed:
		b, ok := b.(*boxed)
		return ok && a.typ == b.typ && same(a.value, b.value)
	case *record, *closure, *unknown:
		return a.identity() == b.identity()
	}
	return a == b
}

// join returns a value that stands for both a and b. If they differ, it carries
// the marks of whatever chose between them.
func (m *Machine) join(a, b Value, choice marks) Value {
	switch {
	case a == nil:
		return b
	case b == nil || same(a, b):
		return a
	}
	if x, ok := a.(tuple); ok {
		joined := make(tuple, len(x))
		for i := range x {
			joined[i] = m.join(x[i], Result(b, i), choice)
		}
		return joined
	}
	if v := m.joinAlike(a, b, choice); v != nil {
		return v
	}
	if v := m.joinAlike(b, a, choice); v != nil {
		return v
	}
	joined := &oneOf{marks: choice}
	joined.add(a)
	joined.add(b)
	return joined
}

// blend joins the values of different variables, one of which is meant. That one
// of the others is zero says nothing about it.
func (m *Machine) blend(a, b Value, choice marks) Value {
	joined := m.join(a, b, choice)
	if n, ok := joined.(*number); ok && n.marks&mayBeZero != 0 && a != nil && !same(a, b) {
		blended := *n
		blended.marks &^= mayBeZero
		return &blended
	}
	return joined
}

// joinAlike joins the pairs that need no list of alternatives, or returns nil.
func (m *Machine) joinAlike(a, b Value, choice marks) Value {
	switch a := a.(type) {
	case *number:
		return m.joinNumber(a, b, choice)
	case *truth:
		x := m.truthOf(b)
		if x.value == a.value {
			return &truth{value: a.value, firm: min(a.firm, x.firm), marks: a.marks | x.marks}
		}
		return &truth{marks: a.marks | x.marks | choice}
	case *selection:
		return a
	case *record:
		return m.joinRecord(a, b, choice)
	case *slice:
		return m.joinSlices(a, b, choice)
	case *unknown:
		u, both := b.(*unknown)
		switch {
		case a.marks&replaced != 0, b == Zero && a.marks|choice == a.marks:
			return a
		case b == Zero:
			return m.derived(a.class, a.id, a.marks|choice)
		case both && (a.class.Scalar() || a.class == ir.Struct || u.class == ir.Struct || a.class == ir.Slice || a.class == ir.Error):
			return m.derived(a.class, a.id+u.id, a.marks|u.marks|choice)
		}
	}
	return nil
}

// joinRecord joins field by field. A list of alternatives that are themselves
// made of alternatives would grow with every branch.
func (m *Machine) joinRecord(a *record, b Value, choice marks) Value {
	other, ok := b.(*record)
	if !ok {
		other = &record{base: b}
	}
	joined := &record{base: m.join(a.base, other.base, choice), typ: a.typ, made: a.made}
	for _, f := range a.fields {
		joined.fields = append(joined.fields, field{f.name, m.join(f.value, m.project(other, f.name, "", 0), choice)})
	}
	for _, f := range other.fields {
		if lookupField(a.fields, f.name) == nil {
			joined.fields = append(joined.fields, field{f.name, m.join(f.value, m.project(a, f.name, "", 0), choice)})
		}
	}
	m.steps += len(joined.fields)
	return joined
}

func (m *Machine) joinNumber(a *number, b Value, choice marks) Value {
	joined := *a
	joined.id = mix(a.identity()+b.identity(), 3)
	if u, ok := b.(*unknown); ok {
		// d := 5 * time.Second; if s != "" { d = parse(s) } is a setting with a default.
		if a.asFloat() == 0 {
			return m.derived(u.class, u.id, u.marks|choice)
		}
		joined.marks |= u.marks&spreading&^opaque | choice | soft
		if a.marks&span == 0 {
			joined.marks |= guess
		}
		return &joined
	}
	x := m.numberOf(b, ir.Int)
	if x.asFloat() == a.asFloat() && (a.marks|x.marks)&guess == 0 {
		joined.marks |= x.marks
		return &joined
	}
	if tellsMore(x, a) {
		joined.n, joined.f, joined.float = x.n, x.f, x.float
	}
	joined.marks |= x.marks | choice | guess
	if isZero(a) || isZero(x) {
		joined.marks |= mayBeZero
	}
	return &joined
}

func isZero(n *number) bool { return n.marks&(guess|clock) == 0 && n.asFloat() == 0 }

// tellsMore reports whether a is the better stand-in for "a or b". Of a growing
// value and its cap, the growing one shows what the code is meant to do.
func tellsMore(a, b *number) bool {
	for _, mark := range []marks{grows, stepped} {
		if a.marks&mark != b.marks&mark {
			return a.marks&mark != 0
		}
	}
	return a.asFloat() > b.asFloat()
}

// joinSlices keeps the elements of both: an option that is appended on some
// path counts as given.
func (m *Machine) joinSlices(a *slice, b Value, choice marks) Value {
	elements := m.elements(a)
	known := len(elements)
	for _, v := range m.elements(b) {
		if !slices.ContainsFunc(elements[:known], func(w Value) bool { return same(v, w) }) {
			elements = append(elements, v)
		}
	}
	all := a.marks | marksOf(b)&spreading | choice | guess
	if len(elements) == known {
		return &slice{a.array, a.offset, a.length, all}
	}
	if s, ok := b.(*slice); ok && len(elements) == s.length {
		return &slice{s.array, s.offset, s.length, all}
	}
	return m.newSlice(elements, all)
}

func (o *oneOf) add(v Value) {
	if choice, ok := v.(*oneOf); ok {
		o.marks |= choice.marks
		for _, alt := range choice.values {
			o.add(alt)
		}
		return
	}
	if len(o.values) >= maxAlternatives {
		v = other
	}
	if !slices.ContainsFunc(o.values, func(w Value) bool { return same(v, w) }) {
		o.values = append(o.values, v)
	}
}

// hedge returns v such that tests on it go its way but explore the other too.
func hedge(v Value) Value {
	switch v := v.(type) {
	case *truth:
		return &truth{value: v.value, firm: min(v.firm, likely), marks: v.marks}
	case *number, *unknown, *slice, tuple:
		return v
	}
	hedged := new(oneOf)
	hedged.add(v)
	hedged.add(other)
	return hedged
}
