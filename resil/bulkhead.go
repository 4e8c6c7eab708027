package resil

import (
	"context"
	"errors"
	"net/http"
)

// ErrBulkheadFull is the error of a call that a [Bulkhead] refused.
var ErrBulkheadFull = errors.New("resil: bulkhead is full")

const defaultLimit = 256

// A Bulkhead limits the calls in flight, so that one slow dependency cannot
// tie up the whole process. Keep one for each dependency or route.
//
// A call over the limit is refused at once. There is no queue, because callers
// in a queue hold the very resources that the bulkhead is there to protect.
type Bulkhead struct {
	slots chan struct{}
}

// NewBulkhead returns a bulkhead with limit slots, or 256 if limit is not
// positive.
func NewBulkhead(limit int) *Bulkhead {
	return &Bulkhead{make(chan struct{}, orDefault(limit, defaultLimit))}
}

// Acquire takes a slot, which the caller must [Bulkhead.Release]. It never
// blocks: it fails with [ErrBulkheadFull], or because ctx has ended.
func (b *Bulkhead) Acquire(ctx context.Context) error {
	if err := outlasts(ctx, 0); err != nil {
		return err
	}
	select {
	case b.slots <- struct{}{}:
		return nil
	default:
		return ErrBulkheadFull
	}
}

// Release gives back a slot. It panics if none is held.
func (b *Bulkhead) Release() {
	select {
	case <-b.slots:
	default:
		panic("resil: Bulkhead.Release without Acquire")
	}
}

// Do calls op while holding a slot. It returns the error of op, or that of
// [Bulkhead.Acquire].
func (b *Bulkhead) Do(ctx context.Context, op func(context.Context) error) error {
	if err := b.Acquire(ctx); err != nil {
		return err
	}
	defer b.Release()
	return op(ctx)
}

// Middleware runs next while holding a slot. It answers a request that gets no
// slot with 503 Service Unavailable and "Retry-After: 1".
func (b *Bulkhead) Middleware(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := b.Acquire(r.Context()); err != nil {
			w.Header().Set(headerRetryAfter, "1")
			http.Error(w, http.StatusText(http.StatusServiceUnavailable), http.StatusServiceUnavailable)
			return
		}
		defer b.Release()
		next.ServeHTTP(w, r)
	})
}
