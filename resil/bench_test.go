package resil

import (
	"context"
	"testing"
)

// guardedCall returns a call that succeeds through a bulkhead, a retry with a
// budget, and a breaker.
func guardedCall() func() error {
	bulkhead, breaker := NewBulkhead(0), NewBreaker(BreakerConfig{})
	policy := Policy{Budget: NewBudget(BudgetConfig{})}
	return func() error {
		return bulkhead.Do(context.Background(), func(ctx context.Context) error {
			_, err := Retry(ctx, policy, func(ctx context.Context) (n int, err error) {
				err = breaker.Do(ctx, func(context.Context) error {
					n++ // a captured variable must not escape either
					return nil
				})
				return n, err
			})
			return err
		})
	}
}

func TestSuccessPathAllocatesNothing(t *testing.T) {
	call := guardedCall()
	wantEqual(t, "allocations", testing.AllocsPerRun(100, func() { wantErr(t, call(), nil) }), 0)
}

func BenchmarkSuccessPath(b *testing.B) {
	call := guardedCall()
	b.ReportAllocs()
	b.ResetTimer()
	for range b.N {
		if err := call(); err != nil {
			b.Fatal(err)
		}
	}
}
