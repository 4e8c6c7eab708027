package interp

import (
	"cmp"
	"math"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
)

// Fuel is the work that may still be done. Without any, calls are gaps.
type Fuel struct {
	heap   *abs.Heap // which counts the steps
	budget int       // of the package
	// ceiling, if not zero, is like budget for the third party's code that is running.
	ceiling int
	tank
}

// A tank is the allowance in force.
type tank struct {
	size, until int
	filled      abs.Serial
	// withheld is what a call into a third party's code must leave to its caller.
	withheld int
}

// Spent reports whether there is no fuel left.
func (f *Fuel) Spent() bool { return f.heap.Steps > f.until }

func (f *Fuel) left() int { return max(f.until-f.heap.Steps, 0) }

func (f *Fuel) isLean() bool { return f.heap.Steps > f.budget || f.isOver() }

func (f *Fuel) isOver() bool { return f.ceiling > 0 && f.heap.Steps > f.ceiling }

// Under runs a third party's code, whose allowances are lean after some steps.
func (f *Fuel) Under(steps int, run func()) {
	outer, start := f.ceiling, f.heap.Steps
	ceiling := min(start+steps, cmp.Or(outer, math.MaxInt))
	f.ceiling = ceiling
	if run(); outer > 0 {
		outer += f.ceiling - ceiling
	}
	f.ceiling = outer
}

// exempt runs the user's code, which is not charged to a third party that calls it.
func (f *Fuel) exempt(run func()) {
	ceiling, start := f.ceiling, f.heap.Steps
	f.ceiling = 0
	if run(); ceiling > 0 {
		f.ceiling = ceiling + f.heap.Steps - start
	}
}

// Fill gives a root its allowance.
func (f *Fuel) Fill(steps int) {
	if f.isLean() {
		steps = min(steps, caps.Lean)
	}
	f.tank = tank{size: steps, until: f.heap.Steps + steps, filled: f.heap.Tick()}
}

// Own runs run with an allowance of its own, for which the caller is not charged.
// Past the package's budget it is, or allowances within allowances would never end.
func (f *Fuel) Own(steps int, run func()) {
	if f.isLean() {
		f.Part(min(steps, caps.Lean), run)
		return
	}
	outer, start := f.tank, f.heap.Steps
	f.Fill(steps)
	run()
	f.tank = outer
	f.until += f.heap.Steps - start
}

// Part runs run with no more than some steps of the current allowance.
func (f *Fuel) Part(steps int, run func()) {
	outer := f.tank
	kept := max(f.left()-steps, 0)
	if f.until -= kept; kept > 0 {
		f.filled = f.heap.Tick()
	}
	run()
	outer.until = f.until + kept
	f.tank = outer
}
