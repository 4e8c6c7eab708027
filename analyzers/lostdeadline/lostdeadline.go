// Package lostdeadline reports network calls that do not get the context of a caller who waits for them.
package lostdeadline

import (
	_ "embed"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

//go:embed doc.md
var doc string

// Rule is the lostdeadline rule.
var Rule = &finding.Rule{
	Name:     "lostdeadline",
	Doc:      doc,
	Question: "Is the deadline passed on?",
	Topic:    finding.Time,
	Kinds: []finding.Kind{
		{Name: "replaced", Summary: "the call gets another context, such as Background"},
		{Name: "omitted", Summary: "the call gets no context"},
		finding.UnknownKind,
	},
	Judge: judge,
}

func judge(t *trace.Trace) (checks []finding.Check) {
	// An unbounded call is notimeout's, even if it has other ends that are bounded,
	// as when an SDK has two kinds of connection.
	unbounded := map[string]bool{}
	for _, call := range t.Calls() {
		if call.Live != nil && call.Bound.Kind == trace.Unbounded {
			unbounded[route(call)] = true
			checks = append(checks, finding.Check{Key: route(call), Place: call.Reached, Verdict: trace.Fine, Settled: true, Ceded: true})
		}
	}
	commands := inCommands(t)
	for _, call := range t.Calls() {
		if call.Live == nil && call.Stopper.IsValid() && call.Bound.Kind == trace.Limited {
			checks = append(checks, stopSignal(t, call))
		}
		// One that outlasts its caller is innerdeadline's.
		if inner, _ := call.Outlasts(); call.Live == nil || unbounded[route(call)] || call.Bound.Kind == trace.LongLived || inner != nil {
			continue
		}
		if call.Live.Passed != trace.Fine && (call.Contextless || cleansUp(call)) {
			continue
		}
		c := judgeCall(t, call)
		if c.Verdict == trace.Fault && commands[call] && !call.Live.Request && call.Live.Limits == nil {
			c.Doubt("cannot tell whether %s needs %s: that is a command's, which has no deadline unless the program gives it one", c.Op(), held(&c, call.Live))
		}
		c.YieldsTo.Rule, c.YieldsTo.Key = "lostdeadline", route(call)
		checks = append(checks, c)
	}
	return checks
}

// inCommands returns the calls whose context comes from a library for command lines.
func inCommands(t *trace.Trace) map[*trace.Call]bool {
	calls := map[*trace.Call]bool{}
	for _, entry := range t.Entries {
		for _, call := range entry.Calls {
			if entry.Command {
				calls[call] = true
			}
		}
	}
	return calls
}

// cleansUp reports whether a call undoes or hands back something, and so must be made
// also when its caller's context has ended. It then writes under another context,
// after an error or once the caller has looked whether that context has ended.
func cleansUp(call *trace.Call) bool {
	live := call.Live
	if !live.Instead.Own || live.Stored {
		return (live.Stored || call.Open) && call.AfterError && !call.Exchange.ReadOnly
	}
	ownLimit := slices.ContainsFunc(call.Limits, func(l *trace.Limit) bool { return l.Kind == trace.LimitContext && !slices.Contains(live.Limits, l) })
	holder := slices.Index(call.Path, live.Holder)
	watches := !live.Request && !call.Past.Quiet && holder >= 0 && call.Besides[holder]&trace.Watches != 0
	return !call.Exchange.ReadOnly && (call.AfterError || ownLimit && watches)
}

func route(call *trace.Call) string {
	return call.Live.Holder.Key() + " to " + call.Path.LastOwn().Key()
}

func judgeCall(t *trace.Trace, call *trace.Call) finding.Check {
	live := call.Live
	c := finding.About(t, call, call.Dropped())
	c.Cures = []string{c.Key}
	held := held(&c, live)
	switch {
	case live.Passed == trace.Fine:
		return c
	case live.Passed == trace.Unknown:
		c.Doubt("cannot tell whether %s gets %s: its context comes from code that cannot be seen", c.Op(), held)
		return c
	case live.Instead.Own:
		c.Fail("replaced", "%s gets another context%s, not %s, so it goes on after the caller has given up; derive it from the caller's", c.Op(), c.At(live.Instead), held)
	default:
		c.Fail("omitted", "%s does not get %s, so it goes on after the caller has given up; pass the context on", c.Op(), held)
	}
	c.Explain(steps(live)...)
	c.Joint = joint(t, call)
	return c
}

func steps(live *trace.LiveContext) []finding.Step {
	return []finding.Step{{Site: live.Holder, Note: live.Holder.Func + " holds a live context"}, {Site: live.Instead, Note: "another context is made"}}
}

// joint returns the finding for a change that starts above the call and takes others along, or nil.
func joint(t *trace.Trace, call *trace.Call) *finding.Check {
	live, dropped := call.Live, call.Dropped()
	var c finding.Check
	cure := dropped
	switch unset := call.Unset; {
	case unset.Mends(trace.OwnType):
		c = finding.About(t, call, unset.Owner)
		c.Always, cure = true, unset.Owner
		c.Fail("omitted", "this router's contexts do not end with their requests, so %s goes on after the caller has given up; set its %s", c.Op(), unset.Name)
	case dropped.Pkg == live.Holder.Pkg && dropped.Func == live.Holder.Func:
		return nil
	case live.Stored && live.Instead.Own:
		c = finding.About(t, call, live.Instead)
		c.Fail("replaced", "this context is kept, and %s gets it, not %s, so it goes on after the caller has given up; take a context for each call", c.Op(), held(&c, live))
	default:
		c = finding.About(t, call, live.Holder)
		c.Fail("omitted", "%s stops at this call, so %s goes on after the caller has given up; pass it down", held(&c, live), c.Op())
	}
	c.Key, c.Operation, c.Cures = "context "+c.Key, "calls without the caller's context", []string{cure.Key()}
	c.Explain(steps(live)...)
	return &c
}

// held names the live context in the message of c.
func held(c *finding.Check, live *trace.LiveContext) string {
	if live.Request {
		return "the context of the request that " + live.Holder.Func + " handles" + c.At(live.Holder)
	}
	return "the context that " + live.Holder.Func + " holds" + c.At(live.Holder)
}

func stopSignal(t *trace.Trace, call *trace.Call) finding.Check {
	c := finding.About(t, call, call.Stopper)
	c.Doubt("cannot tell whether %s should get the context that %s holds%s: the code waits for that to end, so it may only be a signal to stop",
		c.Op(), call.Stopper.Func, c.At(call.Stopper))
	return c
}
