package ir

// Refills reports whether f, which looks up a key by the instruction get, also stores under
// that key in the same table. Both have the table and the key as their first operands.
func (f *Func) Refills(get *Instr, stores func(*Instr) bool) bool {
	for in := range f.Instrs() {
		if len(in.Args) > 2 && len(get.Args) > 1 && stores(in) && f.isSame(in.Args[0], get.Args[0]) && f.isSame(in.Args[1], get.Args[1]) {
			return true
		}
	}
	return false
}

// isSame reports whether two registers are read from one variable or field.
func (f *Func) isSame(a, b Reg) bool {
	if a == b {
		return true
	}
	x, y := f.definition(a), f.definition(b)
	if x == nil || y == nil || x.Op != y.Op || x.Name != y.Name {
		return false
	}
	return (x.Op == Box || x.Op == Load || x.Op == FieldAddr || x.Op == Field) && f.isSame(x.Args[0], y.Args[0])
}

func (f *Func) definition(r Reg) *Instr {
	for in := range f.Instrs() {
		if r >= 0 && in.Dst == r {
			return in
		}
	}
	return nil
}
