// Package resil keeps a slow or failing dependency from taking its callers
// down with it.
//
// For HTTP, use [NewTransport] in the client and [Deadline] in the server.
// For other calls, combine the parts in the order that the transport does,
// from the outside in: a context with a deadline, a [Bulkhead], [Retry] with a
// [Budget], and a [Breaker] around each attempt.
//
// A setting that is zero or negative takes its default. A Budget, Breaker,
// Bulkhead or Transport remembers earlier calls: make it once with its
// constructor and share it. All are safe for concurrent use.
package resil

// orDefault returns the setting v, or def if v is not positive.
func orDefault[T ~int | ~int64](v, def T) T {
	if v <= 0 {
		return def
	}
	return v
}
