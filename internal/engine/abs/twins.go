package abs

import "slices"

// allNames is the footprint of a call that may read anything.
var allNames = func() (f Footprint) {
	for i := range f.bits {
		f.bits[i] = ^uint64(0)
	}
	return f
}()

// WithoutTwins returns v with one of each set of alternatives that no code could tell apart. Writers
// that call the same constructor each make an object, and every call through the field would be run for each.
func (h *Heap) WithoutTwins(v Value) Value {
	choice, ok := v.(*OneOf)
	if !ok {
		return v
	}
	objects := map[string]int{}
	for _, alt := range choice.values {
		objects[TypeOf(alt)]++
	}
	var in Inputs
	shapes := map[ID]bool{}
	return choice.Among(slices.DeleteFunc(slices.Clone(choice.values), func(alt Value) bool {
		if typ := TypeOf(alt); typ == "" || objects[typ] == 1 {
			return false
		}
		in.Reset(h, &allNames)
		in.Literal, in.deep = true, true
		in.Walk(1, alt)
		seen := shapes[in.Shape]
		shapes[in.Shape] = true
		return seen
	}))
}
