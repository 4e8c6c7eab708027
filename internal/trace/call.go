package trace

import (
	"slices"
	"time"
)

// A Call is one network operation, reached along one path.
type Call struct {
	Op       string // the library function, such as "http.Client.Do"
	Method   string // of the gRPC client interface that the code calls, if Op lies behind one
	Protocol Protocol
	Path     Path // ends at the call of Op
	// Start is the index in Path of the entry's first call. Those before it only start its server or goroutine.
	Start int
	// Reached is the last call on Path that the package under analysis makes. If
	// that only passes a request down a chain of handlers, it is where the route is
	// added or the server started.
	Reached Site
	Bound   Bound
	To      Destination
	Tie     Tie

	// Begin is set if this call ends a transaction, and has no limit because the call that began that has none.
	Begin *Call
	// Within is the same for a statement, if it has no context because its transaction has none.
	Within *Call

	// Limits are the time limits that apply, outermost first. They include those
	// that do not reach the call, such as a server's WriteTimeout.
	Limits []*Limit
	// Open reports that a caller who cannot be seen may add to the Limits.
	Open bool
	// Partial reports that Path starts at a function whose callers are in sight, but
	// did not lead to this call. It says nothing of what they need.
	Partial bool
	// Earlier are the timeouts that run to their end, one after another, before
	// this call's own begins under the same outer limit.
	Earlier []*Limit
	// Live is the context that a waiting caller holds, if there is one.
	Live *LiveContext
	// Unset, if not nil, is the setting of a library that would mend the call's context.
	Unset *Unset
	// Stopper is the call of a function that keeps from it a context whose end the code
	// waits for. That may only be a signal to stop.
	Stopper Site

	// Client is where the call's client or connection is made, if that can be seen
	// and it has no limit of its own.
	Client Site
	// Obtained is where the user's code gets such a client from a library that makes or lends it.
	Obtained Site
	// Channel is where the connection of an RPC is made, if that can be seen. For other calls
	// it is where an SDK's client is made that can be given an HTTP client, or that keeps a context of its own.
	Channel Site
	// Contextless reports that the library function which the user calls has no way to take a context.
	Contextless bool
	Remedy      Remedy
	// AfterError reports that it is made only once something else has failed.
	AfterError bool
	// Streamed reports that the answer is read piece by piece, in a loop.
	Streamed bool
	// Relayed reports that it asks for a stream without end and reads the answer as one,
	// or that a handler flushes each piece to its client, and that no handler lifts its write deadline.
	Relayed  bool
	Exchange Exchange
	// Besides has, for each site on Path, what else its function does, itself or
	// through its callees. Loops there means that the call is in one.
	Besides []Waits
	Past    Past

	Retries []*Retry // the layers that repeat this call, outermost first
	// Rehearsals has an entry for each repetition around it, outermost first.
	Rehearsals []Rehearsal
	FanOut     *FanOut
	Breaker    bool // a circuit breaker guards the call
	OnRequest  bool // the call is made to answer a request
}

// A Remedy is what a third party's API offers to limit the user's call into it.
type Remedy struct {
	// Form is a function that does the same and also takes FormTakes, such as "ldap.DialTimeout".
	Form      string
	FormTakes Takes
	// Hook is the field, setter or option by which it is given an HTTP client.
	Hook string
	// None reports that the package exports no way at all.
	None bool
}

// Takes is what to give a function in order to limit it, in the words of a finding.
type Takes string

// What a function can take.
const (
	TakesContext  Takes = "a deadline"
	TakesDuration Takes = "a time limit"
	TakesClient   Takes = "a client that has a Timeout"
	TakesDialer   Takes = "a dialer that has a Timeout"
)

// A Protocol says what kind of peer a call talks to, and so how it can fail.
type Protocol string

// The protocols.
const (
	HTTP   Protocol = "http"
	GRPC   Protocol = "grpc"
	SQL    Protocol = "sql"
	Dial   Protocol = "dial"
	Socket Protocol = "socket" // reads and writes on an open connection
	Other  Protocol = "other"
)

// A Bound says what ends a call whose peer has stalled.
type Bound struct {
	Kind BoundKind
	Why  string // the reason in a few words; empty for Limited
	// Reason classifies Why if the Kind is BoundUnknown.
	Reason Reason

	// Client is where the client or connection is made, if that can be seen and is what lacks a limit.
	Client Site
	// Owed is set if the Kind is CallersDuty, and the entry's caller is the one to answer for it.
	Owed Debt

	// The rest describes an Unbounded call.
	Lack Lack
	// Setting names what would bound the client, such as "Timeout".
	Setting string
	// Cleared is where the code gives the Setting a zero, if it does.
	Cleared Site
	// Context is where the context without a deadline comes from, and Supplied
	// the call on Path that is made for it alone. Supplied is not valid if the
	// context serves a whole server, worker or loop.
	Context, Supplied Site
	// Inert is where the context is made, if it is of a type of the user's that reports no deadline.
	Inert Site
	// Served reports that the context is the one that a server gives to a request.
	Served bool
	// Streams reports that the same client also makes long-lived calls.
	Streams bool
}

// A Debt is what a call needs from the caller of its entry.
type Debt string

// The debts.
const (
	OwedDeadline Debt = "deadline" // on the context that the entry is given
	OwedClient   Debt = "client"   // or a connection or handle, with a limit
)

// A BoundKind classifies a Bound.
type BoundKind string

// The kinds of bound.
const (
	Limited      BoundKind = "limited"
	LongLived    BoundKind = "long-lived" // meant to wait
	CallersDuty  BoundKind = "caller"     // bounded by what the entry's caller passes in
	BoundUnknown BoundKind = "unknown"
	Unbounded    BoundKind = "unbounded"
)

// A Lack is the place where an unbounded call lacks its limit.
type Lack string

// The gaps.
const (
	LacksClient     Lack = "client"     // a client of the user's has no timeout
	LacksContext    Lack = "context"    // the context has no deadline
	LacksArgument   Lack = "call"       // the call gets no context, and its client is not the user's to change
	LacksConnection Lack = "connection" // no deadline is set on a connection
)

// A Limit is one time limit. Calls under the same limit share the pointer.
type Limit struct {
	Kind LimitKind
	// Length is zero if it cannot be worked out. If it hangs on the path taken, it
	// is the least that it can be, and Longest is the most: see AtMost.
	Length, Longest time.Duration
	Site            Site // the call or the store that sets it
	Path            Path // how Site is reached; empty for the setting of a client
	// Shared reports that the limit spans several calls or a loop.
	Shared bool
	// Given is the call on Path by which another package passes in the length, if one does.
	Given Site
}

// AtMost returns the longest that the limit can be.
func (l *Limit) AtMost() time.Duration { return max(l.Length, l.Longest) }

// A LimitKind says what sets a limit.
type LimitKind string

// The kinds of limit.
const (
	LimitContext    LimitKind = "context deadline"
	LimitMiddleware LimitKind = "timeout middleware"
	LimitClient     LimitKind = "client timeout"
	LimitConnection LimitKind = "connection deadline"
	LimitWatchdog   LimitKind = "watchdog"
	LimitLibrary    LimitKind = "library default"
	LimitTimer      LimitKind = "select timer"
	LimitWrite      LimitKind = "WriteTimeout"
	LimitDeclared   LimitKind = "declared deadline"
)

// A LiveContext is a context that a function holds while it waits for a call.
type LiveContext struct {
	Holder  Site // the call on the Path that the holding function makes
	Request bool // it is the context of an incoming request
	Passed  Verdict
	// Instead is where the context that the call does get comes from. It is not
	// valid if the call gets none.
	Instead Site
	Stored  bool // that context was made before the holder was called
	// Swapped is the outermost call below the Holder that passes that context on, if there is one.
	Swapped Site
	// Limits are the limits of the live context, outermost first.
	Limits []*Limit
}

// An Unset is a setting that would give a deadline to the contexts of a framework's handlers or to a
// handle's calls without one, or would have a router's contexts follow their requests'.
type Unset struct {
	Owner  Site // where the object that has it is made
	Name   string
	Origin Origin // of those contexts, in that order: Served, NoContext or OwnType
}

// Mends reports whether there is such a setting, for contexts of one origin.
func (u *Unset) Mends(origin Origin) bool { return u != nil && u.Origin == origin }

// A FanOut is a loop that starts a goroutine for each item.
type FanOut struct {
	Loop    Site
	Spawn   Path    // ends at the go statement, or the call that stands for one
	Limited Verdict // whether anything limits the calls in flight
	Awaited bool    // something waits for each goroutine
	// Waits is all that one goroutine does, but for the pauses of bounded retries.
	Waits Waits
}

// Ends reports whether the limit ends the calls under it. The others only end
// the wait for their answer.
func (l *Limit) Ends() bool {
	return l.Kind != LimitTimer && l.Kind != LimitWrite && l.Kind != LimitDeclared
}

// Shortest returns the shortest limit of known length, or nil.
func Shortest(limits []*Limit) *Limit {
	var best *Limit
	for _, l := range limits {
		if l.Length > 0 && (best == nil || l.AtMost() < best.AtMost()) {
			best = l
		}
	}
	return best
}

// IsUnitless reports whether a duration is so short that it must be a bare number,
// meant as seconds or milliseconds. One nanosecond is the usual way to say "at once".
func IsUnitless(d time.Duration) bool { return d > 1 && d < 100*time.Microsecond }

// HasTwoUnits reports whether a duration is years long, and a multiple of a second times a second, if
// need be after an overflow. Whoever means "never" writes whole days, or a power of two.
func HasTwoUnits(d time.Duration) bool {
	const day, square = 24 * time.Hour, time.Second * time.Second
	return d > 365*day && d%(square&-square) == 0 && d%day != 0 && d&(d-1) != 0
}

// Chosen reports whether the user set the limit to a length that is known.
func (l *Limit) Chosen() bool { return l.Length > 0 && l.Site.Own && l.Kind != LimitLibrary }

// Outlasts returns the limit of a call that is detached from the context of a
// caller who waits for it, and the shorter limit of that caller. Both are nil
// unless the call is such.
func (c *Call) Outlasts() (inner, outer *Limit) {
	if c.Live == nil {
		return nil, nil
	}
	var own, callers []*Limit
	for _, l := range c.Limits {
		if l.Ends() {
			own = append(own, l)
		}
	}
	for _, l := range c.Live.Limits {
		if !slices.Contains(own, l) {
			callers = append(callers, l)
		}
	}
	if c.Live.Passed == Fault {
		callers = append(callers, slices.DeleteFunc(slices.Clone(c.Limits), (*Limit).Ends)...)
	}
	inner, outer = Shortest(own), Shortest(callers)
	if inner == nil || outer == nil || !inner.Chosen() || inner.Length <= outer.AtMost() {
		return nil, nil
	}
	return inner, outer
}

// Dropped returns the place where a call loses the live context: where the one
// that it gets instead is made or first passed on, or else the user's last call on the way.
func (c *Call) Dropped() Site {
	if c.Live.Instead.Own && !c.Live.Stored {
		return c.Live.Instead
	}
	if c.Live.Swapped.Own {
		return c.Live.Swapped
	}
	return c.Path.LastOwn()
}

// LimitsAround returns the call's own limits, then those of its live context. Do not change the list.
func (c *Call) LimitsAround() []*Limit {
	if c.Live == nil {
		return c.Limits
	}
	return slices.Concat(c.Limits, c.Live.Limits)
}
