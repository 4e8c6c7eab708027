package interp

import (
	"slices"
	"testing"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

// work returns statements that take about so many steps.
func work(steps int) string { return repeat(steps/10, "if flip() { number() }\nflip(); flip()") }

func TestWithoutFuel(t *testing.T) {
	p := program{main: `small(); large(); see("end")`, decls: "func small() { see(\"small\") }\nfunc large() {\n" + work(5*caps.Memo) + `see("large") }`}
	for _, test := range []struct {
		name   string
		budget int
		want   string
		gaps   []trace.Reason
	}{
		{"a call gets a run of its own while the package has fuel", caps.Package, "small large end", nil},
		{"and then is a gap, unless it is small", 0, "small end", []trace.Reason{trace.OutOfFuel}},
	} {
		w := p.load(t)
		w.m.Fuel.budget = test.budget
		w.m.Fuel.Fill(0)
		w.m.Heap.Steps++
		if got := w.run(); got != test.want || !slices.Equal(w.gaps, test.gaps) {
			t.Errorf("%s: it sees %q with the gaps %v", test.name, got, w.gaps)
		}
	}
}

func TestAllowances(t *testing.T) {
	m := New(Package{Fuel: 10_000}, nil, nil)
	fuel := &m.Fuel
	expect := func(when string, want int) {
		t.Helper()
		if got := fuel.left(); got != want {
			t.Errorf("%s, %d steps are left, want %d", when, got, want)
		}
	}
	fuel.Fill(100)
	fuel.Part(30, func() {
		expect("in a part", 30)
		m.Heap.Steps += 10
	})
	expect("after it", 90)
	fuel.Part(500, func() { expect("in a part larger than the whole", 90) })
	fuel.Own(500, func() {
		expect("in an allowance of its own", 500)
		m.Heap.Steps += 400
	})
	expect("after it", 90)

	if m.Heap.Steps += 10_000; !fuel.Spent() {
		t.Error("the fuel outlasts its allowance")
	}
	fuel.Fill(caps.Entry)
	expect("past the package's budget", caps.Lean)
	fuel.Own(caps.Entry, func() { m.Heap.Steps += 10 })
	expect("where an allowance within it is charged", caps.Lean-10)
}

func TestCeiling(t *testing.T) {
	const allowance, ceiling = 10 * caps.Lean, 100 * caps.Lean
	f := &Fuel{heap: abs.NewHeap(nil), budget: caps.Package}
	granted := func() (steps int) {
		f.Own(allowance, func() { steps = f.left() })
		return steps
	}
	f.Fill(caps.Entry)
	f.Under(ceiling, func() {
		f.exempt(func() { f.heap.Steps += 2 * ceiling })
		if got := granted(); got != allowance {
			t.Errorf("after the user's code, an allowance is %d, want %d", got, allowance)
		}
		f.Under(10*ceiling, func() { f.heap.Steps += 2 * ceiling })
		if got := granted(); got != caps.Lean {
			t.Errorf("past the ceiling, an allowance is %d, want %d", got, caps.Lean)
		}
		f.exempt(func() {
			if got := granted(); got != allowance {
				t.Errorf("in the user's code, an allowance is %d, want %d", got, allowance)
			}
		})
	})
	if got := granted(); got != allowance {
		t.Errorf("after the call, an allowance is %d, want %d", got, allowance)
	}
}
