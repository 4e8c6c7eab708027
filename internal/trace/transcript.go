package trace

// This file has what the engine records for package classify to judge.

// A Play is the transcript of one rehearsal: a repetition is run while its
// subject, one operation, always ends the same way and everything else succeeds.
type Play struct {
	Cause    *Cause // nil for a success
	Attempts []Attempt
	Rest     Wait   // of the first turn after an attempt that makes none
	Returns  []Site // see Course
	Signs    Signs
	// Counters identifies the tests of counters that the repetition makes between the first two attempts.
	Counters uint64
}

// Signs are what a play shows besides its attempts.
type Signs uint32

// The signs.
const (
	Stopped    Signs = 1 << iota // the attempts came to an end
	MayStop                      // something unknown could have ended them
	Counted                      // a counter is compared with a limit that is not known
	Ended                        // they end with a context that has a deadline, or may have one
	Budgeted                     // they draw on an allowance that outlives them
	HandedHint                   // a duration from the answer was given to something that may pace the retry
	BodyRead
	BodyClosed
	StatusRead
	MethodRead
	// A handler has written these statuses, or one that is not known.
	Writes500
	Writes502
	Writes503
	Writes504
	WritesAny
	KeyRead // the code has looked for an idempotency key
	Lifts   // a handler has set its own write deadline
	Starved // the fuel ran out before the play ended
	Skipped // a call was not followed, for a cap
	Others  // another operation has run since the last attempt
	Hooked  // after an attempt, the user's code has called a function that is not seen
	Exits   // a path has ended the program
	Left    // a path has left the repetition after an attempt
	Erred   // the function that the repetition calls for an attempt has returned an error
)

// Shows reports whether the play has any of the signs.
func (p *Play) Shows(signs Signs) bool { return p.Signs&signs != 0 }

// An Attempt is what the subject looked like one time, and what led up to it.
type Attempt struct {
	// These are equal in two attempts if what they stand for is known to be.
	Target, Payload, Credentials, Options, Key uint64
	// Order, if not zero, stands for the arguments of the function that the repetition calls
	// for this attempt. That builds the request with code that cannot be seen, such as a template.
	Order uint64
	// Pick stands for the places in lists from which objects have been taken, by chance or in turn, since the last attempt.
	Pick uint64
	// Numbered reports that a counter is part of its target.
	Numbered bool

	HTTP *Sent
	Wait Wait
	// Sure reports that it hangs on no test of the failure that could not be worked out.
	Sure bool
	// Others reports that another operation has run since the last attempt, and Asked
	// that this one is made only if that one's answer calls for it.
	Others, Asked bool
}

// Sent is what matters about an HTTP request that is sent again.
type Sent struct {
	Method        string
	Built, KeySet Site
	// SpentBody reports that the body has been read, and BodyUnseen that there may be none.
	SpentBody, BodyUnseen bool
	// HasKey reports an idempotency key in a header, and MayHaveKey headers that are not seen.
	HasKey, MayHaveKey bool
	// KeyUnseen reports that the key comes from code that cannot be seen, and is not known to be random.
	KeyUnseen bool
	// KeyInBody reports a key in the payload, and Digested that the request names its content by a hash.
	KeyInBody, Digested bool
}

// A Wait is the time that a path has waited since the last attempt.
type Wait struct {
	Timed  bool  // it has paused
	Length int64 // in nanoseconds
	Origin WaitOrigin
	Last   int64  // the length of its last part, which is at Site
	Period uint64 // identifies that length, unless it may differ from turn to turn
	Site   Site
	Loop   Site // see Pause
	Deaf   bool // no context could have cut it short

	Event bool // it has waited for something other than time
	Item  bool // the loop has taken its next item from a channel
	Tick  bool // it has waited for a ticker that is older than the loop
	// Throttled reports that the user's code has kept to a rate, which may have taken no time.
	Throttled bool
}

// WaitOrigin says how the length of a wait comes about.
type WaitOrigin uint8

// The origins.
const (
	WaitRandom  WaitOrigin = 1 << iota
	WaitHinted             // from the failure
	WaitGuessed            // the length is only a stand-in
	WaitUnseen             // from code that cannot be seen
	WaitClock              // from the time of day
	WaitGrows              // by a shift, a power or a product that replaces its factor
	WaitStepped            // from a counter
)

// An Origin is the kind of context at the root of a chain.
type Origin uint8

// The origins, of which the last two may hide a deadline.
const (
	NoContext     Origin = iota // the call takes none
	Background                  // context.Background
	Served                      // that of a request to a server
	OwnType                     // a type whose Deadline method reports none
	CallersOrigin               // the entry's caller supplies it
	UnseenOrigin
)
