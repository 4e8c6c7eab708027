package resil

import (
	"errors"
	"sync"
	"time"
)

// ErrBudgetExhausted is the reason that a call gives when its [Budget] had no
// retry left for it.
var ErrBudgetExhausted = errors.New("resil: retry budget exhausted")

const (
	defaultPercent = 10
	defaultFloor   = 10
	budgetSeconds  = 10 // how long traffic counts as live
)

// A BudgetConfig configures a [Budget]. The zero value is ready to use.
type BudgetConfig struct {
	// Percent is the number of retries allowed for each 100 calls. Default 10.
	Percent int

	// Floor is the number of retries allowed in ten seconds however few the
	// calls, so that a quiet client can retry at all. Default 10.
	Floor int
}

// A Budget limits retries to a share of the calls of the last ten seconds.
// A limit on attempts still lets an outage multiply the load at every layer;
// a budget does not. Keep one for each dependency, and set it in a [Policy].
type Budget struct {
	percent, floor int64
	start          time.Time

	mu      sync.Mutex
	tallies [budgetSeconds]tally // a ring, indexed by second
}

// A tally is the traffic of one second.
type tally struct {
	second         int64 // since Budget.start
	calls, retries int64
}

// NewBudget returns a budget that has seen no traffic.
func NewBudget(cfg BudgetConfig) *Budget {
	return &Budget{
		percent: int64(orDefault(cfg.Percent, defaultPercent)),
		floor:   int64(orDefault(cfg.Floor, defaultFloor)),
		start:   time.Now(),
	}
}

// recordCall counts a first attempt. A nil Budget counts nothing.
func (b *Budget) recordCall() {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.current().calls++
}

// allowRetry counts a retry if there is room for one. A nil Budget always has.
func (b *Budget) allowRetry() bool {
	if b == nil {
		return true
	}
	b.mu.Lock()
	defer b.mu.Unlock()

	now := b.current()
	var calls, retries int64
	for _, t := range &b.tallies {
		if now.second-t.second < budgetSeconds {
			calls += t.calls
			retries += t.retries
		}
	}
	// In floating point, because a huge percent would overflow the product.
	if retries >= b.floor && float64(retries+1)*100 > float64(calls)*float64(b.percent) {
		return false
	}
	now.retries++
	return true
}

// current returns the tally of this second. b.mu must be held.
func (b *Budget) current() *tally {
	// The clock can precede start: a synctest bubble begins in the year 2000.
	second := max(int64(time.Since(b.start)/time.Second), 0)
	t := &b.tallies[second%budgetSeconds]
	if t.second != second {
		*t = tally{second: second}
	}
	return t
}
