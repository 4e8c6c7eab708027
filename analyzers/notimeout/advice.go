package notimeout

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

const (
	settingCure   = "set the library's timeout, or give it a client or connection that has one"
	abandonCure   = "the library has no way to limit it, so call it in a goroutine and stop waiting on a timer, or use another library"
	statementCure = "set a limit for each statement on the database's connections"
)

// libraryCure returns the edit for a call that its library does not limit: one that the library's API shows, or else general.
func libraryCure(call *trace.Call, general string) string {
	switch r := call.Remedy; {
	case r.Form != "" && (r.FormTakes == trace.TakesContext || call.Bound.Lack != trace.LacksConnection):
		return fmt.Sprintf("call %s, with %s", r.Form, r.FormTakes)
	case r.Hook != "" && call.Bound.Setting != "":
		return fmt.Sprintf("give %s a client that has a %s", r.Hook, call.Bound.Setting)
	case r.None && call.Bound.Setting == "":
		return abandonCure
	}
	return general
}

// clientCure is libraryCure for an edit to the client, which is to limit other calls too.
func clientCure(call *trace.Call, general string) string {
	whole := *call
	whole.Remedy.Form = ""
	return libraryCure(&whole, general)
}

// advise returns the kind of an unbounded call, why it is so, and an edit that can be made at its cause.
func advise(c *finding.Check, call *trace.Call, cause trace.Site) (kind, why, cure string) {
	bound, direct, inLibrary := call.Bound, cause == call.Path.Last(), !call.Path.Last().Own
	_, method := libraryClient(call)
	switch {
	case isRelayed(call):
		return "context", bound.Why + c.At(bound.Context), "give the proxy a Transport that has a ResponseHeaderTimeout"
	case hasOwnContext(call):
		return "context", bound.Why + c.At(bound.Context), "use context.WithTimeout"
	case isLibrarysStatement(call):
		return "sql", "it takes no context", statementCure
	case call.Protocol == trace.SQL:
		return "sql", bound.Why, "give it one with a deadline"
	case opensOutOfReach(call, cause):
		return "call", "it takes no context", "dial with a timeout yourself, call SetDeadline, and give the library that connection"
	case bound.Setting != "" && call.Contextless && inLibrary && !method:
		return "call", "it takes no context, and the library's client has no " + bound.Setting, libraryCure(call, "use a form of the call that takes a client or a time limit")
	case bound.Setting != "" && call.Contextless:
		return "call", "it has no deadline and its client has no " + bound.Setting, libraryCure(call, "use a client with a "+bound.Setting)
	case bound.Setting != "":
		return "call", "it has no deadline and its client has no " + bound.Setting, libraryCure(call, "use a client with a "+bound.Setting+", or give the call a deadline")
	case call.Contextless && direct && strings.Count(call.Op, ".") == 1:
		return "call", "it takes no context and has no settings", "make the connection yourself, call SetDeadline, and use the library's client on that"
	case call.Contextless:
		return "call", "it takes no context", libraryCure(call, settingCure)
	case inLibrary && bound.Lack == trace.LacksArgument && call.Protocol != trace.GRPC:
		return "call", "the library gives it no context", libraryCure(call, settingCure)
	case inLibrary && bound.Lack == trace.LacksContext && call.Live != nil && call.Live.Passed == trace.Unknown:
		return "call", "the library makes it under a context of its own", libraryCure(call, settingCure)
	case !inLibrary && bound.Lack == trace.LacksContext:
		return "call", bound.Why, "use context.WithTimeout" // on the one that a framework has made
	case call.Op == "net.DialTimeout" && direct:
		return "call", "a timeout of zero means none", "pass one that is set"
	case call.Protocol == trace.Dial && direct && bound.Lack == trace.LacksArgument && hasDialer.MatchString(call.Op):
		return "call", bound.Why, "use a dialer that has a Timeout"
	}
	return "call", bound.Why, libraryCure(call, "use a form of the call that takes a deadline")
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

// isRelayed reports whether a call is a reverse proxy's, which a limit on the whole request would keep from passing on long answers.
func isRelayed(call *trace.Call) bool { return call.Op == "httputil.ReverseProxy.ServeHTTP" }
