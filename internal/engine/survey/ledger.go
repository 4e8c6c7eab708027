package survey

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/census"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A ledger keeps account of the calls in the user's code that a survey has come to.
type ledger struct {
	*census.Census
	in    Input
	frame func() *interp.Frame // the current one
	round int                  // counts the roots
	stale bool                 // see IsStale

	accounts  map[*ir.Instr]*account
	dynamic   []*account // of the dynamic calls in other packages
	entered   map[*ir.Func]bool
	reentered map[*ir.Func]bool // see effects.Observer
}

// An account is what has become of one call.
type account struct {
	in *ir.Instr
	fn *ir.Func
	// How often it was reached, and how often then it hit a cap or had no target in sight.
	reached, capped, unresolved int
	round                       int // in which it was first followed
}

func (a *account) followed() bool { return a != nil && a.reached > a.capped }
func (a *account) resolved() bool { return a != nil && a.reached > a.capped+a.unresolved }

func newLedger(in Input) *ledger {
	return &ledger{
		Census: census.New(in.Program, in.Catalog), in: in,
		accounts: map[*ir.Instr]*account{}, entered: map[*ir.Func]bool{}, reentered: map[*ir.Func]bool{},
	}
}

// Reaches implements effects.Observer.
func (l *ledger) Reaches(in *ir.Instr) {
	a := l.accounts[in]
	if a == nil {
		a = &account{in: in, fn: l.frame().Func}
		if l.accounts[in], l.entered[a.fn] = a, true; in.Op != ir.Call && a.fn.Site.Pkg != l.in.Path {
			l.dynamic = append(l.dynamic, a)
		}
	}
	if !a.followed() {
		a.round, l.stale = l.round, l.stale && a.fn.Site.Pkg != l.in.Path
	}
	a.reached++
}

// Loses implements effects.Observer.
func (l *ledger) Loses(in *ir.Instr, reason trace.Reason) {
	switch a := l.accounts[in]; {
	case a == nil:
	case reason == trace.OutOfFuel || reason == trace.TooDeep:
		a.capped = min(a.capped+1, a.reached)
	case reason == trace.Unresolved:
		a.unresolved++
	}
}

// Reenters implements effects.Observer.
func (l *ledger) Reenters(fn *ir.Func) { l.reentered[fn] = true }

// IsStale implements effects.Observer.
func (l *ledger) IsStale() bool { return l.stale }

// IsClosed implements effects.Observer.
func (l *ledger) IsClosed(in *ir.Instr) bool { return l.in.Main && l.IsUsersAlone(in) }

// covers reports whether every call in fn that may lead to the network has been followed.
func (l *ledger) covers(fn *ir.Func) bool {
	for in := range fn.Instrs() {
		if in.IsCall() && !l.accounts[in].followed() && l.mayTalk(in) {
			return false
		}
	}
	return l.entered[fn]
}

// hasCounted reports whether fn makes a call of the census that its traits do not show, as
// through a getter that an implementation answers from the network.
func (l *ledger) hasCounted(fn *ir.Func) bool {
	for in := range fn.Instrs() {
		if in.Op != ir.Apply && l.Counts(in) {
			return true
		}
	}
	return false
}

func (l *ledger) mayTalk(in *ir.Instr) bool {
	if callee := l.in.Program.Header(in.Name); callee != nil {
		return callee.Active() || l.Counts(in)
	}
	role := l.in.Catalog.Role(in.Name, in.In).For(in.In, in.Out)
	return role >= ir.Acts || in.Op != ir.Call && role.Through(in.In, in.Out) == ir.Unlisted
}

// isNew reports whether the current root is the first to follow one of the calls that lead to in.
func (l *ledger) isNew(f *interp.Frame, in *ir.Instr) bool {
	for ; f != nil; f, in = f.Caller, f.From {
		if a := l.accounts[in]; a != nil && a.round == l.round && f.Func.Site.Pkg == l.in.Path {
			return true
		}
	}
	return false
}

// close fills in the census of a trace, and returns the calls in it that were never reached.
func (l *ledger) close(t *trace.Trace) (unreached []*account) {
	for _, fn := range l.in.Unit.Funcs {
		for in := range fn.Compiled {
			// A function that is not active calls only values that it has made, whose own calls count.
			if !fn.Site.Own || !l.Counts(in) || in.Op == ir.Apply && !fn.Active() && l.accounts[in] == nil {
				continue
			}
			if t.Census = append(t.Census, fn.SiteAt(in.At)); l.accounts[in] == nil {
				unreached = append(unreached, &account{in: in, fn: fn})
			}
		}
	}
	for _, a := range l.dynamic {
		if a.resolved() && l.Counts(a.in) {
			t.Followed = append(t.Followed, a.place().Site())
		}
	}
	return unreached
}

func (a *account) place() abs.Place { return abs.Place{Func: a.fn, At: a.in.At} }
