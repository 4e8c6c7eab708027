// Package naiveretry reports retries that do not back off with jitter and a limit.
package naiveretry

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

//go:embed doc.md
var doc string

// Rule is the naiveretry rule.
var Rule = &finding.Rule{
	Name:     "naiveretry",
	Doc:      doc,
	Question: "Do retries back off, with jitter and a limit?",
	Topic:    finding.Retries,
	Kinds:    kinds,
	Judge:    judge,
}

// kinds are in order of harm. A retry is reported for the first that it has.
var kinds = []finding.Kind{
	{Name: "no-pause", Summary: "some failure is retried at once"},
	{Name: "unitless", Summary: "the pause is a bare number, so in nanoseconds"},
	{Name: "fixed-pause", Summary: "the pause is fixed or linear, without jitter"},
	{Name: "stuck", Summary: "the backoff is reset, or does not grow as written"},
	{Name: "overflow", Summary: "the backoff overflows"},
	{Name: "no-jitter", Summary: "the pause grows, without jitter"},
	{Name: "no-limit", Summary: "nothing limits the attempts, the time or the pause"},
	{Name: "no-growth", Summary: "the pause has jitter but does not grow", Strict: true},
	{Name: "uninterruptible", Summary: "a live context cannot end the pause", Strict: true},
	finding.UnknownKind,
}

const cure = "use capped exponential backoff with jitter"

func judge(t *trace.Trace) (checks []finding.Check) {
	faulty := map[trace.Site]bool{}
	for _, call := range t.Calls() {
		for _, retry := range call.Retries {
			if retry.Policy.Own && !retry.Builtin && retry.Form != trace.FormDeclared {
				c := judgeRetry(t, call, retry)
				checks, faulty[retry.Policy] = append(checks, c), faulty[retry.Policy] || c.Verdict == trace.Fault
			}
		}
	}
	// A retry that waits only in another that it calls is mended with that one.
	checks = slices.DeleteFunc(checks, func(c finding.Check) bool {
		return c.Verdict == trace.Fault && !slices.ContainsFunc(c.Subject.Retry.Failures, func(f trace.Failure) bool { return !faulty[f.Pause.Loop] })
	})
	return append(checks, finding.HiddenRetries(t)...)
}

func judgeRetry(t *trace.Trace, call *trace.Call, retry *trace.Retry) finding.Check {
	c := finding.AboutRetry(t, call, retry, retry.Policy)
	subject := retry.Name() + c.At(retry.Policy) + " of " + c.Op()
	if retry.Library != "" {
		subject = retry.Library + "'s retry" + c.At(retry.Policy) + " of " + c.Op()
	}
	var worst trace.Failure
	rank := len(kinds)
	for _, failure := range retry.Failures {
		kind, problem := flaw(retry, failure)
		if i := slices.IndexFunc(kinds, func(k finding.Kind) bool { return k.Name == kind }); i >= 0 && i < rank {
			rank, worst = i, failure
			if kind == finding.KindUnknown {
				c.Doubt("cannot tell whether %s backs off: %s", subject, problem)
			} else {
				c.Fail(kind, "%s %s", subject, problem)
			}
		}
	}
	// An overflow may show only with an importer's settings, and jitter does not mend it.
	if c.Kind == "overflow" {
		c.Key += " overflow"
	}
	if c.Verdict == trace.Fault {
		c.Explain(finding.Step{Site: retry.Policy, Note: "retried here"}, finding.Step{Site: worst.Pause.Site, Note: "the pause"})
	}
	return c
}

// flaw returns the kind of what is wrong with the pause after a failure, and says what.
func flaw(retry *trace.Retry, failure trace.Failure) (kind, problem string) {
	pause := failure.Pause
	length := ""
	if pause.First > 0 {
		length = " " + finding.Duration(pause.First)
	}
	switch {
	case pause.Hinted:
		return "", ""
	case pause.Growth == trace.GrowthUnknown:
		return finding.KindUnknown, "its pause comes from code that cannot be seen"
	case pause.Growth == trace.NoPause:
		kind, problem = "no-pause", fmt.Sprintf("does not pause after %s, so it hammers a struggling peer; %s", failure.Described(), cure)
	case trace.IsUnitless(pause.First):
		kind, problem = "unitless", fmt.Sprintf("pauses for only%s, as a bare number counts nanoseconds; multiply it by a unit, such as time.Second", length)
	case pause.Growth == trace.Stuck:
		kind, problem = "stuck", fmt.Sprintf("has a backoff that does not grow after %s: it is reset, or not computed as meant; %s", failure.Described(), cure)
	case pause.Overflow > 0:
		kind, problem = "overflow", fmt.Sprintf("has a backoff that overflows after %d attempts and stops pausing; cap the exponent", pause.Overflow)
	case !pause.Jitter && pause.Growth == trace.Exponential:
		kind, problem = "no-jitter", "backs off without jitter, so clients that failed together retry together; randomise each pause"
	case !pause.Jitter:
		kind, problem = "fixed-pause", fmt.Sprintf("has a %s%s pause without jitter, so clients retry in step and never let up; %s", pause.Growth, length, cure)
	case pause.Uncapped && retry.Attempts == trace.Unlimited && !retry.Ended:
		kind, problem = "no-limit", "never gives up and its pause grows without end; limit the attempts or the time, or cap the pause"
	case pause.Growth == trace.Fixed:
		kind, problem = "no-growth", "has jitter but its pause does not grow; "+cure
	case pause.Deaf:
		kind, problem = "uninterruptible", "keeps pausing after its context has ended; select on ctx.Done() beside the timer"
	}
	// A pause is plain to see, whichever failures lead to it. The lack of one is not.
	if !failure.Sure && (kind == "no-pause" || kind == "stuck") {
		return finding.KindUnknown, "which failures it retries depends on a test that cannot be worked out"
	}
	return kind, problem
}
