package report

import (
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// streamingClients returns the causes of the findings that would ask for a timeout on a client with a stream.
func streamingClients(t *trace.Trace, prog program) (causes []string) {
	for _, call := range t.Calls() {
		if call.Client.Own && (call.Bound.Streams || call.Bound.Kind == trace.LongLived) {
			causes = append(causes, causeOf(&finding.Check{Rule: "notimeout", Key: finding.ClientKey(call.Client), Cause: call.Client}, prog))
		}
	}
	slices.Sort(causes)
	return slices.Compact(causes)
}

// spareStreams amends the findings about a client through which another package streams.
func spareStreams(answers map[string]*Check, parts []*part) {
	done := map[*Check]bool{}
	for _, p := range parts {
		for _, cause := range p.streaming {
			if c := answers[cause]; c != nil && c.Verdict == trace.Fault && !done[c] {
				c.Message += "; give the stream that " + trace.PackageDir(p.unit.path) + " opens through it a client of its own"
				c.Fix, done[c] = nil, true
			}
		}
	}
}
