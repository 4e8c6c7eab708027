package notimeout

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// isHanded reports whether a call goes through a library's client that another function
// has chosen, so that this function is the one to edit.
func isHanded(call *trace.Call) bool {
	got, own := call.Obtained, call.Path.LastOwn()
	return got.Own && !call.Bound.Streams && (got.Pkg != own.Pkg || got.Func != own.Func)
}

// libraryClient returns the type of the third party's whose method the user calls, if that is followed.
func libraryClient(call *trace.Call) (name string, ok bool) {
	below := call.Path[slices.Index(call.Path, call.Path.LastOwn())+1:]
	if len(below) == 0 {
		return "", false
	}
	name, _, ok = strings.Cut(below[0].Func, ".")
	return below[0].Pkg + ":" + name, ok
}

// joint returns the finding for an edit that would bound other calls along with this one, or nil.
func joint(t *trace.Trace, call *trace.Call, kind string) *finding.Check {
	bound, own := call.Bound, call.Path.LastOwn()
	var c finding.Check
	switch client, method := libraryClient(call); {
	case isRelayed(call):
		return proxyJoint(t, call, kind)
	case call.Unset.Mends(trace.OwnType) && !call.Obtained.Own && !call.Channel.Own:
		c = finding.About(t, call, call.Unset.Owner)
		c.Key, c.Operation = "context "+c.Key, "calls without a deadline"
		c.Fail(kind, "this router's contexts have no deadline and ignore their requests', so %s can wait forever; set its %s, and add timeout middleware if it has none", c.Op(), call.Unset.Name)
		c.Explain(finding.Step{Site: call.Unset.Owner, Note: "the router has no " + call.Unset.Name})
		c.Cures = []string{call.Unset.Owner.Key()}
	case call.Unset.Mends(trace.NoContext) && !drops(call):
		// With a context at hand, passing that is the better edit.
		c = finding.About(t, call, call.Unset.Owner)
		c.Key, c.Operation = "handle "+c.Key, "statements without a deadline"
		c.Fail(kind, "this handle has no %s and %s gets no context, so the call can wait forever; set that, or a limit for each statement on the database's connections", call.Unset.Name, c.Op())
		c.Explain(finding.Step{Site: call.Unset.Owner, Note: "the handle has no " + call.Unset.Name})
	case method && call.Contextless && call.Obtained == own && !bound.Streams:
		// The library falls back on a default in each call, and one setting would replace that.
		c = finding.About(t, call, own)
		c.Key, c.Operation = "library "+own.Pkg+" "+client, "client without "+bound.Setting
		c.Fail(kind, "%s can wait forever: it takes no context, and the library's default client has no %s; %s", c.Op(), bound.Setting,
			clientCure(call, "give this "+trace.ShortName(client)+" one that has"))
		c.Explain()
	case isLibrarysStatement(call):
		library, _, _ := strings.Cut(client, ":")
		c = finding.About(t, call, own)
		c.Key, c.Operation = "library "+library, "statements without a deadline"
		c.Fail(kind, "%s can wait forever: it takes no context; %s", c.Op(), statementCure)
		c.Explain()
	case call.Obtained.Own && !bound.Streams && (kind == "call" || call.Obtained.String() != own.String()):
		c = finding.About(t, call, call.Obtained)
		c.Always = isHanded(call) && (kind == "call" || call.Obtained.Pkg != own.Pkg)
		c.Key, c.Operation = finding.ClientKey(call.Obtained), "client without "+bound.Setting
		c.Fail(kind, "the client that is chosen here has no %s and %s has no deadline, so the call can wait forever; %s", bound.Setting, c.Op(),
			clientCure(call, "supply one that has a "+bound.Setting))
		c.Explain(finding.Step{Site: call.Obtained, Note: "the client has no " + bound.Setting})
	case bound.Streams && bound.Setting != "" && !drops(call) && (bound.Client.Own || call.Obtained.Own):
		made := bound.Client
		if !made.Own {
			made = call.Obtained
		}
		c = finding.About(t, call, made)
		c.Key, c.Operation = "streaming "+finding.ClientKey(made), "calls without a deadline"
		c.Fail(kind, "this client also streams, so it can have no %s, and %s can wait forever; make a second one that has a %[1]s for such calls, or give each a deadline", bound.Setting, c.Op())
		c.Explain(finding.Step{Site: made, Note: "the client has no " + bound.Setting})
	case call.Channel.Own && call.Protocol == trace.Other && (kind == "call" || !hasNearerCure(t, call)):
		c = finding.About(t, call, call.Channel)
		c.Key, c.Operation = "channel "+c.Key, "calls without a deadline"
		cure := "supply an HTTP client that sets one, or give each call a deadline"
		if bound.Context.IsValid() && !bound.Context.Own {
			cure = "make it with a client or a context that has one"
		}
		c.Fail(kind, "this client gives its calls no time limit, so %s can wait forever; %s", c.Op(), cure)
		c.Explain(finding.Step{Site: call.Channel, Note: "the client is made"})
	case call.Channel.Own && call.Protocol != trace.Other:
		c = finding.About(t, call, call.Channel)
		c.Key, c.Operation = "channel "+c.Key, "calls without a deadline"
		c.Fail(kind, "this connection gives its calls no deadline, so %s can wait forever; add an interceptor that sets one", c.Op())
		c.Explain(finding.Step{Site: call.Channel, Note: "the connection is made"}, finding.Step{Site: bound.Context, Note: "the context has no deadline"})
	case kind == "call" && bound.Setting == "" && (call.Contextless && (method || strings.Count(call.Op, ".") == 2) || method && bound.Lack == trace.LacksArgument && !drops(call)):
		// The library's own setting is the one edit for all the methods of its client.
		if client = trace.ShortName(client); !method {
			client = call.Op[:strings.LastIndex(call.Op, ".")]
		}
		c = finding.About(t, call, own)
		c.Key, c.Operation = "library "+own.Pkg+" "+client, "calls without a deadline"
		c.Fail(kind, "%s can wait forever: the calls of this %s get no context; %s", c.Op(), client, clientCure(call, settingCure))
		c.Explain()
	case bound.Inert.Own:
		c = finding.About(t, call, bound.Inert)
		c.Key, c.Operation = "context "+bound.Inert.Pkg+" "+bound.Inert.Func, "calls without a deadline"
		c.Fail(kind, "this context's type reports no deadline, so %s can wait forever; have its Deadline, Done and Err follow a context that has one", c.Op())
		c.Explain(finding.Step{Site: bound.Inert, Note: "the context has no deadline"})
	case bound.Context.Own:
		cure := contextCure(t, call)
		if cure == "" {
			return nil
		}
		c = finding.About(t, call, contextOrigin(t, bound))
		c.Key, c.Operation = "context "+c.Key, "statements without a deadline"
		c.Fail(kind, "%s can wait forever: %s; %s", c.Op(), bound.Why, cure)
		c.Explain(finding.Step{Site: bound.Context, Note: "the context has no deadline"})
		if drops(call) {
			c.Cures = []string{call.Dropped().Key()}
		}
	default:
		return nil
	}
	return &c
}

// proxyJoint returns the finding at the making of a reverse proxy, or nil if that is not seen.
func proxyJoint(t *trace.Trace, call *trace.Call, kind string) *finding.Check {
	if !call.Channel.Own {
		return nil
	}
	c := finding.About(t, call, call.Channel)
	c.Key, c.Operation, c.Always = "proxy "+c.Key, "proxy without a limit", call.Bound.Supplied != call.Channel
	c.Fail(kind, "this proxy can wait forever for its upstream to answer; give it a Transport that has a ResponseHeaderTimeout")
	c.Explain(finding.Step{Site: call.Channel, Note: "the proxy is made"})
	return &c
}

// hasNearerCure reports whether an edit to a call's context is better than one to its client.
func hasNearerCure(t *trace.Trace, call *trace.Call) bool {
	return drops(call) || call.Bound.Context.Own && contextCure(t, call) != ""
}

// contextOrigin returns where a context is made. A request's is the matter of the server's literal.
func contextOrigin(t *trace.Trace, bound trace.Bound) trace.Site {
	if server := serverOf(t, bound); server != nil && server.Built.Own {
		return server.Built
	}
	return bound.Context
}

// serverOf returns the HTTP server that makes a call's context, or nil.
func serverOf(t *trace.Trace, bound trace.Bound) (found *trace.Server) {
	for _, server := range t.Servers {
		if bound.Served && server.Path.LastOwn() == bound.Context && (found == nil || !found.Built.Own) {
			found = server
		}
	}
	return found
}

// servedCure returns the edit that gives each call of a handler a deadline. Without a server, a framework calls it.
func servedCure(t *trace.Trace, server *trace.Server) string {
	switch {
	case server == nil:
		return "set the framework's limit for a handler, or use context.WithTimeout at the start of this one"
	case streamsAnswers(t):
		return "add timeout middleware to the routes that do not stream, as http.TimeoutHandler holds an answer back until it is whole"
	case server.Setting != "":
		return "add timeout middleware"
	}
	return "add timeout middleware, such as http.TimeoutHandler"
}

// streamsAnswers reports whether some handler passes on a stream, or keeps a session.
func streamsAnswers(t *trace.Trace) bool {
	return slices.ContainsFunc(t.Entries, func(e *trace.Entry) bool {
		return e.Kind == trace.EntryHandler && slices.ContainsFunc(e.Calls, func(call *trace.Call) bool { return isRelayed(call) || call.Relayed || isLongLived(call) })
	})
}

// contextCure returns the one edit at the origin of a call's context that bounds it, or "" if there is none.
func contextCure(t *trace.Trace, call *trace.Call) string {
	switch bound := call.Bound; {
	case bound.Lack == trace.LacksArgument:
		return ""
	case call.Unset.Mends(trace.Served):
		return "set its " + call.Unset.Name + ", or use context.WithTimeout at the start of the handler"
	case bound.Served:
		return servedCure(t, serverOf(t, bound))
	case drops(call) && (bound.Supplied.Own || call.Dropped() == bound.Context):
		return "derive it from the context that " + call.Live.Holder.Func + " holds, with context.WithTimeout"
	case bound.Supplied.Own:
		return "use context.WithTimeout"
	case call.Protocol == trace.SQL && call.Path.LastOwn().Pkg != t.Pkg:
		return statementCure + ", or use context.WithTimeout around each unit of work"
	}
	return ""
}
