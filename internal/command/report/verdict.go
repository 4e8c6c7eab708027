package report

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/trace"
)

// The reasons for an unknown where the engine lost nothing.
const (
	Undecided   trace.Reason = "undecided"
	Dispatched  trace.Reason = "dispatched"
	Unclaimed   trace.Reason = "unclaimed"
	OverBudget  trace.Reason = "over-budget"
	SwitchedOff trace.Reason = "switched-off"
)

var explanations = map[trace.Reason]string{
	Undecided:   "the call is seen, but a rule cannot answer its question",
	Dispatched:  "the methods behind this interface are judged where they are written, but not together with this call",
	Unclaimed:   "that is up to a caller, and the path from the program to this call cannot be followed",
	OverBudget:  "it can take longer than its budget, and no rule that is on calls that a fault",
	SwitchedOff: "it has no time limit, and the kind that reports that is off",
}

// Explain is like Reason.Explain, and knows the reasons of this package.
func Explain(reason trace.Reason) string { return cmp.Or(explanations[reason], reason.Explain()) }

// Endless reports whether the call is known to be able to go on for ever.
func (c *Call) Endless() bool {
	return c.Worst == 0 && (c.Bound == trace.Unbounded || c.Bound == trace.LongLived ||
		c.Attempts == trace.Unlimited && c.Bound == trace.Limited && !c.retriesEnd)
}

func (c *Call) overBudget() bool {
	return c.Budget != nil && c.Budget.Length > 0 && (c.Endless() || c.Worst > c.Budget.Length)
}

// judge gives the call its verdict, and keeps the checks that are not fine. A
// check that repeats another gives way to the answer for its cause.
func (c *Call) judge(answers map[string]*Check) {
	var (
		checks              []*Check
		fault, off, unknown bool
	)
	for _, check := range c.Checks {
		if answer := answers[check.cause]; answer != nil && (check.inherited || check.Verdict == answer.Verdict) {
			check = answer
		}
		switch {
		case check.Verdict == trace.Fine, slices.Contains(checks, check):
			continue
		case check.Verdict == trace.Unknown:
			unknown = true
		case check.isOff(answers):
			off = true
		default:
			fault = true
		}
		checks = append(checks, check)
	}
	c.Checks, c.Verdict = checks, trace.Unknown
	switch {
	case fault, c.Bound == trace.Unbounded && !off:
		c.Verdict = trace.Fault
	case c.Bound == trace.Unbounded:
		c.Doubt = SwitchedOff
	case c.Bound == trace.BoundUnknown, unknown:
		c.Doubt = cmp.Or(c.Reason, Undecided)
	case c.overBudget():
		c.Doubt = OverBudget
	default:
		c.Verdict = trace.Fine
	}
}

// isOff reports whether a fault is of a kind that is off, or is covered by one that is.
func (c *Check) isOff(answers map[string]*Check) bool {
	if cover := answers[c.yieldsTo]; c.Status == Imported && cover != nil && cover.Verdict == trace.Fault {
		c = cover
	}
	return c.Status == Silent
}

// Verdict returns the worst verdict of the entry's calls.
func (e *Entry) Verdict() trace.Verdict {
	worst := trace.Fine
	for _, c := range e.Calls {
		if Severity(c.Verdict) > Severity(worst) {
			worst = c.Verdict
		}
	}
	return worst
}
