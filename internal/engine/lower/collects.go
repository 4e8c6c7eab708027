package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/engine/ir"
)

// collects reports whether a loop only adds to a list: it hands nothing on, and never starts the list anew.
func (b *body) collects(l *loop) bool {
	if !slices.ContainsFunc(l.head.Instrs, l.onlyGrows) {
		return false
	}
	return !slices.ContainsFunc(l.blocks, func(block *ssa.BasicBlock) bool { return slices.ContainsFunc(block.Instrs, b.mayHandOn) })
}

// onlyGrows reports whether in is a variable of the loop's head to which turns append, and do nothing else.
func (l *loop) onlyGrows(in ssa.Instruction) (grows bool) {
	list, ok := in.(*ssa.Phi)
	if !ok {
		return false
	}
	seen := map[ssa.Value]bool{list: true}
	var derives func(ssa.Value) bool
	derives = func(v ssa.Value) bool {
		if seen[v] {
			return true
		}
		switch seen[v] = true; v := v.(type) {
		case *ssa.Phi:
			return !slices.ContainsFunc(v.Edges, func(edge ssa.Value) bool { return !derives(edge) })
		case *ssa.Call:
			builtin, ok := v.Call.Value.(*ssa.Builtin)
			grows = ok && builtin.Name() == "append"
			return grows && derives(v.Call.Args[0])
		}
		return false
	}
	for i, edge := range list.Edges {
		if slices.Contains(l.blocks, l.head.Preds[i]) && !derives(edge) {
			return false
		}
	}
	return grows
}

// mayHandOn reports whether an instruction may give data to other code, or write it somewhere.
func (b *body) mayHandOn(in ssa.Instruction) bool {
	switch in := in.(type) {
	case *ssa.Send, *ssa.Select, *ssa.Go:
		return true
	case *ssa.Call:
		if _, builtin := in.Call.Value.(*ssa.Builtin); builtin {
			return false
		}
		name, args := b.callee(&in.Call)
		classes := classesOf(b.lowerer, args)
		role := b.Catalog.Role(name, classes)
		// A function that writes is given some data.
		writes := role == ir.Streams && (classes.Has(ir.Slice) || classes.Has(ir.String))
		return role == ir.Unlisted || role > ir.Streams || writes
	}
	return false
}
