//go:build go1.25

package resil

import (
	"testing"
	"time"
)

func TestBudget(t *testing.T) {
	record := func(b *Budget, calls int) {
		for range calls {
			b.recordCall()
		}
	}
	spend := func(b *Budget) (retries int) {
		for b.allowRetry() {
			retries++
		}
		return retries
	}
	for _, tc := range []struct {
		name    string
		config  BudgetConfig
		calls   int
		idle    time.Duration
		retries int
	}{
		{"quiet", BudgetConfig{}, 1, 0, 10},
		{"busy", BudgetConfig{}, 1009, 0, 100},
		{"own percent", BudgetConfig{Percent: 25}, 1000, 0, 250},
		{"own floor", BudgetConfig{Floor: 2}, 1, 0, 2},
		{"recent calls count", BudgetConfig{}, 1000, 9 * time.Second, 100},
		{"old calls do not", BudgetConfig{}, 1000, 10 * time.Second, 10},
		{"nor do those in another slot", BudgetConfig{}, 1000, 13 * time.Second, 10},
	} {
		runBubble(t, tc.name, func(t *testing.T) {
			b := NewBudget(tc.config)
			record(b, tc.calls)
			time.Sleep(tc.idle)
			wantEqual(t, "retries", spend(b), tc.retries)
			time.Sleep(10 * time.Second)
			wantEqual(t, "retries ten seconds later", spend(b), orDefault(tc.config.Floor, 10))
		})
	}

	outside := NewBudget(BudgetConfig{})
	runBubble(t, "clock before its start", func(t *testing.T) {
		record(outside, 200)
		wantEqual(t, "retries", spend(outside), 20)
	})
}
