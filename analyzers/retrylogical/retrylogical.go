// Package retrylogical reports retries of requests that cannot succeed unchanged.
package retrylogical

import (
	_ "embed"
	"net/http"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

//go:embed doc.md
var doc string

// Rule is the retrylogical rule.
var Rule = &finding.Rule{
	Name:     "retrylogical",
	Doc:      doc,
	Question: "Are only transient errors retried?",
	Topic:    finding.Retries,
	Kinds: []finding.Kind{
		{Name: "http", Summary: "a 4xx status other than 408, 425 and 429 is retried"},
		{Name: "grpc", Summary: "a gRPC code that blames the request is retried"},
		{Name: "sql", Summary: "a missing row or a constraint violation is retried"},
		finding.UnknownKind,
	},
	Judge: judge,
}

var cures = map[trace.Protocol]string{
	trace.HTTP: "of the 4xx statuses retry only 408, 425 and 429",
	trace.GRPC: "retry only codes such as Unavailable and ResourceExhausted",
	trace.SQL:  "retry only lost connections and serialization failures",
}

func judge(t *trace.Trace) (checks []finding.Check) {
	for _, call := range t.Calls() {
		for _, retry := range call.Retries {
			if retry.Use.Own && !retry.Builtin {
				checks = append(checks, judgeRetry(t, call, retry))
			}
		}
	}
	joinAtHelpers(t, checks)
	return checks
}

// joinAtHelpers reports the faults behind a retry helper there, unless some use of it shows
// that it can be told to stop. Until it can, no other edit mends them.
func joinAtHelpers(t *trace.Trace, checks []finding.Check) {
	stops := map[trace.Site]bool{}
	for _, c := range checks {
		retry := c.Subject.Retry
		stops[retry.Policy] = stops[retry.Policy] || retry.Form == trace.FormLibrary || retry.Use.Func == retry.Policy.Func ||
			slices.ContainsFunc(retry.Courses, func(course trace.Course) bool { return course.GivesUp && course.Cause.Logical() })
	}
	for protocol, cure := range cures {
		finding.JoinAtRetry(t, checks, string(protocol), func(c *finding.Check) {
			if !stops[c.Subject.Retry.Policy] {
				c.Fail(string(protocol), "the retry has no way to stop on a failure that will only come again, as when %s is refused; let what it calls mark such an error as final, and %s", c.Op(), cure)
			}
		})
	}
}

func judgeRetry(t *trace.Trace, call *trace.Call, retry *trace.Retry) finding.Check {
	c := finding.AboutRetry(t, call, retry, retry.Use)
	var retried []string
	doubtful := retry.Partial
	for _, failure := range retry.Failures {
		switch {
		case !failure.Logical() || failure.StandsIn():
		case failure.Sure:
			retried = append(retried, failure.String())
		default:
			doubtful = true
		}
	}
	if others, ok := retry.Retried(trace.OtherClientError); ok && others.Sure && retried == nil {
		retried = []string{"some 4xx statuses"}
	}
	switch {
	case picksAbsence(retry):
		c.Doubt("cannot tell whether the 404 of %s is retried%s because the thing is about to appear: no other 4xx status is", c.Op(), c.At(retry.Policy))
	case retried != nil:
		protocol := call.Protocol
		if protocol == trace.Other {
			protocol = trace.HTTP // an SDK, whose errors hold a status
		}
		fail := func(c *finding.Check, subject string) {
			c.Fail(string(protocol), "%s %s again after %s, which will fail the same way; %s", subject, c.Op(), finding.List(retried), cures[protocol])
			c.Explain(finding.Step{Site: retry.Policy, Note: "retried here"})
		}
		fail(&c, retry.Name()+c.At(retry.Policy)+" sends")
		if site := admission(call, retry); site.IsValid() {
			c.Joint = new(finding.AboutRetry(t, call, retry, site))
			fail(c.Joint, site.Func+" has "+retry.Name()+" send")
		}
	case doubtful:
		c.Doubt("cannot tell which errors of %s are retried%s: the test of the error cannot be worked out", c.Op(), c.At(retry.Policy))
	}
	return c
}

// picksAbsence reports whether 404 is the only status that blames the request and is retried.
func picksAbsence(retry *trace.Retry) bool {
	_, retried := retry.Retried(trace.Cause{Kind: trace.Status, Code: http.StatusNotFound})
	return retried && !slices.ContainsFunc(retry.Failures, func(f trace.Failure) bool { return f.Logical() && !f.Absent() })
}

// admission returns the return statement that lets a logical failure be retried, in a helper that
// sorts failures and leaves by another for those that are final. Many retries may share that helper.
func admission(call *trace.Call, retry *trace.Retry) trace.Site {
	var admitted, refused []trace.Site
	for _, course := range retry.Courses {
		switch failure, retried := retry.Retried(course.Cause); {
		case !course.Cause.Logical():
		case !retried:
			refused = append(refused, course.Returns...)
		case failure.Sure && !failure.StandsIn():
			admitted = append(admitted, course.Returns...)
		}
	}
	for _, site := range admitted {
		beside := func(other trace.Site) bool { return other.Pkg == site.Pkg && other.Func == site.Func }
		if !slices.ContainsFunc(call.Path, beside) && !slices.Contains(refused, site) && slices.ContainsFunc(refused, beside) {
			return site
		}
	}
	return trace.Site{}
}
