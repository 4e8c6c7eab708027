package machine

import (
	"cmp"
	"go/token"
	"math"
	"time"

	"github.com/resilint/resilint/internal/ir"
)

// numberOf returns v as a number, with a stand-in if it is not known.
func (m *Machine) numberOf(v Value, class ir.Class) *number {
	switch v := unbox(v).(type) {
	case *number:
		return v
	case constant:
		return &number{}
	case *oneOf:
		if alts := alternatives(v); len(alts) == 1 {
			n := *m.numberOf(alts[0], class)
			n.marks |= soft
			return &n
		}
	}
	n := &number{n: 2, marks: marksOf(v)&spreading | guess, id: v.identity()}
	u, ok := v.(*unknown)
	if ok && u.class.Scalar() {
		class = u.class
	}
	// Wherever it came from, what was there before a retry began is a setting to it.
	if m.play == nil || ok && u.born < m.play.began {
		n.marks &^= opaque
	}
	switch class {
	case ir.Duration:
		n.n, n.marks = int64(time.Second), n.marks|span
	case ir.Float:
		n.f, n.float = 2, true
	}
	return n
}

func (m *Machine) unary(op token.Token, x Value, class ir.Class) Value {
	switch op {
	case token.NOT:
		return negate(m.truthOf(x))
	case token.SUB:
		return m.arithmetic(op, Zero, x, class, false)
	}
	return m.arithmetic(token.XOR, Int(-1), x, class, false)
}

func (m *Machine) binary(in *ir.Instr, x, y Value) Value {
	switch in.Token {
	case token.EQL, token.NEQ:
		t := m.equal(x, y)
		if in.Flags&ir.Incidental != 0 && t.firm == expected {
			t = &truth{marks: t.marks}
		}
		text, _ := y.(Text)
		if subject, _ := x.(*oneOf); t.firm != certain && (text != "" || subject != nil && y == Zero) {
			t = &truth{value: t.value, firm: t.firm, marks: t.marks, test: &test{subject: subject, text: text}, when: true}
		}
		if _, isNumber := y.(*number); t.firm == open && marksOf(x)&input != 0 && (text != "" || isNumber && !isZero(y.(*number))) {
			t = &truth{marks: t.marks, test: &test{text: text, picks: true}, when: true}
		}
		if in.Token == token.NEQ {
			return negate(t)
		}
		return t
	case token.LSS, token.LEQ, token.GTR, token.GEQ:
		return m.order(in.Token, x, y)
	}
	if in.Class == ir.String {
		return m.concatenate(x, y)
	}
	return m.arithmetic(in.Token, x, y, in.Class, in.Flags&ir.Growth != 0)
}

func (m *Machine) arithmetic(op token.Token, x, y Value, class ir.Class, growth bool) Value {
	// In d * time.Second, the unknown d is a count although its type is Duration.
	a, b := m.numberOf(x, class), m.numberOf(y, class)
	if op == token.MUL && a.n >= int64(time.Millisecond) && b.n >= int64(time.Millisecond) {
		if _, ok := x.(*unknown); ok {
			a = &number{n: 2, marks: a.marks, id: a.id}
		} else if _, ok := y.(*unknown); ok {
			b = &number{n: 2, marks: b.marks, id: b.id}
		}
	}
	result := &number{marks: (a.marks | b.marks) & (mayBeZero - 1), id: mix(mix(a.identity(), b.identity()), id(op))}
	switch {
	case op == token.MUL && (isZero(a) || isZero(b)) && !growth:
		return &number{float: class == ir.Float}
	case growth:
		result.marks |= grows
	case op == token.REM && a.marks&clock != 0:
		return &number{n: b.n, marks: result.marks&^clock | random | guess, id: m.fresh()}
	case (op == token.ADD || op == token.SUB) && b.n == 1:
		result.marks |= stepped
		if m.loose > 0 {
			result.marks |= guess
		}
	}
	if class == ir.Duration {
		result.marks |= span
	}
	if result.float = a.float || b.float; result.float {
		result.f = floatOp(op, a.asFloat(), b.asFloat())
	} else {
		result.n = intOp(op, a.n, b.n)
	}
	return result
}

func floatOp(op token.Token, a, b float64) float64 {
	switch op {
	case token.ADD:
		return a + b
	case token.SUB:
		return a - b
	case token.MUL:
		return a * b
	}
	return a / b
}

func intOp(op token.Token, a, b int64) int64 {
	switch op {
	case token.ADD:
		return a + b
	case token.SUB:
		return a - b
	case token.MUL:
		return a * b
	case token.QUO:
		return a / cmp.Or(b, 1)
	case token.REM:
		return a % cmp.Or(b, 1)
	case token.SHL:
		return a << uint64(b)
	case token.SHR:
		return a >> uint64(b)
	case token.AND:
		return a & b
	case token.OR:
		return a | b
	case token.XOR:
		return a ^ b
	}
	return a &^ b
}

func (m *Machine) convert(v Value, class ir.Class) Value {
	if u, ok := v.(*unknown); ok && class == ir.Reader {
		u.class = class
	}
	n, ok := v.(*number)
	if u, isUnknown := v.(*unknown); isUnknown && u.class != class && (u.class == ir.Int || u.class == ir.Float || u.class == ir.Duration) {
		n, ok = m.numberOf(u, u.class), true
	}
	if !ok {
		if text, isText := v.(Text); isText && class == ir.Slice {
			return m.derived(class, text.identity(), 0)
		}
		return v
	}
	converted := *n
	switch class {
	case ir.Float:
		converted.n, converted.f, converted.float = 0, n.asFloat(), true
	case ir.Int, ir.Duration:
		if n.float {
			// Out of range, amd64 gives the least integer.
			converted.n, converted.f, converted.float = math.MinInt64, 0, false
			if math.Abs(n.f) < math.MaxInt64 {
				converted.n = int64(n.f)
			}
		}
	case ir.String:
		return m.derived(class, n.identity(), n.marks&spreading)
	}
	return &converted
}

// extreme returns the least (LSS) or greatest (GTR) of two numbers.
func (m *Machine) extreme(op token.Token, x, y Value, class ir.Class) Value {
	a, b := m.numberOf(x, class), m.numberOf(y, class)
	pickB := holds(op, cmp.Compare(b.asFloat(), a.asFloat()))
	if (a.marks|b.marks)&guess != 0 && (a.marks^b.marks)&(grows|stepped) != 0 {
		pickB = tellsMore(b, a)
	}
	result := *a
	if pickB {
		result = *b
	}
	result.id = result.identity()
	result.marks = (a.marks | b.marks) &^ mayBeZero
	return &result
}
