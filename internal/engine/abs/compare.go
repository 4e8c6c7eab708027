package abs

import (
	"cmp"
	"go/token"

	"github.com/resilint/resilint/internal/engine/ir"
)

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

// Order compares two numbers or strings by op, which is EQL or an ordering.
func Order(op token.Token, x, y Value) *Truth {
	if a, ok := x.(Text); ok {
		if b, ok := y.(Text); ok {
			return Sure(holds(op, cmp.Compare(a, b)))
		}
	}
	a, b := NumberOf(x, ir.Int), NumberOf(y, ir.Int)
	both := a.Marks | b.Marks
	comparison := cmp.Compare(a.N, b.N)
	if a.IsFloat || b.IsFloat {
		comparison = cmp.Compare(a.AsFloat(), b.AsFloat())
	}
	t := &Truth{Value: holds(op, comparison), Firm: Certain, Marks: both & (Spreading | Counted)}
	switch {
	case both&Guess != 0 && both&(Span|MayBeZero|Clock|Failure) == Span && (a.IsZero() || b.IsZero()):
		// A duration that cannot be worked out is a bound, so it is positive.
		t.Firm, t.Marks = Likely, t.Marks|(MarksOf(x)|MarksOf(y))&Callers
		t.presume(x, a)
		t.presume(y, b)
	case both&(ranged|settable) == ranged && disjoint(a, b):
		t.Firm = Likely
	case both&(Guess|Random) != 0:
		t.Firm = Open
		if op != token.EQL {
			less := op == token.LSS || op == token.LEQ
			t.teachSize(x, b, less)
			t.teachSize(y, a, !less)
		}
	case both&Soft != 0:
		t.Firm = Likely
	}
	if a.Marks&MayBeZero != 0 && b.Marks&(Guess|Clock) == 0 {
		t.teachPositive(x, holds(op, cmp.Compare(0, b.AsFloat())))
	} else if b.Marks&MayBeZero != 0 && a.Marks&(Guess|Clock) == 0 {
		t.teachPositive(y, holds(op, cmp.Compare(a.AsFloat(), 0)))
	}
	return t
}

// teachPositive has the branch that a zero would not take know that the duration v is not zero.
func (t *Truth) teachPositive(v Value, ifZero bool) {
	if n, ok := v.(*Number); ok && n.Marks&Span != 0 {
		t.Test, t.When = &Test{Subject: n, Passed: settle(*n, n.Marks&^MayBeZero, Mix(n.ID, 5))}, !ifZero
	}
}

// presume marks the duration v, which is n, on the likely branch, if a third party has lost
// it. The user's setting is there to be set, but this one may as well be the default of none.
func (t *Truth) presume(v Value, n *Number) {
	if u, ok := v.(*Unknown); ok && u.Marks&Foreign != 0 {
		t.Test, t.When = &Test{Subject: u, Passed: n.With(n.Marks | Presumed)}, t.Value
	}
}

func disjoint(a, b *Number) bool {
	leastA, mostA, knownA := a.Interval()
	leastB, mostB, knownB := b.Interval()
	return knownA && knownB && (mostA < leastB || mostB < leastA)
}

// teachSize has the branch on which the length of an input is below a limit
// know that the input is not of any size. That is the branch where t is as in below.
func (t *Truth) teachSize(length Value, limit *Number, below bool) {
	if IsSizeOfInput(length) && limit.Marks&(Guess|Stepped) == 0 && limit.N > 2 {
		input := length.(*Unknown).lengthOf
		t.Test, t.When = &Test{Subject: input, Passed: input.With(input.Marks &^ Input)}, below
	}
}

// Less returns x < y.
func Less(x, y Value) Value { return Order(token.LSS, x, y) }

// Failed returns err != nil.
func Failed(err Value) Value { return Equal(err, Zero).Negated() }

// An Index is a value that answers for itself which integer it is.
type Index interface {
	Value
	Is(i int64) *Truth
}

// Equal compares two values of any type.
func Equal(x, y Value) *Truth {
	switch x := x.(type) {
	case *OneOf:
		t := x.Across(func(alt Value) *Truth { return Equal(alt, y) })
		if mode, ok := y.(Text); ok && mode != "" && t.Firm == Expected {
			t.Marks |= Soft // a setting chooses, and this is only what its default would
		}
		return t
	case Index:
		return x.Is(NumberOf(y, ir.Int).N)
	}
	if _, ok := y.(*OneOf); ok || x == Zero && y != Zero {
		return Equal(y, x)
	}
	if (MarksOf(x)|MarksOf(y))&(Moved|Failure) == Moved && IsSet(x) && IsSet(y) {
		return Probably(true) // a transfer that has not failed is as long as was expected
	}
	_, numberX := x.(*Number)
	if _, numberY := y.(*Number); numberX || numberY {
		return Order(token.EQL, x, y)
	}
	undecided := func() *Truth { return &Truth{Marks: Inherited(x, y)} }
	switch x := x.(type) {
	case *Truth:
		if b := TruthOf(y); b.Firm != Open {
			return &Truth{Value: x.Value == b.Value, Firm: min(x.Firm, b.Firm), Marks: Inherited(x, y)}
		}
		return undecided()
	case *Unknown:
		return equalUnknown(x, y)
	case *Slice:
		// A buffer that is converted to a string stays as it is, and its bytes are not known.
		if _, isText := y.(Text); isText || x.marks&Guess != 0 {
			return undecided()
		} else if x.marks&Soft != 0 {
			return Probably(true) // see Stale
		}
	case *Record:
		if !Same(x, y) {
			return undecided()
		}
	case *Boxed:
		if b, ok := y.(*Boxed); ok && b.Type == x.Type {
			return Equal(x.Value, b.Value)
		}
	case Text:
		if y == Zero {
			return Sure(x == "")
		} else if _, isBuffer := y.(*Slice); isBuffer {
			return undecided()
		}
	}
	if u, ok := y.(*Unknown); ok {
		return equalUnknown(u, x)
	}
	return Sure(x.Identity() == y.Identity())
}

var contextErrors = [2]ID{Hash("context:Canceled"), Hash("context:DeadlineExceeded")}

func equalUnknown(x *Unknown, y Value) *Truth {
	_, isError := y.(*Error)
	text, isText := TextOf(y)
	// A random string or a key is not empty, but what is made of one may well be nil.
	empty := isText && text == "" && (y != Zero || x.Class == ir.String)
	switch id := y.Identity(); {
	case x.ID == id:
		return yes
	case x.Exact && isText, x.Marks&(Random|Keyed) != 0 && empty:
		return no
	case x.Marks&Failure != 0 || x.Class.Scalar() || x.Class == ir.Slice:
	case x.Class == ir.Error && (y == Zero || isError):
		t := &Truth{Value: y == Zero, Firm: Likely, Marks: x.Marks & Ending}
		if id == contextErrors[0] || id == contextErrors[1] {
			t.Marks |= Ending
		}
		return t
	case x.Marks&Cached != 0: // a miss is no fallback: all that the cache holds is made there
	case x.Marks&MayBeZero != 0: // nil is as likely, as after v, _ := x.(T)
	case Unbox(y) == Zero: // nil, or an empty value that stands for none
		return &Truth{Firm: Expected}
	}
	return &Truth{Marks: Inherited(x, y)}
}
