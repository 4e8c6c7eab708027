package fix

import (
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/model"
)

// ClientTimeout gives the client made at call.Bound.Client a timeout.
func (e *Editor) ClientTimeout(call *model.Call) *analysis.SuggestedFix { return nil }

// ServerTimeout gives a server a limit for reading request headers.
func (e *Editor) ServerTimeout(server *model.Server) *analysis.SuggestedFix { return nil }

// Deadline bounds the unbounded call, by an edit at the call expression at site.
func (e *Editor) Deadline(call *model.Call, site model.Site) *analysis.SuggestedFix { return nil }

// ConnDeadline sets a deadline on the connection that the call uses.
func (e *Editor) ConnDeadline(call *model.Call) *analysis.SuggestedFix { return nil }

// PassContext has the call get the live context, by an edit at site.
func (e *Editor) PassContext(call *model.Call, site model.Site) *analysis.SuggestedFix { return nil }

// LowerTimeout changes a limit to the given length.
func (e *Editor) LowerTimeout(limit *model.Limit, to time.Duration) *analysis.SuggestedFix {
	return nil
}

// Backoff makes a retry wait with jittered, capped, exponential backoff.
func (e *Editor) Backoff(call *model.Call, retry *model.Retry) *analysis.SuggestedFix { return nil }

// StopOnLogical makes a retry give up on errors that cannot go away.
func (e *Editor) StopOnLogical(call *model.Call, retry *model.Retry) *analysis.SuggestedFix {
	return nil
}

// ObeyRetryAfter makes a retry wait as long as the server asks.
func (e *Editor) ObeyRetryAfter(call *model.Call, retry *model.Retry) *analysis.SuggestedFix {
	return nil
}

// StableKey gives all attempts of a request one idempotency key.
func (e *Editor) StableKey(call *model.Call, retry *model.Retry) *analysis.SuggestedFix { return nil }

// FreshBody gives each attempt of a request a body of its own.
func (e *Editor) FreshBody(call *model.Call, retry *model.Retry) *analysis.SuggestedFix { return nil }

// LimitFanOut limits the goroutines that a loop has in flight.
func (e *Editor) LimitFanOut(fan *model.FanOut) *analysis.SuggestedFix { return nil }
