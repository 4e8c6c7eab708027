// Package pushback reports retries that ignore a server's request to wait.
package pushback

import (
	_ "embed"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

//go:embed doc.md
var doc string

// Rule is the pushback rule.
var Rule = &finding.Rule{
	Name:     "pushback",
	Doc:      doc,
	Question: "Is the server's pushback obeyed?",
	Topic:    finding.Retries,
	Kinds: []finding.Kind{
		{Name: "ignored", Summary: "429 or 503 is picked out to retry, and Retry-After does not set the pause"},
		{Name: "incidental", Summary: "429 or 503 is retried along with every other error, and Retry-After does not set the pause", Strict: true},
		finding.UnknownKind,
	},
	Judge: judge,
}

// pushbacks pairs each status that carries Retry-After with one that stands for
// the rest of its class. Code that treats them alike has not picked it out.
var pushbacks = [][2]trace.Cause{
	{{Kind: trace.Status, Code: 429}, trace.OtherClientError},
	{{Kind: trace.Status, Code: 503}, trace.OtherServerError},
}

func judge(t *trace.Trace) (checks []finding.Check) {
	for _, call := range t.Calls() {
		for i, retry := range call.Retries {
			if !retry.Use.Own || retry.Builtin {
				continue
			}
			for _, pair := range pushbacks {
				if failure, ok := retry.Retried(pair[0]); ok {
					_, alike := retry.Retried(pair[1])
					deliberate := (!alike && !retry.Partial || retry.Client) && !obeyed(call.Retries[i+1:], pair[0])
					checks = append(checks, judgeFailure(t, call, retry, failure, deliberate))
				}
			}
		}
	}
	return checks
}

// obeyed reports whether an inner layer waits as the server asks. It is then that
// layer which picks the status out, and an outer one only sees it give up.
func obeyed(inner []*trace.Retry, status trace.Cause) bool {
	return slices.ContainsFunc(inner, func(r *trace.Retry) bool {
		failure, retried := r.Retried(status)
		return retried && failure.Pause.Hinted
	})
}

func judgeFailure(t *trace.Trace, call *trace.Call, retry *trace.Retry, failure trace.Failure, deliberate bool) finding.Check {
	pause := failure.Pause
	c := finding.AboutRetry(t, call, retry, retry.Use)
	if c.Local() && pause.Site.Pkg == c.Place.Pkg && pause.Site.Func == c.Place.Func {
		c.Place, c.Cause = pause.Site, pause.Site
	}
	kind := "incidental"
	if deliberate {
		kind = "ignored"
	}
	switch {
	case pause.Bare:
		c.Fail("ignored", "%s%s takes the number in Retry-After for nanoseconds, so it sends %s again at once; multiply it by time.Second, or use resil.RetryAfter",
			retry.Name(), c.At(retry.Policy), c.Op())
	case pause.Hinted:
	case !failure.Sure:
		c.Doubt("cannot tell whether %s%s obeys Retry-After on %s: the test of the failure cannot be worked out", retry.Name(), c.At(retry.Policy), failure.Cause)
	case pause.Growth == trace.GrowthUnknown:
		c.Doubt("cannot tell whether %s%s obeys Retry-After on %s: its pause comes from code that cannot be seen", retry.Name(), c.At(retry.Policy), failure.Cause)
	default:
		c.Fail(kind, "%s%s sends %s again after %s without regard to Retry-After; wait as long as the server asks (resil.RetryAfter)",
			retry.Name(), c.At(retry.Policy), c.Op(), failure.Cause)
		c.Explain(finding.Step{Site: retry.Policy, Note: "retried here"}, finding.Step{Site: pause.Site, Note: "the pause"})
	}
	return c
}
