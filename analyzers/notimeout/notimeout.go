// Package notimeout reports network operations that nothing bounds.
package notimeout

import (
	"cmp"
	_ "embed"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

//go:embed doc.md
var doc string

// Rule is the notimeout rule.
var Rule = &finding.Rule{
	Name:     "notimeout",
	Doc:      doc,
	Question: "Does every network call have a time limit?",
	Topic:    finding.Time,
	Kinds: []finding.Kind{
		{Name: "client", Summary: "a client has no timeout, and a call through it has no deadline"},
		{Name: "context", Summary: "the call's context has no deadline"},
		{Name: "call", Summary: "the call gets no context, and its client cannot be changed"},
		{Name: "sql", Summary: "a statement on a remote database gets no context"},
		{Name: "schema", Summary: "a change of a database's schema, which may rightly take long, has no deadline", Strict: true},
		{Name: "connection", Summary: "a connection is read or written with no deadline"},
		{Name: "server", Summary: "an HTTP server waits for ever for a request's headers"},
		finding.UnknownKind,
	},
	Judge: judge,
}

func judge(t *trace.Trace) (checks []finding.Check) {
	migrations, tabled, sessions, transactions := migrationsOf(t), tabledStatements(t), sessionsOf(t), transactionsOf(t)
	for _, call := range t.Calls() {
		c := judgeCall(t, call)
		if c.Kind == "sql" && c.Joint == nil {
			c.Joint = transactions.joint(t, cmp.Or(call.Begin, call.Within, call))
		}
		if c.Verdict == trace.Fault && (migrations.has(call) || tabled[call]) {
			c.Kind, c.Joint, c.Cures = "schema", nil, nil
		}
		if c.Joint != nil && c.Joint.Cause == contextOrigin(t, call.Bound) && call.Bound.Served && sessions.has(call) {
			c.Joint = nil
		}
		checks = append(checks, c)
	}
	for _, server := range t.Servers {
		checks = append(checks, judgeServer(t, server))
	}
	return append(checks, finding.HiddenCalls(t)...)
}

func judgeCall(t *trace.Trace, call *trace.Call) finding.Check {
	bound := call.Bound
	c := finding.About(t, call, call.Path.LastOwn())
	switch {
	case call.Begin != nil:
		c = judgeCall(t, call.Begin)
		c.Calls = append(c.Calls, call)
	case bound.Kind == trace.BoundUnknown:
		c.Doubt("cannot tell whether %s has a time limit: %s", c.Op(), cmp.Or(bound.Why, bound.Reason.Explain()))
		if bound.Client.Own {
			c.Key = "connection " + bound.Client.Key()
		}
	case bound.Kind != trace.Unbounded:
	case bound.Lack == trace.LacksClient && !bound.Streams:
		return blameClient(t, call)
	case bound.Lack == trace.LacksConnection:
		return blameConnection(t, call)
	default:
		c = blameCall(t, call)
		c.YieldsTo.Rule, c.YieldsTo.Key = "notimeout", finding.ClientKey(bound.Client)
	}
	return c
}

// drops reports whether a call could have the context that a waiting caller holds, and does not.
func drops(call *trace.Call) bool {
	return call.Live != nil && call.Live.Passed == trace.Fault && !call.Contextless
}

// blameClient gives one finding for a client, however many calls use it.
func blameClient(t *trace.Trace, call *trace.Call) finding.Check {
	bound := call.Bound
	c := finding.About(t, call, bound.Client)
	c.Key, c.Operation = finding.ClientKey(bound.Client), "client without "+bound.Setting
	cure := "set its " + bound.Setting
	if bound.Cleared.Own && bound.Cleared.String() != bound.Client.String() {
		cure += " where it is given a zero" + c.At(bound.Cleared)
	}
	if drops(call) {
		cure += ", and pass on the context that " + call.Live.Holder.Func + " holds"
		c.Cures = []string{call.Dropped().Key()}
	}
	c.Fail("client", "this client has no %s and %s has no deadline, so the call can wait forever; %s", bound.Setting, c.Op(), cure)
	if c.Explain(finding.Step{Site: bound.Client, Note: "the client has no " + bound.Setting}); isRelayed(call) {
		if c.Joint = proxyJoint(t, call, "client"); c.Joint != nil {
			c.Joint.Always = false // the transport's own line is the better one
		}
	}
	return c
}

func blameConnection(t *trace.Trace, call *trace.Call) finding.Check {
	made := call.Bound.Client
	c := finding.About(t, call, call.Path.LastOwn())
	switch {
	case made.Own:
		c.Key = "connection " + made.Key()
	case call.Obtained.Own:
		c = finding.About(t, call, call.Obtained)
		c.Key = "connection " + c.Key
	}
	switch setting := call.Bound.Setting; {
	case setting != "":
		// The exchanges that follow need an edit of their own.
		c.Key = "handshake " + made.Key()
		c.Fail("connection", "%s can wait forever: no timeout covers the handshake after its dial; set a %s that closes the connection if that stalls", c.Op(), setting)
	case made.IsValid() && !made.Own:
		cure := libraryCure(call, settingCure)
		c.Fail("connection", "%s can wait forever: the library sets no deadline on the connection that it opens%s; %s", c.Op(), c.At(made), cure)
		if own := call.Path.LastOwn(); c.Cause == own && cure == settingCure {
			// It opens one for each call, and the setting is the one edit for them all.
			joint := c
			joint.Key, joint.Operation = "library "+own.Pkg+" "+made.Key(), "connections without a deadline"
			joint.Explain(finding.Step{Site: made, Note: "the connection is made"})
			c.Joint = &joint
		}
	case made == call.Path.LastOwn():
		c.Fail("connection", "%s can wait forever: no timeout covers the handshake after its dial; make the connection yourself, and call SetDeadline on it", c.Op())
	case call.Bound.Streams:
		c.Fail("connection", "%s can wait forever: the connection%s has no deadline; set one for the handshake, and clear it afterwards", c.Op(), c.At(made))
	default:
		c.Fail("connection", "%s can wait forever: the connection%s has no deadline; set one on it first", c.Op(), c.At(made))
	}
	c.Explain(finding.Step{Site: made, Note: "the connection is made"})
	return c
}

func blameCall(t *trace.Trace, call *trace.Call) finding.Check {
	bound := call.Bound
	cause := bound.Supplied
	if !cause.Own {
		cause = call.Path.LastOwn()
	}
	c := finding.About(t, call, cause)
	if isHanded(call) {
		// Each who hands a client to the same helper has a fault of their own.
		if pkg := call.Obtained.Pkg; pkg != cause.Pkg && pkg != call.Path.LastOwn().Pkg {
			c = finding.About(t, call, call.Obtained)
		}
		c.Key = cause.Key() + " through " + call.Obtained.Key()
	}
	kind, why, cure := advise(&c, call, cause)
	if opensOutOfReach(call, cause) {
		c.Key = "connection " + cause.Key() // the edit cures that connection's calls as well
	}
	if drops(call) {
		cure = "give it the context that " + call.Live.Holder.Func + " holds" + c.At(call.Live.Holder) + ", with a deadline"
		c.Cures = []string{call.Dropped().Key()}
	}
	c.Fail(kind, "%s can wait forever: %s; %s", c.Op(), why, cure)
	c.Explain(finding.Step{Site: bound.Context, Note: "the context has no deadline"})
	c.Joint = joint(t, call, kind)
	return c
}

func judgeServer(t *trace.Trace, server *trace.Server) finding.Check {
	cause := server.Built
	if !cause.Own {
		cause = server.Path.LastOwn()
	}
	c := finding.Check{Verdict: trace.Fine, Key: "server " + cause.Key(), Place: cause, Cause: cause, Operation: "http.Server"}
	c.Subject.Server = server
	if cause.Pkg != t.Pkg {
		c.Place = server.Path.LastIn(t.Pkg)
	}
	switch {
	case server.ReadLimit == trace.Unknown:
		c.Doubt("cannot tell whether this server limits the time to read a request: it is made by code that cannot be seen")
	case server.ReadLimit == trace.Fine:
	case server.Setting != "" && server.Built.IsValid():
		c.Fail("server", "the HTTP server%s has no %s, so a slow client can hold a connection forever; set it", c.At(cause), server.Setting)
	case server.Setting != "":
		c.Fail("server", "the HTTP server%s has no %s, so a slow client can hold a connection forever; serve from one that sets it", c.At(cause), server.Setting)
	case server.Built.IsValid():
		c.Fail("server", "the HTTP server%s has neither ReadHeaderTimeout nor ReadTimeout, so a slow client can hold a connection forever; set ReadHeaderTimeout", c.At(cause))
	default:
		c.Fail("server", "%s%s sets no timeouts, so a slow client can hold a connection forever; use an http.Server with a ReadHeaderTimeout", server.Op, c.At(cause))
	}
	return c
}
