package abs

import (
	"testing"

	"github.com/resilint/resilint/internal/engine/ir"
)

func TestAdvances(t *testing.T) {
	h := newHeap()
	for _, test := range []struct {
		name          string
		before, after Value
		want          bool
	}{
		{"the same number", Int(1), Int(1), false},
		{"a counter", Int(1), Int(2), true},
		{"a state", Text("idle"), Text("dialing"), true},
		{"another answer", h.NewUnknown(ir.String, 0), h.NewUnknown(ir.String, 0), false},
		{"a counter whose start is not known", h.NewUnknown(ir.Int, 0), h.NewUnknown(ir.Int, Stepped), true},
		{"the time of day", &Number{N: 1, Marks: Clock}, &Number{N: 2, Marks: Clock}, false},
		{"a time that is put off", &Number{N: 1, Marks: Clock}, &Number{N: 2, Marks: Clock | Grows}, true},
	} {
		if got := Advances(test.before, test.after); got != test.want {
			t.Errorf("%s: got %t", test.name, got)
		}
	}
}

func TestOnlyOlderVariablesAdvance(t *testing.T) {
	h := newHeap()
	counter := h.Holding(Int(1))
	from := h.Fork()
	h.Store(h.Holding(Int(1)), Int(2))
	if Advanced(from, h.Fork()) {
		t.Error("a variable of the turn itself has advanced")
	}
	if h.Store(counter, Int(2)); !Advanced(from, h.Fork()) {
		t.Error("the counter has not advanced")
	}
}
