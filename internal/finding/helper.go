package finding

import "github.com/resilint/resilint/internal/trace"

// manyUses is how many faults behind one retry are better mended in it than one by one.
const manyUses = 3

// JoinAtRetry gives a Joint to the faults of a kind that lie behind one retry of the user's, if they are
// many. It stands on the retry, and fail words it or leaves it fine. Those that have a Joint already keep it.
func JoinAtRetry(t *trace.Trace, checks []Check, kind string, fail func(joint *Check)) {
	joins := func(c *Check) bool {
		return c.Kind == kind && c.Verdict == trace.Fault && c.Joint == nil && c.Subject.Retry.Policy.Own
	}
	causes := map[trace.Site]map[string]bool{}
	for i := range checks {
		if c := &checks[i]; joins(c) {
			policy := c.Subject.Retry.Policy
			if causes[policy] == nil {
				causes[policy] = map[string]bool{}
			}
			causes[policy][c.Key] = true
		}
	}
	for i := range checks {
		if c := &checks[i]; joins(c) && len(causes[c.Subject.Retry.Policy]) >= manyUses {
			joint := AboutRetry(t, c.Subject.Call, c.Subject.Retry, c.Subject.Retry.Policy)
			joint.Key, joint.Operation = kind+" behind "+joint.Key, "retry of many calls"
			if fail(&joint); joint.Verdict == trace.Fault {
				joint.Explain()
				c.Joint = &joint
			}
		}
	}
}
