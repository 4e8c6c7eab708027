package finding

import (
	"cmp"
	"fmt"

	"github.com/resilint/resilint/internal/trace"
)

// A Topic is what a rule's question is about. It says which losses of sight leave
// the question open, although the rule has no check for them.
type Topic string

// The topics. A question with none is touched only by gaps that hide calls.
const (
	Time    Topic = "time"    // touched by an unknown bound too
	Retries Topic = "retries" // touched by an unrehearsed loop too
)

// HiddenCalls returns an unknown check for each gap behind which calls may lie.
func HiddenCalls(t *trace.Trace) []Check {
	return aboutGaps(t, trace.Reason.HidesCalls, func(c *Check, gap *trace.Gap) {
		c.Operation = "call that is not followed"
		c.Doubt("cannot tell whether %s has a time limit: %s", c.called(gap.Path, cmp.Or(gap.Callee, "the call")), gap.Reason.Explain())
	})
}

// HiddenRetries returns an unknown check for each gap that hides only how calls are repeated.
func HiddenRetries(t *trace.Trace) []Check {
	return aboutGaps(t, func(r trace.Reason) bool { return r == trace.Unrehearsed }, func(c *Check, gap *trace.Gap) {
		c.Operation = "loop that is not rehearsed"
		c.Doubt("cannot tell whether %s is retried, or how: %s", c.called(gap.Path, cmp.Or(gap.Callee, "the call in the loop")), gap.Reason.Explain())
	})
}

// HiddenSums returns an unknown check for each gap that hides only how long calls take together.
func HiddenSums(t *trace.Trace) []Check {
	return aboutGaps(t, func(r trace.Reason) bool { return r == trace.Unsummed }, func(c *Check, gap *trace.Gap) {
		c.Operation = "calls that are not added up"
		c.Doubt("cannot tell whether %s fits in what is left of its outer limit: %s", c.called(gap.Path, gap.Callee), gap.Reason.Explain())
	})
}

func aboutGaps(t *trace.Trace, chosen func(trace.Reason) bool, doubt func(*Check, *trace.Gap)) (checks []Check) {
	for _, entry := range t.Entries {
		for i := range entry.Gaps {
			gap := &entry.Gaps[i]
			if !chosen(gap.Reason) {
				continue
			}
			c := Check{Place: gap.Path.LastIn(t.Pkg), Cause: gap.Path.LastOwn(), Gaps: []*trace.Gap{gap}}
			// The command may drop a supplied gap, so that must not answer for another.
			c.Key = fmt.Sprint("gap ", c.Cause.Key(), " ", gap.Reason, " ", gap.Supplied)
			doubt(&c, gap)
			c.trail(gap.Path, "not followed further")
			checks = append(checks, c)
		}
	}
	return checks
}
