package ir

import "slices"

// Refills reports whether f, which looks up a key by the instruction get, also stores under
// that key in the same table. Both have the table and the key as their first operands.
func (f *Func) Refills(get *Instr, stores func(*Instr) bool) bool {
	var puts []*Instr
	for in := range f.Instrs() {
		if len(in.Args) > 2 && stores(in) {
			puts = append(puts, in)
		}
	}
	if puts == nil || len(get.Args) < 2 {
		return false
	}
	defs := make(definitions, f.Regs)
	for in := range f.Instrs() {
		if in.Dst >= 0 && (in.Op == Box || in.Op == Load || in.Op == FieldAddr || in.Op == Field) {
			defs[in.Dst] = in
		}
	}
	return slices.ContainsFunc(puts, func(put *Instr) bool {
		return defs.same(put.Args[0], get.Args[0]) && defs.same(put.Args[1], get.Args[1])
	})
}

// definitions has, by register, the instructions that only read a variable or a field.
type definitions []*Instr

func (defs definitions) same(a, b Reg) bool {
	if a == b || a < 0 || b < 0 {
		return a == b
	}
	x, y := defs[a], defs[b]
	return x != nil && y != nil && x.Op == y.Op && x.Name == y.Name && defs.same(x.Args[0], y.Args[0])
}
