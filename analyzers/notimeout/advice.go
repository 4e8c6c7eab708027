package notimeout

import (
	"regexp"
	"strings"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

const (
	libraryCure   = "set the library's timeout, or give it a client or connection that has one"
	statementCure = "set a limit for each statement on the database's connections"
)

// advise returns the kind of an unbounded call, why it is so, and an edit that can be made at its cause.
func advise(c *finding.Check, call *trace.Call, cause trace.Site) (kind, why, cure string) {
	bound, direct, inLibrary := call.Bound, cause == call.Path.Last(), !call.Path.Last().Own
	_, method := libraryClient(call)
	switch {
	case hasOwnContext(call):
		return "context", bound.Why + c.At(bound.Context), "use context.WithTimeout"
	case isLibrarysStatement(call):
		return "sql", "it takes no context", statementCure
	case call.Protocol == trace.SQL:
		return "sql", bound.Why, "give it one with a deadline"
	case opensOutOfReach(call, cause):
		return "call", "it takes no context", "dial with a timeout yourself, call SetDeadline, and give the library that connection"
	case bound.Setting != "" && call.Contextless && inLibrary && !method:
		return "call", "it takes no context, and the library's client has no " + bound.Setting, "use a form of the call that takes a client or a time limit"
	case bound.Setting != "" && call.Contextless:
		return "call", "it has no deadline and its client has no " + bound.Setting, "use a client with a " + bound.Setting
	case bound.Setting != "":
		return "call", "it has no deadline and its client has no " + bound.Setting, "use a client with a " + bound.Setting + ", or give the call a deadline"
	case call.Contextless && direct && strings.Count(call.Op, ".") == 1:
		return "call", "it takes no context and has no settings", "make the connection yourself, call SetDeadline, and use the library's client on that"
	case call.Contextless:
		return "call", "it takes no context", libraryCure
	case inLibrary && bound.Lack == trace.LacksArgument && call.Protocol != trace.GRPC:
		return "call", "the library gives it no context", libraryCure
	case inLibrary && bound.Lack == trace.LacksContext && call.Live != nil && call.Live.Passed == trace.Unknown:
		return "call", "the library makes it under a context of its own", libraryCure
	case call.Protocol == trace.Dial && direct && bound.Lack == trace.LacksArgument && hasDialer.MatchString(call.Op):
		return "call", bound.Why, "use a dialer that has a Timeout"
	}
	return "call", bound.Why, "use a form of the call that takes a deadline"
}

// hasDialer matches the dials that a Dialer makes, or can make instead.
var hasDialer = regexp.MustCompile(`^(net|tls)\.|Dialer`)

// hasOwnContext reports whether the context that lacks a deadline is the user's to change.
func hasOwnContext(call *trace.Call) bool {
	return call.Bound.Context.Own || call.Bound.Lack == trace.LacksContext && !call.Bound.Context.IsValid()
}

// isLibrarysStatement reports whether a third party runs a statement for a call that cannot be given a context.
func isLibrarysStatement(call *trace.Call) bool {
	return call.Protocol == trace.SQL && call.Contextless && !call.Path.Last().Own && !hasOwnContext(call)
}

// opensOutOfReach reports whether the user calls a dial that keeps its connection from them.
func opensOutOfReach(call *trace.Call, cause trace.Site) bool {
	return !hasOwnContext(call) && call.Contextless && call.Protocol == trace.Dial && cause == call.Path.Last()
}
