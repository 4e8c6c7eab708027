// Package caps holds every cap on the engine's work. Each trades time for sight,
// and none loses sight in silence: past one, the trace has a gap, or a value is
// unknown and so is the verdict that hangs on it.
package caps

// Fuel, in steps. A step is about one instruction. A call that finds no fuel left
// is a gap.
const (
	// Entry is for one entry, handler, callback or goroutine of the user's.
	Entry = 1_500_000
	// Foreign is for one call from the user's code into a third party's.
	Foreign = 300_000
	// ForeignTask is the part of that for a goroutine which the third party starts.
	// Most run for as long as its client does, and no caller waits for them.
	ForeignTask = 20_000
	// General runs and writers have allowances of their own within those. With them, such a call
	// stays under ForeignCeiling, or Computation if its package uses no network.
	ForeignCeiling = 1_000_000
	Computation    = 60_000
	// Repetition is for the rehearsals of one loop, Rehearsals for those of one operation
	// in it, Turn for one turn in them, and LongPlay for the play that looks for an overflow.
	Repetition = 1_500_000
	Rehearsals = 400_000
	Turn       = 50_000
	LongPlay   = 60_000
	// Errand is for a goroutine that a failed attempt starts, which may put its work back on a queue.
	Errand = 2_000
	// Writer is for seeing what one function stores. Past it, a field is unknown.
	Writer = 20_000

	// Setters is how many functions of a third party's can write a flag or a count that is still worked out.
	Setters = 3

	// Shallow is the depth up to which a function keeps a quarter of its fuel from
	// each callee, so that a vast one leaves some for those after it.
	Shallow = 4

	// A package has Package steps, and PerRegister more for each value in its code.
	// Past that no allowance is more than Lean, so the cost stays linear in its size.
	Package     = 60_000_000
	PerRegister = 100
	Lean        = 3_000
)

// Calls. One that is past a cap is a gap.
const (
	Depth = 1_000 // nested calls
	// Nesting is how often one function can be active at once, as when each link
	// of a chain makes the next.
	Nesting = 16
	// Branches is how often it can be run within Tangle runs of itself, as when each link may be any of many.
	Branches = 128
	Tangle   = 4
	// Generations is how often a callback is run for one that it has made of itself.
	// That is a recursion, and so no gap.
	Generations = 2
	// Unwired is how many objects of a type, that hold no client or setting, have their methods run for them.
	Unwired = 32
	// Models is how deep library models can run each other, as in a router that is
	// mounted in itself.
	Models = 60
	// Hops is how many imports away a function can be, and FactInstrs how many
	// instructions all the summaries of a fact can have.
	Hops       = 256
	FactInstrs = 1_500_000
	// History is how many calls in a row have their timeouts added up.
	History = 64
)

// Values. One that is past a cap is widened to an unknown.
const (
	Alternatives = 64    // things that one value can be
	Weight       = 1_024 // values within those, if they are structs
	Elements     = 1_024 // of a slice
	// Text is enough for a DSN, a format, a statement or a gRPC service config.
	Text = 700
	// Spelling is the parts of a string that are kept, to tell where a call goes.
	Spelling = 64
	// Table is the length of an array literal, Initializer the instructions of a
	// variable's initial value, and TableSource its bytes. Past them it is data, not wiring.
	Table       = 128
	Initializer = 400
	TableSource = 8 << 10
	// Plain is the size of a function that has no bearing on the network but is
	// still followed. Predicates and getters are far smaller.
	Plain = 250
	// PacerFiles is the size of a third party's package that is read though it imports no network.
	PacerFiles = 12
	// Unrolled is the steps for which a range over known elements is run element by
	// element. One turn on the join of them all stands for the rest.
	Unrolled = 200_000
	// A function that has been run for Runs callers, in more than Particular steps, is
	// run for the rest with only their contexts, durations, functions and clients known.
	Runs       = 3
	Particular = 30_000
	// Once a package has taken Large steps, one caller and a tenth of that are enough.
	Large = 2_000_000
	// Registrations is how many initializers can fill one table, and Registrars how many calls deep they do so.
	Registrations = 32
	Registrars    = 3
	// Makers is how many methods are run to find the object that an unresolved call returns.
	Makers = 32
	// Wiring is how many pointers away from an argument those are looked for.
	Wiring = 2
	// Representatives is how many operations such a run hands to those callers. Of more,
	// they get those that can take longest.
	Representatives = 6
	// Inventory is how many operations a root can have before the same goes for its further routes,
	// which then keep besides only those that no other has.
	Inventory = 5_000
	// Chain bounds a walk along something that imprecision can make cyclic: embedded
	// fields, wrapped errors, wrapped readers, pointers.
	Chain = 12
	// Lineage is the same for the parents of a context.
	Lineage = 256
	// RecentTests is how many tests back a path remembers what they have shown of a value.
	RecentTests = 8
	// Trail is how many of the things that a path has done are read back for a fix, and
	// Earlier how many calls among them. The rest count as code that cannot be seen.
	Trail   = 400
	Earlier = 16
)

// Rehearsals.
const (
	// ShortPlay is enough attempts to see how the waits change, and LongAttempts to
	// see a 64-bit shift overflow.
	ShortPlay    = 5
	LongAttempts = 70
	// IdleTurns is how many turns in a row may pass without an attempt, as in a state machine.
	IdleTurns = 2
	// RetryCycle is the most functions that a retry by recursion goes through.
	RetryCycle = 4
	// Bystander is the size past which a call that only makes other operations is taken to succeed.
	Bystander = 200
	// Costly is the steps past which that goes for any call that cannot judge the failure.
	Costly = 1_500
	// Crowd is how many operations behind one call make it worth playing the call first.
	Crowd = 4
)

// Reuse. These change the cost, and no verdict.
const (
	// Memo is the steps that a run must take to be worth remembering.
	Memo = 150
	// Remembered is how many objects the remembered runs of a package can hold: some 60 MB.
	Remembered = 600_000
	// Distinct is how many operations a call can hold before those that are alike
	// in all but their path are merged.
	Distinct = 32
	// Sketch is the steps of an attempt past which it pays to look for a long play's end with the call left out.
	Sketch = 400
	// Vast is the steps past which an importer does not repeat the survey of a
	// function, unless it has something to add.
	Vast = 50_000
)
