package resil

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestBulkheadLimit(t *testing.T) {
	ctx := context.Background()
	for limit, slots := range map[int]int{1: 1, 3: 3, 0: 256, -1: 256} {
		b := NewBulkhead(limit)
		for range slots {
			wantErr(t, b.Acquire(ctx), nil)
		}
		wantErr(t, b.Do(ctx, returning(nil)), ErrBulkheadFull)
		b.Release()
		wantErr(t, b.Do(ctx, returning(errLogical)), errLogical)
		wantErr(t, b.Acquire(ctx), nil)
	}
}

func TestBulkheadRefusesEndedContext(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	b := NewBulkhead(1)
	wantErr(t, b.Acquire(ctx), context.Canceled)
	wantErr(t, b.Acquire(context.Background()), nil)
}

func TestBulkheadReleasesOnPanic(t *testing.T) {
	b := NewBulkhead(1)
	defer func() {
		wantEqual(t, "panic", recover(), "boom")
		wantErr(t, b.Acquire(context.Background()), nil)
	}()
	t.Error(b.Do(context.Background(), func(context.Context) error { panic("boom") }))
}

func TestBulkheadReleaseWithoutAcquire(t *testing.T) {
	defer func() { wantEqual(t, "panic", recover(), "resil: Bulkhead.Release without Acquire") }()
	NewBulkhead(1).Release()
}

func TestBulkheadMiddlewareSheds(t *testing.T) {
	var h http.Handler
	h = NewBulkhead(1).Middleware(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		second := httptest.NewRecorder()
		h.ServeHTTP(second, r)
		wantEqual(t, "second status", second.Code, http.StatusServiceUnavailable)
		wantEqual(t, "Retry-After", second.Header().Get("Retry-After"), "1")
		w.WriteHeader(http.StatusAccepted)
	}))
	for range 2 {
		first := httptest.NewRecorder()
		h.ServeHTTP(first, httptest.NewRequest(http.MethodGet, "/", nil))
		wantEqual(t, "first status", first.Code, http.StatusAccepted)
	}
}
