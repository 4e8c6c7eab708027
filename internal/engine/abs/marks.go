package abs

// Marks say where a value comes from.
type Marks uint32

// The marks.
const (
	// These spread to whatever is computed from a value.
	Random   Marks = 1 << iota
	Opaque         // from code that cannot be seen; may differ each time
	Failure        // from the failure that is being rehearsed
	Reply          // from the network
	Input          // its size is for the outside world to choose
	Clock          // from the time of day
	Grows          // written to grow: a shift, a power, d *= 2
	Stepped        // a counter that was stepped
	Tally          // a count that outlives the retry that is being rehearsed
	Ending         // the error of a context
	Keyed          // encodes an idempotency key
	Digested       // from a cryptographic hash
	Bulk           // from a file or a stream of any size

	// These spread through arithmetic only.
	Guess    // the number, or the slice's length, is only a stand-in
	Soft     // a default, which a setting can change
	Counted  // the length of a slice that holds only the elements that were seen
	Sized    // worked out from a length
	Span     // a duration
	Presumed // a duration that is only taken to be positive, and that the user is not known to have set
	varies   // worked out in a turn that stands for many

	// These do not spread.
	MayBeZero // a number that is zero on some path, or an unknown that is as likely nil as not
	ranged    // a guess that lies in an interval
	settable  // a number that is unknown on some path
	Callers   // supplied by the caller of the entry
	Given     // a context that was given to a function that handles no request
	Replaced  // an option that cannot be seen may have replaced it
	Foreign   // a third party has decoded it, or has it from code that cannot be seen
	Carried   // it comes with a context, as one of its values or as an argument beside it
	Cached    // it comes from a cache, and so is like what the code puts there on a miss
	Moved     // the count of the bytes of a whole transfer
	Crowded   // it stands for more alternatives than are kept apart

	Spreading  = Guess - 1
	arithmetic = MayBeZero - 1
	// Volatile marks a value that may differ each time that it is worked out.
	Volatile = Random | Opaque | Clock
)

// MarksOf returns the marks of any value.
func MarksOf(v Value) Marks {
	switch v := v.(type) {
	case *Number:
		return v.Marks
	case *Truth:
		return v.Marks
	case *Unknown:
		return v.Marks
	case *Slice:
		return v.marks
	case *Error:
		return v.Marks
	case *Boxed:
		return v.Marks | MarksOf(v.Value)
	case *Cell:
		if u, ok := v.value.(*Unknown); ok {
			return u.Marks
		}
	case *OneOf:
		all := v.marks
		for _, alt := range v.values {
			all |= MarksOf(alt)
		}
		return all
	}
	return 0
}

// Unmarked returns a collection without some marks.
func Unmarked(v Value, marks Marks) Value {
	if MarksOf(v)&marks == 0 {
		return v
	}
	switch v := v.(type) {
	case *Unknown:
		return v.With(v.Marks &^ marks)
	case *Slice:
		return &Slice{v.array, v.offset, v.length, v.marks &^ marks}
	case *OneOf:
		unmarked := &OneOf{marks: v.marks &^ marks}
		for _, alt := range v.values {
			unmarked.values = append(unmarked.values, Unmarked(alt, marks))
		}
		return unmarked
	}
	return v
}

// Inherited returns the marks that a result takes from its operands.
func Inherited(operands ...Value) (all Marks) {
	for _, v := range operands {
		all |= MarksOf(v)
	}
	return all & Spreading
}
