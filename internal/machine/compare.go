package machine

import (
	"cmp"
	"go/token"

	"github.com/resilint/resilint/internal/ir"
)

func (m *Machine) truthOf(v Value) *truth {
	switch v := v.(type) {
	case *truth:
		return v
	case constant:
		return False.(*truth)
	case *oneOf:
		return m.across(v, m.truthOf)
	case *unknown:
		return &truth{marks: v.marks & spreading, test: &test{flag: v.id}, when: true}
	}
	return &truth{marks: marksOf(v) & spreading}
}

// across returns the answer that test gives for every alternative, if they agree.
func (m *Machine) across(choice *oneOf, test func(Value) *truth) *truth {
	var answer *truth
	firm := certain
	for _, alt := range choice.values {
		if alt == other {
			firm = expected
			continue
		}
		t := test(alt)
		if t.firm == open || answer != nil && t.value != answer.value {
			return &truth{marks: (marksOf(choice) | t.marks) & spreading}
		}
		answer, firm = t, min(firm, t.firm)
	}
	if answer == nil {
		return &truth{}
	}
	return &truth{value: answer.value, firm: firm, marks: answer.marks}
}

func negate(t *truth) *truth {
	return &truth{value: !t.value, firm: t.firm, marks: t.marks, test: t.test, when: !t.when}
}

func holds(op token.Token, comparison int) bool {
	switch op {
	case token.LSS:
		return comparison < 0
	case token.LEQ:
		return comparison <= 0
	case token.GTR:
		return comparison > 0
	case token.GEQ:
		return comparison >= 0
	}
	return comparison == 0
}

// order compares two numbers or strings.
func (m *Machine) order(op token.Token, x, y Value) *truth {
	if a, ok := x.(Text); ok {
		if b, ok := y.(Text); ok {
			return Bool(holds(op, cmp.Compare(a, b))).(*truth)
		}
	}
	a, b := m.numberOf(x, ir.Int), m.numberOf(y, ir.Int)
	// Code that tests len(items) > 100 is taken to do something about large inputs.
	if u, ok := x.(*unknown); ok && u.lengthOf != nil && op != token.EQL && b.marks&(guess|stepped) == 0 && b.n > 2 {
		u.lengthOf.marks &^= input
	}
	both := a.marks | b.marks
	comparison := cmp.Compare(a.n, b.n)
	if a.float || b.float {
		comparison = cmp.Compare(a.asFloat(), b.asFloat())
	}
	t := &truth{value: holds(op, comparison), firm: certain, marks: both & (spreading | counted)}
	switch {
	case both&guess != 0 && both&(span|mayBeZero|clock|failure) == span && (isZero(a) || isZero(b)):
		// A duration that cannot be worked out is a bound, so it is positive.
		t.firm = likely
	case both&(guess|random) != 0:
		t.firm = open
	case both&soft != 0:
		t.firm = likely
	}
	return t
}

// equal compares two values of any type.
func (m *Machine) equal(x, y Value) *truth {
	if choice, ok := x.(*selection); ok {
		return choice.is(m.numberOf(y, ir.Int).n)
	}
	if choice, ok := x.(*oneOf); ok {
		return m.across(choice, func(alt Value) *truth { return m.equal(alt, y) })
	}
	if _, ok := y.(*oneOf); ok || x == Zero && y != Zero {
		return m.equal(y, x)
	}
	_, numberX := x.(*number)
	_, numberY := y.(*number)
	if numberX || numberY {
		return m.order(token.EQL, x, y)
	}
	undecided := &truth{marks: (marksOf(x) | marksOf(y)) & spreading}
	switch x := x.(type) {
	case *truth:
		if b := m.truthOf(y); b.firm != open {
			return &truth{value: x.value == b.value, firm: min(x.firm, b.firm), marks: undecided.marks}
		}
		return undecided
	case *unknown:
		return m.equalUnknown(x, y, undecided)
	case *slice:
		if x.marks&guess != 0 {
			return undecided
		}
	case *record:
		if !same(x, y) {
			return undecided
		}
	case *boxed:
		if b, ok := y.(*boxed); ok && b.typ == x.typ {
			return m.equal(x.value, b.value)
		}
	case Text:
		if y == Zero {
			return Bool(x == "").(*truth)
		}
	}
	if u, ok := y.(*unknown); ok {
		return m.equalUnknown(u, x, undecided)
	}
	return Bool(x.identity() == y.identity()).(*truth)
}

func (m *Machine) equalUnknown(x *unknown, y Value, undecided *truth) *truth {
	_, isError := y.(*Error)
	text, isText := textOf(y)
	switch {
	case x.id == y.identity():
		return True.(*truth)
	case x.exact && isText, x.marks&(random|keyed) != 0 && isText && text == "":
		return False.(*truth)
	case x.marks&failure != 0 || x.class.Scalar() || x.class == ir.Slice:
		return undecided
	case x.class == ir.Error && (y == Zero || isError):
		t := &truth{value: y == Zero, firm: likely, marks: x.marks & ending}
		if y.identity() == hash("context:Canceled") || y.identity() == hash("context:DeadlineExceeded") {
			t.marks |= ending
		}
		return t
	case y == Zero:
		return &truth{firm: expected}
	}
	return undecided
}
