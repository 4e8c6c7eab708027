package classify

import (
	"cmp"

	"github.com/resilint/resilint/internal/trace"
)

// Reading is how an operation's answer is read.
type Reading struct {
	LongLived string // if set, why the library means it to wait
	// InLoop reports that it is read piece by piece, and Messages that the pieces are decoded.
	InLoop, Messages bool
	Cancellable      bool
}

// IsStream reports whether the operation is meant to go on until it is cancelled.
func (r Reading) IsStream() bool {
	return r.LongLived != "" || r.InLoop && (r.Cancellable || r.Messages)
}

// Exposure is what has been recorded of all that could end an operation.
type Exposure struct {
	Reading
	Limited bool   // something sets a limit
	Caveat  string // if set, why that may not hold
	// Unseen, if set, says why the operation is known by its signature alone.
	Unseen trace.Reason

	Origin trace.Origin
	// Vague is CallersOrigin or UnseenOrigin if a limit may be out of sight.
	Vague          trace.Origin
	Detached, Deaf bool // from the context that it is given, by the code or by its client
	Incoming       bool // its context is that of an RPC's handler
	Framework      bool // or of a handler that no server calls

	OnConnection bool
	Neglected    bool // nothing that the connection's maker has started can end the operation
	OwnCall      bool // the user's code makes the operation itself
	Optional     bool // the third party that makes it can succeed without the network

	// These are as in trace.Bound.
	Client, Cleared, Context, Supplied, Inert trace.Site
	Setting                                   string
}

// Bound says what ends an operation whose peer has stalled.
func Bound(e Exposure) trace.Bound {
	unknown := func(reason trace.Reason) trace.Bound {
		return trace.Bound{Kind: trace.BoundUnknown, Reason: reason, Why: reason.Explain()}
	}
	switch {
	case e.Unseen != "":
		return unknown(e.Unseen)
	case e.Limited && e.Caveat != "":
		return trace.Bound{Kind: trace.BoundUnknown, Reason: trace.Unreliable, Why: e.Caveat}
	case e.Limited:
		return trace.Bound{Kind: trace.Limited}
	case e.IsStream():
		return trace.Bound{Kind: trace.LongLived, Why: cmp.Or(e.LongLived, "a stream that is read until it is cancelled")}
	case e.Vague == trace.CallersOrigin:
		return trace.Bound{Kind: trace.CallersDuty, Why: "the caller supplies its context, client or connection"}
	case e.OnConnection && !e.Client.Own && !e.OwnCall && !e.Neglected:
		return unknown(trace.Managed)
	case e.Optional && !e.Client.Own:
		return unknown(trace.Conditional)
	case e.Vague == trace.UnseenOrigin:
		return trace.Bound{Kind: trace.BoundUnknown, Reason: trace.UnseenLimit, Why: unseen(e)}
	}
	bound := trace.Bound{Kind: trace.Unbounded, Client: e.Client, Setting: e.Setting, Cleared: e.Cleared, Inert: e.Inert}
	if bound.Lack, bound.Why = lack(e); e.OnConnection {
		return bound
	}
	if e.Origin != trace.NoContext {
		bound.Context, bound.Supplied, bound.Served = e.Context, e.Supplied, e.Origin == trace.Served && !e.Detached
	}
	if e.Setting != "" && e.Client.Own {
		bound.Lack = trace.LacksClient
	}
	return bound
}

// unseen names what may hold a limit that is out of sight.
func unseen(e Exposure) string {
	switch {
	case e.Incoming:
		return "its deadline is whichever the client of the RPC sends, if any"
	case e.OnConnection:
		return "its connection comes from code that cannot be seen"
	case e.Origin == trace.UnseenOrigin && !e.Detached:
		return "its context comes from code that cannot be seen"
	}
	return "its client's settings, or what a wrapper does to its context, cannot be seen"
}

func lack(e Exposure) (trace.Lack, string) {
	switch {
	case e.OnConnection:
		return trace.LacksConnection, "no deadline is set on the connection"
	case e.Origin == trace.NoContext:
		return trace.LacksArgument, "it gets no context"
	case e.Inert.Own:
		return trace.LacksContext, "its context is of a type that reports no deadline"
	case e.Origin == trace.OwnType:
		return trace.LacksContext, "its context is of a type that reports no deadline, as a bare *gin.Context is"
	case e.Deaf:
		return trace.LacksArgument, "its client does not obey the context"
	case e.Framework:
		return trace.LacksContext, "the framework gives its handler a context with no deadline"
	case e.Origin == trace.Served && !e.Detached:
		return trace.LacksContext, "the server puts no deadline on the request's context"
	}
	return trace.LacksContext, "its context has no deadline"
}
