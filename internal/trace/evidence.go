package trace

import (
	"regexp"
	"time"
)

// This file has the evidence on which fixes rest. A rule needs one path with a
// fault; a fix needs to know all that the code around a call does. So here the
// zero value of a claim is "not shown", and what cannot be seen is listed.

// Waits is a set of things, other than computing, on which code spends time or
// by which it deals with other goroutines.
type Waits uint16

// The members of Waits.
const (
	WaitsNetwork Waits = 1 << iota // a network operation
	WaitsPeer                      // one that lasts as long as the peer likes
	WaitsTime                      // a sleep or a timer
	WaitsLocal                     // a file, a process or the system
	WaitsInput                     // the rest of a message from a stream that is not seen, such as a request's body
	WaitsLock                      // a mutex
	WaitsOthers                    // a channel, a group or a stream that another goroutine may serve
	WaitsUnseen                    // code that is not followed, which may do any of these
	Reports                        // it sends on a channel that has room for every item
	Spawns                         // it starts a goroutine
	Watches                        // it asks whether a context has ended, or polls a channel
	Cancels                        // it ends a context, other than by a deferred call
	KeepsContext                   // it stores a context in an object or a package variable
	Loops                          // it does any of these in a loop
	Endless                        // in one with no known end
	Resides                        // it has a loop that waits for ticks, items or messages
)

// Delays are the members of Waits that can take any time.
const Delays = WaitsNetwork | WaitsPeer | WaitsTime | WaitsLocal | WaitsInput | WaitsLock | WaitsOthers | WaitsUnseen

// An Exchange is what a call sends and what becomes of its answer.
type Exchange struct {
	// Brief reports that the request is small, and of a kind that a healthy peer
	// answers at once.
	Brief bool
	// Handshake reports that it only opens a session, and so is short however long that lasts.
	Handshake bool
	// ReadOnly reports that the request changes nothing at the peer.
	ReadOnly bool
	// Remote reports that the driver of an SQL statement is seen, and not only taken, to be a remote one.
	Remote bool
	Extent Extent
	// Patience is how long the user lets the peer take to accept a connection or to begin its answer, if they have said so.
	// It is Forever if that length is not known.
	Patience time.Duration
	// Paces reports that a loop repeats the call with no pause after a success, so
	// that it may be meant to block, as a long poll does.
	Paces bool

	// Tied reports that the answer is read after the call has returned, and under its limits.
	Tied bool
	// Uses are all that is done with such an answer.
	Uses []Use
	// Reader is the user's calls that lead to the loop which reads a streamed answer, from a function on the call's Path.
	Reader Path
	// ReturnedTo is the index in the call's Path of the outermost function that gets the answer.
	ReturnedTo int
	// Meanwhile is what else happens from the start of the call to the last read of its answer.
	Meanwhile Waits
}

// waitParameter matches the names with which servers offer long polls: alone, in a query, as a key in JSON or at the end of a path.
var waitParameter = regexp.MustCompile(`(?i)(^|[?&"])(wait|timeout|watch|follow|stream|block|poll|long|seconds)\w*($|=|"\s*:)|/(wait|watch|poll)$`)

// AsksToWait reports whether some text of a request may have the peer hold its answer back.
func AsksToWait(text string) bool { return waitParameter.MatchString(text) }

// blockingCommand matches a line of Redis, beanstalkd, IMAP, NATS or MPD that is answered when there is something to tell.
var blockingCommand = regexp.MustCompile(`(?i)(^|\s)(b[lrz]m?(pop|move)\w*|block|wait|[ps]?subscribe|sub|monitor|reserve[-\w]*|idle)(\s|$)`)

// Blocks reports whether some text on a raw connection may have the peer hold its answer back.
func Blocks(text string) bool { return blockingCommand.MatchString(text) }

// An Extent is how much of a database a statement may change.
type Extent uint8

// The extents.
const (
	FewRows Extent = iota // also of any other request
	AnyRows               // as a DELETE may, through foreign keys that cannot be seen
	Schema
)

// A Use is one thing that is done with an answer.
type Use struct {
	Kind UseKind
	Site Site
}

// A UseKind classifies a Use.
type UseKind string

// The kinds of use.
const (
	UseWraps   UseKind = "wraps"   // something is made through which it is read
	UseWhole   UseKind = "whole"   // it is read as one message
	UseDrains  UseKind = "drains"  // the rest of it is thrown away
	UseRow     UseKind = "row"     // its next row is asked for; a failure looks like the end
	UseChecks  UseKind = "checks"  // the code asks whether the rows ended with a failure
	UseCloses  UseKind = "closes"  // it is closed
	UseStreams UseKind = "streams" // it is read piece by piece, or saved
	UseEscapes UseKind = "escapes" // it goes where it cannot be followed
	UseShown   UseKind = "shown"   // it escapes as a value with nothing to read, as to a logger
)

// A Past is what has happened, by the time of a call, to the context that the
// nearest function with one does not pass on.
type Past struct {
	// Quiet reports that nothing but the Calls has waited, watched a context or
	// ended one since it was handed over, and that no function on the way handles
	// an error or cleans up.
	Quiet bool
	Calls []EarlierCall
}

// An EarlierCall is a network operation that comes before another.
type EarlierCall struct {
	Path     Path
	ReadOnly bool
}

// A Course is where the code goes after an attempt has ended in one way.
type Course struct {
	Cause Cause // zero for a success
	// Returns are the return statements that it can reach before the next attempt.
	Returns []Site
	GivesUp bool // the retry is told of it by an error, and makes no further attempt
}
