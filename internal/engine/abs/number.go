package abs

import (
	"math"
	"time"

	"github.com/resilint/resilint/internal/engine/ir"
)

// A Number is an integer, a float, a duration, or a time as the duration from
// now. One that is a Guess is not known, but has a stand-in, so that arithmetic
// still shows how it changes, and may be known to lie in an interval.
type Number struct {
	N       int64
	F       float64
	IsFloat bool
	Marks   Marks
	ID      ID // of one that is not known

	least, most int64 // if ranged; they leave out the zero of MayBeZero
}

// Identity implements Value.
func (n *Number) Identity() ID {
	if n.Marks&(Guess|Clock|Random) != 0 {
		return n.ID
	}
	return Mix(ID(n.N), math.Float64bits(n.F))
}

// Int returns a known integer.
func Int(n int) Value { return &Number{N: int64(n)} }

// Float returns a known float.
func Float(f float64) Value { return &Number{F: f, IsFloat: true} }

// Duration returns a known duration.
func Duration(d time.Duration) Value { return &Number{N: int64(d), Marks: Span} }

// AsFloat returns the number, or its stand-in.
func (n *Number) AsFloat() float64 {
	if n.IsFloat {
		return n.F
	}
	return float64(n.N)
}

// IsZero reports whether n is known to be zero.
func (n *Number) IsZero() bool { return n.Marks&(Guess|Clock) == 0 && n.AsFloat() == 0 }

// With returns the same number under other marks.
func (n *Number) With(marks Marks) *Number {
	marked := *n
	marked.ID, marked.Marks = n.Identity(), marks
	return &marked
}

// Widened returns a number of which n is only the stand-in.
func (n *Number) Widened() *Number { return n.With(n.Marks&^ranged | Guess) }

// Interval returns the least and the most that an integer can be, if that is
// known. A setting counts as its default.
func (n *Number) Interval() (least, most int64, known bool) {
	least, most, known = n.nonzero()
	if n.Marks&MayBeZero != 0 {
		least, most = min(least, 0), max(most, 0)
	}
	return least, most, known && n.Marks&Random == 0 && n.Marks&(settable|Span) != settable
}

func (n *Number) nonzero() (least, most int64, known bool) {
	if n.Marks&Guess == 0 {
		return n.N, n.N, !n.IsFloat
	}
	return n.least, n.most, n.Marks&ranged != 0 && !n.IsFloat
}

// NumberOf returns v as a number, with a stand-in if it is not known.
func NumberOf(v Value, class ir.Class) *Number {
	switch v := Unbox(v).(type) {
	case *Number:
		return v
	case Constant:
		return &Number{}
	case *OneOf:
		if alts := v.alternatives(); len(alts) == 1 {
			n := NumberOf(alts[0], class)
			return n.With(n.Marks | Soft)
		}
	}
	n := &Number{N: 2, Marks: Inherited(v)&^Opaque | Guess, ID: v.Identity()}
	if u, ok := v.(*Unknown); ok && u.Class.Scalar() {
		if class = u.Class; u.lengthOf != nil {
			n.Marks |= Sized
		}
	}
	switch class {
	case ir.Duration:
		n.N, n.Marks = int64(time.Second), n.Marks|Span
	case ir.Float:
		n.F, n.IsFloat = 2, true
	}
	return n
}

// IntOf returns an integer or duration if it is known, or has a known default.
func IntOf(v Value) (int64, bool) {
	n := NumberOf(v, ir.Int)
	if n.IsFloat {
		return int64(n.F), n.Marks&(Guess|Random) == 0
	}
	return n.N, n.Marks&(Guess|Random) == 0
}

// IsNever reports whether a duration is known to be the longest that there is, which stands for no limit.
func IsNever(d Value) bool {
	least, _, known := NumberOf(d, ir.Duration).Interval()
	return known && least == math.MaxInt64
}

// IsDuration reports whether v is a length of time, where it may also be a context.
func IsDuration(v Value) bool {
	_, known := v.(*Number)
	return known || IsClass(v, ir.Duration)
}

// IsSizeOfInput reports whether v is just the length of an input of any size. A
// number that the input only holds, or a capped length, is a setting.
func IsSizeOfInput(v Value) bool {
	n, ok := v.(*Unknown)
	return ok && n.lengthOf != nil && n.Marks&Input != 0
}

// TellsMore reports whether n is the better stand-in for "n or m". Of a growing
// value and its cap, the growing one shows what the code is meant to do.
func (n *Number) TellsMore(m *Number) bool {
	for _, mark := range [...]Marks{Grows, Stepped} {
		if n.Marks&mark != m.Marks&mark {
			return n.Marks&mark != 0
		} else if n.Marks&mark != 0 {
			break // a join has the lesser mark of the number that it passed over, too
		}
	}
	return n.AsFloat() > m.AsFloat()
}

func (h *Heap) joinNumber(a *Number, v Value, choice Marks) Value {
	if u, ok := Chief(v).(*Unknown); ok {
		if a.AsFloat() == 0 && a.Marks&(Guess|Grows|Stepped) == 0 {
			return h.Derived(u.Class, u.ID, u.Marks|a.Marks&Spreading|choice)
		}
		// d := 5 * time.Second; if s != "" { d = parse(s) } is a setting with a default.
		return settle(*a, a.Marks|u.Marks&Spreading&^Opaque|choice|Soft|settable, Mix(a.Identity()+u.ID, 3))
	}
	b := NumberOf(v, ir.Int)
	id, marks := Mix(a.Identity()+b.Identity(), 3), a.Marks|b.Marks
	if a.AsFloat() == b.AsFloat() && marks&(Guess|settable) == 0 {
		return settle(*a, marks, id)
	}
	if a.IsZero() || !b.IsZero() && b.TellsMore(a) {
		a, b = b, a
	}
	if b.IsZero() {
		return settle(*a, marks|choice|MayBeZero, id)
	}
	joined := *a
	leastA, mostA, knownA := a.nonzero()
	leastB, mostB, knownB := b.nonzero()
	if joined.Marks = Guess; knownA && knownB {
		joined.least, joined.most, joined.Marks = min(leastA, leastB), max(mostA, mostB), Guess|ranged
	}
	return settle(joined, marks|choice, id)
}

// settle returns the result of a join in normal form. n is what it can be, apart
// from zero and from what is not known.
func settle(n Number, marks Marks, id ID) *Number {
	least, most, known := n.nonzero()
	single := n.Marks&Guess == 0 || known && least == most
	if marks &^= Guess | ranged; marks&settable != 0 {
		marks &^= MayBeZero
	}
	n.ID, n.least, n.most = id, 0, 0
	if !single || marks&MayBeZero != 0 || marks&settable != 0 && marks&(Span|varies|Clock) != Span {
		if marks |= Guess; known && marks&(varies|Clock) == 0 {
			n.least, n.most, marks = least, most, marks|ranged
		}
	}
	n.Marks = marks
	return &n
}
