package effects

import (
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
)

// This file runs the user's functions in loops that cannot be seen.

// iterate runs the body of a range over an iterator that cannot be seen.
func (x calls) iterate(iterator abs.Value, body *abs.Closure) abs.Value {
	m, size := x.w.M, abs.Inherited(iterator)
	item := m.Heap.NewUnknown(0, size|abs.Opaque)
	if u, ok := iterator.(*abs.Unknown); ok && u.Text == batchesText {
		item.Marks &^= abs.Input
	}
	x.w.kit.Tasks.repeat(Loop{Fed: size&abs.Input != 0}, func() { m.Apply(body, "", []abs.Value{item}, interp.Signature{}) })
	return abs.Zero
}

// visits runs the function that an unseen ForEach or Map is given, and reports whether the call is one: a
// library's function that gets only a collection and a function literal for its items, and can hand nothing back to stop that.
func (x calls) visits(name string, args []abs.Value, sig interp.Signature) bool {
	m := x.w.M
	if len(args) != 2 || !m.Frame.Own() || ir.ReceiverOf(name) != "" || strings.ContainsAny(string(sig.Out), handleClasses) {
		return false
	}
	list, isBoxed := args[0].(*abs.Boxed)
	body, isLiteral := abs.Unbox(args[1]).(*abs.Closure)
	if !isLiteral || !strings.Contains(body.Name, "$") || !sig.In.At(0).Collection() && (!isBoxed || !isCollection(list.Value)) {
		return false
	}
	fn := m.Program.Header(body.Name)
	if fn == nil || !fn.Active() && fn.Traits&ir.Wires == 0 || fn.Params == "" || fn.Params.Has(ir.Context) || fn.Params.Has(ir.Request) {
		return false
	}
	size := abs.Inherited(abs.Unbox(args[0]))
	x.w.kit.Tasks.repeat(Loop{Fed: size&abs.Input != 0, Finite: true}, func() {
		items := make([]abs.Value, len(fn.Params))
		for i := range items {
			items[i] = m.Heap.NewUnknown(fn.Params.At(i), size|abs.Opaque)
		}
		result := m.Apply(body, "", items, interp.Signature{In: fn.Params, Out: fn.Results})
		for i := range len(fn.Results) {
			x.release([]abs.Value{abs.Result(result, i)}, interp.Signature{}, 0)
		}
	})
	return true
}

// handleClasses are those of the results by which a function that is kept for later can be given up.
const handleClasses = string(ir.Pointer) + string(ir.Function) + string(ir.Chan)

func isCollection(v abs.Value) bool {
	_, made := v.(*abs.Slice)
	return made || abs.IsClass(v, ir.Slice) || abs.IsClass(v, ir.Map)
}
