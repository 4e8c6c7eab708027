package trace

// A Gap is a place where the analysis lost sight of what the code does. Nothing
// behind it is fine.
type Gap struct {
	Path   Path // ends at the call or the loop
	Reason Reason
	Callee string // the short name of the function or method that is called, if it has one
	// Supplied reports that the entry's caller supplies what is called, so that a
	// package which wires it may follow the call after all. See Trace.Followed.
	Supplied bool
}

// A Reason says why something is not known.
type Reason string

// The reasons.
const (
	// These are caps on the work.
	OutOfFuel   Reason = "fuel"
	TooDeep     Reason = "depth"
	NotCarried  Reason = "not-carried"
	TooMany     Reason = "too-many"
	Unrehearsed Reason = "unrehearsed"
	Unsummed    Reason = "unsummed"

	Unresolved  Reason = "unresolved"
	Unmodelled  Reason = "unmodelled"
	Unfollowed  Reason = "unfollowed"
	Unreached   Reason = "unreached"
	UnseenLimit Reason = "unseen-limit"
	Conditional Reason = "conditional"
	Managed     Reason = "managed"
	Unreliable  Reason = "unreliable"
)

var explanations = map[Reason]string{
	OutOfFuel:   "it takes too many steps to follow",
	TooDeep:     "calls are nested too deeply",
	NotCarried:  "its summary is too many packages away, or was too large to carry",
	TooMany:     "it is one of more functions or objects than are kept apart",
	Unrehearsed: "its failures take too many steps to play through",
	Unsummed:    "more calls come before it than are added up",
	Unresolved:  "it may lead to the network, and what it calls cannot be seen",
	Unmodelled:  "the catalog does not say what this function of the library does",
	Unfollowed:  "the library's source could not be followed to the network",
	Unreached:   "no path to it was found",
	UnseenLimit: "its context, client or connection comes from code that cannot be seen",
	Conditional: "the library makes this call only under some conditions",
	Managed:     "a library manages the deadlines of its own connection",
	Unreliable:  "its deadline may not end it",
}

// Explain returns the reason as the end of a sentence about a call.
func (r Reason) Explain() string { return explanations[r] }

// IsCap reports whether more time would have given an answer.
func (r Reason) IsCap() bool {
	return r == OutOfFuel || r == TooDeep || r == NotCarried || r == TooMany || !r.HidesCalls()
}

// HidesCalls reports whether calls may lie behind a Gap with the reason. Otherwise
// they are seen, and only how they are retried, or how long they take together, is not.
func (r Reason) HidesCalls() bool { return r != Unrehearsed && r != Unsummed }

// A Rehearsal is what playing through the failures of a call has shown about one
// loop, recursion or retry library around it.
type Rehearsal struct {
	Site    Site
	Outcome Outcome
}

// An Outcome says what a repetition does with a call.
type Outcome string

// The outcomes.
const (
	Retries    Outcome = "it is sent again after a failure"
	Polls      Outcome = "a failure goes round just as a success does, so this is a poll"
	Moves      Outcome = "each turn sends another request"
	Stops      Outcome = "no failure sends it again unchanged"
	NotPlayed  Outcome = "it is not made when all else succeeds"
	Unfinished Outcome = "its failures take too many steps to play through"
)
