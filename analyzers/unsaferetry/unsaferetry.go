// Package unsaferetry reports retries that may repeat a write or send an empty body.
package unsaferetry

import (
	_ "embed"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

//go:embed doc.md
var doc string

// Rule is the unsaferetry rule.
var Rule = &finding.Rule{
	Name:     "unsaferetry",
	Doc:      doc,
	Question: "Are retried writes idempotent?",
	Topic:    finding.Retries,
	Kinds: []finding.Kind{
		{Name: "no-key", Summary: "a POST or PATCH is retried without an idempotency key"},
		{Name: "fresh-key", Summary: "each attempt gets a new idempotency key"},
		{Name: "any-method", Summary: "a transport retries requests whatever their method"},
		{Name: "spent-body", Summary: "a retry sends a body that the first attempt used up"},
		finding.UnknownKind,
	},
	Judge: judge,
}

func judge(t *trace.Trace) (checks []finding.Check) {
	for _, call := range t.Calls() {
		for _, retry := range call.Retries {
			reads := trace.Reads(retry.Request.Method)
			if call.Protocol == trace.HTTP && retry.Use.Own && !retry.Builtin && (!reads || retry.Request.SpentBody) {
				checks = append(checks, judgeRetry(t, call, retry, retry.Request))
			}
			// A transport that is blind to both the method and the body needs two edits.
			if rewound := retry.Request; rewound.SpentBody && rewound.AnyMethod && retry.Use.Own {
				rewound.SpentBody = false
				if c := judgeRetry(t, call, retry, rewound); c.Verdict == trace.Fault {
					c.Key = "method " + c.Key
					checks = append(checks, c)
				}
			}
		}
	}
	finding.JoinAtRetry(t, checks, "no-key", func(c *finding.Check) {
		retry := c.Subject.Retry
		c.Fail("no-key", "%s sends writes such as %s again after %s, when the server may have acted on them; retry a write only if it cannot have been handled, or give each an Idempotency-Key",
			retry.Name(), c.Op(), retry.Failures[slices.IndexFunc(retry.Failures, mayHaveActed)].Described())
	})
	return checks
}

// mayHaveActed reports whether the server may have handled a request that fails this way.
func mayHaveActed(f trace.Failure) bool {
	return f.Sure && f.Kind != trace.Refused && (f.Kind != trace.Status || f.Code >= 500)
}

func judgeRetry(t *trace.Trace, call *trace.Call, retry *trace.Retry, request trace.Request) finding.Check {
	cause := request.Built
	if !cause.Own {
		cause = call.Path.LastOwn()
	}
	c := finding.About(t, call, cause)
	c.Operation, c.Subject.Retry = "retry of "+call.Op, retry
	retried := retry.Name() + c.At(retry.Policy)
	risky := slices.IndexFunc(retry.Failures, mayHaveActed)
	switch {
	case request.SpentBody:
		c.Fail("spent-body", "%s sends %s again with a body that the first attempt has read; make a new reader for each attempt, or use resil.NewTransport", retried, c.Op())
	case risky < 0 || request.Key == trace.KeyStable:
	case request.AnyMethod:
		c.Fail("any-method", "%s sends any request again after %s, a POST too, when the server may have acted on it; retry only idempotent methods and requests with an Idempotency-Key, as resil.NewTransport does",
			retried, retry.Failures[risky].Described())
	case request.Method == "":
		c.Doubt("cannot tell whether it is safe that %s sends %s again: its method is not known", retried, c.Op())
	case !trace.Repeats(request.Method):
	case request.Key == trace.KeyMissing:
		c.Fail("no-key", "%s sends this %s%s again after %s, when the server may have acted on it; give all attempts one Idempotency-Key (resil.NewIdempotencyKey)",
			retried, request.Method, c.At(cause), retry.Failures[risky].Described())
	case request.Key == trace.KeyFresh:
		c.Fail("fresh-key", "%s sends this %s%s again with a new idempotency key%s, so the server cannot tell that it is a repeat; make the key before the retry",
			retried, request.Method, c.At(cause), c.At(request.KeySet))
	default:
		c.Doubt("cannot tell whether it is safe that %s sends this %s again: it may have a key that cannot be seen, or first asks whether it is needed", retried, request.Method)
	}
	if c.Verdict == trace.Fault {
		c.Explain(finding.Step{Site: retry.Policy, Note: "retried here"}, finding.Step{Site: request.Built, Note: "the request is made"})
	}
	return c
}
