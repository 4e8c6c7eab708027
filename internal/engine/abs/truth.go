package abs

import "slices"

// A Truth is a boolean.
type Truth struct {
	Value bool
	Firm  Firmness
	Marks Marks
	// Test is what is learnt on the branch where the truth is as in When.
	Test *Test
	When bool
	// Arm is the case of a select that is taken if it is true.
	Arm Value
}

// A Test is what the two branches of a condition know.
type Test struct {
	// Subject is Passed where the test passes, and Failed where it fails. Either may
	// be nil if nothing is learnt.
	Subject, Passed, Failed Value
	Picks                   bool // a part of the input has one particular value
	Flag                    ID   // the unknown boolean is true
	Present                 ID   // the optional part of an answer is there
	Text                    Text // the string is this
}

// Firmness is how far a truth's value can be trusted. For all but the first and
// last, both branches are explored and the expected one wins where they meet.
type Firmness uint8

// The degrees of firmness.
const (
	Open     Firmness = iota // it could be either
	Expected                 // the other branch is a fallback for a value that is missing
	Likely                   // the other branch handles an error or an unusual setting
	Certain
)

// Identity implements Value.
func (t *Truth) Identity() ID { return ID(t.Firm)<<1 + Bits(t.Value) + 8 }

// Is reports whether t is certain to have the value.
func (t *Truth) Is(value bool) bool { return t.Firm == Certain && t.Value == value }

var (
	yes = &Truth{Value: true, Firm: Certain}
	no  = &Truth{Firm: Certain}
)

// The known booleans.
var (
	True  Value = yes
	False Value = no
)

// Sure returns a known boolean.
func Sure(b bool) *Truth {
	if b {
		return yes
	}
	return no
}

// Bool is Sure as a Value.
func Bool(b bool) Value { return Sure(b) }

// Probably returns a boolean that has the given value unless something unusual happens.
func Probably(value bool) *Truth { return &Truth{Value: value, Firm: Likely} }

// TruthOf returns v as a boolean.
func TruthOf(v Value) *Truth {
	switch v := v.(type) {
	case *Truth:
		return v
	case Constant:
		return no
	case *OneOf:
		return v.Across(TruthOf)
	case *Unknown:
		return &Truth{Marks: v.Marks & Spreading, Test: &Test{Flag: v.ID}, When: true}
	}
	return &Truth{Marks: Inherited(v)}
}

// Known returns the value of a boolean, and whether it can be relied on.
func Known(v Value) (value, known bool) {
	t := TruthOf(v)
	return t.Value, t.Firm != Open
}

// Across returns the answer that test gives for every alternative, if they agree.
func (o *OneOf) Across(test func(Value) *Truth) *Truth {
	var answer *Truth
	firm, marks := Certain, Marks(0)
	for _, alt := range o.values {
		if alt == other {
			firm = min(firm, Expected)
			continue
		}
		t := test(alt)
		if t.Firm == Open || answer != nil && t.Value != answer.Value {
			return &Truth{Marks: Inherited(o, t)}
		}
		answer, firm, marks = t, min(firm, t.Firm), marks|t.Marks
	}
	if answer == nil {
		return &Truth{}
	}
	return &Truth{Value: answer.Value, Firm: firm, Marks: marks}
}

// Sorting returns t, which is the join of one answer for each alternative of o,
// such that each branch knows which of them it can be dealing with.
func (o *OneOf) Sorting(t *Truth, answers []*Truth) *Truth {
	var passed, failed []Value
	for i, alt := range o.alternatives() {
		if !answers[i].Is(false) {
			passed = append(passed, alt)
		}
		if !answers[i].Is(true) {
			failed = append(failed, alt)
		}
	}
	if passed == nil || failed == nil || len(passed)+len(failed) == 2*len(answers) {
		return t
	}
	return &Truth{Value: t.Value, Firm: t.Firm, Marks: t.Marks, When: true, Test: &Test{Subject: o, Passed: o.Among(passed), Failed: o.Among(failed)}}
}

// Negated returns !t.
func (t *Truth) Negated() *Truth {
	return &Truth{Value: !t.Value, Firm: t.Firm, Marks: t.Marks, Test: t.Test, When: !t.When}
}

// Or returns t || u.
func (t *Truth) Or(u *Truth) *Truth {
	switch {
	case t.Is(true), u.Is(false):
		return t
	case u.Firm == Certain, t.Firm == Certain:
		return u
	case t.Firm != Open && u.Firm != Open:
		return &Truth{Value: t.Value || u.Value, Firm: min(t.Firm, u.Firm)}
	}
	return &Truth{Marks: t.Marks | u.Marks}
}

// Not returns !v.
func Not(v Value) Value { return TruthOf(v).Negated() }

// Any returns a || b || ...
func Any(conditions ...Value) Value {
	result := no
	for _, v := range conditions {
		result = result.Or(TruthOf(v))
	}
	return result
}

// All returns a && b && ...
func All(conditions ...Value) Value {
	negated := slices.Clone(conditions)
	for i, v := range negated {
		negated[i] = Not(v)
	}
	return Not(Any(negated...))
}
