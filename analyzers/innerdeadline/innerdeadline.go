// Package innerdeadline reports time limits that do not fit the limits around them.
package innerdeadline

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

//go:embed doc.md
var doc string

// Rule is the innerdeadline rule.
var Rule = &finding.Rule{
	Name:     "innerdeadline",
	Doc:      doc,
	Question: "Do inner limits fit the outer ones?",
	Topic:    finding.Time,
	Kinds: []finding.Kind{
		{Name: "longer", Summary: "a timeout is longer than a limit around it"},
		{Name: "detached", Summary: "a caller waits for a call that ignores its shorter deadline"},
		{Name: "cut-short", Summary: "a client's timeout ends a request before the context made for it"},
		{Name: "unitless", Summary: "a timeout is a bare number, so in nanoseconds, or has its unit twice"},
		{Name: "stream", Summary: "a server's WriteTimeout ends a stream that a handler relays"},
		{Name: "sum", Summary: "calls in a row may take longer than the limit around them"},
		{Name: "attempts", Summary: "the attempts of a retry may take longer than the limit around them"},
		finding.UnknownKind,
	},
	Judge: judge,
}

var show = finding.Duration

func judge(t *trace.Trace) (checks []finding.Check) {
	var fits []nesting
	for _, call := range t.Calls() {
		if inner, outer := call.Outlasts(); inner != nil {
			checks = append(checks, detached(t, call, inner, outer))
			continue
		}
		for i, inner := range call.Limits {
			if !inner.Chosen() || !inner.Ends() {
				continue
			}
			switch n := (nesting{call, inner, outerOf(call, i)}); {
			case trace.IsUnitless(inner.AtMost()), trace.HasTwoUnits(inner.Length):
				checks = append(checks, unitless(t, call, inner))
			case n.outer != nil && trace.IsUnitless(n.outer.AtMost()):
			case n.outer != nil && inner.Length > n.outer.AtMost():
				checks = append(checks, longer(t, n))
			default:
				fits = append(fits, n)
			}
		}
		checks = append(checks, slices.Concat(cutShort(t, call), stream(t, call), sum(t, call), attempts(t, call))...)
	}
	for _, n := range fits {
		c := n.check(t)
		if c.Settled = n.needed(t, checks); c.Settled || n.outer != nil {
			checks = append(checks, c)
		}
	}
	return append(checks, finding.HiddenSums(t)...)
}

// A nesting is a limit and the shortest one around it, if any.
type nesting struct {
	call         *trace.Call
	inner, outer *trace.Limit
}

// outerOf returns the shortest limit that limit i of the call has to fit.
func outerOf(call *trace.Call, i int) *trace.Limit {
	outer := trace.Shortest(call.Limits[:i])
	if kind := call.Limits[i].Kind; kind != trace.LimitClient && kind != trace.LimitConnection || outer == nil {
		return outer
	}
	// A client's or a connection's timeout is only a backstop if anything else may end the call in time.
	if slices.ContainsFunc(call.Limits, func(l *trace.Limit) bool { return l != call.Limits[i] && l.Ends() && l.Length <= outer.Length }) {
		return nil
	}
	return outer
}

func (n nesting) check(t *trace.Trace) finding.Check {
	c := finding.AboutLimit(t, n.call, n.inner)
	if n.inner.Kind == trace.LimitClient {
		// Other calls may need the client as it is.
		c = finding.About(t, n.call, n.call.Path.LastOwn())
		if n.isHanded() {
			c.Key += " through " + n.inner.Site.Key()
		}
	}
	c.Key += " " + show(n.inner.Length)
	c.Operation = string(n.inner.Kind)
	return c
}

// isHanded reports whether the limit is that of a client which another package makes.
func (n nesting) isHanded() bool { return n.inner.Site.Pkg != n.call.Path.LastOwn().Pkg }

// needed reports whether the limit is a helper's cap that this caller has a use
// for, whatever other callers do.
func (n nesting) needed(t *trace.Trace, faults []finding.Check) bool {
	path := n.inner.Path
	caller := path[:max(len(path)-1, 0)].LastIn(t.Pkg)
	if n.call.Partial && n.outer == nil || !caller.IsValid() {
		return false
	}
	if !n.call.Open || n.outer != nil {
		return true
	}
	// This caller's own callers are not seen. That counts only against a fault on
	// another way in, and not against one that an importer may find on this way.
	key := n.check(t).Key
	return slices.ContainsFunc(faults, func(c finding.Check) bool {
		return c.Key == key && c.Subject.Inner != nil && !slices.Contains(c.Subject.Inner.Path, caller)
	})
}

func describe(c *finding.Check, l *trace.Limit) string {
	name := "the " + string(l.Kind)
	if l.Kind == trace.LimitContext {
		name = "the caller's deadline"
	}
	return fmt.Sprintf("%s is %s%s", name, show(l.Length), c.At(l.Site))
}

func step(l *trace.Limit) finding.Step {
	return finding.Step{Site: l.Site, Note: show(l.Length) + " " + string(l.Kind)}
}

func longer(t *trace.Trace, n nesting) finding.Check {
	c := n.check(t)
	effect := "cannot fire"
	if !n.outer.Ends() {
		effect = "outlasts the wait for its answer"
	}
	c.Fail("longer", "%s timeout%s %s: %s; use at most %s", show(n.inner.Length), c.At(n.inner.Site), effect, describe(&c, n.outer), show(n.outer.Length))
	c.Explain(step(n.outer), step(n.inner))
	c.Subject.Inner, c.Subject.Outer = n.inner, n.outer
	if n.inner.Kind == trace.LimitClient {
		joint := finding.About(t, n.call, n.inner.Site)
		joint.Key, joint.Operation, joint.Always = "client "+joint.Key+" "+show(n.inner.Length), c.Operation, n.isHanded()
		joint.Fail("longer", "%s timeout %s for %s: %s; use at most %s, or give the calls a deadline", show(n.inner.Length), effect, joint.Op(), describe(&joint, n.outer), show(n.outer.Length))
		joint.Explain(step(n.outer), step(n.inner))
		c.Joint = &joint
	}
	return c
}

func detached(t *trace.Trace, call *trace.Call, inner, outer *trace.Limit) finding.Check {
	cause, cure := call.Dropped(), "pass on the caller's context"
	if inner.Kind == trace.LimitConnection {
		cause, cure = inner.Site, "take the connection's deadline from the caller's context"
	}
	c := finding.About(t, call, cause)
	c.YieldsTo.Rule, c.YieldsTo.Key, c.Cures = "lostdeadline", c.Key, []string{c.Key}
	if call.Contextless && inner.Kind != trace.LimitConnection {
		cure = "lower its timeout"
	}
	if call.Live.Passed == trace.Unknown && call.Open {
		c.Doubt("cannot tell whether %s, which may take %s%s, obeys the deadline of %s: its context comes from code that cannot be seen",
			c.Op(), show(inner.Length), c.At(inner.Site), call.Live.Holder.Func)
		return c
	}
	c.Fail("detached", "%s may take %s%s, but %s waits for it and %s; %s",
		c.Op(), show(inner.Length), c.At(inner.Site), call.Live.Holder.Func, describe(&c, outer), cure)
	c.Explain(step(outer), step(inner))
	return c
}

func unitless(t *trace.Trace, call *trace.Call, limit *trace.Limit) finding.Check {
	c := finding.AboutLimit(t, call, limit)
	c.Key, c.Operation = "unitless "+c.Key, string(limit.Kind)
	if trace.HasTwoUnits(limit.Length) {
		c.Fail("unitless", "the %s%s is %.0f years, as a duration is multiplied by a unit again, so %s can wait forever; drop that unit",
			limit.Kind, c.At(limit.Site), limit.Length.Hours()/24/365, c.Op())
		return c
	}
	c.Fail("unitless", "the %s%s is only %s, as a bare number counts nanoseconds, so %s always fails; multiply it by a unit, such as time.Second",
		limit.Kind, c.At(limit.Site), show(limit.Length), c.Op())
	return c
}

// stream finds a handler that relays a stream under its server's WriteTimeout.
func stream(t *trace.Trace, call *trace.Call) []finding.Check {
	i := slices.IndexFunc(call.Limits, func(l *trace.Limit) bool { return l.Kind == trace.LimitWrite && l.Length > 0 })
	// A stream's watchdog waits for its first byte, or its next. Any other limit may fit.
	mayFit := func(l *trace.Limit) bool { return l.Ends() && (l.Length > 0 || l.Kind != trace.LimitWatchdog) }
	if i < 0 || !call.Relayed || slices.ContainsFunc(call.Limits, mayFit) {
		return nil
	}
	c := finding.About(t, call, call.Path.LastOwn())
	c.Key = "stream " + c.Key
	c.Fail("stream", "%s opens a stream, but %s, after which the handler's writes fail; lift it with http.ResponseController.SetWriteDeadline",
		c.Op(), describe(&c, call.Limits[i]))
	c.Explain(step(call.Limits[i]))
	// The edit belongs where the stream meets the response, which can be far from the call.
	for _, site := range call.Exchange.Reader {
		c.Flow = append(c.Flow, finding.Step{Site: site, Note: "relayed by " + site.Func})
	}
	return []finding.Check{c}
}

// cutShort finds ctx, _ := WithTimeout(ctx, time.Minute); client.Do(req) on a client with a 10s Timeout.
func cutShort(t *trace.Trace, call *trace.Call) []finding.Check {
	n := len(call.Limits)
	if n < 2 || len(call.Retries) > 0 {
		return nil
	}
	ctx, client := call.Limits[n-2], call.Limits[n-1]
	if ctx.Kind != trace.LimitContext || client.Kind != trace.LimitClient || !ctx.Chosen() || !client.Chosen() || trace.IsUnitless(client.Length) ||
		ctx.Shared || client.Length >= ctx.Length || call.Protocol != trace.HTTP {
		return nil
	}
	c := finding.AboutLimit(t, call, ctx)
	c.Key = "cut " + c.Key
	c.Fail("cut-short", "%s timeout%s cannot fire: %s and ends %s first; raise the client's timeout or lower this one",
		show(ctx.Length), c.At(ctx.Site), describe(&c, client), c.Op())
	c.Explain(step(ctx), step(client))
	return []finding.Check{c}
}

// sum finds the first call in a row that may not end within the limit around them all.
func sum(t *trace.Trace, call *trace.Call) []finding.Check {
	if len(call.Earlier) == 0 {
		return nil
	}
	outer := trace.Shortest(call.Limits[:len(call.Limits)-1])
	own := trace.Shortest(call.Limits[slices.Index(call.Limits, outer)+1:])
	if own == nil || !own.Chosen() || own.Length >= outer.Length {
		return nil
	}
	var before time.Duration
	var terms []string
	steps := []finding.Step{step(outer)}
	for _, l := range call.Earlier {
		if l.Chosen() && l.Length < outer.Length {
			before, terms, steps = before+l.Length, append(terms, show(l.Length)), append(steps, step(l))
		}
	}
	c := finding.About(t, call, call.Path.LastOwn())
	if c.Key = "sum " + c.Key + " " + outer.Site.Key(); !c.Local() {
		// The function that makes the calls in a row is the one to edit.
		for i, site := range call.Path {
			if site.Own && call.Besides[i]&trace.WaitsNetwork != 0 {
				c.Cause = site
			}
		}
	}
	if before <= outer.Length && before+own.Length > outer.Length {
		terms = append(terms, show(own.Length))
		if n := len(terms); n > 3 && len(slices.Compact(slices.Clone(terms))) == 1 {
			terms = []string{fmt.Sprintf("%d × %s", n, terms[0])}
		}
		c.Fail("sum", "calls in a row may take %s (%s), but %s, so %s may not get its time; shorten them or run them at once",
			show(before+own.Length), strings.Join(terms, " + "), describe(&c, outer), c.Op())
		c.Explain(append(steps, step(own))...)
	}
	return []finding.Check{c}
}

// attempts finds retries whose later attempts can never run after a slow first one.
func attempts(t *trace.Trace, call *trace.Call) (checks []finding.Check) {
	for _, retry := range call.Retries {
		outer, try := trace.Shortest(call.Limits[:retry.Outside]), trace.Shortest(call.Limits[retry.Outside:])
		if retry.Attempts < 2 || retry.Builtin || !retry.Policy.Own || !retry.OnTimeout() ||
			outer == nil || try == nil || !try.Chosen() || try.Length > outer.Length {
			continue
		}
		c := finding.AboutLimit(t, call, try)
		c.Key = "attempts " + c.Key + " " + retry.Policy.Key()
		if total := time.Duration(retry.Attempts) * try.Length; total > outer.Length {
			share := roundDown(outer.Length / time.Duration(retry.Attempts))
			c.Fail("attempts", "%d attempts%s of %s%s may take %s, but %s; allow each at most %s",
				retry.Attempts, c.At(retry.Policy), show(try.Length), c.At(try.Site), show(total), describe(&c, outer), show(share))
			c.Explain(step(outer), finding.Step{Site: retry.Policy, Note: fmt.Sprintf("%d attempts", retry.Attempts)}, step(try))
		}
		checks = append(checks, c)
	}
	return checks
}

// roundDown keeps two significant digits.
func roundDown(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d/unit >= 100 {
		unit *= 10
	}
	return d.Truncate(unit)
}
